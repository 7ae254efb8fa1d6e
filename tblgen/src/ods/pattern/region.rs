//! The regions of the ops that a pattern builds, and those of its root.

use toy_decl::{Expression, RegionBuild, Variable};

use super::result::{Replaces, trailing};
use super::{Compiler, Named};
use crate::ods::{VariableKind, leak_all};
use crate::{Dag, Error, Result};

impl<'r> Compiler<'_, 'r> {
    /// What the `region` arguments of `dag` put into the op's regions.
    pub(super) fn regions(
        &mut self,
        dag: Dag<'r>,
        named: &Named<'r>,
    ) -> Result<&'static [RegionBuild]> {
        let given: Vec<_> = dag
            .arguments()
            .filter_map(|it| trailing(it, "region"))
            .collect();
        let declared = named.op.decl.regions;
        if let Some(extra) = given
            .get(declared.len())
            .filter(|_| !declared.iter().any(|it| it.variadic))
        {
            let (name, count) = (named.op.decl.name, declared.len());
            return Err(Error::new(
                extra.position(),
                format!(
                    "'{name}' has {count} regions, but the pattern gives {}",
                    given.len()
                ),
            ));
        }
        let regions = given.into_iter().map(|region| self.region(region));
        Ok(leak_all(regions.collect::<Result<Vec<_>>>()?))
    }

    /// `(region $a, $b)` in the source, which names the regions of the root.
    pub(super) fn name_regions(&mut self, dag: Dag<'r>, named: &Named<'r>) -> Result<()> {
        let (name, count) = (named.op.decl.name, named.op.decl.regions.len());
        if self.matched > 1 {
            return Err(Error::new(
                dag.position(),
                "only the regions of the pattern's root can be named",
            ));
        }
        for argument in dag.arguments() {
            let region = argument
                .name()
                .filter(|_| argument.value().is_unset() && self.regions.len() < count);
            let message = || {
                format!(
                    "in the source, 'region' takes a name for each region of '{name}', which has {count}"
                )
            };
            self.regions
                .push(region.ok_or_else(|| Error::new(argument.position(), message()))?);
        }
        Ok(())
    }

    /// `(inline $body, $a, $b)`.
    pub(super) fn inline(&mut self, dag: Dag<'r>) -> Result<Variable> {
        self.check_not_computing(dag, "'inline'")?;
        let mut arguments = dag.arguments();
        let name = arguments.next().and_then(|first| first.name());
        let Some(region) = self.regions.iter().position(|&known| Some(known) == name) else {
            let message = "'inline' first takes a region, which the source names as in '(My_Op $x, (region $body))'";
            return Err(Error::new(dag.position(), message));
        };
        let values = arguments.map(|argument| self.value(argument, "an argument of a region"));
        let values = leak_all(values.collect::<Result<Vec<_>>>()?);
        let values = self.step(VariableKind::Values, Expression::Join(values));
        Ok(self.step(
            VariableKind::Values,
            Expression::Inline(region as u8, values),
        ))
    }

    /// `(region (ins I64:$i), (Op ...), ...)`. Its names are not seen outside it.
    fn region(&mut self, dag: Dag<'r>) -> Result<RegionBuild> {
        self.check_not_computing(dag, "a region")?;
        let (mut members, scope) = (dag.arguments().peekable(), self.names.len());
        let header = members.next_if(|first| trailing(*first, "ins").is_some());
        let mut arguments = Vec::new();
        for argument in header
            .and_then(|it| it.value().as_dag())
            .iter()
            .flat_map(|it| it.arguments())
        {
            let Some(name) = argument.name().filter(|_| !argument.value().is_unset()) else {
                let message =
                    "a region's argument has a type and a name, as in 'I64:$i' or '(typeOf $x):$y'";
                return Err(Error::new(argument.position(), message));
            };
            let ty = self.argument(argument)?;
            let variable = self.fresh(if self.kind(ty) == VariableKind::Values {
                VariableKind::Values
            } else {
                VariableKind::Value
            });
            self.built.insert(variable);
            self.name(name, variable, argument.position())?;
            arguments.push((variable, ty));
        }
        let outer = std::mem::take(&mut self.steps);
        for member in members {
            let op = member.value().as_dag().ok_or_else(|| {
                Error::new(member.position(), "a region holds ops, each in parentheses")
            })?;
            self.build(op, None::<Replaces>)?;
        }
        self.names.truncate(scope);
        let steps = std::mem::replace(&mut self.steps, outer);
        Ok(RegionBuild {
            arguments: leak_all(arguments),
            steps: leak_all(steps),
        })
    }
}
