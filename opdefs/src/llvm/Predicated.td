// The vector-predicated intrinsics. Each works on the lanes that `mask` sets among the first `evl`.

class LLVM_VPOp<string name, string what, string prose, dag inputs, list<string> types, string result,
                list<Trait> traits, string overloads>
    : LLVM_IntrinsicOp<name, traits, overloads> {
  let summary = what # ", under a mask and a length";
  let description = LLVM_GenericExample<prose, name, !listconcat(types, [LLVM_4xI1, "i32"]), result>.text;
  let arguments = !con(inputs, (ins LLVM_Mask:$mask, I32:$evl));
}

defvar LLVM_PoisonElsewhere = "The lanes that are masked off, or not among the first `evl`, are poison.";

// Arithmetic.

class LLVM_VPUniformOp<string name, string what, Type type, string example, list<string> names,
                       Trait effects = Pure>
    : LLVM_VPOp<"vp." # name, what, LLVM_PoisonElsewhere, !dag(ins, !listsplat(type, !size(names)), names),
                !listsplat(example, !size(names)), example,
                [effects, AllTypesMatch<!listconcat(names, ["res"])>, LLVM_HasMaskFor<"res">], "r"> {
  let results = (outs type:$res);
}

class LLVM_VPIntegerOp<string name, string what, Trait effects = Pure>
    : LLVM_VPUniformOp<name, what, LLVM_IntegerVector, LLVM_4xI32, ["lhs", "rhs"], effects>;
def LLVM_VPAddOp : LLVM_VPIntegerOp<"add", "integer sum">;
def LLVM_VPSubOp : LLVM_VPIntegerOp<"sub", "integer difference">;
def LLVM_VPMulOp : LLVM_VPIntegerOp<"mul", "integer product">;
def LLVM_VPSDivOp : LLVM_VPIntegerOp<"sdiv", "signed quotient", NoMemoryEffect>;
def LLVM_VPUDivOp : LLVM_VPIntegerOp<"udiv", "unsigned quotient", NoMemoryEffect>;
def LLVM_VPSRemOp : LLVM_VPIntegerOp<"srem", "signed remainder", NoMemoryEffect>;
def LLVM_VPURemOp : LLVM_VPIntegerOp<"urem", "unsigned remainder", NoMemoryEffect>;
def LLVM_VPShlOp : LLVM_VPIntegerOp<"shl", "shift to the left">;
def LLVM_VPLShrOp : LLVM_VPIntegerOp<"lshr", "shift to the right that fills with zeros">;
def LLVM_VPAShrOp : LLVM_VPIntegerOp<"ashr", "shift to the right that keeps the sign">;
def LLVM_VPAndOp : LLVM_VPIntegerOp<"and", "bitwise and">;
def LLVM_VPOrOp : LLVM_VPIntegerOp<"or", "bitwise or">;
def LLVM_VPXorOp : LLVM_VPIntegerOp<"xor", "bitwise exclusive or">;
def LLVM_VPSMaxOp : LLVM_VPIntegerOp<"smax", "greater signed integer">;
def LLVM_VPSMinOp : LLVM_VPIntegerOp<"smin", "lesser signed integer">;
def LLVM_VPUMaxOp : LLVM_VPIntegerOp<"umax", "greater unsigned integer">;
def LLVM_VPUMinOp : LLVM_VPIntegerOp<"umin", "lesser unsigned integer">;

class LLVM_VPFloatOp<string name, string what, list<string> names = ["lhs", "rhs"]>
    : LLVM_VPUniformOp<name, what, LLVM_FloatVector, LLVM_4xF32, names>;
def LLVM_VPFAddOp : LLVM_VPFloatOp<"fadd", "float sum">;
def LLVM_VPFSubOp : LLVM_VPFloatOp<"fsub", "float difference">;
def LLVM_VPFMulOp : LLVM_VPFloatOp<"fmul", "float product">;
def LLVM_VPFDivOp : LLVM_VPFloatOp<"fdiv", "float quotient">;
def LLVM_VPFRemOp : LLVM_VPFloatOp<"frem", "float remainder">;
def LLVM_VPFNegOp : LLVM_VPFloatOp<"fneg", "float negation", ["operand"]>;
def LLVM_VPFmaOp : LLVM_VPFloatOp<"fma", "a * b + c, rounded once", ["a", "b", "c"]>;
def LLVM_VPFMulAddOp : LLVM_VPFloatOp<"fmuladd", "a * b + c, rounded once or twice", ["a", "b", "c"]>;

