include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Foo_Dialect : Dialect {
  let name = "foo";
  let cppNamespace = "::foo";
}
