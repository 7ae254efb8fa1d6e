// arith's flags as the llvm dialect has them.
#ifndef LOWERING_ELEMENTWISE_FLAGS_TD
#define LOWERING_ELEMENTWISE_FLAGS_TD

include "llvm/Dialect.td"
include "mlir/IR/PatternBase.td"

def FastMath : NativeCodeCall<"elementwise::fast_math(builder, $0)">;
def Overflow : NativeCodeCall<"elementwise::overflow(builder, $0)">;

class FloatUnary<Op from, Op to> : Pat<(from $x, $flags), (to $x, (FastMath $flags))>;
class FloatBinary<Op from, Op to> : Pat<(from $x, $y, $flags), (to $x, $y, (FastMath $flags))>;

#endif
