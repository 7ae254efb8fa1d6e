//! The macros that compile TableGen files into Rust. Use them through `toy_ir`, which the code that
//! they generate refers to, and whose front page has a whole dialect.
//!
//! ```
//! mod declarations {
//!     toy_macros::export_td!();
//! }
//! ```
//!
//! This crate is plumbing between the project's own crates and has no stable interface.

use proc_macro::TokenStream;

/// Expands to the typed Rust for what a `.td` file declares.
///
/// ```text
/// toy_ir::include_td!("src/Signal.td");
/// toy_ir::include_td!("src/Lowering.td", include = ["vendor"], crates = [toy_opdefs]);
/// ```
///
/// Paths are relative to the crate's `Cargo.toml`. An `include` statement looks in the base
/// library, beside the including file, in the crate's `td` and `src` folders, in the folders of
/// `include`, and in the `td` and `src` folders of `crates`, each of which calls [`export_td!`].
///
/// Editing any file that was read rebuilds the crate.
#[proc_macro]
pub fn include_td(input: TokenStream) -> TokenStream {
    toy_rustgen::include_td(input.into()).into()
}

/// Lets other crates include the `.td` files in this crate's `td` and `src` folders, by naming the
/// crate in [`include_td!`]. Call it once, with no arguments.
#[proc_macro]
pub fn export_td(input: TokenStream) -> TokenStream {
    toy_rustgen::export_td(input.into()).into()
}
