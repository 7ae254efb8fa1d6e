//! Expands `%s` and its kind in a command.

use std::path::Path;

/// How often the suite's own substitutions may expand into one another.
const MAX_DEPTH: usize = 10;

pub(super) struct Substitutions<'a> {
    /// Replaced by shell text.
    pub(super) texts: &'a [(String, String)],
    /// Replaced by a path, quoted as its place in the command needs.
    pub(super) paths: &'a [(&'a str, &'a Path)],
}

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Bare,
    Single,
    Double,
}

/// `text` as one word of a shell command.
pub(super) fn quote(text: &str) -> String {
    escape(text, Quoting::Bare)
}

fn escape(text: &str, quoting: Quoting) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-+".contains(&byte);
    match quoting {
        Quoting::Bare if !text.is_empty() && text.bytes().all(is_plain) => text.to_owned(),
        Quoting::Bare => format!("'{}'", escape(text, Quoting::Single)),
        Quoting::Single => text.replace('\'', r"'\''"),
        Quoting::Double => format!("\"{}\"", quote(text)),
    }
}

/// The quoting in force at the end of `command`.
fn quoting_after(command: &str) -> Quoting {
    let mut quoting = Quoting::Bare;
    let mut bytes = command.bytes();
    while let Some(byte) = bytes.next() {
        match (quoting, byte) {
            (Quoting::Bare, b'\'') => quoting = Quoting::Single,
            (Quoting::Bare, b'"') => quoting = Quoting::Double,
            (Quoting::Single, b'\'') | (Quoting::Double, b'"') => quoting = Quoting::Bare,
            (Quoting::Bare | Quoting::Double, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
    quoting
}

impl Substitutions<'_> {
    pub(super) fn apply(&self, command: &str) -> String {
        let mut result = String::new();
        self.expand(command, 0, &mut result);
        result
    }

    fn expand(&self, mut rest: &str, depth: usize, result: &mut String) {
        while let Some(first) = rest.chars().next() {
            let text = (self.texts.iter())
                .filter(|(name, _)| depth < MAX_DEPTH && !name.is_empty() && rest.starts_with(name))
                .max_by_key(|(name, _)| name.len());
            let length = if rest.starts_with("%%") {
                result.push('%');
                2
            } else if let Some((name, replacement)) = text {
                // A replacement that holds its own name, such as a tool with flags, is expanded once.
                let depth = if replacement.contains(name) {
                    MAX_DEPTH
                } else {
                    depth + 1
                };
                self.expand(replacement, depth, result);
                name.len()
            } else if let Some((name, path)) =
                self.paths.iter().find(|(name, _)| rest.starts_with(name))
            {
                *result += &escape(&path.to_string_lossy(), quoting_after(result));
                name.len()
            } else {
                result.push(first);
                first.len_utf8()
            };
            rest = &rest[length..];
        }
    }
}
