//! A pipeline: passes and nested pipelines, each anchored on a kind of op.

use std::any::Any;
use std::fmt;
use std::sync::OnceLock;

use toy_ir::decl::PassAnchor;
use toy_ir::{OpFlag, OpKind};

use super::Pass;

/// The anchor of a pipeline that runs on any isolated op.
pub(super) const ANY: &str = "any";

/// A sequence of passes and nested pipelines. It displays in MLIR's pipeline syntax.
pub struct Pipeline {
    pub(super) anchor: String,
    pub(super) items: Vec<Item>,
}

pub(super) enum Item {
    Pass(Entry),
    Nested(Pipeline),
}

pub(super) struct Entry {
    pub(super) pass: Box<dyn Pass>,
    pub(super) prepared: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// One step of a [`Pipeline`].
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Member<'a> {
    /// A pass, and where it stands.
    Pass(&'a dyn Pass, Place),
    /// A pipeline for the ops within.
    Nested(&'a Pipeline),
}

/// Tells apart the places at which passes stand, for as long as their pipeline does not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Place(usize);

impl Pipeline {
    /// An empty pipeline for the ops with this full name, or for `any`.
    pub fn new(anchor: &str) -> Self {
        Self {
            anchor: anchor.to_owned(),
            items: Vec::new(),
        }
    }

    /// Adds a pass. One that is declared for other ops than this pipeline's is nested.
    pub fn add(&mut self, pass: impl Pass) -> &mut Self {
        self.add_boxed(Box::new(pass))
    }

    /// Like [`Pipeline::add`], for a pass from a [`Registry`](super::Registry).
    pub fn add_boxed(&mut self, pass: Box<dyn Pass>) -> &mut Self {
        match pass.decl().anchor {
            PassAnchor::Op(name) if name != self.anchor && self.anchor != ANY => {
                self.nest(name).push(pass)
            }
            PassAnchor::Interface(_) if self.anchor == MODULE => self.nest(ANY).push(pass),
            _ => self.push(pass),
        }
        self
    }

    /// The pipeline that runs next on each op called `anchor` directly within this pipeline's op.
    pub fn nest(&mut self, anchor: &str) -> &mut Self {
        // Neighbours are joined, so that each op is moved to a worker once.
        if anchor == ANY
            || !matches!(self.items.last(), Some(Item::Nested(last)) if last.anchor == anchor)
        {
            self.items.push(Item::Nested(Self::new(anchor)));
        }
        match self.items.last_mut() {
            Some(Item::Nested(nested)) => nested,
            _ => unreachable!("the last item is a pipeline"),
        }
    }

    /// The full name of the ops that it is for, or `any`.
    pub fn anchor(&self) -> &str {
        &self.anchor
    }

    /// Its steps, in order.
    #[doc(hidden)]
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        self.items.iter().map(|item| match item {
            Item::Pass(entry) => Member::Pass(&*entry.pass, entry.place()),
            Item::Nested(nested) => Member::Nested(nested),
        })
    }

    /// Whether there is nothing in it.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn push(&mut self, pass: Box<dyn Pass>) {
        self.items.push(Item::Pass(Entry {
            pass,
            prepared: OnceLock::new(),
        }));
    }

    /// Whether the pipeline is for ops of this kind. `any` leaves out the ops that one of its
    /// passes cannot run on.
    pub(crate) fn accepts(&self, kind: OpKind) -> bool {
        if self.anchor != ANY {
            return self.anchor == kind.name();
        }
        kind.has(OpFlag::IsolatedFromAbove)
            && self
                .items
                .iter()
                .all(|item| !matches!(item, Item::Pass(entry) if !entry.accepts(kind)))
    }
}

/// The op that tools put around their input.
pub(super) const MODULE: &str = "builtin.module";

impl Entry {
    pub(super) fn place(&self) -> Place {
        Place(std::ptr::from_ref(self).addr())
    }

    pub(super) fn accepts(&self, kind: OpKind) -> bool {
        match self.pass.decl().anchor {
            PassAnchor::Any => true,
            PassAnchor::Op(name) => kind.name() == name,
            PassAnchor::Interface(name) => kind.has_trait(name),
        }
    }
}

/// The alternate form, `{:#}`, has a line for each pass.
impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl Pipeline {
    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let new_line = |f: &mut fmt::Formatter<'_>, depth: usize| {
            if f.alternate() {
                write!(f, "\n{}", "  ".repeat(depth))
            } else {
                Ok(())
            }
        };
        write!(f, "{}(", self.anchor)?;
        for (index, item) in self.items.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            new_line(f, depth + 1)?;
            match item {
                Item::Pass(entry) => write!(f, "{entry}")?,
                Item::Nested(nested) => nested.write(f, depth + 1)?,
            }
        }
        new_line(f, depth)?;
        f.write_str(")")
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decl = self.pass.decl();
        let option = |name: &str| {
            let value = self.pass.option(name).unwrap_or_default();
            let needs_braces =
                value.is_empty() || value != "{}" && value.contains([' ', '{', '"', '\'']);
            if needs_braces {
                format!("{name}={{{value}}}")
            } else {
                format!("{name}={value}")
            }
        };
        let mut options: Vec<String> = decl
            .options
            .iter()
            .map(|declared| option(declared.argument))
            .collect();
        options.sort();
        f.write_str(decl.argument)?;
        if options.is_empty() {
            Ok(())
        } else {
            write!(f, "{{{}}}", options.join(" "))
        }
    }
}
