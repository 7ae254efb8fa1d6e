//! What the names of values and blocks stand for.
//!
//! A value's name is visible from its definition to the end of its region, also within isolated
//! ops: it is the verifier that refuses such a use. A name that is used before it is defined gets a
//! placeholder, which the next definition of that name replaces. A label belongs to one region.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{OpParser, UnresolvedOperand};
use crate::text::Mentioned;
use crate::{Block, Diagnostic, Location, Result, Type, Value};

pub(super) struct ValueScopes<'a> {
    visible: FxHashMap<&'a [u8], Group>,
    /// The visible names in the order of their definition.
    trail: Vec<&'a [u8]>,
    /// The placeholders, by name and result number.
    awaited: FxHashMap<(&'a [u8], u32), Awaited>,
    /// Uses that no definition can reach any more.
    stranded: Vec<UnresolvedOperand>,
    /// A block in no region, whose arguments are the placeholders.
    placeholders: Block,
}

/// A block argument, or consecutive results that share a name.
#[derive(Clone, Copy)]
struct Group {
    first: Value,
    count: u32,
    location: Location,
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
pub(super) struct Hidden<'a> {
    visible: FxHashMap<&'a [u8], Group>,
    awaited: FxHashMap<(&'a [u8], u32), Awaited>,
}

impl ValueScopes<'_> {
    pub(super) fn new(placeholders: Block) -> Self {
        Self {
            visible: FxHashMap::default(),
            trail: Vec::new(),
            awaited: FxHashMap::default(),
            stranded: Vec::new(),
            placeholders,
        }
    }
}

impl<'a> OpParser<'a> {
    /// The value that `operand` names, which must have the type `ty`.
    #[inline]
    pub fn resolve(&mut self, operand: UnresolvedOperand, ty: Type) -> Result<Value> {
        let Some(&group) = self.values.visible.get(self.name_of(operand)) else {
            return self.await_value(operand, ty);
        };
        if operand.number >= group.count {
            let message = "reference to invalid result number";
            return Err(Diagnostic::error(operand.location(), message));
        }
        let value = self.member(group, operand.number);
        if value.ty(self.ir) != ty {
            return Err(self.conflicting_use(operand, ty, value, group.location));
        }
        Ok(value)
    }

    /// Gives the name `name` to `first` and the `count - 1` results after it.
    #[inline]
    pub(super) fn define(&mut self, name: UnresolvedOperand, first: Value, count: u32) -> Result {
        let (key, location) = (self.name_of(name), name.location());
        let group = Group {
            first,
            count,
            location,
        };
        match self.values.visible.entry(key) {
            Entry::Vacant(entry) => entry.insert(group),
            Entry::Occupied(entry) => {
                let message = format!("redefinition of SSA value '{}'", key.escape_ascii());
                return Err(Diagnostic::error(location, message)
                    .with_note(entry.get().location, "previously defined here"));
            }
        };
        self.values.trail.push(key);
        let written = name.start..name.start + key.len();
        self.mention_at(Mentioned::ValueDefinition(first, count), written);
        if self.values.awaited.is_empty() {
            return Ok(());
        }
        self.replace_placeholders(key, group)
    }

    /// Where `name` was defined or, failing that, first used.
    pub(super) fn earlier_mention(&self, name: UnresolvedOperand) -> Option<Location> {
        let key = self.name_of(name);
        let defined = self.values.visible.get(key).map(|group| group.location);
        defined.or_else(|| Some(self.values.awaited.get(&(key, 0))?.first_use.location()))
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
                Err(Diagnostic::error(location, message))
            }
        }
    }

    pub(super) fn open_scope(&mut self) -> OuterScope<'a> {
        self.mention_at(Mentioned::ScopeStart, 0..0);
        OuterScope {
            names: self.values.trail.len(),
            labels: std::mem::take(&mut self.labels),
        }
    }

    pub(super) fn close_scope(&mut self, outer: OuterScope<'a>) -> Result {
        self.mention_at(Mentioned::ScopeEnd, 0..0);
        let labels = std::mem::replace(&mut self.labels, outer.labels);
        if let Some(offset) = labels
            .values()
            .filter_map(|label| label.undefined_use)
            .min()
        {
            let location = self.location_at(offset);
            return Err(Diagnostic::error(
                location,
                "reference to an undefined block",
            ));
        }
        for name in self.values.trail.drain(outer.names..) {
            self.values.visible.remove(name);
        }
        Ok(())
    }

    /// Leaves only `kept` visible, until [`Self::reveal`].
    pub(super) fn hide_all_but(&mut self, kept: &[UnresolvedOperand]) -> Hidden<'a> {
        let visible = kept.iter().filter_map(|&operand| {
            let name = self.name_of(operand);
            Some((name, *self.values.visible.get(name)?))
        });
        let visible = visible.collect();
        let awaited = kept.iter().filter_map(|&operand| {
            let key = (self.name_of(operand), operand.number);
            Some((key, *self.values.awaited.get(&key)?))
        });
        let awaited = awaited.collect();
        Hidden {
            visible: std::mem::replace(&mut self.values.visible, visible),
            awaited: std::mem::replace(&mut self.values.awaited, awaited),
        }
    }

    pub(super) fn reveal(&mut self, hidden: Hidden<'a>) {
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
            (self.name_of(operand), operand.number),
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

    fn replace_placeholders(&mut self, name: &'a [u8], group: Group) -> Result {
        for number in 0..group.count {
            let Some(awaited) = self.values.awaited.remove(&(name, number)) else {
                continue;
            };
            let value = self.member(group, number);
            let (defined, used) = (value.ty(self.ir), awaited.placeholder.ty(self.ir));
            if defined != used {
                let (defined, used) = (defined.display(self.ir), used.display(self.ir));
                let name = name.escape_ascii();
                let message =
                    format!("definition of SSA value '{name}#{number}' has type '{defined}'");
                let note = format!("previously used here with type '{used}'");
                let error = Diagnostic::error(group.location, message);
                return Err(error.with_note(awaited.first_use.location(), note));
            }
            self.ir.replace_all_uses(awaited.placeholder, value);
        }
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
