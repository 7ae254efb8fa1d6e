//! Switches and returns.

use toy_ir::text::{Delimiter, Directive, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use toy_ir::{Attr, Int, Ir, Result, Type, Verify};

use super::directives::{TypedOperands, parse_rest_of_operands};
use super::verify::{self};
use super::{FuncOp, ReturnOp, SwitchOp};
use crate::rules::{require, require_plain};

/// `[7: ^b(%x : i32), ...]`, one to a line. The arguments are `ref(type($value))`, and the cases'
/// values, blocks, operands and types.
pub(super) const CASES: Directive = Directive {
    parse: parse_cases,
    print: print_cases,
};

fn parse_cases(parser: &mut OpParser, arguments: &mut ParsedArguments) -> Result {
    let (context, ty) = (parser.context(), arguments.types(0)[0]);
    let width = ty.int_width(context).unwrap_or(64);
    let mut values = Vec::new();
    parser.comma_list(Delimiter::Square, |parser| {
        values.push(match width {
            ..=64 => Int::from_u64(64, parser.integer::<i128>()? as u64).resize_unsigned(width),
            _ => parser.integer_of_width(width)?,
        });
        parser.expect(":")?;
        arguments.add_successor(2, parser.successor()?);
        let (operands, types) = if parser.eat("(") {
            parse_rest_of_operands(parser)?
        } else {
            TypedOperands::default()
        };
        arguments.add_operand_list(3, operands);
        arguments.add_types(4, types);
        Ok(())
    })?;
    if !values.is_empty() && ty.is_integer(context) {
        let vector = Type::vector(context, &[values.len() as i64], ty);
        if let Some(values) = Attr::dense_ints(context, vector, values) {
            arguments.set_attr(1, values);
        }
    }
    Ok(())
}

fn print_cases(printer: &mut OpPrinter, arguments: &PrintedArguments) {
    let ir = printer.ir();
    let values = arguments
        .attr(1)
        .and_then(|values| values.as_dense(ir)?.ints());
    let targets = arguments
        .successors(2)
        .iter()
        .zip(arguments.operand_lists(3));
    printer.write("[");
    for (index, (value, (&block, operands))) in
        values.into_iter().flatten().zip(targets).enumerate()
    {
        if index > 0 {
            printer.write(",");
        }
        printer.newline();
        write!(printer, "  {value}: ");
        printer.successor_and_operands(block, operands);
    }
    printer.newline();
    printer.write("]");
}

impl SwitchOp {
    /// The value of each case, in the order of the destinations.
    #[doc(hidden)]
    pub fn values(self, ir: &Ir) -> impl Iterator<Item = Int> {
        let values = self
            .case_values(ir)
            .and_then(|values| values.as_dense(ir)?.ints());
        values.into_iter().flatten()
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let values = self.case_values(ir).and_then(|values| values.as_dense(ir));
        let blocks = self.case_destinations(ir).len();
        let holds = values.map_or(0, |values| values.len()) == blocks
            && self.case_operands(ir).len() == blocks;
        let message = "expects number of case values to match number of case destinations";
        require(ir, *self, holds, message)?;
        let holds = values.is_none_or(|it| it.ty().element_or_self(ir) == self.value(ir).ty(ir));
        require_plain(
            ir,
            *self,
            holds,
            "expects case value type to match condition value type",
        )?;
        verify::branch_weights(ir, *self, self.branch_weights(ir))
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = self.parent(ir).and_then(|parent| parent.cast::<FuncOp>(ir)) else {
            return Ok(());
        };
        let given = self.arg(ir).map(|value| value.ty(ir));
        let message = match (function.signature(ir).returned(ir), given) {
            (wanted, given) if wanted == given => return Ok(()),
            (None, _) => "expected no operands",
            (_, None) => "expected 1 operand",
            _ => "mismatching result types",
        };
        let error = self.error(ir, message);
        Err(error.with_note(function.location(ir), "when returning from function"))
    }
}
