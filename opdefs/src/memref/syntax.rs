//! The directives of this dialect's formats.

use toy_ir::text::{Directive, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use toy_ir::{Attr, Result, Type};

/// The results of `memref.alloca_scope`, as in `-> (f32)`.
pub(super) const SCOPE_RESULTS: Directive = Directive {
    parse: |parser, arguments| {
        arguments.add_types(0, parser.optional_arrow_type_list()?);
        Ok(())
    },
    print: |printer, arguments| {
        let types = arguments.types(0);
        if !types.is_empty() {
            printer.write(" -> (");
            printer.type_list(types);
            printer.write(")");
        }
    },
};

/// An affine map without `affine_map<` and `>`.
pub(super) const BARE_AFFINE_MAP: Directive = Directive {
    parse: |parser, arguments| {
        let map = parser.affine_map()?;
        arguments.set_attr(0, Attr::affine_map(parser.context(), map));
        Ok(())
    },
    print: |printer, arguments| {
        if let Some(map) = arguments
            .attr(0)
            .and_then(|map| map.as_affine_map(printer.context()))
        {
            write!(printer, "{map}");
        }
    },
};

/// The type of a global, and perhaps `= uninitialized`, or `=` and elements without their type.
pub(super) const TYPE_AND_INITIAL_VALUE: Directive = Directive {
    parse: parse_global,
    print: print_global,
};

fn parse_global(parser: &mut OpParser, arguments: &mut ParsedArguments) -> Result {
    let context = parser.context();
    let ty = parser.ty()?;
    let Some(shape) = ty
        .shape(context)
        .filter(|_| ty.is_memref(context) && ty.has_static_shape(context))
    else {
        let message = format!(
            "type should be static shaped memref, but got '{}'",
            ty.display(context)
        );
        return Err(parser.error_at(parser.name_location(), message));
    };
    arguments.set_attr(0, Attr::of_type(context, ty));
    if !parser.eat("=") {
        return Ok(());
    }
    if parser.eat("uninitialized") {
        arguments.set_attr(1, Attr::UNIT);
        return Ok(());
    }
    let value =
        parser.attribute_of_type(Type::tensor(context, shape, ty.element_or_self(context)))?;
    if super::allocation::elements_type(context, value).is_none() {
        let message = "initial value should be a unit or elements attribute";
        return Err(parser.error_at(parser.name_location(), message));
    }
    arguments.set_attr(1, value);
    Ok(())
}

fn print_global(printer: &mut OpPrinter, arguments: &PrintedArguments) {
    if let Some(ty) = arguments
        .attr(0)
        .and_then(|ty| ty.as_type(printer.context()))
    {
        printer.ty(ty);
    }
    match arguments.attr(1) {
        None => {}
        Some(Attr::UNIT) => printer.write(" = uninitialized"),
        Some(elements) => {
            printer.write(" = ");
            printer.attribute_without_type(elements);
        }
    }
}
