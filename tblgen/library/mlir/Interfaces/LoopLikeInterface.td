// Loops.
#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE_TD
#define MLIR_INTERFACES_LOOPLIKEINTERFACE_TD

include "mlir/Interfaces/ControlFlowInterfaces.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface"> {
  let description = "An op that runs some of its regions again and again.";
  let defaultsSufficeWith = [];
  let methods = [
    InterfaceMethod<"The regions that are repeated.", "Vec<Region>", "loop_regions", (ins),
                    [{ op.regions(ir).to_vec() }]>,
    InterfaceMethod<"The block arguments that count.", "&[Value]", "induction_variables", (ins),
                    [{ loops::split_arguments(ir, op).0 }]>,
    InterfaceMethod<"The range of each induction variable, if numbers and operands give them all.",
                    "Option<Vec<LoopBounds>>", "bounds", (ins), [{ None }]>,
    InterfaceMethod<"What the carried values start as.", "&[Value]", "inits", (ins),
                    [{ loops::inits(ir, op) }]>,
    InterfaceMethod<"The block arguments that are carried from one iteration to the next.",
                    "&[Value]", "region_iter_args", (ins), [{ loops::split_arguments(ir, op).1 }]>,
    InterfaceMethod<"What an iteration hands to the next.", "&[Value]", "yielded_values", (ins),
                    [{ loops::yielded_values(ir, op) }]>
  ];
}

def CountedLoop
    : NativeOpTrait<"CountedLoop", [LoopLikeOpInterface, RegionBranchOpInterface]>, Marker {
  let description = [{
    A loop that always ends, and whose one region takes an induction variable and then its `iter_args`.
    Those start as the op's last group of operands if that is variadic, go on as what the body yields,
    and end as the results.
  }];
}
def ParallelLoop
    : NativeOpTrait<"ParallelLoop", [LoopLikeOpInterface, RegionBranchOpInterface]>, Marker {
  let description = "A loop that always ends, and whose iterations pass nothing to each other.";
}
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif
