// Traits: named facts about ops, types, attributes and dialects.
#ifndef MLIR_IR_TRAITS_TD
#define MLIR_IR_TRAITS_TD

include "mlir/IR/Constraints.td"

class Trait;

// Stands for all of its members.
class TraitList<list<Trait> members> : Trait { list<Trait> traits = members; }

// A trait that is known by name. `entity` is Op, Type, Attribute or Dialect.
class NativeTrait<string name, string entity, code cppDeclaration = "", code cppDefinition = "">
    : Trait {
  string trait = name;
  string entityType = entity;
  string description = "";
  // The module in which other crates find the generated item.
  string rustPath = "";
  // Traits that come with this one.
  list<Trait> dependentTraits = [];
  // Rust that checks each op with the trait, before and after its regions are verified.
  code verifier = "";
  code regionVerifier = "";

  // Accepted and ignored.
  string cppNamespace = "";
  code extraConcreteClassDeclaration = cppDeclaration;
  code extraConcreteClassDefinition = cppDefinition;
}

// Mixed into a native trait that is only a name. Loading any other warns that its C++ cannot run.
class Marker;
// Mixed into a trait that has a verifier in MLIR and none here.
class VerifiedByCpp;

class ParamNativeTrait<string name, string params, string entity>
    : NativeTrait<name # "<" # params # ">", entity>;
class GenInternalTrait<string name, string entity> : NativeTrait<name, entity>;

// Holds of whatever satisfies the predicate. A failure reads "failed to verify that <desc>".
class PredTrait<string desc, Pred pred> : Trait {
  string summary = desc;
  Pred predicate = pred;
  list<Trait> dependentTraits = [];
}

#endif
