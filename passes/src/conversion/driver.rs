//! Visits each op once, and the ops that its pattern makes right after it.

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::{Builder, Change, DeclaredOp, Ir, Op, OpKind, Result};

use super::{Conversion, Converter, Legality, Lowering, Rule, no_pattern};
use crate::id_set::IdSet;

/// How many patterns may lead from an op of the input to a legal op.
const MAX_STEPS: u8 = 64;

/// What the conversion says about one kind of op.
struct Plan<'a, S> {
    legality: Legality,
    rule: Option<&'a Rule>,
    patterns: &'a [Lowering<S>],
}

pub(super) fn run<S>(conversion: &Conversion<S>, ir: &mut Ir, root: Op, state: &mut S) -> Result {
    let mut converter = Converter::new(state, conversion.types.as_deref(), conversion.obstacle);
    let mut plans: FxHashMap<OpKind, Plan<S>> = FxHashMap::default();
    let mut pending: Vec<(Op, u8)> = root.walk(ir).skip(1).map(|op| (op, 0)).collect();
    if !conversion.closed.is_empty() {
        let is_closed = |op: &Op| conversion.closed.contains(&op.kind(ir));
        let closed = root.walk(ir).filter(is_closed);
        let hidden: FxHashSet<Op> = closed.flat_map(|op| op.walk(ir).skip(1)).collect();
        pending.retain(|(op, _)| !hidden.contains(op));
    }
    if !conversion.backwards {
        pending.reverse();
    }
    let mut seen = IdSet::for_about(pending.len());
    pending.iter().for_each(|(op, _)| _ = seen.insert(op.id()));
    let (mut changes, mut stuck) = (Vec::new(), Vec::new());

    while let Some((op, steps)) = pending.pop() {
        if !op.is_live(ir) {
            continue;
        }
        let plan = plans
            .entry(op.kind(ir))
            .or_insert_with_key(|&kind| Plan::new(conversion, kind));
        let legality = plan.rule.map_or(plan.legality, |rule| rule(ir, op));
        if legality == Legality::Legal || legality == Legality::Optional && plan.patterns.is_empty()
        {
            continue;
        }
        if steps == MAX_STEPS {
            return Err(op.error(
                ir,
                format_args!(
                    "is still not legal after {MAX_STEPS} patterns, which probably form a cycle"
                ),
            ));
        }
        if let Err(reason) = convert(plan.patterns, ir, &mut converter, op)
            && legality == Legality::Illegal
        {
            stuck.push((op, reason));
        }
        ir.take_changes(&mut changes);
        let start = pending.len();
        for &change in &changes {
            if let Change::Inserted(new) = change
                && seen.insert(new.id())
            {
                pending.push((new, steps + 1));
            }
        }
        if !conversion.backwards {
            pending[start..].reverse();
        }
    }
    converter.finish(ir);

    // An op that could not be converted may have gone with the op around it, or with its user.
    if conversion.backwards {
        stuck.reverse();
    }
    match stuck.into_iter().find(|(op, _)| op.is_live(ir)) {
        Some((op, reason)) => Err(reason.with_prefix(format_args!(
            "failed to legalize operation '{}': ",
            op.name(ir)
        ))),
        None => Ok(()),
    }
}

impl<'a, S> Plan<'a, S> {
    fn new(conversion: &'a Conversion<S>, kind: OpKind) -> Self {
        let marked = conversion.dialects.get(kind.dialect()).copied();
        let is_cast = kind == UnrealizedConversionCastOp::op_kind();
        Self {
            legality: if is_cast {
                Legality::Legal
            } else {
                marked.unwrap_or(conversion.default)
            },
            rule: conversion.ops.get(&kind),
            patterns: conversion
                .patterns
                .get(kind.name())
                .map_or(&[], Vec::as_slice),
        }
    }
}

/// Applies the first pattern that can be; fails with the last one's reason.
fn convert<S>(
    patterns: &[Lowering<S>],
    ir: &mut Ir,
    converter: &mut Converter<S>,
    op: Op,
) -> Result {
    let Some((last, others)) = patterns.split_last() else {
        return Err(no_pattern(ir, op));
    };
    converter.enter(ir, op)?;
    let mut apply = |pattern: &Lowering<S>| pattern(&mut Builder::before(ir, op), converter, op);
    if others.iter().any(|pattern| apply(pattern).is_ok()) {
        Ok(())
    } else {
        apply(last)
    }
}
