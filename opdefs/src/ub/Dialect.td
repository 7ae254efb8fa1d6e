// The ub dialect: values and places whose behaviour is undefined.
#ifndef UB_DIALECT_TD
#define UB_DIALECT_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let summary = "Undefined behaviour";
  let description = "Marks values that a program must not rely on, and places it must not reach.";
  let rustPath = "::toy_opdefs::ub";
  let traits = [ExactFormats, Inlinable];
}

def PoisonAttrInterface : AttrInterface<"PoisonAttrInterface"> {
  let description = "An attribute that says which parts of a value are poison.";
  let rustPath = "::toy_opdefs::ub";
}

def UB_PoisonAttr : AttrDef<UB_Dialect, "Poison", [PoisonAttrInterface]> {
  let mnemonic = "poison";
  let summary = "a value that is poison throughout";
}

class UB_Op<string mnemonic, list<Trait> traits> : Op<UB_Dialect, mnemonic, traits>;

def UB_PoisonOp : UB_Op<"poison", [ConstantLike, Pure]> {
  let summary = "value that must not be relied on";
  let description = [{
    A constant of any type that stands for the result of something that went wrong. Making it is
    harmless, and arithmetic on it gives poison again. Branching on it is undefined.

    ```mlir
    %unset = ub.poison : vector<4xf32>
    ```
  }];
  let arguments = (ins DefaultValuedAttr<PoisonAttrInterface, "#ub.poison">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
}

def UB_UnreachableOp : UB_Op<"unreachable", [Terminator]> {
  let summary = "end of a block that never runs";
  let description = [{
    Promises that control does not get here. If it does, the behaviour is undefined.

    ```mlir
    func.func @never() -> i32 {
      ub.unreachable
    }
    ```
  }];
  let assemblyFormat = "attr-dict";
}

#endif
