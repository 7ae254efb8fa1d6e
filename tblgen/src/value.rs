//! The values of fields, as other crates see them.

use std::fmt;

use crate::store::{self, DagTerm, Kind, Site, Store, Term};
use crate::{Position, Record};

/// The value of a field, a list element or a dag argument. It displays as TableGen text.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    store: &'a Store,
    term: &'a Term,
}

/// What a [`Value`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ValueKind<'a> {
    /// `?`.
    Unset,
    /// A `bit`.
    Bit(bool),
    /// A `bits<n>`, least significant bit first.
    Bits(Vec<Value<'a>>),
    /// An `int`. `true` and `false` are integers until they are stored in a `bit`.
    Int(i64),
    /// A `string` or `code`.
    String(&'a str),
    /// A `list`.
    List(Vec<Value<'a>>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// A reference to a def.
    Def(Record<'a>),
    /// An expression that waits for a variable: in a class, a `field`, or one bit of a `bits`.
    Unresolved,
}

impl<'a> Value<'a> {
    pub(crate) fn new(store: &'a Store, term: &'a Term) -> Self {
        Self { store, term }
    }

    /// The value in a form to match on.
    pub fn kind(self) -> ValueKind<'a> {
        match self.term.kind() {
            Kind::Unset => ValueKind::Unset,
            Kind::Bit(bit) => ValueKind::Bit(*bit),
            Kind::Bits(bits) => ValueKind::Bits(self.wrap(bits)),
            Kind::Int(value) => ValueKind::Int(*value),
            Kind::Text(text) => ValueKind::String(&text.text),
            Kind::List(elements, _) => ValueKind::List(self.wrap(elements)),
            Kind::Dag(dag) => ValueKind::Dag(Dag {
                store: self.store,
                dag,
            }),
            Kind::Def(def) => ValueKind::Def(Record::new(self.store, *def)),
            _ => ValueKind::Unresolved,
        }
    }

    /// Whether it is `?`.
    pub fn is_unset(self) -> bool {
        self.term.is_unset()
    }

    /// Whether an integer, `bit` or `bits` is other than zero.
    pub fn as_bool(self) -> Option<bool> {
        self.as_int().map(|value| value != 0)
    }

    /// The value of an integer, a `bit`, or `bits` that are all known.
    pub fn as_int(self) -> Option<i64> {
        self.term.as_int()
    }

    /// The text of a `string` or `code`.
    pub fn as_str(self) -> Option<&'a str> {
        self.term.as_str()
    }

    /// The elements of a list.
    pub fn as_list(self) -> Option<Vec<Value<'a>>> {
        Some(self.wrap(self.term.as_list()?))
    }

    /// The dag that it is.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        Some(Dag {
            store: self.store,
            dag: self.term.as_dag()?,
        })
    }

    /// The def that it refers to.
    pub fn as_def(self) -> Option<Record<'a>> {
        Some(Record::new(self.store, self.term.as_def()?))
    }

    /// What a message calls it.
    pub(crate) fn describe(self) -> String {
        format!("{self:#}")
    }

    /// Where a dag, or the text of a string or code literal, starts. Computed text has no position.
    pub fn position(self) -> Option<Position> {
        match self.term.kind() {
            Kind::Text(text) => position(self.store, text.site),
            Kind::Dag(dag) => position(self.store, dag.site),
            _ => None,
        }
    }

    /// Where byte `offset` of a string or code literal was written, allowing for escapes.
    pub fn text_position(self, offset: usize) -> Option<Position> {
        let text = self.term.as_text()?;
        let start = position(self.store, text.site)?;
        let offset = offset.min(text.text.len());
        if text.is_code {
            return Some(start.advanced(offset));
        }
        let source = start.rest().as_bytes();
        let mut at = 0;
        for _ in 0..offset {
            // Adjacent literals form one string.
            while source.get(at) == Some(&b'"') {
                at += source[at + 1..].iter().position(|&byte| byte == b'"')? + 2;
            }
            at += if source.get(at) == Some(&b'\\') { 2 } else { 1 };
        }
        Some(start.advanced(at))
    }

    fn wrap(self, terms: &'a [Term]) -> Vec<Value<'a>> {
        terms
            .iter()
            .map(|term| Self::new(self.store, term))
            .collect()
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.store.show(self.term).fmt(f)
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// `(operator:$name value:$name, ...)`.
#[derive(Clone, Copy)]
pub struct Dag<'a> {
    store: &'a Store,
    dag: &'a DagTerm,
}

impl<'a> Dag<'a> {
    /// The operator, which is usually a def.
    pub fn operator(self) -> Value<'a> {
        Value::new(self.store, &self.dag.operator.value)
    }

    /// The name bound to the operator, without its `$`.
    pub fn operator_name(self) -> Option<&'a str> {
        Some(self.store.names.text(self.dag.operator.name?))
    }

    /// The arguments, in order.
    pub fn arguments(
        self,
    ) -> impl ExactSizeIterator<Item = DagArgument<'a>> + DoubleEndedIterator + Clone {
        self.dag.arguments.iter().map(move |argument| DagArgument {
            store: self.store,
            argument,
        })
    }

    /// The opening parenthesis, or the operator that computed the dag.
    pub fn position(self) -> Position {
        self.store.sources.position(self.dag.site.0)
    }
}

impl fmt::Debug for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entry(&self.operator())
            .entries(self.arguments())
            .finish()
    }
}

/// An argument of a [`Dag`]. A bare `$name` has the value `?`.
#[derive(Clone, Copy)]
pub struct DagArgument<'a> {
    store: &'a Store,
    argument: &'a store::DagArgument,
}

impl<'a> DagArgument<'a> {
    /// The argument's value.
    pub fn value(self) -> Value<'a> {
        Value::new(self.store, &self.argument.value)
    }

    /// The argument's name, without its `$`.
    pub fn name(self) -> Option<&'a str> {
        Some(self.store.names.text(self.argument.name?))
    }

    /// Where the argument starts, or the operator that computed it.
    pub fn position(self) -> Position {
        self.store.sources.position(self.argument.site.0)
    }
}

impl fmt::Debug for DagArgument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.value())?;
        self.name().map_or(Ok(()), |name| write!(f, ":${name}"))
    }
}

fn position(store: &Store, site: Site) -> Option<Position> {
    Some(store.sources.position(site.loc()?))
}
