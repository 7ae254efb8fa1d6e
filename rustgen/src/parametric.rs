//! The typed wrappers of dialect types and attributes.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use toy_decl::{ParameterKind, Presence};
use toy_tblgen::ods::{Parameter, Parametric};

use crate::names::{self, Namespace, member, number, sentence};
use crate::wrapper::{view_by_cast, wrapper};
use crate::{Generator, Result};

/// Whether a definition is of a type or of an attribute.
#[derive(Clone, Copy)]
pub(crate) enum Sort {
    Type,
    Attr,
}

impl Sort {
    pub(crate) fn handle(self) -> TokenStream {
        match self {
            Self::Type => quote!(::toy_ir::Type),
            Self::Attr => quote!(::toy_ir::Attr),
        }
    }

    /// The name of an argument that is a handle.
    pub(crate) fn local(self) -> Ident {
        match self {
            Self::Type => format_ident!("ty"),
            Self::Attr => format_ident!("attr"),
        }
    }
}

impl Generator<'_> {
    /// Generates a type or an attribute, and returns the name of the static with its descriptor.
    pub(crate) fn parametric(&mut self, definition: &Parametric, sort: Sort) -> Result<Ident> {
        let name = self.declare(&definition.item)?;
        let decl = format_ident!("DECL_{name}");
        let (handle, local) = (sort.handle(), sort.local());
        let (sigil, kind) = match sort {
            Sort::Type => ('!', quote!(::toy_ir::TypeKind)),
            Sort::Attr => ('#', quote!(::toy_ir::AttrKind)),
        };

        let mut taken = Namespace::default();
        let (mut arguments, mut inputs, mut getters) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (declared, parameter)) in definition
            .decl
            .parameters
            .iter()
            .zip(&definition.parameters)
            .enumerate()
        {
            let (mut input, mut output) = self.parameter_types(&declared.kind, parameter)?;
            let may_be_absent = matches!(declared.presence, Presence::Optional);
            if may_be_absent && !matches!(declared.kind, ParameterKind::Array(_)) {
                (input, output) = (quote!(Option<#input>), quote!(Option<#output>));
            }
            let getter = taken.claim(&member(declared.name), &definition.item.position)?;
            let doc = sentence(
                &format!("The parameter `{}`", declared.name),
                &parameter.summary,
            );
            let at = number(index);
            getters.push(quote! {
                #[doc = #doc]
                #[inline]
                pub fn #getter(self, context: &::toy_ir::Context) -> #output {
                    toy_generated::parameter(self.0.as_parametric(context), #at)
                }
            });
            arguments.push(getter);
            inputs.push(input);
        }

        let docs = names::docs(
            &format!("`{sigil}{}`", definition.decl.name),
            &definition.item,
        );
        let (item, conversions) = wrapper(&name, &docs, &handle);
        let (baked, view) = (
            self.baked.bake(definition.decl),
            view_by_cast(&name, &handle),
        );
        self.items.extend(item);
        self.hidden.extend(quote! {
            #[allow(non_upper_case_globals)]
            static #decl: toy_decl::ParametricDecl = #baked;
            impl #name {
                /// The one with these parameters, which are not verified.
                pub fn new(context: &::toy_ir::Context, #(#arguments: #inputs),*) -> Self {
                    Self(#handle::new(context, #kind::Dialect(toy_generated::parametric(
                        &#decl,
                        [#(toy_generated::ToParameter::to_parameter(&#arguments)),*],
                    ))))
                }
                /// The typed view, if it is one of these.
                #[inline]
                pub fn cast(context: &::toy_ir::Context, #local: #handle) -> Option<Self> {
                    #local.as_parametric(context)?.is(&#decl).then_some(Self(#local))
                }
                #(#getters)*
            }
            #conversions
            #view
            impl toy_generated::ToParameter for #name {
                fn to_parameter(&self) -> ::toy_ir::Parameter { self.0.to_parameter() }
            }
            impl toy_generated::FromParameter<'_> for #name {
                fn from_parameter(parameter: &::toy_ir::Parameter) -> Option<Self> {
                    toy_generated::FromParameter::from_parameter(parameter).map(Self)
                }
            }
        });
        Ok(decl)
    }

    /// The type that `new` takes for a parameter, and the type that its getter returns.
    fn parameter_types(
        &self,
        kind: &ParameterKind,
        parameter: &Parameter,
    ) -> Result<(TokenStream, TokenStream)> {
        let typed = |definition: Option<&Parametric>, sort: Sort| match definition {
            Some(definition) => names::path(&definition.item),
            None => Ok(sort.handle()),
        };
        let ty = match *kind {
            ParameterKind::Type => typed(
                parameter.definition.and_then(|name| self.type_def(name)),
                Sort::Type,
            )?,
            ParameterKind::Attr => typed(
                parameter.definition.and_then(|name| self.attr_def(name)),
                Sort::Attr,
            )?,
            ParameterKind::Integer { bits, signed } => {
                let sign = if signed { 'i' } else { 'u' };
                let ty = format_ident!("{sign}{}", bits.next_power_of_two().max(8));
                quote!(#ty)
            }
            ParameterKind::Float => quote!(f64),
            ParameterKind::Bool => quote!(bool),
            ParameterKind::String => quote!(&str),
            ParameterKind::Enum(_) => match parameter.enumeration {
                Some(index) => names::path(&self.model.enums[index].item)?,
                None => quote!(u64),
            },
            ParameterKind::Array(element) => {
                let (input, output) = self.parameter_types(element, parameter)?;
                return Ok((quote!(&[#input]), quote!(toy_generated::List<#output>)));
            }
        };
        Ok((ty.clone(), ty))
    }
}
