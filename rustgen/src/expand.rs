//! The macros: their arguments, the search for includes, and what makes cargo see an edit.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitStr, Token};
use toy_tblgen::Options;
use toy_tblgen::ods::Model;

use crate::code::Scratch;

/// The folders of a crate in which includes are found.
const FOLDERS: [&str; 2] = ["td", "src"];

/// Expands `include_td!`.
pub fn include_td(input: TokenStream) -> TokenStream {
    let expanded = syn::parse2(input).and_then(Arguments::expand);
    expanded.unwrap_or_else(syn::Error::into_compile_error)
}

/// Expands `export_td!`, to a macro that adds the text of this crate's files to a call of
/// `include_td!`, and a table of them for `--load-dialect`.
///
/// The macro holds no path, since cargo does not rebuild a crate that was only moved or copied.
pub fn export_td(input: TokenStream) -> TokenStream {
    let expanded = syn::parse2::<syn::parse::Nothing>(input).and_then(|_| {
        let root = manifest_folder()?;
        let files = FOLDERS.iter().flat_map(|folder| td_files(&root.join(folder), ""));
        let (names, paths): (Vec<_>, Vec<_>) = files.unzip();
        let read = |path: &String| {
            std::fs::read_to_string(path)
                .map_err(|error| report(Span::call_site(), format!("cannot read '{path}': {error}")))
        };
        let texts = paths.iter().map(read).collect::<syn::Result<Vec<_>>>()?;
        Ok(quote! {
            /// The `.td` files of this crate, each as its include path and its text.
            pub static TD_FILES: &[(&str, &str)] = &[#((#names, ::core::include_str!(#paths))),*];

            #[doc(hidden)]
            #[macro_export]
            macro_rules! __include_td_with_files {
                ($($arguments:tt)*) => { ::toy_ir::include_td! { $($arguments)*, exported = [#(#names, #texts),*] } };
            }
        })
    });
    expanded.unwrap_or_else(syn::Error::into_compile_error)
}

/// The include path and the full path of each `.td` file under `folder`, in order.
fn td_files(folder: &Path, prefix: &str) -> BTreeSet<(String, String)> {
    let mut files = BTreeSet::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(td_files(&entry.path(), &format!("{name}/")));
        } else if name.ends_with(".td") && entry.path().is_file() {
            files.insert((name, entry.path().display().to_string()));
        }
    }
    files
}

#[derive(Default)]
struct Arguments {
    roots: Vec<LitStr>,
    include: Vec<LitStr>,
    crates: Vec<syn::Path>,
    /// For each crate that has added its files, their names and texts by turns.
    exported: Vec<Vec<LitStr>>,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut arguments = Self::default();
        while !input.is_empty() {
            if input.peek(Ident) {
                arguments.parse_list(input)?;
            } else {
                arguments.roots.push(input.parse()?);
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        if arguments.roots.is_empty() {
            return Err(input.error("expected the path of a .td file"));
        }
        Ok(arguments)
    }
}

impl Arguments {
    fn parse_list(&mut self, input: ParseStream) -> syn::Result<()> {
        let key: Ident = input.parse()?;
        if key != "include" && key != "crates" && key != "exported" {
            return Err(syn::Error::new(
                key.span(),
                "expected a path, `include = [...]` or `crates = [...]`",
            ));
        }
        input.parse::<Token![=]>()?;
        let list;
        syn::bracketed!(list in input);
        if key == "crates" {
            self.crates
                .extend(list.parse_terminated(syn::Path::parse_mod_style, Token![,])?);
            return Ok(());
        }
        let strings = list.parse_terminated(<LitStr as Parse>::parse, Token![,])?;
        if key == "include" {
            self.include.extend(strings);
        } else {
            self.exported.push(strings.into_iter().collect());
        }
        Ok(())
    }

    fn expand(self) -> syn::Result<TokenStream> {
        let Self {
            roots,
            include,
            crates,
            exported,
        } = self;
        if let [first, rest @ ..] = &crates[..] {
            return Ok(quote! {
                #first::__include_td_with_files! { #(#roots,)* #(exported = [#(#exported),*],)* include = [#(#include),*], crates = [#(#rest),*] }
            });
        }
        let manifest = manifest_folder()?;
        let folders = FOLDERS
            .map(String::from)
            .into_iter()
            .chain(include.iter().map(LitStr::value));
        let options = Options::new().with_include_dirs(folders.map(|folder| manifest.join(folder)));
        let options = exported.iter().fold(options, |options, strings| {
            let leak = |string: &LitStr| &*string.value().leak();
            let files = strings.as_chunks().0.iter();
            options.with_exported(
                Vec::from_iter(files.map(|[name, text]| (leak(name), leak(text)))).leak(),
            )
        });
        let load = |root: &LitStr| {
            load(&manifest, &root.value(), &options).map_err(|error| report(root.span(), error))
        };
        let models = roots.iter().map(load).collect::<syn::Result<Vec<_>>>()?;
        let scratch = scratch_folder().map(|folder| Scratch {
            folder,
            user: roots[0].span(),
        });
        let items = crate::generate_with(&models, scratch.as_ref());
        let items = items.map_err(|error| report(roots[0].span(), error))?;
        let files: BTreeSet<_> = models.iter().flat_map(|model| &model.files).collect();
        let files = files
            .into_iter()
            .flat_map(std::path::absolute)
            .map(|file| file.display().to_string());
        Ok(quote!(#items #(const _: &[u8] = ::core::include_bytes!(#files);)*))
    }
}

fn load(manifest: &Path, root: &str, options: &Options) -> toy_tblgen::Result<Model> {
    let is_in_library = toy_tblgen::LIBRARY.iter().any(|entry| entry.0 == root);
    let path = if is_in_library {
        root.into()
    } else {
        manifest.join(root)
    };
    Model::load(path, options, None)
}

/// rustc says "error" itself, so a report's own word is left out of the first line.
fn report(span: Span, error: impl Display) -> syn::Error {
    let text = error.to_string();
    let text = text
        .strip_prefix("error: ")
        .map_or_else(|| text.replacen(": error: ", ": ", 1), str::to_owned);
    syn::Error::new(span, text)
}

fn manifest_folder() -> syn::Result<PathBuf> {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    folder.ok_or_else(|| {
        report(
            Span::call_site(),
            "CARGO_MANIFEST_DIR is not set; .td files are found from there",
        )
    })
}

/// A folder among the build's outputs. Cargo sets `OUT_DIR` only if there is a build script, but
/// it always tells rustc where the outputs go.
fn scratch_folder() -> Option<PathBuf> {
    let from_rustc = std::env::args_os()
        .skip_while(|argument| argument != "--out-dir")
        .nth(1);
    let folder = from_rustc.or_else(|| std::env::var_os("OUT_DIR"))?;
    std::path::absolute(Path::new(&folder).join("td")).ok()
}
