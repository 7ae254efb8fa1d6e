//! Whether the printed text has all that the input has, op by op.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::{Part, Reading, Token};
use crate::text::ops::Item;
use crate::{Attr, Block, Child, Ir, Location, Op, Value};

#[derive(Default)]
pub(super) struct Comparison {
    /// The part of the output that each part of the input became.
    pub(super) counterparts: FxHashMap<Part, Part>,
    /// The ops and definitions of the input that have lost something.
    pub(super) changed: Vec<Part>,
}

pub(super) fn compare(ir: &Ir, input: &Reading, output: &Reading) -> Comparison {
    let mut comparer = Comparer {
        ir,
        input,
        output,
        values: FxHashMap::default(),
        ops: Vec::new(),
        result: Comparison::default(),
    };
    comparer.pair(input.root, output.root);
    for (old, new) in std::mem::take(&mut comparer.ops) {
        if !comparer.is_same_op(old, new) {
            comparer.blame(old);
        }
    }
    for (index, items) in input
        .written
        .items
        .iter()
        .zip(&output.written.items)
        .enumerate()
    {
        let (Item::Definition(old, _), Item::Definition(new, _)) = items else {
            continue;
        };
        let part = Part::Definition(index);
        comparer.result.counterparts.insert(part, part);
        if old
            .zip(*new)
            .is_some_and(|(old, new)| !comparer.is_same(old.1, new.1))
        {
            comparer.result.changed.push(part);
        }
    }
    let Comparison {
        counterparts,
        mut changed,
    } = comparer.result;
    let kept: FxHashSet<_> = names(output).into_iter().collect();
    for (part, name) in names(input) {
        if counterparts
            .get(&part)
            .is_some_and(|&new| !kept.contains(&(new, name)))
        {
            changed.push(part);
        }
    }
    Comparison {
        counterparts,
        changed,
    }
}

/// Each name of a value or an alias, with the innermost op or definition that it is written in.
fn names<'a>(reading: &Reading<'a>) -> Vec<(Part, &'a [u8])> {
    let owners = reading
        .places
        .iter()
        .filter(|(part, _)| matches!(part, Part::Op(_) | Part::Definition(_)));
    let mut later: Vec<_> = owners.collect();
    later.sort_by_key(|(_, place)| std::cmp::Reverse(place.start));
    let (mut open, mut names) = (Vec::new(), Vec::new());
    for (token, range) in reading.tokens() {
        open.extend(std::iter::from_fn(|| {
            later.pop_if(|(_, place)| place.start <= range.start)
        }));
        while open.pop_if(|(_, place)| place.end <= range.start).is_some() {}
        if let (Token::Name, Some(&(&owner, _))) = (token, open.last()) {
            names.push((owner, &reading.text[range]));
        }
    }
    names
}

struct Comparer<'a> {
    ir: &'a Ir,
    input: &'a Reading<'a>,
    output: &'a Reading<'a>,
    values: FxHashMap<Value, Value>,
    ops: Vec<(Op, Op)>,
    result: Comparison,
}

impl Comparer<'_> {
    /// Pairs the two ops and, if they have the same shape, all that is in them.
    fn pair(&mut self, old: Op, new: Op) {
        let ir = self.ir;
        self.result
            .counterparts
            .insert(Part::Op(old), Part::Op(new));
        self.values.extend(old.results(ir).zip(new.results(ir)));
        let size = |block: Block| (block.argument_types(ir).len(), block.ops(ir).count());
        let shape = |op: Op| {
            Vec::from_iter(
                op.regions(ir)
                    .iter()
                    .map(|it| Vec::from_iter(it.blocks(ir).map(size))),
            )
        };
        if shape(old) != shape(new) {
            return self.blame(old);
        }
        self.ops.push((old, new));
        for (&old, &new) in old.regions(ir).iter().zip(new.regions(ir)) {
            self.result
                .counterparts
                .insert(Part::Region(old), Part::Region(new));
            for (old, new) in old.blocks(ir).zip(new.blocks(ir)) {
                self.result
                    .counterparts
                    .insert(Part::Label(old), Part::Label(new));
                self.values.extend(
                    old.arguments(ir)
                        .iter()
                        .copied()
                        .zip(new.arguments(ir).iter().copied()),
                );
                old.ops(ir)
                    .zip(new.ops(ir))
                    .for_each(|(old, new)| self.pair(old, new));
            }
        }
    }

    /// Has the op copied; or, if the output does not spell it out, the nearest op around it that it does.
    fn blame(&mut self, op: Op) {
        let is_in_both = |op: &Op| {
            let new = self.result.counterparts.get(&Part::Op(*op));
            self.input.written.ops.contains_key(op)
                && new.is_some_and(|new| self.output.places.contains_key(new))
        };
        let nearest = op.ancestors(self.ir).find(is_in_both);
        self.result.changed.push(Part::Op(nearest.unwrap_or(op)));
    }

    fn is_same_op(&self, old: Op, new: Op) -> bool {
        let ir = self.ir;
        let arguments = |op: Op| {
            let blocks = op
                .regions(ir)
                .iter()
                .flat_map(move |region| region.blocks(ir));
            blocks.flat_map(move |block| block.arguments(ir).iter().copied())
        };
        let is_same_value = |(old, new): (Value, Value)| {
            self.is_same(old.ty(ir), new.ty(ir))
                && self.is_same_location(old.location(ir), new.location(ir))
        };
        let is_same_slot = |(old, new): (&Option<Attr>, &Option<Attr>)| match (*old, *new) {
            (Some(old), Some(new)) => self.is_same(old, new),
            _ => old == new,
        };
        let successor = |&block: &Block| self.result.counterparts.get(&Part::Label(block)).copied();
        let is_hidden = !self.output.written.ops.contains_key(&new);
        let has_name = |value: Value| value.name(ir).is_some();
        old.kind(ir) == new.kind(ir)
            && old
                .operands(ir)
                .iter()
                .map(|it| self.values.get(it))
                .eq(new.operands(ir).iter().map(Some))
            && old
                .successors(ir)
                .iter()
                .map(successor)
                .eq(new.successors(ir).iter().map(|&it| Some(Part::Label(it))))
            && old
                .properties(ir)
                .iter()
                .zip(new.properties(ir))
                .all(is_same_slot)
            && self.is_same(old.attribute_dictionary(ir), new.attribute_dictionary(ir))
            && self.is_same_location(old.location(ir), new.location(ir))
            && old.results(ir).len() == new.results(ir).len()
            && old.results(ir).zip(new.results(ir)).all(is_same_value)
            && arguments(old).zip(arguments(new)).all(is_same_value)
            && !(is_hidden && old.results(ir).any(has_name))
    }

    /// A location that is not stated is a position in the text, which moves.
    fn is_same_location(&self, old: Location, new: Location) -> bool {
        let stated = |location| self.input.written.states(self.ir, location);
        match (stated(old), stated(new)) {
            (true, true) => self.is_same(old, new),
            (old, new) => old == new,
        }
    }

    /// Each reading has resources and distinct attributes of its own, so those are compared as text.
    fn is_same(&self, old: impl Into<Child>, new: impl Into<Child>) -> bool {
        let (old, new) = (old.into(), new.into());
        let text = |child: Child| {
            crate::text::print::display(self.ir, move |printer| printer.child(child)).to_string()
        };
        old == new || old.nesting(self.ir).has_nameable && text(old) == text(new)
    }
}
