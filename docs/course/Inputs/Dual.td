include "arith/Dialect.td"
include "mlir/Pass/PassBase.td"

def Dual_Dialect : Dialect { let name = "dual"; let traits = [Inlinable]; }
def Dual_Type : TypeDef<Dual_Dialect, "Number"> { let mnemonic = "number"; }

class Dual_Op<string mnemonic, dag inputs, Type output> : Op<Dual_Dialect, mnemonic, [Pure]> {
  let arguments = inputs;
  let results = (outs output:$result);
  let assemblyFormat = "operands attr-dict";
}
def Dual_MakeOp : Dual_Op<"make", (ins F64:$value, F64:$slope), Dual_Type>;
def Dual_SlopeOp : Dual_Op<"slope", (ins Dual_Type:$input), F64>;
def Dual_AddOp : Dual_Op<"add", (ins Dual_Type:$lhs, Dual_Type:$rhs), Dual_Type>;
def Dual_MulOp : Dual_Op<"mul", (ins Dual_Type:$lhs, Dual_Type:$rhs), Dual_Type>;

def : LowerType<Dual_Type, [F64, F64]>;
def : Lower<(Dual_MakeOp $value, $slope), (parts $value, $slope)>;
def : Lower<(Dual_SlopeOp (parts $_, $slope)), (replaceWithValue $slope)>;
def : Lower<(Dual_AddOp (parts $a, $da), (parts $b, $db)),
            (parts (Arith_AddFOp $a, $b), (Arith_AddFOp $da, $db))>;
def : Lower<(Dual_MulOp (parts $a, $da), (parts $b, $db)),
            (parts (Arith_MulFOp $a, $b),
                   (Arith_AddFOp (Arith_MulFOp $da, $b), (Arith_MulFOp $a, $db)))>;

def DualToArith : LoweringPass<"dual-to-arith", Dual_Dialect>;
