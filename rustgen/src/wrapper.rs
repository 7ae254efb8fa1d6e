//! The newtypes over handles that stand for ops, types, attributes and interfaces.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// `View` for a struct that has a `cast` of its own.
pub(crate) fn view_by_cast(name: &Ident, handle: &TokenStream) -> TokenStream {
    quote! {
        impl ::toy_ir::View<#handle> for #name {
            fn view(context: &::toy_ir::Context, handle: #handle) -> Option<Self> { Self::cast(context, handle) }
        }
    }
}

/// A public newtype over `handle`, and the impls that lead back to that.
pub(crate) fn wrapper(
    name: &Ident,
    docs: &TokenStream,
    handle: &TokenStream,
) -> (TokenStream, TokenStream) {
    let item = quote! {
        #docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct #name(#handle);
    };
    (item, conversions(name, handle))
}

/// `Deref` and `From` for a struct whose first field is a `handle`.
pub(crate) fn conversions(name: &Ident, handle: &TokenStream) -> TokenStream {
    quote! {
        impl ::core::ops::Deref for #name {
            type Target = #handle;
            #[inline]
            fn deref(&self) -> &#handle { &self.0 }
        }
        impl From<#name> for #handle {
            #[inline]
            fn from(view: #name) -> Self { view.0 }
        }
    }
}
