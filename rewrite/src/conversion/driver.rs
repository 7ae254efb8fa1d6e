//! Visits each op once, and the ops that its pattern makes right after it.

use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::{Builder, Change, DeclaredOp, Diagnostic, Ir, KindCache, Op, OpKind, Result, Value};

use super::{Conversion, Converter, Legality, Lowering, Rule, no_pattern, structure};
use crate::id_set::IdSet;

/// How many patterns may lead from an op of the input to a legal op.
const MAX_STEPS: u8 = 64;

/// What the conversion says about one kind of op.
struct Plan<'a, S> {
    legality: Legality,
    rule: Option<&'a Rule>,
    patterns: &'a [Lowering<S>],
}

pub(super) struct Driver<'a, S> {
    conversion: &'a Conversion<S>,
    converter: Converter<'a, S>,
    plans: KindCache<Plan<'a, S>>,
    /// The live ops that have had their turn or are waiting for it.
    seen: IdSet,
}

impl<'a, S> Driver<'a, S> {
    pub(super) fn new(conversion: &'a Conversion<S>, state: &'a mut S) -> Self {
        Self {
            conversion,
            converter: Converter::new(state, &conversion.types, conversion.obstacle),
            plans: KindCache::default(),
            seen: IdSet::default(),
        }
    }

    /// Converts some of `tops`, which are in textual order, with the ops within them, and takes them off it.
    /// It starts where the conversion does, and takes no more once it has `enough` ops.
    pub(super) fn run(&mut self, ir: &mut Ir, tops: &mut &[Op], enough: usize) -> Result {
        let (mut pending, backwards) = (Vec::new(), self.conversion.backwards);
        let take = if backwards {
            <[_]>::split_off_last
        } else {
            <[_]>::split_off_first
        };
        while pending.len() < enough
            && let Some(top) = take(tops)
        {
            let (start, mut walk) = (pending.len(), top.walk(ir));
            while let Some(op) = walk.next() {
                pending.push((op, 0));
                if !op.regions(ir).is_empty() && self.conversion.closed.contains(&op.kind(ir)) {
                    walk.skip_regions();
                }
            }
            if backwards {
                pending[start..].reverse();
            }
        }
        pending.reverse();
        self.seen.make_room(pending.len());
        pending
            .iter()
            .for_each(|(op, _)| _ = self.seen.insert(op.id()));
        let mut stuck = ir.with_journal(|ir| self.work_through(ir, pending))?;

        // An op that could not be converted may have gone with the op around it, or with its user.
        if self.conversion.backwards {
            stuck.reverse();
        }
        match stuck.into_iter().find(|(op, _)| op.is_live(ir)) {
            Some((op, reason)) => Err(reason.within(ir).with_prefix(format_args!(
                "failed to legalize operation '{}': ",
                op.name(ir)
            ))),
            None => Ok(()),
        }
    }

    /// Returns the illegal ops that no pattern converted, each with the reason.
    fn work_through(
        &mut self,
        ir: &mut Ir,
        mut pending: Vec<(Op, u8)>,
    ) -> Result<Vec<(Op, Diagnostic)>> {
        let (mut changes, mut stuck) = (Vec::new(), Vec::new());
        while let Some((op, steps)) = pending.pop() {
            if !op.is_live(ir) {
                continue;
            }
            let plan = (self.plans).get(op.kind(ir), |kind| Plan::new(self.conversion, kind));
            let legality = plan.rule.map_or(plan.legality, |rule| rule(ir, op));
            let stays = legality == Legality::Legal
                || legality == Legality::Optional && plan.patterns.is_empty();
            let is_structural = stays
                && self.conversion.is_structural
                && structure::is_needed(ir, &mut self.converter, op);
            if stays && !is_structural {
                continue;
            }
            if steps == MAX_STEPS {
                let message = format_args!(
                    "is still not legal after {MAX_STEPS} patterns, which probably form a cycle"
                );
                return Err(op.error(ir, message));
            }
            let traced = ir.trace().as_ref().map(String::len);
            let traced = traced.map(|length| (op.name(ir), op.location(ir), ir.revision(), length));
            if is_structural {
                // Its neighbours are converted to match, so it may neither stay nor have a second turn.
                match structure::convert(&mut Builder::before(ir, op), &mut self.converter, op) {
                    Ok(new) => new
                        .into_iter()
                        .for_each(|new| _ = self.seen.insert(new.id())),
                    Err(reason) => stuck.push((op, reason)),
                }
            } else if let Err(reason) = convert(plan.patterns, ir, &mut self.converter, op)
                && legality == Legality::Illegal
            {
                stuck.push((op, reason));
            }
            if let Some(fault) = self.converter.fault.take() {
                return Err(fault.within(ir));
            }
            // A declared pattern has written a line of its own.
            if let Some((name, location, revision, length)) = traced
                && revision != ir.revision()
                && ir.trace().as_ref().map(String::len) == Some(length)
            {
                let line = format!("// converted '{name}' at {}\n", location.display(ir));
                ir.trace().get_or_insert_default().push_str(&line);
            }
            ir.take_changes(&mut changes);
            let start = pending.len();
            for &change in &changes {
                match change {
                    Change::Inserted(new) if self.seen.insert(new.id()) => {
                        pending.push((new, steps + 1))
                    }
                    Change::Erased(old) => self.seen.remove(old.id()),
                    _ => {}
                }
            }
            if !self.conversion.backwards {
                pending[start..].reverse();
            }
        }
        self.converter.finish(ir);
        ir.take_changes(&mut changes);
        for change in changes {
            if let Change::Erased(cast) = change {
                self.seen.remove(cast.id());
            }
        }
        Ok(stuck)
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
    // What replaces such an op may be its own result, which goes with it.
    let is_used_within = |result: Value| result.users(ir).any(|user| op.contains(ir, user));
    if op.parent_region(ir).is_some_and(|it| it.is_graph(ir)) && op.results(ir).any(is_used_within)
    {
        return Err(Diagnostic::error(op.location(ir), "it uses its own result"));
    }
    converter.enter(ir, op)?;
    let mut apply = |pattern: &Lowering<S>| pattern(&mut Builder::before(ir, op), converter, op);
    if others.iter().any(|pattern| apply(pattern).is_ok()) {
        Ok(())
    } else {
        apply(last)
    }
}

impl<S> Clone for Plan<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Plan<'_, S> {}
