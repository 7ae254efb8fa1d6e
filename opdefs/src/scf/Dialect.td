#ifndef SCF_DIALECT_TD
#define SCF_DIALECT_TD

include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Structured control flow: loops and conditionals whose bodies are regions";
  let rustPath = "::toy_opdefs::scf";
  let traits = [ExactFormats, Inlinable];
  let initializer = "promotion::attach(context)";
}

class SCF_Op<string mnemonic, list<Trait> traits = []> : Op<SCF_Dialect, mnemonic, traits>;

// An op that runs its regions and does nothing else.
class SCF_RegionOp<string mnemonic, list<Trait> traits = []>
    : SCF_Op<mnemonic, traits # [RecursiveMemoryEffects]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasVerifier = 1;
}

def SCF_YieldOp : SCF_Op<"yield", [
    Pure, ReturnLike, Terminator,
    ParentOneOf<["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"]>]> {
  let summary = "end a region and hand values on";
  let description = [{
    The operands go to the next iteration of a loop, or become the results of the op around it. A
    yield with no operands may be left out of `scf.for` and `scf.if`.

    ```mlir
    func.func @same(%x: f32) -> f32 {
      %y = scf.execute_region -> f32 {
        scf.yield %x : f32
      }
      return %y : f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

include "scf/ChoiceOps.td"
include "scf/LoopOps.td"
include "scf/ParallelOps.td"

#endif
