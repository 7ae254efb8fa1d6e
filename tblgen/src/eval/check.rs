//! Evaluates and runs `assert` and `dump`.

use super::Evaluator;
use super::substitute::Substitution;
use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{Term, Type};
use crate::syntax::ast::CheckSyntax;
use crate::{Note, Result};

/// An `assert`, or without a condition a `dump`.
#[derive(Clone)]
pub(super) struct Check {
    pub loc: Loc,
    pub condition: Option<Term>,
    pub message: Term,
}

impl Evaluator {
    pub(super) fn evaluate_check(&mut self, syntax: &CheckSyntax) -> Result<Check> {
        let condition = syntax
            .condition
            .as_ref()
            .map(|condition| self.value(condition))
            .transpose()?;
        let mut message = self.value(&syntax.message)?;
        match &condition {
            Some(condition) => self.expect(condition, &Type::Int, "the condition", syntax.loc)?,
            None if message.as_def().is_some() => {
                message = self.apply(
                    Operator::Repr,
                    vec![message],
                    None,
                    Type::String,
                    syntax.loc,
                )?
            }
            None => {}
        }
        Ok(Check {
            loc: syntax.loc,
            condition,
            message,
        })
    }

    pub(super) fn substitute_check(
        &mut self,
        check: &Check,
        with: &mut Substitution,
    ) -> Result<Check> {
        self.spend(1, check.loc)?;
        let condition = check
            .condition
            .as_ref()
            .map(|condition| self.substitute(condition, with))
            .transpose()?;
        Ok(Check {
            loc: check.loc,
            condition,
            message: self.substitute(&check.message, with)?,
        })
    }

    pub(super) fn run_check(&mut self, check: &Check, with: &mut Substitution) -> Result<()> {
        let Check {
            loc,
            condition,
            message,
        } = self.substitute_check(check, with)?;
        let text = || {
            message
                .as_str()
                .map_or_else(|| self.store.show(&message).to_string(), str::to_owned)
        };
        match condition {
            None => {
                let note = Note::new(self.store.sources.position(loc), text());
                self.spend(note.message().len() / 64, loc)?;
                self.dumps.push(note);
                Ok(())
            }
            Some(condition) => match condition.as_int() {
                Some(0) => Err(self.error(loc, format!("assertion failed: {}", text()))),
                Some(_) => Ok(()),
                None => Err(self.error(
                    loc,
                    format!(
                        "the condition could not be resolved: {}",
                        self.excerpt(&condition)
                    ),
                )),
            },
        }
    }
}
