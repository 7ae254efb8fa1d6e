// Control flow between blocks and between regions.
#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD

include "mlir/IR/OpBase.td"

def ReturnLike : NativeOpTrait<"ReturnLike">;

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let description = [{
    A terminator that goes to one of its successors. `SuccessorWithOperands` says what it passes to each.
  }];
  let defaultsSufficeWith = [];
  let methods = [
    InterfaceMethod<"The position of the successor that it must take, given the operands that are constants.",
                    "Option<usize>", "successor_for_operands", (ins "&[Option<Attr>]":$constants),
                    [{ (op.successors(ir).len() == 1).then_some(0) }]>
  ];
}

def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let description = [{
    An op that passes control, and values with it, into, between and out of its regions. The
    verifier checks that what is passed along each edge fits what receives it.
  }];
  let methods = [
    InterfaceMethod<"Where control may go from the start of the op, or from the end of a region.",
                    "RegionSuccessors", "successor_regions", (ins "RegionSuccessor":$from),
                    [{ flow::declared_successors(ir, op, from) }]>,
    InterfaceMethod<"Where it may go from the start, given the operands that are constants.",
                    "RegionSuccessors", "entry_successor_regions", (ins "&[Option<Attr>]":$constants),
                    [{ self.successor_regions(ir, RegionSuccessor::Parent) }]>,
    InterfaceMethod<"The op's last operands, which it passes on when it starts.",
                    "&[Value]", "entry_successor_operands", (ins), [{ loops::inits(ir, op) }]>,
    InterfaceMethod<"The results or block arguments that receive what is passed to `successor`.",
                    "Values", "successor_inputs", (ins "RegionSuccessor":$successor),
                    [{ flow::declared_inputs(ir, op, successor) }]>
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
                    "&[Value]", "forwarded_operands", (ins), [{ op.operands(ir) }]>,
    InterfaceMethod<"Where control may go from here, given the operands that are constants.",
                    "RegionSuccessors", "successor_regions", (ins "&[Option<Attr>]":$constants),
                    [{ flow::successors_of_region(ir, op) }]>
  ];
}

def RunsOneRegion : NativeOpTrait<"RunsOneRegion", [RegionBranchOpInterface]>, Marker {
  let description = [{
    Control enters any one of the op's regions, whose terminator gives the op's results. A region with
    no block is skipped.
  }];
}

def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface"> {
  let description = "An op whose one result is its second operand or its third, as its first says.";
}
def WeightedBranchOpInterface : MarkerInterface<"WeightedBranchOpInterface">, VerifiedByCpp;
def WeightedRegionBranchOpInterface
    : MarkerInterface<"WeightedRegionBranchOpInterface">, VerifiedByCpp;

#endif
