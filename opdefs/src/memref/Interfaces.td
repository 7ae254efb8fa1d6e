// The interface of the ops that access a memref at indices.
#ifndef MEMREF_INTERFACES_TD
#define MEMREF_INTERFACES_TD

include "mlir/IR/OpBase.td"

def IndexedAccessOpInterface : OpInterface<"IndexedAccessOpInterface"> {
  let description = [{
    A read or a write of one element of a memref, or of a vector that starts there, which can be moved to another
    memref that has the same elements. `axes` say, for each dimension of the old memref, how it runs through the new.

    The defaults suit an op whose operands are called `memref` or `base`, and `indices`. It has one result, or stores
    its operand `value` or `valueToStore`. A vector lies along the last dimensions.
  }];
  let rustPath = "::toy_opdefs::memref";
  let methods = [
    InterfaceMethod<"The memref. Without one, no other method may be called.",
                    "Option<Value>", "accessed_memref", (ins), [{ indexed::memref(ir, op) }]>,
    InterfaceMethod<"Whether it touches just the element at its indices, which must then exist.",
                    "bool", "is_single", (ins), [{ indexed::vector(ir, op).is_none() }]>,
    InterfaceMethod<"Whether it would touch the same elements in a memref of the type `to`.",
                    "bool", "can_move", (ins "Type":$to, "&[Axis]":$axes), [{ indexed::can_move(ir, op, to, axes) }]>,
    MutatingInterfaceMethod<"An index for each dimension. It may build ops that compute them.",
                            "Values", "access_indices", (ins), [{ indexed::indices(builder, op) }]>,
    MutatingInterfaceMethod<"Moves it, as `can_move` has allowed.", "()", "move_access",
                            (ins "Value":$to, "&[Value]":$indices, "&[Axis]":$axes),
                            [{ indexed::set_place(builder, op, to, indices) }]>
  ];
}

#endif
