//! Rust names and rustdoc for what a `.td` file declares.

use std::collections::HashSet;

use heck::ToSnakeCase;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Ident;
use toy_tblgen::Position;
use toy_tblgen::ods::Item;

use crate::{Error, Result};

/// Keywords, and the names that generated code uses itself.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield build builder cast context create ir new op op_kind";

/// The names in one Rust scope.
#[derive(Default)]
pub(crate) struct Namespace(HashSet<String>);

impl Namespace {
    /// Takes `name`, unless it is taken or is no identifier.
    pub(crate) fn claim(&mut self, name: &str, position: &Position) -> Result<Ident> {
        let name_in_rust = identifier(name, position)?;
        if !self.0.insert(name.to_owned()) {
            let message = format!("two things would be named `{name}` in Rust; rename one of them");
            return Err(Error::new(position.clone(), message));
        }
        Ok(name_in_rust)
    }

    /// Takes `name`, with as many underscores after it as make it new.
    pub(crate) fn claim_fresh(&mut self, mut name: String, position: &Position) -> Result<Ident> {
        while self.0.contains(&name) {
            name.push('_');
        }
        self.claim(&name, position)
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}

pub(crate) fn identifier(name: &str, position: &Position) -> Result<Ident> {
    let is_word = name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_')
        && name.starts_with(|c: char| !c.is_ascii_digit());
    let parsed = is_word.then(|| Ident::new(name, Span::call_site()));
    let parsed = parsed.and_then(|name| syn::parse2(name.into_token_stream()).ok());
    parsed.ok_or_else(|| {
        Error::new(
            position.clone(),
            format!("'{name}' cannot be a name in Rust"),
        )
    })
}

/// The name of a function, a field or an argument: in snake case, and not reserved.
pub(crate) fn member(name: &str) -> String {
    let name = not_a_number(name.to_snake_case());
    let is_reserved = RESERVED.split(' ').any(|word| word == name);
    if is_reserved { name + "_" } else { name }
}

/// `name`, with an underscore before it if it starts with a digit.
pub(crate) fn not_a_number(name: String) -> String {
    let is_number = name.starts_with(|c: char| c.is_ascii_digit());
    if is_number { format!("_{name}") } else { name }
}

/// How generated code refers to an item.
pub(crate) fn path(item: &Item) -> Result<TokenStream> {
    let name = identifier(&item.rust_name, &item.position)?;
    if item.own || item.rust_path.is_empty() {
        return Ok(name.into_token_stream());
    }
    let module = parse_path(&item.rust_path, &item.position)?;
    Ok(quote!(#module::#name))
}

pub(crate) fn parse_path(text: &str, position: &Position) -> Result<syn::Path> {
    syn::parse_str(text)
        .map_err(|_| Error::new(position.clone(), format!("'{text}' is not a Rust path")))
}

/// A number with no suffix.
pub(crate) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// `lead`, then the summary if there is one, as one sentence.
pub(crate) fn sentence(lead: &str, summary: &str) -> String {
    match summary.trim().trim_end_matches('.') {
        "" => format!(" {lead}."),
        summary => format!(" {lead}: {summary}."),
    }
}

/// The rustdoc of an item.
pub(crate) fn docs(lead: &str, item: &Item) -> TokenStream {
    long_docs(&sentence(lead, &item.summary), &item.description)
}

/// A first line and a description, whose examples are not Rust and must not run as doctests.
pub(crate) fn long_docs(first: &str, description: &str) -> TokenStream {
    let mut text = String::new();
    let mut in_fence = false;
    for line in description.trim().lines() {
        text.extend(["\n ", line]);
        if line.trim() == "```" && !in_fence {
            text.push_str("mlir");
        }
        in_fence ^= line.trim_start().starts_with("```");
    }
    let rest =
        (!text.is_empty()).then(|| quote!(#[doc = ""] #[cfg_attr(not(doctest), doc = #text)]));
    quote!(#[doc = #first] #rest #[allow(rustdoc::all, clippy::all)])
}
