#ifndef CF_CANONICALIZE_TD
#define CF_CANONICALIZE_TD

include "mlir/IR/PatternBase.td"

def EraseTrueAssert : Pattern<(CF_AssertOp (ConstantLikeMatcher ConstBoolAttrTrue), $_), []>;

#endif
