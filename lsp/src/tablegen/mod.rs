//! A `.td` file: its first mistake, and the names in it and in what it includes.

mod binder;
mod check;
mod evaluated;
mod library;
mod statements;
mod values;

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use toy_tblgen::{Options, Tokens};

pub(super) use check::{answer_once, check};
pub(super) use library::Library;

use super::completion::{Offer, with_name_at};
use super::index::Index;
use super::text::Text;
use super::{Workspace, uri};
use binder::Binder;

pub(super) fn read(workspace: &Workspace, uri: &Uri, text: &Text) -> Index {
    bind(workspace, uri, text, None).0
}

pub(super) fn complete(workspace: &Workspace, uri: &Uri, text: &Text, offset: usize) -> Vec<Offer> {
    let offset = offset.max(text.start());
    bind(workspace, uri, text, Some(offset)).1
}

/// Reads the document as a part of the outermost file that includes it.
fn bind(
    workspace: &Workspace,
    uri: &Uri,
    text: &Text,
    cursor: Option<usize>,
) -> (Index, Vec<Offer>) {
    let marked = cursor.map(|offset| with_name_at(text, offset));
    let mut chain = vec![uri::to_path(uri)];
    let options = options(
        workspace,
        &chain[0],
        &plain(marked.as_ref().unwrap_or(text)),
    );
    while let Some(includer) = includer(&chain) {
        chain.push(includer);
    }
    let document = Some(identity(&chain[0]));
    let bound = chain.iter().rev().find_map(|root| {
        let tokens = Tokens::read(root, &options);
        let mut files = tokens.files.iter();
        let number = files.position(|it| it.path().map(identity) == document)?;
        let evaluated = evaluated::names(root, &options, &tokens, (number, &plain(text)));
        Some(Binder::run(&tokens, &evaluated, number, cursor))
    });
    bound.unwrap_or_default()
}

/// TableGen would drop a byte order mark and each CR. Spaces in their place keep the offsets.
fn plain(text: &Text) -> String {
    " ".repeat(text.start()) + &text.as_str()[text.start()..].replace('\r', " ")
}

/// How to read the file at `path`, for which the editor has `text`.
fn options(workspace: &Workspace, path: &Path, text: &str) -> Options {
    // Look where `include_td!` does, and in the folder that holds this dialect's and others'.
    let package = path.ancestors().find(|it| it.join("Cargo.toml").is_file());
    let folders = package
        .into_iter()
        .flat_map(|it| [it.join("td"), it.join("src")]);
    let above = path.ancestors().nth(2).map(PathBuf::from);
    let loader = workspace.options.dialects.loader(&crate::loader());
    let options = loader.options().clone();
    options
        .with_include_dirs(folders.chain(above))
        .with_edited(path, text)
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A file beside the last of `chain`, and not in it, that includes that one.
fn includer(chain: &[PathBuf]) -> Option<PathBuf> {
    let included = chain.last()?;
    let is_include = |line: &str| {
        let quoted = line.trim_start().strip_prefix("include");
        let name = quoted.and_then(|it| it.split('"').nth(1));
        name.is_some_and(|name| !name.is_empty() && included.ends_with(name))
    };
    let neighbours = included.parent()?.read_dir().ok()?;
    neighbours
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|it| it == "td") && path.is_file())
        .filter(|path| !chain.contains(path))
        .filter(|path| std::fs::read_to_string(path).is_ok_and(|it| it.lines().any(is_include)))
        .min()
}
