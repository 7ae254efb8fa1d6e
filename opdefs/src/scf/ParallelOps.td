// Loops whose iterations may run in any order, or at the same time.
#ifndef SCF_PARALLELOPS_TD
#define SCF_PARALLELOPS_TD

include "mlir/Interfaces/ParallelCombiningOpInterface.td"

class SCF_ParallelLoop<string mnemonic, string terminator>
    : SCF_RegionOp<mnemonic, [AttrSizedOperandSegments, AutomaticAllocationScope, HasParallelRegion,
                              ParallelLoop, DeclareOpInterfaceMethods<LoopLikeOpInterface>,
                              SingleBlockImplicitTerminator<terminator>]> {
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
}

def SCF_ParallelOp : SCF_ParallelLoop<"parallel", "scf.reduce"> {
  let summary = "parallel loop over a grid of indices, with reductions";
  let description = [{
    Runs the body once for each point of the grid. Each result combines its initial value with what
    every iteration gives to `scf.reduce`.

    ```mlir
    func.func @sum(%data: memref<?xf32>, %from: index, %to: index, %by: index, %zero: f32) -> f32 {
      %total = scf.parallel (%i) = (%from) to (%to) step (%by) init (%zero) -> f32 {
        %x = memref.load %data[%i] : memref<?xf32>
        scf.reduce(%x : f32) {
        ^bb0(%a: f32, %b: f32):
          %sum = arith.addf %a, %b : f32
          scf.reduce.return %sum : f32
        }
      }
      return %total : f32
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound,
                       Variadic<Index>:$step, Variadic<AnyType>:$initVals);
  let canonicalizers = ["erase_trivial_dimensions", "merge_nested"];
}

def SCF_ReduceOp : SCF_Op<"reduce", [Terminator, HasParent<"scf.parallel">, RecursiveMemoryEffects]> {
  let summary = "end an iteration of `scf.parallel` and add to its results";
  let description = [{
    Has one operand and one region for each result of the loop. The region combines two values into
    one, and may be applied in any order. With no operands the op may be left out.

    ```mlir
    func.func @last(%from: index, %to: index, %by: index) -> index {
      %last = scf.parallel (%i) = (%from) to (%to) step (%by) init (%from) -> index {
        scf.reduce(%i : index) {
        ^bb0(%a: index, %b: index):
          %larger = arith.maxsi %a, %b : index
          scf.reduce.return %larger : index
        }
      }
      return %last : index
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def SCF_ReduceReturnOp : SCF_Op<"reduce.return", [HasParent<"scf.reduce">, Pure, Terminator]> {
  let summary = "end a region of `scf.reduce`";
  let description = [{
    The operand is the combination of the region's two arguments, and has their type.

    ```mlir
    func.func @any(%flags: memref<?xi1>, %from: index, %to: index, %by: index, %no: i1) -> i1 {
      %any = scf.parallel (%i) = (%from) to (%to) step (%by) init (%no) -> i1 {
        %flag = memref.load %flags[%i] : memref<?xi1>
        scf.reduce(%flag : i1) {
        ^bb0(%a: i1, %b: i1):
          %either = arith.ori %a, %b : i1
          scf.reduce.return %either : i1
        }
      }
      return %any : i1
    }
    ```
  }];
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

// The dialects that describe devices are not among ours, so any dialect's attribute will do.
def SCF_MappingAttr : TypedArrayAttrBase<Attr<CPred<"forall::is_of_dialect(context, attr)">>,
                                         "Device Mapping array attribute">;

def SCF_ForallOp : SCF_ParallelLoop<"forall", "scf.forall.in_parallel"> {
  let summary = "parallel loop whose iterations fill in shared tensors";
  let description = [{
    Runs the body once for each point of a grid, whose bounds and steps are values or literals; the
    form with `in` counts from 0 by 1. Each result is one of `shared_outs` with the parts that the
    iterations wrote into it. `mapping` assigns the dimensions to the processors of a device.

    ```mlir
    func.func @fill(%image: memref<8x?xf32>, %width: index, %grey: f32) {
      scf.forall (%y, %x) in (8, %width) {
        memref.store %grey, %image[%y, %x] : memref<8x?xf32>
      }
      return
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs, OptionalAttr<SCF_MappingAttr>:$mapping);
  let canonicalizers = ["absorb_constants", "erase_unwritten_outputs", "erase_trivial_dimensions"];
}

def SCF_InParallelOp : SCF_Op<"forall.in_parallel", [
    Pure, Terminator, HasParent<"scf.forall">, InParallelOpInterface, NoTerminator, SingleBlock, HasOnlyGraphRegion]> {
  let summary = "end an iteration of `scf.forall`";
  let description = [{
    Holds the ops that write this iteration's part of the shared tensors. It may be left out of a
    loop that has none.

    ```mlir
    func.func @untouched(%data: tensor<4xf32>) -> tensor<4xf32> {
      %same = scf.forall (%i) in (4) shared_outs(%out = %data) -> (tensor<4xf32>) {
        scf.forall.in_parallel {
        }
      }
      return %same : tensor<4xf32>
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$region attr-dict";
  let hasVerifier = 1;
}

#endif
