//! The constants that a pattern works out: splats, and ops that run at compile time.

use toy_decl::{Expression, Variable};

use super::Compiler;
use crate::ods::{VariableKind, cpp, leak_text};
use crate::{Dag, Error, Result};

impl<'r> Compiler<'_, 'r> {
    /// Makes the steps that `compile` adds run before anything is built.
    pub(super) fn computing<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_computing, true);
        let result = compile(self);
        self.is_computing = outer;
        result
    }

    /// Refuses `what` among the computations.
    pub(super) fn check_not_computing(&self, dag: Dag<'r>, what: &str) -> Result<()> {
        if self.is_computing {
            let message = format!(
                "{what} cannot stand in a condition, or in an op that computes an attribute"
            );
            return Err(Error::new(dag.position(), message));
        }
        Ok(())
    }

    /// `(splat 1, $like)`.
    pub(super) fn splat(&mut self, dag: Dag<'r>) -> Result<Variable> {
        let usage = || {
            Error::new(
                dag.position(),
                "'splat' takes a number and a type, or a value that has it, as in '(splat 1, $x)' or '(splat \"0.5\", F32)'",
            )
        };
        let [number, like] = dag.arguments().collect::<Vec<_>>()[..] else {
            return Err(usage());
        };
        let number = match (number.value().as_int(), number.value().as_str()) {
            (Some(whole), _) => whole.to_string(),
            (_, Some(text)) if cpp::float(text).is_some() => text.trim().to_owned(),
            _ => return Err(usage()),
        };
        let like = self.argument(like)?;
        Ok(self.step(
            VariableKind::Attr,
            Expression::Splat(leak_text(number), like),
        ))
    }
}
