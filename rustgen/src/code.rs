//! Rust that is written in a `.td` file: its placeholders, its scope, and its line numbers.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use toy_tblgen::Position;
use toy_tblgen::ods::Text;

use crate::{Error, Generator, Result};

/// Where fragments are copied to, so that rustc can name their lines.
pub(crate) struct Scratch {
    pub(crate) folder: PathBuf,
    /// A token that the user wrote, whose hygiene a copy shares.
    pub(crate) user: Span,
}

/// A block that sees the names of the user's module, and behind those the names of `toy_ir`.
pub(crate) fn in_user_scope(contents: TokenStream) -> TokenStream {
    quote!({ use ::toy_ir::*; { use self::*; { #contents } } })
}

impl Generator<'_> {
    /// An expression that runs `code`, with each `$name` replaced as `placeholders` says.
    pub(crate) fn code(&self, code: &Text, placeholders: &[(&str, &str)]) -> Result<TokenStream> {
        let text = format!("{{{}\n}}", substitute(code, placeholders)?);
        let block: syn::Block = syn::parse_str(&text).map_err(|error| {
            Error::new(
                code.position.clone(),
                format!("this code is not valid Rust: {error}"),
            )
        })?;
        // Without a copy, rustc's errors still show, but at the macro call.
        let copy = self
            .scratch
            .and_then(|scratch| write_copy(&scratch.folder, &code.position, &text).ok());
        Ok(match copy.as_deref().and_then(Path::to_str) {
            Some(path) => quote!(::core::include!(#path)),
            None => block.into_token_stream(),
        })
    }

    /// Lets the copies of fragments within `tokens` see its locals. Hygiene would hide them when
    /// the macro is reached through another crate's, as it is with `crates = [...]`.
    pub(crate) fn expose_locals(&self, tokens: TokenStream) -> TokenStream {
        let Some(scratch) = self.scratch else {
            return tokens;
        };
        let expose = |token| match token {
            TokenTree::Group(group) => TokenTree::from(Group::new(
                group.delimiter(),
                self.expose_locals(group.stream()),
            )),
            TokenTree::Ident(mut word) => {
                word.set_span(word.span().resolved_at(scratch.user));
                word.into()
            }
            other => other,
        };
        tokens.into_iter().map(expose).collect()
    }
}

fn substitute(code: &Text, placeholders: &[(&str, &str)]) -> Result<String> {
    let mut result = String::new();
    let mut rest = code.text.as_str();
    let mut in_string = false;
    while let Some(c) = rest.chars().next() {
        let is_quote_character = !in_string && rest.starts_with("'\"'");
        let mut length = c.len_utf8();
        match c {
            '$' if !in_string => {
                let name = rest[1..]
                    .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                    .next();
                let name = name.unwrap_or_default();
                let found = placeholders.iter().find(|entry| entry.0 == name);
                result.push_str(found.ok_or_else(|| unknown(code, name, placeholders))?.1);
                rest = &rest[1 + name.len()..];
                continue;
            }
            '\'' if is_quote_character => length = 3,
            '/' if !in_string && rest.starts_with("//") => {
                length = rest.find('\n').unwrap_or(rest.len())
            }
            '\\' => length += rest[1..].chars().next().map_or(0, char::len_utf8),
            '"' => in_string = !in_string,
            _ => {}
        }
        result.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    Ok(result)
}

fn unknown(code: &Text, name: &str, placeholders: &[(&str, &str)]) -> Error {
    let known: Vec<_> = placeholders
        .iter()
        .map(|entry| format!("${}", entry.0))
        .collect();
    let mut message = format!("'${name}' means nothing here");
    if !known.is_empty() {
        message += &format!("; this code can use {}", known.join(", "));
    }
    Error::new(code.position.clone(), message)
}

/// Writes `block` to a file with the name of the `.td` file, at the line and column that it has
/// there, so that rustc's errors and panics name that place.
fn write_copy(folder: &Path, position: &Position, block: &str) -> io::Result<PathBuf> {
    let lines = "\n".repeat(position.line().saturating_sub(1));
    let indent = " ".repeat(position.column().saturating_sub(2));
    let contents = [&lines, &indent, block].concat();
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    let folder = folder.join(format!("{:016x}", hasher.finish()));
    let path = folder.join(
        Path::new(position.file().name())
            .file_name()
            .ok_or(io::ErrorKind::InvalidFilename)?,
    );
    if !std::fs::read(&path).is_ok_and(|existing| existing == contents.as_bytes()) {
        std::fs::create_dir_all(&folder)?;
        // A library and its tests may be compiled at the same time.
        let mut file = tempfile::NamedTempFile::new_in(&folder)?;
        file.write_all(contents.as_bytes())?;
        // Cargo would take a file that is newer than the start of the build as a reason to rebuild.
        file.as_file()
            .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000))?;
        file.persist(&path)?;
    }
    Ok(path)
}
