//! Lowers casts and views, each to a new descriptor of the same buffer.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{Attr, Builder, DYNAMIC, Op, Result, Type, Value, Values};
use toy_opdefs::llvm;
use toy_opdefs::memref::{
    AssumeAlignmentOp, CastOp, CollapseShapeOp, DistinctObjectsOp, ExpandShapeOp,
    MemorySpaceCastOp, ReinterpretCastOp, ReshapeOp, SubViewOp, TransposeOp, ViewOp,
};

use super::source::{MemRefType, Source, converted};
use super::unranked::{Field, Words};
use crate::Conversion;
use crate::lowering::llvm::emit::{Loop, advance, copy_bytes, generic, in_space};
use crate::lowering::llvm::internal::call_internal;
use crate::lowering::llvm::{
    LlvmConverter, State, UnrankedMemRefDescriptor, index, reserve_descriptor, resize,
};
use crate::lowering::strided::Strided;

pub(super) fn populate(conversion: &mut Conversion<State>) {
    conversion
        .add(cast)
        .add(cast_space)
        .add(assume_alignment)
        .add(distinct_objects);
    conversion
        .add(slice)
        .add(reinterpret)
        .add(expand)
        .add(collapse)
        .add(transpose)
        .add(view)
        .add(reshape);
}

/// The first operand of `op`, and the type of its result.
fn both_sides(
    builder: &Builder,
    converter: &mut LlvmConverter,
    op: Op,
) -> Result<(Source, MemRefType)> {
    Ok((
        Source::new(builder, converter, op.operand(builder, 0))?,
        MemRefType::of_result(builder, converter, op)?,
    ))
}

/// Replaces `op` with the pointers of its first operand, and the layout that `layout` finds.
fn replace_layout(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: Op,
    layout: impl FnOnce(&mut Builder, Source) -> Strided,
) -> Result {
    let (source, ty) = both_sides(builder, converter, op)?;
    let (pointers, layout) = (source.pointers(builder), layout(builder, source));
    let descriptor = ty.pack(builder, pointers, &layout);
    converter.replace(builder, op, [descriptor]);
    Ok(())
}

fn cast(builder: &mut Builder, converter: &mut LlvmConverter, op: CastOp) -> Result {
    let (source, ty) = both_sides(builder, converter, *op)?;
    let descriptor = match (source.rank(builder), ty.original.rank(builder)) {
        (Some(rank), None) => {
            let words =
                reserve_descriptor(builder, converter, op.dest(builder), Static(rank as i64))?;
            llvm::StoreOp::create(builder, source.descriptor, words);
            let rank = index(builder, ty.index, rank as i64);
            UnrankedMemRefDescriptor::new(builder, rank, words).0
        }
        (None, Some(_)) => {
            let words = UnrankedMemRefDescriptor(source.descriptor).address(builder);
            llvm::LoadOp::build(builder, ty.descriptor, words)
        }
        _ => source.descriptor,
    };
    converter.replace(builder, *op, [descriptor]);
    Ok(())
}

fn cast_space(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: MemorySpaceCastOp,
) -> Result {
    let (source, ty) = both_sides(builder, converter, *op)?;
    let pointers = source
        .pointers(builder)
        .map(|pointer| in_space(builder, pointer, ty.pointer));
    let descriptor = if source.rank(builder).is_some() {
        let layout = source.layout(builder);
        ty.pack(builder, pointers, &layout)
    } else {
        let (rank, old) = (
            UnrankedMemRefDescriptor(source.descriptor).rank(builder),
            UnrankedMemRefDescriptor(source.descriptor).address(builder),
        );
        let words = reserve_descriptor(builder, converter, op.dest(builder), Dynamic(rank))?;
        let bytes = UnrankedMemRefDescriptor::bytes_for(builder, rank);
        copy_bytes(builder, words, old, Dynamic(bytes));
        let fields = Words {
            start: words,
            index: ty.index,
        };
        fields.write_pointers(builder, pointers);
        UnrankedMemRefDescriptor::new(builder, rank, words).0
    };
    converter.replace(builder, *op, [descriptor]);
    Ok(())
}

fn assume_alignment(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: AssumeAlignmentOp,
) -> Result {
    let source = Source::new(builder, converter, op.memref(builder))?;
    let promise = [
        source.start(builder),
        llvm::index(builder, op.alignment(builder)),
    ];
    let always = llvm::integer(builder, Type::I1, 1);
    let tags = Attr::array(builder, &[Attr::string(builder, "align")]);
    llvm::AssumeOp::create(builder, always, &[&promise]).with_op_bundle_tags(builder, tags);
    converter.replace(builder, *op, [source.descriptor]);
    Ok(())
}

fn distinct_objects(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: DistinctObjectsOp,
) -> Result {
    converter.replace(builder, *op, Values::from(converter.operands()));
    Ok(())
}

fn slice(builder: &mut Builder, converter: &mut LlvmConverter, op: SubViewOp) -> Result {
    let kept = op
        .kept_dimensions(builder)
        .ok_or_else(|| builder.error("its result type does not fit its sizes"))?;
    let lists = op.extents(builder).map(|list| converted(converter, list));
    replace_layout(builder, converter, *op, |builder, source| {
        let whole = Strided {
            offset: source.offset(builder),
            sizes: [][..].into(),
            strides: source.strides(builder),
        };
        source.ty.arithmetic().slice(builder, &whole, lists, &kept)
    })
}

