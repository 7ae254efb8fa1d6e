//! The accesses.

use std::ops::Deref;

use toy_ir::{Builder, Op, Result, Values};
use toy_opdefs::affine::{
    AffineDmaStartOp, AffineDmaWaitOp, AffineLoadOp, AffinePrefetchOp, AffineStoreOp,
    AffineValueMap,
};
use toy_opdefs::memref;

use super::{expand, refusal};

pub(super) fn lower_load(builder: &mut Builder, op: AffineLoadOp) -> Result<Values> {
    let subscripts = AffineValueMap::new(op.map(builder).clone(), op.indices(builder));
    let indices = expand::results(builder, &subscripts);
    Ok(
        memref::LoadOp::create(builder, op.memref(builder), &indices)
            .results(builder)
            .collect(),
    )
}

pub(super) fn lower_store(builder: &mut Builder, op: AffineStoreOp) -> Result<Values> {
    let subscripts = AffineValueMap::new(op.map(builder).clone(), op.indices(builder));
    let indices = expand::results(builder, &subscripts);
    memref::StoreOp::create(builder, op.value(builder), op.memref(builder), &indices);
    Ok(Values::new())
}

pub(super) fn lower_prefetch(builder: &mut Builder, op: AffinePrefetchOp) -> Result<Values> {
    let subscripts = AffineValueMap::new(op.map(builder).clone(), op.indices(builder));
    let indices = expand::results(builder, &subscripts);
    let (is_write, locality, is_data) = (
        op.is_write(builder),
        op.locality_hint(builder),
        op.is_data_cache(builder),
    );
    memref::PrefetchOp::create(
        builder,
        op.memref(builder),
        &indices,
        is_write,
        locality,
        is_data,
    );
    Ok(Values::new())
}

pub(super) fn lower_dma_start(builder: &mut Builder, op: AffineDmaStartOp) -> Result<Values> {
    let [source, target, tag] = op.places(builder).map(|(memref, subscripts)| {
        let mut operands = expand::results(builder, &subscripts);
        operands.insert(0, memref);
        operands
    });
    let (count, strides) = op.counts(builder).split_at(1);
    let operands = [&source[..], &target, count, &tag, strides].concat();
    memref::DmaStartOp::create(builder, &operands);
    Ok(Values::new())
}

pub(super) fn lower_dma_wait(builder: &mut Builder, op: AffineDmaWaitOp) -> Result<Values> {
    let (tag, subscripts) = op.tag(builder);
    let indices = expand::results(builder, &subscripts);
    memref::DmaWaitOp::create(builder, tag, &indices, op.count(builder));
    Ok(Values::new())
}

pub(super) fn refuse_vector<T: Deref<Target = Op>>(builder: &mut Builder, op: T) -> Result<Values> {
    Err(refusal(
        builder,
        *op,
        "it needs the 'vector' dialect, which is not supported",
    ))
}
