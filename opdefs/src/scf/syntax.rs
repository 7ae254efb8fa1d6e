//! The text of the ops that name their regions' arguments, or leave parts of their regions out.

use toy_ir::text::{
    Arguments, CustomSyntax, Delimiter, OpParser, OpPrinter, RegionStyle, UnresolvedOperands,
};
use toy_ir::{Attr, OpFoldResult, OpState, Result, Shape, Type, Value, Values};

use super::{ForOp, ForallOp, IfOp, ParallelOp, WhileOp};
use crate::syntax::{parse_body, parse_if, print_if, print_result_types};

const BODY: RegionStyle = RegionStyle::DEFAULT.without_arguments();

impl CustomSyntax for IfOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        parse_if(parser, state, true)
    }

    fn print(self, printer: &mut OpPrinter) {
        print_if(printer, *self);
    }
}

impl CustomSyntax for ForOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        if parser.eat("unsigned") {
            state.set_attribute(parser.context(), "unsignedCmp", Attr::UNIT);
        }
        let counter = parser.argument()?;
        let mut controls = UnresolvedOperands::new();
        for word in ["=", "to", "step"] {
            parser.expect(word)?;
            controls.push(parser.operand()?);
        }
        let (mut arguments, mut inits) = Default::default();
        if parser.eat("iter_args") {
            (arguments, inits) = parser.assignment_list()?;
            state.result_types = parser.arrow_type_list()?;
        }
        let types = state.result_types.clone();
        if inits.len() != types.len() {
            let message = "mismatch in number of loop-carried values and defined values";
            return Err(parser.error_at(parser.name_location(), message));
        }
        let ty = if parser.eat(":") {
            parser.ty()?
        } else {
            Type::INDEX
        };
        let mut arguments = typed(arguments, &types);
        arguments.insert(0, counter.with_type(ty));
        parse_body(parser, &arguments, state)?;
        parser.resolve_all(&controls, ty, state)?;
        parser.resolve_each(&inits, &types, parser.name_location(), state)?;
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        let (counter, inits) = (self.induction_variable(ir), self.init_args(ir));
        printer.write(if self.unsigned_cmp(ir) {
            " unsigned "
        } else {
            " "
        });
        printer.value(counter);
        for (word, &control) in [" = ", " to ", " step "].into_iter().zip(self.operands(ir)) {
            printer.write(word);
            printer.value(control);
        }
        print_assignments(printer, " iter_args", self.iter_args(ir), inits);
        print_result_types(printer, *self);
        printer.write(" ");
        if counter.ty(ir) != Type::INDEX {
            printer.write(" : ");
            printer.ty(counter.ty(ir));
            printer.write(" ");
        }
        printer.region(self.region(ir), BODY.with_terminator(!inits.is_empty()));
        printer.attr_dict(*self, &["unsignedCmp"]);
    }
}

impl CustomSyntax for WhileOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let (arguments, inits) = if parser.at("(") {
            parser.assignment_list()?
        } else {
            Default::default()
        };
        let location = parser.location();
        parser.expect(":")?;
        let type_location = parser.location();
        let ty = parser.ty()?;
        let Some((inputs, results)) = ty.as_function(parser.context()) else {
            let found = ty.display(parser.context());
            let message = format_args!(
                "invalid kind of type specified: expected builtin.function, but found '{found}'"
            );
            return Err(parser.error_at(type_location, message));
        };
        if inputs.len() != inits.len() {
            let (operands, types) = (inits.len(), inputs.len());
            let message = format_args!(
                "expected as many input types as operands (expected {operands} got {types})"
            );
            return Err(parser.error_at(location, message));
        }
        state.result_types = results.into();
        parser.resolve_each(&inits, inputs, location, state)?;
        state
            .regions
            .push(parser.region(&typed(arguments, inputs))?);
        parser.expect("do")?;
        state.regions.push(parser.region(&[])?);
        parser.attr_dict_with_keyword(state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        print_assignments(
            printer,
            " ",
            self.before_block(ir).arguments(ir),
            self.inits(ir),
        );
        printer.write(" : ");
        printer.functional_type_of(*self);
        printer.write(" ");
        printer.region(self.before(ir), BODY);
        printer.write(" do ");
        printer.region(self.after(ir), RegionStyle::DEFAULT);
        printer.attr_dict_with_keyword(*self, &[]);
    }
}

