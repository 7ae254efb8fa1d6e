//! The rules of functions and calls.

use toy_ir::interfaces::SymbolUserOpInterfaceImpl;
use toy_ir::{Attr, Diagnostic, Ir, Op, Result, Type, Verify};

use super::types::is_array;
use super::{CallOp, CallOpaqueOp, FuncOp, LValueType, OpaqueAttr, ReturnOp};

impl FuncOp {
    /// The types of its arguments and of its results.
    pub fn signature(self, ir: &Ir) -> (&[Type], &[Type]) {
        self.function_type(ir).as_function(ir).unwrap_or_default()
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result {
        let (inputs, results) = self.signature(ir);
        if inputs.iter().any(|&ty| LValueType::cast(ir, ty).is_some()) {
            return Err(self.error(ir, "cannot have lvalue type as argument"));
        }
        if let count @ 2.. = results.len() {
            let message = format!("requires zero or exactly one result, but has {count}");
            return Err(self.error(ir, message));
        }
        refuse_arrays(ir, *self, results)
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = self.enclosing::<FuncOp>(ir) else {
            return Ok(());
        };
        let name = function.sym_name(ir);
        match (&self.operand_types(ir)[..], function.signature(ir).1) {
            (given, wanted) if given == wanted => Ok(()),
            ([given], [wanted]) => Err(Diagnostic::error(
                self.location(ir),
                format_args!(
                    "type of the return operand ('{}') doesn't match function result type ('{}') in function @{name}",
                    given.display(ir),
                    wanted.display(ir)
                ),
            )),
            (given, wanted) => Err(self.error(
                ir,
                format_args!(
                    "has {} operands, but enclosing function (@{name}) returns {}",
                    given.len(),
                    wanted.len()
                ),
            )),
        }
    }
}

impl SymbolUserOpInterfaceImpl for CallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let function = function_named(ir, *self, self.callee_attr(ir), self.callee(ir))?;
        crate::func::verify_call(ir, *self, function.signature(ir))
    }
}

impl Verify for CallOpaqueOp {
    fn verify(self, ir: &Ir) -> Result {
        let list = |list: Option<Attr>| list.and_then(|list| list.as_array(ir)).unwrap_or_default();
        let positions = 0..self.operands(ir).len() as i64;
        for argument in list(self.args(ir)) {
            if argument.ty(ir) == Some(Type::INDEX)
                && argument
                    .as_i64(ir)
                    .is_some_and(|position| !positions.contains(&position))
            {
                return Err(self.error(ir, "index argument is out of range"));
            }
            if argument.as_array(ir).is_some() {
                return Err(self.error(ir, "array argument has no type"));
            }
        }
        let is_template_argument = |&argument: &Attr| {
            argument.as_type(ir).is_some()
                || argument.as_int(ir).is_some()
                || argument.as_float(ir).is_some()
                || OpaqueAttr::cast(ir, argument).is_some()
        };
        if !list(self.template_args(ir))
            .iter()
            .all(is_template_argument)
        {
            return Err(self.error(ir, "template argument has invalid type"));
        }
        refuse_arrays(ir, *self, &self.result_types(ir))
    }
}

fn refuse_arrays(ir: &Ir, op: Op, results: &[Type]) -> Result {
    if results.iter().any(|&ty| is_array(ir, ty)) {
        Err(op.error(ir, "cannot return array type"))
    } else {
        Ok(())
    }
}

fn function_named(ir: &Ir, user: Op, reference: Attr, name: &str) -> Result<FuncOp> {
    let function = user
        .resolve_symbol(ir, reference)
        .and_then(|op| op.cast(ir));
    function.ok_or_else(|| {
        user.error(
            ir,
            format_args!("'{name}' does not reference a valid function"),
        )
    })
}
