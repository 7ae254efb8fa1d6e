//! Symbols: their names and visibility, look-ups in constant time, and the references to them.

use crate::{Attr, AttrKind, Block, Ir, Op, OpFlag};

/// The attribute that holds a symbol's name.
const NAME: &str = "sym_name";
/// The attribute that holds a symbol's visibility.
pub(crate) const VISIBILITY: &str = "sym_visibility";

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Anyone, even outside the IR at hand.
    Public,
    /// Only ops within its symbol table.
    Private,
    /// Only ops within the IR at hand.
    Nested,
}

impl Visibility {
    /// Its keyword.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }

    /// The visibility with this keyword.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        [Self::Public, Self::Private, Self::Nested]
            .into_iter()
            .find(|it| it.keyword() == keyword)
    }
}

impl Op {
    /// The string attribute that names it, if it defines a symbol.
    pub fn symbol_name(self, ir: &Ir) -> Option<Attr> {
        let name = self
            .attribute(ir, NAME)
            .or_else(|| self.undeclared_property(ir, NAME))?;
        name.as_bytes(ir).map(|_| name)
    }

    /// Its visibility as a symbol.
    pub fn visibility(self, ir: &Ir) -> Visibility {
        let keyword = self
            .attribute(ir, VISIBILITY)
            .and_then(|attr| attr.as_str(ir));
        keyword
            .and_then(Visibility::from_keyword)
            .unwrap_or(Visibility::Public)
    }

    /// The op itself if it is a symbol table, or else the nearest one around it. There is none
    /// past an unregistered op that could be one.
    pub fn nearest_symbol_table(self, ir: &Ir) -> Option<Op> {
        let known = |op: &Op| !op.may_be_unknown_symbol_table(ir);
        self.ancestors(ir)
            .take_while(known)
            .find(|op| op.has(ir, OpFlag::SymbolTable))
    }

    /// Whether it is an unregistered op with one region, which may give symbols a meaning of its own.
    pub(crate) fn may_be_unknown_symbol_table(self, ir: &Ir) -> bool {
        self.has(ir, OpFlag::Unregistered) && self.regions(ir).len() == 1
    }

    /// The symbol directly in this symbol table whose name is the string attribute `name`.
    pub fn symbol(self, ir: &Ir, name: Attr) -> Option<Op> {
        ir.symbols_named(self.symbol_block(ir)?, name)
            .first()
            .copied()
    }

    /// The symbol that `reference` names, seen from this op.
    pub fn resolve_symbol(self, ir: &Ir, reference: Attr) -> Option<Op> {
        let table = self.nearest_symbol_table(ir)?;
        reference
            .as_symbol_ref(ir)?
            .iter()
            .try_fold(table, |table, &name| {
                table
                    .has(ir, OpFlag::SymbolTable)
                    .then(|| table.symbol(ir, name))?
            })
    }

    /// `name`, or `name` with a number after it, such that this symbol table does not hold it.
    /// Numbers are tried from `counter` upward, so one counter keeps many requests quick.
    pub fn unused_symbol_name(self, ir: &Ir, name: &str, counter: &mut usize) -> Attr {
        let mut candidate = Attr::string(ir, name);
        while self.symbol(ir, candidate).is_some() {
            candidate = Attr::string(ir, format!("{name}_{counter}"));
            *counter += 1;
        }
        candidate
    }

    /// Calls `visit` with each symbol reference in the op's own properties and attributes.
    #[inline]
    pub fn for_each_symbol_ref(self, ir: &Ir, mut visit: impl FnMut(Attr)) {
        let refers = |attr: &Attr| attr.nesting(ir).has_symbol_ref;
        if self.attribute_dictionary(ir) != Attr::EMPTY_DICTIONARY
            || self.properties(ir).iter().flatten().any(refers)
        {
            self.visit_symbol_refs(ir, &mut visit);
        }
    }

    fn visit_symbol_refs(self, ir: &Ir, visit: &mut dyn FnMut(Attr)) {
        let mut pending = smallvec::SmallVec::<[Attr; 8]>::new();
        pending.extend(self.attributes(ir).iter().rev().map(|entry| entry.value));
        pending.extend(self.properties(ir).iter().rev().flatten().copied());
        while let Some(attr) = pending.pop() {
            match attr.kind(ir) {
                AttrKind::SymbolRef(_) => visit(attr),
                AttrKind::Array(elements) => pending.extend(elements.iter().rev().copied()),
                AttrKind::Dictionary(entries) => {
                    pending.extend(entries.iter().rev().map(|entry| entry.value))
                }
                _ => {}
            }
        }
    }

    pub(crate) fn symbol_block(self, ir: &Ir) -> Option<Block> {
        self.regions(ir).first()?.entry(ir)
    }

    fn undeclared_property(self, ir: &Ir, name: &str) -> Option<Attr> {
        let properties = self
            .has(ir, OpFlag::Unregistered)
            .then(|| self.property(ir, 0))??;
        let entries = properties.as_dictionary(ir)?;
        entries
            .iter()
            .find(|entry| entry.name.as_str(ir) == Some(name))
            .map(|entry| entry.value)
    }
}

impl Ir {
    /// Changes the visibility of the symbol `op`.
    pub fn set_visibility(&mut self, op: Op, visibility: Visibility) {
        let keyword =
            (visibility != Visibility::Public).then(|| Attr::string(self, visibility.keyword()));
        self.set_attribute(op, VISIBILITY, keyword);
    }
}
