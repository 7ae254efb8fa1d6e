//! What `vector.transfer_read` and `vector.transfer_write` share.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Attr, Builder, Context, Ir, Op, OpView, Result, Type, Value};

use super::memory::operand;
use super::types::row_bits;
use super::{Dimension, Dimensions, TransferReadOp, TransferWriteOp, dimensions, vector_type};
use crate::memref::{Axis, IndexedAccessOpInterfaceImpl, indexed};
use crate::rules::check;
use crate::shaped::shape_of;

/// A `vector.transfer_read` or a `vector.transfer_write`.
#[derive(Clone, Copy, Debug)]
pub struct Transfer(Op);

impl OpView for Transfer {
    fn cast(ir: &Ir, op: Op) -> Option<Self> {
        (op.is::<TransferReadOp>(ir) || op.is::<TransferWriteOp>(ir)).then_some(Self(op))
    }

    fn op(self) -> Op {
        self.0
    }
}

impl Transfer {
    fn first_group(self, ir: &Ir) -> usize {
        usize::from(self.0.is::<TransferWriteOp>(ir))
    }

    /// The memref or the tensor.
    pub fn base(self, ir: &Ir) -> Value {
        self.0.operand(ir, self.first_group(ir))
    }

    /// Where in it the vector starts.
    pub fn indices(self, ir: &Ir) -> &[Value] {
        self.0.operand_group(ir, self.first_group(ir) + 1)
    }

    /// The vector that is read or written.
    pub fn vector(self, ir: &Ir) -> Value {
        operand(ir, self.0, "valueToStore").unwrap_or_else(|| self.0.result_at(ir, 0))
    }

    /// The mask. Its dimensions are in the order of the base's, and it has none where the elements repeat.
    pub fn mask(self, ir: &Ir) -> Option<Value> {
        operand(ir, self.0, "mask")
    }

    /// The `permutation_map`.
    pub fn map(self, ir: &Ir) -> &AffineMap {
        self.0
            .attribute(ir, "permutation_map")
            .and_then(|it| it.as_affine_map(ir))
            .expect("the op is declared to have it")
    }

    /// For each dimension of the vector, whether it is promised to stay within the base.
    pub fn in_bounds(self, ir: &Ir) -> Vec<bool> {
        let flags = self
            .0
            .attribute(ir, "in_bounds")
            .and_then(|it| it.as_array(ir));
        flags
            .unwrap_or_default()
            .iter()
            .map(|&flag| flag == Attr::TRUE)
            .collect()
    }

    /// The type that a mask must have.
    pub(crate) fn mask_type(self, ir: &Ir) -> Type {
        mask_type(ir, self.vector(ir).ty(ir), self.map(ir))
    }

    /// Whether it surely touches every element of the base.
    pub(crate) fn covers_base(self, ir: &Ir) -> bool {
        let (shape, lanes) = (
            shape_of(ir, self.base(ir)),
            dimensions(ir, self.vector(ir).ty(ir)),
        );
        let spans = |(index, lanes): (&AffineExpr, Dimension)| {
            index
                .as_dim()
                .is_some_and(|dim| lanes == Dimension::fixed(shape[dim as usize]))
        };
        self.mask(ir).is_none()
            && !self
                .0
                .parent(ir)
                .is_some_and(|parent| parent.is::<super::MaskOp>(ir))
            && self
                .indices(ir)
                .iter()
                .all(|&index| crate::arith::constant_i64(ir, index) == Some(0))
            && self.map(ir).is_permutation()
            && self.map(ir).results().iter().zip(lanes).all(spans)
    }
}

impl Transfer {
    /// Its `permutation_map` in a memref of the type `to`, if the vector lies along dimensions there too.
    fn moved_map(self, ir: &Ir, to: Type, axes: &[Axis]) -> Option<AffineMap> {
        let moved = |index: &AffineExpr| match index.as_dim().map(|dim| axes[dim as usize]) {
            None => Some(index.clone()),
            Some(Axis::Along(dim)) => Some(AffineExpr::dim(dim as u32)),
            Some(_) => None,
        };
        let results: Option<Vec<_>> = self.map(ir).results().iter().map(moved).collect();
        Some(AffineMap::new(to.rank(ir)? as u32, 0, results?))
    }
}

impl IndexedAccessOpInterfaceImpl for Transfer {
    fn is_single(self, _: &Ir) -> bool {
        false
    }

