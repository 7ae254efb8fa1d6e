//! The compiler from `assemblyFormat` text to the programs in [`toy_decl`].
//!
//! It knows nothing of records or files: it reads a text and a descriptor, and reports a mistake
//! by its offset in that text.

mod ambiguity;
mod bindings;
mod op;
mod parametric;
mod spacing;
mod syntax;
mod type_rules;

use super::leak_text;
pub(super) use op::compile_op;
pub(super) use parametric::compile_parametric;

/// Makes the hook for a `custom` directive, given its name and its offset in the format.
pub(super) type DirectiveHooks<'a> = &'a mut dyn FnMut(&str, usize) -> toy_decl::Hook;

/// A mistake in a format.
#[derive(Debug)]
pub(super) struct FormatError {
    /// Where it is, in bytes from the start of the format.
    pub(super) offset: usize,
    pub(super) message: String,
    /// How to mend it.
    pub(super) help: Option<String>,
    /// Whether it is a type that is neither written nor inferred.
    pub(super) lacks_type: bool,
}

type Result<T = ()> = std::result::Result<T, FormatError>;

impl FormatError {
    fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
            help: None,
            lacks_type: false,
        }
    }

    fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Suggests the candidate that `name` is a misspelling of, or else lists them all.
    fn with_candidates(self, sigil: &str, name: &str, candidates: &[&str]) -> Self {
        let named = || candidates.iter().filter(|candidate| !candidate.is_empty());
        let closest = toy_decl::closest_name(name, named());
        let all: Vec<_> = named().map(|name| format!("'{sigil}{name}'")).collect();
        match closest {
            Some(closest) => self.with_help(format!("did you mean '{sigil}{closest}'?")),
            None if all.is_empty() => self,
            None => self.with_help(format!("expected one of {}", all.join(", "))),
        }
    }
}
