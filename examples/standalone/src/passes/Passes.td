include "mlir/Pass/PassBase.td"
include "arith/Dialect.td"
include "fixed/Fixed.td"

def CheckPrecision : Pass<"fixed-check-precision", "func.func"> {
  let summary = "Warn where a float is cut off too coarsely";
  let options = [Option<"least", "least", "u32", "8", "The fewest bits that a fraction should have">];
}

def LowerFixed : Pass<"lower-fixed">, Lowers<Fixed_Dialect, [Arith_Dialect]> {
  let summary = "Turn fixed-point numbers into 64-bit integers";
}

def : Pat<(Fixed_ConstantOp $steps), (Arith_ConstantOp $steps)>;
def : Pat<(Fixed_AddOp $a, $b), (Arith_AddIOp $a, $b)>;
def : Pat<(Fixed_SubOp $a, $b), (Arith_SubIOp $a, $b)>;
