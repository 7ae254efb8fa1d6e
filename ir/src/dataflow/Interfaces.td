// What the dataflow passes ask of ops. Dialects attach these as external models.
include "mlir/IR/OpBase.td"

let rustPath = "::toy_ir::dataflow" in {

def InferIntRangeInterface : OpInterface<"InferIntRangeInterface"> {
  let description = "An op whose integer results can be bounded, given bounds on its operands.";
  let methods = [
    InterfaceMethod<[{
      A range that holds the result at this position whenever each operand is within its own. Nothing is
      known of an operand that has none.
    }], "Option<IntRange>", "result_range", (ins "&[Option<IntRange>]":$operands, "usize":$result)>,
    InterfaceMethod<"The position of an operand that the one result equals, given those ranges.",
                    "Option<usize>", "equal_operand", (ins "&[Option<IntRange>]":$operands), [{ None }]>
  ];
}

def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface"> {
  let description = "An op that makes a variable, and does nothing else. `mem2reg` may erase it.";
  let methods = [
    InterfaceMethod<"The variable, if it holds one value.", "Option<MemorySlot>", "slot", (ins)>,
    MutatingInterfaceMethod<"Builds what the variable holds before the first store.",
                            "Value", "default_value", (ins "MemorySlot":$slot)>
  ];
}

def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface"> {
  let description = "An op that loads or stores a variable. `mem2reg` may erase it.";
  let methods = [
    InterfaceMethod<"What it does, if all that it does is to read or write the whole of `slot`.",
                    "Option<SlotAccess>", "slot_access", (ins "MemorySlot":$slot)>
  ];
}

def PromotableRegionOpInterface : OpInterface<"PromotableRegionOpInterface"> {
  let description = [{
    An op with `RegionBranchOpInterface` that carries any number of values of any type. Its results are one
    variadic group, and so are the last operands of its terminators. If control can go from a region to a
    region, the same holds of the op's own last operands and of the regions' last arguments. Two ops that
    can pass control to one place can pass it to all the same places.
  }];
  let methods = [
    MutatingInterfaceMethod<"Builds a terminator with no operands, for a region that had no block.",
                            "Op", "build_terminator", (ins)>
  ];
}

def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface"> {
  let description = "An op that makes a variable with numbered parts. `sroa` may erase it.";
  let methods = [
    InterfaceMethod<"The variable, if it has parts.", "Option<MemorySlot>", "aggregate_slot", (ins)>,
    MutatingInterfaceMethod<"Builds a variable for one part, and returns its pointer.",
                            "Value", "allocate_part", (ins "usize":$part)>
  ];
}

def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface"> {
  let description = "An op that uses one part of a variable.";
  let methods = [
    InterfaceMethod<"The one part of `slot` that can be reached through the op, if that is certain.",
                    "Option<usize>", "accessed_part", (ins "MemorySlot":$slot)>,
    MutatingInterfaceMethod<"Makes the op use `part`, the new variable for that part, or replaces the op.",
                            "()", "rewire", (ins "MemorySlot":$slot, "Value":$part)>
  ];
}

}