impl CustomSyntax for ParallelOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let counters = parse_counters(parser)?;
        let mut groups = [const { Values::new_const() }; 4];
        for (word, group) in ["=", "to", "step"].into_iter().zip(&mut groups) {
            parser.expect(word)?;
            let operands = parser.operand_list_of(counters.len(), Delimiter::Paren)?;
            parser.resolve_all(&operands, Type::INDEX, state)?;
            *group = std::mem::take(&mut state.operands);
        }
        let inits = if parser.eat("init") {
            parser.operand_list(Delimiter::Paren)?
        } else {
            Default::default()
        };
        let types = parser.optional_arrow_type_list()?;
        parse_body(parser, &counters, state)?;
        parser.attr_dict(state)?;
        parser.resolve_each(&inits, &types, parser.name_location(), state)?;
        state.result_types = types;
        finish_groups(parser, groups, state);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        let lists = [
            (" (", self.body(ir).arguments(ir)),
            (" = (", self.lower_bound(ir)),
            (" to (", self.upper_bound(ir)),
            (" step (", self.step(ir)),
            (" init (", self.init_vals(ir)),
        ];
        for (opening, values) in lists.into_iter().filter(|(_, values)| !values.is_empty()) {
            printer.write(opening);
            printer.values(values);
            printer.write(")");
        }
        printer.optional_arrow_type_list(self.result_types(ir));
        printer.write(" ");
        printer.region(self.region(ir), BODY);
        printer.attr_dict(*self, &["operandSegmentSizes"]);
    }
}

/// The properties that hold the literal bounds and steps of an `scf.forall`.
pub(super) const FORALL_LITERALS: [&str; 3] =
    ["staticLowerBound", "staticUpperBound", "staticStep"];

impl CustomSyntax for ForallOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let mut arguments = parse_counters(parser)?;
        let mut literals = [0, 0, 1].map(|literal| Shape::from_elem(literal, arguments.len()));
        let mut groups = [const { Values::new_const() }; 4];
        let words: &[_] = if parser.at("in") {
            &[(1, "in")]
        } else {
            &[(0, "="), (1, "to"), (2, "step")]
        };
        for &(index, word) in words {
            parser.expect(word)?;
            let (numbers, operands) = parser.dynamic_index_list(Delimiter::Paren)?;
            parser.resolve_all(&operands, Type::INDEX, state)?;
            (literals[index], groups[index]) = (numbers, std::mem::take(&mut state.operands));
        }
        for (name, literals) in FORALL_LITERALS.into_iter().zip(&literals) {
            state.set_attribute(
                parser.context(),
                name,
                Attr::i64_array(parser.context(), literals),
            );
        }
        let location = parser.location();
        if parser.eat("shared_outs") {
            let (shared, outputs) = parser.assignment_list()?;
            let types = parser.optional_arrow_type_list()?;
            parser.resolve_each(&outputs, &types, location, state)?;
            arguments.extend(typed(shared, &types));
            state.result_types = types;
        }
        parse_body(parser, &arguments, state)?;
        // The terminator that was left out has an empty block.
        let ir = parser.ir();
        let end = state.regions[0]
            .last_block(ir)
            .and_then(|body| body.last_op(ir));
        if let Some(end) = end.and_then(|end| end.cast::<super::InParallelOp>(ir))
            && let &[region] = end.regions(ir)
            && region.is_empty(ir)
        {
            ir.append_block(region);
        }
        finish_groups(parser, groups, state);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        let (counters, shared) = self.body(ir).arguments(ir).split_at(self.rank(ir));
        printer.write(" (");
        printer.values(counters);
        printer.write(")");
        let controls = self.controls(ir);
        let dimensions = self.dimensions(ir);
        let is_all = |index: usize, wanted: i64| {
            dimensions
                .iter()
                .all(|it| it[index].constant(ir) == Some(wanted))
        };
        let words: &[_] = if is_all(0, 0) && is_all(2, 1) {
            &[(1, " in (")]
        } else {
            &[(0, " = ("), (1, " to ("), (2, " step (")]
        };
        for &(index, word) in words {
            let (literals, operands) = controls[index];
            printer.write(word);
            printer.comma_list(OpFoldResult::list(literals, operands), OpPrinter::index);
            printer.write(")");
        }
        print_assignments(printer, " shared_outs", shared, self.outputs(ir));
        print_result_types(printer, *self);
        printer.write(" ");
        printer.region(self.region(ir), BODY.with_terminator(!shared.is_empty()));
        let [lower, upper, step] = FORALL_LITERALS;
        printer.attr_dict(*self, &["operandSegmentSizes", lower, upper, step]);
    }
}

/// `(%i, %j)`.
fn parse_counters(parser: &mut OpParser) -> Result<Arguments> {
    parser.argument_list(Delimiter::Paren, |parser| {
        Ok(parser.argument()?.with_type(Type::INDEX))
    })
}

/// Sets the operands of a parallel loop. Those of its last group are in `state`.
fn finish_groups(parser: &OpParser, mut groups: [Values; 4], state: &mut OpState) {
    groups[3] = std::mem::take(&mut state.operands);
    state.set_operand_groups(parser.context(), &groups.each_ref().map(|group| &group[..]));
}

fn typed(arguments: Arguments, types: &[Type]) -> Arguments {
    arguments
        .into_iter()
        .zip(types)
        .map(|(argument, &ty)| argument.with_type(ty))
        .collect()
}

fn print_assignments(
    printer: &mut OpPrinter,
    prefix: &str,
    arguments: &[Value],
    operands: &[Value],
) {
    if !operands.is_empty() {
        printer.write(prefix);
        printer.assignment_list(arguments, operands);
    }
}
