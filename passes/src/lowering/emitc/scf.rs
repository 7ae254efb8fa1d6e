//! Structured control flow as C statements. What a region hands on goes through variables.

use toy_ir::{Block, Builder, InsertPoint, Op, Region, Result, Type, Value, Values};
use toy_opdefs::emitc::{self, AssignOp, LoadOp, YieldOp};
use toy_opdefs::scf;

use super::integers::{signed, truncate, unsigned};
use super::{CConverter, Style, held_types, variable};
use crate::{Conversion, Legality};

pub(super) fn populate(conversion: &mut Conversion<Style>, _: Style) {
    conversion
        .mark::<scf::ForOp>(Legality::Illegal)
        .mark::<scf::IfOp>(Legality::Illegal)
        .mark::<scf::IndexSwitchOp>(Legality::Illegal)
        .mark::<scf::WhileOp>(Legality::Illegal)
        .add(for_loop)
        .add(if_else)
        .add(switch)
        .add(while_loop);
}

fn for_loop(builder: &mut Builder, converter: &mut CConverter, op: scf::ForOp) -> Result {
    let types = held_types(builder, converter, *op, &op.result_types(builder))?;
    let adaptor = converter.adaptor(builder, op);
    let carried = variables(builder, converter, &types);
    assign(builder, &carried, adaptor.init_args());
    let mut bounds = [adaptor.lower_bound(), adaptor.upper_bound(), adaptor.step()];
    if op.unsigned_cmp(builder) {
        bounds = bounds.map(|bound| unsigned(builder, bound));
    } else if !bounds.iter().zip(op.operands(builder)).all(|(&new, &old)| {
        let constant = new.constant(builder).or(old.constant(builder));
        constant.and_then(|it| it.as_i64(builder)) >= Some(0)
    }) {
        bounds = bounds.map(|bound| signed(builder, bound));
    }
    let [lower, upper, step] = bounds;
    let new = emitc::ForOp::create(builder, lower, upper, step);
    let body = builder.add_block(new.region(builder), &[lower.ty(builder)]);
    let (counter, ty) = (body.argument(builder, 0), adaptor.lower_bound().ty(builder));
    let inner = &mut builder.at_end(body);
    let mut arguments = Values::from_iter([truncate(inner, counter, ty)]);
    arguments.extend(load(inner, &carried));
    let yielded = splice(inner, converter, op.region(inner), &arguments)?;
    assign(inner, &carried, &yielded);
    YieldOp::create(inner, None);
    finish(builder, converter, *op, &carried)
}

fn if_else(builder: &mut Builder, converter: &mut CConverter, op: scf::IfOp) -> Result {
    let types = held_types(builder, converter, *op, &op.result_types(builder))?;
    let results = variables(builder, converter, &types);
    let new = emitc::IfOp::create(builder, converter.adaptor(builder, op).condition());
    move_choices(builder, converter, *op, *new, &results)
}

fn switch(builder: &mut Builder, converter: &mut CConverter, op: scf::IndexSwitchOp) -> Result {
    let types = held_types(builder, converter, *op, &op.result_types(builder))?;
    let results = variables(builder, converter, &types);
    let (mut key, count) = (
        converter.adaptor(builder, op).arg(),
        op.cases(builder).len(),
    );
    if op.cases(builder).iter().any(|&case| case < 0) {
        key = signed(builder, key);
    }
    let new = emitc::SwitchOp::create(builder, key, op.cases_attr(builder), count);
    move_choices(builder, converter, *op, *new, &results)
}

/// Moves each region of `old` to its counterpart in `new`, where it assigns to `results`.
fn move_choices(
    builder: &mut Builder,
    converter: &mut CConverter,
    old: Op,
    new: Op,
    results: &[Value],
) -> Result {
    for index in 0..old.regions(builder).len() {
        let region = old.region_at(builder, index);
        if !region.is_empty(builder) {
            let body = builder.add_block(new.region_at(builder, index), &[]);
            let inner = &mut builder.at_end(body);
            let yielded = splice(inner, converter, region, &[])?;
            assign(inner, results, &yielded);
            YieldOp::create(inner, None);
        }
    }
    finish(builder, converter, old, results)
}

