//! Transfers on memrefs, as loads and stores of rows or else of single elements.

use toy_ir::{Builder, Ir, OpView, Result, Type, Value, Values};
use toy_opdefs::arith::{self, CmpIPredicate};
use toy_opdefs::vector::{
    self, Dimensions, Transfer, TransferReadOp, TransferWriteOp, vector_type,
};
use toy_opdefs::{memref, scf, tensor};

use super::build::{
    advance, assemble, both, broadcast, dims, element, extract, one, positions, sort_dims, spread,
};
use super::rewrites::add;
use crate::Conversion;

pub(super) fn populate(conversion: &mut Conversion) {
    add(
        conversion,
        |ir: &Ir, op: TransferReadOp| op.base(ir).ty(ir).is_memref(ir),
        read,
    );
    add(
        conversion,
        |ir: &Ir, op: TransferWriteOp| op.base(ir).ty(ir).is_memref(ir),
        write,
    );
}

/// The dimensions of the vector that lie along one of the base, in the order of those.
pub(super) fn sorted_dims(ir: &Ir, transfer: Transfer) -> Vec<usize> {
    let map = transfer.map(ir).results();
    let mut dims: Vec<usize> = (0..map.len())
        .filter(|&dim| map[dim].as_dim().is_some())
        .collect();
    dims.sort_by_key(|&dim| map[dim].as_dim());
    dims
}

/// How a vector whose dimensions are in the base's order is moved.
struct Plan {
    base: Value,
    start: Values,
    mask: Option<Value>,
    /// For each dimension: where it is in the op's vector, the base's dimension, and that one's size if it may be passed.
    along: Vec<(usize, usize, Option<Value>)>,
    shape: Dimensions,
    /// The position of each piece: a row or, if those are not contiguous, an element.
    pieces: Vec<toy_ir::Shape>,
    /// Whether the pieces are rows, and which of their lanes are in bounds, unless all are.
    rows: Option<Option<Value>>,
}

impl Plan {
    fn new(builder: &mut Builder, transfer: Transfer) -> Result<Self> {
        let (base, order, whole) = (
            transfer.base(builder),
            sorted_dims(builder, transfer),
            dims(builder, transfer.vector(builder)),
        );
        let (map, in_bounds, start) = (
            transfer.map(builder).clone(),
            transfer.in_bounds(builder),
            Values::from(transfer.indices(builder)),
        );
        let stored = element(builder, base);
        if stored
            != vector::vector_or_scalar(
                builder,
                &whole[map.results().len()..],
                element(builder, transfer.vector(builder)),
            )
        {
            return Err(builder.error("its vector is not made of the memref's elements"));
        }
        let base_dim = |dim: usize| map.results()[dim].as_dim().unwrap_or_default() as usize;
        let is_dense = base
            .ty(builder)
            .strides_and_offset(builder)
            .is_some_and(|(strides, _)| strides.last() == Some(&1));
        let has_rows = is_dense
            && !stored.is_vector(builder)
            && order
                .last()
                .is_some_and(|&dim| base_dim(dim) + 1 == start.len());
        let shape: Dimensions = order.iter().map(|&dim| whole[dim]).collect();
        let pieces = positions(builder, &shape[..shape.len() - usize::from(has_rows)])?;
        let limit = |dim: usize| {
            let size = (!in_bounds[dim]).then(|| tensor::size(builder, base, base_dim(dim)));
            (
                dim,
                base_dim(dim),
                size.map(|size| arith::index_value(builder, size)),
            )
        };
        let along: Vec<_> = order.into_iter().map(limit).collect();
        let rows = along
            .last()
            .filter(|_| has_rows)
            .map(|&(dim, base_dim, size)| {
                let left = arith::SubIOp::build(builder, size?, start[base_dim]);
                Some(vector::CreateMaskOp::build(
                    builder,
                    vector_type(builder, &whole[dim..=dim], Type::I1),
                    &[left],
                ))
            });
        Ok(Self {
            base,
            start,
            mask: transfer.mask(builder),
            along,
            shape,
            pieces,
            rows,
        })
    }

