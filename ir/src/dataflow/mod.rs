//! The interfaces through which the dataflow passes learn of integer ranges and of variables in memory.
//!
//! This module needs the Cargo feature `dataflow`. The solver and the passes are in `toy-rewrite`.

mod range;

pub use range::IntRange;

use crate::{Type, Value};

crate::include_td!("src/dataflow/Interfaces.td");

/// A variable in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemorySlot {
    /// The result through which it is reached.
    pub pointer: Value,
    /// The type of what it holds.
    pub ty: Type,
}

/// What an op does with the whole of a [`MemorySlot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotAccess {
    /// It reads the slot, and this is its one result.
    Load(Value),
    /// It writes this operand, and has no result.
    Store(Value),
}
