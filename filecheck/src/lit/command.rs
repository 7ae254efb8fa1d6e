//! Shell text, and how to put a word into it whatever quotes are open.

#[derive(Clone, Copy, Default, PartialEq)]
enum Quoting {
    #[default]
    Bare,
    Single,
    Double,
}

/// `text` as one word of a shell command.
pub(super) fn quote(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-+".contains(&byte);
    if !text.is_empty() && text.bytes().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// A command that is being put together.
#[derive(Default)]
pub(super) struct Command {
    pub(super) text: String,
    quoting: Quoting,
    is_escaped: bool,
    /// Where the last simple command starts: after a `|`, a `;` or a `&&`.
    start: usize,
}

impl Command {
    /// Adds shell text.
    pub(super) fn push(&mut self, text: &str) {
        for next in text.chars() {
            match (self.quoting, next) {
                _ if self.is_escaped => self.is_escaped = false,
                (Quoting::Bare, '\'') => self.quoting = Quoting::Single,
                (Quoting::Bare, '"') => self.quoting = Quoting::Double,
                (Quoting::Single, '\'') | (Quoting::Double, '"') => self.quoting = Quoting::Bare,
                (Quoting::Bare | Quoting::Double, '\\') => self.is_escaped = true,
                (Quoting::Bare, '|' | ';') => self.start = self.text.len() + 1,
                (Quoting::Bare, '&') if self.text.ends_with('&') => {
                    self.start = self.text.len() + 1
                }
                _ => {}
            }
            self.text.push(next);
        }
    }

    /// Adds shell text that is meant to stand outside any quotes.
    pub(super) fn push_unquoted(&mut self, text: &str) {
        let mark = match self.quoting {
            Quoting::Bare => "",
            Quoting::Single => "'",
            Quoting::Double => "\"",
        };
        self.text.extend([mark, text, mark]);
        self.is_escaped = false;
    }

    /// Whether what comes next is plainly data: it is quoted or escaped, within `${ }` or `$(( ))`,
    /// or an argument of a tool that takes patterns or formats.
    pub(super) fn takes_data(&self) -> bool {
        const TOOLS: [&str; 6] = ["awk", "date", "egrep", "grep", "printf", "sed"];
        let simple = &self.text[self.start..];
        let is_open = |open, close| simple.rfind(open) > simple.rfind(close);
        self.quoting != Quoting::Bare
            || self.is_escaped
            || is_open("${", "}")
            || is_open("$((", "))")
            || (simple.split([' ', '\t', '(', '`'])).any(|word| TOOLS.contains(&word))
    }
}
