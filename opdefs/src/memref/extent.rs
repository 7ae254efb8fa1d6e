//! Sizes, strides and offsets that are each either a number or an operand.

use smallvec::SmallVec;
use toy_ir::{DYNAMIC, Ir, Shape, Value, Values};

use crate::arith;

/// A size, a stride or an offset, as an op gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Extent {
    /// A number in an attribute or a type.
    Static(i64),
    /// An operand.
    Dynamic(Value),
}

impl Extent {
    /// Merges a list with the operands that stand for its [`DYNAMIC`] entries.
    pub fn list(numbers: &[i64], operands: &[Value]) -> SmallVec<[Self; 4]> {
        let mut operands = operands.iter();
        let extent = |&number: &i64| match number {
            DYNAMIC => operands.next().copied().map(Self::Dynamic),
            _ => Some(Self::Static(number)),
        };
        numbers.iter().filter_map(extent).collect()
    }

    /// The reverse of [`Extent::list`].
    pub fn split(list: &[Self]) -> (Shape, Values) {
        let (mut numbers, mut operands) = (Shape::new(), Values::new());
        for &extent in list {
            match extent {
                Self::Static(number) => numbers.push(number),
                Self::Dynamic(operand) => {
                    numbers.push(DYNAMIC);
                    operands.push(operand);
                }
            }
        }
        (numbers, operands)
    }

    /// The number, if it is static or the operand is a constant.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(operand) => arith::constant_i64(ir, operand),
        }
    }
}

pub(super) type Extents = SmallVec<[Extent; 4]>;

/// Makes the constant operands static where `allowed` says so. Returns whether there were any.
pub(super) fn absorb_constants(ir: &Ir, list: &mut [Extent], allowed: fn(i64) -> bool) -> bool {
    let mut changed = false;
    for extent in list {
        if let Some(number) = extent.constant(ir).filter(|&number| allowed(number)) {
            changed |= std::mem::replace(extent, Extent::Static(number)) != Extent::Static(number);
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
