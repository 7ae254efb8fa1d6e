//! Passes: a struct of options for each.

use quote::quote;
use toy_tblgen::ods::Pass;

use crate::names::{self, Namespace, member, number, sentence};
use crate::{Generator, Result};

impl Generator<'_> {
    pub(crate) fn passes(&mut self) -> Result {
        let model = self.model;
        model
            .passes
            .iter()
            .filter(|pass| pass.item.own && matches!(pass.decl.body, toy_decl::PassBody::Code))
            .try_for_each(|pass| self.pass(pass))
    }

    fn pass(&mut self, pass: &Pass) -> Result {
        let name = self.declare(&pass.item)?;
        let position = &pass.item.position;
        let mut taken = Namespace::default();
        let (mut fields, mut types, mut docs, mut defaults) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (index, (option, declared)) in pass.options.iter().zip(pass.decl.options).enumerate() {
            let ty = names::parse_path(option.rust_type, position)?;
            let at = number(index);
            fields.push(taken.claim(&member(&option.rust_name), position)?);
            types.push(if option.is_list {
                quote!(Vec<#ty>)
            } else {
                quote!(#ty)
            });
            docs.push(sentence(
                &format!("`{}`", declared.argument),
                declared.summary,
            ));
            defaults.push(match declared.default {
                "" => quote!(Default::default()),
                _ => quote!(toy_generated::default_option(&DECL, #at)),
            });
        }
        let arguments: Vec<_> = pass
            .decl
            .options
            .iter()
            .map(|option| option.argument)
            .collect();
        let item_docs = names::docs(&format!("The pass `{}`", pass.decl.argument), &pass.item);
        let baked = self.baked.bake(pass.decl);
        self.items.extend(quote! {
            #item_docs
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            pub struct #name { #(#[doc = #docs] pub #fields: #types,)* }
        });
        self.hidden.extend(quote! {
            const _: () = {
                static DECL: toy_decl::PassDecl = #baked;
                impl Default for #name {
                    fn default() -> Self { Self { #(#fields: #defaults,)* } }
                }
                impl ::toy_ir::DeclaredPass for #name {
                    fn decl(&self) -> &'static toy_decl::PassDecl { &DECL }
                    fn set_option(&mut self, name: &str, text: &str) -> ::core::result::Result<(), String> {
                        match name {
                            #(#arguments => ::toy_ir::OptionValue::parse_option(text).map(|value| self.#fields = value),)*
                            _ => Err(toy_generated::no_such_option(&DECL, name)),
                        }
                    }
                    fn option(&self, name: &str) -> Option<String> {
                        match name {
                            #(#arguments => Some(::toy_ir::OptionValue::print_option(&self.#fields)),)*
                            _ => None,
                        }
                    }
                }
            };
        });
        Ok(())
    }
}
