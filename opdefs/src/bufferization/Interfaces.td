// How an op on tensors becomes one on buffers.
#ifndef BUFFERIZATION_INTERFACES_TD
#define BUFFERIZATION_INTERFACES_TD

include "mlir/IR/OpBase.td"

def BufferizableOpInterface : OpInterface<"BufferizableOpInterface"> {
  let description = [{
    An op on tensors that `one-shot-bufferize` can turn into ops on memrefs. The defaults follow the trait
    `Bufferizes`. Functions, calls, branches, loops and selects need none of this: their own interfaces tell enough.
  }];
  let rustPath = "::toy_opdefs::bufferization";
  let methods = [
    InterfaceMethod<"What it does with the tensor that is its operand at this position.",
                    "TensorUse", "tensor_use", (ins "usize":$operand), [{ declared::tensor_use(ir, op, operand) }]>,
    InterfaceMethod<"What the buffer of a result that aliases no operand is like.",
                    "NewBuffer", "new_buffer", (ins), [{ NewBuffer::Written }]>,
    InterfaceMethod<"Whether its one region runs once, and the tensors that this yields are its tensor results.",
                    "bool", "yields_results", (ins), [{ false }]>,
    MutatingInterfaceMethod<[{
      Builds the op's work, and returns what stands for each result. Its tensor operands are memrefs by now, those that
      it writes may be overwritten, and its regions are bufferized. The caller erases it.
    }], "Result<Values>", "bufferize", (ins "&mut Buffers":$buffers), [{ declared::bufferize(builder, op) }]>
  ];
}

// The op reads its tensors. Its tensor results are those of the operands named `group`, with elements changed. On
// buffers it has no such results, and is the op `onBuffers` or, by default, still itself.
class Bufferizes<string group = "", string onBuffers = ""> : Trait, Annotation {
  string destination = group;
  string bufferOp = onBuffers;
  list<Trait> dependentTraits = [BufferizableOpInterface];
}

#endif
