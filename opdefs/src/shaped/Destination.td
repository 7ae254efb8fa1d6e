// How an op says that its results are changed copies of its operands.
#ifndef SHAPED_DESTINATION_TD
#define SHAPED_DESTINATION_TD

include "mlir/IR/OpBase.td"

// Each result has the shape of the operand at its position in the group `name`, or by default in the last group.
class HasDestination<string name = ""> : Trait, Annotation {
  string group = name;
  list<Trait> dependentTraits = [];
}

#endif