fn reinterpret(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: ReinterpretCastOp,
) -> Result {
    let [offset, sizes, strides] = op.extents(builder).map(|list| converted(converter, list));
    replace_layout(builder, converter, *op, |_, _| Strided {
        offset: offset[0],
        sizes,
        strides,
    })
}

fn expand(builder: &mut Builder, converter: &mut LlvmConverter, op: ExpandShapeOp) -> Result {
    let (sizes, groups) = (
        converted(converter, op.extents(builder)),
        op.groups(builder),
    );
    replace_layout(builder, converter, *op, |builder, source| {
        let layout = source.layout(builder);
        source
            .ty
            .arithmetic()
            .expand(builder, &layout, sizes, &groups)
    })
}

fn collapse(builder: &mut Builder, converter: &mut LlvmConverter, op: CollapseShapeOp) -> Result {
    replace_layout(builder, converter, *op, |builder, source| {
        let layout = source.layout(builder);
        source
            .ty
            .arithmetic()
            .collapse(builder, &layout, &op.groups(builder))
    })
}

fn transpose(builder: &mut Builder, converter: &mut LlvmConverter, op: TransposeOp) -> Result {
    replace_layout(builder, converter, *op, |builder, source| {
        source.layout(builder).select(&op.order(builder))
    })
}

fn view(builder: &mut Builder, converter: &mut LlvmConverter, op: ViewOp) -> Result {
    let (source, ty) = both_sides(builder, converter, *op)?;
    let adaptor = converter.adaptor(builder, op);
    let (shift, sizes) = (adaptor.byte_shift(), adaptor.sizes());
    let sizes = OpFoldResult::list(ty.original.shape(builder).unwrap_or_default(), sizes);
    let [allocated, aligned] = source.pointers(builder);
    let (start, layout) = (
        advance(builder, aligned, Type::I8, Dynamic(shift)),
        ty.arithmetic().row_major(builder, sizes),
    );
    let descriptor = ty.pack(builder, [allocated, start], &layout);
    converter.replace(builder, *op, [descriptor]);
    Ok(())
}

fn reshape(builder: &mut Builder, converter: &mut LlvmConverter, op: ReshapeOp) -> Result {
    let (source, ty) = both_sides(builder, converter, *op)?;
    let list = Source::new(builder, converter, op.shape(builder))?;
    // An unranked source may have an offset, which the result's type has no place for.
    let pointers = [source.allocated(builder), source.start(builder)];
    let pointers = pointers.map(|pointer| in_space(builder, pointer, ty.pointer));
    let (start, stride) = (list.start(builder), list.strides(builder)[0]);
    let descriptor = if let Some(shape) = ty.original.shape(builder).map(toy_ir::Shape::from) {
        let sizes = (0..).zip(shape).map(|(dim, size)| match size {
            DYNAMIC => Dynamic(read_size(builder, start, list.ty, Static(dim), stride)),
            _ => Static(size),
        });
        let sizes = sizes.collect();
        let layout = ty.arithmetic().row_major(builder, sizes);
        ty.pack(builder, pointers, &layout)
    } else {
        let rank = list.size(builder, 0);
        let words = reserve_descriptor(builder, converter, op.result_at(builder, 0), rank)?;
        let [rank, stride, zero] =
            [rank, stride, Static(0)].map(|extent| ty.arithmetic().value(builder, extent));
        let fields = Words {
            start: words,
            index: ty.index,
        };
        fields.write_pointers(builder, pointers);
        fields.write(builder, Field::Offset, zero);
        let start = generic(builder, start);
        fill_lists(builder, *op, list.ty, [words, rank, start, stride])?;
        UnrankedMemRefDescriptor::new(builder, rank, words).0
    };
    converter.replace(builder, *op, [descriptor]);
    Ok(())
}

/// One of the sizes in a memref of the type `list`, as an index.
fn read_size(
    builder: &mut Builder,
    start: Value,
    list: MemRefType,
    dim: OpFoldResult,
    stride: OpFoldResult,
) -> Value {
    let position = list.arithmetic().multiply(builder, dim, stride);
    let address = advance(builder, start, list.element, position);
    let size = llvm::LoadOp::build(builder, list.element, address);
    resize(builder, size, list.index)
}

/// Gives an unranked descriptor the sizes in a list, and the strides of the identity layout.
fn fill_lists(builder: &mut Builder, op: Op, list: MemRefType, arguments: [Value; 4]) -> Result {
    let name = list.helper_name(builder, "memref.reshape", list.element);
    call_internal(
        builder,
        op,
        &name,
        (&arguments, None),
        |builder, parameters, _| {
            let [words, rank, start, step] = [0, 1, 2, 3].map(|position| parameters[position]);
            let words = Words {
                start: words,
                index: list.index,
            };
            let ([sizes, strides], one) =
                (words.lists(builder, rank), index(builder, list.index, 1));
            let last = llvm::SubOp::build(builder, rank, one);
            let dims = Loop::open(builder, rank, &[one]);
            let (dim, stride) = (
                Dynamic(llvm::SubOp::build(builder, last, dims.index)),
                dims.carried[0],
            );
            let size = read_size(builder, start, list, dim, Dynamic(step));
            for (numbers, number) in [(sizes, size), (strides, stride)] {
                let address = advance(builder, numbers, list.index, dim);
                llvm::StoreOp::create(builder, number, address);
            }
            let outer = llvm::MulOp::build(builder, stride, size);
            dims.close(builder, &[outer]);
            Ok(None)
        },
    )
    .map(drop)
}
