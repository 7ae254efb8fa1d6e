//! The standard interfaces, through which generic code asks about ops that it does not know.
//!
//! They are declared in the base library. `op.cast::<CallOpInterface>(ir)` gives the view, and an
//! op that lists `DeclareOpInterfaceMethods<CallOpInterface>` implements `CallOpInterfaceImpl`.

mod flow;
mod loops;
mod references;

pub use flow::{FlowEdge, RegionSuccessor, RegionSuccessors, verify_flow};
pub use loops::LoopBounds;

use crate::{Attr, Effects, Ir, Op, Result, Type, Types, Visibility};

crate::include_td!(
    "mlir/IR/OpAsmInterface.td",
    "mlir/IR/SymbolInterfaces.td",
    "mlir/Interfaces/CallInterfaces.td",
    "mlir/Interfaces/CastInterfaces.td",
    "mlir/Interfaces/ControlFlowInterfaces.td",
    "mlir/Interfaces/FunctionInterfaces.td",
    "mlir/Interfaces/LoopLikeInterface.td",
    "mlir/Interfaces/ShapeInferenceInterface.td",
    "mlir/Interfaces/SideEffectInterfaces.td",
    "mlir/Interfaces/ViewLikeInterface.td",
);

impl CallOpInterface {
    /// The function that it calls, if that is a symbol in reach.
    pub fn resolve(self, ir: &Ir) -> Option<CallableOpInterface> {
        self.resolve_symbol(ir, self.callee_symbol(ir)?)?.cast(ir)
    }
}

fn declared_signature(ir: &Ir, op: Op) -> (Types, Types) {
    let ty = op
        .attribute(ir, "function_type")
        .and_then(|attr| attr.as_type(ir));
    let (inputs, results) = ty.and_then(|ty| ty.as_function(ir)).unwrap_or_default();
    (inputs.into(), results.into())
}

fn declare_signature(ir: &mut Ir, op: Op, inputs: &[Type], results: &[Type]) {
    let ty = Attr::of_type(ir, Type::function(ir, inputs, results));
    ir.set_attribute(op, "function_type", Some(ty));
}

fn common_shape(ir: &Ir, op: Op) -> Result<Types> {
    let types = op.operand_types(ir);
    let mut shapes = types.iter().filter_map(|&ty| Some((ty, ty.shape(ir)?)));
    let Some((first, shape)) = shapes.next() else {
        return Err(op.error(ir, "has no operand from which to take its shape"));
    };
    if let Some((other, _)) = shapes.find(|other| other.1 != shape) {
        let (first, other) = (first.display(ir), other.display(ir));
        return Err(op.error(
            ir,
            format_args!("requires operands of one shape, but got '{first}' and '{other}'"),
        ));
    }
    Ok(op
        .results(ir)
        .map(|result| first.with_element_type(ir, result.ty(ir).element_or_self(ir)))
        .collect())
}

#[doc(hidden)]
pub fn verify_cast(ir: &Ir, op: Op) -> Result {
    let (inputs, outputs) = (op.operand_types(ir), op.result_types(ir));
    if outputs.is_empty() {
        return Err(op.error(ir, "expected at least one result for cast operation"));
    }
    if op
        .cast::<CastOpInterface>(ir)
        .is_none_or(|cast| cast.are_cast_compatible(ir, &inputs, &outputs))
    {
        return Ok(());
    }
    let list = |types: &[Type]| {
        let quoted = Type::quoted_list(ir, types);
        match types.len() {
            0 => "types []".to_owned(),
            1 => format!("type {quoted}"),
            _ => format!("types {quoted}"),
        }
    };
    Err(op.error(
        ir,
        format_args!(
            "operand {} and result {} are cast incompatible",
            list(&inputs),
            list(&outputs)
        ),
    ))
}

#[doc(hidden)]
pub fn verify_function(ir: &Ir, op: Op) -> Result {
    let Some(function) = op.cast::<CallableOpInterface>(ir) else {
        return Ok(());
    };
    let (inputs, results) = function.signature(ir);
    let entry = function
        .callable_region(ir)
        .and_then(|region| region.entry(ir));
    if entry.is_none() && op.visibility(ir) == Visibility::Public && !op.is::<HasLinkage>(ir) {
        return Err(op.error(ir, "symbol declaration cannot have public visibility"));
    }
    verify_dictionaries(
        ir,
        op,
        op.attribute(ir, "arg_attrs"),
        "argument",
        inputs.len(),
    )?;
    verify_dictionaries(
        ir,
        op,
        op.attribute(ir, "res_attrs"),
        "result",
        results.len(),
    )?;
    let Some(actual) = entry.map(|entry| entry.argument_types(ir)) else {
        return Ok(());
    };
    if actual.len() != inputs.len() {
        return Err(op.error(
            ir,
            format_args!(
                "entry block must have {} arguments to match function signature",
                inputs.len()
            ),
        ));
    }
    let Some(index) = actual
        .iter()
        .zip(&inputs)
        .position(|(actual, declared)| actual != declared)
    else {
        return Ok(());
    };
    let (actual, declared) = (actual[index].display(ir), inputs[index].display(ir));
    Err(op.error(ir, format_args!(
        "type of entry block argument #{index}('{actual}') must match the type of the corresponding argument in function signature('{declared}')"
    )))
}

fn verify_dictionaries(ir: &Ir, op: Op, array: Option<Attr>, noun: &str, count: usize) -> Result {
    let Some(dictionaries) = array.and_then(|array| array.as_array(ir)) else {
        return Ok(());
    };
    if dictionaries.len() != count {
        return Err(op.error(ir, format_args!(
            "expects {noun} attribute array to have the same number of elements as the number of function {noun}s, got {}, but expected {count}",
            dictionaries.len()
        )));
    }
    let mut entries = dictionaries
        .iter()
        .filter_map(|dictionary| dictionary.as_dictionary(ir))
        .flatten();
    if entries.any(|entry| {
        entry
            .name
            .as_bytes(ir)
            .is_some_and(|name| !name.contains(&b'.'))
    }) {
        return Err(op.error(ir, format_args!("{noun}s may only have dialect attributes")));
    }
    Ok(())
}
