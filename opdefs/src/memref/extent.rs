//! Sizes, strides and offsets that are each either a number or an operand.

use smallvec::SmallVec;
use toy_ir::{DYNAMIC, Ir, OpFoldResult};

pub(super) type Extents = SmallVec<[OpFoldResult; 4]>;

/// Makes the constant operands static where `allowed` says so. Returns whether there were any.
pub(super) fn absorb_constants(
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

pub(super) fn is_size(number: i64) -> bool {
    number >= 0
}

pub(super) fn is_stride(number: i64) -> bool {
    number != DYNAMIC
}

pub(super) fn count_dynamic(numbers: &[i64]) -> usize {
    numbers.iter().filter(|&&number| number == DYNAMIC).count()
}
