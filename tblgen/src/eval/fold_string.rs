//! Computes the bang operators on strings.

use regex_lite::Regex;

use super::Evaluator;
use super::fold::{Folded, known};
use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{Kind, Operation, Site, Term, Text};
use crate::{Result, limits};

impl Evaluator {
    pub(super) fn fold_string(&mut self, operation: &Operation) -> Folded {
        let (operands, loc) = (operation.operands.as_slice(), operation.site.0);
        let string = |index: usize| operands[index].as_str();
        let start = |text: &str, index: usize| {
            let start = known!(operands[index].as_int());
            match usize::try_from(start) {
                Ok(start) if start <= text.len() => Ok(Some(start)),
                _ => Err(self.error(
                    loc,
                    format!(
                        "{} cannot start at {start} in a string of length {}",
                        operation.operator.title(),
                        text.len()
                    ),
                )),
            }
        };
        let (text, is_code) = match operation.operator {
            Operator::StrConcat => {
                let (left, right) = (known!(operands[0].as_text()), known!(operands[1].as_text()));
                let is_code = left.is_code || right.is_code;
                // A literal that is joined to nothing keeps its position.
                match (&*left.text, &*right.text) {
                    (_, "") if left.is_code == is_code => return Ok(Some(operands[0].clone())),
                    ("", _) if right.is_code == is_code => return Ok(Some(operands[1].clone())),
                    (left, right) => (
                        String::with_capacity(left.len() + right.len()) + left + right,
                        is_code,
                    ),
                }
            }
            Operator::Interleave => {
                let (elements, separator) = (known!(operands[0].as_list()), known!(string(1)));
                self.check_size(separator.len().saturating_mul(elements.len()), loc)?;
                let spell = |element: &Term| {
                    element
                        .as_str()
                        .map(str::to_owned)
                        .or_else(|| Some(element.as_int()?.to_string()))
                };
                let parts: Vec<_> = known!(elements.iter().map(spell).collect());
                // llvm-tblgen does not look at the form of the first element.
                (
                    parts.join(separator),
                    elements
                        .iter()
                        .skip(1)
                        .filter_map(Term::as_text)
                        .any(|text| text.is_code),
                )
            }
            Operator::Subst => match (operands[0].kind(), operands[1].kind(), operands[2].kind()) {
                (Kind::Def(_), Kind::Def(_), Kind::Def(_)) => {
                    return Ok(Some(
                        operands[if operands[0] == operands[2] { 1 } else { 2 }].clone(),
                    ));
                }
                (Kind::Text(target), Kind::Text(replacement), Kind::Text(Text { text, .. })) => {
                    if target.text.is_empty() {
                        return Err(self.error(loc, "!subst cannot replace the empty string"));
                    }
                    if replacement.text.len().saturating_mul(text.len()) > limits::VALUE_SIZE {
                        self.check_size(
                            text.matches(&*target.text)
                                .count()
                                .saturating_mul(replacement.text.len()),
                            loc,
                        )?;
                    }
                    (text.replace(&*target.text, &replacement.text), false)
                }
                _ => return Ok(None),
            },
            Operator::Substr => {
                let (source, length) =
                    (known!(operands[0].as_text()), known!(operands[2].as_int()));
                let rest = &source.text.as_bytes()[known!(start(&source.text, 1)?)..];
                let length = usize::try_from(length)
                    .map_err(|_| self.error(loc, "the length of !substr cannot be negative"))?;
                (
                    String::from_utf8_lossy(&rest[..length.min(rest.len())]).into_owned(),
                    source.is_code,
                )
            }
            Operator::Find => {
                let (source, target) = (known!(string(0)), known!(string(1)));
                let from = source.ceil_char_boundary(known!(start(source, 2)?));
                self.spend(source.len() / 256, loc)?;
                return Ok(Some(Term::int(
                    source[from..]
                        .find(target)
                        .map_or(-1, |at| (from + at) as i64),
                )));
            }
            Operator::Match => {
                let (text, pattern) = (known!(string(0)), known!(string(1)));
                self.spend((text.len() + 1).saturating_mul(pattern.len()) / 8, loc)?;
                return Ok(Some(Term::bit(self.regex(pattern, loc)?.is_match(text))));
            }
            Operator::ToLower => (known!(string(0)).to_ascii_lowercase(), false),
            Operator::ToUpper => (known!(string(0)).to_ascii_uppercase(), false),
            _ => match operands[0].as_def() {
                Some(def) => (self.store.show_record(def).to_string(), false),
                None if operands[0].is_concrete() => {
                    (self.store.show(&operands[0]).to_string(), false)
                }
                None => return Ok(None),
            },
        };
        self.make(
            Kind::Text(Text {
                text: text.into(),
                is_code,
                site: Site::NOWHERE,
            }),
            loc,
        )
        .map(Some)
    }

    pub(super) fn regex(&self, pattern: &str, loc: Loc) -> Result<Regex> {
        Regex::new(pattern).map_err(|error| {
            self.error(
                loc,
                format!("invalid regular expression '{pattern}': {error}"),
            )
        })
    }
}
