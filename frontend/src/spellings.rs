//! The operators and builtin functions, read from the declarations of the registered ops.

use toy_ir::{Context, OpKind};

pub(crate) struct Spellings {
    /// The longest symbols come first, so that `**` is not read as `*`.
    operators: Vec<Infix>,
    builtins: Vec<(&'static str, OpKind)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Infix {
    pub(crate) symbol: &'static str,
    pub(crate) precedence: i64,
    pub(crate) kind: OpKind,
}

impl Spellings {
    /// Fails if two ops have one spelling, since one of them could never be written.
    pub(crate) fn new(context: &Context) -> Result<Self, String> {
        let infix = |kind: OpKind| {
            let spelling = kind.annotation("Infix")?;
            let symbol = spelling
                .string("symbol")
                .filter(|symbol| !symbol.is_empty())?;
            Some(Infix {
                symbol,
                precedence: spelling.integer("precedence")?,
                kind,
            })
        };
        let builtin = |kind: OpKind| Some((kind.annotation("Builtin")?.string("name")?, kind));
        let mut operators: Vec<Infix> = context.op_kinds().filter_map(infix).collect();
        operators.sort_by_key(|operator| std::cmp::Reverse(operator.symbol.len()));
        let builtins: Vec<_> = context.op_kinds().filter_map(builtin).collect();

        let symbols = operators.iter().map(|infix| (infix.symbol, infix.kind));
        let mut owners = std::collections::HashMap::new();
        for (text, kind) in symbols.chain(builtins.iter().copied()) {
            if let Some(first) = owners.insert(text, kind) {
                let (first, second) = (first.name(), kind.name());
                return Err(format!("'{text}' spells both '{first}' and '{second}'"));
            }
        }
        Ok(Self {
            operators,
            builtins,
        })
    }

    /// The operators with which `text` starts, from the longest to the shortest.
    pub(crate) fn operators_at(&self, text: &[u8]) -> impl Iterator<Item = Infix> {
        let operators = self.operators.iter().copied();
        operators.filter(|operator| text.starts_with(operator.symbol.as_bytes()))
    }

    pub(crate) fn builtin(&self, name: &str) -> Option<OpKind> {
        self.builtins
            .iter()
            .find(|builtin| builtin.0 == name)
            .map(|builtin| builtin.1)
    }

    pub(crate) fn builtin_names(&self) -> impl Iterator<Item = &'static str> {
        self.builtins.iter().map(|builtin| builtin.0)
    }
}
