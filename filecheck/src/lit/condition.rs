//! Boolean expressions over features: `!`, `&&`, `||` and parentheses.

use regex_lite::{Regex, escape};

use crate::source::{eat, eat_while, trim_start};

const MAX_DEPTH: usize = 100;

pub(super) fn evaluate(text: &str, has_feature: &dyn Fn(&str) -> bool) -> Result<bool, String> {
    let mut parser = Parser {
        rest: text.as_bytes(),
        has_feature,
    };
    (parser.any(0).filter(|_| parser.rest.is_empty())).ok_or_else(|| {
        format!(
            "'{}' is not made of features, '!', '&&', '||' and parentheses",
            text.trim()
        )
    })
}

/// What the names of features must match, if `name` has `{{regex}}` in it.
pub(super) fn pattern(name: &str) -> Option<Regex> {
    let (mut text, mut rest) = (String::new(), Some(name).filter(|it| it.contains("{{"))?);
    while let Some((plain, tail)) = rest.split_once("{{") {
        let (regex, tail) = tail.split_once("}}")?;
        text += &format!("{}(?:{regex})", escape(plain));
        rest = tail;
    }
    Regex::new(&format!("^{text}{}$", escape(rest))).ok()
}

struct Parser<'a> {
    rest: &'a [u8],
    has_feature: &'a dyn Fn(&str) -> bool,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = trim_start(self.rest);
        eat(&mut self.rest, token)
    }

    /// A feature's name, which may have `{{regex}}` in it.
    fn name(&mut self) -> Option<&'a str> {
        let start = self.rest;
        loop {
            eat_while(&mut self.rest, |byte| {
                byte.is_ascii_alphanumeric() || b"-+=._".contains(&byte)
            });
            if !eat(&mut self.rest, "{{") {
                let name = str::from_utf8(&start[..start.len() - self.rest.len()]).ok()?;
                return (!name.contains("{{") || pattern(name).is_some()).then_some(name);
            }
            self.rest = &self.rest[memchr::memmem::find(self.rest, b"}}")? + 2..];
        }
    }

    fn any(&mut self, depth: usize) -> Option<bool> {
        let mut value = self.all(depth)?;
        while self.eat("||") {
            value |= self.all(depth)?;
        }
        Some(value)
    }

    fn all(&mut self, depth: usize) -> Option<bool> {
        let mut value = self.operand(depth)?;
        while self.eat("&&") {
            value &= self.operand(depth)?;
        }
        Some(value)
    }

    fn operand(&mut self, depth: usize) -> Option<bool> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat("!") {
            self.operand(depth + 1).map(|value| !value)
        } else if self.eat("(") {
            self.any(depth + 1).filter(|_| self.eat(")"))
        } else {
            match self.name()? {
                "" => None,
                "true" => Some(true),
                "false" => Some(false),
                name => Some((self.has_feature)(name)),
            }
        }
    }
}
