//! Writing descriptors out as constants.

use std::collections::{BTreeSet, HashMap};

use databake::{Bake, CrateEnv};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

/// The descriptors that many ops repeat. Each distinct one is written once.
const SHARED: [&str; 2] = ["Constraint", "EnumDecl"];

/// What the descriptors that were written so far refer to.
#[derive(Default)]
pub(crate) struct Baked {
    names: HashMap<String, Ident>,
    constants: TokenStream,
    hooks: BTreeSet<usize>,
}

impl Baked {
    /// A constant expression for `descriptor`.
    pub(crate) fn bake(&mut self, descriptor: &impl Bake) -> TokenStream {
        self.share(descriptor.bake(&CrateEnv::default()))
    }

    /// The ids of the hooks that need a static.
    pub(crate) fn hooks(&self) -> impl Iterator<Item = usize> {
        self.hooks.iter().copied()
    }

    pub(crate) fn into_constants(self) -> TokenStream {
        self.constants
    }

    fn share(&mut self, tokens: TokenStream) -> TokenStream {
        let mut result: Vec<TokenTree> = Vec::new();
        // The last token, if it is the name of a shared descriptor.
        let mut shared = None;
        for token in tokens {
            match (shared.take(), token) {
                (Some(name), TokenTree::Group(fields))
                    if fields.delimiter() == Delimiter::Brace =>
                {
                    // The path is `toy_decl`, two colons and the name.
                    let path = result.drain(result.len() - 4..).collect();
                    result.push(self.constant(name, path, fields.stream()).into());
                }
                (_, TokenTree::Group(group)) => {
                    result.push(Group::new(group.delimiter(), self.share(group.stream())).into());
                }
                (_, TokenTree::Ident(word)) => {
                    let text = word.to_string();
                    shared = SHARED.into_iter().find(|name| *name == text);
                    self.hooks.extend(
                        text.strip_prefix("HOOK_")
                            .and_then(|id| id.parse::<usize>().ok()),
                    );
                    result.push(word.into());
                }
                (_, other) => result.push(other),
            }
        }
        result.into_iter().collect()
    }

    fn constant(&mut self, name: &str, path: TokenStream, fields: TokenStream) -> Ident {
        let key = format!("{name}{fields}");
        if let Some(known) = self.names.get(&key) {
            return known.clone();
        }
        let fields = self.share(fields);
        let constant = format_ident!("SHARED_{}", self.names.len());
        self.constants
            .extend(quote!(const #constant: #path = #path { #fields };));
        self.names.insert(key, constant.clone());
        constant
    }
}
