//! The trait `CppHooks`, which asks for a Rust function in the place of each piece of C++.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use toy_tblgen::ods::{Fragment, FragmentKind, Subject};

/// How many words of the C++ go into a function's name.
const NAME_WORDS: usize = 4;

/// The functions that have been asked for so far.
#[derive(Default)]
pub(crate) struct CppHooks(Vec<Wanted>);

struct Wanted {
    cpp: String,
    signature: TokenStream,
    name: Ident,
    first_use: String,
}

impl CppHooks {
    /// The function that stands for `cpp`, if a hook of this kind can be one. Equal C++ shares it.
    pub(crate) fn function(&mut self, fragment: &Fragment, cpp: &str) -> Option<TokenStream> {
        let signature = signature(&fragment.kind)?;
        let is_same =
            |it: &Wanted| it.cpp == cpp && it.signature.to_string() == signature.to_string();
        let index = self.0.iter().position(is_same).unwrap_or_else(|| {
            let stem = stem(cpp);
            let names = (1..).map(|n| {
                if n == 1 {
                    stem.clone()
                } else {
                    format!("{stem}_{n}")
                }
            });
            let name = names
                .into_iter()
                .find(|name| self.0.iter().all(|it| it.name != name));
            let name = format_ident!("{}", name.unwrap_or_default());
            self.0.push(Wanted {
                cpp: cpp.to_owned(),
                signature: signature.clone(),
                name,
                first_use: fragment.description.clone(),
            });
            self.0.len() - 1
        });
        let name = &self.0[index].name;
        Some(quote!(<Cpp as CppHooks>::#name))
    }

    /// The trait, and the type that must implement it.
    pub(crate) fn into_items(self) -> Option<TokenStream> {
        let functions = self.0.iter().map(
            |Wanted {
                 cpp,
                 signature,
                 name,
                 first_use,
             }| {
                let doc = format!(
                    " Stands for {first_use}:\n\n~~~~cpp\n{}\n~~~~",
                    cpp.replace("~~~~", "~ ~ ~ ~")
                );
                quote!(#[doc = #doc] fn #name #signature;)
            },
        );
        (!self.0.is_empty()).then(|| {
            quote! {
                /// What implements [`CppHooks`].
                #[derive(Clone, Copy, Debug)]
                pub struct Cpp;

                /// A function for each piece of C++ in the declarations. Implement it for [`Cpp`].
                #[diagnostic::on_unimplemented(message = "the declarations hold C++; write `impl CppHooks for Cpp {{}}` to see what it asks for")]
                pub trait CppHooks { #(#functions)* }
            }
        })
    }
}

/// A name from the first words of the C++ that say something.
fn stem(cpp: &str) -> String {
    const SILENT: [&str; 10] = [
        "llvm", "mlir", "std", "cast", "_self", "_op", "_ctxt", "_builder", "return", "auto",
    ];
    let words = cpp.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let telling = words.filter(|word| {
        word.len() > 1 && !word.starts_with(|c: char| c.is_ascii_digit()) && !SILENT.contains(word)
    });
    let words: Vec<_> = telling.take(NAME_WORDS).map(str::to_snake_case).collect();
    let name = words.join("_");
    if syn::parse_str::<Ident>(&name).is_ok() {
        name
    } else {
        format!("hook_{name}")
    }
}

/// The signature that a native of this kind has.
fn signature(kind: &FragmentKind) -> Option<TokenStream> {
    let (context, ir) = (
        quote!(context: &::toy_ir::Context),
        quote!(ir: &::toy_ir::Ir),
    );
    let (ty, op, bound) = (
        quote!(ty: ::toy_ir::Type),
        quote!(op: ::toy_ir::Op),
        quote!(bound: &[::toy_ir::Bound]),
    );
    Some(match kind {
        FragmentKind::Predicate(Subject::Type) => quote!((#context, #ty) -> bool),
        FragmentKind::Predicate(Subject::Attr) => quote!((#context, attr: ::toy_ir::Attr) -> bool),
        FragmentKind::Predicate(Subject::Value) => quote!((#ir, value: ::toy_ir::Value) -> bool),
        FragmentKind::Predicate(Subject::Region) => quote!((#ir, region: ::toy_ir::Region) -> bool),
        FragmentKind::Predicate(Subject::Op) => quote!((#ir, #op) -> bool),
        FragmentKind::TypeTransform => quote!((#context, #ty) -> Option<::toy_ir::Type>),
        FragmentKind::Verify | FragmentKind::VerifyRegions => {
            quote!((#ir, #op) -> ::toy_ir::Result)
        }
        FragmentKind::Guard(_) => quote!((#ir, #bound) -> bool),
        FragmentKind::NativeCall(_) => {
            quote!((builder: &mut ::toy_ir::Builder, #bound) -> ::toy_ir::Bound)
        }
        _ => return None,
    })
}
