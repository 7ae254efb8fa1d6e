// A dialect's own types and attributes.
#ifndef MLIR_IR_ATTRTYPEBASE_TD
#define MLIR_IR_ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"

class NativeTypeTrait<string name, code cppDeclaration = "", code cppDefinition = "">
    : NativeTrait<name, "Type", cppDeclaration, cppDefinition>;
class NativeAttrTrait<string name, code cppDeclaration = "", code cppDefinition = "">
    : NativeTrait<name, "Attribute", cppDeclaration, cppDefinition>;
class ParamNativeTypeTrait<string name, string params> : ParamNativeTrait<name, params, "Type">;
class ParamNativeAttrTrait<string name, string params>
    : ParamNativeTrait<name, params, "Attribute">;

class GenInternalTypeTrait<string name> : GenInternalTrait<name, "Type">;
class GenInternalAttrTrait<string name> : GenInternalTrait<name, "Attribute">;
class PredTypeTrait<string desc, Pred pred> : PredTrait<desc, pred>;
class PredAttrTrait<string desc, Pred pred> : PredTrait<desc, pred>;
def MutableType : NativeTypeTrait<"IsMutable">;

// C++ builders are accepted and ignored.
class AttrOrTypeBuilder<dag params, code cppBody = "", string cppResult = ""> {
  dag dagParams = params;
  code body = cppBody;
  string returnType = cppResult;
  bit hasInferredContextParam = 0;
}
class AttrOrTypeBuilderWithInferredContext<dag p, code b = "", string r = "">
    : AttrOrTypeBuilder<p, b, r>;
class AttrBuilder<dag p, code b = "", string r = ""> : AttrOrTypeBuilder<p, b, r>;
class TypeBuilder<dag p, code b = "", string r = ""> : AttrOrTypeBuilder<p, b, r>;
class AttrBuilderWithInferredContext<dag p, code b = "", string r = ""> : AttrBuilder<p, b, r>;
class TypeBuilderWithInferredContext<dag p, code b = "", string r = ""> : TypeBuilder<p, b, r>;

class AttrOrTypeDef<string className, list<Trait> defTraits, string cppBase> : HasSyntax {
  // The name of the Rust type.
  string cppClassName = className;
  // What follows the dialect's name and a dot.
  string mnemonic = "";
  list<Trait> traits = defTraits;

  // Each is a constraint on a type or an attribute, an enum, an AttrOrTypeParameter, or the name
  // of a Rust or C++ type such as "i64", "String", "Vec<Type>" or "::llvm::ArrayRef<int64_t>".
  dag parameters = (ins);

  // The syntax after the mnemonic: a format, the hook trait, or Rust that names a parser and printer.
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 0;
  code customSyntax = "";

  // A check of the parameters: by the hook trait, or by a line of Rust.
  bit genVerifyDecl = 0;
  code verifier = "";

  // Accepted and ignored.
  list<AttrOrTypeBuilder> builders = ?;
  string cppBaseClassName = cppBase;
  string storageClass = "";
  string storageNamespace = "";
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
  bit genAccessors = 1;
  bit genMnemonicAlias = 0;
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  bit skipDefaultBuilders = 0;
}

// The type or attribute of this class. Only C++ can tell one that has no mnemonic.
class DefinitionPred<Dialect owner, string className> : Pred {
  Dialect dialect = owner;
  string name = className;
}

class TypeDef<Dialect owner, string name, list<Trait> defTraits = [], string cppBase = "">
    : DialectType<owner, ?>, AttrOrTypeDef<name # "Type", defTraits, cppBase> {
  string typeName = owner.name # "." # mnemonic;
  let predicate = DefinitionPred<owner, cppClassName>;
  let builderCall = !if(!empty(parameters), "!" # typeName, "");
  let cppType = owner.cppNamespace # "::" # cppClassName;
}

class AttrDef<Dialect owner, string name, list<Trait> defTraits = [], string cppBase = "">
    : DialectAttr<owner, ?>, AttrOrTypeDef<name # "Attr", defTraits, cppBase> {
  string attrName = owner.name # "." # mnemonic;
  string cppType = owner.cppNamespace # "::" # cppClassName;
  let predicate = DefinitionPred<owner, cppClassName>;
  let storageType = cppType;
}

class LocationAttrDef<Dialect owner, string name, list<Trait> defTraits = []>
    : AttrDef<owner, name, defTraits>;

// Parameters.

class AttrOrTypeParameter<string type, string desc, string cppAccessor = ""> {
  string cppType = type;
  string summary = desc;
  string defaultValue = "";
  bit isOptional = 0;
  // What it, or each of its elements, must satisfy.
  Constraint constraint = ?;

  // Accepted and ignored.
  string cppAccessorType = cppAccessor;
  string cppStorageType = type;
  string convertFromStorage = "";
  string syntax = ?;
  code allocator = ?;
  code comparator = ?;

  // C++. A loaded type or attribute that has a parameter with these is kept as its text.
  code parser = ?;
  code printer = ?;
}
class AttrParameter<string type, string desc, string cppAccessor = "">
    : AttrOrTypeParameter<type, desc, cppAccessor>;
class TypeParameter<string type, string desc, string cppAccessor = "">
    : AttrOrTypeParameter<type, desc, cppAccessor>;

class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let isOptional = 1;
}
class DefaultValuedParameter<string type, string default, string desc = "">
    : AttrOrTypeParameter<type, desc> {
  let defaultValue = default;
}
class StringRefParameter<string desc = "", string default = "">
    : DefaultValuedParameter<"String", default, desc>;
// These hold 64 bits.
class APIntParameter<string desc> : AttrOrTypeParameter<"i64", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"f64", desc>;
class ArrayRefParameter<string element, string desc = "">
    : AttrOrTypeParameter<"Vec<" # element # ">", desc>;
class OptionalArrayRefParameter<string element, string desc = "">
    : OptionalParameter<"Vec<" # element # ">", desc>;

class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class ArrayRefOfSelfAllocationParameter<string element, string desc> : ArrayRefParameter<element, desc>;

// An attribute's own type, which is written after a colon.
class AttributeSelfTypeParameter<string desc, string type = "Type", string default = "">
    : DefaultValuedParameter<type, default, desc>;

class ArrayOfAttr<Dialect owner, string name, string keyword, string element,
                  list<Trait> defTraits = []> : AttrDef<owner, name, defTraits> {
  let mnemonic = keyword;
  let parameters = (ins OptionalArrayRefParameter<element>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
}

#endif
