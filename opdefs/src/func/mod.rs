//! The `func` dialect: functions and calls.

use toy_ir::interfaces::{CallOpInterfaceImpl, SymbolUserOpInterfaceImpl};
use toy_ir::text::Directive;
use toy_ir::{Attr, DeclaredOp, Diagnostic, Ir, Op, OpKind, Result, Type, Values, Verify};

toy_ir::include_td!("src/func/Dialect.td");

/// `custom<CalleeType>(type($callee), type($arguments), type($results))`: one function type.
const CALLEE_TYPE: Directive = Directive {
    parse: |parser, arguments| {
        let location = parser.location();
        let ty = parser.ty()?;
        let Some((inputs, results)) = ty.as_function(parser.context()) else {
            let ty = ty.display(parser.context());
            return Err(parser.error_at(
                location,
                format_args!(
                    "invalid kind of type specified: expected builtin.function, but found '{ty}'"
                ),
            ));
        };
        arguments.add_types(0, [ty]);
        arguments.add_types(1, inputs.iter().copied());
        arguments.add_types(2, results.iter().copied());
        Ok(())
    },
    print: |printer, arguments| printer.type_list(arguments.types(0)),
};

impl FuncOp {
    /// The types of its arguments and of its results.
    pub fn signature(self, ir: &Ir) -> (&[Type], &[Type]) {
        self.function_type(ir).as_function(ir).unwrap_or_default()
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = self.enclosing::<FuncOp>(ir) else {
            return Ok(());
        };
        let (actual, (_, declared)) = (self.operand_types(ir), function.signature(ir));
        let name = || function.sym_name(ir);
        if actual.len() != declared.len() {
            let (actual, declared, name) = (actual.len(), declared.len(), name());
            return Err(self.error(
                ir,
                format_args!(
                    "has {actual} operands, but enclosing function (@{name}) returns {declared}"
                ),
            ));
        }
        let Some(index) = first_difference(&actual, declared) else {
            return Ok(());
        };
        let (actual, declared, name) = (
            actual[index].display(ir),
            declared[index].display(ir),
            name(),
        );
        Err(Diagnostic::error(
            self.location(ir),
            format_args!(
                "type of return operand {index} ('{actual}') doesn't match function result type ('{declared}') in function @{name}"
            ),
        ))
    }
}

impl CallOpInterfaceImpl for CallOp {
    fn branch_kind(self, _: &Ir) -> Option<OpKind> {
        Some(crate::cf::BranchOp::op_kind())
    }
}

impl SymbolUserOpInterfaceImpl for CallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let Some(function) = function_named(ir, *self, self.callee_attr(ir)) else {
            return Err(self.error(
                ir,
                format_args!("'{}' does not reference a valid function", self.callee(ir)),
            ));
        };
        verify_call(ir, *self, function.signature(ir))
    }
}

/// Checks that the operands and results of `call` have the types of its function.
pub(crate) fn verify_call(ir: &Ir, call: Op, (inputs, outputs): (&[Type], &[Type])) -> Result {
    let (operands, results) = (call.operand_types(ir), call.result_types(ir));
    if operands.len() != inputs.len() {
        return Err(call.error(ir, "incorrect number of operands for callee"));
    }
    if let Some(index) = first_difference(&operands, inputs) {
        let (expected, provided) = (inputs[index].display(ir), operands[index].display(ir));
        return Err(call.error(ir, format_args!(
                "operand type mismatch: expected operand type '{expected}', but provided '{provided}' for operand number {index}"
            )));
    }
    if results.len() != outputs.len() {
        return Err(call.error(ir, "incorrect number of results for callee"));
    }
    let Some(index) = first_difference(&results, outputs) else {
        return Ok(());
    };
    let list = |types: &[Type]| Type::quoted_list(ir, types);
    Err(call
        .error(ir, format_args!("result type mismatch at index {index}"))
        .with_note(
            call.location(ir),
            format_args!("      op result types: {}", list(&results)),
        )
        .with_note(
            call.location(ir),
            format_args!("function result types: {}", list(outputs)),
        ))
}

impl CallOpInterfaceImpl for CallIndirectOp {
    fn callee_symbol(self, _: &Ir) -> Option<Attr> {
        None
    }

    fn call_arguments(self, ir: &Ir) -> Values {
        self.callee_operands(ir).into()
    }
}

impl CallIndirectOp {
    fn callee_signature(self, ir: &Ir) -> (&[Type], &[Type]) {
        self.callee(ir).ty(ir).as_function(ir).unwrap_or_default()
    }
}

fn function_named(ir: &Ir, user: Op, reference: Attr) -> Option<FuncOp> {
    user.resolve_symbol(ir, reference)?.cast(ir)
}

fn first_difference(left: &[Type], right: &[Type]) -> Option<usize> {
    left.iter()
        .zip(right)
        .position(|(left, right)| left != right)
}
