//! The accessors of an op's properties, typed by what each one holds.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use toy_decl::{Arity, Presence, PropertyKind};

use crate::Result;
use crate::names::{self, member, number, sentence};
use crate::op::Wrapper;

/// How a property is turned into a Rust value and back.
pub(crate) struct Codec {
    /// The type that the getter returns.
    output: TokenStream,
    /// A `fn(&Context, Attr) -> Option<output>`.
    decode: TokenStream,
    /// The type that setters and builders take.
    pub(crate) input: TokenStream,
    encoding: Encoding,
}

enum Encoding {
    /// The value is an attribute, or a wrapper of one.
    Attr,
    /// The value is an `IntoProperty` of the first type; the second is the property's kind.
    Convert(TokenStream, TokenStream),
    /// The value is an enum's case, for a property of this kind.
    IntegerEnum(TokenStream),
    /// The value is the one parameter of the attribute with this wrapper.
    Parameter(TokenStream),
}

impl Codec {
    /// An expression for the attribute that holds `value`.
    pub(crate) fn encode(&self, context: &TokenStream, value: &TokenStream) -> TokenStream {
        match &self.encoding {
            Encoding::Attr => quote!(::toy_ir::Attr::from(#value)),
            Encoding::Convert(ty, kind) => {
                quote!(::toy_ir::IntoProperty::<#ty>::into_property(#value, #context, #kind))
            }
            Encoding::IntegerEnum(kind) => {
                quote!(toy_generated::integer(#context, #value.value() as i64, #kind))
            }
            Encoding::Parameter(wrapper) => {
                quote!(::toy_ir::Attr::from(#wrapper::new(#context, #value)))
            }
        }
    }
}

impl Wrapper<'_> {
    pub(crate) fn properties(&mut self) -> Result {
        for index in 0..self.op.properties.len() {
            if !self.holds_sizes(index) {
                self.property(index)?;
            }
        }
        Ok(())
    }

    /// Whether builders take the property.
    pub(crate) fn is_required(&self, index: usize) -> bool {
        let property = &self.op.decl.properties[index];
        matches!(property.presence, Presence::Required)
            && !matches!(property.kind, PropertyKind::Unit)
            && !self.holds_sizes(index)
    }

    fn holds_sizes(&self, index: usize) -> bool {
        let is_for = |arity| matches!(arity, Arity::Nested(sizes) if usize::from(sizes) == index);
        self.op.properties[index].is_segment_sizes
            || self
                .op
                .decl
                .operands
                .iter()
                .any(|group| is_for(group.arity))
    }

    fn property(&mut self, index: usize) -> Result {
        let (op, at) = (self.op, number(index));
        let property = &op.decl.properties[index];
        let (name, snake) = (property.name, property.name.to_snake_case());
        let is_unit = matches!(property.kind, PropertyKind::Unit);
        let is_optional = is_unit || matches!(property.presence, Presence::Optional);
        let codec = self.codec(index)?;
        let Codec {
            output,
            decode,
            input,
            ..
        } = &codec;

        let stored = quote!(self.0.property_or_default(ir, #at));
        let unwrapped = |ty: &TokenStream, read: TokenStream| {
            if is_optional {
                (quote!(Option<#ty>), read)
            } else {
                (ty.clone(), quote!(toy_generated::present(#read)))
            }
        };
        let (ty, read) = if is_unit {
            (quote!(bool), quote!(#stored.is_some()))
        } else {
            unwrapped(
                output,
                quote!(toy_generated::read(ir, self.0, #at, #decode)),
            )
        };
        let doc = sentence(
            &format!("The property `{name}`"),
            &op.properties[index].summary,
        );
        self.getter(&member(name), &doc, ty, read)?;
        let (ty, read) = unwrapped(&quote!(::toy_ir::Attr), stored);
        self.getter(
            &format!("{snake}_attr"),
            &format!(" The attribute that holds `{name}`."),
            ty,
            read,
        )?;

        let attr = codec.encode(&quote!(ir), &quote!(value));
        let attr = if is_unit {
            quote!(value.then_some(::toy_ir::Attr::UNIT))
        } else {
            quote!(Some(#attr))
        };
        let set = self.setter(
            name,
            input,
            quote!(let attr = #attr; ir.set_property(self.0, #at, attr)),
        )?;
        if !self.is_required(index) {
            let with = self
                .names
                .claim(&format!("with_{snake}"), &op.item.position)?;
            let doc = format!(" Sets `{name}`, and returns the op.");
            self.functions.extend(quote! {
                #[doc = #doc]
                #[inline]
                pub fn #with(self, ir: &mut ::toy_ir::Ir, value: #input) -> Self {
                    self.#set(ir, value);
                    self
                }
            });
        }
        Ok(())
    }

    pub(crate) fn codec(&self, index: usize) -> Result<Codec> {
        let (decl, at) = (&self.decl, number(index));
        let kind = quote!(&#decl.properties[#at].kind);
        let attr = quote!(::toy_ir::Attr);
        let plain = |ty: TokenStream, decode: TokenStream| Codec {
            output: ty.clone(),
            decode: quote!(toy_generated::#decode),
            input: ty.clone(),
            encoding: Encoding::Convert(ty, kind.clone()),
        };
        let borrowed = |ty: TokenStream, decode| Codec {
            output: quote!(&#ty),
            input: quote!(impl ::toy_ir::IntoProperty<#ty>),
            ..plain(ty, decode)
        };
        let from_attr = |codec| Codec {
            input: attr.clone(),
            encoding: Encoding::Attr,
            ..codec
        };
        let raw = || from_attr(plain(attr.clone(), quote!(as_attr)));
        let case = |index: usize, encoding| -> Result<Codec> {
            let ty = names::path(&self.generator.model.enums[index].item)?;
            let decode =
                quote!(|context, attr| #ty::from_value(toy_generated::as_case(context, attr)?));
            Ok(Codec {
                output: ty.clone(),
                decode,
                input: ty,
                encoding,
            })
        };
        let enumeration = self.op.properties[index].enumeration;
        Ok(match self.op.decl.properties[index].kind {
            PropertyKind::Unit | PropertyKind::Bool => plain(quote!(bool), quote!(as_bool)),
            PropertyKind::Integer(Some(_)) => plain(quote!(i64), quote!(as_integer)),
            PropertyKind::Float(Some(_)) => plain(quote!(f64), quote!(as_float)),
            // A number alone would not say which type the attribute has.
            PropertyKind::Integer(None) => from_attr(plain(quote!(i64), quote!(as_integer))),
            PropertyKind::Float(None) => from_attr(plain(quote!(f64), quote!(as_float))),
            PropertyKind::String | PropertyKind::SymbolName | PropertyKind::FlatSymbolRef => {
                borrowed(quote!(str), quote!(as_str))
            }
            PropertyKind::Type => plain(quote!(::toy_ir::Type), quote!(as_type)),
            PropertyKind::AffineMap => {
                borrowed(quote!(::toy_ir::affine::AffineMap), quote!(as_affine_map))
            }
            PropertyKind::IntegerSet => {
                borrowed(quote!(::toy_ir::affine::IntegerSet), quote!(as_integer_set))
            }
            PropertyKind::DenseArray("i64") => borrowed(quote!([i64]), quote!(as_i64_array)),
            PropertyKind::DenseArray("i32") => borrowed(quote!([i32]), quote!(as_i32_array)),
            PropertyKind::IntegerEnum(..) => match enumeration {
                Some(index) => case(index, Encoding::IntegerEnum(kind.clone()))?,
                None => raw(),
            },
            PropertyKind::Dialect(name) => {
                let Some(definition) = self.generator.attr_def(name) else {
                    return Ok(raw());
                };
                let ty = names::path(&definition.item)?;
                match enumeration {
                    Some(index) => case(index, Encoding::Parameter(ty))?,
                    None => Codec {
                        output: ty.clone(),
                        decode: quote!(#ty::cast),
                        input: ty,
                        encoding: Encoding::Attr,
                    },
                }
            }
            PropertyKind::Attr | PropertyKind::DenseArray(_) => raw(),
        })
    }
}
