//! Generates typed Rust from ODS declarations.
//!
//! The output has two parts: descriptors, written out as statics, and thin typed wrappers over the
//! functions in `toy_ir::generated`. `docs/declarations.md` describes it for its users.
//!
//! Invariants:
//! - The output refers to no crate but `::toy_ir` and the standard library.
//! - It adds only the declared items to the module that it lands in. All else is in anonymous
//!   constants.
//!
//! ```
//! use toy_tblgen::{LIBRARY, Options, Records, ods::Model};
//!
//! let text = r#"include "mlir/Pass/PassBase.td"  def Tidy : Pass<"tidy">;"#;
//! let records = Records::load_text("Passes.td", text, &Options::new().with_embedded(LIBRARY))?;
//! let rust = toy_rustgen::generate(&[Model::build(&records, None)?])?;
//! assert!(rust.to_string().contains("pub struct Tidy"));
//! # Ok::<(), toy_tblgen::Error>(())
//! ```
//!
//! This crate is plumbing between the project's own crates and has no stable interface.

mod bake;
mod code;
mod cpp_hooks;
mod dialect;
mod enums;
mod expand;
mod hooks;
mod interface;
mod names;
mod op;
mod parametric;
mod pass;
mod property;
mod wrapper;

use std::cell::RefCell;

use proc_macro2::TokenStream;
use quote::quote;
use toy_tblgen::Error;
use toy_tblgen::ods::{Item, Model, Parametric};

use cpp_hooks::CppHooks;
pub use expand::{export_td, include_td};

type Result<T = ()> = toy_tblgen::Result<T>;

/// The Rust for everything that the models own.
pub fn generate(models: &[Model]) -> toy_tblgen::Result<TokenStream> {
    generate_with(models, None)
}

fn generate_with(models: &[Model], scratch: Option<&code::Scratch>) -> Result<TokenStream> {
    let mut tokens = TokenStream::new();
    let mut dialects = Vec::new();
    let mut pattern_lists = Vec::new();
    let mut items = names::Namespace::default();
    let cpp_hooks = RefCell::<CppHooks>::default();
    for model in models {
        let mut generator = Generator::new(model, scratch, &mut items, &cpp_hooks);
        generator.enums()?;
        generator.traits()?;
        generator.interfaces()?;
        generator.passes()?;
        dialects.extend(generator.dialects()?);
        tokens.extend(
            generator
                .finish(TokenStream::new())
                .map(|(items, hidden)| {
                    quote! { #items #[allow(unused, clippy::all)] const _: () = #hidden; }
                })?,
        );
        if model.needs_extension() {
            let extension = Generator::new(model, scratch, &mut items, &cpp_hooks).extension()?;
            tokens.extend(quote! {
                /// The patterns, lowerings and passes that are declared here and belong to no dialect,
                /// for `Context::register`.
                #[allow(unused, clippy::all)]
                pub fn extension() -> ::toy_ir::Dialect #extension
            });
        }
        if !model.patterns.is_empty() {
            pattern_lists
                .push(Generator::new(model, scratch, &mut items, &cpp_hooks).free_patterns()?);
        }
    }
    tokens.extend(cpp_hooks.into_inner().into_items());
    if let [dialect] = &dialects[..] {
        tokens.extend(quote! {
            /// The dialect that is declared here, for `Context::register`.
            pub fn dialect() -> ::toy_ir::Dialect { #dialect::dialect() }
        });
    }
    if !pattern_lists.is_empty() {
        tokens.extend(quote! {
            /// The patterns that are declared here and belong to no dialect.
            #[allow(unused, clippy::all)]
            pub fn patterns() -> impl Iterator<Item = ::toy_ir::Pattern> {
                [#(#pattern_lists),*].into_iter().flatten().map(::toy_ir::Pattern::new)
            }
        });
    }
    Ok(tokens)
}

/// The Rust for one model, as it grows.
struct Generator<'a> {
    model: &'a Model,
    scratch: Option<&'a code::Scratch>,
    /// The names of the public items.
    item_names: &'a mut names::Namespace,
    cpp_hooks: &'a RefCell<CppHooks>,
    /// What goes into the user's module.
    items: TokenStream,
    /// Statics and impls, which go into a block.
    hidden: TokenStream,
    baked: bake::Baked,
}

impl<'a> Generator<'a> {
    fn new(
        model: &'a Model,
        scratch: Option<&'a code::Scratch>,
        names: &'a mut names::Namespace,
        cpp_hooks: &'a RefCell<CppHooks>,
    ) -> Self {
        Self {
            model,
            scratch,
            item_names: names,
            cpp_hooks,
            items: TokenStream::new(),
            hidden: TokenStream::new(),
            baked: bake::Baked::default(),
        }
    }

    /// The public items, and a block that holds all else and has the value `tail`.
    fn finish(self, tail: TokenStream) -> Result<(TokenStream, TokenStream)> {
        let hooks = self.baked.hooks().map(|id| self.hook(id));
        let hooks = hooks.collect::<Result<TokenStream>>()?;
        let (hidden, constants) = (self.hidden, self.baked.into_constants());
        let block = code::in_user_scope(quote! {
            use ::toy_ir::{decl as toy_decl, generated as toy_generated};
            #constants #hooks #hidden #tail
        });
        Ok((self.items, block))
    }

    /// Claims the name of a public item.
    fn declare(&mut self, item: &Item) -> Result<syn::Ident> {
        self.item_names.claim(&item.rust_name, &item.position)
    }

    /// The dialect type with this full name.
    fn type_def(&self, name: &str) -> Option<&'a Parametric> {
        let mut all = self
            .model
            .dialects
            .iter()
            .flat_map(|dialect| &dialect.types);
        all.find(|definition| definition.decl.name == name)
    }

    /// The dialect attribute with this full name.
    fn attr_def(&self, name: &str) -> Option<&'a Parametric> {
        let mut all = self
            .model
            .dialects
            .iter()
            .flat_map(|dialect| &dialect.attrs);
        all.find(|definition| definition.decl.name == name)
    }
}
