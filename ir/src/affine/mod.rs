//! Affine expressions, maps and integer sets.

/// A list of affine expressions over dimensions and symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {}

/// The points at which some affine constraints hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {}
