//! What all ops of one name have in common, and typed views of ops.

use std::hash::{Hash, Hasher};

use crate::decl::{self, OpDecl, Presence, same_name};
use crate::{Ir, Op, OpFlag};

/// Which op an op is: `arith.addi`, say. Comparing two takes one instruction.
#[derive(Clone, Copy)]
pub struct OpKind(&'static OpDecl);

/// A typed handle to an op: a declared op, a trait or an interface. See [`Op::cast`].
pub trait OpView: Copy {
    /// The view of `op`, if it is one of these.
    fn cast(ir: &Ir, op: Op) -> Option<Self>;

    /// The untyped op.
    fn op(self) -> Op;
}

/// The view of the ops of one declaration.
pub trait DeclaredOp: OpView {
    /// The kind of these ops.
    fn op_kind() -> OpKind;
}

/// Data that a declaration attaches to an op for tools outside the engine.
#[derive(Clone, Copy, Debug)]
pub struct Annotation(&'static decl::Annotation);

impl OpKind {
    #[doc(hidden)]
    pub const fn new(decl: &'static OpDecl) -> Self {
        Self(decl)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn decl(self) -> &'static OpDecl {
        self.0
    }

    /// The full name, such as `arith.addi`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The name of its dialect: the full name up to the first dot.
    pub fn dialect(self) -> &'static str {
        let name = self.name();
        let dot = name.bytes().position(|byte| byte == b'.');
        dot.map_or(name, |dot| &name[..dot])
    }

    /// One line of documentation.
    pub fn summary(self) -> &'static str {
        self.0.summary
    }

    /// The rest of the documentation, in Markdown.
    pub fn description(self) -> &'static str {
        self.0.description
    }

    /// Whether it has a standard trait.
    #[inline]
    pub fn has(self, flag: OpFlag) -> bool {
        self.0.flags.has(flag)
    }

    /// Whether it has the trait or the interface with this name.
    pub fn has_trait(self, name: &str) -> bool {
        self.0.traits.contains(&name)
            || self
                .0
                .interfaces
                .iter()
                .any(|interface| interface.name == name)
            || OpFlag::from_name(name).is_some_and(|flag| self.has(flag))
    }

    /// The property that holds a constant op's value: its only one, or else the only one that is
    /// always there. The others may change what it means, so it counts only while they are absent.
    pub(crate) fn constant_property(self) -> Option<usize> {
        let properties = self.0.properties;
        let is_always_there = |&index: &usize| {
            properties.len() == 1 || !matches!(properties[index].presence, Presence::Optional)
        };
        let mut candidates = (0..properties.len()).filter(is_always_there);
        let first = candidates.next();
        first.filter(|_| self.has(OpFlag::ConstantLike) && candidates.next().is_none())
    }

    /// Its annotation of the TableGen class `class`.
    #[inline]
    pub fn annotation(self, class: &str) -> Option<Annotation> {
        self.0
            .annotations
            .iter()
            .find(|annotation| same_name(annotation.class, class))
            .map(Annotation)
    }

    pub(crate) fn annotations(self) -> impl Iterator<Item = Annotation> {
        self.0.annotations.iter().map(Annotation)
    }

    /// Whether it declares methods of its own for the interface `name`, be they compiled or not.
    pub fn has_own_methods(self, name: &str) -> bool {
        let mut interfaces = self.0.interfaces.iter();
        interfaces.any(|interface| interface.methods.is_some() && same_name(interface.name, name))
    }
}

impl Annotation {
    /// The string field with this name.
    #[inline]
    pub fn string(self, field: &str) -> Option<&'static str> {
        self.0
            .strings
            .iter()
            .find(|entry| same_name(entry.0, field))
            .map(|entry| entry.1)
    }

    /// The integer or bit field with this name.
    #[inline]
    pub fn integer(self, field: &str) -> Option<i64> {
        self.0
            .integers
            .iter()
            .find(|entry| same_name(entry.0, field))
            .map(|entry| entry.1)
    }
}

impl OpView for Op {
    fn cast(_: &Ir, op: Op) -> Option<Self> {
        Some(op)
    }

    fn op(self) -> Op {
        self
    }
}

impl PartialEq for OpKind {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for OpKind {}

impl Hash for OpKind {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl std::fmt::Debug for OpKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
