//! Binds the names in TableGen's values. It only follows brackets, so half a value does no harm.

use lsp_types::CompletionItemKind as Kind;
use toy_tblgen::Tokens;

use super::binder::{Binder, Namespace};

/// A bracket that is open.
struct Bracket<'a> {
    close: &'static str,
    /// The class whose arguments it holds, or that is the type of its operator.
    class: Option<usize>,
    /// The `!operator` whose type or operands it holds.
    operator: Option<&'a str>,
    commas: usize,
    /// How many locals there are outside it.
    locals: usize,
}

impl<'a> Binder<'a> {
    /// `Class` or `Class<arguments>`.
    pub(super) fn instance(&mut self) {
        if self.text(self.at + 1) == "<" {
            self.value(&[",", "{"]);
        } else if let Some(name) = self.name() {
            self.refer(name, Namespace::Classes);
        }
    }

    /// Reads up to the end of the statement, or to one of `ends` outside all brackets.
    pub(super) fn value(&mut self, ends: &[&str]) {
        let (mut open, locals) = (Vec::<Bracket<'a>>::new(), self.locals.len());
        // The record that the last operand is, and the operator whose brackets come next.
        let (mut record, mut operator) = (None, None);
        loop {
            let (text, before) = (self.next(), self.text(self.at.wrapping_sub(1)));
            // Bits may stand in braces wherever a value starts.
            let starts_bits = text == "{" && matches!(before, "=" | "," | "<" | "(" | "[");
            let is_end = match text {
                _ if matches!(before, "!" | "$") && text.starts_with(char::is_alphabetic) => false,
                "" | ";" | "in" | "then" => true,
                "}" => open.last().is_none_or(|it| it.close != "}"),
                _ if Tokens::STATEMENT_KEYWORDS.contains(&text) => true,
                _ => open.is_empty() && ends.contains(&text) && !starts_bits,
            };
            if is_end {
                return self.locals.truncate(locals);
            }
            if before == "!" {
                (operator, record) = (Some(text), None);
            } else if before != "$"
                && let Some(name) = self.name()
            {
                record = self.name_in_value(name, record, open.last_mut());
                continue;
            } else if let Some(close) = closing(text) {
                open.push(Bracket {
                    close,
                    class: record.take().filter(|_| text == "<" || operator.is_some()),
                    operator: operator.take(),
                    commas: 0,
                    locals: self.locals.len(),
                });
            } else if let Some(bracket) = open.pop_if(|it| it.close == text) {
                self.locals.truncate(bracket.locals);
                (record, operator) = (bracket.class, bracket.operator.filter(|_| text == ">"));
            } else if text != "." {
                record = None;
                if let (",", Some(bracket)) = (text, open.last_mut()) {
                    bracket.commas += 1;
                }
            }
            self.at += 1;
        }
    }

    /// Binds a name that follows an operand which is `record`. Returns the record that the name is.
    fn name_in_value(
        &mut self,
        name: usize,
        record: Option<usize>,
        bracket: Option<&mut Bracket>,
    ) -> Option<usize> {
        let (before, after) = (self.text(name - 1), self.next());
        let namespace = match bracket {
            _ if before == "." && self.text(name - 2) != "." => Namespace::FieldsOf(record),
            Some(Bracket {
                close: ">",
                operator: Some(_),
                class,
                ..
            }) => {
                *class = self.refer(name, Namespace::Classes);
                return None;
            }
            Some(&mut Bracket {
                close: ")",
                operator: Some(operator),
                commas,
                ..
            }) if matches!(
                (operator, commas),
                ("foreach" | "filter", 0) | ("foldl", 2 | 3)
            ) =>
            {
                let variable = self.declare(name, name, Kind::VARIABLE, None);
                self.locals.push((self.text(name), variable));
                return None;
            }
            Some(&mut Bracket {
                class: Some(class), ..
            }) if after == "=" => Namespace::ParametersOf(class),
            _ if after == "<" => Namespace::Classes,
            _ => Namespace::Values,
        };
        let declaration = self.refer(name, namespace)?;
        self.declarations[declaration].record
    }
}

fn closing(bracket: &str) -> Option<&'static str> {
    match bracket {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        "<" => Some(">"),
        _ => None,
    }
}
