//! Finding types from the rules in an op's declaration.

use crate::constraint::element_of;
use crate::decl::{Entity, ResultTypes, TypeRule, TypeTransform};
use crate::signatures::{InferFn, TypeTransformFn};
use crate::{Context, Diagnostic, Ir, OpState, Parameter, Result, Type, Types};

impl OpState {
    /// The result types that the op's declaration infers from its operands and properties.
    pub fn infer_types(&self, ir: &Ir) -> Result<Types> {
        let inferred = match self.kind.decl().result_types {
            ResultTypes::Given => None,
            ResultTypes::Rules(rules) => self.follow_rules(ir, rules),
            ResultTypes::Code(hook) => hook
                .get::<InferFn>()
                .map(|infer| infer(ir, self))
                .transpose()?,
        };
        inferred.ok_or_else(|| {
            let name = self.kind.name();
            Diagnostic::error(
                self.location,
                format_args!("'{name}' op failed to infer returned types"),
            )
        })
    }

    #[inline]
    fn follow_rules(&self, ir: &Ir, rules: &[TypeRule]) -> Option<Types> {
        let mut types = Types::new();
        for rule in rules {
            match *rule {
                TypeRule::Fixed(text) => types.push(ir.literal_type(text)?),
                TypeRule::From(entity, transform) => {
                    let source = match entity {
                        Entity::Operand(group) => {
                            self.operand_group(ir, group.into()).first()?.ty(ir)
                        }
                        Entity::Result(index) => *types.get(usize::from(index))?,
                        Entity::Property(index) => {
                            property_type(ir, self.properties[usize::from(index)]?)?
                        }
                    };
                    types.push(transform_type(ir, transform, source)?);
                }
                TypeRule::RangeOf(Entity::Operand(group)) => {
                    types.extend(ir.types_of(self.operand_group(ir, group.into())));
                }
                TypeRule::RangeOf(_) => return None,
            }
        }
        Some(types)
    }
}

/// The type that a property stands for in a type rule: the one that it has, or that it holds.
pub(crate) fn property_type(context: &Context, property: crate::Attr) -> Option<Type> {
    property.ty(context).or_else(|| property.as_type(context))
}

/// Applies `transform`, unless it makes no sense for `ty` or is code that cannot run.
#[inline]
pub(crate) fn transform_type(
    context: &Context,
    transform: TypeTransform,
    ty: Type,
) -> Option<Type> {
    match transform {
        TypeTransform::Same => Some(ty),
        TypeTransform::ElementType => element_of(context, ty),
        TypeTransform::ElementTypeOrSelf => Some(ty.element_or_self(context)),
        TypeTransform::WithElementType(text) => {
            let element = context.literal_type(text)?;
            Some(if ty.is_shaped(context) {
                ty.with_element_type(context, element)
            } else {
                element
            })
        }
        TypeTransform::Parameter(index) => {
            match ty
                .as_parametric(context)?
                .parameters()
                .get(index as usize)?
            {
                Parameter::Type(ty) => Some(*ty),
                _ => None,
            }
        }
        TypeTransform::Code(hook) => hook.get::<TypeTransformFn>()?(context, ty),
    }
}
