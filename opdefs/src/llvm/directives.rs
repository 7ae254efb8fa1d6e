//! Pieces of syntax that several ops share.

use std::fmt::Display;

use toy_ir::text::{
    Delimiter, Directive, OpParser, OpPrinter, ParsedArguments, PrintedArguments,
    UnresolvedOperands,
};
use toy_ir::{Attr, Result, Type, Types, Value};

use super::{FCmpPredicate, GEPNoWrapFlags, ICmpPredicate, IntegerOverflowFlags};

/// `overflow<nsw, nuw>`, if it is there.
pub(super) const OVERFLOW_FLAGS: Directive = Directive {
    parse: |parser, arguments| {
        if !parser.eat("overflow") {
            return Ok(());
        }
        parser.expect("<")?;
        let flag = |word: &str| IntegerOverflowFlags::from_keyword(word).map(|it| it.value());
        parse_flags(parser, arguments, ",", flag)?;
        parser.expect(">")
    },
    print: |printer, arguments| {
        printer.write("overflow<");
        print_case(printer, arguments, IntegerOverflowFlags::from_value);
        printer.write(">");
    },
};

/// `inbounds|nuw`, if it is there.
pub(super) const NO_WRAP_FLAGS: Directive = Directive {
    parse: |parser, arguments| {
        if parser.peek_keyword().is_none() {
            return Ok(());
        }
        let flag = |word: &str| GEPNoWrapFlags::from_keyword(word).map(|it| it.value());
        parse_flags(parser, arguments, "|", flag)
    },
    print: |printer, arguments| print_case(printer, arguments, GEPNoWrapFlags::from_value),
};

/// `"slt"`.
pub(super) const INTEGER_PREDICATE: Directive = Directive {
    parse: |parser, arguments| {
        let case = |word: &str| ICmpPredicate::from_keyword(word).map(ICmpPredicate::value);
        parse_predicate(parser, arguments, case)
    },
    print: |printer, arguments| print_predicate(printer, arguments, ICmpPredicate::from_value),
};

/// `"oeq"`.
pub(super) const FLOAT_PREDICATE: Directive = Directive {
    parse: |parser, arguments| {
        let case = |word: &str| FCmpPredicate::from_keyword(word).map(FCmpPredicate::value);
        parse_predicate(parser, arguments, case)
    },
    print: |printer, arguments| print_predicate(printer, arguments, FCmpPredicate::from_value),
};

/// `["tag"(%a, %b : i32, i64), ...]`, if it is there: the operands, their types and the tags.
pub(super) const BUNDLES: Directive = Directive {
    parse: |parser, arguments| {
        let (bundles, tags) = parse_bundles(parser)?;
        for (operands, types) in bundles {
            arguments.add_operand_list(0, operands);
            arguments.add_types(1, types);
        }
        if let Some(tags) = tags {
            arguments.set_attr(2, tags);
        }
        Ok(())
    },
    print: |printer, arguments| {
        print_bundles(printer, arguments.operand_lists(0), arguments.attr(2));
    },
};

/// Operands, and as many types.
pub(super) type TypedOperands = (UnresolvedOperands, Types);

/// `%a, %b : i32, i64)`, or just `)`.
pub(super) fn parse_rest_of_operands(parser: &mut OpParser) -> Result<TypedOperands> {
    if parser.eat(")") {
        return Ok(TypedOperands::default());
    }
    crate::syntax::close_typed_operands(parser)
}

/// The bundles that are next, and their tags if there are any.
pub(super) fn parse_bundles(parser: &mut OpParser) -> Result<(Vec<TypedOperands>, Option<Attr>)> {
    let (mut bundles, mut tags) = (Vec::new(), Vec::new());
    parser.comma_list(Delimiter::OptionalSquare, |parser| {
        tags.push(Attr::string(parser.context(), parser.string()?));
        parser.expect("(")?;
        bundles.push(parse_rest_of_operands(parser)?);
        Ok(())
    })?;
    let tags = (!tags.is_empty()).then(|| Attr::array(parser.context(), &tags));
    Ok((bundles, tags))
}

pub(super) fn print_bundles<'a>(
    printer: &mut OpPrinter,
    bundles: impl Iterator<Item = &'a [Value]>,
    tags: Option<Attr>,
) {
    let tags = tags.and_then(|tags| tags.as_array(printer.ir()));
    printer.write("[");
    printer.comma_list(
        tags.unwrap_or_default().iter().zip(bundles),
        |printer, (&tag, operands)| {
            printer.attribute(tag);
            printer.write("(");
            if !operands.is_empty() {
                printer.values(operands);
                printer.write(" : ");
                printer.types_of(operands);
            }
            printer.write(")");
        },
    );
    printer.write("]");
}

/// The case that the next keyword names, if it names one.
pub(super) fn optional_case<T>(parser: &mut OpParser, case: fn(&str) -> Option<T>) -> Option<T> {
    let found = case(parser.peek_keyword()?)?;
    parser.optional_keyword();
    Some(found)
}

/// Prints a space and the keyword, unless it is that of the default.
pub(super) fn print_unless<T: Display + PartialEq>(printer: &mut OpPrinter, case: T, default: T) {
    if case != default {
        write!(printer, " {case}");
    }
}

fn parse_flags(
    parser: &mut OpParser,
    arguments: &mut ParsedArguments,
    separator: &str,
    flag: fn(&str) -> Option<u64>,
) -> Result {
    let mut bits = 0;
    loop {
        let (location, word) = (parser.location(), parser.keyword()?);
        let unknown = || parser.error_at(location, format_args!("unknown flag '{word}'"));
        bits |= flag(word).ok_or_else(unknown)?;
        if !parser.eat(separator) {
            break;
        }
    }
    arguments.set_attr(0, Attr::integer(parser.context(), Type::I32, bits as i64));
    Ok(())
}

fn parse_predicate(
    parser: &mut OpParser,
    arguments: &mut ParsedArguments,
    case: fn(&str) -> Option<u64>,
) -> Result {
    let (location, word) = (parser.location(), parser.string()?);
    let Some(value) = case(&word) else {
        let message = format_args!("'{word}' is an incorrect value of the 'predicate' attribute");
        return Err(parser.error_at(location, message));
    };
    arguments.set_attr(0, Attr::integer(parser.context(), Type::I64, value as i64));
    Ok(())
}

fn print_predicate<T: Display>(
    printer: &mut OpPrinter,
    arguments: &PrintedArguments,
    case: fn(u64) -> Option<T>,
) {
    printer.write("\"");
    print_case(printer, arguments, case);
    printer.write("\"");
}

fn print_case<T: Display>(
    printer: &mut OpPrinter,
    arguments: &PrintedArguments,
    case: fn(u64) -> Option<T>,
) {
    let value = arguments
        .attr(0)
        .and_then(|attr| attr.as_int(printer.ir())?.to_u64());
    if let Some(case) = value.and_then(case) {
        write!(printer, "{case}");
    }
}
