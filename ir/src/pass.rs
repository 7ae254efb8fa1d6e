//! What the declaration of a pass provides: its names, and its options as text.

use crate::decl::PassDecl;

/// The struct of options that a `Pass` record generates.
pub trait DeclaredPass {
    #[doc(hidden)]
    fn decl(&self) -> &'static PassDecl;

    /// Sets the option `name`, as `{name=text}` does in a pipeline. Fails with the reason.
    fn set_option(&mut self, name: &str, text: &str) -> Result<(), String>;

    /// The value of the option `name`, as text that [`DeclaredPass::set_option`] reads back.
    fn option(&self, name: &str) -> Option<String>;
}

/// A type that the option of a pass can have.
pub trait OptionValue: Sized {
    /// Reads the text after the `=` in a pipeline. Fails with the reason.
    fn parse_option(text: &str) -> Result<Self, String>;

    /// Text that reads back as this value.
    fn print_option(&self) -> String;
}

impl OptionValue for bool {
    /// An option with no value is switched on.
    fn parse_option(text: &str) -> Result<Self, String> {
        match unquote(text) {
            "" | "1" | "true" | "True" | "TRUE" => Ok(true),
            "0" | "false" | "False" | "FALSE" => Ok(false),
            text => Err(format!(
                "'{text}' is invalid value for boolean argument! Try 0 or 1"
            )),
        }
    }

    fn print_option(&self) -> String {
        self.to_string()
    }
}

macro_rules! numbers {
    ($($noun:literal: $($ty:ty)*;)*) => {$($(
        impl OptionValue for $ty {
            fn parse_option(text: &str) -> Result<Self, String> {
                let text = unquote(text);
                text.parse().map_err(|_| format!("'{text}' value invalid for {} argument!", $noun))
            }

            fn print_option(&self) -> String {
                self.to_string()
            }
        }
    )*)*};
}

numbers! {
    "integer": i8 i16 i32 i64;
    "uint": u8 u16 u32 u64 usize;
    "floating point": f32 f64;
}

impl OptionValue for String {
    fn parse_option(text: &str) -> Result<Self, String> {
        Ok(unquote(text).to_owned())
    }

    fn print_option(&self) -> String {
        let is_plain = !self.contains(|c: char| c.is_whitespace() || ",{}\"'".contains(c));
        if is_plain {
            self.clone()
        } else {
            format!("{{{self}}}")
        }
    }
}

/// Values with commas between them, optionally in braces.
impl<T: OptionValue> OptionValue for Vec<T> {
    fn parse_option(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let mut rest = if text.starts_with('{') {
            unquote(text)
        } else {
            text
        };
        let mut values = Vec::new();
        while !rest.is_empty() {
            let end = outermost(rest)
                .find(|&(_, c)| c == ',')
                .map_or(rest.len(), |(at, _)| at);
            values.push(T::parse_option(&rest[..end])?);
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        Ok(values)
    }

    fn print_option(&self) -> String {
        let values: Vec<_> = self.iter().map(T::print_option).collect();
        format!("{{{}}}", values.join(","))
    }
}

/// `text` without the braces or quotes that enclose all of it.
fn unquote(text: &str) -> &str {
    let text = text.trim();
    let is_one_group = outermost(text)
        .next()
        .is_some_and(|(at, _)| at > 0 && at == text.len() - 1);
    match text.as_bytes() {
        [b'{', .., b'}'] | [b'"', .., b'"'] | [b'\'', .., b'\''] if is_one_group => {
            &text[1..text.len() - 1]
        }
        _ => text,
    }
}

/// The characters after which no bracket or quote is open, with their offsets.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quote) = (0usize, None);
    text.char_indices().filter(move |&(_, c)| {
        match (quote, c) {
            (Some(open), _) => quote = (open != c).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '{' | '(' | '[') => depth += 1,
            (None, '}' | ')' | ']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && quote.is_none()
    })
}