    /// Where a piece is, and whether it is to be moved: as a mask if it is a row.
    fn locate(&self, builder: &mut Builder, position: &[i64]) -> (Values, Option<Value>) {
        let (mut indices, mut is_inside) = (self.start.clone(), None);
        for (&(_, dim, size), &offset) in self.along.iter().zip(position) {
            indices[dim] = advance(builder, indices[dim], offset);
            let is_below = size
                .map(|size| arith::CmpIOp::build(builder, CmpIPredicate::Slt, indices[dim], size));
            is_inside = both(builder, is_inside, is_below);
        }
        let masked = self.mask.map(|mask| {
            extract(
                builder,
                mask,
                if self.along.is_empty() {
                    &[0]
                } else {
                    position
                },
            )
        });
        let lanes = both(builder, masked, self.rows.flatten());
        let condition = both(builder, is_inside, lanes);
        (
            indices,
            condition.map(|it| {
                if self.rows.is_some() {
                    broadcast(builder, it, &self.shape[position.len()..])
                } else {
                    it
                }
            }),
        )
    }
}

fn read(builder: &mut Builder, op: TransferReadOp) -> Result<Values> {
    let transfer = op.op().cast::<Transfer>(builder).expect("it is a transfer");
    let (plan, padding, whole) = (
        Plan::new(builder, transfer)?,
        op.padding(builder),
        dims(builder, op.vector(builder)),
    );
    let (scalar, inner) = (
        element(builder, padding),
        op.permutation_map(builder).results().len()..whole.len(),
    );
    let ty = vector::vector_or_scalar(
        builder,
        &[&plan.shape[..], &whole[inner.clone()]].concat(),
        scalar,
    );
    let sorted = assemble(builder, ty, &plan.pieces, |builder, position| {
        let (indices, condition) = plan.locate(builder, position);
        let row = vector_type(builder, &plan.shape[position.len()..], scalar);
        let load = |builder: &mut Builder| [memref::LoadOp::build(builder, plan.base, &indices)];
        match (plan.rows, condition) {
            (Some(_), None) => vector::LoadOp::build(builder, row, plan.base, &indices),
            (Some(_), Some(mask)) => {
                let padding = broadcast(builder, padding, &plan.shape[position.len()..]);
                vector::MaskedLoadOp::build(builder, row, plan.base, &indices, mask, padding)
            }
            (None, None) => load(builder)[0],
            (None, Some(condition)) => {
                scf::IfOp::create_with(builder, condition, load, |_| [padding])
                    .result_at(builder, 0)
            }
        }
    });
    one(spread(
        builder,
        sorted,
        &Vec::from_iter(plan.along.iter().map(|it| it.0).chain(inner)),
        &whole,
    ))
}

fn write(builder: &mut Builder, op: TransferWriteOp) -> Result<Values> {
    let transfer = op.op().cast::<Transfer>(builder).expect("it is a transfer");
    let (plan, vector) = (Plan::new(builder, transfer)?, op.value_to_store(builder));
    let key = |dim: usize| plan.along.iter().position(|it| it.0 == dim).unwrap_or(dim);
    let sorted = sort_dims(
        builder,
        vector,
        &Vec::from_iter((0..dims(builder, vector).len()).map(key)),
    );
    for position in &plan.pieces {
        let ((indices, condition), piece) = (
            plan.locate(builder, position),
            extract(builder, sorted, position),
        );
        let store = |builder: &mut Builder| {
            _ = memref::StoreOp::create(builder, piece, plan.base, &indices)
        };
        match (plan.rows, condition) {
            (Some(_), None) => _ = vector::StoreOp::create(builder, piece, plan.base, &indices),
            (Some(_), Some(mask)) => {
                _ = vector::MaskedStoreOp::create(builder, plan.base, &indices, mask, piece)
            }
            (None, None) => store(builder),
            (None, Some(condition)) => scf::build_if(builder, condition, store),
        }
    }
    Ok(Values::new())
}
