//! Definitions and uses of `#name` and `!name` aliases.
//!
//! A few lines of aliases can stand for more text than any machine can print, or for a value that
//! nests too deeply to walk. So each alias records the size and depth of what it stands for, and a
//! use counts as if that were written in its place.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::text::lexer::TokenKind;
use crate::{Attr, Result, Type};

/// How many bytes more than the file's size one alias may stand for.
const MAX_ALIAS_BYTES: usize = 64 << 20;
/// How many bytes all the uses of aliases outside definitions may stand for, beyond 16 times the file's size.
const MAX_EXPANDED_BYTES: usize = 1 << 30;

#[derive(Default)]
pub(super) struct Aliases<'a> {
    attrs: FxHashMap<&'a [u8], Alias<Attr>>,
    types: FxHashMap<&'a [u8], Alias<Type>>,
    /// The bytes that the uses so far stand for.
    pub(super) expanded: usize,
}

#[derive(Clone, Copy)]
struct Alias<T> {
    value: T,
    size: usize,
    depth: usize,
}

impl Aliases<'_> {
    pub(super) fn attr(&self, name: &[u8]) -> Option<Attr> {
        self.attrs.get(name).map(|alias| alias.value)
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
                self.aliases.attrs.insert(name, alias);
            }
            TokenKind::Exclamation => {
                let name = &self.spelling()[1..];
                let alias =
                    self.definition("type", self.aliases.types.contains_key(name), Self::ty)?;
                self.aliases.types.insert(name, alias);
            }
            //METADATA
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The value of the attribute alias whose name was just consumed.
    pub(super) fn attr_alias(&mut self, name: &[u8]) -> Result<Attr> {
        self.expand(name, self.aliases.attrs.get(name).copied())
    }

    /// The value of the type alias whose name was just consumed.
    pub(super) fn type_alias(&mut self, name: &[u8]) -> Result<Type> {
        self.expand(name, self.aliases.types.get(name).copied())
    }

    fn definition<T>(
        &mut self,
        what: &str,
        defined: bool,
        parse: fn(&mut Self) -> Result<T>,
    ) -> Result<Alias<T>> {
        let (name, location) = (&self.text()[1..], self.location());
        if defined {
            return Err(self.error(format_args!("redefinition of {what} alias id '{name}'")));
        }
        if name.contains('.') {
            return Err(self.error(format_args!(
                "{what} names with a '.' are reserved for dialect-defined names"
            )));
        }
        self.bump();
        if !self.eat("=") {
            return Err(
                self.error_expected(format_args!("expected '=' in {what} alias definition"))
            );
        }
        let start = self.token.start;
        let outside = std::mem::take(&mut self.aliases.expanded);
        self.deepest = self.depth;
        let value = parse(self)?;
        let size =
            self.previous_end - start + std::mem::replace(&mut self.aliases.expanded, outside);
        if size > MAX_ALIAS_BYTES + self.lexer.bytes.len() {
            let limit = MAX_ALIAS_BYTES >> 20;
            return Err(self.error_at(
                location,
                format_args!(
                    "alias '{name}' stands for more than the limit of {limit} MiB of text"
                ),
            ));
        }
        Ok(Alias {
            value,
            size,
            depth: self.deepest - self.depth,
        })
    }

    fn expand<T>(&mut self, name: &[u8], alias: Option<Alias<T>>) -> Result<T> {
        let Some(alias) = alias else {
            let name = String::from_utf8_lossy(name);
            return Err(self.error_expected(format_args!("undefined symbol alias id '{name}'")));
        };
        self.reach((self.depth + alias.depth).saturating_sub(1))?;
        self.aliases.expanded += alias.size;
        if self.aliases.expanded > MAX_EXPANDED_BYTES + 16 * self.lexer.bytes.len() {
            let limit = MAX_EXPANDED_BYTES >> 20;
            return Err(self.error_expected(format_args!(
                "aliases stand for more than the limit of {limit} MiB of text"
            )));
        }
        Ok(alias.value)
    }
}
