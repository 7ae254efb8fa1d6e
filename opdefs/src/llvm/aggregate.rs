//! The types of the parts of aggregates and vectors.

use toy_ir::text::{Directive, OpParser, ParsedArguments};
use toy_ir::{
    Attr, Context, Diagnostic, Fold, Folded, InferTypes, Ir, OpState, Result, Type, Types, Verify,
};

use super::vector::with_lanes;
use super::{ArrayType, ExtractValueOp, InsertValueOp, ShuffleVectorOp, StructType, part_type};
use crate::rules::require;

/// How many inserts a fold looks through, so that long chains of them take linear time.
const SEARCH_LIMIT: usize = 64;

/// No text: the first argument is the type at a position in a container. MLIR prints a space.
pub(super) const PART_TYPE: Directive = Directive {
    parse: |parser, arguments| derive_type(parser, arguments, type_at),
    print: |_, _| {},
};

/// No text: the first argument is the type of a vector under a mask. MLIR prints a space.
pub(super) const SHUFFLED_TYPE: Directive = Directive {
    parse: |parser, arguments| derive_type(parser, arguments, shuffled_type),
    print: |_, _| {},
};

/// Finds a type from that of the first operand and from an attribute.
type Derivation = fn(&Context, Type, Option<Attr>) -> Result<Type, String>;

fn derive_type(parser: &mut OpParser, arguments: &mut ParsedArguments, rule: Derivation) -> Result {
    let ty = rule(parser.context(), arguments.types(1)[0], arguments.attr(2))
        .map_err(|message| parser.error_at(parser.name_location(), message))?;
    arguments.add_types(0, [ty]);
    Ok(())
}

fn infer(ir: &Ir, state: &OpState, attribute: &str, rule: Derivation) -> Result<Types> {
    rule(ir, state.operands[0].ty(ir), state.attribute(ir, attribute))
        .map(|ty| Types::from_slice(&[ty]))
        .map_err(|message| Diagnostic::error(state.location, message))
}

fn type_at(context: &Context, container: Type, position: Option<Attr>) -> Result<Type, String> {
    let position = position.and_then(|it| it.as_i64_array(context));
    position
        .unwrap_or_default()
        .iter()
        .try_fold(container, |ty, &index| {
            part_type(context, ty, index).ok_or_else(|| {
                if StructType::cast(context, ty).is_some() || ArrayType::cast(context, ty).is_some()
                {
                    return format!("position out of bounds: {index}");
                }
                let ty = ty.display(context);
                format!("expected LLVM IR structure/array type, got: '{ty}'")
            })
        })
}

fn shuffled_type(context: &Context, vector: Type, mask: Option<Attr>) -> Result<Type, String> {
    let lanes = mask
        .and_then(|it| it.as_i32_array(context))
        .unwrap_or_default()
        .len();
    if !vector.is_vector(context) || vector.rank(context) != Some(1) {
        return Err("expected an LLVM compatible vector type".into());
    }
    if lanes == 0 {
        return Err("expected a mask with at least one lane".into());
    }
    Ok(with_lanes(context, vector, lanes as i64))
}

impl InferTypes for ExtractValueOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<Types> {
        infer(ir, state, "position", type_at)
    }
}

impl InferTypes for ShuffleVectorOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<Types> {
        infer(ir, state, "mask", shuffled_type)
    }
}

impl Verify for InsertValueOp {
    fn verify(self, ir: &Ir) -> Result {
        let (value, container) = (self.value(ir).ty(ir), self.container(ir).ty(ir));
        let part = type_at(ir, container, self.position_attr(ir).into())
            .map_err(|message| self.error(ir, message))?;
        require(
            ir,
            *self,
            part == value,
            format_args!(
                "Type mismatch: cannot insert '{}' into '{}'",
                value.display(ir),
                container.display(ir)
            ),
        )
    }
}

impl Verify for ShuffleVectorOp {
    fn verify(self, ir: &Ir) -> Result {
        let (vector, mask) = (self.v1(ir).ty(ir), self.mask(ir));
        if vector.is_scalable(ir) {
            let is_splat = mask.iter().all(|&lane| lane == 0);
            return require(
                ir,
                *self,
                is_splat,
                "expected a splat operation for scalable vectors",
            );
        }
        let lanes = -1..vector.element_count(ir).unwrap_or(0).saturating_mul(2);
        let holds = mask.iter().all(|&lane| lanes.contains(&lane.into()));
        require(
            ir,
            *self,
            holds,
            "has a mask that names a lane out of range",
        )
    }
}

impl Fold for ExtractValueOp {
    /// What was inserted at a position is what is found there.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let wanted = self.position(ir);
        let mut container = self.container(ir);
        for _ in 0..SEARCH_LIMIT {
            let insert = container.defined_by::<InsertValueOp>(ir)?;
            let written = insert.position(ir);
            if written == wanted {
                return Some(insert.value(ir).into());
            }
            if written.starts_with(wanted) || wanted.starts_with(written) {
                return None;
            }
            container = insert.container(ir);
        }
        None
    }
}
