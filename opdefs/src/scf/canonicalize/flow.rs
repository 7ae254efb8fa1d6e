//! Simplifies the values that an op passes into, between and out of its regions.
//!
//! An *input* is a result or a block argument that receives such values.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use toy_ir::interfaces::{RegionBranchOpInterface, RegionSuccessor};
use toy_ir::{Builder, Ir, Op, Rewritten, Types, Value, Values};

use super::without;
use crate::scf::block_of;

/// A point where control arrives, and the ops that it comes from with what they pass.
struct Arrival {
    point: RegionSuccessor,
    inputs: Values,
    sources: SmallVec<[(Op, Values); 2]>,
}

/// Bypasses the inputs that always have one value, erases unused ones, and merges equal ones.
pub(in crate::scf) fn simplify_inputs(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let flow = op.cast::<RegionBranchOpInterface>(builder);
    let arrivals = arrivals(builder, flow.filter(|it| it.may_carry_values(builder))?);
    bypass_invariant(builder, op, &arrivals)
        .or_else(|| erase_unused(builder, op, &arrivals))
        .or_else(|| merge_equal(builder, &arrivals))
}

fn arrivals(ir: &Ir, op: RegionBranchOpInterface) -> SmallVec<[Arrival; 2]> {
    let mut arrivals = SmallVec::<[Arrival; 2]>::new();
    for edge in op.edges(ir).filter(|edge| !edge.operands.is_empty()) {
        let source = (edge.source, Values::from(edge.operands));
        match arrivals
            .iter_mut()
            .find(|arrival| arrival.point == edge.target)
        {
            Some(arrival) => arrival.sources.push(source),
            None => arrivals.push(Arrival {
                point: edge.target,
                inputs: op.successor_inputs(ir, edge.target),
                sources: smallvec![source],
            }),
        }
    }
    arrivals
}

/// An input is invariant if, however far it is traced back through inputs, one value is found.
fn bypass_invariant(ir: &mut Ir, op: Op, arrivals: &[Arrival]) -> Option<Rewritten> {
    let inputs = || {
        arrivals
            .iter()
            .flat_map(|arrival| arrival.inputs.iter().copied())
    };
    // Usually each input gets two values that are no inputs themselves.
    let differs = |arrival: &Arrival| {
        let (first, last) = (
            &arrival.sources[0].1,
            &arrival.sources[arrival.sources.len() - 1].1,
        );
        let may_be_input = |value: &Value| {
            value.defining_op(ir).is_none()
                && value.block(ir).and_then(|it| it.parent(ir)) == Some(op)
        };
        let mut pairs = first.iter().zip(last);
        pairs.all(|(first, last)| first != last && !may_be_input(first) && !may_be_input(last))
    };
    if arrivals.iter().all(differs) {
        return None;
    }
    let mut receivers: FxHashMap<Value, Values> =
        inputs().map(|input| (input, Values::new())).collect();
    // An origin of `None` stands for several.
    let mut pending: Vec<(Value, Option<Value>)> = Vec::new();
    for arrival in arrivals {
        for (passed, &input) in arrival
            .sources
            .iter()
            .flat_map(|(_, passed)| passed.iter().zip(&arrival.inputs))
        {
            match receivers.get_mut(passed) {
                Some(list) => list.push(input),
                None => pending.push((input, Some(*passed))),
            }
        }
    }
    let mut origins: FxHashMap<Value, Option<Value>> = FxHashMap::default();
    while let Some((input, arriving)) = pending.pop() {
        let known = origins.get(&input).copied();
        let origin = arriving.filter(|_| known.is_none_or(|known| known == arriving));
        if origins.insert(input, origin) != Some(origin) {
            pending.extend(receivers[&input].iter().map(|&receiver| (receiver, origin)));
        }
    }
    let mut rewritten = None;
    for input in inputs() {
        if let Some(&Some(origin)) = origins.get(&input)
            && input.is_used(ir)
            && !op.defines_inside(ir, origin)
        {
            ir.replace_all_uses(input, origin);
            rewritten = Some(Rewritten);
        }
    }
    rewritten
}

/// Inputs that are fed by one operand can only go together. Two points of an `scf` op have either
/// the same sources or none in common.
fn erase_unused(builder: &mut Builder, op: Op, arrivals: &[Arrival]) -> Option<Rewritten> {
    let has_unused = |it: &&Arrival| it.inputs.iter().any(|input| !input.is_used(builder));
    let (tied, doomed) = arrivals.iter().filter(has_unused).find_map(|arrival| {
        let tied: Vec<&Arrival> = arrivals
            .iter()
            .filter(|other| other.sources[0].0 == arrival.sources[0].0)
            .collect();
        let is_unused = |index: usize| tied.iter().all(|tied| !tied.inputs[index].is_used(builder));
        let doomed: Vec<bool> = (0..arrival.inputs.len()).map(is_unused).collect();
        doomed.contains(&true).then_some((tied, doomed))
    })?;
    for (source, passed) in &tied[0].sources {
        let operands = source.operands(builder);
        let mut kept = Values::from(&operands[..operands.len() - passed.len()]);
        kept.extend(without::<_, Values>(passed, &doomed));
        builder.set_operands(*source, &kept);
    }
    for arrival in &tied {
        if let RegionSuccessor::Region(region) = arrival.point {
            let (block, first) = (block_of(builder, region), arrival.inputs[0].index(builder));
            builder.erase_arguments(block, |index| index >= first && doomed[index - first]);
        }
    }
    if let Some(exit) = tied
        .iter()
        .find(|arrival| arrival.point == RegionSuccessor::Parent)
    {
        let kept: Values = without(&exit.inputs, &doomed);
        let types: Types = builder.types_of(&kept);
        let new = builder.create_like(op, &types);
        for (old, new) in kept.into_iter().zip(new.results(builder)) {
            builder.replace_all_uses(old, new);
        }
        builder.erase_op(op);
    }
    Some(Rewritten)
}

/// Two inputs at one point are equal if every source passes the same to both.
fn merge_equal(ir: &mut Ir, arrivals: &[Arrival]) -> Option<Rewritten> {
    let mut rewritten = None;
    for arrival in arrivals.iter().filter(|arrival| arrival.inputs.len() > 1) {
        let mut firsts: FxHashMap<Values, Value> = FxHashMap::default();
        for (index, &input) in arrival.inputs.iter().enumerate() {
            let passed = arrival
                .sources
                .iter()
                .map(|(_, passed)| passed[index])
                .collect();
            let first = *firsts.entry(passed).or_insert(input);
            if first != input && input.is_used(ir) {
                ir.replace_all_uses(input, first);
                rewritten = Some(Rewritten);
            }
        }
    }
    rewritten
}
