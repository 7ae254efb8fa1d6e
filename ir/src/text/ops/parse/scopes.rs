//! What the names of values and blocks stand for.
//!
//! A value's name is visible from its definition to the end of its region, also within isolated
//! ops: it is the verifier that refuses such a use. A name that is used before it is defined gets a
//! placeholder, which the next definition of that name replaces. A label belongs to one region.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::names::{Key, Keys, LongNames};
use super::{OpParser, UnresolvedOperand};
use crate::arena::Shift;
use crate::text::Mentioned;
use crate::{Block, Diagnostic, Ir, Location, Result, Type, Use, Value};

pub(super) struct ValueScopes<'a> {
    keys: Keys<'a>,
    visible: FxHashMap<Key, Group>,
    /// The visible names in the order of their definition, and where each was defined.
    trail: Vec<(Key, Location)>,
    /// The placeholders, by name and result number.
    awaited: FxHashMap<(Key, u32), Awaited>,
    /// Uses that no definition can reach any more.
    stranded: Vec<UnresolvedOperand>,
    /// A block in no region, whose arguments are the placeholders.
    placeholders: Block,
    /// In a piece that is read ahead, the names whose regions have ended.
    closed: Option<Vec<Key>>,
}

/// The names that a piece of a block defines, and those that it needs from before it.
pub(super) struct PieceNames {
    long: LongNames,
    /// Those of the results of its outermost ops.
    outermost: Vec<(Key, Location, Group)>,
    inner: Vec<Key>,
    needed: Vec<Awaited>,
    placeholders: Block,
}

/// A block argument, or consecutive results that share a name.
#[derive(Clone, Copy)]
struct Group {
    first: Value,
    count: u32,
}

#[derive(Clone, Copy)]
struct Awaited {
    placeholder: Value,
    first_use: UnresolvedOperand,
}

pub(super) type Labels<'a> = FxHashMap<&'a [u8], Label>;

pub(super) struct Label {
    block: Block,
    /// The offset of the first use, as long as there is no definition.
    undefined_use: Option<usize>,
}

/// What a region's end restores.
pub(super) struct OuterScope<'a> {
    names: usize,
    labels: Labels<'a>,
}

/// The names that were visible outside a region that does not see them.
pub(super) struct Hidden {
    visible: FxHashMap<Key, Group>,
    awaited: FxHashMap<(Key, u32), Awaited>,
}

impl ValueScopes<'_> {
    pub(super) fn new(placeholders: Block) -> Self {
        Self {
            keys: Keys::default(),
            visible: FxHashMap::default(),
            trail: Vec::new(),
            awaited: FxHashMap::default(),
            stranded: Vec::new(),
            placeholders,
            closed: None,
        }
    }

    pub(super) fn of_piece(placeholders: Block) -> Self {
        Self {
            closed: Some(Vec::new()),
            ..Self::new(placeholders)
        }
    }

    /// A piece cannot hold pieces, and does not know which names are awaited before it.
    pub(super) fn can_take_pieces(&self) -> bool {
        self.closed.is_none() && self.awaited.is_empty()
    }

    /// None if a use is stranded.
    pub(super) fn into_piece_names(self) -> Option<PieceNames> {
        let named = |&(key, location)| (key, location, self.visible[&key]);
        self.stranded.is_empty().then_some(PieceNames {
            outermost: self.trail.iter().map(named).collect(),
            inner: self.closed?,
            needed: self.awaited.into_values().collect(),
            long: self.keys.into_long_names(),
            placeholders: self.placeholders,
        })
    }
}

impl<'a> OpParser<'a> {
    /// The value that `operand` names, which must have the type `ty`.
    #[inline]
    pub fn resolve(&mut self, operand: UnresolvedOperand, ty: Type) -> Result<Value> {
        if let Some(resolved) = &mut self.resolved {
            resolved.push((operand, ty));
        }
        let key = self.key_of(operand);
        let Some(&group) = self.values.visible.get(&key) else {
            return self.await_value(operand, ty);
        };
        if operand.number >= group.count {
            let message = "reference to invalid result number";
            return Err(Diagnostic::error(operand.location(), message));
        }
        let value = self.member(group, operand.number);
        if value.ty(self.ir) != ty {
            return Err(self.conflicting_use(operand, ty, value, self.definition_of(key)));
        }
        Ok(value)
    }

