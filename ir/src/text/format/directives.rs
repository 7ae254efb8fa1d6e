//! The `custom` directives that every dialect can use, compiled or loaded.
//!
//! Those that read a list take a last, optional string argument that chooses its brackets:
//! `"Paren"`, `"Square"` (the default), `"LessGreater"`, `"Braces"` or `"None"`. MLIR's C++ spelling,
//! as in `"::mlir::AsmParser::Delimiter::Paren"`, means the same.

#[doc(hidden)]
pub use super::shared::misused;
pub(crate) use super::shared::natives;
use super::{Directive, ParsedArguments, PrintedArguments};
use crate::decl::Argument;
use crate::text::{Delimiter, OpParser, OpPrinter, Parser, Printer, RegionStyle};
use crate::{Attr, Result, Shape};

/// `custom<DynamicIndexList>($dynamic, $static)`, as in `[%i, 4]`.
///
/// `$static` is a `DenseI64ArrayAttr` with [`DYNAMIC`](crate::DYNAMIC) where an operand stands, or a
/// `DenseI32ArrayAttr` with `i32::MIN` there. A further
/// `DenseBoolArrayAttr` marks scalable entries, as in `[[4], 8]`. With a further `type($dynamic)`,
/// each operand is followed by its type.
pub const DYNAMIC_INDEX_LIST: Directive = Directive {
    parse: super::index_list::parse,
    print: super::index_list::print,
};

/// `custom<DimensionList>($sizes)`: a `DenseI64ArrayAttr` as `2x?x4`, or `[]` if it is empty.
pub const DIMENSION_LIST: Directive = Directive {
    parse: |parser, arguments| {
        let sizes = parse_dimensions(parser)?;
        arguments.set_attr(0, Attr::i64_array(parser.context(), &sizes));
        Ok(())
    },
    print: |printer, arguments| {
        let sizes = arguments
            .attr(0)
            .and_then(|sizes| sizes.as_i64_array(printer.context()));
        print_dimensions(printer, sizes.unwrap_or_default());
    },
};

/// `(custom<SymbolVisibility>($sym_visibility)^)?`: an optional string, written as the keyword
/// `public`, `private` or `nested`.
pub const SYMBOL_VISIBILITY: Directive = Directive {
    parse: |parser, arguments| {
        if let Some(keyword) = ["public", "private", "nested"]
            .into_iter()
            .find(|word| parser.eat(word))
        {
            arguments.set_attr(0, Attr::string(parser.context(), keyword));
        }
        Ok(())
    },
    print: |printer, arguments| {
        let keyword = arguments
            .attr(0)
            .and_then(|value| value.as_str(printer.context()));
        printer.write(keyword.unwrap_or_default());
    },
};

/// `custom<AffineMapOfOperands>($operands, $map)`, as in `[%i + 1, symbol(%n)]`.
pub const AFFINE_MAP_OF_OPERANDS: Directive = Directive {
    parse: parse_map_of_operands,
    print: print_map_of_operands,
};

/// `(%dimensions)[%symbols]`, without the square brackets if there are no symbols.
///
/// It is either `custom<DimsAndSymbols>($dimensions, $symbols)`, or
/// `custom<DimsAndSymbols>($operands, ref($map))` for the inputs of an affine map or integer set.
/// A last argument `"Unchecked"` leaves it to the verifier to count those.
pub const DIMS_AND_SYMBOLS: Directive = Directive {
    parse: parse_dims_and_symbols,
    print: print_dims_and_symbols,
};

/// `custom<EitherKeyword>($flag, "if false", "if true", "error")`: a `BoolAttr` as one of two words.
pub const EITHER_KEYWORD: Directive = Directive {
    parse: |parser, arguments| {
        let keyword = Some(parser.keyword()?);
        let flag = keyword == arguments.string(2);
        if !flag && keyword != arguments.string(1) {
            let message = arguments.string(3).unwrap_or_default();
            return Err(parser.error_at(parser.name_location(), message));
        }
        arguments.set_attr(0, Attr::boolean(parser.context(), flag));
        Ok(())
    },
    print: |printer, arguments| {
        let flag = arguments
            .attr(0)
            .and_then(|flag| flag.as_bool(printer.context()));
        let position = if flag == Some(true) { 2 } else { 1 };
        printer.write(arguments.string(position).unwrap_or_default());
    },
};

