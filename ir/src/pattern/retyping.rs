//! How types change while a pattern builds: as a conversion says, or as `LowerType` records do.

use crate::builtin::UnrealizedConversionCastOp;
use crate::constraint::{Subject, evaluate};
use crate::decl::{PartType, TypeLoweringDecl};
use crate::infer::transform_type;
use crate::{Builder, Context, Ir, Type, Types, Value, Values};

/// What a pattern asks of the conversion that applies it.
#[doc(hidden)]
pub trait Retyping {
    /// The types that `ty` becomes, unless it stays as it is.
    fn part_types(&mut self, ir: &Ir, ty: Type) -> Option<Types>;

    /// `values` as values of `types`: a value as its parts, or parts as their whole.
    fn cast(&mut self, builder: &mut Builder, values: &[Value], types: &[Type]) -> Values {
        let source = match values {
            [only] => only.defined_by::<UnrealizedConversionCastOp>(builder),
            _ => None,
        };
        match source
            .filter(|it| it.results(builder).len() == 1 && it.operand_types(builder)[..] == *types)
        {
            Some(source) => source.operands(builder).into(),
            None => UnrealizedConversionCastOp::create(builder, types, values)
                .results(builder)
                .collect(),
        }
    }
}

/// Outside a conversion, no type changes.
pub(super) struct Unchanged;

impl Retyping for Unchanged {
    fn part_types(&mut self, _: &Ir, _: Type) -> Option<Types> {
        None
    }
}

/// Types change as the `LowerType` records of this set say.
pub(crate) struct TypesOfSet(pub(crate) &'static str);

impl Retyping for TypesOfSet {
    fn part_types(&mut self, ir: &Ir, ty: Type) -> Option<Types> {
        ir.lowered_type(ty, |set| set == self.0)
    }
}

impl Context {
    /// What `ty` becomes by the latest `LowerType` that is for it, among the sets that `is_wanted`.
    #[doc(hidden)]
    pub fn lowered_type(&self, ty: Type, is_wanted: impl Fn(&str) -> bool) -> Option<Types> {
        let fits = |decl: &&TypeLoweringDecl| {
            is_wanted(decl.set) && evaluate(self, &decl.from, Subject::Type(ty)) == Some(true)
        };
        let all = self
            .dialects()
            .flat_map(|dialect| dialect.decl().type_lowerings);
        let part = |part: &PartType| match *part {
            PartType::Fixed(text) => self.literal_type(text),
            PartType::From(transform) => transform_type(self, transform, ty),
        };
        all.filter(fits).last()?.parts.iter().map(part).collect()
    }
}
