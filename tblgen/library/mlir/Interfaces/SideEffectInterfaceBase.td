// What effects are made of.
#ifndef MLIR_INTERFACES_SIDEEFFECTINTERFACEBASE_TD
#define MLIR_INTERFACES_SIDEEFFECTINTERFACEBASE_TD

include "mlir/IR/OpBase.td"

// An allocation of AutomaticAllocationScopeResource is on the stack. Effects are not told apart by
// any other resource, nor by stage or range.
class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<resourceName>;
def DefaultResource : Resource<"DefaultResource">;
def AutomaticAllocationScopeResource : Resource<"AutomaticAllocationScopeResource">;
class EffectRange<bits<1> isFull> { bits<1> Value = isFull; }
def FullEffect : EffectRange<1>;
def PartialEffect : EffectRange<0>;

// Effects on something other than memory. Only C++ asks about them.
class EffectOpInterfaceBase<string name, string cppEffect> : MarkerInterface<name> {
  string baseEffectName = cppEffect;
}
class SideEffect<EffectOpInterfaceBase owner, string kind, Resource on, int step, EffectRange extent>
    : OpVariableDecorator {
  string effect = kind;
  string baseEffectName = owner.baseEffectName;
  string cppNamespace = owner.cppNamespace;
}
class SideEffectsTraitBase<EffectOpInterfaceBase owner, list<SideEffect> all> : Trait {
  list<Trait> dependentTraits = [owner];
  list<SideEffect> effects = all;
}

#endif
