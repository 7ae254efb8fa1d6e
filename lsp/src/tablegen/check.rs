//! The diagnostics of a `.td` file.
//!
//! Descriptors are never freed, and those of a large dialect take half a megabyte. So each check is
//! made by a copy of the server that ends with it.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use line_index::WideEncoding;
use lsp_types::{Diagnostic, Location, Uri};
use serde_json::json;
use toy_tblgen::ods::Model;
use toy_tblgen::{Error, Position, Records};

use super::{identity, includer, options};
use crate::text::Text;
use crate::{Workspace, findings, uri};
use toy_driver::tool::{Outcome, fail};

/// The first mistake in the file or in what it includes, which is read from the disk.
pub(crate) fn check(workspace: &Workspace, uri: &Uri, text: &Text) -> Option<Diagnostic> {
    if workspace.library.holds(&uri::to_path(uri)) {
        return None;
    }
    // No copy can be started once the server's own file has been rebuilt.
    ask_copy(uri, text).unwrap_or_else(|_| check_here(workspace, uri, text))
}

/// Does the work of the copy: one question on standard input, and its answer on standard output.
pub(crate) fn answer_once(workspace: &Workspace) -> Outcome {
    let (uri, text, counts_bytes): (Uri, String, bool) =
        serde_json::from_reader(io::stdin().lock()).map_err(fail)?;
    let text = Text::new(text, (!counts_bytes).then_some(WideEncoding::Utf16));
    let answer = json!(check_here(workspace, &uri, &text));
    writeln!(io::stdout(), "{answer}").map_err(fail)
}

fn ask_copy(uri: &Uri, text: &Text) -> io::Result<Option<Diagnostic>> {
    let mut copy = Command::new(std::env::current_exe()?)
        .args(std::env::args_os().skip(1))
        .arg("--check-tablegen")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let question = json!([uri, text.as_str(), text.encoding().is_none()]).to_string();
    let sent = copy
        .stdin
        .take()
        .map(|mut it| it.write_all(question.as_bytes()));
    let output = copy.wait_with_output()?;
    sent.transpose()?;
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn check_here(workspace: &Workspace, uri: &Uri, text: &Text) -> Option<Diagnostic> {
    let path = uri::to_path(uri);
    let options = options(workspace, &path, text.as_str());
    let mistake = |root: &Path| {
        let records = Records::load(root, &options);
        records.and_then(|it| Model::build(&it, None)).err()
    };
    let mut error = mistake(&path)?;
    // A piece of a dialect may lean on what comes before its `include`.
    let mut chain = vec![path];
    while let Some(includer) = includer(&chain) {
        error = mistake(&includer)?;
        chain.push(includer);
    }
    Some(translate(&error, &chain[0], uri, text))
}

/// A mistake in another file is shown at the line here that a note blames, or else at the `include`
/// that leads to it, or else at the start.
fn translate(error: &Error, path: &Path, uri: &Uri, text: &Text) -> Diagnostic {
    let is_here = |at: &&Position| at.file().path().map(identity) == Some(identity(path));
    let location = |position: &Position| {
        if is_here(&position) {
            return Some(Location::new(uri.clone(), range(text, position)));
        }
        let uri = uri::from_path(position.file().path()?)?;
        let other = Text::new(position.file().text().into(), text.encoding());
        Some(Location::new(uri, range(&other, position)))
    };
    let includes = std::iter::successors(error.position(), |it| it.file().included_at());
    let blamed = error.notes().iter().filter_map(|note| note.position());
    let mut candidates = error.position().into_iter().chain(blamed).chain(includes);
    let shown_at = candidates.find(is_here).map(|it| range(text, it));
    let here = Location::new(uri.clone(), shown_at.unwrap_or_default());

    let mut notes = Vec::new();
    let mut message = error.message().to_owned();
    if let Some(position) = error.position().filter(|it| !is_here(it)) {
        notes.extend(location(position).map(|it| findings::note(it, &message)));
        message = format!("{position}: {message}");
    }
    notes.extend(error.notes().iter().map(|note| {
        let message = note.message();
        match note.position().map(|it| (it, location(it))) {
            Some((_, Some(place))) => findings::note(place, message),
            // The built-in library has no file to open.
            Some((it, None)) => findings::note(here.clone(), &format!("{it}: {message}")),
            None => findings::note(here.clone(), message),
        }
    }));
    findings::error(here.range, &message, notes)
}

fn range(text: &Text, position: &Position) -> lsp_types::Range {
    let (line, column) = (position.line() as u32, position.column() as u32);
    text.range(&text.token_at(text.offset_from(text.start(), line, column)))
}
