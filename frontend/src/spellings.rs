//! The operators and builtin functions, read from the declarations of the registered ops.

use toy_ir::{Context, OpFlag, OpKind};

/// The longest symbols come first, so that `**` is not read as `*`.
pub(crate) struct Spellings {
    infixes: Vec<Spelling>,
    prefixes: Vec<Spelling>,
    builtins: Vec<Spelling>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) symbol: &'static str,
    pub(crate) precedence: i64,
    pub(crate) kind: OpKind,
}

impl Spellings {
    /// Fails if two ops have one spelling, since one of them could never be written.
    pub(crate) fn new(context: &Context) -> Result<Self, String> {
        Ok(Self {
            infixes: declared(context, "Infix", "symbol")?,
            prefixes: declared(context, "Prefix", "symbol")?,
            builtins: declared(context, "Builtin", "name")?,
        })
    }

    /// The infix operators with which `text` starts, from the longest to the shortest.
    pub(crate) fn infixes_at(&self, text: &[u8]) -> impl Iterator<Item = Spelling> {
        starting(&self.infixes, text)
    }

    /// The longest prefix operator with which `text` starts.
    pub(crate) fn prefix_at(&self, text: &[u8]) -> Option<Spelling> {
        starting(&self.prefixes, text).next()
    }

    pub(crate) fn builtin(&self, name: &str) -> Option<OpKind> {
        Some(self.builtins.iter().find(|it| it.symbol == name)?.kind)
    }

    pub(crate) fn builtins(&self) -> &[Spelling] {
        &self.builtins
    }
}

fn starting(spellings: &[Spelling], text: &[u8]) -> impl Iterator<Item = Spelling> {
    spellings
        .iter()
        .copied()
        .filter(|it| text.starts_with(it.symbol.as_bytes()))
}

/// The spellings of the class `class`. That of an `Overridable` op gives way to another op's.
fn declared(context: &Context, class: &str, field: &str) -> Result<Vec<Spelling>, String> {
    let mut spellings: Vec<Spelling> = Vec::new();
    for kind in context.op_kinds() {
        let Some(annotation) = kind.annotation(class) else {
            continue;
        };
        let symbol = annotation.string(field).unwrap_or_default();
        let precedence = annotation.integer("precedence").unwrap_or_default();
        spellings.retain(|known| known.symbol != symbol || !known.kind.has(OpFlag::Overridable));
        match spellings.iter().find(|known| known.symbol == symbol) {
            None if !symbol.is_empty() => spellings.push(Spelling {
                symbol,
                precedence,
                kind,
            }),
            Some(first) if !kind.has(OpFlag::Overridable) => {
                let (first, second) = (first.kind.name(), kind.name());
                return Err(format!("'{symbol}' spells both '{first}' and '{second}'"));
            }
            _ => {}
        }
    }
    spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.symbol.len()));
    Ok(spellings)
}
