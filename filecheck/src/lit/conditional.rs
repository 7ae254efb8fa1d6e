//! Resolves `%if condition %{ text %} %else %{ text %}` in a command.

use super::condition;

const MAX_DEPTH: usize = 100;

/// `command` with only the chosen branch of each `%if`.
pub(super) fn resolve(command: &str, has_feature: &dyn Fn(&str) -> bool) -> Result<String, String> {
    let mut parser = Parser {
        rest: command,
        has_feature,
    };
    parser.text(0)
}

struct Parser<'a> {
    rest: &'a str,
    has_feature: &'a dyn Fn(&str) -> bool,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest.strip_prefix(token);
        rest.map(|rest| self.rest = rest).is_some()
    }

    /// Reads up to the end of the command or, within `depth` branches, past the next `%}`.
    fn text(&mut self, depth: usize) -> Result<String, String> {
        if depth > MAX_DEPTH {
            return Err(format!("'%if' nests more than {MAX_DEPTH} deep"));
        }
        let mut result = String::new();
        while let Some(first) = self.rest.chars().next() {
            if self.eat("%%") {
                result += "%%";
            } else if depth > 0 && self.eat("%}") {
                return Ok(result);
            } else if self.eat("%if ") {
                result += &self.choice(depth + 1)?;
            } else {
                result.push(first);
                self.rest = &self.rest[first.len_utf8()..];
            }
        }
        if depth > 0 {
            return Err("a branch of '%if' has no closing '%}'".to_owned());
        }
        Ok(result)
    }

    fn choice(&mut self, depth: usize) -> Result<String, String> {
        let split = self.rest.split_once("%{");
        let (test, rest) = split.ok_or("expected '%{' after the condition of '%if'")?;
        let holds = condition::evaluate(test, self.has_feature)?;
        self.rest = rest;
        let (then, mut otherwise) = (self.text(depth)?, String::new());
        if let Some(rest) = self.rest.trim_start().strip_prefix("%else") {
            let rest = rest.trim_start().strip_prefix("%{");
            self.rest = rest.ok_or("expected '%{' after '%else'")?;
            otherwise = self.text(depth)?;
        }
        Ok(if holds { then } else { otherwise })
    }
}
