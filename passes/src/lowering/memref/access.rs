//! Lowers loads, stores and questions about a memref.

use toy_ir::OpFoldResult::Dynamic;
use toy_ir::{Builder, Result, Type, Value};
use toy_opdefs::llvm;
use toy_opdefs::memref::{
    DimOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, LoadOp, PrefetchOp, RankOp,
    StoreOp,
};
use toy_opdefs::shaped::Extents;

use super::source::{MemRefType, Source};
use super::unranked::Field;
use crate::Conversion;
use crate::lowering::llvm::{LlvmConverter, State, UnrankedMemRefDescriptor, index};

pub(super) fn populate(conversion: &mut Conversion<State>) {
    conversion
        .add(load)
        .add(store)
        .add(prefetch)
        .add(dim)
        .add(rank)
        .add(aligned_pointer)
        .add(metadata);
}

/// The address of the element of the operand `memref` that has these converted indices.
pub(in crate::lowering) fn address(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    memref: Value,
    indices: &[Value],
) -> Result<Value> {
    Ok(Source::new(builder, converter, memref)?.address(builder, indices))
}

fn load(builder: &mut Builder, converter: &mut LlvmConverter, op: LoadOp) -> Result {
    let ty = converter.convert_type(builder, op.result(builder).ty(builder))?;
    let adaptor = converter.adaptor(builder, op);
    let address = address(builder, converter, op.memref(builder), adaptor.indices())?;
    let load = llvm::LoadOp::create(builder, ty, address);
    if op.nontemporal(builder) {
        load.with_nontemporal(builder, true);
    }
    if let Some(alignment) = op.alignment(builder) {
        load.with_alignment(builder, alignment);
    }
    converter.replace_with_op(builder, *op, *load);
    Ok(())
}

fn store(builder: &mut Builder, converter: &mut LlvmConverter, op: StoreOp) -> Result {
    let adaptor = converter.adaptor(builder, op);
    let address = address(builder, converter, op.memref(builder), adaptor.indices())?;
    let store = llvm::StoreOp::create(builder, adaptor.value(), address);
    if op.nontemporal(builder) {
        store.with_nontemporal(builder, true);
    }
    if let Some(alignment) = op.alignment(builder) {
        store.with_alignment(builder, alignment);
    }
    builder.erase_op(*op);
    Ok(())
}

fn prefetch(builder: &mut Builder, converter: &mut LlvmConverter, op: PrefetchOp) -> Result {
    let adaptor = converter.adaptor(builder, op);
    let address = address(builder, converter, op.memref(builder), adaptor.indices())?;
    let (is_write, is_data) = (op.is_write(builder), op.is_data_cache(builder));
    llvm::Prefetch::create(
        builder,
        address,
        is_write.into(),
        op.locality_hint(builder),
        is_data.into(),
    );
    builder.erase_op(*op);
    Ok(())
}

fn dim(builder: &mut Builder, converter: &mut LlvmConverter, op: DimOp) -> Result {
    let memref = Source::new(builder, converter, op.source(builder))?;
    let index = Dynamic(converter.adaptor(builder, op).index());
    let size = if let Some(dim) = op.dimension(builder) {
        memref.size(builder, dim)
    } else if memref.rank(builder).is_some() {
        let sizes = memref.sizes(builder);
        (1..)
            .zip(&sizes[1..])
            .fold(sizes[0], |earlier, (dim, &size)| {
                memref
                    .ty
                    .arithmetic()
                    .choose(builder, (index, dim), size, earlier)
            })
    } else {
        let words = memref.words(builder);
        Dynamic(words.read(builder, Field::Size(index), memref.ty.index))
    };
    let size = memref.ty.arithmetic().value(builder, size);
    converter.replace(builder, *op, [size]);
    Ok(())
}

fn rank(builder: &mut Builder, converter: &mut LlvmConverter, op: RankOp) -> Result {
    let rank = match op.memref(builder).ty(builder).rank(builder) {
        Some(rank) => index(builder, converter.state.options.index, rank as i64),
        None => UnrankedMemRefDescriptor(converter.adaptor(builder, op).memref()).rank(builder),
    };
    converter.replace(builder, *op, [rank]);
    Ok(())
}

fn aligned_pointer(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: ExtractAlignedPointerAsIndexOp,
) -> Result {
    if converter.state.options.has_narrow_index() {
        return Err(builder.error("an address needs an 'index-bitwidth' of 64"));
    }
    let pointer = Source::new(builder, converter, op.source(builder))?.aligned(builder);
    let number = llvm::PtrToIntOp::build(builder, Type::I64, pointer);
    converter.replace(builder, *op, [number]);
    Ok(())
}

fn metadata(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: ExtractStridedMetadataOp,
) -> Result {
    let buffer_type = MemRefType::of_result(builder, converter, *op)?;
    let memref = Source::new(builder, converter, op.source(builder))?;
    let (pointers, scalar) = (
        memref.pointers(builder),
        memref.ty.arithmetic().row_major(builder, Extents::new()),
    );
    let mut parts = vec![buffer_type.pack(builder, pointers, &scalar)];
    parts.extend(
        memref
            .layout(builder)
            .extents()
            .map(|extent| memref.ty.arithmetic().value(builder, extent)),
    );
    converter.replace(builder, *op, parts);
    Ok(())
}
