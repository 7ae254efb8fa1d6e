//! The rules of the intrinsics that change a vector's length.

use toy_ir::{Context, Ir, Op, Result, Type, TypeKind, Value};

use super::StructType;
use crate::rules::require;

/// The most bits of a vector that `llvm.intr.vector.insert` and `extract` take.
const MAX_BITS: i64 = 1 << 17;

/// How many lanes a vector has, or at least has if it is scalable.
fn lanes(context: &Context, vector: Type) -> Option<i64> {
    vector.shape(context)?.first().copied()
}

/// The vector of `count` such lanes, which is scalable if `vector` is.
pub(super) fn with_lanes(context: &Context, vector: Type, count: i64) -> Type {
    let kind = TypeKind::Vector {
        shape: [count][..].into(),
        scalable: smallvec::smallvec![vector.is_scalable(context)],
        element: vector.element_or_self(context),
    };
    Type::new(context, kind)
}

/// The vector of twice the length.
pub(super) fn doubled(context: &Context, vector: Type) -> Option<Type> {
    let count = lanes(context, vector)?.checked_mul(2)?;
    Some(with_lanes(context, vector, count))
}

/// The structure of two vectors of half the length.
pub(super) fn halves(context: &Context, vector: Type) -> Option<Type> {
    let count = lanes(context, vector).filter(|count| count % 2 == 0)?;
    let half = with_lanes(context, vector, count / 2);
    Some(StructType::literal(context, &[half, half]).into())
}

pub(super) fn is_matrix(ir: &Ir, vector: Value, rows: i64, columns: i64) -> bool {
    let ty = vector.ty(ir);
    !ty.is_scalable(ir) && rows > 0 && lanes(ir, ty) == rows.checked_mul(columns)
}

/// `part` can be the lanes of `whole` from `position` on.
pub(super) fn verify_part(ir: &Ir, op: Op, part: Value, whole: Value, position: i64) -> Result {
    let (part, whole) = (part.ty(ir), whole.ty(ir));
    let [length, total] = [part, whole].map(|ty| lanes(ir, ty).unwrap_or(1));
    let width = part.element_or_self(ir).bit_width(ir).unwrap_or(64);
    let holds = length.max(total).saturating_mul(width.into()) <= MAX_BITS;
    let message = "failed to verify that vectors are not bigger than 2^17 bits.";
    require(ir, op, holds, message)?;
    let holds = whole.is_scalable(ir) || !part.is_scalable(ir);
    let message = "a scalable vector cannot be part of a fixed-length one";
    require(ir, op, holds, message)?;
    let message = format_args!("needs a position that is a multiple of {length}");
    require(ir, op, position >= 0 && position % length == 0, message)?;
    // How many fixed-length parts a scalable vector has is not known.
    let holds = part.is_scalable(ir) != whole.is_scalable(ir) || position <= total - length;
    require(ir, op, holds, "reaches past the end of the vector")
}
