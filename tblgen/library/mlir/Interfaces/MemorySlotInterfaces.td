// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_MEMORYSLOTINTERFACES_TD
#define MLIR_INTERFACES_MEMORYSLOTINTERFACES_TD

include "mlir/IR/OpBase.td"

def PromotableAllocationOpInterface : MarkerInterface<"PromotableAllocationOpInterface">;
def PromotableMemOpInterface : MarkerInterface<"PromotableMemOpInterface">;
def PromotableOpInterface : MarkerInterface<"PromotableOpInterface">;
def DestructurableAllocationOpInterface : MarkerInterface<"DestructurableAllocationOpInterface">;
def DestructurableAccessorOpInterface : MarkerInterface<"DestructurableAccessorOpInterface">;
def SafeMemorySlotAccessOpInterface : MarkerInterface<"SafeMemorySlotAccessOpInterface">;
def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface">;

#endif
