//! Turns files, as editors save them, into text.

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Error, Origin, Position, Result, SourceFile};

/// Drops a byte order mark, turns CRLF into LF, and reads whatever is not UTF-8 as Latin-1.
pub(super) fn decode(
    name: String,
    path: Option<PathBuf>,
    origin: Origin,
    bytes: &[u8],
    included_at: Option<&Position>,
) -> Result<Arc<SourceFile>> {
    if matches!(
        bytes,
        [0xFF, 0xFE, ..]
            | [0xFE, 0xFF, ..]
            | [1..=0xFF, 0, 1..=0xFF, 0, ..]
            | [0, 1..=0xFF, 0, 1..=0xFF, ..]
    ) {
        let file = Arc::new(SourceFile::new(
            name,
            path,
            origin,
            String::new(),
            included_at,
        ));
        return Err(Error::new(
            Position::new(file, 0),
            "the file is encoded as UTF-16; save it as UTF-8",
        ));
    }
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(Arc::new(SourceFile::new(
        name,
        path,
        origin,
        text,
        included_at,
    )))
}

/// The complaint about a character that no token has, naming those that cannot be told by eye.
pub(super) fn unexpected_character(character: char) -> String {
    let code = u32::from(character);
    match character {
        '\u{A0}' | '\u{2007}' | '\u{202F}' => {
            format!("unexpected no-break space (U+{code:04X}); use an ordinary space")
        }
        '\u{2018}'..='\u{201F}' => format!("unexpected typographic quote (U+{code:04X}); use '\"'"),
        '\u{200B}'..='\u{200D}' | '\u{FEFF}' => {
            format!("unexpected zero-width character (U+{code:04X})")
        }
        _ => format!(
            "unexpected character '{}' (U+{code:04X})",
            character.escape_debug()
        ),
    }
}