/// `do { before; if (again) { after } } while (again);`
fn while_loop(builder: &mut Builder, converter: &mut CConverter, op: scf::WhileOp) -> Result {
    let result_types = held_types(builder, converter, *op, &op.result_types(builder))?;
    let carried_types = held_types(builder, converter, *op, &op.operand_types(builder))?;
    let results = variables(builder, converter, &result_types);
    let carried = variables(builder, converter, &carried_types);
    assign(builder, &carried, converter.operands());
    let again = variables(builder, converter, &[Type::I1])[0];

    let new = emitc::DoOp::create(builder);
    let body = builder.add_block(new.body_region(builder), &[]);
    let before = &mut builder.at_end(body);
    let arguments = load(before, &carried);
    let passed = splice(before, converter, op.before(before), &arguments)?;
    assign(before, &results, &passed[1..]);
    AssignOp::create(before, again, passed[0]);

    let choice = emitc::IfOp::create(before, passed[0]);
    let then = before.add_block(choice.then_region(before), &[]);
    let after = &mut before.at_end(then);
    let yielded = splice(after, converter, op.after(after), &passed[1..])?;
    assign(after, &carried, &yielded);
    YieldOp::create(after, None);

    let condition = builder.add_block(new.condition_region(builder), &[]);
    yield_variable(&mut builder.at_end(condition), again);
    finish(builder, converter, *op, &results)
}

/// Yields an expression that reads the flag `variable`.
fn yield_variable(builder: &mut Builder, variable: Value) {
    let expression = emitc::ExpressionOp::create(builder, Type::I1, &[variable]);
    let body: Block = builder.add_block(expression.region(builder), &[variable.ty(builder)]);
    let inner = &mut builder.at_end(body);
    let value = LoadOp::build(inner, body.argument(inner, 0));
    YieldOp::create(inner, Some(value));
    YieldOp::create(builder, Some(expression.result(builder)));
}

fn variables(builder: &mut Builder, converter: &CConverter, types: &[Type]) -> Values {
    types
        .iter()
        .map(|&ty| variable(builder, ty, converter.state.unset(builder, ty)))
        .collect()
}

fn load(builder: &mut Builder, variables: &[Value]) -> Values {
    variables
        .iter()
        .map(|&variable| LoadOp::build(builder, variable))
        .collect()
}

fn assign(builder: &mut Builder, variables: &[Value], values: &[Value]) {
    for (&variable, &value) in variables.iter().zip(values) {
        AssignOp::create(builder, variable, value);
    }
}

/// Moves the ops of `region` to the builder's place, with converted `arguments` for those of its
/// block. Returns the converted operands of its terminator, which goes.
fn splice(
    builder: &mut Builder,
    converter: &mut CConverter,
    region: Region,
    arguments: &[Value],
) -> Result<Values> {
    let block = region.entry(builder).expect("the region has a block");
    let end = block.last_op(builder).expect("the block has a terminator");
    let point: InsertPoint = builder.point().expect("the builder has a place");
    let pairs = arguments.iter().zip(block.argument_types(builder));
    let arguments: Values = pairs
        .map(|(&value, ty)| converter.cast(builder, value, ty))
        .collect();
    builder.inline_block(block, point, &arguments);
    let operands = Values::from(end.operands(builder));
    builder.erase_op(end);
    operands
        .into_iter()
        .map(|operand| converter.convert_value(builder, operand))
        .collect()
}

fn finish(
    builder: &mut Builder,
    converter: &mut CConverter,
    op: Op,
    variables: &[Value],
) -> Result {
    let results = load(builder, variables);
    converter.replace(builder, op, results);
    Ok(())
}
