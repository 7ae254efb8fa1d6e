//! The names of values and blocks, exactly as MLIR gives them.
//!
//! All the values directly in a region are named before those in any region within it. An inner
//! region starts from the counters and the taken names with which its parent region ended, so
//! siblings reuse names and can be named on different threads. The generic form instead counts
//! through the whole op, from the last region to the first.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::given_names::Given;
use crate::interfaces::OpAsmOpInterface;
use crate::text::PrintOptions;
use crate::{Block, Ir, LocationKind, Op, Region, Value};

/// The names that values are printed with. [`OpAsmOpInterface`] lets an op choose some of them.
pub struct ValueNames<'a> {
    /// The names of the enclosing region, which this table extends.
    outer: Option<&'a ValueNames<'a>>,
    pub(super) is_generic: bool,
    /// The arena, if values are named after their locations.
    pub(super) locations: Option<&'a Ir>,
    /// What it takes to print values under the names that they were given, if any was given one.
    pub(super) given: Option<Box<Given>>,
    pub(super) names: FxHashMap<Value, Name>,
    /// The text of every name.
    pub(super) text: Vec<u8>,
    /// The position of each block that is not the first of its region.
    pub(super) blocks: FxHashMap<Block, u32>,
    /// The names other than numbers in the regions that are open.
    pub(super) taken: FxHashSet<SmallVec<[u8; 16]>>,
    /// Where each of those is in `text`, in the order in which they were taken.
    trail: Vec<Range<usize>>,
    pub(super) counters: Counters,
}

#[derive(Clone, Copy)]
pub(super) struct Name {
    /// Where in `text` a use of the value is spelled, such as `%x#0`.
    start: usize,
    length: u32,
    /// The number of results in the group that the value starts; 0 within a group.
    group: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

impl<'a> ValueNames<'a> {
    /// Names `value`, without the `%`. Characters that a name cannot hold are replaced, and a name
    /// that is taken gets a suffix. The results that follow a named one and have no name of their
    /// own form a group with it. An empty name stands for the next number.
    pub fn set(&mut self, value: Value, name: impl Display) {
        if self.given.is_some() && self.names.contains_key(&value)
            || self.name_after_location(value)
        {
            return;
        }
        let start = self.text.len();
        _ = write!(self.text, "%{name}");
        if self.text.len() == start + 1 {
            self.text.truncate(start);
            return self.number(value);
        }
        self.sanitize(start + 1);
        self.take(value, start);
    }

    /// The names with which the values in `root` are printed, if it is printed alone.
    #[doc(hidden)]
    pub fn as_printed(ir: &'a Ir, root: Op) -> Self {
        Self::of(ir, root, &PrintOptions::default())
    }

    /// How a use of `value` is spelled.
    #[doc(hidden)]
    pub fn of_value(&self, value: Value) -> &str {
        std::str::from_utf8(self.spelling(value)).unwrap_or_default()
    }

    pub(super) fn new(is_generic: bool) -> Self {
        Self {
            outer: None,
            is_generic,
            locations: None,
            given: None,
            names: FxHashMap::default(),
            text: Vec::new(),
            blocks: FxHashMap::default(),
            taken: FxHashSet::default(),
            trail: Vec::new(),
            counters: Counters::default(),
        }
    }

    /// Names everything in `root`, the outermost op that counts.
    pub(super) fn of(ir: &'a Ir, root: Op, options: &PrintOptions) -> Self {
        let mut names = Self::with_options(ir, options);
        if ir.has_names() && !options.ignore_names {
            names.name_as_given(ir, root);
        } else {
            names.name_outermost_results(ir, root);
            names.name_regions(ir, root);
        }
        names
    }

    /// Names only the values directly in `root`, which has one region, if the rest can be left to
    /// [`Self::name_within`].
    pub(super) fn of_outermost(ir: &'a Ir, root: Op, options: &PrintOptions) -> Self {
        if options.generic || ir.has_names() && !options.ignore_names {
            return Self::of(ir, root, options);
        }
        let mut names = Self::with_options(ir, options);
        names.name_outermost_results(ir, root);
        names.name_region(ir, root.region_at(ir, 0));
        names
    }

    /// A table for what is within the ops of the outermost region.
    pub(super) fn inner(&'a self) -> Self {
        Self {
            outer: Some(self),
            locations: self.locations,
            ..Self::new(self.is_generic)
        }
    }

    /// Names what is within `op`, an op of the outermost region, in place of the last such op.
    pub(super) fn name_within(&mut self, ir: &Ir, op: Op) {
        let are_given = self.outer.is_some_and(|outer| outer.given.is_some());
        if self.is_generic || are_given || op.regions(ir).is_empty() {
            return;
        }
        self.release(0);
        self.names.clear();
        self.blocks.clear();
        self.text.clear();
        self.counters = self.outer.map(|outer| outer.counters).unwrap_or_default();
        self.name_regions(ir, op);
    }

