//! Structural conversion: the ops that only hand values on keep their kind, and take the new types.
//!
//! They are told by their interfaces, so this serves the functions, calls, branches, loops and
//! selects of every dialect.

use std::ops::Range;

use toy_ir::decl::{Arity, ValueDecl};
use toy_ir::interfaces::{
    CallOpInterface, CallableOpInterface, RegionBranchOpInterface, SelectLikeOpInterface,
};
use toy_ir::{
    Attr, Block, Builder, Diagnostic, Ir, Op, OpFlag, OpState, Result, Type, Types, Value, Values,
};

use super::Converter;

/// Whether [`convert`] has anything to do for `op`.
pub(super) fn is_needed<S>(ir: &Ir, converter: &mut Converter<S>, op: Op) -> bool {
    let mut types = Types::new();
    if hands_values_on(ir, op) {
        types.extend(op.operand_types(ir).into_iter().chain(op.result_types(ir)));
    }
    if let Some(function) = op.cast::<CallableOpInterface>(ir) {
        let (inputs, results) = function.signature(ir);
        types.extend(inputs.into_iter().chain(results));
    }
    types.extend(blocks(ir, op).flat_map(|block| block.argument_types(ir)));
    types.into_iter().any(|ty| converter.changes(ir, ty))
}

/// Converts `op` and the arguments of its blocks, and returns the op that then stands for it.
pub(super) fn convert<S>(
    builder: &mut Builder,
    converter: &mut Converter<S>,
    op: Op,
) -> Result<Option<Op>> {
    let blocks = Vec::from_iter(blocks(builder, op));
    // Nothing may change until all is known to work.
    for &block in &blocks {
        converter.convert_types(builder, &block.argument_types(builder))?;
    }
    let mut state = None;
    if hands_values_on(builder, op) {
        converter.enter(builder, op)?;
        if is_select(builder, op) {
            return split_select(builder, converter, op).map(|()| None);
        }
        state = Some(converted_state(builder, converter, op)?);
    }
    if let Some(function) = op.cast::<CallableOpInterface>(builder) {
        convert_signature(builder, converter, function)?;
    }
    for block in blocks {
        converter.convert_block(builder, block)?;
    }
    let Some((mut state, ranges)) = state else {
        return Ok(None);
    };
    for old in op.regions(builder).to_vec() {
        let region = builder.create_region();
        builder.move_blocks(old, region, None);
        state.regions.push(region);
    }
    let new = builder.create(state);
    let results: Values = new.results(builder).collect();
    let parts: Vec<&[Value]> = ranges.into_iter().map(|range| &results[range]).collect();
    converter.replace_with_parts(builder, op, &parts);
    Ok(Some(new))
}

/// Whether control enters and leaves the op's regions in a way that is known.
fn has_known_flow(ir: &Ir, op: Op) -> bool {
    op.is::<CallableOpInterface>(ir) || op.is::<RegionBranchOpInterface>(ir)
}

fn is_select(ir: &Ir, op: Op) -> bool {
    op.is::<SelectLikeOpInterface>(ir) && op.operands(ir).len() == 3 && op.results(ir).len() == 1
}

fn hands_values_on(ir: &Ir, op: Op) -> bool {
    let names_function = || {
        let is_function = |result: Value| result.ty(ir).as_function(ir).is_some();
        op.has(ir, OpFlag::ConstantLike) && op.results(ir).all(is_function)
    };
    let leaves_region =
        || op.has(ir, OpFlag::Terminator) && op.parent(ir).is_some_and(|it| has_known_flow(ir, it));
    !op.successors(ir).is_empty()
        || op.is::<CallOpInterface>(ir)
        || op.is::<RegionBranchOpInterface>(ir)
        || is_select(ir, op)
        || leaves_region()
        || names_function()
}

/// The blocks of `op` whose arguments come from ops that [hand values on](hands_values_on).
fn blocks(ir: &Ir, op: Op) -> impl Iterator<Item = Block> {
    let regions = op.regions(ir).iter();
    regions.flat_map(move |region| region.blocks(ir).skip(usize::from(!has_known_flow(ir, op))))
}

