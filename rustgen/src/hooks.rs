//! The statics that descriptors' hooks point to.

use heck::ToShoutySnakeCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use toy_tblgen::ods::{Fragment, FragmentKind, FragmentSource, Owner, Subject, VariableKind};

use crate::{Error, Generator, Result, code, names};

type Placeholders = &'static [(&'static str, &'static str)];

const ON_OP: Placeholders = &[
    ("_op", "op"),
    ("_self", "op"),
    ("_ir", "ir"),
    ("_ctxt", "ir"),
];
const ON_BUILDER: Placeholders = &[
    ("_builder", "builder"),
    ("_ir", "builder"),
    ("_ctxt", "builder"),
    ("_loc", "builder.location()"),
];
const ON_TYPE: Placeholders = &[("_self", "ty"), ("_ctxt", "context")];
const ON_ATTR: Placeholders = &[("_self", "attr"), ("_ctxt", "context")];
const ON_IR: Placeholders = &[("_ir", "ir"), ("_ctxt", "ir")];

/// A hook's type and value.
type Static = (TokenStream, TokenStream);

impl Generator<'_> {
    /// The static `HOOK_<id>`.
    pub(crate) fn hook(&self, id: usize) -> Result<TokenStream> {
        let fragment = &self.model.fragments[id];
        let mut stand_in = None;
        if let FragmentSource::Cpp(text) = &fragment.source {
            stand_in = Some(
                self.cpp_hooks
                    .borrow_mut()
                    .function(fragment, text)
                    .ok_or_else(|| {
                        let what = &fragment.description;
                        let message = format!(
                            "{what} is C++, which cannot be compiled; write it in Rust: {text}"
                        );
                        Error::new(fragment.position.clone(), message)
                    })?,
            );
        }
        let hook = Hook {
            generator: self,
            fragment,
            stand_in,
            owner: self.owner_type(&fragment.owner)?,
        };
        let (name, (ty, value)) = (format_ident!("HOOK_{id}"), hook.definition()?);
        let value = self.expose_locals(value);
        Ok(quote!(static #name: #ty = #value;))
    }

    /// The Rust type of a fragment's owner. A pattern has none, and its ops are untyped.
    fn owner_type(&self, owner: &Owner) -> Result<Option<TokenStream>> {
        let mut dialects = self.model.dialects.iter();
        let item = match *owner {
            Owner::Op(name) => dialects
                .flat_map(|dialect| &dialect.ops)
                .find(|op| op.decl.name == name)
                .map(|op| &op.item),
            Owner::Type(name) => self.type_def(name).map(|definition| &definition.item),
            Owner::Attr(name) => self.attr_def(name).map(|definition| &definition.item),
            Owner::Dialect(name) => dialects
                .find(|found| found.decl.name == name)
                .map(|found| &found.item),
            Owner::Pattern(_) => None,
        };
        item.map(names::path).transpose()
    }
}

struct Hook<'a> {
    generator: &'a Generator<'a>,
    fragment: &'a Fragment,
    /// The function that stands for it, if it is C++.
    stand_in: Option<TokenStream>,
    owner: Option<TokenStream>,
}