    /// Spells `value` as `original` from now on.
    pub(super) fn alias(&mut self, value: Value, original: Value) {
        let (start, text) = (self.text.len(), self.spelling(original).to_vec());
        self.text.extend(text);
        self.record(value, start, 1);
    }

    /// How a use of `value` is spelled.
    #[inline]
    pub(super) fn spelling(&self, value: Value) -> &[u8] {
        self.spelling_of(Some(value))
    }

    /// How a use of `value` is spelled, if there is one.
    #[inline]
    pub(crate) fn spelling_of(&self, value: Option<Value>) -> &[u8] {
        value
            .and_then(|value| self.find(value))
            .map_or(b"<<UNKNOWN SSA VALUE>>", |(text, _)| text)
    }

    /// The name and the size of the group of results that `value` starts.
    #[inline]
    pub(super) fn group(&self, value: Value) -> Option<(&[u8], u32)> {
        match self.find(value)? {
            (_, 0) => None,
            (text, 1) => Some((text, 1)),
            (text, size) => Some((text.strip_suffix(b"#0")?, size)),
        }
    }

    /// The label of `block`, if it is not simply its number.
    #[inline]
    pub(super) fn label(&self, block: Block) -> Option<&[u8]> {
        self.outer.unwrap_or(self).given.as_ref()?.label(block)
    }

    /// The number in the label of `block`, if the block is within the printed op.
    pub(super) fn block_number(&self, ir: &Ir, block: Block) -> Option<u32> {
        let numbered = |names: &ValueNames| names.blocks.get(&block).copied();
        let number = numbered(self).or_else(|| numbered(self.outer?));
        number.or_else(|| (block.is_live(ir) && block.is_entry(ir)).then_some(0))
    }

    #[inline]
    fn find(&self, value: Value) -> Option<(&[u8], u32)> {
        match self.names.get(&value) {
            Some(name) => Some((&self.text[name.start..][..name.length as usize], name.group)),
            None => self.outer?.find(value),
        }
    }

    fn with_options(ir: &'a Ir, options: &PrintOptions) -> Self {
        Self {
            locations: options.names_from_locations.then_some(ir),
            ..Self::new(options.generic)
        }
    }

    fn name_outermost_results(&mut self, ir: &Ir, root: Op) {
        self.name_results(ir, root);
        if !self.is_generic {
            self.counters = Counters::default();
        }
    }

    fn name_regions(&mut self, ir: &Ir, op: Op) {
        let mut pending = Vec::new();
        pending.extend(
            op.regions(ir)
                .iter()
                .map(|&region| (region, self.counters, self.trail.len())),
        );
        while let Some((region, counters, taken)) = pending.pop() {
            self.release(taken);
            if !self.is_generic {
                self.counters = counters;
            }
            let inner = self.name_region(ir, region);
            pending.extend(
                inner
                    .into_iter()
                    .map(|region| (region, self.counters, self.trail.len())),
            );
        }
    }

    /// Names what is directly in `region`, and returns the regions directly in it.
    fn name_region(&mut self, ir: &Ir, region: Region) -> SmallVec<[Region; 8]> {
        let mut inner = SmallVec::new();
        self.ask_for_argument_names(ir, region);
        for (position, block) in region.blocks(ir).enumerate() {
            self.name_block(ir, block, position);
            for op in block.ops(ir) {
                self.name_results(ir, op);
                inner.extend(op.regions(ir).iter().copied());
            }
        }
        inner
    }

    #[inline]
    pub(super) fn ask_for_argument_names(&mut self, ir: &Ir, region: Region) {
        if !self.is_generic
            && let Some(owner) = region
                .parent(ir)
                .and_then(|op| op.cast::<OpAsmOpInterface>(ir))
        {
            owner.name_arguments(ir, region, self);
        }
    }

    /// Numbers the block that is at `position` in its region, and its arguments that have no names.
    #[inline]
    pub(super) fn name_block(&mut self, ir: &Ir, block: Block, position: usize) {
        if position > 0 {
            self.blocks.insert(block, position as u32);
        }
        for &argument in block.arguments(ir) {
            match position {
                _ if self.names.contains_key(&argument) => {}
                0 => self.number_argument(argument),
                _ if self.name_after_location(argument) => {}
                _ => self.number(argument),
            }
        }
    }

    #[inline]
    pub(super) fn name_results(&mut self, ir: &Ir, op: Op) {
        let results = op.results(ir);
        let Some(first) = results.clone().next() else {
            return;
        };
        let known = self.names.len();
        let is_given = self.given.is_some() && self.name_results_as_given(ir, op);
        if !self.is_generic && !is_given {
            self.ask_for_names(ir, op, first);
        }
        if (self.names.len() == known || !self.names.contains_key(&first))
            && !self.name_after_location(first)
        {
            self.number(first);
        }
        if results.len() > 1 {
            self.form_groups(&results.collect::<SmallVec<[Value; 8]>>());
        }
    }

