// Interfaces: traits with methods, through which generic code asks about an op.
#ifndef MLIR_IR_INTERFACES_TD
#define MLIR_IR_INTERFACES_TD

include "mlir/IR/AttrTypeBase.td"

// A method that takes `ir: &Ir` before its own arguments or, of a type or an attribute,
// `context: &Context`. Types and bodies are Rust, and either body is the default.
class InterfaceMethod<string desc, string result, string methodName, dag args = (ins),
                      code methodBody = "", code defaultImplementation = ""> {
  string description = desc;
  string name = methodName;
  string returnType = result;
  dag arguments = args;
  code body = methodBody;
  code defaultBody = defaultImplementation;
}
class StaticInterfaceMethod<string desc, string result, string methodName, dag args = (ins),
                            code methodBody = "", code defaultImplementation = "">
    : InterfaceMethod<desc, result, methodName, args, methodBody, defaultImplementation>;
// A method that takes `builder: &mut Builder` instead.
class MutatingInterfaceMethod<string desc, string result, string methodName, dag args = (ins),
                              code methodBody = "", code defaultImplementation = "">
    : InterfaceMethod<desc, result, methodName, args, methodBody, defaultImplementation>;

// The trait that C++ makes for an interface.
class InterfaceTrait<string name> : NativeTrait<name, "Op">;
class OpInterfaceTrait<string name, code cppVerifier = "", list<Trait> implied = []>
    : InterfaceTrait<name> {
  let dependentTraits = implied;
  code verify = cppVerifier;
  bit verifyWithRegions = 0;
  code extraTraitClassDeclaration = "";
}

// Whatever has the interface has its bases too, which may be any traits.
class Interface<string name, list<Trait> bases = [], string entity = "Op">
    : NativeTrait<name, entity> {
  string cppInterfaceName = name;
  list<Trait> baseInterfaces = bases;
  list<InterfaceMethod> methods = [];
  // A loaded op that declares methods of its own has none that can run, so nothing can be asked of
  // it through the interface. But if this is set, and the op has these traits, the defaults serve.
  list<Trait> defaultsSufficeWith = ?;
  // MLIR's spelling of `verifier` and `regionVerifier`.
  code verify = "";
  bit verifyWithRegions = 0;

  // Accepted and ignored.
  code extraClassDeclaration = "";
  code extraClassOf = "";
  code extraSharedClassDeclaration = "";
  code extraTraitClassDeclaration = "";
}

// Listed by itself among an op's traits, an interface gives the op its default methods.
class OpInterface<string name, list<Trait> bases = []> : Interface<name, bases>;
class TypeInterface<string name, list<Trait> bases = []>
    : Interface<name, bases, "Type">, Type<HasTraitPred<name>, name # " instance"> {
  let cppType = cppNamespace # "::" # name;
}
class AttrInterface<string name, list<Trait> bases = []>
    : Interface<name, bases, "Attribute">, Attr<HasTraitPred<name>, name # " instance">;

class DialectInterface<string name, list<Trait> bases = []> : Interface<name, bases, "Dialect">;

// An interface of MLIR's that nothing here calls. An op that lists it has a trait of that name.
class MarkerInterface<string name> : OpInterface<name>;

// The Rust type of the op, type, attribute or dialect implements the interface.
class DeclareInterfaceMethods<NativeTrait which, list<string> overridden = []> : Trait {
  NativeTrait interface = which;
  list<string> alwaysOverriddenMethods = overridden;
}
class DeclareOpInterfaceMethods<NativeTrait which, list<string> overridden = []>
    : DeclareInterfaceMethods<which, overridden>;
class DeclareTypeInterfaceMethods<TypeInterface which, list<string> overridden = []>
    : DeclareInterfaceMethods<which, overridden>;
class DeclareAttrInterfaceMethods<AttrInterface which, list<string> overridden = []>
    : DeclareInterfaceMethods<which, overridden>;

// The Rust type at `path` implements the interface on the op's behalf, so that ops can share it.
class InterfaceModel<Interface which, string path> : Trait {
  Interface interface = which;
  string modelPath = path;
}

#endif