/// `custom<OptionalArrowTypeList>(type($results))`: ` -> f32`, ` -> (f32, i32)`, or nothing. It
/// prints its own space, so an empty literal goes before it.
pub const OPTIONAL_ARROW_TYPE_LIST: Directive = Directive {
    parse: |parser, arguments| {
        arguments.add_types(0, parser.optional_arrow_type_list()?);
        Ok(())
    },
    print: |printer, arguments| printer.optional_arrow_type_list(arguments.types(0)),
};

/// `custom<SameOrFunctionalType>(type($a), type($b), ..., type($result))`: one type if all are the
/// same, and else a function type from the others to the last. Each argument is a single value's.
pub const SAME_OR_FUNCTIONAL_TYPE: Directive = Directive {
    parse: |parser, arguments| {
        let (location, count) = (parser.location(), arguments.declared.len());
        let ty = parser.ty()?;
        let types = match ty.as_function(parser.context()) {
            None => vec![ty; count],
            Some((inputs, [result])) if inputs.len() + 1 == count => [inputs, &[*result]].concat(),
            Some(_) => {
                let message =
                    format_args!("expected {} operand types and one result type", count - 1);
                return Err(parser.error_at(location, message));
            }
        };
        for (position, ty) in types.into_iter().enumerate() {
            arguments.add_types(position, [ty]);
        }
        Ok(())
    },
    print: |printer, arguments| {
        let types: crate::Types = (0..arguments.declared.len())
            .flat_map(|position| arguments.types(position))
            .collect();
        let Some((&result, inputs)) = types.split_last() else {
            return;
        };
        if inputs.iter().all(|&ty| ty == result) && result.as_function(printer.context()).is_none()
        {
            printer.ty(result);
        } else {
            printer.functional_type(inputs.iter().copied(), [result]);
        }
    },
};

/// `custom<SwitchCases>($cases, $regions)`: `case 7 { ... }`, one to a line.
pub const SWITCH_CASES: Directive = Directive {
    parse: |parser, arguments| {
        let mut values = Vec::new();
        while parser.eat("case") {
            values.push(parser.integer()?);
            arguments.add_region(1, parser.region(&[])?);
        }
        arguments.set_attr(0, Attr::i64_array(parser.context(), &values));
        Ok(())
    },
    print: |printer, arguments| {
        let values = arguments
            .attr(0)
            .and_then(|values| values.as_i64_array(printer.ir()));
        for (value, &region) in values.unwrap_or_default().iter().zip(arguments.regions(1)) {
            printer.newline();
            write!(printer, "case {value} ");
            printer.region(region, RegionStyle::DEFAULT.without_arguments());
        }
    },
};

/// The shared directives of dialect types and attributes.
pub mod parameters {
    use crate::Parameter;
    use crate::text::ParameterDirective;

    /// `custom<DimensionList>($sizes)`: a list of integers as `2x?x4`, or `[]` if it is empty.
    pub const DIMENSION_LIST: ParameterDirective = ParameterDirective {
        parse: |parser, arguments| {
            let sizes = super::parse_dimensions(parser)?;
            arguments.set(
                0,
                Parameter::Array(sizes.into_iter().map(Parameter::Integer).collect()),
            );
            Ok(())
        },
        print: |printer, arguments| {
            let Parameter::Array(sizes) = arguments.get(0) else {
                return;
            };
            let sizes = sizes.iter().filter_map(|size| match size {
                Parameter::Integer(size) => Some(*size),
                _ => None,
            });
            super::print_dimensions(printer, &sizes.collect::<crate::Shape>());
        },
    };
}

