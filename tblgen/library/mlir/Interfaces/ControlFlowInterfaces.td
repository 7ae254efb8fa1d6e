// Control flow between blocks and between regions.
#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD

include "mlir/IR/OpBase.td"

def ReturnLike : NativeOpTrait<"ReturnLike">;
def BranchOpInterface : OpInterface<"BranchOpInterface">;

def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let description = [{
    An op that passes control, and values with it, into, between and out of its regions. The
    verifier checks that what is passed along each edge fits what receives it.
  }];
  let methods = [
    InterfaceMethod<"Where control may go from the start of the op, or from the end of a region.",
                    "FlowPoints", "next_points", (ins "FlowPoint":$from), [{ FlowPoints::new() }]>,
    InterfaceMethod<"The op's last operands, which it passes on when it starts.",
                    "&[Value]", "entry_operands", (ins), [{ &[] }]>,
    InterfaceMethod<"The results or block arguments that receive what is passed to `point`.",
                    "Values", "point_inputs", (ins "FlowPoint":$point),
                    [{ point.all_inputs(ir, op) }]>
  ];
  let regionVerifier = "::toy_ir::interfaces::verify_flow";
}

def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface"> {
  let description = [{
    A terminator that leaves a region of an op with `RegionBranchOpInterface`. One that is
    `ReturnLike` passes on all its operands, and needs no interface to say so.
  }];
  let methods = [
    InterfaceMethod<"The op's last operands, which it passes on.",
                    "&[Value]", "forwarded_operands", (ins), [{ op.operands(ir) }]>
  ];
}

def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface"> {
  let description = "An op whose one result is its second operand or its third, as its first says.";
}
def WeightedBranchOpInterface : MarkerInterface<"WeightedBranchOpInterface">, VerifiedByCpp;
def WeightedRegionBranchOpInterface
    : MarkerInterface<"WeightedRegionBranchOpInterface">, VerifiedByCpp;

#endif
