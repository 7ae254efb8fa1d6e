//! The mixed radix of `affine.linearize_index` and `affine.delinearize_index`.

use toy_ir::{Builder, Ir, OpFoldResult, Shape, Type, Value, Values};

use super::{AffineDelinearizeIndexOp, AffineLinearizeIndexOp};

/// How many values one digit of an index has. Only that of the first digit can be left out.
pub type BasisSize = Option<OpFoldResult>;

fn join(digits: usize, sizes: &[i64], dynamic: &[Value]) -> Vec<BasisSize> {
    let given = OpFoldResult::list(sizes, dynamic).into_iter().map(Some);
    (digits > sizes.len())
        .then_some(None)
        .into_iter()
        .chain(given)
        .collect()
}

/// The operands and the property that stand for `basis`.
pub(super) fn split(basis: &[BasisSize]) -> (Values, Shape) {
    let (sizes, dynamic) = OpFoldResult::split(&Vec::from_iter(basis.iter().flatten().copied()));
    (dynamic, sizes)
}

impl AffineDelinearizeIndexOp {
    /// The size of each result.
    #[doc(hidden)]
    pub fn basis(self, ir: &Ir) -> Vec<BasisSize> {
        join(
            self.multi_index(ir).len(),
            self.static_basis(ir),
            self.dynamic_basis(ir),
        )
    }
}

impl AffineLinearizeIndexOp {
    /// The size of each digit.
    #[doc(hidden)]
    pub fn basis(self, ir: &Ir) -> Vec<BasisSize> {
        join(
            self.multi_index(ir).len(),
            self.static_basis(ir),
            self.dynamic_basis(ir),
        )
    }
}

/// Builds the digits of `index`, one for each size.
pub(super) fn delinearize(builder: &mut Builder, index: Value, basis: &[BasisSize]) -> Values {
    if basis.is_empty() {
        return Values::new();
    }
    let (dynamic, sizes) = split(basis);
    let types = vec![Type::INDEX; basis.len()];
    AffineDelinearizeIndexOp::create(builder, &types, index, &dynamic, &sizes[..])
        .multi_index(builder)
        .collect()
}

/// Builds the index with these digits, one for each size.
pub(super) fn linearize(
    builder: &mut Builder,
    digits: &[Value],
    basis: &[BasisSize],
    disjoint: bool,
) -> Value {
    let (dynamic, sizes) = split(basis);
    let op = AffineLinearizeIndexOp::create(builder, digits, &dynamic, &sizes[..]);
    op.with_disjoint(builder, disjoint).linear_index(builder)
}
