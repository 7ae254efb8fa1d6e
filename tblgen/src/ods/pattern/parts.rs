//! `parts`: a value, by the values that it is lowered to.

use toy_decl::{Expression, Literal, Predicate, ValueMatch, Variable};

use super::Compiler;
use super::result::{Replaces, trailing};
use crate::ods::{VariableKind, leak_all};
use crate::{Dag, DagArgument, Error, Result};

impl<'r> Compiler<'_, 'r> {
    /// Names the parts of an operand. They are taken once the pattern has matched.
    pub(super) fn match_parts(
        &mut self,
        argument: DagArgument<'r>,
        dag: Dag<'r>,
    ) -> Result<ValueMatch> {
        let name = dag.operator_name().or(argument.name());
        let whole = self.bind(name, VariableKind::Value, dag.position())?;
        let whole = whole.unwrap_or_else(|| self.fresh(VariableKind::Value));
        let parts = self.step(
            VariableKind::Values,
            Expression::Parts(whole, dag.arguments().len() as u16),
        );
        for (index, part) in dag.arguments().enumerate() {
            let Some(name) = part.name().filter(|_| part.value().is_unset()) else {
                return Err(Error::new(
                    part.position(),
                    "in the source, 'parts' takes only names, such as '$a'",
                ));
            };
            let variable = self.step(VariableKind::Value, Expression::Nth(parts, index as u16));
            self.name(name, variable, part.position())?;
        }
        Ok(ValueMatch::Any(Predicate::True, Some(whole)))
    }

    /// The value with these parts. Unless it says otherwise, it has the type `needed` if there is
    /// one, and else that of the root's result.
    pub(super) fn whole(
        &mut self,
        dag: Dag<'r>,
        replaces: Option<Replaces>,
        needed: Option<Literal>,
    ) -> Result<Variable> {
        self.check_not_computing(dag, "'parts'")?;
        let given = dag
            .arguments()
            .find_map(|argument| trailing(argument, "returnType"));
        let mut parts = Vec::new();
        for argument in dag
            .arguments()
            .filter(|it| trailing(*it, "returnType").is_none())
        {
            parts.push(self.value(argument, "a part")?);
        }
        let parts = self.step(VariableKind::Values, Expression::Join(leak_all(parts)));
        let ty = match (given.and_then(|it| it.arguments().next()), needed, replaces) {
            (Some(ty), ..) => self.argument(ty)?,
            (_, Some(ty), _) => self.step(VariableKind::Type, Expression::Type(ty)),
            (.., Some(Replaces::From(index))) => {
                let root = self.root();
                self.step(VariableKind::Value, Expression::Nth(root, index as u16))
            }
            _ => self.root(),
        };
        Ok(self.step(VariableKind::Value, Expression::Whole(parts, ty)))
    }
}
