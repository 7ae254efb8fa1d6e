//! How the ops of `tensor`, `arith`, `scf` and this dialect become ops on buffers.

mod border;
mod elements;
mod slices;
mod views;

use toy_ir::{Builder, Context, Op, Result, Value, Values};

pub(crate) use elements::fill;

use super::BufferizableOpInterface;
use crate::{arith, scf, tensor};

pub(super) fn attach(context: &mut Context) {
    macro_rules! attach {
        ($($op:ty),*) => { $(context.attach::<BufferizableOpInterface, $op>();)* };
    }
    use tensor::*;
    attach!(
        arith::ConstantOp,
        scf::ForallOp,
        BitcastOp,
        CastOp,
        CollapseShapeOp,
        ConcatOp,
        DimOp,
        EmptyOp
    );
    attach!(
        ExpandShapeOp,
        ExtractOp,
        ExtractSliceOp,
        FromElementsOp,
        GatherOp,
        GenerateOp,
        InsertOp,
        InsertSliceOp
    );
    attach!(
        PadOp,
        ParallelInsertSliceOp,
        RankOp,
        ReshapeOp,
        ScatterOp,
        SplatOp
    );
}

fn one(value: Value) -> Result<Values> {
    Ok(Values::from_elem(value, 1))
}

/// A view that was built, or the error for a buffer that has none.
fn strided(builder: &Builder, op: Op, view: Option<Value>) -> Result<Value> {
    view.ok_or_else(|| {
        op.error(
            builder,
            "cannot be bufferized, since the layout of its buffer has no strides",
        )
    })
}
