// Loops.
#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE_TD
#define MLIR_INTERFACES_LOOPLIKEINTERFACE_TD

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface"> {
  let description = "An op that runs some of its regions again and again.";
  let defaultsSufficeWith = [];
  let methods = [
    InterfaceMethod<"The regions that are repeated.", "Vec<Region>", "loop_regions", (ins),
                    [{ op.regions(ir).to_vec() }]>
  ];
}
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif
