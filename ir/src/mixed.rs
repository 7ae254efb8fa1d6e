//! Lists in which numbers and operands stand side by side, as in `[%i, 4]`.

use smallvec::SmallVec;

use crate::{DYNAMIC, Ir, Shape, Value, Values};

/// A size, an offset, a bound or the like, which an op gives as a number or as an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpFoldResult {
    /// A number in an attribute or a type.
    Static(i64),
    /// An operand.
    Dynamic(Value),
}

impl OpFoldResult {
    /// Merges a list with the operands that stand for its [`DYNAMIC`] entries.
    pub fn list(numbers: &[i64], operands: &[Value]) -> SmallVec<[Self; 4]> {
        let mut operands = operands.iter();
        let entry = |&number: &i64| match number {
            DYNAMIC => operands.next().copied().map(Self::Dynamic),
            _ => Some(Self::Static(number)),
        };
        numbers.iter().filter_map(entry).collect()
    }

    /// The reverse of [`OpFoldResult::list`].
    pub fn split(list: &[Self]) -> (Shape, Values) {
        let (mut numbers, mut operands) = (Shape::new(), Values::new());
        for &entry in list {
            match entry {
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
            Self::Dynamic(operand) => operand.constant(ir)?.as_int(ir)?.to_i64(),
        }
    }
}

impl From<i64> for OpFoldResult {
    fn from(number: i64) -> Self {
        Self::Static(number)
    }
}

impl From<Value> for OpFoldResult {
    fn from(operand: Value) -> Self {
        Self::Dynamic(operand)
    }
}
