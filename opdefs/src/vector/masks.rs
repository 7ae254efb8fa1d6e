//! The rules of masks.

use toy_ir::{Builder, Ir, Op, OpState, Result, Type, Values, Verify, VerifyRegions};

use super::types::dims;
use super::{
    ConstantMaskOp, ContractionOp, CreateMaskOp, GatherOp, MaskOp, MultiDimReductionOp,
    OuterProductOp, ReductionOp, Transfer, TransferReadOp, vector_type,
};
use crate::bufferization::{BufferizableOpInterfaceImpl, Buffers};
use crate::rules::check;

impl Verify for ConstantMaskOp {
    fn verify(self, ir: &Ir) -> Result {
        let (shape, bounds) = (dims(ir, self.result(ir)), self.mask_dim_sizes(ir));
        if shape.is_empty() {
            check!(
                ir,
                self,
                bounds.len() == 1,
                "array attr must have length 1 for 0-D vectors"
            );
            check!(
                ir,
                self,
                matches!(bounds, [0 | 1]),
                "mask dim size must be either 0 or 1 for 0-D vectors"
            );
            return Ok(());
        }
        check!(
            ir,
            self,
            bounds.len() == shape.len(),
            "must specify array attr of size equal vector result rank"
        );
        for (&bound, dim) in bounds.iter().zip(shape) {
            check!(
                ir,
                self,
                (0..=dim.size).contains(&bound),
                "array attr of size out of bounds of vector result dimension size"
            );
            check!(
                ir,
                self,
                !dim.is_scalable || bound == 0 || bound == dim.size,
                "only supports 'none set' or 'all set' scalable dimensions"
            );
        }
        let agrees = !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0);
        check!(
            ir,
            self,
            agrees,
            "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
        );
        Ok(())
    }
}

impl Verify for CreateMaskOp {
    fn verify(self, ir: &Ir) -> Result {
        let (rank, count) = (dims(ir, self.result(ir)).len(), self.bounds(ir).len());
        check!(
            ir,
            self,
            rank > 0 || count == 1,
            "must specify exactly one operand for 0-D create_mask"
        );
        check!(
            ir,
            self,
            rank == 0 || count == rank,
            "must specify an operand for each result vector dimension"
        );
        Ok(())
    }
}

/// The type of the mask that `op` takes, if it can be masked.
fn mask_type(ir: &Ir, op: Op) -> Option<Type> {
    let shape = if let Some(transfer) = op.cast::<Transfer>(ir) {
        return Some(transfer.mask_type(ir));
    } else if let Some(contraction) = op.cast::<ContractionOp>(ir) {
        contraction.bounds(ir)?
    } else if op.is::<OuterProductOp>(ir) || op.is::<GatherOp>(ir) {
        dims(ir, op.result_at(ir, 0))
    } else if op.is::<ReductionOp>(ir) || op.is::<MultiDimReductionOp>(ir) {
        dims(ir, op.operand(ir, 0))
    } else {
        return None;
    };
    Some(vector_type(ir, &shape, Type::I1))
}

impl MaskOp {
    /// The terminator.
    pub fn end(self, ir: &Ir) -> Op {
        self.mask_region(ir)
            .entry(ir)
            .and_then(|body| body.last_op(ir))
            .expect("the body ends in a yield")
    }

    /// The op that is masked, if there is one.
    pub fn masked_op(self, ir: &Ir) -> Option<Op> {
        self.end(ir).previous(ir)
    }
}

impl VerifyRegions for MaskOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (yielded, results) = (self.end(ir).operands(ir), self.result_types(ir));
        check!(
            ir,
            self,
            self.mask_region(ir).ops(ir).count() <= 2,
            "expects only one operation to mask"
        );
        check!(
            ir,
            self,
            yielded.len() == results.len(),
            "expects number of results to match mask region yielded values"
        );
        check!(
            ir,
            self,
            ir.types_of(yielded) == results,
            "expects result type to match maskable operation result type"
        );
        let Some(masked) = self.masked_op(ir) else {
            return Ok(());
        };
        let due = mask_type(ir, masked).ok_or_else(|| {
            self.error(ir, "expects a MaskableOpInterface within the mask region")
        })?;
        check!(
            ir,
            self,
            masked.results(ir).eq(yielded.iter().copied()),
            "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
        );
        check!(
            ir,
            self,
            self.mask(ir).ty(ir) == due,
            "expects a '{}' mask for the maskable operation",
            due.display(ir)
        );
        if let Some(passthru) = self.passthru(ir) {
            check!(
                ir,
                self,
                masked.is::<TransferReadOp>(ir) || masked.is::<GatherOp>(ir),
                "doesn't expect a passthru argument for this maskable operation"
            );
            check!(
                ir,
                self,
                results[..] == [passthru.ty(ir)],
                "expects passthru type to match result type"
            );
        }
        Ok(())
    }
}

impl BufferizableOpInterfaceImpl for MaskOp {
    fn yields_results(self, _: &Ir) -> bool {
        true
    }

    /// The op within wrote in place, so what it yields of a tensor is a buffer from outside.
    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (end, body) = (self.end(builder), self.mask_region(builder));
        let yielded = Values::from(end.operands(builder));
        let kept: Values = yielded
            .iter()
            .copied()
            .filter(|it| !it.ty(builder).is_memref(builder))
            .collect();
        let extras: Vec<Op> = body
            .ops(builder)
            .filter(|&op| op != end && mask_type(builder, op).is_none())
            .collect();
        extras.into_iter().for_each(|op| _ = builder.insert(op));
        builder.set_operands(end, &kept);
        let mut state = OpState::like(builder, *self);
        state.result_types = builder.types_of(&kept);
        let new = builder.create(state);
        let (region, mut results) = (new.region_at(builder, 0), new.results(builder));
        builder.move_blocks(body, region, None);
        Ok(yielded
            .into_iter()
            .filter_map(|it| {
                if kept.contains(&it) {
                    results.next()
                } else {
                    Some(it)
                }
            })
            .collect())
    }
}
