//! A C++ call, taken apart from its end.

/// Longer text is not read, which bounds the recursion of those who read it.
const MAX_LENGTH: usize = 1000;

/// The text without white space, unless it is too long to read.
pub(super) fn compact(text: &str) -> Option<String> {
    let text: String = text.split_whitespace().collect();
    (text.len() <= MAX_LENGTH && text.is_ascii()).then_some(text)
}

/// `receiver.name<template>(arguments)` or `qualifier::name<template>(arguments)`.
pub(super) struct Call<'t> {
    pub(super) receiver: Option<&'t str>,
    pub(super) qualifier: &'t str,
    pub(super) name: &'t str,
    pub(super) template: &'t str,
    pub(super) arguments: &'t str,
}

impl<'t> Call<'t> {
    pub(super) fn new(text: &'t str) -> Option<Self> {
        let (head, arguments) = split_last_group(text, b'(', b')')?;
        let (head, template) = split_last_group(head, b'<', b'>').unwrap_or((head, ""));
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let (before, name) = head.split_at(head.trim_end_matches(is_word).len());
        let receiver = before.strip_suffix('.').or(before.strip_suffix("->"));
        let is_path = before.chars().all(|c| is_word(c) || c == ':');
        (receiver.is_some() || is_path).then_some(Self {
            receiver,
            qualifier: before,
            name,
            template,
            arguments,
        })
    }

    pub(super) fn is_parentheses(&self) -> bool {
        self.qualifier.is_empty() && self.name.is_empty()
    }

    /// The receiver of a method without arguments, or the argument of a function.
    pub(super) fn subject(&self) -> Option<&'t str> {
        match self.receiver {
            Some(receiver) => self.arguments.is_empty().then_some(receiver),
            None => Some(self.arguments),
        }
    }
}

/// What precedes the bracketed group that ends the text, and what is in that group.
fn split_last_group(text: &str, open: u8, close: u8) -> Option<(&str, &str)> {
    let text = text.strip_suffix(char::from(close))?;
    let mut depth = 1;
    let start = text.bytes().rposition(|byte| {
        depth += i32::from(byte == close) - i32::from(byte == open);
        depth == 0
    })?;
    Some((&text[..start], &text[start + 1..]))
}
