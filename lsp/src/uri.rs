//! Between URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

/// What no URI may hold, though some editors leave it unescaped.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');
const FORBIDDEN_IN_PATH: &AsciiSet = &FORBIDDEN.add(b'%').add(b'#').add(b'?');

/// Makes the URI of the document that `params` is about well formed.
pub(crate) fn mend(params: &mut Value) {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = utf8_percent_encode(uri, FORBIDDEN).to_string();
    }
}

/// The path in a URI. Unless the scheme is `file`, it only names the document.
pub(crate) fn to_path(uri: &Uri) -> PathBuf {
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    match path.as_bytes() {
        [b'/', _, b':', ..] if cfg!(windows) => path[1..].into(),
        _ => (*path).into(),
    }
}

pub(crate) fn from_path(path: &Path) -> Option<Uri> {
    let path = std::path::absolute(path).ok()?;
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let path = utf8_percent_encode(path.trim_start_matches('/'), FORBIDDEN_IN_PATH);
    format!("file:///{path}").parse().ok()
}
