//! `linalg.softmax` on memrefs, as structured ops.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Attr, Builder, OpFoldResult, Result, Type, Value};
use toy_opdefs::bufferization::Buffers;
use toy_opdefs::linalg::{GenericOp, LoopNest, SoftmaxOp};
use toy_opdefs::{arith, math, memref, tensor};

/// The greatest score is taken from each, so that no exponential overflows. The output may be the input.
pub(super) fn decompose(builder: &mut Builder, op: SoftmaxOp) -> Result {
    let (input, output, along) = (
        op.input(builder),
        op.output(builder),
        op.dimension(builder) as usize,
    );
    let element = input.ty(builder).element_or_self(builder);
    if !element.is_float(builder) {
        return Err(op.error(
            builder,
            "cannot be lowered, since its elements are not floats",
        ));
    }
    let mut sizes = tensor::sizes(builder, input);
    let all = AffineMap::identity(sizes.len() as u32);
    let rest = all.with_results(
        (0..all.dim_count())
            .filter(|&dim| dim as usize != along)
            .map(AffineExpr::dim),
    );
    sizes.remove(along);
    let ty = Type::memref(builder, &OpFoldResult::split(&sizes).0, element);
    let totals = Buffers::default().allocate_sized(builder, ty, &sizes);
    let reduce = |builder: &mut Builder,
                  source: Value,
                  first: f64,
                  combine: fn(&mut Builder, Value, Value) -> Value| {
        let first = arith::constant(builder, Attr::float(builder, element, first));
        GenericOp::create_with(
            builder,
            &[],
            &[totals],
            &LoopNest::elementwise(sizes.len(), 1),
            |_, _| [first],
        );
        let nest = LoopNest::reducing(vec![all.clone(), rest.clone()]);
        GenericOp::create_with(builder, &[source], &[totals], &nest, |builder, it| {
            [combine(builder, it[1], it[0])]
        });
    };
    let spread = LoopNest::parallel(vec![all.clone(), rest.clone(), all.clone()]);
    reduce(builder, input, f64::NEG_INFINITY, arith::MaxNumFOp::build);
    GenericOp::create_with(
        builder,
        &[input, totals],
        &[output],
        &spread,
        |builder, it| {
            let difference = arith::SubFOp::build(builder, it[0], it[1]);
            [math::ExpOp::build(builder, difference)]
        },
    );
    reduce(builder, output, 0.0, arith::AddFOp::build);
    GenericOp::create_with(
        builder,
        &[output, totals],
        &[output],
        &spread,
        |builder, it| [arith::DivFOp::build(builder, it[0], it[1])],
    );
    memref::DeallocOp::create(builder, totals);
    builder.erase_op(*op);
    Ok(())
}