    /// Gives the name `name` to `first` and the `count - 1` results after it.
    #[inline]
    pub(super) fn define(&mut self, name: UnresolvedOperand, first: Value, count: u32) -> Result {
        let (key, group) = (self.key_of(name), Group { first, count });
        match self.values.visible.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert(group),
            Entry::Occupied(_) => self.redefine(name, key, group)?,
        }
        self.values.trail.push((key, name.location()));
        let written = name.start..name.start + name.length as usize;
        self.mention_at(Mentioned::ValueDefinition(first, count), written);
        if self.values.awaited.is_empty() {
            return Ok(());
        }
        self.replace_placeholders(name, key, group)
    }

    /// Where `name` was defined or, failing that, first used.
    pub(super) fn earlier_mention(&mut self, name: UnresolvedOperand) -> Option<Location> {
        let key = self.key_of(name);
        if self.values.visible.contains_key(&key) {
            return Some(self.definition_of(key));
        }
        Some(self.values.awaited.get(&(key, 0))?.first_use.location())
    }

    /// The value for each that a piece needs. None if one is not there as the piece uses it, or if
    /// the piece defines a name that is taken.
    pub(super) fn bind_piece(&mut self, names: &PieceNames, piece: &Ir) -> Option<Vec<Value>> {
        let (source, values) = (self.parser.lexer.bytes, &mut self.values);
        let outermost = names.outermost.iter().map(|entry| &entry.0);
        if !values.visible.is_empty()
            && outermost.chain(&names.inner).any(|&key| {
                let key = values.keys.translate(source, &names.long, key);
                values.visible.contains_key(&key)
            })
        {
            return None;
        }
        let bind = |awaited: &Awaited| {
            let (key, number) = (self.key_of(awaited.first_use), awaited.first_use.number);
            let group = self.values.visible.get(&key);
            let value = self.member(*group.filter(|group| number < group.count)?, number);
            (value.ty(self.ir) == awaited.placeholder.ty(piece)).then_some(value)
        };
        names.needed.iter().map(bind).collect()
    }

    /// Puts what [`Self::bind_piece`] found in the place of the placeholders of a piece that has
    /// been appended, and makes its names visible.
    pub(super) fn adopt_names(&mut self, names: PieceNames, bound: &[Value], shift: Shift) {
        let mut uses: Vec<Use> = Vec::new();
        for (awaited, &value) in names.needed.iter().zip(bound) {
            // The earliest first, which leaves the value's uses in the usual order.
            uses.extend(shift.value(awaited.placeholder).uses(self.ir));
            while let Some(used) = uses.pop() {
                self.ir.set_operand(used.op, used.index, value);
            }
        }
        self.ir.erase_block(shift.block(names.placeholders));
        let (source, values) = (self.parser.lexer.bytes, &mut self.values);
        for (key, location, group) in names.outermost {
            let key = values.keys.translate(source, &names.long, key);
            let first = shift.value(group.first);
            values.visible.insert(key, Group { first, ..group });
            values.trail.push((key, location));
        }
    }

    /// The block that the next token, a label, refers to.
    pub(super) fn use_label(&mut self) -> Block {
        let (name, offset) = (self.spelling(), self.token.start);
        self.bump();
        let forward = || Label {
            block: self.ir.create_block(),
            undefined_use: Some(offset),
        };
        let block = self.labels.entry(name).or_insert_with(forward).block;
        self.mention(Mentioned::Label(block), offset);
        block
    }

    /// The block that the next token, a label, starts.
    pub(super) fn define_label(&mut self) -> Result<Block> {
        let (name, location) = (self.spelling(), self.location());
        let (start, block) = (self.token.start, self.use_label());
        self.mention(Mentioned::LabelDefinition(block), start);
        match self
            .labels
            .get_mut(name)
            .and_then(|label| label.undefined_use.take())
        {
            Some(_) => Ok(block),
            None => {
                let message = format_args!("redefinition of block '{}'", name.escape_ascii());
                self.tolerate(Diagnostic::error(location, message))?;
                Ok(block)
            }
        }
    }

    pub(super) fn open_scope(&mut self) -> OuterScope<'a> {
        let start = self.previous_end;
        self.mention_at(Mentioned::ScopeStart, start..start);
        OuterScope {
            names: self.values.trail.len(),
            labels: std::mem::take(&mut self.labels),
        }
    }

    pub(super) fn close_scope(&mut self, outer: OuterScope<'a>) -> Result {
        let end = self.token.start;
        self.mention_at(Mentioned::ScopeEnd, end..end);
        let labels = std::mem::replace(&mut self.labels, outer.labels);
        if let Some(offset) = labels
            .values()
            .filter_map(|label| label.undefined_use)
            .min()
        {
            let location = self.location_at(offset);
            self.tolerate(Diagnostic::error(
                location,
                "reference to an undefined block",
            ))?;
        }
        let values = &mut self.values;
        let ended = values.trail.drain(outer.names..).map(|entry| entry.0);
        let is_most = outer.names == 0 && 8 * ended.len() > values.visible.capacity();
        if is_most {
            values.visible.clear();
        }
        for key in ended {
            if !is_most {
                values.visible.remove(&key);
            }
            if let Some(closed) = &mut values.closed {
                closed.push(key);
            }
        }
        Ok(())
    }

    /// Leaves only `kept` visible, until [`Self::reveal`].
    pub(super) fn hide_all_but(&mut self, kept: &[UnresolvedOperand]) -> Hidden {
        let (mut visible, mut awaited) = (FxHashMap::default(), FxHashMap::default());
        for &operand in kept {
            let key = self.key_of(operand);
            visible.extend(self.values.visible.get_key_value(&key));
            awaited.extend(self.values.awaited.get_key_value(&(key, operand.number)));
        }
        Hidden {
            visible: std::mem::replace(&mut self.values.visible, visible),
            awaited: std::mem::replace(&mut self.values.awaited, awaited),
        }
    }

    pub(super) fn reveal(&mut self, hidden: Hidden) {
        let values = &mut self.values;
        values.visible = hidden.visible;
        for (key, inner) in std::mem::replace(&mut values.awaited, hidden.awaited) {
            if values
                .awaited
                .get(&key)
                .is_none_or(|outer| outer.placeholder != inner.placeholder)
            {
                values.stranded.push(inner.first_use);
            }
        }
    }

    /// Fails if a value that was used has not been defined by the end of the file.
    pub(super) fn finish_values(&mut self) -> Result {
        let uses = self
            .values
            .awaited
            .values()
            .map(|awaited| awaited.first_use)
            .chain(self.values.stranded.iter().copied());
        if let Some(operand) = uses.min_by_key(|operand| operand.start) {
            return Err(Diagnostic::error(
                operand.location(),
                "use of undeclared SSA value name",
            ));
        }
        self.ir.erase_block(self.values.placeholders);
        Ok(())
    }

    #[inline(always)]
    fn key_of(&mut self, name: UnresolvedOperand) -> Key {
        self.values.keys.of(self.parser.lexer.bytes, name)
    }

    #[inline]
    fn member(&self, group: Group, number: u32) -> Value {
        match number {
            0 => group.first,
            _ => {
                let op = group
                    .first
                    .defining_op(self.ir)
                    .expect("only results form groups");
                op.result_at(self.ir, group.first.index(self.ir) + number as usize)
            }
        }
    }

    fn await_value(&mut self, operand: UnresolvedOperand, ty: Type) -> Result<Value> {
        let (key, block) = (
            (self.key_of(operand), operand.number),
            self.values.placeholders,
        );
        let awaited = *self.values.awaited.entry(key).or_insert_with(|| Awaited {
            placeholder: self.ir.add_argument(block, ty, operand.location()),
            first_use: operand,
        });
        if awaited.placeholder.ty(self.ir) != ty {
            let earlier = awaited.first_use.location();
            return Err(self.conflicting_use(operand, ty, awaited.placeholder, earlier));
        }
        Ok(awaited.placeholder)
    }

    fn replace_placeholders(&mut self, name: UnresolvedOperand, key: Key, group: Group) -> Result {
        for number in 0..group.count {
            let Some(awaited) = self.values.awaited.remove(&(key, number)) else {
                continue;
            };
            let value = self.member(group, number);
            let (defined, used) = (value.ty(self.ir), awaited.placeholder.ty(self.ir));
            if defined != used {
                let [defined, used] = [defined, used].map(|ty| ty.display(self.ir).to_string());
                let (location, name) = (name.location(), self.name_of(name).escape_ascii());
                let message =
                    format!("definition of SSA value '{name}#{number}' has type '{defined}'");
                let note = format!("previously used here with type '{used}'");
                let error = Diagnostic::error(location, message);
                self.tolerate(error.with_note(awaited.first_use.location(), note))?;
                continue;
            }
            self.ir.replace_all_uses(awaited.placeholder, value);
        }
        Ok(())
    }

    /// Where a visible name was defined. This is slow: it is for the first error.
    fn definition_of(&self, key: Key) -> Location {
        if self.has_recovered() {
            return Location::UNKNOWN;
        }
        let definition = self.values.trail.iter().rfind(|entry| entry.0 == key);
        definition.map_or(Location::UNKNOWN, |entry| entry.1)
    }

    #[cold]
    fn redefine(&mut self, name: UnresolvedOperand, key: Key, group: Group) -> Result {
        let text = self.name_of(name).escape_ascii();
        let error = Diagnostic::error(
            name.location(),
            format!("redefinition of SSA value '{text}'"),
        );
        self.tolerate(error.with_note(self.definition_of(key), "previously defined here"))?;
        self.values.visible.insert(key, group);
        Ok(())
    }

    #[cold]
    fn conflicting_use(
        &self,
        operand: UnresolvedOperand,
        wanted: Type,
        value: Value,
        earlier: Location,
    ) -> Diagnostic {
        let message = format!(
            "use of value '{}' expects different type than prior uses: '{}' vs '{}'",
            self.name_of(operand).escape_ascii(),
            wanted.display(self.ir),
            value.ty(self.ir).display(self.ir),
        );
        Diagnostic::error(operand.location(), message).with_note(earlier, "prior use here")
    }
}
