//! The choices that the author of an op made in writing it, which the formatter keeps.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Printer;
use crate::{AttrKind, Child, Context};

/// How one op, without the ops within it, or one definition of an alias was written.
#[derive(Clone, Default)]
pub(crate) struct Spelling<'a> {
    /// For each type, attribute and location that has an alias here, what stood in each of its
    /// places in turn.
    pub(crate) aliases: FxHashMap<Child, VecDeque<Option<&'a [u8]>>>,
    pub(crate) is_generic: bool,
    /// Whether dense elements were in hexadecimal.
    pub(crate) has_hex: bool,
    /// The names that a function with no body gives its arguments, which the IR has no values for.
    pub(crate) argument_names: Vec<&'a [u8]>,
    /// The whole text, if printing it anew would lose something.
    pub(crate) verbatim: Option<&'a [u8]>,
}

impl Child {
    /// What the printer looks up to find its alias.
    pub(crate) fn as_aliased(self, context: &Context) -> Self {
        match self {
            Self::Attr(attr) if let AttrKind::Location(location) = attr.kind(context) => {
                Self::Location(*location)
            }
            _ => self,
        }
    }
}

impl Printer<'_> {
    /// If a file is being formatted in which this op has the alias of one dictionary, prints that and
    /// says so. It is for a syntax that takes a dictionary apart.
    pub fn dictionary_alias(&mut self) -> bool {
        let is_dictionary = |child: &Child| matches!(child, Child::Attr(attr) if attr.as_dictionary(self.context).is_some());
        let aliased = self
            .spelling
            .iter()
            .flat_map(|it| it.aliases.keys().copied());
        match Vec::from_iter(aliased.filter(is_dictionary))[..] {
            [only] => self.written_alias(only),
            _ => false,
        }
    }

    /// Prints the alias that stood in this place of `child`, and says whether there was one.
    #[cold]
    pub(super) fn written_alias(&mut self, child: Child) -> bool {
        let places = self
            .spelling
            .as_mut()
            .and_then(|it| it.aliases.get_mut(&child));
        let alias = places.and_then(VecDeque::pop_front).flatten();
        alias
            .inspect(|alias| self.out.extend_from_slice(alias))
            .is_some()
    }
}
