// Ops whose declarations promise what they do not keep, in ways that show only when they are used.
include "linalg/Base.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/ShapeInferenceInterface.td"

def Careless_Dialect : Dialect { let name = "careless"; }

def Careless_BodyOp : Linalg_NamedOpOf<Careless_Dialect, "body", Linalg_Loops<"i", "i -> i", "twice(a)">>;
def Careless_IndexOp : Linalg_NamedOpOf<Careless_Dialect, "index", Linalg_Loops<"i", "j -> i", "a">>;

def Careless_UnstructuredOp : Op<Careless_Dialect, "unstructured"> {
  let verifier = "::toy_opdefs::linalg::verify_structured";
}

class Careless_TensorOp<string mnemonic, Trait how> : Op<Careless_Dialect, mnemonic, [how]> {
  let arguments = (ins AnyTensor:$dest);
  let results = (outs AnyTensor:$result);
}

def Careless_NoBufferOp : Careless_TensorOp<"no_buffer_op", Bufferizes<"dest", "careless.absent">>;
def Careless_NoDestinationOp : Careless_TensorOp<"no_destination", Bufferizes<>>;

def Careless_ShapelessOp : Op<Careless_Dialect, "shapeless", [ShapeInferenceOpInterface, SameOperandsAndResultShape]> {
  let results = (outs AnyTensor:$result);
}

def Careless_TwoShapesOp : Op<Careless_Dialect, "two_shapes", [ShapeInferenceOpInterface, SameOperandsAndResultShape]> {
  let arguments = (ins AnyTensor:$left, AnyTensor:$right);
  let results = (outs AnyTensor:$result);
}
