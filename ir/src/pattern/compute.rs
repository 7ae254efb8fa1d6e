//! The steps of a pattern that build nothing: literals, and constants that are worked out from others.

use smallvec::SmallVec;

use super::{Bound, Match};
use crate::decl::{Expression, OpBuild};
use crate::{Attr, Builder, Context, Evaluator, Ir, OpState, Type, Value};

impl Match {
    /// What the expression gives, if that is known without building.
    pub(super) fn compute(&self, ir: &Ir, expression: &Expression) -> Option<Bound> {
        Some(match *expression {
            Expression::Attr(text) => ir.literal(text)?.into(),
            Expression::Type(text) => ir.literal_type(text)?.into(),
            Expression::Nth(variable, index) => {
                (*self.get(variable).values().get(usize::from(index))?).into()
            }
            Expression::Join(variables) => Bound::Values(self.joined(variables)),
            Expression::Splat(number, like) => {
                splat(ir, number, *self.get(like).types(ir).first()?)?.into()
            }
            Expression::Evaluated(ref build) => self.evaluate(ir, build)?.into(),
            Expression::Op(_)
            | Expression::Code(..)
            | Expression::Parts(..)
            | Expression::Whole(..)
            | Expression::Inline(..) => return None,
        })
    }

    /// Whether each splat of a matched type exists. A tensor of dynamic shape has none, say.
    pub(super) fn has_its_splats(&self, ir: &Ir) -> bool {
        self.decl.steps.iter().all(|step| match step.expression {
            Expression::Splat(_, like) if *self.get(like) != Bound::Unbound => {
                self.compute(ir, &step.expression).is_some()
            }
            _ => true,
        })
    }

    /// The op, with its properties but no operands or results yet.
    pub(super) fn state_of(&self, builder: &Builder, build: &OpBuild) -> Option<OpState> {
        let mut state = OpState::new(builder.op_kind(build.name)?, builder.location());
        for &(index, variable) in build.properties {
            state.properties[usize::from(index)] = match *self.get(variable) {
                Bound::Type(ty) => Some(Attr::of_type(builder, ty)),
                ref other => other.optional_attr(),
            };
        }
        Some(state)
    }

    fn evaluate(&self, ir: &Ir, build: &OpBuild) -> Option<Attr> {
        let constant = |&variable: &_| match self.get(variable) {
            Bound::Values(values) if values.len() == 1 => values[0].constant(ir),
            other => other.optional_attr(),
        };
        let constants: SmallVec<[Attr; 4]> =
            build.operands.iter().map(constant).collect::<Option<_>>()?;
        let results = Evaluator::within(ir)?.call(&constants, |builder, operands| {
            let mut state = self.state_of(builder, build)?;
            let groups: SmallVec<[&[Value]; 4]> = operands.chunks(1).collect();
            state.set_operand_groups(builder, &groups);
            state.result_types = match build.result_types {
                [] => state.infer_types(builder).ok()?,
                given => given
                    .iter()
                    .flat_map(|&it| self.get(it).types(ir))
                    .collect(),
            };
            let op = builder.create(state);
            // Folders trust their ops to be valid.
            crate::verify_outer(builder, op).ok()?;
            Some(op.results(builder).collect())
        })?;
        results.first().copied()
    }
}

/// The constant of type `ty` whose every element is `number`. An integer is cut to the type's width.
pub(super) fn splat(context: &Context, number: &str, ty: Type) -> Option<Attr> {
    let element = ty.element_or_self(context);
    let scalar = match number.parse() {
        Ok(whole) if element.int_width(context).is_some() => Attr::integer(context, element, whole),
        _ if !element.is_float(context) => return None,
        Ok(whole) => Attr::parse(
            context,
            &format!("{whole}.0 : {}", element.display(context)),
        )
        .ok()?,
        Err(_) => Attr::parse(context, &format!("{number} : {}", element.display(context))).ok()?,
    };
    if ty == element {
        Some(scalar)
    } else {
        Attr::splat(context, ty, scalar).filter(|_| !ty.is_memref(context))
    }
}
