//! Dialects, and the patterns that belong to none.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;
use toy_decl::{DialectDecl, PatternDecl};
use toy_tblgen::ods::{Dialect, Parametric};

use crate::parametric::Sort;
use crate::{Generator, Result, names};

impl Generator<'_> {
    /// Generates each dialect that the file declares or adds to, and returns their names.
    pub(crate) fn dialects(&mut self) -> Result<Vec<Ident>> {
        let model = self.model;
        model
            .dialects
            .iter()
            .filter_map(|dialect| self.dialect(dialect).transpose())
            .collect()
    }

    /// An expression for the descriptors of the patterns that belong to no dialect.
    pub(crate) fn free_patterns(mut self) -> Result<TokenStream> {
        let patterns: Vec<PatternDecl> = self
            .model
            .patterns
            .iter()
            .map(|pattern| pattern.decl)
            .collect();
        let patterns = self.baked.bake(&patterns.as_slice());
        let tail = quote!(static PATTERNS: &[toy_decl::PatternDecl] = #patterns; PATTERNS);
        Ok(self.finish(tail)?.1)
    }

    /// An expression for an extension of `builtin` that holds all that belongs to no dialect.
    pub(crate) fn extension(mut self) -> Result<TokenStream> {
        let extension = self.baked.bake(&self.model.extension());
        let tail = quote!(static EXTENSION: toy_decl::DialectDecl = #extension; ::toy_ir::Dialect::new(&EXTENSION));
        Ok(self.finish(tail)?.1)
    }

    fn dialect(&mut self, dialect: &Dialect) -> Result<Option<Ident>> {
        let own_ops = dialect.ops.iter().filter(|op| op.item.own);
        let ops = own_ops.map(|op| self.op(op)).collect::<Result<Vec<_>>>()?;
        let types = self.own_parametrics(&dialect.types, Sort::Type)?;
        let attrs = self.own_parametrics(&dialect.attrs, Sort::Attr)?;
        if !dialect.item.own && ops.is_empty() && types.is_empty() && attrs.is_empty() {
            return Ok(None);
        }
        let own_patterns = dialect.patterns.iter().filter(|pattern| pattern.item.own);
        let patterns: Vec<PatternDecl> = own_patterns.map(|pattern| pattern.decl).collect();
        let patterns = self.baked.bake(&patterns.as_slice());
        let rest = if dialect.item.own {
            DialectDecl {
                ops: &[],
                types: &[],
                attrs: &[],
                patterns: &[],
                ..*dialect.decl
            }
        } else {
            dialect.decl.extension()
        };
        let rest = self.baked.bake(&DialectDecl {
            type_lowerings: dialect.decl.type_lowerings,
            passes: dialect.decl.passes,
            ..rest
        });

        let name = self.declare(&dialect.item)?;
        let docs = names::docs(
            &format!("The `{}` dialect", dialect.decl.name),
            &dialect.item,
        );
        self.items.extend(quote! {
            #docs
            #[derive(Clone, Copy, Debug)]
            pub struct #name;
        });
        self.hidden.extend(quote! {
            impl #name {
                /// The dialect, for `Context::register`.
                pub fn dialect() -> ::toy_ir::Dialect {
                    static DIALECT: toy_decl::DialectDecl = toy_decl::DialectDecl {
                        ops: &[#(&#ops),*],
                        types: &[#(&#types),*],
                        attrs: &[#(&#attrs),*],
                        patterns: #patterns,
                        ..#rest
                    };
                    ::toy_ir::Dialect::new(&DIALECT)
                }
            }
            impl From<#name> for ::toy_ir::Dialect {
                fn from(_: #name) -> Self { #name::dialect() }
            }
            impl ::toy_ir::View<::toy_ir::Dialect> for #name {
                fn view(_: &::toy_ir::Context, dialect: ::toy_ir::Dialect) -> Option<Self> {
                    (dialect.name() == Self::dialect().name()).then_some(Self)
                }
            }
        });
        Ok(Some(name))
    }

    fn own_parametrics(&mut self, definitions: &[Parametric], sort: Sort) -> Result<Vec<Ident>> {
        let own = definitions.iter().filter(|definition| definition.item.own);
        own.map(|definition| self.parametric(definition, sort))
            .collect()
    }
}
