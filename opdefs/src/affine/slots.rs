//! Finds an op's maps and sets, and their operands, from its `AffineMaps` annotation.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;
use toy_ir::affine::AffineMap;
use toy_ir::{Attr, Ir, Op, OpKind, Value, Values};

use super::{AffineValueMap, division_by_non_positive};

/// One map or set of an op. A set is seen as the map to its constraints' expressions.
pub(super) struct Slot<'a> {
    name: &'static str,
    pub map: Cow<'a, AffineMap>,
    /// The positions of its inputs among the op's operands.
    pub inputs: Range<usize>,
}

/// The names of the attributes that hold the maps of such an op.
pub(super) fn names(kind: OpKind) -> impl Iterator<Item = &'static str> + Clone {
    let names = kind
        .annotation("AffineMaps")
        .and_then(|layout| layout.string("names"));
    names.unwrap_or_default().split_ascii_whitespace()
}

/// The op's maps, up to the first that is missing or short of operands. A valid op has them all.
pub(super) fn of(ir: &Ir, op: Op) -> SmallVec<[Slot<'_>; 3]> {
    let layout = op.kind(ir).annotation("AffineMaps");
    let field = |name| layout.and_then(|layout| layout.integer(name)).unwrap_or(0) as usize;
    let (mut start, gap) = (field("first"), field("gap"));
    let slot = |name| {
        let attr = op.attribute(ir, name)?;
        let map = attr
            .as_affine_map(ir)
            .map(Cow::Borrowed)
            .or_else(|| Some(Cow::Owned(attr.as_integer_set(ir)?.to_map())))?;
        let inputs = start..start + map.input_count();
        start = inputs.end + gap;
        (inputs.end <= op.operands(ir).len()).then_some(Slot { name, map, inputs })
    };
    names(op.kind(ir)).map_while(slot).collect()
}

/// The property `map` of an op that is declared with one.
pub(super) fn map_of(ir: &Ir, op: Op) -> &AffineMap {
    let map = op
        .attribute(ir, "map")
        .and_then(|map| map.as_affine_map(ir));
    map.expect("the op is declared with the property 'map'")
}

/// Lets `change` work on each of the op's maps, which it gets with its position, and says whether
/// any came out different. A change that brings in a divisor below one is not made: the op may never
/// run with that value, but it could no longer be lowered.
pub(super) fn update(
    ir: &mut Ir,
    op: Op,
    change: impl FnMut(&Ir, usize, &mut AffineValueMap),
) -> bool {
    let is_wanted =
        |old: &AffineMap, new: &AffineMap| !has_bad_divisor(new) || has_bad_divisor(old);
    update_if(ir, op, is_wanted, change)
}

/// The same, where `is_wanted` judges each change by the old map and the new.
pub(super) fn update_if(
    ir: &mut Ir,
    op: Op,
    is_wanted: impl Fn(&AffineMap, &AffineMap) -> bool,
    mut change: impl FnMut(&Ir, usize, &mut AffineValueMap),
) -> bool {
    let mut changes = Vec::new();
    // From the last, so that the operands of the others stay in their places.
    for (position, slot) in of(ir, op).iter().enumerate().rev() {
        let mut new = slot.value_map(ir, op);
        change(ir, position, &mut new);
        if (new.map != *slot.map || new.operands[..] != *slot.operands(ir, op))
            && is_wanted(&slot.map, &new.map)
        {
            changes.push((position, slot.name, slot.inputs.clone(), new));
        }
    }
    let changed = !changes.is_empty();
    for (position, name, inputs, new) in changes {
        set(ir, op, position, name, inputs, new);
    }
    changed
}

fn has_bad_divisor(map: &AffineMap) -> bool {
    let mut results = map.results().iter();
    results.any(|result| division_by_non_positive(result).is_some())
}

impl Slot<'_> {
    pub(super) fn operands<'a>(&self, ir: &'a Ir, op: Op) -> &'a [Value] {
        &op.operands(ir)[self.inputs.clone()]
    }

    pub(super) fn value_map(&self, ir: &Ir, op: Op) -> AffineValueMap {
        AffineValueMap::new(AffineMap::clone(&self.map), self.operands(ir, op))
    }
}

fn set(
    ir: &mut Ir,
    op: Op,
    position: usize,
    name: &str,
    inputs: Range<usize>,
    new: AffineValueMap,
) {
    let attr = match op
        .attribute(ir, name)
        .and_then(|old| old.as_integer_set(ir))
    {
        Some(set) => Attr::integer_set(ir, set.with_map(&new.map)),
        None => Attr::affine_map(ir, new.map),
    };
    ir.set_attribute(op, name, Some(attr));
    if op.attribute(ir, "operandSegmentSizes").is_some() {
        ir.set_operand_group(op, position, &new.operands);
    } else {
        let old = op.operands(ir);
        let parts = [&old[..inputs.start], &new.operands, &old[inputs.end..]];
        let operands: Values = parts.into_iter().flatten().copied().collect();
        ir.set_operands(op, &operands);
    }
}
