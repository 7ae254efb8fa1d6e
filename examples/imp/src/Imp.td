// The ops in which Imp differs from `arith` and `memref`, and what they become.

include "arith/Dialect.td"
include "cf/Dialect.td"
include "func/Dialect.td"
include "memref/Dialect.td"
include "scf/Dialect.td"
include "mlir/Pass/PassBase.td"

def Imp_Dialect : Dialect { let name = "imp"; }
def LowerImp : LoweringPass<"lower-imp", Imp_Dialect>;

class Imp_Op<string mnemonic, dag inputs, dag outputs = (outs)> : Op<Imp_Dialect, mnemonic> {
  let arguments = inputs;
  let results = outputs;
}

def Imp_Array : MemRefRankOf<[I64], [1]>;
class Const<int value, Type type = I64> { dag op = (Arith_ConstantOp (splat value, type)); }

// Any number but zero is true.
def Imp_HoldsOp : Imp_Op<"holds", (ins I64:$number), (outs I1:$result)>;
def : Lower<(Imp_HoldsOp $number), (Arith_CmpIOp "ne", $number, Const<0>.op)>;

// `arith.divsi` leaves two cases undefined.
def Imp_DivOp : Imp_Op<"div", (ins I64:$lhs, I64:$rhs), (outs I64:$result)>;
def : Lowering<(Imp_DivOp $lhs, $rhs), [
  (CF_AssertOp (Imp_HoldsOp $rhs), "division by zero"),
  (Arith_CmpIOp:$not_least "ne", $lhs, (Arith_ShLIOp Const<1>.op, Const<63>.op)),
  (CF_AssertOp (Arith_OrIOp $not_least, (Arith_CmpIOp "ne", $rhs, Const<-1>.op)), "the quotient is too large"),
  (Arith_DivSIOp $lhs, $rhs)]>;

def Imp_SizeOp : Imp_Op<"size", (ins Imp_Array:$array), (outs Index:$result)>;
def : Lower<(Imp_SizeOp $array), (MemRef_DimOp $array, Const<0, Index>.op)>;

// A position that exists in the array. Without its sign, a negative one is too large.
def Imp_IndexOp : Imp_Op<"index", (ins Imp_Array:$array, I64:$at), (outs Index:$result)>;
def : Lowering<(Imp_IndexOp $array, $at), [
  (Arith_IndexCastOp:$index $at, (returnType Index)),
  (CF_AssertOp (Arith_CmpIOp "ult", $index, (Imp_SizeOp $array)), "the index is out of range"),
  (replaceWithValue $index)]>;

// A loop that runs `body` with each index of `$array` as `$i`.
class ForEach<dag body> {
  dag op = (SCF_ForOp Const<0, Index>.op, (Imp_SizeOp $array), Const<1, Index>.op, (variadic),
            (region (ins Index:$i), body));
}

def Imp_ClearOp : Imp_Op<"clear", (ins Imp_Array:$array)>;
def : Lower<(Imp_ClearOp $array), ForEach<(MemRef_StoreOp Const<0>.op, $array, $i)>.op>;

// Output goes through a function that the module only declares.
def Imp_PutOp : Imp_Op<"put", (ins I64:$byte)>;
def : Lowering<(Imp_PutOp $byte), [
  (Func_CallOp "@putchar", (Arith_TruncIOp $byte, (returnType I32)), (returnType I32))]>;

def Imp_WriteOp : Imp_Op<"write", (ins Imp_Array:$array)>;
def : Lower<(Imp_WriteOp $array), ForEach<(Imp_PutOp (MemRef_LoadOp $array, $i))>.op>;
