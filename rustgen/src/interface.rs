//! Traits and interfaces: their handles, and the method tables behind an interface's handle.

use proc_macro2::{Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::Ident;
use toy_tblgen::Position;
use toy_tblgen::ods::{Carrier, Interface, Item, Method};

use crate::names::{self, Namespace, member};
use crate::parametric::Sort;
use crate::wrapper::{conversions, view_by_cast, wrapper};
use crate::{Error, Generator, Result, code};

/// The names of `toy_ir` that a method's signature may use without importing them.
const CORE_TYPES: &str = "Attr Block Builder Context Diagnostic Dialect Folded Ir Location NamedAttr Op \
    OpKind Region Result Results Rewritten Shape Type Types Value Values";

/// How generated code speaks of what has an interface.
struct Bearer {
    noun: &'static str,
    handle: TokenStream,
    local: Ident,
    /// The trait of the views that can implement the interface.
    view_trait: TokenStream,
}

impl Bearer {
    fn of(carrier: Carrier) -> Self {
        let (noun, handle, local) = match carrier {
            Carrier::Op => ("An op", quote!(::toy_ir::Op), "op"),
            Carrier::Type => ("A type", quote!(::toy_ir::Type), "ty"),
            Carrier::Attr => ("An attribute", quote!(::toy_ir::Attr), "attr"),
            Carrier::Dialect => ("A dialect", quote!(::toy_ir::Dialect), "dialect"),
        };
        let view_trait = match carrier {
            Carrier::Op => quote!(::toy_ir::OpView),
            _ => quote!(::toy_ir::View<#handle>),
        };
        Self {
            noun,
            handle,
            local: format_ident!("{local}"),
            view_trait,
        }
    }
}

/// One method, in each of the places that it has.
struct MethodParts {
    in_trait: TokenStream,
    on_handle: TokenStream,
    table_field: TokenStream,
    table_entry: TokenStream,
}

/// An expression for the id of the one trait or interface whose code holds it.
fn interface_id() -> TokenStream {
    quote!({
        static ID: ::std::sync::LazyLock<usize> =
            ::std::sync::LazyLock::new(toy_generated::new_interface_id);
        *ID
    })
}

impl Generator<'_> {
    pub(crate) fn traits(&mut self) -> Result {
        for declared in self
            .model
            .traits
            .iter()
            .filter(|declared| declared.item.own)
        {
            self.marker(&declared.item, declared.name, declared.carrier)?;
        }
        Ok(())
    }

    pub(crate) fn interfaces(&mut self) -> Result {
        for interface in self
            .model
            .interfaces
            .iter()
            .filter(|interface| interface.item.own)
        {
            if interface.methods.is_empty() {
                self.marker(&interface.item, interface.name, interface.carrier)?;
            } else {
                self.interface(interface)?;
            }
        }
        Ok(())
    }

    /// The handle of a trait, or of an interface with no methods.
    fn marker(&mut self, item: &Item, key: &str, carrier: Carrier) -> Result {
        let name = self.declare(item)?;
        let (lead, sort) = match carrier {
            Carrier::Op => ("An op with the trait", None),
            Carrier::Type => ("A type with the trait", Some(Sort::Type)),
            Carrier::Attr => ("An attribute with the trait", Some(Sort::Attr)),
            Carrier::Dialect => ("The dialect trait", None),
        };
        let docs = names::docs(&format!("{lead} `{key}`"), item);
        self.hidden.extend(quote! {
            impl #name {
                /// The name that `has_trait` knows it by.
                pub const NAME: &'static str = #key;
            }
        });
        if carrier == Carrier::Dialect {
            self.items
                .extend(quote!(#docs #[derive(Clone, Copy, Debug)] pub struct #name;));
            return Ok(());
        }
        let handle = sort.map_or(quote!(::toy_ir::Op), Sort::handle);
        let id = interface_id();
        let cast = match sort.map(Sort::local) {
            Some(local) => {
                let view = view_by_cast(&name, &handle);
                quote! {
                    #view
                    impl #name {
                        /// The view, if it has the trait.
                        pub fn cast(context: &::toy_ir::Context, #local: #handle) -> Option<Self> {
                            #local.as_parametric(context)?.has_trait(#key).then_some(Self(#local))
                        }
                    }
                }
            }
            None => op_view(
                &name,
                quote!(toy_generated::op_has_trait(ir, op, #id, #key).then_some(Self(op))),
            ),
        };
        let (item, conversions) = wrapper(&name, &docs, &handle);
        self.items.extend(item);
        self.hidden.extend([conversions, cast]);
        Ok(())
    }

    fn interface(&mut self, interface: &Interface) -> Result {
        let (item, key) = (&interface.item, interface.name);
        let name = self.declare(item)?;
        let implementation = self
            .item_names
            .claim(&format!("{name}Impl"), &item.position)?;
        let table = format_ident!("{name}Methods");
        let Bearer {
            noun,
            handle,
            local,
            view_trait,
        } = Bearer::of(interface.carrier);
        let mut taken = Namespace::default();
        let methods = interface
            .methods
            .iter()
            .map(|method| self.method(method, interface.carrier, &implementation, &mut taken));
        let methods = methods.collect::<Result<Vec<_>>>()?;
        let part = |pick: fn(&MethodParts) -> &TokenStream| {
            methods.iter().map(pick).cloned().collect::<TokenStream>()
        };
        let (in_trait, on_handle) = (
            part(|parts| &parts.in_trait),
            part(|parts| &parts.on_handle),
        );
        let (fields, entries) = (
            part(|parts| &parts.table_field),
            part(|parts| &parts.table_entry),
        );

        let defaults = if interface
            .methods
            .iter()
            .all(|method| method.default.is_some())
        {
            let view = match interface.carrier {
                Carrier::Op => op_view(&format_ident!("Defaults"), quote!(Some(Self(op)))),
                _ => quote! {
                    impl From<Defaults> for #handle {
                        fn from(view: Defaults) -> Self { view.0 }
                    }
                    impl #view_trait for Defaults {
                        fn view(_: &::toy_ir::Context, handle: #handle) -> Option<Self> { Some(Self(handle)) }
                    }
                },
            };
            quote!({
                #[derive(Clone, Copy)]
                struct Defaults(#handle);
                #view
                impl #implementation for Defaults {}
                static DEFAULTS: #table = <#name as toy_generated::Model<Defaults>>::METHODS;
                Some(&DEFAULTS)
            })
        } else {
            quote!(None)
        };
        let id = interface_id();
        let view = match interface.carrier {
            Carrier::Op => op_view(
                &name,
                quote!(Some(Self(op, toy_generated::op_methods::<Self>(ir, op, #id, #defaults)?))),
            ),
            _ => {
                let view = view_by_cast(&name, &handle);
                quote! {
                    #view
                    impl #name {
                        /// The view, if it has the interface.
                        pub fn cast(context: &::toy_ir::Context, #local: #handle) -> Option<Self> {
                            Some(Self(#local, toy_generated::methods::<Self>(context, #local, #defaults)?))
                        }
                    }
                }
            }
        };
        let conversions = conversions(&name, &handle);
        let docs = names::docs(&format!("{noun} with the interface `{key}`"), item);
        let trait_doc = format!(
            " What {} implements to be a [`{name}`].",
            noun.to_lowercase()
        );
        self.items.extend(quote! {
            #docs
            #[derive(Clone, Copy)]
            pub struct #name(#handle, &'static <Self as ::toy_ir::generated::Interface>::Methods);

            #[doc = #trait_doc]
            #[allow(unused, clippy::all)]
            pub trait #implementation: #view_trait { #in_trait }
        });
        self.hidden.extend(quote! {
            #[doc(hidden)]
            pub struct #table { #fields }
            impl toy_generated::Interface for #name {
                const KEY: &'static str = #key;
                type Handle = #handle;
                type Methods = #table;
            }
            impl<T: #implementation> toy_generated::Model<T> for #name {
                const METHODS: #table = #table { #entries };
            }
            impl #name {
                /// The name that `has_trait` knows it by.
                pub const NAME: &'static str = #key;
                #on_handle
            }
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.debug_tuple(#key).field(&self.0).finish()
                }
            }
            #view
            #conversions
        });
        Ok(())
    }

    fn method(
        &self,
        method: &Method,
        carrier: Carrier,
        implementation: &Ident,
        taken: &mut Namespace,
    ) -> Result<MethodParts> {
        let position = &method.position;
        let Bearer { handle, local, .. } = Bearer::of(carrier);
        let name = taken.claim(&member(&method.name), position)?;
        let mut locals = Namespace::default();
        let (mut arguments, mut types) = (Vec::new(), Vec::new());
        for (argument, ty) in &method.arguments {
            arguments.push(locals.claim(&member(argument), position)?);
            types.push(qualify(parse_type(ty, position)?, false));
        }
        let result = qualify(parse_type(&method.result, position)?, true);
        let lifetime = result.to_string().contains("'ir").then(|| quote!('ir));
        let (first, first_type, placeholders): (_, _, &[_]) = if method.mutating {
            let placeholders = &[
                ("_builder", "builder"),
                ("_ir", "builder"),
                ("_ctxt", "builder"),
            ];
            (
                quote!(builder),
                quote!(&#lifetime mut ::toy_ir::Builder<'_>),
                placeholders,
            )
        } else if matches!(carrier, Carrier::Type | Carrier::Attr) {
            (
                quote!(context),
                quote!(&#lifetime ::toy_ir::Context),
                &[("_ctxt", "context")],
            )
        } else {
            (
                quote!(ir),
                quote!(&#lifetime ::toy_ir::Ir),
                &[("_ir", "ir"), ("_ctxt", "ir")],
            )
        };
        let body = match &method.default {
            Some(text) => {
                let subject = local.to_string();
                let own = ["_op", "_type", "_attr", "_self"].map(|name| (name, &*subject));
                let body = self.code(text, &[&own, placeholders].concat())?;
                let untyped = match carrier {
                    Carrier::Op => quote!(::toy_ir::OpView::op(self)),
                    _ => quote!(Into::<#handle>::into(self)),
                };
                code::in_user_scope(quote!(let #local = #untyped; #body))
            }
            None => quote!(;),
        };
        let docs = match method.description.trim() {
            "" => names::long_docs(&format!(" The method `{name}`."), ""),
            text => {
                let (first, rest) = text.split_once("\n\n").unwrap_or((text, ""));
                names::long_docs(&format!(" {first}"), rest)
            }
        };
        let signature = quote!(fn #name<#lifetime>(self, #first: #first_type, #(#arguments: #types),*) -> #result);
        let view = if carrier == Carrier::Op {
            quote!(op_view)
        } else {
            quote!(view)
        };
        Ok(MethodParts {
            in_trait: self.expose_locals(quote!(#docs #signature #body)),
            on_handle: quote!(#docs #[inline] pub #signature { (self.1.#name)(#first, self.0, #(#arguments),*) }),
            table_field: quote!(#name: for<#lifetime> fn(#first_type, #handle, #(#types),*) -> #result,),
            table_entry: quote! {
                #name: |#first, #local, #(#arguments),*| {
                    <T as #implementation>::#name(toy_generated::#view(#first, #local), #first, #(#arguments),*)
                },
            },
        })
    }
}

/// `OpView` for a struct whose first field is the op.
fn op_view(name: &Ident, cast: TokenStream) -> TokenStream {
    quote! {
        impl ::toy_ir::OpView for #name {
            #[inline]
            fn cast(ir: &::toy_ir::Ir, op: ::toy_ir::Op) -> Option<Self> { #cast }
            #[inline]
            fn op(self) -> ::toy_ir::Op { self.0 }
        }
    }
}

fn parse_type(text: &str, position: &Position) -> Result<TokenStream> {
    let parsed = syn::parse_str::<syn::Type>(text).map(ToTokens::into_token_stream);
    parsed.map_err(|_| Error::new(position.clone(), format!("'{text}' is not a Rust type")))
}

/// Gives the core's types their paths and, in a result, ties borrows to the lifetime `'ir`.
fn qualify(ty: TokenStream, is_result: bool) -> TokenStream {
    let tokens: Vec<_> = ty.into_iter().collect();
    let punct = |index: usize| match tokens.get(index) {
        Some(TokenTree::Punct(punct)) => Some(punct.as_char()),
        _ => None,
    };
    let mut result = TokenStream::new();
    for (index, token) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).and_then(punct);
        result.extend(match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), qualify(group.stream(), is_result))
                    .into_token_stream()
            }
            TokenTree::Ident(word) if is_result && before == Some('\'') && word == "_" => {
                quote!(ir)
            }
            TokenTree::Ident(word)
                if before != Some(':') && CORE_TYPES.split(' ').any(|name| word == name) =>
            {
                quote!(::toy_ir::#word)
            }
            TokenTree::Punct(_)
                if is_result && punct(index) == Some('&') && punct(index + 1) != Some('\'') =>
            {
                quote!(&'ir)
            }
            // `<` must not fuse with the `::` that may now follow it.
            TokenTree::Punct(_) if punct(index) == Some('<') => {
                proc_macro2::Punct::new('<', Spacing::Alone).into_token_stream()
            }
            other => other.into_token_stream(),
        });
    }
    result
}
