//! Terms: values, and expressions that still wait for a variable.
//!
//! Terms are immutable and shared. Each knows whether it is concrete, so that substitution skips
//! it, and how deep and how large it is, so that limits cost no traversal. Equality is structural
//! and ignores positions.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Name, RecordId, Type};
use crate::operator::Operator;
use crate::source::Loc;

#[derive(Clone)]
pub(crate) struct Term(Arc<Node>);

struct Node {
    kind: Kind,
    concrete: bool,
    depth: u32,
    size: u32,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    /// The least significant bit comes first.
    Bits(Vec<Term>),
    Int(i64),
    Text(Text),
    /// The elements and their type.
    List(Vec<Term>, Type),
    Dag(DagTerm),
    Def(RecordId),
    /// A template parameter, an iteration variable, or a field of the record being defined.
    Variable(Name, Type),
    /// The provisional name of an anonymous record, which changes if a loop repeats the record.
    AnonymousName(Name),
    BitOf(Term, u32),
    FieldOf(Term, Name, Type),
    /// `Class<arguments>`, which becomes an anonymous def once the arguments are concrete.
    Instance(RecordId, Vec<Argument>, Site),
    Operation(Operation),
}

/// A position that takes no part in comparisons.
#[derive(Clone, Copy)]
pub(crate) struct Site(pub Loc);

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Text {
    pub text: Box<str>,
    /// Whether it prints as `[{...}]`.
    pub is_code: bool,
    /// Where the text of the literal starts, or [`Site::NOWHERE`] if it was computed.
    pub site: Site,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct DagTerm {
    pub operator: DagArgument,
    pub arguments: Vec<DagArgument>,
    pub site: Site,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct DagArgument {
    pub value: Term,
    pub name: Option<Name>,
    pub site: Site,
}

/// A template argument.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Argument {
    /// Which parameter it is for.
    pub index: usize,
    /// Whether it was written `name = value`.
    pub named: bool,
    pub value: Term,
}

/// A bang operator that could not be computed yet.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Operation {
    pub operator: Operator,
    pub operands: Vec<Term>,
    /// The type in angle brackets.
    pub type_operand: Option<Type>,
    pub ty: Type,
    pub site: Site,
}

impl Site {
    pub(crate) const NOWHERE: Self = Self(Loc(u32::MAX));

    pub(crate) fn loc(self) -> Option<Loc> {
        (self.0 != Self::NOWHERE.0).then_some(self.0)
    }
}

impl PartialEq for Site {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Site {}

impl Hash for Site {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Kind {
    /// Calls `visit` on each direct subterm.
    pub(crate) fn for_each_child(&self, mut visit: impl FnMut(&Term)) {
        match self {
            Self::Bits(terms)
            | Self::List(terms, _)
            | Self::Operation(Operation {
                operands: terms, ..
            }) => terms.iter().for_each(visit),
            Self::Dag(dag) => {
                visit(&dag.operator.value);
                dag.arguments
                    .iter()
                    .for_each(|argument| visit(&argument.value));
            }
            Self::BitOf(term, _) | Self::FieldOf(term, ..) => visit(term),
            Self::Instance(_, arguments, _) => arguments.iter().for_each(|a| visit(&a.value)),
            _ => {}
        }
    }
}

impl Term {
    pub(crate) fn new(kind: Kind) -> Self {
        let (mut concrete, mut size) = match &kind {
            Kind::Text(text) => (
                true,
                u32::try_from(text.text.len()).unwrap_or(u32::MAX).max(1),
            ),
            Kind::Unset | Kind::Bit(_) | Kind::Int(_) | Kind::Def(_) => (true, 1),
            Kind::Bits(_) | Kind::List(..) | Kind::Dag(_) => (true, 1),
            _ => (false, 1),
        };
        let mut depth = 0;
        kind.for_each_child(|child| {
            concrete &= child.0.concrete;
            size = size.saturating_add(child.0.size);
            if child.0.depth >= depth {
                depth = child.0.depth + 1;
            }
        });
        Self(Arc::new(Node {
            kind,
            concrete,
            depth,
            size,
        }))
    }

    pub(crate) fn unset() -> Self {
        Self::new(Kind::Unset)
    }

    pub(crate) fn bit(value: bool) -> Self {
        Self::new(Kind::Bit(value))
    }

    pub(crate) fn int(value: i64) -> Self {
        Self::new(Kind::Int(value))
    }

    pub(crate) fn text(text: impl Into<Box<str>>, is_code: bool) -> Self {
        Self::new(Kind::Text(Text {
            text: text.into(),
            is_code,
            site: Site::NOWHERE,
        }))
    }

    pub(crate) fn string(text: impl Into<Box<str>>) -> Self {
        Self::text(text, false)
    }

    pub(crate) fn list(elements: Vec<Term>, element_type: Type) -> Self {
        Self::new(Kind::List(elements, element_type))
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    /// Whether nothing in it waits for a variable. `?` is concrete.
    pub(crate) fn is_concrete(&self) -> bool {
        self.0.concrete
    }

    pub(crate) fn is_unset(&self) -> bool {
        matches!(self.0.kind, Kind::Unset)
    }

    /// Whether no `?` is among its bits or elements.
    pub(crate) fn is_complete(&self) -> bool {
        match self.kind() {
            Kind::Unset => false,
            Kind::Bits(terms) | Kind::List(terms, _) => terms.iter().all(Self::is_complete),
            _ => true,
        }
    }

    pub(crate) fn depth(&self) -> usize {
        self.0.depth as usize
    }

    /// The number of nodes and text bytes, with shared subterms counted each time.
    pub(crate) fn size(&self) -> usize {
        self.0.size as usize
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The value of an `int`, a `bit`, or `bits` that are all known.
    pub(crate) fn as_int(&self) -> Option<i64> {
        match self.kind() {
            Kind::Int(value) => Some(*value),
            Kind::Bit(value) => Some(i64::from(*value)),
            Kind::Bits(bits) => bits
                .iter()
                .rev()
                .try_fold(0u64, |sum, bit| match bit.kind() {
                    Kind::Bit(bit) => Some(sum.checked_mul(2)? | u64::from(*bit)),
                    _ => None,
                })
                .map(u64::cast_signed),
            _ => None,
        }
    }

    pub(crate) fn as_text(&self) -> Option<&Text> {
        match self.kind() {
            Kind::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        Some(&self.as_text()?.text)
    }

    pub(crate) fn as_list(&self) -> Option<&[Term]> {
        match self.kind() {
            Kind::List(elements, _) => Some(elements),
            _ => None,
        }
    }

    pub(crate) fn as_dag(&self) -> Option<&DagTerm> {
        match self.kind() {
            Kind::Dag(dag) => Some(dag),
            _ => None,
        }
    }

    pub(crate) fn as_variable(&self) -> Option<Name> {
        match self.kind() {
            Kind::Variable(name, _) => Some(*name),
            _ => None,
        }
    }

    /// Whether `test` holds for this term or for any unresolved term inside it.
    pub(crate) fn mentions(&self, test: &impl Fn(&Term) -> bool) -> bool {
        let mut found = test(self);
        if !self.is_concrete() {
            self.kind()
                .for_each_child(|child| found = found || child.mentions(test));
        }
        found
    }

    pub(crate) fn as_def(&self) -> Option<RecordId> {
        match self.kind() {
            Kind::Def(def) => Some(*def),
            _ => None,
        }
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || self.0.kind == other.0.kind
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.kind.hash(state);
    }
}
