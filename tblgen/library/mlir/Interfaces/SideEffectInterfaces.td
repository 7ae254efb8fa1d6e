// What an op does to memory, and whether it may run where it would not have run.
#ifndef MLIR_INTERFACES_SIDEEFFECTINTERFACES_TD
#define MLIR_INTERFACES_SIDEEFFECTINTERFACES_TD

include "mlir/Interfaces/SideEffectInterfaceBase.td"

// In `Arg` or `Res` an effect is on those values; in `MemoryEffects`, on any memory.
class MemoryEffect<string kind, Resource on, int step, EffectRange extent> : OpVariableDecorator {
  string effect = kind;
  Resource resource = on;
  int stage = step;
  EffectRange range = extent;
}

class MemAlloc<Resource r, int s = 0, EffectRange e = PartialEffect>
    : MemoryEffect<"Allocate", r, s, e>;
class MemFree<Resource r, int s = 0, EffectRange e = PartialEffect> : MemoryEffect<"Free", r, s, e>;
class MemRead<Resource r, int s = 0, EffectRange e = PartialEffect> : MemoryEffect<"Read", r, s, e>;
class MemWrite<Resource r, int s = 0, EffectRange e = PartialEffect>
    : MemoryEffect<"Write", r, s, e>;

class MemAllocAt<int s, EffectRange e = PartialEffect> : MemAlloc<DefaultResource, s, e>;
class MemFreeAt<int s, EffectRange e = PartialEffect> : MemFree<DefaultResource, s, e>;
class MemReadAt<int s, EffectRange e = PartialEffect> : MemRead<DefaultResource, s, e>;
class MemWriteAt<int s, EffectRange e = PartialEffect> : MemWrite<DefaultResource, s, e>;

def MemAlloc : MemAllocAt<0>;
def MemFree : MemFreeAt<0>;
def MemRead : MemReadAt<0>;
def MemWrite : MemWriteAt<0>;

// An op that declares no effects at all may have any.
class MemoryEffects<list<MemoryEffect> all = []> : Trait { list<MemoryEffect> effects = all; }
def NoMemoryEffect : MemoryEffects<[]>;
// The op has the effects of the ops in its regions, and those that it declares.
def RecursiveMemoryEffects : NativeOpTrait<"RecursiveMemoryEffects">;
def MemoryEffectsOpInterface : OpInterface<"MemoryEffectOpInterface"> {
  let description = "An op whose effects depend on its operands or properties.";
  let methods = [
    InterfaceMethod<"Its effects beyond those that it declares; `None` if it may have any.",
                    "Option<Effects>", "computed_effects", (ins), [{ None }]>
  ];
}

def AlwaysSpeculatable : NativeOpTrait<"AlwaysSpeculatable">;
def RecursivelySpeculatable : NativeOpTrait<"RecursivelySpeculatable">;

def AlwaysSpeculatableImplTrait : TraitList<[AlwaysSpeculatable]>;
def RecursivelySpeculatableImplTrait : TraitList<[RecursivelySpeculatable]>;

def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable"> {
  let description = "An op that is safe to run early for some operands only, such as a division.";
  let methods = [
    InterfaceMethod<"Whether the op may run where it would not have run.",
                    "bool", "is_speculatable">
  ];
}

def MasksOps : NativeOpTrait<"MasksOps">, Marker {
  let description = "An op that changes what the ops within it compute, so none is the same as an op outside.";
}

def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
