//! Pieces of syntax that several dialects share.

use toy_ir::text::{Argument, Delimiter, OpParser, OpPrinter, RegionStyle, UnresolvedOperands};
use toy_ir::{Attr, Op, OpState, Result, Type, Types};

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

/// A dictionary of the op's attributes, perhaps by an alias, in which `iterator_types` lists words. `kind` gives
/// the attribute for each.
pub(crate) fn parse_iterator_types(
    parser: &mut OpParser,
    state: &mut OpState,
    kind: impl Fn(&str) -> Option<Attr>,
) -> Result {
    let (context, start) = (parser.context(), parser.location());
    let entries = parser.attribute()?.as_dictionary(context);
    for entry in
        entries.ok_or_else(|| parser.error_at(start, "invalid kind of attribute specified"))?
    {
        state.set_attribute(
            context,
            entry.name.as_str(context).unwrap_or_default(),
            entry.value,
        );
    }
    let words = state
        .attribute(context, "iterator_types")
        .and_then(|list| list.as_array(context));
    let words =
        words.ok_or_else(|| parser.error_at(start, "expected 'iterator_types' array attribute"))?;
    let convert = |&word: &Attr| match word.as_str(context) {
        Some(text) => kind(text).ok_or_else(|| {
            parser.error_at(start, format_args!("unexpected iterator_type ({text})"))
        }),
        None => Ok(word),
    };
    let kinds = words.iter().map(convert).collect::<Result<Vec<_>>>()?;
    state.set_attribute(context, "iterator_types", Attr::array(context, &kinds));
    Ok(())
}

/// What [`parse_iterator_types`] reads, with the attributes of these names. `word` spells each kind of iterator.
pub(crate) fn print_header(
    printer: &mut OpPrinter,
    op: Op,
    names: &[&str],
    word: impl Fn(Attr) -> Option<&'static str>,
) {
    let ir = printer.ir();
    printer.write(" ");
    if op.attributes(ir).is_empty() && printer.dictionary_alias() {
        return;
    }
    printer.write("{");
    printer.comma_list(
        names
            .iter()
            .filter_map(|&name| Some((name, op.attribute(ir, name)?))),
        |printer, (name, value)| {
            write!(printer, "{name} = ");
            match value.as_array(ir).filter(|_| name == "iterator_types") {
                Some(kinds) => {
                    printer.write("[");
                    printer.comma_list(
                        kinds.iter().filter_map(|&kind| word(kind)),
                        |printer, word| printer.string(word),
                    );
                    printer.write("]");
                }
                None => printer.attribute(value),
            }
        },
    );
    printer.write("}");
}
