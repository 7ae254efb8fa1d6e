// Intrinsics on whole vectors: masked access to memory, reductions, parts of vectors, and matrices.

defvar LLVM_4xF32 = "vector<4xf32>";
defvar LLVM_4xI32 = "vector<4xi32>";
defvar LLVM_4xI1 = "vector<4xi1>";

// A description that ends in the generic form of the intrinsic, on operands of these types.
class LLVM_GenericExample<string prose, string name, list<string> types, string result = "()"> {
  defvar indices = !range(types);
  string text = LLVM_Example<
    prose, !interleave(!foreach(i, indices, "%a" # i # ": " # types[i]), ", "),
    !if(!eq(result, "()"), "", "%0 = ") # "\"llvm.intr." # name # "\"(" #
    !interleave(!foreach(i, indices, "%a" # i), ", ") # ") : (" # !interleave(types, ", ") #
    ") -> " # result>.text;
}

class LLVM_HasMaskFor<string vector, string mask = "mask">
    : TypeMatchesShapeOf<"'" # mask # "' has an i1 for each lane", vector, mask, I1>;
class LLVM_SameLanes<string first, string second>
    : Requires<"needs as many lanes in '" # first # "' as in '" # second # "'",
               CPred<"verify::have_same_lanes(ir, op." # first # "(ir).ty(ir), op." # second #
                     "(ir).ty(ir))">>;
def LLVM_PassesThrough
    : OptionalTypesMatchWith<"'pass_thru' has the type of the result", "res", "pass_thru", "$_self">;

// Masked access. The memory of a lane that is masked off is not touched.

let verifier = "verify::alignment(ir, *op, Some(op.alignment(ir)))" in {
  def LLVM_MaskedLoadOp
      : LLVM_IntrinsicOp<"masked.load", [LLVM_HasMaskFor<"res">, LLVM_PassesThrough], "r0"> {
    let summary = "read of some lanes of a vector in memory";
    let description = LLVM_Example<"The other lanes are those of `pass_thru`, or else poison.",
      "%p: !llvm.ptr, %m: vector<4xi1>",
      "%0 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>">.text;
    let arguments = (ins LLVM_AnyPointer:$data, LLVM_Mask:$mask, Optional<LLVM_AnyVector>:$pass_thru,
                         I32Attr:$alignment, UnitAttr:$nontemporal);
    let results = (outs LLVM_AnyVector:$res);
    let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  }

  def LLVM_MaskedStoreOp : LLVM_IntrinsicOp<"masked.store", [LLVM_HasMaskFor<"value">], "01"> {
    let summary = "write to some lanes of a vector in memory";
    let description = LLVM_Example<"The memory of the other lanes need not exist.",
      "%v: vector<4xf32>, %p: !llvm.ptr, %m: vector<4xi1>",
      "llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr">.text;
    let arguments = (ins LLVM_AnyVector:$value, LLVM_AnyPointer:$data, LLVM_Mask:$mask,
                         I32Attr:$alignment);
    let assemblyFormat = [{
      $value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into`
      qualified(type($data))
    }];
  }

  def LLVM_MaskedGather : LLVM_IntrinsicOp<"masked.gather", [
      LLVM_HasMaskFor<"res">, LLVM_SameLanes<"ptrs", "res">, LLVM_PassesThrough], "r0"> {
    let summary = "read of some lanes, each from its own address";
    let description = LLVM_Example<"The other lanes are those of `pass_thru`, or else poison.",
      "%p: vector<4x!llvm.ptr>, %m: vector<4xi1>",
      "%0 = llvm.intr.masked.gather %p, %m {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>">.text;
    let arguments = (ins LLVM_PointerVector:$ptrs, LLVM_Mask:$mask,
                         Optional<LLVM_AnyVector>:$pass_thru, I32Attr:$alignment);
    let results = (outs LLVM_AnyVector:$res);
    let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  }

  def LLVM_MaskedScatter : LLVM_IntrinsicOp<"masked.scatter", [
      LLVM_HasMaskFor<"value">, LLVM_SameLanes<"ptrs", "value">], "01"> {
    let summary = "write of some lanes, each to its own address";
    let description = LLVM_Example<"Where addresses are the same, the last lane stays.",
      "%v: vector<4xf32>, %p: vector<4x!llvm.ptr>, %m: vector<4xi1>",
      "llvm.intr.masked.scatter %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>">.text;
    let arguments = (ins LLVM_AnyVector:$value, LLVM_PointerVector:$ptrs, LLVM_Mask:$mask,
                         I32Attr:$alignment);
    let assemblyFormat = [{
      $value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)
    }];
  }
}

def LLVM_MaskedExpandLoad : LLVM_IntrinsicOp<"masked.expandload", [
    LLVM_HasMaskFor<"passthru">, AllTypesMatch<["passthru", "res"]>], "r"> {
  let summary = "read of consecutive elements into some lanes";
  let description = LLVM_GenericExample<"The other lanes are those of `passthru`.",
    "masked.expandload", ["!llvm.ptr", LLVM_4xI1, LLVM_4xF32], LLVM_4xF32>.text;
  let arguments = (ins LLVM_AnyPointer:$ptr, LLVM_Mask:$mask, LLVM_AnyVector:$passthru,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs LLVM_AnyVector:$res);
}

def LLVM_MaskedCompressStore : LLVM_IntrinsicOp<"masked.compressstore", [LLVM_HasMaskFor<"value">]> {
  let summary = "write of some lanes to consecutive elements";
  let description = LLVM_GenericExample<"It writes one element for each lane that the mask sets.",
    "masked.compressstore", [LLVM_4xF32, "!llvm.ptr", LLVM_4xI1]>.text;
  let arguments = (ins LLVM_AnyVector:$value, LLVM_AnyPointer:$ptr, LLVM_Mask:$mask,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
}

// Reductions.

class LLVM_ReduceOp<string name, string what, string input, string overloads = "0">
    : LLVM_IntrinsicOp<"vector.reduce." # name, [
    Pure, SameOperandsAndResultElementType,
    TypeMatchesElementOf<"the result has the type of a lane", input, "res">], overloads> {
  let summary = what # " of a vector's lanes";
  let results = (outs LLVM_Type:$res);
}

class LLVM_IntegerReduceOp<string name, string what> : LLVM_ReduceOp<name, what, "in"> {
  let description = LLVM_GenericExample<"The result is as wide as a lane.", "vector.reduce." # name,
                                        [LLVM_4xI32], "i32">.text;
  let arguments = (ins LLVM_IntegerVector:$in);
}
def LLVM_VectorReduceAdd : LLVM_IntegerReduceOp<"add", "sum">;
def LLVM_VectorReduceMul : LLVM_IntegerReduceOp<"mul", "product">;
def LLVM_VectorReduceAnd : LLVM_IntegerReduceOp<"and", "bitwise and">;
def LLVM_VectorReduceOr : LLVM_IntegerReduceOp<"or", "bitwise or">;
def LLVM_VectorReduceXor : LLVM_IntegerReduceOp<"xor", "bitwise exclusive or">;
def LLVM_VectorReduceSMax : LLVM_IntegerReduceOp<"smax", "signed maximum">;
def LLVM_VectorReduceSMin : LLVM_IntegerReduceOp<"smin", "signed minimum">;
def LLVM_VectorReduceUMax : LLVM_IntegerReduceOp<"umax", "unsigned maximum">;
def LLVM_VectorReduceUMin : LLVM_IntegerReduceOp<"umin", "unsigned minimum">;

class LLVM_FloatReduceOp<string name, string what, string prose> : LLVM_ReduceOp<name, what, "in"> {
  let description = LLVM_Example<prose, "%v: vector<4xf32>",
    "%0 = llvm.intr.vector.reduce." # name # "(%v) : (vector<4xf32>) -> f32">.text;
  let arguments = (ins LLVM_FloatVector:$in, LLVM_Fastmath:$fastmathFlags);
  let assemblyFormat = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
}
def LLVM_VectorReduceFMax : LLVM_FloatReduceOp<"fmax", "greatest", "A NaN is ignored.">;
def LLVM_VectorReduceFMin : LLVM_FloatReduceOp<"fmin", "least", "A NaN is ignored.">;
def LLVM_VectorReduceFMaximum : LLVM_FloatReduceOp<"fmaximum", "greatest", "It is NaN if any is.">;
def LLVM_VectorReduceFMinimum : LLVM_FloatReduceOp<"fminimum", "least", "It is NaN if any is.">;

class LLVM_OrderedReduceOp<string name, string what> : LLVM_ReduceOp<name, what, "input", "1"> {
  let description = LLVM_GenericExample<
    "It begins with `start_value`, and takes the lanes in order unless `reassoc` is set.",
    "vector.reduce." # name, ["f32", LLVM_4xF32], "f32">.text;
  let arguments = (ins LLVM_AnyFloat:$start_value, LLVM_FloatVector:$input,
                       LLVM_Fastmath:$fastmathFlags);
}
def LLVM_VectorReduceFAdd : LLVM_OrderedReduceOp<"fadd", "float sum">;
def LLVM_VectorReduceFMul : LLVM_OrderedReduceOp<"fmul", "float product">;

// Numbers of lanes.

def LLVM_VScale : LLVM_IntrinsicOp<"vscale", [], "r"> {
  let summary = "factor by which scalable vectors are longer than their types say";
  let description
      = LLVM_GenericExample<"It is the same throughout a program.", "vscale", [], "i64">.text;
  let results = (outs AnySignlessInteger:$res);
}

def LLVM_StepVectorOp : LLVM_IntrinsicOp<"stepvector", [
    Pure, Requires<"needs lanes of at least 8 bits",
                   CPred<"op.res(ir).ty(ir).element_or_self(ir).bit_width(ir) >= Some(8)">>], "r"> {
  let summary = "vector of the numbers of its lanes";
  let description
      = LLVM_Example<"They count from 0.", "", "%0 = llvm.intr.stepvector : vector<[4]xi32>">.text;
  let results = (outs LLVM_IntegerVector:$res);
  let assemblyFormat = "attr-dict `:` type($res)";
}

def LLVM_GetActiveLaneMaskOp
    : LLVM_IntrinsicOp<"get.active.lane.mask", [Pure, AllTypesMatch<["base", "n"]>], "r0"> {
  let summary = "mask of the lanes that lie below a bound";
  let description = LLVM_Example<
    "Lane `i` is set if `base + i < n`. The numbers are unsigned, and the sum does not wrap.",
    "%i: i64, %n: i64",
    "%0 = llvm.intr.get.active.lane.mask %i, %n : i64, i64 to vector<4xi1>">.text;
  let arguments = (ins AnySignlessInteger:$base, AnySignlessInteger:$n);
  let results = (outs LLVM_Mask:$res);
  let assemblyFormat = "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)";
}

// Parts of vectors.

def LLVM_VectorInsert : LLVM_IntrinsicOp<"vector.insert", [
    Pure, AllTypesMatch<["dstvec", "res"]>, AllElementTypesMatch<["srcvec", "res"]>], "r1"> {
  let summary = "vector with a run of lanes replaced";
  let description = LLVM_Example<"The position is a multiple of the length of the run.",
    "%part: vector<4xf32>, %v: vector<[8]xf32>",
    "%0 = llvm.intr.vector.insert %part, %v[4] : vector<4xf32> into vector<[8]xf32>">.text;
  let arguments = (ins LLVM_AnyVector:$dstvec, LLVM_AnyVector:$srcvec, I64Attr:$pos);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat
      = "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)";
  let verifier = "vector::verify_part(ir, *op, op.srcvec(ir), op.res(ir), op.pos(ir))";
}

def LLVM_VectorExtract
    : LLVM_IntrinsicOp<"vector.extract", [Pure, AllElementTypesMatch<["srcvec", "res"]>], "r0"> {
  let summary = "run of a vector's lanes";
  let description = LLVM_Example<"The position is a multiple of the length of the run.",
    "%v: vector<[8]xf32>",
    "%0 = llvm.intr.vector.extract %v[4] : vector<4xf32> from vector<[8]xf32>">.text;
  let arguments = (ins LLVM_AnyVector:$srcvec, I64Attr:$pos);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)";
  let verifier = "vector::verify_part(ir, *op, op.res(ir), op.srcvec(ir), op.pos(ir))";
}

def LLVM_VectorInterleave2 : LLVM_IntrinsicOp<"vector.interleave2", [
    Pure, AllTypesMatch<["vec1", "vec2"]>,
    TypesMatchWith<"result has twice as many elements as 'vec1'", "vec1", "res",
                   "vector::doubled(context, ty)">], "r"> {
  let summary = "lanes of two vectors in turn";
  let description = LLVM_GenericExample<"The even lanes are those of the first.",
    "vector.interleave2", [LLVM_4xF32, LLVM_4xF32], "vector<8xf32>">.text;
  let arguments = (ins LLVM_AnyVector:$vec1, LLVM_AnyVector:$vec2);
  let results = (outs LLVM_Type:$res);
}

def LLVM_VectorDeinterleave2 : LLVM_IntrinsicOp<"vector.deinterleave2", [
    Pure, TypesMatchWith<"the result is a structure of two vectors of half the length", "vec", "res",
                         "vector::halves(context, ty)">]> {
  let summary = "even and odd lanes of a vector";
  let description = LLVM_GenericExample<"The even ones are the first field.", "vector.deinterleave2",
    [LLVM_4xF32], "!llvm.struct<(vector<2xf32>, vector<2xf32>)>">.text;
  let arguments = (ins LLVM_AnyVector:$vec);
  let results = (outs LLVM_Type:$res);
}

// Matrices, which lie in vectors column by column.

class LLVM_IsMatrix<string vector, string rows = "rows", string columns = "columns">
    : Requires<"needs ${" # rows # "} by ${" # columns # "} lanes in '" # vector # "'",
               CPred<"vector::is_matrix(ir, op." # vector # "(ir), op." # rows # "(ir), op." #
                     columns # "(ir))">>;

def LLVM_MatrixMultiplyOp : LLVM_IntrinsicOp<"matrix.multiply", [
    SameOperandsAndResultElementType, LLVM_IsMatrix<"lhs", "lhs_rows", "lhs_columns">,
    LLVM_IsMatrix<"rhs", "lhs_columns", "rhs_columns">,
    LLVM_IsMatrix<"res", "lhs_rows", "rhs_columns">], "r01"> {
  let summary = "product of two matrices";
  let description = LLVM_Example<"Each lies in its vector column by column.",
    "%a: vector<6xf32>, %b: vector<3xf32>",
    "%0 = llvm.intr.matrix.multiply %a, %b {lhs_columns = 3 : i32, lhs_rows = 2 : i32, rhs_columns = 1 : i32} : (vector<6xf32>, vector<3xf32>) -> vector<2xf32>">.text;
  let arguments = (ins LLVM_NumberVector:$lhs, LLVM_NumberVector:$rhs, I32Attr:$lhs_rows,
                       I32Attr:$lhs_columns, I32Attr:$rhs_columns);
  let results = (outs LLVM_NumberVector:$res);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)";
}

def LLVM_MatrixTransposeOp : LLVM_IntrinsicOp<"matrix.transpose", [
    AllTypesMatch<["matrix", "res"]>, LLVM_IsMatrix<"matrix">]> {
  let summary = "matrix with its rows as columns";
  let description = LLVM_Example<"It lies in its vector column by column.", "%a: vector<6xf32>",
    "%0 = llvm.intr.matrix.transpose %a {columns = 3 : i32, rows = 2 : i32} : vector<6xf32> into vector<6xf32>">.text;
  let arguments = (ins LLVM_NumberVector:$matrix, I32Attr:$rows, I32Attr:$columns);
  let results = (outs LLVM_NumberVector:$res);
  let assemblyFormat = "$matrix attr-dict `:` type($matrix) `into` type($res)";
}
