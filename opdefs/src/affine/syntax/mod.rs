//! The syntax of the two loops, whose headers name their regions' arguments.

mod counted;
mod parallel;

use toy_ir::text::{Arguments, OpParser, OpPrinter, RegionStyle};
use toy_ir::{Op, OpState, Result};

use crate::syntax;

/// Reads the region and the attributes.
fn parse_body(parser: &mut OpParser, state: &mut OpState, arguments: &Arguments) -> Result {
    syntax::parse_body(parser, arguments, state)?;
    parser.attr_dict(state)
}

/// Prints the result types, the region and the attributes.
fn print_body(printer: &mut OpPrinter, op: Op, elided: &[&str]) {
    let ir = printer.ir();
    syntax::print_result_types(printer, op);
    printer.write(" ");
    printer.region(
        op.region_at(ir, 0),
        RegionStyle::DEFAULT
            .without_arguments()
            .with_terminator(!op.results(ir).is_empty()),
    );
    printer.attr_dict(op, elided);
}
