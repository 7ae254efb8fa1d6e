//! The mixed radix of `affine.linearize_index` and `affine.delinearize_index`.

use toy_ir::{Builder, DYNAMIC, Ir, Shape, Type, Value, Values};

use super::{AffineDelinearizeIndexOp, AffineLinearizeIndexOp};

/// How many values one digit of an index has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum BasisSize {
    /// It is left out, as only that of the first digit can be.
    Unbounded,
    /// It is a constant.
    Static(i64),
    /// It is an operand.
    Dynamic(Value),
}

fn join(digits: usize, sizes: &[i64], dynamic: &[Value]) -> Vec<BasisSize> {
    let mut dynamic = dynamic.iter().copied();
    let given = sizes.iter().filter_map(|&size| match size {
        DYNAMIC => dynamic.next().map(BasisSize::Dynamic),
        size => Some(BasisSize::Static(size)),
    });
    (digits > sizes.len())
        .then_some(BasisSize::Unbounded)
        .into_iter()
        .chain(given)
        .collect()
}

/// The operands and the property that stand for `basis`.
pub(super) fn split(basis: &[BasisSize]) -> (Values, Shape) {
    let (mut dynamic, mut sizes) = (Values::new(), Shape::new());
    for &size in basis {
        match size {
            BasisSize::Unbounded => {}
            BasisSize::Static(size) => sizes.push(size),
            BasisSize::Dynamic(size) => {
                dynamic.push(size);
                sizes.push(DYNAMIC);
            }
        }
    }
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
