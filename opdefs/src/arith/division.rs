//! When a division is safe to run early.

use toy_ir::interfaces::ConditionallySpeculatableImpl;
use toy_ir::{Int, Ir, Op, OpView};

/// Any division or remainder, whose second operand is the divisor.
#[derive(Clone, Copy)]
pub(super) struct Division<const SIGNED: bool>(Op);

pub(super) type Signed = Division<true>;
pub(super) type Unsigned = Division<false>;

impl<const SIGNED: bool> OpView for Division<SIGNED> {
    fn cast(_: &Ir, op: Op) -> Option<Self> {
        Some(Self(op))
    }

    fn op(self) -> Op {
        self.0
    }
}

impl<const SIGNED: bool> ConditionallySpeculatableImpl for Division<SIGNED> {
    /// Zero traps, and so does -1 if it divides the smallest signed value.
    fn is_speculatable(self, ir: &Ir) -> bool {
        let divisor = self
            .0
            .operand(ir, 1)
            .constant(ir)
            .and_then(|divisor| divisor.as_uniform::<Int>(ir));
        divisor.is_some_and(|divisor| !(divisor.is_zero() || SIGNED && divisor.is_all_ones()))
    }
}