    #[inline]
    fn ask_for_names(&mut self, ir: &Ir, op: Op, first: Value) {
        let kind = op.kind(ir);
        if let Some(name) = kind
            .annotation("ResultName")
            .and_then(|it| it.string("name"))
        {
            self.set(first, name);
        } else if let Some(op) = op.cast::<OpAsmOpInterface>(ir) {
            op.name_results(ir, self);
        } else if let groups @ [_, _, ..] = kind.decl().results {
            for (index, group) in groups.iter().enumerate() {
                if let Some(value) = op.result_group(ir, index).next() {
                    self.set(value, group.name);
                }
            }
        }
    }

    /// Puts each result that has no name into the group of the one before it.
    fn form_groups(&mut self, mut results: &[Value]) {
        while let [leader, rest @ ..] = results {
            let size = 1 + rest
                .iter()
                .take_while(|value| !self.names.contains_key(value))
                .count();
            let (group, later) = results.split_at(size);
            results = later;
            let name = self.names[leader];
            for (index, &value) in group.iter().enumerate().filter(|_| size > 1) {
                let start = self.text.len();
                self.text
                    .extend_from_within(name.start..name.start + name.length as usize);
                self.append("#", index as u32);
                self.record(value, start, if index == 0 { size as u32 } else { 0 });
            }
        }
    }

    /// Names `value` after the first `"name"` in its location, if that is wanted and there is one.
    #[inline]
    fn name_after_location(&mut self, value: Value) -> bool {
        let Some(ir) = self.locations else {
            return false;
        };
        let name = value.location(ir).find(ir, |kind| match kind {
            LocationKind::Name { name, .. } => name.as_bytes(ir),
            _ => None,
        });
        let Some(name @ [_, ..]) = name else {
            return false;
        };
        let start = self.text.len();
        self.text.push(b'%');
        self.text.extend_from_slice(name);
        self.sanitize(start + 1);
        self.take(value, start);
        true
    }

    #[inline]
    pub(super) fn number(&mut self, value: Value) {
        let start = self.text.len();
        loop {
            self.append("%", self.counters.value);
            self.counters.value += 1;
            if self.given.is_none() || self.claim(start) {
                return self.record(value, start, 1);
            }
            self.text.truncate(start);
        }
    }

    fn number_argument(&mut self, value: Value) {
        let (start, number) = (self.text.len(), self.counters.argument);
        self.counters.argument += 1;
        if !self.name_after_location(value) {
            self.append("%arg", number);
            self.take(value, start);
        }
    }

    /// Gives `value` the text from `start` on, with a suffix if that is taken.
    pub(super) fn take(&mut self, value: Value, start: usize) {
        let end = self.text.len();
        while !self.claim(start) {
            self.text.truncate(end);
            self.append("_", self.counters.conflict);
            self.counters.conflict += 1;
        }
        self.trail.push(start..self.text.len());
        self.record(value, start, 1);
    }

    /// Takes the text from `start` on as a name, if it is free.
    #[inline]
    fn claim(&mut self, start: usize) -> bool {
        let name = &self.text[start..];
        self.outer.is_none_or(|outer| !outer.taken.contains(name))
            && self
                .given
                .as_ref()
                .is_none_or(|given| !given.is_reserved(name))
            && self.taken.insert(SmallVec::from_slice(name))
    }

    /// Frees all but the first `kept` of the names that were taken.
    fn release(&mut self, kept: usize) {
        for name in self.trail.drain(kept..) {
            self.taken.remove(&self.text[name]);
        }
    }

    #[inline]
    pub(super) fn record(&mut self, value: Value, start: usize, group: u32) {
        let length = (self.text.len() - start) as u32;
        self.names.insert(
            value,
            Name {
                start,
                length,
                group,
            },
        );
    }

    #[inline(always)]
    fn append(&mut self, prefix: &str, number: u32) {
        self.text.extend_from_slice(prefix.as_bytes());
        self.text
            .extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Makes the text from `start` on a valid name that cannot be taken for a number.
    pub(super) fn sanitize(&mut self, start: usize) {
        let is_valid =
            |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'.' | b'_' | b'-');
        let first = self.text[start];
        if !first.is_ascii_digit() && self.text[start..].iter().all(is_valid) {
            return;
        }
        let name = self.text.split_off(start);
        if first.is_ascii_digit() || !is_valid(&first) && first != b' ' {
            self.text.push(b'_');
        }
        for byte in name {
            match byte {
                b' ' => self.text.push(b'_'),
                _ if is_valid(&byte) => self.text.push(byte),
                _ => _ = write!(self.text, "{byte:X}"),
            }
        }
    }
}
