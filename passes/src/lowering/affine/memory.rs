//! The accesses.

use toy_ir::{Builder, Result, Value, Values};
use toy_opdefs::affine::{
    AffineDmaStartOp, AffineDmaWaitOp, AffineLoadOp, AffinePrefetchOp, AffineStoreOp,
    AffineValueMap, AffineVectorLoadOp, AffineVectorStoreOp,
};
use toy_opdefs::{memref, vector};

use super::expand;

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

pub(super) fn lower_vector_load(builder: &mut Builder, op: AffineVectorLoadOp) -> Result<Values> {
    require_adjacent(builder, op.memref(builder), op.result(builder))?;
    let subscripts = AffineValueMap::new(op.map(builder).clone(), op.indices(builder));
    let (indices, ty) = (
        expand::results(builder, &subscripts),
        op.result(builder).ty(builder),
    );
    Ok(Values::from_elem(
        vector::LoadOp::build(builder, ty, op.memref(builder), &indices),
        1,
    ))
}

pub(super) fn lower_vector_store(builder: &mut Builder, op: AffineVectorStoreOp) -> Result<Values> {
    require_adjacent(builder, op.memref(builder), op.value(builder))?;
    let subscripts = AffineValueMap::new(op.map(builder).clone(), op.indices(builder));
    let indices = expand::results(builder, &subscripts);
    vector::StoreOp::create(builder, op.value(builder), op.memref(builder), &indices);
    Ok(Values::new())
}

fn require_adjacent(builder: &Builder, memref: Value, vector: Value) -> Result {
    if vector::has_adjacent_lanes(builder, memref.ty(builder), vector.ty(builder)) {
        return Ok(());
    }
    Err(builder.error("the last dimension of its memref must have a stride of 1"))
}
