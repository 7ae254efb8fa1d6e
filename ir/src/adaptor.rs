//! Adaptors: other values in the place of an op's operands, under the same names.

use smallvec::SmallVec;

use crate::{DeclaredOp, Ir, Op, Value, Values};

/// An op that has an adaptor, as each declared one has.
pub trait Adaptable: DeclaredOp {
    /// For each named operand, it has a method that takes nothing and returns a `Value`, an
    /// `Option<Value>` or a `&[Value]`.
    type Adaptor: From<OperandGroups>;
}

/// The values that stand for each declared group of an op's operands.
#[derive(Clone, Debug)]
pub struct OperandGroups {
    values: Values,
    ends: SmallVec<[usize; 4]>,
}

impl OperandGroups {
    /// `values` stand for the operands of `op`: those up to `ends[i]` for the operands up to `i`.
    #[inline]
    pub fn new(ir: &Ir, op: Op, values: &[Value], ends: &[usize]) -> Self {
        let end = |group| {
            op.operand_range(ir, group)
                .end
                .checked_sub(1)
                .map_or(0, |last| ends[last])
        };
        Self {
            values: Values::from_slice(values),
            ends: (0..op.kind(ir).decl().operands.len()).map(end).collect(),
        }
    }

    /// The values of a group.
    #[inline]
    pub fn all(&self, group: usize) -> &[Value] {
        &self.values[group.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[group]]
    }

    /// The one value of a group.
    ///
    /// # Panics
    ///
    /// If it has several, or none.
    #[inline]
    #[track_caller]
    pub fn one(&self, group: usize) -> Value {
        match *self.all(group) {
            [only] => only,
            ref parts => panic!(
                "expected an operand that becomes one value, but it becomes {}; use 'parts'",
                parts.len()
            ),
        }
    }

    /// The same for a group that may be empty.
    #[inline]
    #[track_caller]
    pub fn optional(&self, group: usize) -> Option<Value> {
        if self.all(group).is_empty() {
            None
        } else {
            Some(self.one(group))
        }
    }
}