    /// Another memref ends elsewhere, and its order of dimensions must suit the same mask.
    fn can_move(self, ir: &Ir, to: Type, axes: &[Axis]) -> bool {
        let keeps_mask = |map: AffineMap| {
            let order = |map: &AffineMap| {
                let mut lanes = Vec::from_iter(0..map.results().len());
                lanes.sort_by_key(|&lane| map.results()[lane].as_dim());
                lanes
            };
            order(&map) == order(self.map(ir))
        };
        !self.in_bounds(ir).contains(&false) && self.moved_map(ir, to, axes).is_some_and(keeps_mask)
    }

    fn move_access(self, builder: &mut Builder, to: Value, indices: &[Value], axes: &[Axis]) {
        let map = self.moved_map(builder, to.ty(builder), axes);
        let map = map.map(|map| Attr::affine_map(builder, map));
        builder.set_attribute(self.0, "permutation_map", map);
        indexed::set_place(builder, self.0, to, indices);
    }
}

pub(super) fn mask_type(context: &Context, vector: Type, map: &AffineMap) -> Type {
    let along = map
        .results()
        .iter()
        .zip(dimensions(context, vector))
        .filter_map(|(index, dim)| Some((index.as_dim()?, dim)));
    let mut along: Vec<_> = along.collect();
    along.sort_by_key(|it| it.0);
    let shape: Dimensions = along.into_iter().map(|it| it.1).collect();
    vector_type(
        context,
        if shape.is_empty() {
            const { &[Dimension::fixed(1)] }
        } else {
            &shape
        },
        Type::I1,
    )
}

/// The map that puts `count` dimensions along the last ones of a base of this rank.
pub(super) fn minor_identity(rank: usize, count: usize) -> Option<AffineMap> {
    let dims = rank.checked_sub(count)?..rank;
    Some(AffineMap::new(
        rank as u32,
        0,
        dims.map(|dim| AffineExpr::dim(dim as u32)),
    ))
}

pub(super) fn verify(ir: &Ir, op: Op) -> Result {
    let transfer = Transfer(op);
    let (base, vector, map) = (
        transfer.base(ir).ty(ir),
        transfer.vector(ir).ty(ir),
        transfer.map(ir),
    );
    let rank = base.rank(ir).filter(|_| !base.is_vector(ir));
    let rank =
        rank.ok_or_else(|| op.error(ir, "requires source to be a memref or ranked tensor type"))?;
    let element = base.element_or_self(ir);
    check!(
        ir,
        op,
        transfer.indices(ir).len() == rank,
        "requires {rank} indices"
    );
    check!(
        ir,
        op,
        row_bits(ir, vector).checked_rem(row_bits(ir, element)) == Some(0),
        "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type"
    );
    let spanned = dimensions(ir, vector)
        .len()
        .checked_sub(dimensions(ir, element).len());
    check!(
        ir,
        op,
        spanned.is_some(),
        "requires source vector element and vector result ranks to match."
    );
    check!(
        ir,
        op,
        spanned == Some(map.results().len()),
        "requires a permutation_map with result dims of the same rank as the vector type"
    );
    check!(
        ir,
        op,
        map.symbol_count() == 0,
        "requires permutation_map without symbols"
    );
    check!(
        ir,
        op,
        map.input_count() == rank,
        "requires a permutation_map with input dims of the same rank as the source type"
    );
    let mut seen = vec![false; rank];
    for index in map.results() {
        check!(
            ir,
            op,
            index.as_dim().is_some() || index.as_constant() == Some(0),
            "requires a projected permutation_map (at most one dim or the zero constant can appear in each result)"
        );
        check!(
            ir,
            op,
            index.as_dim().is_some() || op.is::<TransferReadOp>(ir),
            "should not have broadcast dimensions"
        );
        check!(
            ir,
            op,
            !index
                .as_dim()
                .is_some_and(|dim| std::mem::replace(&mut seen[dim as usize], true)),
            "requires a permutation_map that is a permutation (found one dim used more than once)"
        );
    }
    if let Some(found) = transfer.mask(ir).map(|mask| mask.ty(ir)) {
        let due = transfer.mask_type(ir);
        check!(
            ir,
            op,
            !element.is_vector(ir),
            "does not support masks with vector element type"
        );
        check!(
            ir,
            op,
            found == due,
            "inferred mask type ('{}') and mask operand type ('{}') don't match",
            due.display(ir),
            found.display(ir)
        );
    }
    let count = transfer.in_bounds(ir).len();
    check!(
        ir,
        op,
        count == map.results().len(),
        "expects the in_bounds attr of same rank as permutation_map results: affine_map<{map}> vs inBounds of size: {count}"
    );
    check!(
        ir,
        op,
        operand(ir, op, "padding").is_none_or(|it| it.ty(ir) == element),
        "requires formal padding and source of the same elemental type"
    );
    super::memory::verify_new_tensor(ir, op, base)
}