// Casts.

class LLVM_VPCastOp<string name, string what, Type from, Type to, string source, string target,
                    string rule = "same_lanes">
    : LLVM_VPOp<"vp." # name, what, LLVM_PoisonElsewhere, (ins from:$src), ["vector<4x" # source # ">"],
                "vector<4x" # target # ">", [Pure, LLVM_HasMaskFor<"src">], "r0"> {
  let results = (outs to:$res);
  let verifier = "verify::" # rule # "(ir, *op)";
}
def LLVM_VPZExtOp : LLVM_VPCastOp<"zext", "widening of unsigned integers", LLVM_IntegerVector,
                                  LLVM_IntegerVector, "i8", "i32", "widens">;
def LLVM_VPSExtOp : LLVM_VPCastOp<"sext", "widening of signed integers", LLVM_IntegerVector,
                                  LLVM_IntegerVector, "i8", "i32", "widens">;
def LLVM_VPTruncOp : LLVM_VPCastOp<"trunc", "narrowing of integers", LLVM_IntegerVector,
                                   LLVM_IntegerVector, "i32", "i8", "narrows">;
def LLVM_VPFPExtOp : LLVM_VPCastOp<"fpext", "widening of floats", LLVM_FloatVector, LLVM_FloatVector,
                                   "f32", "f64", "widens">;
def LLVM_VPFPTruncOp : LLVM_VPCastOp<"fptrunc", "narrowing of floats", LLVM_FloatVector,
                                     LLVM_FloatVector, "f64", "f32", "narrows">;
def LLVM_VPUIToFPOp : LLVM_VPCastOp<"uitofp", "floats nearest to unsigned integers",
                                    LLVM_IntegerVector, LLVM_FloatVector, "i32", "f32">;
def LLVM_VPSIToFPOp : LLVM_VPCastOp<"sitofp", "floats nearest to signed integers",
                                    LLVM_IntegerVector, LLVM_FloatVector, "i32", "f32">;
def LLVM_VPFPToUIOp : LLVM_VPCastOp<"fptoui", "integer parts of floats, unsigned", LLVM_FloatVector,
                                    LLVM_IntegerVector, "f32", "i32">;
def LLVM_VPFPToSIOp : LLVM_VPCastOp<"fptosi", "integer parts of floats, signed", LLVM_FloatVector,
                                    LLVM_IntegerVector, "f32", "i32">;
def LLVM_VPPtrToIntOp : LLVM_VPCastOp<"ptrtoint", "addresses as numbers", LLVM_PointerVector,
                                      LLVM_IntegerVector, "!llvm.ptr", "i64">;
def LLVM_VPIntToPtrOp : LLVM_VPCastOp<"inttoptr", "numbers as addresses", LLVM_IntegerVector,
                                      LLVM_PointerVector, "i64", "!llvm.ptr">;

// Reductions.

