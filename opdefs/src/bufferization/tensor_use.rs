//! What an op tells the in-place analysis.

use toy_ir::Value;
use toy_ir::affine::AffineMap;

use crate::shaped::Slice;

/// What an op does with the buffer of a tensor operand. The default is to ask only for its shape.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TensorUse {
    /// Whether it needs the elements. An op that overwrites only some of them needs the others.
    pub reads: bool,
    /// Whether it changes the elements.
    pub writes: bool,
    /// The result that is in the same buffer.
    pub alias: Option<(Value, Aliasing)>,
    /// The part that the alias is or, for a destination, the part that the op's first operand replaces.
    pub slice: Option<Slice>,
    /// The element that each step of the op touches, if no other step does. An op may write a buffer that it
    /// also reads where the two maps are the same.
    pub element_map: Option<AffineMap>,
    /// The block argument that stands for the buffer within the op.
    pub argument: Option<Value>,
    /// Whether a copy of the buffer will not do.
    pub must_be_in_place: bool,
    /// Whether the buffer stays in use after the op, in ways that cannot be followed.
    pub escapes: bool,
}

/// How a result lies in the buffer of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aliasing {
    /// It has the same elements at the same indices.
    Equivalent,
    /// It may have some of them, or have them at other indices.
    View,
}

/// The buffer of a result that aliases no operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewBuffer {
    /// It holds the result, and may be overwritten.
    Written,
    /// Its elements mean nothing yet.
    Undefined,
    /// It must not be changed.
    ReadOnly,
}

impl TensorUse {
    /// The op only reads the elements.
    pub fn read() -> Self {
        Self {
            reads: true,
            ..Self::default()
        }
    }

    /// The op touches no element, and `result` lies in the same buffer.
    pub fn view(result: Value, aliasing: Aliasing) -> Self {
        Self {
            alias: Some((result, aliasing)),
            ..Self::default()
        }
    }

    /// The op changes the elements, which gives `result`. It `reads` them unless it overwrites them all.
    pub fn destination(result: Value, reads: bool) -> Self {
        Self {
            reads,
            writes: true,
            ..Self::view(result, Aliasing::Equivalent)
        }
    }
}
