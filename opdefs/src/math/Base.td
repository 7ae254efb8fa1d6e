// The math dialect itself.
#ifndef MATH_BASE_TD
#define MATH_BASE_TD

include "arith/Base.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "Mathematical functions";
  let description = [{
    What a C library and a processor offer beyond basic arithmetic. On vectors and tensors, the ops
    work element by element. Angles are in radians.
  }];
  let rustPath = "::toy_opdefs::math";
  let traits = [ExactFormats, Inlinable];
  let materializer = "crate::arith::materialize(builder, value, ty)";
}

class Math_Op<string mnemonic, list<Trait> traits>
    : Arith_ElementwiseOp<Math_Dialect, mnemonic, traits # [Pure]>;

#endif
