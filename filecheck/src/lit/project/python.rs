//! Cuts a Python program into statements, which is as far as lit's configuration files are parsed.

const COMPOUND: [&str; 10] = [
    "if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def",
];

/// A statement that holds no others.
#[derive(Default)]
pub(super) struct Statement {
    pub(super) offset: usize,
    /// Whether it is within an `if`, a loop or the like.
    pub(super) is_nested: bool,
    /// Its text without comments, with spaces only between words, and with `$` for each string.
    pub(super) code: String,
    pub(super) strings: Vec<String>,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The statements of `text`. The heads of compound statements are left out.
pub(super) fn statements(text: &str) -> Vec<Statement> {
    let (mut all, mut current) = (Vec::new(), Statement::default());
    let (mut rest, mut depth) = (text.trim_start_matches('\u{feff}'), 0usize);
    while let Some(first) = rest.chars().next() {
        if current.code.is_empty() {
            current.offset = text.len() - rest.len();
        }
        let mut length = first.len_utf8();
        match first {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '\\' if rest[1..].starts_with('\n') => length = 2,
            '"' | '\'' => length = current.add_string(rest),
            '\n' | ';' if depth == 0 => {
                let is_nested = first == ';' && current.is_nested;
                all.push(std::mem::take(&mut current));
                current.is_nested = is_nested;
            }
            ':' if depth == 0 && current.is_compound() => {
                current = Statement::default();
                current.is_nested = true;
            }
            _ if first.is_whitespace() => {
                current.is_nested |= current.code.is_empty();
                if current.code.ends_with(is_in_word) && rest.trim_start().starts_with(is_in_word) {
                    current.code.push(' ');
                }
            }
            _ => {
                depth += usize::from("([{".contains(first));
                depth = depth.saturating_sub(")]}".contains(first).into());
                current.code.push(first);
            }
        }
        rest = &rest[length..];
    }
    all.push(current);
    all.retain(|statement| !statement.code.is_empty());
    all
}

impl Statement {
    fn is_compound(&self) -> bool {
        let word = self.code.split(|it| !is_in_word(it)).next();
        word.is_some_and(|word| COMPOUND.contains(&word))
    }

    /// Adds the string that `text` starts with, and returns its length. One with an escape that is not
    /// understood, or that does not end, is written `?$`, so that it counts as computed.
    fn add_string(&mut self, text: &str) -> usize {
        let is_raw = (self.code.strip_suffix('r')).is_some_and(|it| !it.ends_with(is_in_word));
        if is_raw {
            self.code.pop();
        }
        let is_long = text.starts_with("\"\"\"") || text.starts_with("'''");
        let (mark, mut rest) = text.split_at(if is_long { 3 } else { 1 });
        let mut value = String::new();
        while !rest.starts_with(mark) {
            let mut characters = rest.chars();
            match characters.next() {
                None => break,
                Some('\\') => match characters.next() {
                    Some(escaped @ ('\\' | '"' | '\'')) if !is_raw => value.push(escaped),
                    escaped => {
                        self.code.extend((!is_raw).then_some('?'));
                        value.extend(['\\'].into_iter().chain(escaped));
                    }
                },
                Some(plain) => value.push(plain),
            }
            rest = characters.as_str();
        }
        self.code += if rest.is_empty() { "?$" } else { "$" };
        self.strings.push(value);
        text.len() - rest.len().saturating_sub(mark.len())
    }
}
