// Loops whose iterations run in order.
#ifndef SCF_LOOPOPS_TD
#define SCF_LOOPOPS_TD

def SCF_ForOp : SCF_RegionOp<"for", [
    AllTypesMatch<["lowerBound", "upperBound", "step"]>, AutomaticAllocationScope,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>,
    CountedLoop, DeclareOpInterfaceMethods<LoopLikeOpInterface>,
    RecursivelySpeculatable, SingleBlockImplicitTerminator<"scf.yield">]> {
  let summary = "counted loop";
  let description = [{
    Counts from the lower bound up to, but not including, the upper bound, by a positive step. The
    bounds are compared as signed numbers, unless the loop is marked `unsigned`. Each of `iter_args`
    starts at its initial value and then takes what the body yields; the last values are the results.

    ```mlir
    func.func @sum(%from: i32, %to: i32, %by: i32, %start: i32) -> i32 {
      %total = scf.for %i = %from to %to step %by iter_args(%sum = %start) -> (i32) : i32 {
        %next = arith.addi %sum, %i : i32
        scf.yield %next : i32
      }
      return %total : i32
    }
    ```
  }];
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs,
                       UnitAttr:$unsignedCmp);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let canonicalizers = ["erase_trivial", "canonicalize::simplify_inputs"];
}

def SCF_WhileOp : SCF_RegionOp<"while", [
    DeclareOpInterfaceMethods<LoopLikeOpInterface>, DeclareOpInterfaceMethods<RegionBranchOpInterface>,
    SingleBlock]> {
  let summary = "loop that runs while a condition holds";
  let description = [{
    The first region starts with the operands and ends with `scf.condition`, whose values go on to
    the second region if the condition is true, and else become the results. What the second region
    yields goes back to the first.

    ```mlir
    func.func @double_up_to(%start: i32, %limit: i32) -> i32 {
      %last = scf.while (%x = %start) : (i32) -> i32 {
        %small = arith.cmpi slt, %x, %limit : i32
        scf.condition(%small) %x : i32
      } do {
      ^bb0(%y: i32):
        %twice = arith.addi %y, %y : i32
        scf.yield %twice : i32
      }
      return %last : i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
  let hasCustomAssemblyFormat = 1;
  let canonicalizers = [
    "propagate_condition", "propagate_comparison", "align_arguments", "sink_conditional",
    "canonicalize::simplify_inputs"
  ];
}

def SCF_ConditionOp : SCF_Op<"condition", [
    HasParent<"scf.while">, DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>, Pure,
    Terminator]> {
  let summary = "decide whether an `scf.while` goes on";
  let description = [{
    Passes `args` to the loop's second region if the condition is true, and else to its results.

    ```mlir
    func.func @wait(%flag: memref<i1>) {
      scf.while : () -> () {
        %busy = memref.load %flag[] : memref<i1>
        scf.condition(%busy)
      } do {
        scf.yield
      }
      return
    }
    ```
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

#endif