/// The op with its converted operands and results, and where the parts of each old result are.
fn converted_state<S>(
    ir: &Ir,
    converter: &mut Converter<S>,
    op: Op,
) -> Result<(OpState, Vec<Range<usize>>)> {
    let (decl, mut state) = (op.kind(ir).decl(), OpState::like(ir, op));
    if op.has(ir, OpFlag::Unregistered)
        || op.successor_operand_ranges(ir).any(|range| range.is_none())
    {
        let message = "it does not declare which operands it passes to its successors";
        return Err(Diagnostic::error(op.location(ir), message));
    }
    let (mut operands, mut next) = (Vec::new(), 0);
    for (index, group) in decl.operands.iter().enumerate() {
        let olds = next..next + op.operand_group(ir, index).len();
        next = olds.end;
        let parts: Vec<_> = olds.map(|index| converter.parts_at(index)).collect();
        check_count(ir, op, group, parts.iter().map(|parts| parts.len()))?;
        if let Arity::Nested(property) = group.arity {
            let sizes = op
                .property(ir, property.into())
                .and_then(|it| it.as_i32_array(ir));
            let mut counts = parts.iter().map(|parts| parts.len());
            let sizes = sizes
                .unwrap_or_default()
                .iter()
                .map(|&size| counts.by_ref().take(size as usize).sum());
            state.set_sizes(ir, property.into(), sizes);
        }
        operands.push(parts.concat());
    }
    state.set_operand_groups(ir, &Vec::from_iter(operands.iter().map(Vec::as_slice)));

    let (mut results, mut ranges) = (Vec::new(), Vec::<Range<usize>>::new());
    for (index, group) in decl.results.iter().enumerate() {
        let parts = op
            .result_group(ir, index)
            .map(|old| converter.part_types(ir, old.ty(ir)));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        check_count(ir, op, group, parts.iter().map(|parts| parts.len()))?;
        for parts in &parts {
            let start = ranges.last().map_or(0, |last| last.end);
            ranges.push(start..start + parts.len());
        }
        results.push(Types::from_iter(parts.into_iter().flatten()));
    }
    state.set_result_groups(ir, &Vec::from_iter(results.iter().map(Types::as_slice)));
    Ok((state, ranges))
}

fn check_count(
    ir: &Ir,
    op: Op,
    group: &ValueDecl,
    mut counts: impl Iterator<Item = usize>,
) -> Result {
    let is_single = matches!(group.arity, Arity::One | Arity::Optional);
    let Some(count) = counts.find(|&count| is_single && count != 1) else {
        return Ok(());
    };
    let message = format_args!(
        "its '{}' is one value, and would become {count}",
        group.name
    );
    Err(Diagnostic::error(op.location(ir), message))
}

/// One select for each part.
fn split_select<S>(builder: &mut Builder, converter: &mut Converter<S>, op: Op) -> Result {
    let condition = op.operand(builder, 0);
    let condition = converter.convert_value(builder, condition)?;
    let choices = converter.parts_at(1).iter().zip(converter.parts_at(2));
    let select = |(&first, &second): (&Value, &Value)| {
        let mut state = OpState::like(builder, op);
        state.operands = Values::from_slice(&[condition, first, second]);
        state.result_types = Types::from_slice(&[first.ty(builder)]);
        let part = builder.create(state);
        part.result_at(builder, 0)
    };
    let parts: Values = choices.map(select).collect();
    converter.replace_with_parts(builder, op, &[&parts]);
    Ok(())
}

fn convert_signature<S>(
    builder: &mut Builder,
    converter: &mut Converter<S>,
    function: CallableOpInterface,
) -> Result {
    let (inputs, results) = function.signature(builder);
    let new_inputs = converter.convert_types(builder, &inputs)?;
    let new_results = converter.convert_types(builder, &results)?;
    function.set_signature(builder, &new_inputs, &new_results);
    spread_attributes(builder, converter, *function, "arg_attrs", &inputs)?;
    spread_attributes(builder, converter, *function, "res_attrs", &results)
}

/// Gives each part of an argument or a result a dictionary. What was said of a whole does not hold
/// of its parts, so theirs are empty.
fn spread_attributes<S>(
    ir: &mut Ir,
    converter: &mut Converter<S>,
    function: Op,
    name: &str,
    types: &[Type],
) -> Result {
    let Some(dictionaries) = function.attribute(ir, name).and_then(|it| it.as_array(ir)) else {
        return Ok(());
    };
    let mut spread = Vec::new();
    for (&dictionary, &ty) in dictionaries.iter().zip(types) {
        match converter.part_types(ir, ty)?.len() {
            1 => spread.push(dictionary),
            count => spread.extend(std::iter::repeat_n(Attr::EMPTY_DICTIONARY, count)),
        }
    }
    let is_empty = spread.iter().all(|&it| it == Attr::EMPTY_DICTIONARY);
    let spread = (!is_empty).then(|| Attr::array(ir, &spread));
    ir.set_attribute(function, name, spread);
    Ok(())
}
