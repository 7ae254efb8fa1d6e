//! Pieces of syntax that several dialects share.

use toy_ir::text::{Argument, Delimiter, OpParser, OpPrinter, RegionStyle, UnresolvedOperands};
use toy_ir::{Op, OpState, Result, Type, Types};

/// `%a, %b : i32, i64)`: operands, a type for each, and the closing parenthesis.
pub(crate) fn close_typed_operands(parser: &mut OpParser) -> Result<(UnresolvedOperands, Types)> {
    let start = parser.location();
    let operands = parser.operand_list(Delimiter::None)?;
    parser.expect(":")?;
    let types = parser.type_list()?;
    parser.expect(")")?;
    if operands.len() != types.len() {
        let (operands, types) = (operands.len(), types.len());
        return Err(parser.error_at(start, format_args!(
            "number of operands and types do not match: got {operands} operands and {types} types"
        )));
    }
    Ok((operands, types))
}

/// The op's next region, whose terminator may be left out.
pub(crate) fn parse_body(
    parser: &mut OpParser,
    arguments: &[Argument],
    state: &mut OpState,
) -> Result {
    let region = parser.region(arguments)?;
    parser.ensure_terminator(region, state);
    state.regions.push(region);
    Ok(())
}

/// `%condition -> (types) { ... } else { ... } {attributes}`. The types are read only if the op
/// can have results.
pub(crate) fn parse_if(parser: &mut OpParser, state: &mut OpState, has_results: bool) -> Result {
    let condition = parser.operand()?;
    parser.resolve_all(&[condition], Type::I1, state)?;
    if has_results {
        state.result_types = parser.optional_arrow_type_list()?;
    }
    parse_body(parser, &[], state)?;
    if parser.eat("else") {
        parse_body(parser, &[], state)?
    } else {
        state.regions.push(parser.empty_region())
    }
    parser.attr_dict(state)
}

/// What [`parse_if`] reads. As in MLIR, an op with no results loses its terminators even if they
/// have attributes, which an assembly format would keep.
pub(crate) fn print_if(printer: &mut OpPrinter, op: Op) {
    let ir = printer.ir();
    let style = RegionStyle::DEFAULT
        .without_arguments()
        .with_terminator(!op.results(ir).is_empty());
    printer.write(" ");
    printer.value(op.operand(ir, 0));
    print_result_types(printer, op);
    printer.write(" ");
    printer.region(op.region_at(ir, 0), style);
    if !op.region_at(ir, 1).is_empty(ir) {
        printer.write(" else ");
        printer.region(op.region_at(ir, 1), style);
    }
    printer.attr_dict(op, &[]);
}

/// ` -> (types)`, with brackets even round one type.
pub(crate) fn print_result_types(printer: &mut OpPrinter, op: Op) {
    let types = op.result_types(printer.ir());
    if !types.is_empty() {
        printer.write(" -> (");
        printer.type_list(types);
        printer.write(")");
    }
}
