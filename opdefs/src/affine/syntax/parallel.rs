//! The syntax of `affine.parallel`.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::text::{CustomSyntax, Delimiter, OpParser, OpPrinter, UnresolvedOperands};
use toy_ir::{Attr, OpState, Result, Type, Values};

use super::{parse_body, print_body};
use crate::affine::{AffineParallelOp, AffineValueMap, slots};
use crate::arith::AtomicRMWKind;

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
