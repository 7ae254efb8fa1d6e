// Calls, and what can be called.
#ifndef MLIR_INTERFACES_CALLINTERFACES_TD
#define MLIR_INTERFACES_CALLINTERFACES_TD

include "mlir/IR/OpBase.td"

def ArgAndResultAttrsOpInterface : MarkerInterface<"ArgAndResultAttrsOpInterface">;

def CallOpInterface : OpInterface<"CallOpInterface"> {
  let description = "An op that calls a function. The inliner works through this interface.";
  let defaultsSufficeWith = [];
  let methods = [
    InterfaceMethod<"The reference to the function, unless the call is through a value.",
                    "Option<Attr>", "callee_symbol", (ins), [{ op.attribute(ir, "callee") }]>,
    InterfaceMethod<"The values that become the function's arguments.",
                    "Values", "call_arguments", (ins), [{ op.operands(ir).into() }]>,
    InterfaceMethod<"Whether `convert` can bridge a difference between the call and its function.",
                    "bool", "can_convert", (ins "Type":$from, "Type":$to), [{ from == to }]>,
    MutatingInterfaceMethod<"Gives an argument or a result the type that the other side expects.",
                            "Value", "convert", (ins "Value":$value, "Type":$to), [{ value }]>,
    InterfaceMethod<[{
        The unconditional branch that stands for a return once a function of several blocks is
        inlined. Without one, such functions are left alone.
      }], "Option<OpKind>", "branch_kind", (ins), [{ None }]>
  ];
}

def CallableOpInterface : OpInterface<"CallableOpInterface"> {
  let description = "An op that can be called.";
  let defaultsSufficeWith = [];
  let methods = [
    InterfaceMethod<"The region that a call runs; none if the op only declares a function.",
                    "Option<Region>", "callable_region", (ins),
                    [{ op.regions(ir).first().copied().filter(|region| !region.is_empty(ir)) }]>,
    InterfaceMethod<"The types of the arguments and of the results.",
                    "(Types, Types)", "signature", (ins), [{ declared_signature(ir, op) }]>,
    MutatingInterfaceMethod<"Changes those types, and nothing else.", "()", "set_signature",
                            (ins "&[Type]":$inputs, "&[Type]":$results),
                            [{ declare_signature(builder, op, inputs, results) }]>
  ];
}

def ConditionallyInlinable : OpInterface<"ConditionallyInlinable"> {
  let description = "An op that is valid only in some places, such as an affine access.";
  let methods = [
    InterfaceMethod<"Whether the op stays valid when its function takes the place of `call`.",
                    "bool", "is_inlinable_at", (ins "Op":$call)>
  ];
}

#endif
