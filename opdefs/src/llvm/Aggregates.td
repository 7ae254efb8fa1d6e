// The parts of structures, arrays and vectors.

def LLVM_ExtractValueOp
    : LLVM_Op<"extractvalue", [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "part of a structure or an array";
  let description = LLVM_Example<"Each number of the position goes one level deeper.",
    "%s: !llvm.struct<(f32, array<2 x i64>)>",
    "%0 = llvm.extractvalue %s[1, 0] : !llvm.struct<(f32, array<2 x i64>)>">.text;
  let arguments = (ins LLVM_AnyAggregate:$container, DenseI64ArrayAttr:$position);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = [{
    $container `` $position attr-dict `:` type($container)
    custom<PartType>(type($res), ref(type($container)), ref($position))
  }];
  let hasFolder = 1;
}

def LLVM_InsertValueOp : LLVM_Op<"insertvalue", [Pure, AllTypesMatch<["container", "res"]>]> {
  let summary = "structure or array with one part replaced";
  let description = LLVM_Example<"The container itself does not change.",
    "%s: !llvm.array<2 x f32>, %a: f32", "%0 = llvm.insertvalue %a, %s[1] : !llvm.array<2 x f32>">.text;
  let arguments = (ins LLVM_AnyAggregate:$container, LLVM_PrimitiveType:$value,
                       DenseI64ArrayAttr:$position);
  let results = (outs LLVM_AnyAggregate:$res);
  let assemblyFormat = [{
    $value `,` $container `` $position attr-dict `:` type($container)
    custom<PartType>(type($value), ref(type($container)), ref($position))
  }];
  let hasVerifier = 1;
}

def LLVM_ExtractElementOp : LLVM_Op<"extractelement", [
    Pure, TypeMatchesElementOf<"result type matches vector element type", "vector", "res">]> {
  let summary = "lane of a vector";
  let description = LLVM_Example<"A position out of range gives poison.",
    "%v: vector<4xf32>, %i: i32", "%0 = llvm.extractelement %v[%i : i32] : vector<4xf32>">.text;
  let arguments = (ins LLVM_AnyVector:$vector, AnySignlessInteger:$position);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
  let llvm = Instruction<"extractelement", "typed">;
}

def LLVM_InsertElementOp : LLVM_Op<"insertelement", [
    Pure, AllTypesMatch<["res", "vector"]>,
    TypeMatchesElementOf<"argument type matches vector element type", "vector", "value">]> {
  let summary = "vector with one lane replaced";
  let description = LLVM_Example<"A position out of range gives poison.",
    "%v: vector<4xf32>, %a: f32, %i: i32",
    "%0 = llvm.insertelement %a, %v[%i : i32] : vector<4xf32>">.text;
  let arguments = (ins LLVM_AnyVector:$vector, LLVM_PrimitiveType:$value,
                       AnySignlessInteger:$position);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = [{
    $value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)
  }];
  let llvm = Instruction<"insertelement", "typed">;
}

def LLVM_ShuffleVectorOp : LLVM_Op<"shufflevector", [
    Pure, AllTypesMatch<["v1", "v2"]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "vector of lanes picked from two others";
  let description = LLVM_Example<
    "The mask numbers the lanes of the first vector and then those of the second; -1 is poison.",
    "%a: vector<2xf32>, %b: vector<2xf32>",
    "%0 = llvm.shufflevector %a, %b [0, 2, 1, 3] : vector<2xf32>">.text;
  let arguments = (ins LLVM_AnyVector:$v1, LLVM_AnyVector:$v2, DenseI32ArrayAttr:$mask);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = [{
    $v1 `,` $v2 $mask attr-dict `:` type($v1)
    custom<ShuffledType>(type($res), ref(type($v1)), ref($mask))
  }];
  let hasVerifier = 1;
}
