//! The typed wrapper of an op: its accessors and its builders.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use toy_decl::{Arity, Entity, ResultTypes, ValueDecl};
use toy_tblgen::ods::Op;

use crate::names::{self, Namespace, member, number, sentence};
use crate::wrapper::wrapper;
use crate::{Generator, Result};

/// The functions of one wrapper, as they grow.
pub(crate) struct Wrapper<'a> {
    pub(crate) generator: &'a Generator<'a>,
    pub(crate) op: &'a Op,
    /// The name of the static that holds the op's descriptor.
    pub(crate) decl: Ident,
    pub(crate) names: Namespace,
    pub(crate) functions: TokenStream,
}

/// The parameters of `create`.
#[derive(Default)]
struct Signature {
    taken: Namespace,
    names: Vec<Ident>,
    types: Vec<TokenStream>,
}

impl Generator<'_> {
    /// Generates an op, and returns the name of the static that holds its descriptor.
    pub(crate) fn op(&mut self, op: &Op) -> Result<Ident> {
        let name = self.declare(&op.item)?;
        let decl = format_ident!("DECL_{name}");
        let (names, functions) = Default::default();
        let mut parts = Wrapper {
            generator: self,
            op,
            decl: decl.clone(),
            names,
            functions,
        };
        parts.operands()?;
        parts.results()?;
        parts.properties()?;
        parts.regions_and_successors()?;
        parts.builders()?;
        let functions = parts.functions;

        let docs = names::docs(&format!("`{}`", op.decl.name), &op.item);
        let (item, conversions) = wrapper(&name, &docs, &quote!(::toy_ir::Op));
        let (baked, adaptor) = (self.baked.bake(op.decl), adaptor(&name, op));
        self.items.extend(item);
        self.hidden.extend(quote! {
            #[allow(non_upper_case_globals)]
            static #decl: toy_decl::OpDecl = #baked;
            impl #name { #functions }
            #conversions
            impl ::toy_ir::OpView for #name {
                #[inline]
                fn cast(ir: &::toy_ir::Ir, op: ::toy_ir::Op) -> Option<Self> {
                    if toy_generated::is(ir, op, &#decl) { Some(Self(op)) } else { None }
                }
                #[inline]
                fn op(self) -> ::toy_ir::Op { self.0 }
            }
            #adaptor
            impl ::toy_ir::DeclaredOp for #name {
                #[inline]
                fn op_kind() -> ::toy_ir::OpKind { ::toy_ir::OpKind::new(&#decl) }
            }
        });
        Ok(decl)
    }
}

