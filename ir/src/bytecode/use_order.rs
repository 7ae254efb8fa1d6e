//! The order of a value's uses, on which the order of rewrites depends.
//!
//! A reader that follows the file leaves the last use first. Where a value has another order, the
//! file gives the position of each use, from the last one in the file to the first.

use std::cmp::Reverse;

use crate::{Ir, Op, Use, Value};

/// Where each op comes in the file, by its id, from 1.
pub(super) struct OpNumbers(Vec<u32>);

impl OpNumbers {
    pub(super) fn new(ops: impl Iterator<Item = Op>) -> Self {
        let mut numbers = Vec::new();
        for (op, number) in ops.zip(1..) {
            if numbers.len() <= op.id() {
                numbers.resize(2 * op.id() + 1, 0);
            }
            numbers[op.id()] = number;
        }
        Self(numbers)
    }

    /// Whether the uses of `value` are as a reader leaves them.
    #[inline]
    pub(super) fn is_in_order(&self, ir: &Ir, value: Value) -> bool {
        self.uses(ir, value).is_sorted_by_key(|it| self.key(it))
    }

    /// The uses of `value` from the last in the file to the first, each with its position in the list.
    pub(super) fn last_first(&self, ir: &Ir, value: Value) -> Vec<(usize, Use)> {
        let mut uses: Vec<_> = self.uses(ir, value).enumerate().collect();
        uses.sort_by_key(|&(_, it)| self.key(it));
        uses
    }

    /// An op that was left in no block may still use a value, but is not in the file.
    fn uses(&self, ir: &Ir, value: Value) -> impl Iterator<Item = Use> {
        let is_in_file = |it: &Use| self.0.get(it.op.id()).is_some_and(|&number| number > 0);
        value.uses(ir).filter(is_in_file)
    }

    fn key(&self, it: Use) -> Reverse<(u32, usize)> {
        Reverse((self.0[it.op.id()], it.index))
    }
}
