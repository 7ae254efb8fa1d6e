//! The syntax of `affine.for`.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::text::{Arguments, CustomSyntax, Delimiter, OpParser, OpPrinter};
use toy_ir::{Attr, OpState, Result, Type, Value};

use super::{parse_body, print_body};
use crate::affine::AffineForOp;

impl CustomSyntax for AffineForOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let context = parser.context();
        let mut arguments = Arguments::from_iter([parser.argument()?.with_type(Type::INDEX)]);
        parser.expect("=")?;
        let lower = parse_bound(parser, state, "lower", "max")?;
        if !parser.eat("to") {
            return Err(parser.error("expected 'to' between bounds"));
        }
        let upper = parse_bound(parser, state, "upper", "min")?;
        let step = if parser.eat("step") {
            parse_step(parser)?
        } else {
            1
        };
        if parser.eat("iter_args") {
            let (carried, inits) = parser.assignment_list()?;
            state.result_types = parser.arrow_type_list()?;
            if carried.len() != state.result_types.len() {
                let message = "mismatch between the number of loop-carried values and results";
                return Err(parser.error_at(parser.name_location(), message));
            }
            for ((argument, init), ty) in carried
                .into_iter()
                .zip(inits)
                .zip(state.result_types.clone())
            {
                arguments.push(argument.with_type(ty));
                parser.resolve_all(&[init], ty, state)?;
            }
        }
        let sizes = [
            lower.input_count(),
            upper.input_count(),
            state.result_types.len(),
        ]
        .map(|size| size as i32);
        state.set_attribute(
            context,
            "operandSegmentSizes",
            Attr::i32_array(context, &sizes),
        );
        state.set_attribute(context, "lowerBoundMap", Attr::affine_map(context, lower));
        state.set_attribute(context, "upperBoundMap", Attr::affine_map(context, upper));
        state.set_attribute(context, "step", Attr::index(context, step));
        parse_body(parser, state, &arguments)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        printer.write(" ");
        printer.argument(self.induction_variable(ir));
        printer.write(" = ");
        print_bound(
            printer,
            self.lower_bound_map_attr(ir),
            self.lower_bound_map(ir),
            self.lower_bound_operands(ir),
            "max ",
        );
        printer.write(" to ");
        print_bound(
            printer,
            self.upper_bound_map_attr(ir),
            self.upper_bound_map(ir),
            self.upper_bound_operands(ir),
            "min ",
        );
        if self.step(ir) != 1 {
            printer.write(" step ");
            printer.integer(self.step(ir));
        }
        if !self.inits(ir).is_empty() {
            printer.write(" iter_args");
            printer.assignment_list(self.iter_args(ir), self.inits(ir));
        }
        print_body(
            printer,
            *self,
            &[
                "lowerBoundMap",
                "upperBoundMap",
                "step",
                "operandSegmentSizes",
            ],
        );
    }
}

fn parse_step(parser: &mut OpParser) -> Result<i64> {
    let location = parser.location();
    match parser
        .attribute_of_type(Type::INDEX)?
        .as_i64(parser.context())
    {
        Some(step) if step >= 0 => Ok(step),
        Some(_) => Err(parser.error_at(
            location,
            "expected step to be representable as a positive signed integer",
        )),
        None => Err(parser.error_at(location, "invalid kind of attribute specified")),
    }
}

/// Reads a symbol, a constant, or a map and its operands. It adds the operands to `state`.
fn parse_bound(
    parser: &mut OpParser,
    state: &mut OpState,
    side: &str,
    prefix: &str,
) -> Result<AffineMap> {
    let fail = |parser: &OpParser, message| Err(parser.error_at(parser.name_location(), message));
    let has_prefix = parser.eat(prefix);
    if parser.at_operand() {
        let operands = parser.operand_list(Delimiter::None)?;
        if operands.len() > 1 {
            return fail(parser, "expected only one loop bound operand");
        }
        parser.resolve_all(&operands, Type::INDEX, state)?;
        return Ok(AffineMap::symbol_identity());
    }
    let (location, context) = (parser.location(), parser.context());
    let attr = parser.attribute_of_type(Type::INDEX)?;
    let Some(map) = attr.as_affine_map(context) else {
        return match attr.as_i64(context) {
            Some(value) => Ok(AffineMap::constant(value)),
            None => fail(
                parser,
                "expected valid affine map representation for loop bounds",
            ),
        };
    };
    let dims = parser.operand_list(Delimiter::Paren)?;
    let symbols = parser.operand_list(Delimiter::OptionalSquare)?;
    parser.resolve_all(&dims, Type::INDEX, state)?;
    parser.resolve_all(&symbols, Type::INDEX, state)?;
    if dims.len() != map.dim_count() as usize {
        return fail(
            parser,
            "dim operand count and affine map dim count must match",
        );
    }
    if symbols.len() != map.symbol_count() as usize {
        return fail(
            parser,
            "symbol operand count and affine map symbol count must match",
        );
    }
    if map.results().len() > 1 && !has_prefix {
        let message = format_args!(
            "{side} loop bound affine map with multiple results requires '{prefix}' prefix"
        );
        return Err(parser.error_at(location, message));
    }
    Ok(map.clone())
}

fn print_bound(
    printer: &mut OpPrinter,
    attr: Attr,
    map: &AffineMap,
    operands: &[Value],
    prefix: &str,
) {
    match (map.as_constant(), operands) {
        (Some(value), []) => printer.integer(value),
        (_, &[symbol]) if map.dim_count() == 0 && map.results() == [AffineExpr::symbol(0)] => {
            printer.value(symbol)
        }
        _ => {
            printer.write(if map.results().len() == 1 { "" } else { prefix });
            printer.attribute(attr);
            let (dims, symbols) = operands.split_at(map.dim_count() as usize);
            printer.dims_and_symbols(dims, symbols);
        }
    }
}