impl Hook<'_> {
    fn definition(&self) -> Result<Static> {
        let owner = &self.owner;
        // A method takes its receiver first; a function, the IR or the context.
        let either = |method: TokenStream, function: TokenStream| {
            if self.is_native() { function } else { method }
        };
        let typed = self.typed(quote!(op));
        let signature = |name: TokenStream| quote!(::toy_ir::signatures::#name);
        Ok(match &self.fragment.kind {
            FragmentKind::Ignored => unreachable!("no hook stands for it"),
            FragmentKind::Predicate(subject) => (signature(quote!(PredicateFn)), self.predicate(*subject)?),
            FragmentKind::TypeTransform => {
                let body = self.body(ON_TYPE, None, quote!(context, ty))?;
                (signature(quote!(TypeTransformFn)), quote!(|context, ty| Option::from(#body)))
            }
            FragmentKind::Infer => {
                let body = self.body(ON_IR, Some(quote!(InferTypes>::infer_types)), quote!(ir, state))?;
                (signature(quote!(InferFn)), quote!(|ir, state| #body))
            }
            FragmentKind::Verify | FragmentKind::VerifyRegions => {
                let method = match self.fragment.kind {
                    FragmentKind::Verify => quote!(Verify>::verify),
                    _ => quote!(VerifyRegions>::verify_regions),
                };
                let body = self.body(ON_OP, Some(method), either(quote!(op, ir), quote!(ir, op)))?;
                (signature(quote!(VerifyFn)), quote!(|ir, op| { #typed #body }))
            }
            FragmentKind::Fold => {
                let arguments = either(quote!(op, ir, constants), quote!(ir, op, constants));
                let body = self.body(ON_OP, Some(quote!(Fold>::fold)), arguments)?;
                (signature(quote!(FoldFn)), quote!(|ir, op, constants| { #typed #body }))
            }
            FragmentKind::Canonicalize => {
                let placeholders = [&ON_OP[..2], ON_BUILDER].concat();
                let method = quote!(Canonicalize>::canonicalize);
                let arguments = either(quote!(op, builder), quote!(builder, op));
                let body = self.body(&placeholders, Some(method), arguments)?;
                (signature(quote!(RewriteFn)), quote!(|builder, op| { #typed #body }))
            }
            FragmentKind::Materialize => {
                let method = quote!(Materialize>::materialize);
                let body = self.body(ON_BUILDER, Some(method), quote!(builder, value, ty))?;
                (signature(quote!(MaterializeFn)), quote!(|builder, value, ty| #body))
            }
            FragmentKind::Initialize => {
                let body = self.body(&[("_ctxt", "context")], None, quote!(context))?;
                (signature(quote!(InitializeFn)), quote!(|context| { #body; }))
            }
            FragmentKind::Dependency => (signature(quote!(DialectFn)), self.path()?.into_token_stream()),
            FragmentKind::VerifyAttribute => {
                let body = self.body(ON_OP, None, quote!(ir, op, attribute))?;
                (signature(quote!(VerifyAttributeFn)), quote!(|ir, op, attribute| #body))
            }
            FragmentKind::VerifyParameters => {
                let (variant, local, placeholders) = match self.fragment.owner {
                    Owner::Attr(_) => (quote!(Attr), quote!(attr), ON_ATTR),
                    _ => (quote!(Type), quote!(ty), ON_TYPE),
                };
                let method = quote!(VerifyParameters>::verify);
                let arguments = either(quote!(#local, context), quote!(context, #local));
                let body = self.body(placeholders, Some(method), arguments)?;
                let ty = signature(quote!(VerifyParametersFn));
                let typed = self.typed(local.clone());
                let value = quote!(#ty::#variant(|context, #local| { #typed #body }));
                (ty, value)
            }
            FragmentKind::OpSyntax => self.syntax(quote!(SyntaxFunctions), quote!(CustomSyntax), |methods| {
                quote!(parse: #methods::parse, print: |printer, op| #methods::print(#owner(op), printer))
            })?,
            FragmentKind::ParametricSyntax => {
                self.syntax(quote!(ParametricSyntaxFunctions), quote!(CustomParameters), |methods| {
                    quote!(parse: #methods::parse, print: #methods::print)
                })?
            }
            FragmentKind::Directive => self.directive()?,
            FragmentKind::InterfaceMethods(index) => self.method_table(*index)?,
            FragmentKind::Guard(variables) => {
                let body = self.pattern_body(variables, ON_IR, quote!(ir))?;
                (signature(quote!(GuardFn)), quote!(|ir, bound| { let context: &::toy_ir::Context = ir; #body }))
            }
            FragmentKind::NativeCall(variables) => {
                let body = self.pattern_body(variables, ON_BUILDER, quote!(builder))?;
                (signature(quote!(NativeCallFn)), quote!(|builder, bound| Into::into(#body)))
            }
        })
    }

    /// Gives a local the owner's type. A native takes it untyped, since it serves any owner.
    fn typed(&self, local: TokenStream) -> Option<TokenStream> {
        let owner = self.owner.as_ref()?;
        (!self.is_native()).then(|| quote!(let #local = #owner(#local);))
    }

    fn is_native(&self) -> bool {
        matches!(
            self.fragment.source,
            FragmentSource::Native(_) | FragmentSource::Cpp(_)
        )
    }

    /// The fragment's code, or a call with `arguments` of its function or of the owner's `method`,
    /// which is spelled `Trait>::name`.
    fn body(
        &self,
        placeholders: &[(&str, &str)],
        method: Option<TokenStream>,
        arguments: TokenStream,
    ) -> Result<TokenStream> {
        match (&self.fragment.source, &self.owner, method) {
            _ if let Some(function) = &self.stand_in => Ok(quote!(#function(#arguments))),
            (FragmentSource::Inline(text), ..) => self.generator.code(text, placeholders),
            (FragmentSource::Owner, Some(owner), Some(method)) => {
                Ok(quote!(<#owner as ::toy_ir::#method(#arguments)))
            }
            _ => self.path().map(|function| quote!(#function(#arguments))),
        }
    }

    fn path(&self) -> Result<syn::Path> {
        let Fragment {
            source,
            position,
            description,
            ..
        } = self.fragment;
        match source {
            FragmentSource::Path(path) => names::parse_path(path, position),
            FragmentSource::Native(path) | FragmentSource::Model(path, _) => {
                names::parse_path(path, position)
            }
            _ => Err(Error::new(
                position.clone(),
                format!("{description} needs the path of a Rust item"),
            )),
        }
    }

    fn predicate(&self, subject: Subject) -> Result<TokenStream> {
        let with_ir = |local| [&[("_self", local)], ON_IR].concat();
        let (variant, parameters, placeholders) = match subject {
            Subject::Type => (quote!(Type), quote!(context, ty), ON_TYPE.to_vec()),
            Subject::Attr => (quote!(Attr), quote!(context, attr), ON_ATTR.to_vec()),
            Subject::Value => (quote!(Value), quote!(ir, value), with_ir("value")),
            Subject::Region => (quote!(Region), quote!(ir, region), with_ir("region")),
            Subject::Op => (quote!(Op), quote!(ir, op), ON_OP.to_vec()),
        };
        let typed = self.typed(quote!(op)).filter(|_| subject == Subject::Op);
        let has_ir = !matches!(subject, Subject::Type | Subject::Attr);
        let context = has_ir.then(|| quote!(let context: &::toy_ir::Context = ir;));
        let body = self.body(&placeholders, None, parameters.clone())?;
        Ok(
            quote!(::toy_ir::signatures::PredicateFn::#variant(|#parameters| { #typed #context #body })),
        )
    }

    /// A parser and a printer: the owner's implementation of `hook_trait`, or a named constant.
    fn syntax(
        &self,
        ty: TokenStream,
        hook_trait: TokenStream,
        fields: impl Fn(TokenStream) -> TokenStream,
    ) -> Result<Static> {
        let (ty, owner) = (quote!(::toy_ir::text::#ty), &self.owner);
        let value = match &self.fragment.source {
            FragmentSource::Inline(text) => self.generator.code(text, &[])?,
            FragmentSource::Owner => {
                let fields = fields(quote!(<#owner as ::toy_ir::text::#hook_trait>));
                quote!(#ty { #fields })
            }
            _ => self.path()?.into_token_stream(),
        };
        Ok((ty, value))
    }

    fn directive(&self) -> Result<Static> {
        let mut path = self.path()?;
        if let Some(last) = path.segments.last_mut() {
            last.ident = format_ident!("{}", last.ident.to_string().to_shouty_snake_case());
        }
        let constant = code::in_user_scope(path.into_token_stream());
        let (ty, shared) = match self.fragment.owner {
            Owner::Type(_) | Owner::Attr(_) => {
                (quote!(ParameterDirective), quote!(directives::parameters))
            }
            _ => (quote!(Directive), quote!(directives)),
        };
        Ok((
            quote!(::toy_ir::text::#ty),
            quote!({ use ::toy_ir::text::#shared::*; #constant }),
        ))
    }

    fn method_table(&self, index: usize) -> Result<Static> {
        let interface = &self.generator.model.interfaces[index];
        if interface.methods.is_empty() {
            return Ok((quote!(()), quote!(())));
        }
        let handle = names::path(&interface.item)?;
        let implementer = match (&self.fragment.source, &self.owner) {
            (FragmentSource::Owner, Some(owner)) => owner.clone(),
            _ => self.path()?.into_token_stream(),
        };
        let ty = quote!(<#handle as toy_generated::Interface>::Methods);
        Ok((
            ty,
            quote!(<#handle as toy_generated::Model<#implementer>>::METHODS),
        ))
    }

    /// The body of a guard or a native call, in which `$0`, `$1` and so on are typed.
    fn pattern_body(
        &self,
        variables: &[VariableKind],
        others: Placeholders,
        first: TokenStream,
    ) -> Result<TokenStream> {
        if self.is_native() {
            return self.body(&[], None, quote!(#first, bound));
        }
        let locals: Vec<_> = (0..variables.len())
            .map(|index| format_ident!("_{index}"))
            .collect();
        let spellings: Vec<_> = variables
            .iter()
            .enumerate()
            .map(|(index, kind)| match kind {
                VariableKind::Unknown => (
                    index.to_string(),
                    format!("toy_generated::unbind(_{index})"),
                ),
                _ => (index.to_string(), format!("_{index}")),
            })
            .collect();
        let mut placeholders: Vec<_> = spellings
            .iter()
            .map(|(name, local)| (&**name, &**local))
            .collect();
        if let [(_, only)] = placeholders[..] {
            placeholders.push(("_self", only));
        }
        placeholders.extend(others);
        let values = variables
            .iter()
            .enumerate()
            .map(|(index, kind)| match kind {
                VariableKind::Value => quote!(bound[#index].value()),
                VariableKind::Values => quote!(bound[#index].values()),
                VariableKind::Attr => quote!(bound[#index].attr()),
                VariableKind::OptionalAttr => quote!(bound[#index].optional_attr()),
                VariableKind::Type => quote!(bound[#index].ty()),
                VariableKind::Unknown => quote!(&bound[#index]),
            });
        let body = self.body(&placeholders, None, quote!(#first, #(#locals),*))?;
        Ok(quote!({ #(let #locals = #values;)* #body }))
    }
}
