//! `arith.select`: its syntax, in which the condition's type is optional, its rules and its folder.

use toy_ir::text::{CustomSyntax, Delimiter, OpParser, OpPrinter};
use toy_ir::{Attr, DenseElements, Fold, Folded, Int, Ir, Op, OpState, Result, Type, Verify};

use super::SelectOp;
use crate::ub;

impl CustomSyntax for SelectOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let operands = parser.operand_list_of(3, Delimiter::None)?;
        parser.attr_dict(state)?;
        let first = parser.colon_type()?;
        let (condition, ty) = if parser.eat(",") {
            (first, parser.ty()?)
        } else {
            (Type::I1, first)
        };
        state.result_types.push(ty);
        parser.resolve_each(
            &operands,
            &[condition, ty, ty],
            parser.name_location(),
            state,
        )
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        printer.write(" ");
        printer.values(self.operands(ir));
        printer.attr_dict(*self, &[]);
        printer.write(" : ");
        let condition = self.condition(ir).ty(ir);
        if condition != Type::I1 {
            printer.ty(condition);
            printer.write(", ");
        }
        printer.ty(self.result(ir).ty(ir));
    }
}

/// Whether the condition is one bit, or has the shape of the result.
pub(super) fn condition_fits(ir: &Ir, op: Op) -> bool {
    let (condition, result) = (op.operand(ir, 0).ty(ir), op.result_at(ir, 0).ty(ir));
    condition == Type::I1 || result.is_shaped(ir) && condition.shape(ir) == result.shape(ir)
}

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result {
        let condition = self.condition(ir).ty(ir);
        if condition == Type::I1 {
            return Ok(());
        }
        let expected = self.result(ir).ty(ir).with_element_type(ir, Type::I1);
        if condition == expected {
            return Ok(());
        }
        let (expected, condition) = (expected.display(ir), condition.display(ir));
        Err(self.error(ir, format_args!(
            "expected condition type to have the same shape as the result type, expected '{expected}', but got '{condition}'"
        )))
    }
}

impl Fold for SelectOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (yes, no) = (self.true_value(ir), self.false_value(ir));
        let is_poison =
            |index: usize| constants[index].is_some_and(|constant| ub::is_poison(ir, constant));
        match constants[0].and_then(|condition| condition.as_uniform::<Int>(ir)) {
            Some(condition) => Some(if condition.is_zero() { no } else { yes }.into()),
            None if yes == no || is_poison(2) => Some(yes.into()),
            None if is_poison(1) => Some(no.into()),
            None => choose_elements(ir, constants[0]?, constants[1]?, constants[2]?)
                .map(Folded::Constant),
        }
    }
}

fn choose_elements(ir: &Ir, conditions: Attr, yes: Attr, no: Attr) -> Option<Attr> {
    let (yes, no) = (yes.as_dense(ir)?, no.as_dense(ir)?);
    let size = DenseElements::element_size(ir, yes.ty().element_type(ir)?)?;
    let mut bytes = Vec::new();
    for (index, condition) in conditions.as_dense(ir)?.ints()?.enumerate() {
        let chosen = if condition.is_zero() { no } else { yes };
        let start = if chosen.is_splat() { 0 } else { index * size };
        bytes.extend_from_slice(&chosen.bytes()[start..][..size]);
    }
    Attr::dense(ir, yes.ty(), bytes)
}