impl Wrapper<'_> {
    /// Adds a function that reads the op.
    pub(crate) fn getter(
        &mut self,
        name: &str,
        doc: &str,
        ty: TokenStream,
        body: TokenStream,
    ) -> Result {
        let name = self.names.claim(name, &self.op.item.position)?;
        self.functions.extend(quote! {
            #[doc = #doc]
            #[inline]
            #[track_caller]
            pub fn #name(self, ir: &::toy_ir::Ir) -> #ty { #body }
        });
        Ok(())
    }

    /// Adds the function `set_<name>`, whose body changes `ir` with `value`.
    pub(crate) fn setter(
        &mut self,
        name: &str,
        ty: &TokenStream,
        body: TokenStream,
    ) -> Result<Ident> {
        let doc = format!(" Replaces `{name}`.");
        let name = self.names.claim(
            &format!("set_{}", name.to_snake_case()),
            &self.op.item.position,
        )?;
        self.functions.extend(quote! {
            #[doc = #doc]
            #[inline]
            pub fn #name(self, ir: &mut ::toy_ir::Ir, value: #ty) { #body }
        });
        Ok(name)
    }

    fn operands(&mut self) -> Result {
        let (op, value) = (self.op, quote!(::toy_ir::Value));
        let groups = op.decl.operands;
        for (index, group) in groups
            .iter()
            .enumerate()
            .filter(|(_, group)| !group.name.is_empty())
        {
            let at = number(index);
            let all = quote!(self.0.operand_group(ir, #at));
            let (ty, read) = match group.arity {
                Arity::One if is_fixed(groups, index) => {
                    (value.clone(), quote!(self.0.operand(ir, #at)))
                }
                Arity::One => (value.clone(), quote!(#all[0])),
                Arity::Optional => (quote!(Option<#value>), quote!(#all.first().copied())),
                Arity::Variadic if groups.len() == 1 => {
                    (quote!(&[#value]), quote!(self.0.operands(ir)))
                }
                Arity::Variadic => (quote!(&[#value]), all),
                Arity::Nested(_) => (
                    quote!(Vec<&[#value]>),
                    quote!(toy_generated::operand_lists(ir, self.0, #at)),
                ),
            };
            let write = match group.arity {
                Arity::One => quote!(toy_generated::set_operand(ir, self.0, #at, value)),
                Arity::Optional => quote!(ir.set_operand_group(self.0, #at, value.as_slice())),
                Arity::Variadic => quote!(ir.set_operand_group(self.0, #at, value)),
                Arity::Nested(_) => {
                    quote!(toy_generated::set_operand_lists(ir, self.0, #at, value))
                }
            };
            let doc = sentence(
                &format!("The operand `{}`", group.name),
                &op.operands[index].summary,
            );
            self.getter(&member(group.name), &doc, ty, read)?;
            self.setter(group.name, &group_type(group.arity, &value), write)?;
        }
        Ok(())
    }

    fn results(&mut self) -> Result {
        let (op, value) = (self.op, quote!(::toy_ir::Value));
        let groups = op.decl.results;
        for (index, group) in groups.iter().enumerate() {
            let name = match group.name {
                "" if self.has_one_result() && !self.names.contains("result") => "result",
                "" => continue,
                name => name,
            };
            let at = number(index);
            let all = quote!(self.0.result_group(ir, #at));
            let (ty, read) = match group.arity {
                Arity::One if is_fixed(groups, index) => {
                    (value.clone(), quote!(self.0.result_at(ir, #at)))
                }
                Arity::One => (value.clone(), quote!(toy_generated::present(#all.next()))),
                Arity::Optional => (quote!(Option<#value>), quote!(#all.next())),
                Arity::Variadic | Arity::Nested(_) => (quote!(::toy_ir::Results), all),
            };
            let doc = sentence(&format!("The result `{name}`"), &op.results[index].summary);
            self.getter(&member(name), &doc, ty, read)?;
        }
        Ok(())
    }

    fn regions_and_successors(&mut self) -> Result {
        let decl = self.op.decl;
        let regions = decl
            .regions
            .iter()
            .map(|region| (region.name, region.variadic));
        self.positional(regions, "region", quote!(regions), quote!(::toy_ir::Region))?;
        let successors = decl
            .successors
            .iter()
            .map(|successor| (successor.name, successor.variadic));
        self.positional(
            successors,
            "successor",
            quote!(successors),
            quote!(::toy_ir::Block),
        )
    }

    /// Adds getters for the entries of a list of which only the last may be variadic.
    fn positional(
        &mut self,
        entries: impl Iterator<Item = (&'static str, bool)>,
        noun: &str,
        list: TokenStream,
        ty: TokenStream,
    ) -> Result {
        for (index, (name, variadic)) in
            entries.enumerate().filter(|(_, entry)| !entry.0.is_empty())
        {
            let at = number(index);
            let (ty, read) = if variadic {
                (quote!(&[#ty]), quote!(&self.0.#list(ir)[#at..]))
            } else {
                (ty.clone(), quote!(self.0.#list(ir)[#at]))
            };
            self.getter(&member(name), &format!(" The {noun} `{name}`."), ty, read)?;
        }
        Ok(())
    }

    fn builders(&mut self) -> Result {
        let (op, decl) = (self.op, &self.decl);
        let mut signature = Signature::default();
        let mut parameter = |name: String, ty: TokenStream| {
            let name = signature.taken.claim_fresh(name, &op.item.position)?;
            signature.names.push(name.clone());
            signature.types.push(ty);
            Ok(name)
        };
        let or =
            |name: &'static str, other: &'static str| if name.is_empty() { other } else { name };

        let mut results = Vec::new();
        let is_given = matches!(op.decl.result_types, ResultTypes::Given);
        for group in op.decl.results.iter().filter(|_| is_given) {
            let arity = if let Arity::Nested(_) = group.arity {
                Arity::Variadic
            } else {
                group.arity
            };
            let suffix = if arity == Arity::Variadic {
                "types"
            } else {
                "type"
            };
            let name = member(&format!("{}_{suffix}", or(group.name, "result")));
            results.push(as_slice(
                arity,
                &parameter(name, group_type(arity, &quote!(::toy_ir::Type)))?,
            ));
        }

        let (mut operands, mut properties) = (Vec::new(), Vec::new());
        for &argument in &op.arguments {
            match argument {
                Entity::Operand(index) => {
                    let group = &op.decl.operands[usize::from(index)];
                    let ty = group_type(group.arity, &quote!(::toy_ir::Value));
                    let name = parameter(member(or(group.name, "operand")), ty)?;
                    if let Arity::Nested(sizes) = group.arity {
                        let at = number(sizes.into());
                        properties.push(quote!((#at, toy_generated::list_sizes(builder, #name))));
                    }
                    operands.push(as_slice(group.arity, &name));
                }
                Entity::Property(index) if self.is_required(index.into()) => {
                    let (index, at) = (usize::from(index), number(index.into()));
                    let codec = self.codec(index)?;
                    let name =
                        parameter(member(op.decl.properties[index].name), codec.input.clone())?;
                    let attr = codec.encode(&quote!(builder), &quote!(#name));
                    properties.push(quote!((#at, #attr)));
                }
                Entity::Property(_) | Entity::Result(_) => {}
            }
        }

        let mut successors = Vec::new();
        for successor in op.decl.successors {
            let arity = if successor.variadic {
                Arity::Variadic
            } else {
                Arity::One
            };
            let ty = group_type(arity, &quote!(::toy_ir::Block));
            successors.push(as_slice(
                arity,
                &parameter(member(or(successor.name, "successor")), ty)?,
            ));
        }
        let more_regions = match op.decl.regions.last().filter(|region| region.variadic) {
            Some(region) => {
                let count = parameter(member(&format!("{}_count", region.name)), quote!(usize))?;
                quote!(#count)
            }
            None => quote!(0),
        };

        let Signature { names, types, .. } = signature;
        let parameters = quote!(builder: &mut ::toy_ir::Builder<'_>, #(#names: #types),*);
        self.functions.extend(quote! {
            /// Makes the op at the builder's place and location.
            #[inline]
            pub fn create(#parameters) -> Self {
                Self(toy_generated::create(
                    builder,
                    &#decl,
                    &[#(#results),*],
                    &[#(#operands),*],
                    &[#(#properties),*],
                    &[#(#successors),*],
                    #more_regions,
                ))
            }
        });
        if self.has_one_result() {
            self.functions.extend(quote! {
                /// Makes the op as `create` does, and returns its result.
                #[inline]
                pub fn build(#parameters) -> ::toy_ir::Value {
                    Self::create(builder, #(#names),*).0.result_at(builder, 0)
                }
            });
        }
        Ok(())
    }

    fn has_one_result(&self) -> bool {
        matches!(self.op.decl.results, [only] if only.arity == Arity::One)
    }
}

/// The op's adaptor. It has no name outside, so that it can clash with none.
fn adaptor(name: &Ident, op: &Op) -> TokenStream {
    let groups = op.decl.operands.iter().enumerate();
    let getters = groups
        .filter(|(_, group)| !group.name.is_empty())
        .map(|(index, group)| {
            let (getter, at) = (format_ident!("{}", member(group.name)), number(index));
            let (ty, read) = match group.arity {
                Arity::One => (quote!(::toy_ir::Value), quote!(one)),
                Arity::Optional => (quote!(Option<::toy_ir::Value>), quote!(optional)),
                Arity::Variadic | Arity::Nested(_) => (quote!(&[::toy_ir::Value]), quote!(all)),
            };
            quote!(#[inline] #[track_caller] pub fn #getter(&self) -> #ty { self.0.#read(#at) })
        });
    let adaptor = format_ident!("__{name}Adaptor");
    quote! {
        #[derive(Debug)]
        #[doc(hidden)]
        pub struct #adaptor(::toy_ir::OperandGroups);
        impl #adaptor { #(#getters)* }
        impl From<::toy_ir::OperandGroups> for #adaptor {
            #[inline]
            fn from(groups: ::toy_ir::OperandGroups) -> Self { Self(groups) }
        }
        impl ::toy_ir::Adaptable for #name { type Adaptor = #adaptor; }
    }
}

/// Whether the group at `index` always starts at that position.
fn is_fixed(groups: &[ValueDecl], index: usize) -> bool {
    groups[..index]
        .iter()
        .all(|group| group.arity == Arity::One)
}

/// The type in which a group of `element`s is passed.
fn group_type(arity: Arity, element: &TokenStream) -> TokenStream {
    match arity {
        Arity::One => element.clone(),
        Arity::Optional => quote!(Option<#element>),
        Arity::Variadic => quote!(&[#element]),
        Arity::Nested(_) => quote!(&[&[#element]]),
    }
}

/// A value of that type as one slice.
fn as_slice(arity: Arity, name: &Ident) -> TokenStream {
    match arity {
        Arity::One => quote!(&[#name]),
        Arity::Optional => quote!(#name.as_slice()),
        Arity::Variadic => quote!(#name),
        Arity::Nested(_) => quote!(&#name.concat()),
    }
}
