//! Definitions and uses of `#name` and `!name` aliases.
//!
//! A few lines of aliases can stand for more text than any machine can print, or for a value that
//! nests too deeply to walk. So a use counts towards the limits as if what it stands for were
//! written in its place.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Parser;
use crate::text::Mentioned;
use crate::text::lexer::TokenKind;
use crate::{Attr, Child, Result, Type};

/// How large a value one alias may stand for, beyond the file's size. See [`crate::Nesting::size`].
const MAX_ALIAS_SIZE: usize = 1 << 24;
/// How much all uses of aliases outside definitions may stand for, beyond 16 times the file's size.
const MAX_EXPANDED_SIZE: usize = 1 << 28;

#[derive(Default)]
pub(super) struct Aliases<'a> {
    attrs: Arc<FxHashMap<&'a [u8], Attr>>,
    types: Arc<FxHashMap<&'a [u8], Type>>,
    /// The size of what the uses so far stand for.
    pub(super) expanded: usize,
}

impl Aliases<'_> {
    /// The same definitions, with no uses yet.
    pub(super) fn fork(&self) -> Self {
        Self {
            attrs: self.attrs.clone(),
            types: self.types.clone(),
            expanded: 0,
        }
    }

    pub(super) fn attr(&self, name: &[u8]) -> Option<Attr> {
        self.attrs.get(name).copied()
    }

    pub(super) fn has_type(&self, name: &[u8]) -> bool {
        self.types.contains_key(name)
    }
}

impl<'a> Parser<'a> {
    /// Reads an alias definition or the file's metadata, and says whether one was next.
    pub(crate) fn top_level_definition(&mut self) -> Result<bool> {
        match self.token.kind {
            TokenKind::Hash => {
                let name = &self.spelling()[1..];
                let alias = self.definition(
                    "attribute",
                    self.aliases.attrs.contains_key(name),
                    Self::attribute,
                )?;
                Arc::make_mut(&mut self.aliases.attrs).insert(name, alias);
            }
            TokenKind::Exclamation => {
                let name = &self.spelling()[1..];
                let alias =
                    self.definition("type", self.aliases.types.contains_key(name), Self::ty)?;
                Arc::make_mut(&mut self.aliases.types).insert(name, alias);
            }
            TokenKind::MetadataBegin => self.file_metadata()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The size of what the uses of aliases so far stand for.
    pub(crate) fn expanded(&self) -> usize {
        self.aliases.expanded
    }

    /// Counts the uses in text that is skipped.
    pub(crate) fn count_expanded(&mut self, more: usize) {
        self.aliases.expanded += more;
    }

    /// Whether the uses so far, and this much more, are within the limit.
    pub(crate) fn can_expand(&self, more: usize) -> bool {
        self.aliases.expanded + more <= MAX_EXPANDED_SIZE + 16 * self.lexer.bytes.len()
    }

    /// The value of the attribute alias whose name was just consumed.
    pub(super) fn attr_alias(&mut self, name: &[u8]) -> Result<Attr> {
        self.expand(name, self.aliases.attrs.get(name).copied())
    }

    /// The value of the type alias whose name was just consumed.
    pub(super) fn type_alias(&mut self, name: &[u8]) -> Result<Type> {
        self.expand(name, self.aliases.types.get(name).copied())
    }

    fn definition<T: Into<Child> + Copy>(
        &mut self,
        what: &str,
        defined: bool,
        parse: fn(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (name, location) = (&self.text()[1..], self.location());
        if defined {
            return Err(self.error(format_args!("redefinition of {what} alias id '{name}'")));
        }
        if name.contains('.') {
            return Err(self.error(format_args!(
                "{what} names with a '.' are reserved for dialect-defined names"
            )));
        }
        self.mention_next(Mentioned::AliasDefinition);
        self.bump();
        if !self.eat("=") {
            return Err(
                self.error_expected(format_args!("expected '=' in {what} alias definition"))
            );
        }

        let outside = std::mem::take(&mut self.aliases.expanded);

        let value = parse(self)?;
        self.aliases.expanded = outside;
        if value.into().nesting(self.context).size as usize
            > MAX_ALIAS_SIZE + self.lexer.bytes.len()
        {
            return Err(self.error_at(
                location,
                format_args!(
                    "alias '{name}' stands for more than the limit of {MAX_ALIAS_SIZE} parts"
                ),
            ));
        }
        Ok(value)
    }

    fn expand<T: Into<Child> + Copy>(&mut self, name: &[u8], alias: Option<T>) -> Result<T> {
        let Some(alias) = alias else {
            let name = String::from_utf8_lossy(name);
            return Err(self.error_expected(format_args!("undefined symbol alias id '{name}'")));
        };
        let nesting = alias.into().nesting(self.context);
        self.reach(self.depth + nesting.depth as usize - 1)?;
        self.aliases.expanded += nesting.size as usize;
        if !self.can_expand(0) {
            return Err(self.error_expected(format_args!(
                "aliases stand for more than the limit of {MAX_EXPANDED_SIZE} parts"
            )));
        }
        Ok(alias)
    }
}
