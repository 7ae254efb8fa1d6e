// The ops in which Imp differs from `arith` and `memref`: they check what those leave undefined.

include "arith/Dialect.td"
include "cf/Dialect.td"
include "memref/Dialect.td"

def Imp_Dialect : Dialect { let name = "imp"; let traits = [Inlinable]; }

class Imp_Op<string mnemonic, dag inputs, dag outputs> : Op<Imp_Dialect, mnemonic> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def Imp_Array : MemRefRankOf<[I64], [1]>;

def Imp_DivOp : Imp_Op<"div", (ins I64:$lhs, I64:$rhs), (outs I64:$result)>;
def Imp_GetOp : Imp_Op<"get", (ins Imp_Array:$array, I64:$at), (outs I64:$result)>;
def Imp_SetOp : Imp_Op<"set", (ins Imp_Array:$array, I64:$at, I64:$value), (outs)>;
def Imp_IndexOp : Imp_Op<"index", (ins Imp_Array:$array, I64:$at), (outs Index:$result)>;

def : Lower<(Imp_GetOp $array, $at), (MemRef_LoadOp $array, (Imp_IndexOp $array, $at))>;
def : Lower<(Imp_SetOp $array, $at, $value), (MemRef_StoreOp $value, $array, (Imp_IndexOp $array, $at))>;

// Without its sign, a negative index is too large.
def : Lowering<(Imp_IndexOp $array, $at), [
  (Arith_IndexCastOp:$index $at, (returnType Index)),
  (MemRef_DimOp:$size $array, (Arith_ConstantOp (splat 0, Index))),
  (CF_AssertOp (Arith_CmpIOp "ult", $index, $size), "the index is out of range"),
  (replaceWithValue $index)]>;

def : Lowering<(Imp_DivOp $lhs, $rhs), [
  (CF_AssertOp (Arith_CmpIOp "ne", $rhs, (Arith_ConstantOp (splat 0, I64))), "division by zero"),
  (Arith_ConstantOp:$one (splat 1, I64)),
  (Arith_ShLIOp:$least $one, (Arith_ConstantOp (splat 63, I64))),
  (CF_AssertOp (Arith_OrIOp (Arith_CmpIOp "ne", $lhs, $least),
                            (Arith_CmpIOp "ne", $rhs, (Arith_ConstantOp (splat -1, I64)))),
               "the quotient is too large"),
  (Arith_DivSIOp $lhs, $rhs)]>;
