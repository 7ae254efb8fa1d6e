//! Reading ops.

use std::fmt::Display;
use std::ops::Range;

use super::{Block, Ir, Op, Region, Results, Value};
use crate::constraint::{Subject, accepts};
use crate::context::OpInfo;
use crate::decl::{Arity, Place, Presence, ValueDecl};
use crate::{Attr, Context, Diagnostic, Location, NamedAttr, OpFlag, OpKind, OpView, Type, Types};

impl Op {
    /// Which op it is.
    #[inline]
    pub fn kind(self, ir: &Ir) -> OpKind {
        self.data(ir).kind
    }

    /// What the context knows of its kind, if that is registered.
    #[inline(always)]
    pub(crate) fn info(self, ir: &Ir) -> Option<&OpInfo> {
        ir.info_at(self.data(ir).info)
    }

    /// The registered patterns with it at their root, in the order in which to try them.
    pub(crate) fn patterns(self, ir: &Ir) -> &[crate::Pattern] {
        self.info(ir).map_or(&[], |info| info.patterns(ir))
    }

    /// Its full name, such as `arith.addi`.
    #[inline]
    pub fn name(self, ir: &Ir) -> &'static str {
        self.kind(ir).name()
    }

    /// Whether it has a standard trait.
    #[inline]
    pub fn has(self, ir: &Ir, flag: OpFlag) -> bool {
        self.kind(ir).has(flag)
    }

    /// The op as a `T`: a declared op, a trait or an interface.
    #[inline]
    pub fn cast<T: OpView>(self, ir: &Ir) -> Option<T> {
        T::cast(ir, self)
    }

    /// Whether it is a `T`: a declared op, a trait or an interface.
    #[inline]
    pub fn is<T: OpView>(self, ir: &Ir) -> bool {
        self.cast::<T>(ir).is_some()
    }

    /// Where it came from.
    #[inline]
    pub fn location(self, ir: &Ir) -> Location {
        self.data(ir).location
    }

    /// An error at the op that starts with its name, as in `'arith.addi' op ...`.
    #[cold]
    pub fn error(self, ir: &Ir, message: impl Display) -> Diagnostic {
        Diagnostic::error(
            self.location(ir),
            format_args!("'{}' op {message}", self.name(ir)),
        )
        .within(ir)
    }

    /// Its operands.
    #[inline]
    pub fn operands(self, ir: &Ir) -> &[Value] {
        ir.operands.targets(self.data(ir).operands)
    }

    /// One of its operands.
    #[inline]
    #[track_caller]
    pub fn operand(self, ir: &Ir, index: usize) -> Value {
        match self.operands(ir).get(index) {
            Some(&operand) => operand,
            None => self.lacks(ir, "an operand", index, self.operands(ir).len()),
        }
    }

    /// The types of its operands.
    pub fn operand_types(self, ir: &Ir) -> Types {
        ir.types_of(self.operands(ir))
    }

    /// Its results.
    #[inline]
    pub fn results(self, ir: &Ir) -> Results {
        let span = self.data(ir).results;
        Results(span.start..span.start + span.length)
    }

    /// One of its results.
    #[inline]
    #[track_caller]
    pub fn result_at(self, ir: &Ir, index: usize) -> Value {
        match self.results(ir).nth(index) {
            Some(result) => result,
            None => self.lacks(ir, "a result", index, self.results(ir).len()),
        }
    }

    #[cold]
    #[track_caller]
    fn lacks(self, ir: &Ir, part: &str, index: usize, count: usize) -> ! {
        panic!(
            "expected '{}' to have {part} #{index}, but it has {count}",
            self.name(ir)
        )
    }

    /// The types of its results.
    pub fn result_types(self, ir: &Ir) -> Types {
        ir.types_of_each(self.results(ir))
    }

    /// Whether any of its results is used.
    #[inline]
    pub fn is_used(self, ir: &Ir) -> bool {
        self.results(ir).any(|result| result.is_used(ir))
    }

    /// The positions of the operands in the declared group `group`.
    #[inline(always)]
    pub(crate) fn operand_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let data = self.data(ir);
        let (decl, count) = (data.kind.decl(), data.operands.length as usize);
        let sizes = move || self.property(ir, decl.operand_segments?.into());
        group_range(ir, decl.operands, sizes, count, group)
    }

    /// The operands in the declared group `group`.
    #[inline(always)]
    pub fn operand_group(self, ir: &Ir, group: usize) -> &[Value] {
        &self.operands(ir)[self.operand_range(ir, group)]
    }

    /// The results in the declared group `group`.
    #[inline(always)]
    pub fn result_group(self, ir: &Ir, group: usize) -> Results {
        let (decl, results) = (self.kind(ir).decl(), self.results(ir));
        let sizes = move || self.property(ir, decl.result_segments?.into());
        results.slice(group_range(ir, decl.results, sizes, results.len(), group))
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        ir.successors.targets(self.data(ir).successors)
    }

    /// The positions of the operands that become the arguments of the successor at `index`, if
    /// the op declares them.
    pub(crate) fn successor_operand_range(self, ir: &Ir, index: usize) -> Option<Range<usize>> {
        let (group, nested) = self.successor_group(ir, index)?;
        let range = self.operand_range(ir, group);
        let Some((property, position)) = nested else {
            return Some(range);
        };
        let sizes = self.property(ir, property)?.as_i32_array(ir)?;
        let within = segment(sizes, position, range.len());
        Some(range.start + within.start..range.start + within.end)
    }

    /// [`Op::successor_operand_range`] for each successor in turn, in linear time.
    #[doc(hidden)]
    pub fn successor_operand_ranges(self, ir: &Ir) -> impl Iterator<Item = Option<Range<usize>>> {
        let mut end = 0;
        (0..self.successors(ir).len()).map(move |index| {
            let range = match self.successor_group(ir, index)? {
                (group, Some((property, position @ 1..))) => {
                    let size = self.property(ir, property)?.as_i32_array(ir)?.get(position);
                    let size = size
                        .and_then(|&size| usize::try_from(size).ok())
                        .unwrap_or(0);
                    end..self.operand_range(ir, group).end.min(end + size)
                }
                _ => self.successor_operand_range(ir, index)?,
            };
            end = range.end;
            Some(range)
        })
    }

    /// The operands that become the arguments of the successor at `index`, if the op declares them.
    pub fn successor_operands(self, ir: &Ir, index: usize) -> Option<&[Value]> {
        Some(&self.operands(ir)[self.successor_operand_range(ir, index)?])
    }

    /// Whether the op's declaration lets it pass a value of type `ty` to the successor at `index`.
    #[doc(hidden)]
    pub fn can_pass_to_successor(self, ir: &Ir, index: usize, ty: Type) -> bool {
        self.successor_group(ir, index).is_some_and(|(group, _)| {
            let constraint = &self.kind(ir).decl().operands[group].constraint;
            accepts(ir, &constraint.predicate, Subject::Type(ty))
        })
    }

    /// Whether the op's declaration lets the operand at `index` have the type `ty`.
    #[doc(hidden)]
    pub fn can_take(self, ir: &Ir, index: usize, ty: Type) -> bool {
        let mut groups = self.kind(ir).decl().operands.iter().enumerate();
        groups
            .find(|&(group, _)| self.operand_range(ir, group).contains(&index))
            .is_none_or(|(_, it)| accepts(ir, &it.constraint.predicate, Subject::Type(ty)))
    }

    /// A successor's operand group and, if that is nested, its sizes' property and the position.
    pub(super) fn successor_group(
        self,
        ir: &Ir,
        index: usize,
    ) -> Option<(usize, Option<(usize, usize)>)> {
        let decl = self.kind(ir).decl();
        let declared = index.min(decl.successors.len().checked_sub(1)?);
        let group = usize::from(decl.successors[declared].operands?);
        Some(match decl.operands[group].arity {
            Arity::Nested(property) => (group, Some((property.into(), index - declared))),
            _ => (group, None),
        })
    }

    /// Its regions.
    #[inline]
    pub fn regions(self, ir: &Ir) -> &[Region] {
        ir.region_lists.run(self.data(ir).regions)
    }

    /// One of its regions.
    #[inline]
    #[track_caller]
    pub fn region_at(self, ir: &Ir, index: usize) -> Region {
        match self.regions(ir).get(index) {
            Some(&region) => region,
            None => self.lacks(ir, "a region", index, self.regions(ir).len()),
        }
    }

    /// Its inherent attributes, one slot for each that its kind declares.
    #[inline]
    #[doc(hidden)]
    pub fn properties(self, ir: &Ir) -> &[Option<Attr>] {
        let data = self.data(ir);
        &ir.properties.items[data.properties as usize..][..data.kind.decl().properties.len()]
    }

    /// The property at `index` as it is stored.
    #[inline]
    #[doc(hidden)]
    pub fn property(self, ir: &Ir, index: usize) -> Option<Attr> {
        self.properties(ir)[index]
    }

    /// The property at `index`, or its declared default.
    #[inline]
    #[doc(hidden)]
    pub fn property_or_default(self, ir: &Ir, index: usize) -> Option<Attr> {
        self.property(ir, index)
            .or_else(|| self.default_property(ir, index))
    }

    #[inline(never)]
    fn default_property(self, ir: &Ir, index: usize) -> Option<Attr> {
        match self.kind(ir).decl().properties[index].presence {
            Presence::Default(text) | Presence::OptionalDefault(text) => ir.literal(text),
            Presence::Required | Presence::Optional => None,
        }
    }

    /// The dictionary of its discardable attributes.
    #[inline]
    pub fn attribute_dictionary(self, ir: &Ir) -> Attr {
        self.data(ir).attributes
    }

    /// Its discardable attributes, sorted by name.
    #[inline]
    pub fn attributes(self, ir: &Ir) -> &[NamedAttr] {
        match self.attribute_dictionary(ir) {
            Attr::EMPTY_DICTIONARY => &[],
            dictionary => dictionary.as_dictionary(ir).unwrap_or_default(),
        }
    }

    /// The property with this name or, if there is no such property, the discardable attribute.
    pub fn attribute(self, ir: &Ir, name: &str) -> Option<Attr> {
        if let Some(index) = self.kind(ir).decl().property_index(name) {
            return self.property(ir, index);
        }
        let is_named = |entry: &&NamedAttr| entry.name.as_bytes(ir) == Some(name.as_bytes());
        self.attributes(ir)
            .iter()
            .find(is_named)
            .map(|entry| entry.value)
    }

    /// The block that holds it.
    #[inline]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        self.data(ir).parent
    }

    /// The region that holds it.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The op that holds it.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.block(ir)?.parent(ir)
    }

    /// The op itself, its parent, and so on outward.
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(Some(self), |op| op.parent(ir))
    }

    /// The nearest op around it that is a `T`.
    pub fn enclosing<T: OpView>(self, ir: &Ir) -> Option<T> {
        self.ancestors(ir).skip(1).find_map(|op| op.cast(ir))
    }

    /// Whether `other` is this op or lies within it.
    pub fn contains(self, ir: &Ir, other: Op) -> bool {
        other.ancestors(ir).any(|op| op == self)
    }

    /// Whether `value` is defined within its regions.
    pub fn defines_inside(self, ir: &Ir, value: Value) -> bool {
        value
            .block(ir)
            .and_then(|block| block.parent(ir))
            .is_some_and(|op| self.contains(ir, op))
    }

    /// The next op in its block.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Op> {
        self.data(ir).next
    }

    /// The previous op in its block.
    #[inline]
    pub fn previous(self, ir: &Ir) -> Option<Op> {
        self.data(ir).previous
    }

    /// Whether it comes before `other`, which is in the same block. This takes constant time.
    #[inline]
    pub fn is_before(self, ir: &Ir, other: Op) -> bool {
        debug_assert_eq!(self.block(ir), other.block(ir));
        self.data(ir).order < other.data(ir).order
    }
}

