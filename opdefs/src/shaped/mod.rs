//! What the ops on tensors, memrefs and vectors share: sizes that may be unknown, slices, and groups of dimensions.

pub(crate) mod groups;
pub(crate) mod reshape;
pub(crate) mod rewrite;
pub(crate) mod slice;

use smallvec::SmallVec;
use toy_ir::{DYNAMIC, Ir, OpFoldResult, Value};

pub use groups::Groups;
pub use slice::Slice;

/// Sizes, strides or offsets, each a number or an operand.
pub type Extents = SmallVec<[OpFoldResult; 4]>;

/// Dimensions, by position.
pub type Dims = SmallVec<[usize; 4]>;

/// The sizes in the type of a value. A scalar has none, and nor has a value of unknown rank.
pub fn shape_of(ir: &Ir, value: Value) -> &[i64] {
    value.ty(ir).shape(ir).unwrap_or_default()
}

/// Every index of a static shape, in row-major order.
pub fn each_index(shape: &[i64]) -> impl Iterator<Item = toy_ir::Shape> {
    let first = (!shape.contains(&0)).then(|| toy_ir::Shape::from_elem(0, shape.len()));
    std::iter::successors(first, |index| {
        let dim = (0..shape.len()).rfind(|&dim| index[dim] + 1 < shape[dim])?;
        let mut next = index.clone();
        next[dim] += 1;
        next[dim + 1..].fill(0);
        Some(next)
    })
}

/// The numbers as dimensions, if they are distinct and each is below `rank`.
pub(crate) fn distinct_dims(numbers: &[i64], rank: usize) -> Option<Dims> {
    let mut seen = vec![false; rank];
    let dim = |&number: &i64| {
        let dim = usize::try_from(number).ok()?;
        (!std::mem::replace(seen.get_mut(dim)?, true)).then_some(dim)
    };
    numbers.iter().map(dim).collect()
}

/// Numbers with commas between them.
pub(crate) fn listed(numbers: &[i64]) -> String {
    numbers
        .iter()
        .map(i64::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

/// Makes the constant operands static where `allowed` says so. Returns whether there were any.
pub(crate) fn absorb_constants(
    ir: &Ir,
    list: &mut [OpFoldResult],
    allowed: fn(i64) -> bool,
) -> bool {
    let mut changed = false;
    for extent in list {
        if let Some(number) = extent.constant(ir).filter(|&number| allowed(number)) {
            changed |= std::mem::replace(extent, OpFoldResult::Static(number))
                != OpFoldResult::Static(number);
        }
    }
    changed
}

pub(crate) fn is_size(number: i64) -> bool {
    number >= 0
}

pub(crate) fn is_stride(number: i64) -> bool {
    number != DYNAMIC
}

/// How many of the numbers are [`DYNAMIC`].
pub fn count_dynamic(numbers: &[i64]) -> usize {
    numbers.iter().filter(|&&number| number == DYNAMIC).count()
}

/// A product that overflows counts as unknown.
pub(crate) fn multiply(left: i64, right: i64) -> i64 {
    match (left, right) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => left.checked_mul(right).unwrap_or(DYNAMIC),
    }
}

pub(crate) fn add(left: i64, right: i64) -> i64 {
    match (left, right) {
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => left.checked_add(right).unwrap_or(DYNAMIC),
    }
}

pub(crate) fn may_be_equal(left: i64, right: i64) -> bool {
    left == right || left == DYNAMIC || right == DYNAMIC
}

/// The op has an operand for each element of its result.
pub(crate) fn verify_element_count(ir: &Ir, op: toy_ir::Op) -> toy_ir::Result {
    let (found, due) = (
        op.operands(ir).len(),
        op.result_at(ir, 0)
            .ty(ir)
            .element_count(ir)
            .unwrap_or(i64::MAX),
    );
    crate::rules::check!(
        ir,
        op,
        found as i64 == due,
        "has {found} operands for the {due} elements of its result"
    );
    Ok(())
}
