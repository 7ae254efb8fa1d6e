// The bufferization dialect itself, and its ops.
#ifndef BUFFERIZATION_OPS_TD
#define BUFFERIZATION_OPS_TD

include "Shared.td"
include "bufferization/Interfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let summary = "The border between tensors and buffers";
  let description = "Ops that steer bufferization, and those that it leaves where tensors and memrefs meet.";
  let rustPath = "::toy_opdefs::bufferization";
  let traits = [Bufferized, ExactFormats, Inlinable, Replaceable];
  let dependentDialects = ["::toy_opdefs::memref::dialect", "::toy_opdefs::scf::dialect",
                           "::toy_opdefs::tensor::dialect"];
  let initializer = "models::attach(context)";
  let discardableAttrs = (ins UnitAttr:$manual_deallocation);
}

class Bufferization_Op<string mnemonic, list<Trait> traits = []> : Op<Bufferization_Dialect, mnemonic, traits>;

class Bufferization_TensorOp<string mnemonic, list<Trait> traits = []>
    : Bufferization_Op<mnemonic, traits # [DeclareOpInterfaceMethods<BufferizableOpInterface>]>;

def Bufferization_AllocTensorOp : Bufferization_TensorOp<"alloc_tensor", [AttrSizedOperandSegments,
        OptionalTypesMatchWith<"`copy` and the result have one type", "result", "copy", "$_self">]>,
    Ops_Described<"tensor with a buffer of its own",
        "It is a copy of a tensor, or else has a size for each `?` in its shape and elements that may be anything.",
        "%rows: index", "%0 = bufferization.alloc_tensor(%rows) : tensor<?x4xf32>"> {
  let arguments = (ins Variadic<Index>:$dynamic_sizes, Optional<AnyTensor>:$copy, Optional<Index>:$size_hint,
                       OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = [{
    `(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)
  }];
  let hasVerifier = 1;
}

def Bufferization_DeallocTensorOp : Bufferization_TensorOp<"dealloc_tensor">,
    Ops_Described<"end of a tensor's buffer", "Frees the buffer. No tensor that shares it may be read afterwards.",
        "", "%0 = bufferization.alloc_tensor() : tensor<4xf32>\nbufferization.dealloc_tensor %0 : tensor<4xf32>"> {
  let arguments = (ins AnyTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

def Bufferization_MaterializeInDestinationOp : Bufferization_TensorOp<"materialize_in_destination",
        [AllElementTypesMatch<["source", "dest"]>, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>,
    Ops_Described<"tensor in a chosen buffer", [{
    Copies the source into `dest`: a `writable` memref, or the buffer of a tensor, which is then the result.
    Bufferization fails if that tensor's elements are needed later.}], "%t: tensor<4xf32>, %m: memref<4xf32>",
        "bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()"> {
  let arguments = (ins AnyTensor:$source, AnyShaped:$dest, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs Optional<AnyTensor>:$result);
  let assemblyFormat = [{
    $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def Bufferization_ToTensorOp : Bufferization_TensorOp<"to_tensor">,
    Ops_Described<"contents of a buffer as a tensor", [{
    With `restrict` the tensor may share the buffer: nothing else changes or frees that while the tensor is in use.
    With `writable` too, ops on the tensor may overwrite it.}], "%m: memref<4xf32>",
        "%0 = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>"> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>:$buffer, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = [{
    $buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)
  }];
  let verifier = "ops::verify_same_contents(ir, *op)";
  let hasFolder = 1;
}

def Bufferization_ToBufferOp : Bufferization_TensorOp<"to_buffer", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>,
    Ops_Described<"buffer that holds a tensor", "With `read_only`, nothing writes to the buffer, which may then be shared.",
        "%t: tensor<4xf32>", "%0 = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>"> {
  let arguments = (ins AnyTensor:$tensor, UnitAttr:$read_only);
  let results = (outs AnyRankedOrUnrankedMemRef:$buffer);
  let assemblyFormat = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)";
  let verifier = "ops::verify_same_contents(ir, *op)";
  let hasFolder = 1;
}

def Bufferization_CloneOp : Bufferization_Op<"clone", [SameOperandsAndResultShape, SameOperandsAndResultElementType]>,
    Ops_Described<"copy of a buffer", "Allocates a buffer with the shape and the elements of the operand.",
        "%m: memref<?xf32>", "%0 = bufferization.clone %m : memref<?xf32> to memref<?xf32>"> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>:$input);
  let results = (outs Res<AnyRankedOrUnrankedMemRef, "", [MemWrite, MemAlloc]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Bufferization_DeallocOp : Bufferization_Op<"dealloc",
        [AttrSizedOperandSegments, DeclareOpInterfaceMethods<InferTypeOpInterface>]>,
    Ops_Described<"end of the buffers that are not kept", [{
    Frees, once, the buffer of each memref whose condition holds, unless a retained memref has that buffer too. For
    each retained one, a result says whether it was spared so.}], "%a: memref<4xf32>, %b: memref<4xf32>, %owned: i1",
        "%0 = bufferization.dealloc (%a : memref<4xf32>) if (%owned) retain (%b : memref<4xf32>)"> {
  let arguments = (ins Variadic<AnyRankedOrUnrankedMemRef>:$memrefs, Variadic<I1>:$conditions,
                       Variadic<AnyRankedOrUnrankedMemRef>:$retained);
  let results = (outs Variadic<I1>:$updatedConditions);
  let assemblyFormat = [{
    (` ` `` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
    (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
  }];
  let hasVerifier = 1;
}

#endif
