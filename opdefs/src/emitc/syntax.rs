//! The text that an assembly format cannot describe.

use toy_ir::text::{
    CustomSyntax, Delimiter, Directive, OpParser, OpPrinter, ParameterDirective, RegionStyle,
};
use toy_ir::{Attr, DYNAMIC, Ir, Op, OpState, Parameter, Result, Type};

use super::types::{initializer_type, is_scalar};
use super::variables::{NO_INITIALIZER, is_initializer};
use super::{CallOpaqueOp, DoOp, ExpressionOp, ForOp, IfOp, IncludeOp};
use crate::syntax::{parse_body, parse_if, print_if};

const BODY: RegionStyle = RegionStyle::DEFAULT
    .without_arguments()
    .with_terminator(false);

/// `custom<ShapeAndElement>($shape, $element)`: `2x3xf32`.
pub(super) const SHAPE_AND_ELEMENT: ParameterDirective = ParameterDirective {
    parse: |parser, arguments| {
        let start = parser.location();
        let shape = parser.dimension_list()?;
        if shape.contains(&DYNAMIC) {
            return Err(parser.error_at(start, "expected static shape"));
        }
        let (start, element) = (parser.location(), parser.ty()?);
        if !is_scalar(parser.context(), element) {
            let element = element.display(parser.context());
            return Err(parser.error_at(
                start,
                format_args!("invalid array element type ''{element}''"),
            ));
        }
        arguments.set(
            0,
            Parameter::Array(shape.into_iter().map(Parameter::Integer).collect()),
        );
        arguments.set(1, Parameter::Type(element));
        Ok(())
    },
    print: |printer, arguments| {
        if let (Parameter::Array(shape), Parameter::Type(element)) =
            (arguments.get(0), arguments.get(1))
        {
            for size in shape {
                if let Parameter::Integer(size) = size {
                    write!(printer, "{size}x");
                }
            }
            printer.ty(*element);
        }
    },
};

/// `custom<TypeAndInitializer>($type, $value)`: `i32` or `i32 = 7`.
pub(super) const TYPE_AND_INITIALIZER: Directive = Directive {
    parse: |parser, arguments| {
        let (context, ty) = (parser.context(), parser.ty()?);
        arguments.set_attr(0, Attr::of_type(context, ty));
        if parser.eat("=") {
            let value = parser.attribute_of_type(initializer_type(context, ty))?;
            if !is_initializer(context, value) {
                return Err(parser.error_at(parser.name_location(), NO_INITIALIZER));
            }
            arguments.set_attr(1, value);
        }
        Ok(())
    },
    print: |printer, arguments| {
        arguments
            .attr(0)
            .into_iter()
            .for_each(|ty| printer.attribute(ty));
        if let Some(value) = arguments.attr(1) {
            printer.write(" = ");
            printer.attribute_without_type(value);
        }
    },
};

impl CustomSyntax for IncludeOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let (context, is_standard) = (parser.context(), parser.eat("<"));
        let Some(file) = parser.optional_string()? else {
            return Err(parser.error_at(parser.name_location(), "expected string attribute"));
        };
        state.set_attribute(context, "include", Attr::string(context, file));
        if is_standard {
            if !parser.eat(">") {
                let message = "expected trailing '>' for standard include";
                return Err(parser.error_at(parser.name_location(), message));
            }
            state.set_attribute(context, "is_standard_include", Attr::UNIT);
        }
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let is_standard = self.is_standard_include(printer.ir());
        printer.write(if is_standard { " <" } else { " " });
        let file = self.include(printer.ir());
        printer.string(file);
        printer.write(if is_standard { ">" } else { "" });
        printer.attr_dict(*self, &["include", "is_standard_include"]);
    }
}

impl CustomSyntax for ExpressionOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let (context, start) = (parser.context(), parser.location());
        let names = parser.operand_list(Delimiter::None)?;
        if parser.eat("noinline") {
            state.set_attribute(context, "do_not_inline", Attr::UNIT);
        }
        let Some((inputs, results)) = parser.colon_type()?.as_function(context) else {
            return Err(parser.error("expected function type"));
        };
        parser.resolve_each(&names, inputs, start, state)?;
        if results.len() != 1 {
            return Err(parser.error("expected single return type"));
        }
        state.result_types = results.into();
        state
            .regions
            .push(parser.capturing_region(&names, &state.operands)?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        printer.write(" ");
        printer.values(self.defs(ir));
        if self.do_not_inline(ir) && !is_exact_anywhere(ir, self) {
            printer.write(" noinline");
        }
        printer.write(" : ");
        printer.functional_type_of(*self);
        printer.write(" ");
        printer.capturing_region(self.region(ir), self.defs(ir));
        printer.attr_dict(*self, &["do_not_inline"]);
    }
}

/// Whether the expression has the same value at its use as in a variable: C neither promotes it, nor
/// fuses it, nor converts it. MLIR never prints `noinline`, and for such an expression nor do we.
fn is_exact_anywhere(ir: &Ir, expression: ExpressionOp) -> bool {
    let ty = expression.result(ir).ty(ir);
    let keeps_type =
        |op: Op| !op.is::<CallOpaqueOp>(ir) && op.operand_types(ir).iter().all(|&it| it == ty);
    ty.is_integer(ir) && ty.int_width(ir) >= Some(32) && expression.walk(ir).all(keeps_type)
}

impl CustomSyntax for ForOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let counter = parser.argument()?;
        let mut after = |word| parser.expect(word).and_then(|()| parser.operand());
        let operands = [after("=")?, after("to")?, after("step")?];
        let ty = if parser.eat(":") {
            parser.ty()?
        } else {
            Type::INDEX
        };
        parser.resolve_all(&operands, ty, state)?;
        parse_body(parser, &[counter.with_type(ty)], state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        let counter = self.region(ir).entry(ir).map(|body| body.argument(ir, 0));
        let values = counter.iter().chain(self.operands(ir));
        for (word, &value) in [" ", " = ", " to ", " step "].into_iter().zip(values) {
            printer.write(word);
            printer.value(value);
        }
        printer.write(" ");
        if self.step(ir).ty(ir) != Type::INDEX {
            printer.write(" : ");
            printer.ty(self.step(ir).ty(ir));
            printer.write(" ");
        }
        printer.region(self.region(ir), BODY);
        printer.attr_dict(*self, &[]);
    }
}

impl CustomSyntax for IfOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        parse_if(parser, state, false)
    }

    fn print(self, printer: &mut OpPrinter) {
        print_if(printer, *self);
    }
}

impl CustomSyntax for DoOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        parse_body(parser, &[], state)?;
        parser.expect("while")?;
        state.regions.push(parser.region(&[])?);
        parser.attr_dict_with_keyword(state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        printer.write(" ");
        printer.region(self.body_region(ir), RegionStyle::DEFAULT);
        printer.write(" while ");
        printer.region(self.condition_region(ir), RegionStyle::DEFAULT);
        printer.attr_dict_with_keyword(*self, &[]);
    }
}
