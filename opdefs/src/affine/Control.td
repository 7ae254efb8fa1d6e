// Loops and conditions.
#ifndef AFFINE_CONTROL_TD
#define AFFINE_CONTROL_TD

include "affine/Base.td"
include "arith/Base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"

class Affine_RegionOp<string mnemonic, string mapNames, list<Trait> traits>
    : Affine_MapOp<mnemonic, AffineMaps<mapNames>, !listconcat(traits, [
        SingleBlockImplicitTerminator<"affine.yield">, RecursiveMemoryEffects,
        RecursivelySpeculatable])> {
  let results = (outs Variadic<AnyType>:$results);
  let hasFolder = 1;
}

def AffineForOp : Affine_RegionOp<"for", "lowerBoundMap upperBoundMap", [
    AttrSizedOperandSegments, AutomaticAllocationScope, CountedLoop,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>,
    DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
  let summary = "a loop with affine bounds";
  let description = [{
    Counts by a positive constant step from the greatest result of the lower bound's map up to, but not
    including, the least result of the upper bound's. A bound that is one constant or one symbol is
    written bare. `iter_args` carries values from each iteration to the next, and out as the results.

    ```mlir
    func.func @sum(%data: memref<?xf32>, %n: index, %zero: f32) -> f32 {
      %sum = affine.for %i = 0 to min affine_map<()[s0] -> (s0, 64)>()[%n] step 2
          iter_args(%partial = %zero) -> (f32) {
        %x = affine.load %data[%i] : memref<?xf32>
        %next = arith.addf %partial, %x : f32
        affine.yield %next : f32
      }
      return %sum : f32
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
                       Variadic<AnyType>:$inits, AffineMapAttr:$lowerBoundMap,
                       AffineMapAttr:$upperBoundMap, IndexAttr:$step);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def AffineParallelOp : Affine_RegionOp<"parallel", "lowerBoundsMap upperBoundsMap", [
    Affine_MayDivide, AutomaticAllocationScope, LoopLikeOpInterface, MemRefsNormalizable]> {
  let summary = "a nest of loops whose iterations may run in any order";
  let description = [{
    Each induction variable has its own bounds and step. A lower bound may be the `max` of several
    expressions, and an upper bound their `min`. Each result combines what the iterations yield by
    the named reduction, and is that reduction's identity if there are none.

    ```mlir
    func.func @total(%grid: memref<8x?xf32>, %n: index) -> f32 {
      %total = affine.parallel (%i, %j) = (0, 0) to (8, min(symbol(%n), 16)) step (1, 2)
          reduce ("addf") -> (f32) {
        %x = affine.load %grid[%i, %j] : memref<8x?xf32>
        affine.yield %x : f32
      }
      return %total : f32
    }
    ```
  }];
  let arguments = (ins
    TypedArrayAttrBase<AtomicRMWKindAttr, "Reduction ops">:$reductions,
    AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
    AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups,
    I64ArrayAttr:$steps, Variadic<Index>:$mapOperands);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def AffineIfOp : Affine_RegionOp<"if", "condition", [
    Affine_MayDivide, NoRegionArguments, RunsOneRegion]> {
  let summary = "a choice by whether a point is in an integer set";
  let description = [{
    Runs the first region if the operands meet every constraint of the set, and otherwise the second,
    which may be left out if there are no results.

    ```mlir
    func.func @padded(%data: memref<10xf32>, %i: index, %zero: f32) -> f32 {
      %x = affine.if affine_set<(d0) : (d0 >= 0, 9 - d0 >= 0)>(%i) -> f32 {
        %inside = affine.load %data[%i] : memref<10xf32>
        affine.yield %inside : f32
      } else {
        affine.yield %zero : f32
      }
      return %x : f32
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$mapOperands, IntegerSetAttr:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
  let assemblyFormat = [{
    $condition `` custom<DimsAndSymbols>($mapOperands, ref($condition))
    `` custom<OptionalArrowTypeList>(type($results)) $thenRegion (`else` $elseRegion^)? attr-dict
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def AffineYieldOp : Affine_Op<"yield", [Pure, Terminator, ReturnLike, MemRefsNormalizable]> {
  let summary = "ends the body of an affine loop or condition";
  let description = [{
    Has one operand for each result of the op around it, and need not be written if that is none.

    ```mlir
    func.func @last(%start: index) -> index {
      %last = affine.for %i = 0 to 4 iter_args(%previous = %start) -> (index) {
        affine.yield %i : index
      }
      return %last : index
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

#endif
