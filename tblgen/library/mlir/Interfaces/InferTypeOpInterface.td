// Result types that Rust works out. Those that follow from constraints and traits need none of this.
#ifndef MLIR_INTERFACES_INFERTYPEOPINTERFACE_TD
#define MLIR_INTERFACES_INFERTYPEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

// In DeclareOpInterfaceMethods, this says that the op's Rust type implements the inference hook.
def InferTypeOpInterface : MarkerInterface<"InferTypeOpInterface">;

foreach name = ["InferTypeOpAdaptor", "InferTypeOpAdaptorWithIsCompatible", "InferTensorType",
                "InferTensorTypeWithReify", "InferTensorTypeAdaptor",
                "InferTensorTypeAdaptorWithReify"] in
  def "" # name : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]>;

def InferShapedTypeOpInterface : MarkerInterface<"InferShapedTypeOpInterface">;
def InferShapedTypeOpAdaptor : TraitList<[InferShapedTypeOpInterface]>;
def InferShapedTypeOpAdaptorWithReify : TraitList<[InferShapedTypeOpInterface]>;
def ReifyRankedShapedTypeOpInterface : MarkerInterface<"ReifyRankedShapedTypeOpInterface">;

class InferTypeOpAdaptorBase<code cppDeclarations = ""> : TraitList<[InferTypeOpAdaptor]>;
class InferTensorTypeBase<list<string> overridden = []> : TraitList<[InferTensorType]>;
class InferTensorTypeAdaptorBase<list<string> overridden = []> : TraitList<[InferTensorType]>;
class InferShapedTypeOpAdaptorBase<list<string> overridden = []>
    : TraitList<[InferShapedTypeOpInterface]>;

#endif