/// Where a declared group lies among `count` values. The range is within bounds even if the op is
/// not valid.
#[inline(always)]
pub(super) fn group_range(
    context: &Context,
    groups: &[ValueDecl],
    sizes: impl FnOnce() -> Option<Attr>,
    count: usize,
    group: usize,
) -> Range<usize> {
    if groups[group].place == Place::Leading && group < count {
        return group..group + 1;
    }
    let spare = (count + 1).saturating_sub(groups.len());
    let (start, length) = match groups[group].place {
        Place::Leading => (group, 1),
        Place::Rest => (group, spare),
        Place::Trailing => (group + spare - 1, 1),
        Place::Counted if count == 0 => (0, 0),
        Place::Counted => return counted_range(context, groups, sizes(), count, group),
    };
    start.min(count)..(start + length).min(count)
}

#[inline(never)]
fn counted_range(
    context: &Context,
    groups: &[ValueDecl],
    sizes: Option<Attr>,
    count: usize,
    group: usize,
) -> Range<usize> {
    if let Some(sizes) = sizes.and_then(|sizes| sizes.as_i32_array(context)) {
        return segment(sizes, group, count);
    }
    let (mut all, mut before) = (0, 0);
    for (index, declared) in groups.iter().enumerate() {
        if !matches!(declared.arity, Arity::One) {
            all += 1;
            before += usize::from(index < group);
        }
    }
    let spare = (count + all).saturating_sub(groups.len());
    let each = if all > 1 { spare / all } else { spare };
    let start = group - before + before * each;
    let length = if groups[group].arity == Arity::One {
        1
    } else {
        each
    };
    start.min(count)..(start + length).min(count)
}

fn segment(sizes: &[i32], index: usize, count: usize) -> Range<usize> {
    let total = |n: usize| {
        sizes
            .iter()
            .take(n)
            .map(|&size| size.max(0) as usize)
            .sum::<usize>()
    };
    total(index).min(count)..total(index + 1).min(count)
}
