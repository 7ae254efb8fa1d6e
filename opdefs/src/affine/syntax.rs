//! The syntax of the two loops, whose headers name their regions' arguments.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::text::{
    Arguments, CustomSyntax, Delimiter, OpParser, OpPrinter, RegionStyle, UnresolvedOperands,
};
use toy_ir::{Attr, Op, OpState, Result, Type, Value, Values};

use super::{AffineForOp, AffineParallelOp, AffineValueMap, slots};
use crate::arith::AtomicRMWKind;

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

fn parse_body(parser: &mut OpParser, state: &mut OpState, arguments: &Arguments) -> Result {
    let region = parser.region(arguments)?;
    parser.ensure_terminator(region, state);
    state.regions.push(region);
    parser.attr_dict(state)
}

/// Prints the result types, the region and the attributes.
fn print_body(printer: &mut OpPrinter, op: Op, elided: &[&str]) {
    let ir = printer.ir();
    let (region, types) = (op.region_at(ir, 0), op.result_types(ir));
    if !types.is_empty() {
        printer.write(" -> (");
        printer.type_list(types.iter().copied());
        printer.write(")");
    }
    printer.write(" ");
    printer.region(
        region,
        RegionStyle::DEFAULT
            .without_arguments()
            .with_terminator(!types.is_empty()),
    );
    printer.attr_dict(op, elided);
}

impl CustomSyntax for AffineParallelOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let context = parser.context();
        let variables = parser.argument_list(Delimiter::Paren, |parser| {
            Ok(parser.argument()?.with_type(Type::INDEX))
        })?;
        parser.expect("=")?;
        parse_bounds(
            parser,
            state,
            "max",
            ["lowerBoundsMap", "lowerBoundsGroups"],
        )?;
        parser.expect("to")?;
        parse_bounds(
            parser,
            state,
            "min",
            ["upperBoundsMap", "upperBoundsGroups"],
        )?;
        let mut steps = vec![1; variables.len()];
        if parser.eat("step") {
            let (map, _) = parser.affine_map_of_operands(Delimiter::Paren)?;
            let constants: Option<_> = map.results().iter().map(AffineExpr::as_constant).collect();
            steps = constants.ok_or_else(|| {
                parser.error_at(parser.name_location(), "steps must be constant integers")
            })?;
        }
        let mut reductions = Vec::new();
        if parser.eat("reduce") {
            parser.comma_list(Delimiter::Paren, |parser| {
                let (location, name) = (parser.location(), parser.string()?);
                let kind = AtomicRMWKind::from_keyword(&name);
                let kind = kind.ok_or_else(|| {
                    parser.error_at(location, format_args!("invalid reduction value: {name:?}"))
                })?;
                reductions.push(kind.value() as i64);
                Ok(())
            })?;
        }
        for (name, values) in [("steps", steps), ("reductions", reductions)] {
            let elements: Vec<Attr> = values
                .into_iter()
                .map(|value| Attr::integer(context, Type::I64, value))
                .collect();
            state.set_attribute(context, name, Attr::array(context, &elements));
        }
        state.result_types = parser.optional_arrow_type_list()?;
        parse_body(parser, state, &variables)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        let (dimensions, reductions) = (self.dimensions(ir), self.reduction_kinds(ir));
        printer.write(" (");
        printer.values(self.body(ir).arguments(ir));
        printer.write(") = (");
        printer.comma_list(&dimensions, |printer, range| {
            print_group(printer, &range.lower_bound, "max(")
        });
        printer.write(") to (");
        printer.comma_list(&dimensions, |printer, range| {
            print_group(printer, &range.upper_bound, "min(")
        });
        printer.write(")");
        if dimensions.iter().any(|range| range.step != 1) {
            printer.write(" step (");
            printer.comma_list(&dimensions, |printer, range| printer.integer(range.step));
            printer.write(")");
        }
        if !reductions.is_empty() {
            printer.write(" reduce (");
            printer.comma_list(reductions, |printer, kind| printer.string(kind.keyword()));
            printer.write(")");
        }
        let others = [
            "lowerBoundsGroups",
            "upperBoundsGroups",
            "steps",
            "reductions",
        ];
        print_body(
            printer,
            *self,
            &slots::names(self.kind(ir))
                .chain(others)
                .collect::<Vec<_>>(),
        );
    }
}

/// Reads `(%i, max(0, %j))` into one map, and the number of its results that each bound has.
fn parse_bounds(
    parser: &mut OpParser,
    state: &mut OpState,
    keyword: &str,
    [map_name, groups_name]: [&str; 2],
) -> Result {
    let context = parser.context();
    let (mut dims, mut symbols) = (Values::new(), Values::new());
    let (mut results, mut groups) = (Vec::new(), Vec::new());
    parser.comma_list(Delimiter::Paren, |parser| {
        // Each bound has its own names, so a value may be a dimension in one and a symbol in another.
        let (mut own_dims, mut own_symbols) =
            (UnresolvedOperands::new(), UnresolvedOperands::new());
        let mut own = Vec::new();
        let mut read = |parser: &mut OpParser| {
            own.push(parser.affine_expr_of_operands(&mut own_dims, &mut own_symbols)?);
            Ok(())
        };
        if parser.eat(keyword) {
            parser.comma_list_in(Delimiter::Paren, " in affine map", read)?
        } else {
            read(parser)?
        }
        let own_dims = share(parser, state, &own_dims, &mut dims, AffineExpr::dim)?;
        let own_symbols = share(
            parser,
            state,
            &own_symbols,
            &mut symbols,
            AffineExpr::symbol,
        )?;
        results.extend(
            own.iter()
                .map(|result| result.replace(&own_dims, &own_symbols)),
        );
        groups.push(own.len() as i32);
        Ok(())
    })?;
    let map = AffineMap::new(dims.len() as u32, symbols.len() as u32, results);
    state.operands.extend(dims.into_iter().chain(symbols));
    state.set_attribute(context, map_name, Attr::affine_map(context, map));
    let ty = Type::tensor(context, &[groups.len() as i64], Type::I32);
    let groups = Attr::dense(
        context,
        ty,
        groups.iter().flat_map(|size| size.to_le_bytes()).collect(),
    );
    state.set_attribute(
        context,
        groups_name,
        groups.expect("the type has an element for each group"),
    );
    Ok(())
}

/// The variable for each operand, by its position in `shared`, to which the new ones are added.
fn share(
    parser: &mut OpParser,
    state: &mut OpState,
    operands: &UnresolvedOperands,
    shared: &mut Values,
    variable: fn(u32) -> AffineExpr,
) -> Result<Vec<AffineExpr>> {
    let start = state.operands.len();
    parser.resolve_all(operands, Type::INDEX, state)?;
    let position = |value| {
        shared
            .iter()
            .position(|&known| known == value)
            .unwrap_or_else(|| {
                shared.push(value);
                shared.len() - 1
            })
    };
    Ok(state
        .operands
        .drain(start..)
        .map(position)
        .map(|position| variable(position as u32))
        .collect())
}

fn print_group(printer: &mut OpPrinter, bound: &AffineValueMap, opening: &str) {
    let is_single = bound.map.results().len() == 1;
    printer.write(if is_single { "" } else { opening });
    printer.affine_map_of_operands(&bound.map, &bound.operands);
    printer.write(if is_single { "" } else { ")" });
}