/// The brackets that a directive's last argument chooses.
pub(super) fn brackets(declared: &[Argument]) -> (Delimiter, &'static str, &'static str) {
    let name = match declared.last() {
        Some(Argument::String(text)) => text.rsplit(':').next(),
        _ => None,
    };
    match name {
        Some("Paren") => (Delimiter::Paren, "(", ")"),
        Some("LessGreater") => (Delimiter::Angle, "<", ">"),
        Some("Braces") => (Delimiter::Brace, "{", "}"),
        Some("None") => (Delimiter::None, "", ""),
        _ => (Delimiter::Square, "[", "]"),
    }
}

fn parse_dimensions(parser: &mut Parser) -> Result<Shape> {
    if parser.eat("[") {
        return parser.expect("]").map(|()| Shape::new());
    }
    match parser.shape()? {
        sizes if sizes.is_empty() => {
            Err(parser.error("expected sizes such as '2x?x4', or '[]' for none"))
        }
        sizes => Ok(sizes),
    }
}

fn print_dimensions(printer: &mut Printer, sizes: &[i64]) {
    match sizes {
        [] => printer.write("[]"),
        _ => printer.shape(sizes),
    }
}

fn parse_map_of_operands(parser: &mut OpParser, arguments: &mut ParsedArguments) -> Result {
    let (map, operands) = parser.affine_map_of_operands(brackets(arguments.declared).0)?;
    arguments.add_operands(0, operands);
    arguments.set_attr(1, Attr::affine_map(parser.context(), map));
    Ok(())
}

fn print_map_of_operands(printer: &mut OpPrinter, arguments: &PrintedArguments) {
    let (_, open, close) = brackets(arguments.declared);
    printer.write(open);
    if let Some(map) = arguments
        .attr(1)
        .and_then(|map| map.as_affine_map(printer.context()))
    {
        printer.affine_map_of_operands(map, arguments.operands(0));
    }
    printer.write(close);
}

/// How many dimensions and symbols an affine map or an integer set has.
fn input_counts(context: &crate::Context, attr: Attr) -> Option<(usize, usize)> {
    let (dims, symbols) = match attr.as_affine_map(context) {
        Some(map) => (map.dim_count(), map.symbol_count()),
        None => attr
            .as_integer_set(context)
            .map(|set| (set.dim_count(), set.symbol_count()))?,
    };
    Some((dims as usize, symbols as usize))
}

fn parse_dims_and_symbols(parser: &mut OpParser, arguments: &mut ParsedArguments) -> Result {
    let dims = parser.operand_list(Delimiter::Paren)?;
    let symbols = parser.operand_list(Delimiter::OptionalSquare)?;
    let (context, map) = (parser.context(), arguments.attr(1));
    let counts = map.and_then(|map| input_counts(context, map));
    let wrong = counts.filter(|&counts| {
        counts != (dims.len(), symbols.len()) && arguments.string(2) != Some("Unchecked")
    });
    if let Some((dim_count, _)) = wrong {
        let message = match map.and_then(|map| map.as_integer_set(context)) {
            None => "dimension or symbol index mismatch",
            Some(_) if dim_count != dims.len() => {
                "dim operand count and integer set dim count must match"
            }
            Some(_) => "symbol operand count and integer set symbol count must match",
        };
        return Err(parser.error_at(parser.name_location(), message));
    }
    arguments.add_operands(0, dims);
    arguments.add_operands(if counts.is_some() { 0 } else { 1 }, symbols);
    Ok(())
}

fn print_dims_and_symbols(printer: &mut OpPrinter, arguments: &PrintedArguments) {
    let first = arguments.operands(0);
    let (dims, symbols) = match arguments
        .attr(1)
        .and_then(|map| input_counts(printer.context(), map))
    {
        Some((dims, _)) => first.split_at(dims.min(first.len())),
        None => (first, arguments.operands(1)),
    };
    printer.dims_and_symbols(dims, symbols);
}