class LLVM_VPReduceOp<string name, string what, Type type = LLVM_IntegerVector, string lane = "i32">
    : LLVM_VPOp<"vp.reduce." # name, what # " of a vector's lanes",
                "It begins with `start_value`, and takes the lanes in order.",
                (ins LLVM_Type:$start_value, type:$val), [lane, "vector<4x" # lane # ">"], lane,
                [Pure, AllTypesMatch<["start_value", "res"]>, LLVM_HasMaskFor<"val">,
                 TypeMatchesElementOf<"the result has the type of a lane", "val", "res">], "1"> {
  let results = (outs LLVM_Type:$res);
}
def LLVM_VPReduceAddOp : LLVM_VPReduceOp<"add", "sum">;
def LLVM_VPReduceMulOp : LLVM_VPReduceOp<"mul", "product">;
def LLVM_VPReduceAndOp : LLVM_VPReduceOp<"and", "bitwise and">;
def LLVM_VPReduceOrOp : LLVM_VPReduceOp<"or", "bitwise or">;
def LLVM_VPReduceXorOp : LLVM_VPReduceOp<"xor", "bitwise exclusive or">;
def LLVM_VPReduceSMaxOp : LLVM_VPReduceOp<"smax", "signed maximum">;
def LLVM_VPReduceSMinOp : LLVM_VPReduceOp<"smin", "signed minimum">;
def LLVM_VPReduceUMaxOp : LLVM_VPReduceOp<"umax", "unsigned maximum">;
def LLVM_VPReduceUMinOp : LLVM_VPReduceOp<"umin", "unsigned minimum">;
def LLVM_VPReduceFAddOp : LLVM_VPReduceOp<"fadd", "float sum", LLVM_FloatVector, "f32">;
def LLVM_VPReduceFMulOp : LLVM_VPReduceOp<"fmul", "float product", LLVM_FloatVector, "f32">;
def LLVM_VPReduceFMaxOp : LLVM_VPReduceOp<"fmax", "greatest", LLVM_FloatVector, "f32">;
def LLVM_VPReduceFMinOp : LLVM_VPReduceOp<"fmin", "least", LLVM_FloatVector, "f32">;

// Choosing.

class LLVM_VPChoiceOp<string name, string prose> : LLVM_IntrinsicOp<"vp." # name, [
    Pure, AllTypesMatch<["true_val", "false_val", "res"]>, LLVM_HasMaskFor<"res", "cond">], "r"> {
  let summary = "lanes of one vector or another, up to a length";
  let description
      = LLVM_GenericExample<prose, "vp." # name, [LLVM_4xI1, LLVM_4xF32, LLVM_4xF32, "i32"], LLVM_4xF32>.text;
  let arguments = (ins LLVM_Mask:$cond, LLVM_AnyVector:$true_val, LLVM_AnyVector:$false_val, I32:$evl);
  let results = (outs LLVM_AnyVector:$res);
}
def LLVM_VPSelectMinOp : LLVM_VPChoiceOp<"select", "After the first `evl`, the lanes are poison.">;
def LLVM_VPMergeMinOp
    : LLVM_VPChoiceOp<"merge", "After the first `evl`, the lanes are those of `false_val`.">;

// Memory. A stride is in bytes.

let results = (outs LLVM_AnyVector:$res) in {
  def LLVM_VPLoadOp : LLVM_VPOp<"vp.load", "read of a vector", LLVM_PoisonElsewhere,
    (ins LLVM_AnyPointer:$ptr), ["!llvm.ptr"], LLVM_4xF32, [LLVM_HasMaskFor<"res">], "r0">;
  def LLVM_VPStridedLoadOp : LLVM_VPOp<"experimental.vp.strided.load",
    "read of lanes that lie a number of bytes apart", LLVM_PoisonElsewhere,
    (ins LLVM_AnyPointer:$ptr, AnySignlessInteger:$stride), ["!llvm.ptr", "i64"], LLVM_4xF32,
    [LLVM_HasMaskFor<"res">], "r01">;
}

defvar LLVM_UntouchedElsewhere = "The memory of the other lanes is not touched.";
def LLVM_VPStoreOp : LLVM_VPOp<"vp.store", "write of a vector", LLVM_UntouchedElsewhere,
  (ins LLVM_AnyVector:$val, LLVM_AnyPointer:$ptr), [LLVM_4xF32, "!llvm.ptr"], "()",
  [LLVM_HasMaskFor<"val">], "01">;
def LLVM_VPStridedStoreOp : LLVM_VPOp<"experimental.vp.strided.store",
  "write of lanes that lie a number of bytes apart", LLVM_UntouchedElsewhere,
  (ins LLVM_AnyVector:$val, LLVM_AnyPointer:$ptr, AnySignlessInteger:$stride),
  [LLVM_4xF32, "!llvm.ptr", "i64"], "()", [LLVM_HasMaskFor<"val">], "012">;
