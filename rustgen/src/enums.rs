//! Integer enums, as Rust enums, and bit enums, as sets of flags.

use heck::{ToShoutySnakeCase, ToUpperCamelCase};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Ident;
use toy_tblgen::ods::Enum;

use crate::names::{self, Namespace};
use crate::{Generator, Result};

/// An enum's cases, column by column.
struct Cases {
    names: Vec<Ident>,
    keywords: Vec<&'static str>,
    values: Vec<Literal>,
    docs: Vec<String>,
}

impl Cases {
    fn new(enumeration: &Enum, spell: fn(&str) -> String) -> Result<Self> {
        let mut taken = Namespace::default();
        let claim = |symbol: &String| {
            taken.claim(
                &names::not_a_number(spell(symbol)),
                &enumeration.item.position,
            )
        };
        let cases = enumeration.decl.cases.iter();
        Ok(Self {
            names: enumeration
                .symbols
                .iter()
                .map(claim)
                .collect::<Result<_>>()?,
            keywords: cases.clone().map(|case| case.0).collect(),
            values: cases
                .clone()
                .map(|case| Literal::u64_unsuffixed(case.1))
                .collect(),
            docs: cases.map(|case| format!(" `{}`.", case.0)).collect(),
        })
    }
}

impl Generator<'_> {
    pub(crate) fn enums(&mut self) -> Result {
        for enumeration in self
            .model
            .enums
            .iter()
            .filter(|enumeration| enumeration.item.own)
        {
            let name = self.declare(&enumeration.item)?;
            let decl = self.baked.bake(enumeration.decl);
            let (item, functions) = match enumeration.decl.separator {
                Some(_) => bit_enum(&name, enumeration)?,
                None => integer_enum(&name, enumeration)?,
            };
            self.items.extend(item);
            self.hidden.extend(quote! {
                #functions
                impl ::core::fmt::Display for #name {
                    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        f.write_str(&toy_generated::spell_case(&#decl, self.value()))
                    }
                }
                impl toy_generated::ToParameter for #name {
                    fn to_parameter(&self) -> ::toy_ir::Parameter { ::toy_ir::Parameter::Integer(self.value() as i64) }
                }
                impl toy_generated::FromParameter<'_> for #name {
                    fn from_parameter(parameter: &::toy_ir::Parameter) -> Option<Self> {
                        Self::from_value(toy_generated::FromParameter::from_parameter(parameter)?)
                    }
                }
                impl ::toy_ir::OptionValue for #name {
                    fn parse_option(text: &str) -> ::core::result::Result<Self, String> {
                        Self::from_keyword(text).ok_or_else(|| toy_generated::no_such_case(&#decl, text))
                    }
                    fn print_option(&self) -> String { self.to_string() }
                }
            });
        }
        Ok(())
    }
}

fn integer_enum(name: &Ident, enumeration: &Enum) -> Result<(TokenStream, TokenStream)> {
    let spell = |symbol: &str| match symbol.to_upper_camel_case() {
        name if name == "Self" => name + "_",
        name => name,
    };
    let Cases {
        names,
        keywords,
        values,
        docs,
    } = Cases::new(enumeration, spell)?;
    let item_docs = names::docs("An enum", &enumeration.item);
    let non_exhaustive = enumeration
        .is_non_exhaustive
        .then(|| quote!(#[non_exhaustive]));
    let item = quote! {
        #item_docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #non_exhaustive
        pub enum #name { #(#[doc = #docs] #names,)* }
    };
    let functions = quote! {
        impl #name {
            /// How the case is written.
            pub const fn keyword(self) -> &'static str { match self { #(Self::#names => #keywords,)* } }
            /// The case that is written as `keyword`.
            pub fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword { #(#keywords => Some(Self::#names),)* _ => None }
            }
            /// The case's number.
            #[inline]
            pub const fn value(self) -> u64 { match self { #(Self::#names => #values,)* } }
            /// The case with this number.
            #[inline]
            pub const fn from_value(value: u64) -> Option<Self> {
                match value { #(#values => Some(Self::#names),)* _ => None }
            }
        }
    };
    Ok((item, functions))
}

fn bit_enum(name: &Ident, enumeration: &Enum) -> Result<(TokenStream, TokenStream)> {
    let Cases {
        names,
        keywords,
        values,
        docs,
    } = Cases::new(enumeration, str::to_shouty_snake_case)?;
    let mask = enumeration
        .decl
        .cases
        .iter()
        .fold(0, |mask, case| mask | case.1);
    let item_docs = names::docs("A set of flags", &enumeration.item);
    let item = quote! {
        #item_docs
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct #name(u64);
    };
    let functions = quote! {
        impl #name {
            #(#[doc = #docs] pub const #names: Self = Self(#values);)*
            /// Whether every flag of `other` is set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool { self.0 & other.0 == other.0 }
            /// Whether no flag is set.
            #[inline]
            pub const fn is_empty(self) -> bool { self.0 == 0 }
            /// The flags of the case that is written as `keyword`.
            pub fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword { #(#keywords => Some(Self::#names),)* _ => None }
            }
            /// The flags as bits.
            #[inline]
            pub const fn value(self) -> u64 { self.0 }
            /// The flags with these bits, if each bit is a flag.
            #[inline]
            pub const fn from_value(value: u64) -> Option<Self> {
                if value & !#mask == 0 { Some(Self(value)) } else { None }
            }
        }
        impl ::core::ops::BitOr for #name {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self { Self(self.0 | other.0) }
        }
        impl ::core::ops::BitAnd for #name {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self { Self(self.0 & other.0) }
        }
    };
    Ok((item, functions))
}
