// Classes that several dialects use.
#ifndef OPS_SHARED_TD
#define OPS_SHARED_TD

include "mlir/IR/OpBase.td"

// Mixed into an op in place of its description, which is then its `meaning` and a function with these
// `parameters` and this `body`.
class Ops_Described<string noun, string meaning, string parameters, string body> {
  string summary = noun;
  string description = meaning # "\n\n    ```mlir\n    func.func @example(" # parameters # ") {\n      " #
      !subst("\n", "\n      ", body) # "\n      return\n    }\n    ```\n";
}

// As AllElementTypesMatch, in other words.
class Ops_SameElements<string desc, list<string> names> : AllElementTypesMatch<names> {
  let summary = desc;
}

#endif
