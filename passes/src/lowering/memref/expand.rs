//! `expand-strided-metadata`.

use toy_ir::OpFoldResult;
use toy_ir::{Builder, DYNAMIC, Ir, Op, Result, Rewritten, Type, Value, Values};
use toy_opdefs::arith;
use toy_opdefs::memref::{
    AllocOp, AllocaOp, AssumeAlignmentOp, CastOp, CollapseShapeOp, ExpandShapeOp,
    ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, GetGlobalOp, MemorySpaceCastOp,
    ReinterpretCastOp, SubViewOp,
};
use toy_opdefs::shaped::Extents;

use super::ExpandStridedMetadata;
use crate::lowering::strided::{Arithmetic, Strided, type_numbers};
use crate::{GreedyOptions, Pass, PassRun, Patterns, apply_greedily};

const ARITH: Arithmetic = Arithmetic {
    ty: Type::INDEX,
    constant: |builder, _, number| arith::index(builder, number),
    sum: arith::AddIOp::build,
    product: arith::MulIOp::build,
    if_equal: |builder, [left, right, then, otherwise]| {
        let is_equal = arith::CmpIOp::build(builder, arith::CmpIPredicate::Eq, left, right);
        arith::SelectOp::build(builder, is_equal, then, otherwise)
    },
};

impl Pass for ExpandStridedMetadata {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let patterns = run.prepared(|| {
            let mut patterns = Patterns::new();
            patterns
                .add(expand_slice)
                .add(expand_expansion)
                .add(expand_collapse)
                .add(answer_metadata)
                .add(find_pointer);
            patterns
        });
        apply_greedily(ir, op, patterns, GreedyOptions::default(), run.tracer()).map(drop)
    }
}

/// The buffer of a strided memref, and where its elements are.
fn take_apart(builder: &mut Builder, memref: Value) -> Option<(Value, Strided)> {
    let numbers = type_numbers(builder, memref.ty(builder))?;
    let parts = ExtractStridedMetadataOp::create(builder, memref);
    let layout = Strided::complete(&numbers, |position| {
        OpFoldResult::Dynamic(parts.result_at(builder, 1 + position))
    });
    Some((parts.base_buffer(builder), layout))
}

/// Replaces `op` with a `memref.reinterpret_cast` of its source, in the layout that `view` finds.
fn reinterpret(
    builder: &mut Builder,
    op: Op,
    view: impl FnOnce(&mut Builder, &Strided) -> Strided,
) -> Option<Rewritten> {
    let ty = op.result_at(builder, 0).ty(builder);
    let numbers = type_numbers(builder, ty)?;
    let (buffer, source) = take_apart(builder, op.operand(builder, 0))?;
    let computed: Vec<OpFoldResult> = view(builder, &source).extents().collect();
    let layout = Strided::complete(&numbers, |position| match computed[position] {
        OpFoldResult::Static(number) if number < 0 => {
            OpFoldResult::Dynamic(arith::index(builder, number))
        }
        extent => extent,
    });
    reinterpret_as(builder, op, buffer, &layout);
    Some(Rewritten)
}

/// Replaces `op` with a `memref.reinterpret_cast` of `buffer`.
pub(super) fn reinterpret_as(builder: &mut Builder, op: Op, buffer: Value, layout: &Strided) {
    let ty = op.result_at(builder, 0).ty(builder);
    let [offset, sizes, strides] =
        [&[layout.offset], &layout.sizes[..], &layout.strides].map(OpFoldResult::split);
    let view = ReinterpretCastOp::build(
        builder,
        ty,
        buffer,
        &offset.1,
        &sizes.1,
        &strides.1,
        &offset.0[..],
        &sizes.0[..],
        &strides.0[..],
    );
    builder.replace_op(op, [view]);
}

fn expand_slice(builder: &mut Builder, op: SubViewOp) -> Option<Rewritten> {
    let (lists, kept) = (op.extents(builder), op.kept_dimensions(builder)?);
    // A `memref.reinterpret_cast` cannot have a negative offset in its type.
    let (_, offset) = op.result(builder).ty(builder).strides_and_offset(builder)?;
    (offset >= 0 || offset == DYNAMIC).then_some(())?;
    reinterpret(builder, *op, |builder, source| {
        ARITH.slice(builder, source, lists, &kept)
    })
}

fn expand_expansion(builder: &mut Builder, op: ExpandShapeOp) -> Option<Rewritten> {
    let (sizes, groups) = (op.extents(builder), op.groups(builder));
    reinterpret(builder, *op, |builder, source| {
        ARITH.expand(builder, source, sizes, &groups)
    })
}

fn expand_collapse(builder: &mut Builder, op: CollapseShapeOp) -> Option<Rewritten> {
    let groups = op.groups(builder);
    reinterpret(builder, *op, |builder, source| {
        ARITH.collapse(builder, source, &groups)
    })
}

fn answer_metadata(builder: &mut Builder, op: ExtractStridedMetadataOp) -> Option<Rewritten> {
    let (memref, buffer_type) = (op.source(builder), op.base_buffer(builder).ty(builder));
    let maker = memref.defining_op(builder)?;
    let (buffer, layout) = if let Some(view) = maker.cast::<ReinterpretCastOp>(builder) {
        let [offset, sizes, strides] = view.extents(builder);
        (
            take_apart(builder, view.source(builder))?.0,
            Strided {
                offset: offset[0],
                sizes,
                strides,
            },
        )
    } else if maker.is::<ExtractStridedMetadataOp>(builder) {
        (memref, ARITH.row_major(builder, Extents::new()))
    } else if maker.is::<CastOp>(builder) || maker.is::<AssumeAlignmentOp>(builder) {
        take_apart(builder, maker.operand(builder, 0))?
    } else if maker.is::<MemorySpaceCastOp>(builder) {
        let (buffer, layout) = take_apart(builder, maker.operand(builder, 0))?;
        (
            MemorySpaceCastOp::build(builder, buffer_type, buffer),
            layout,
        )
    } else {
        let sizes = fresh_sizes(builder, maker)?;
        let buffer = ReinterpretCastOp::build(
            builder,
            buffer_type,
            memref,
            &[],
            &[],
            &[],
            &[0][..],
            &[0; 0][..],
            &[0; 0][..],
        );
        (buffer, ARITH.row_major(builder, sizes))
    };
    let numbers: Values = layout
        .extents()
        .map(|extent| ARITH.value(builder, extent))
        .collect();
    builder.replace_op(*op, std::iter::once(buffer).chain(numbers));
    Some(Rewritten)
}

/// The sizes of the contiguous buffer that `op` makes or names.
fn fresh_sizes(ir: &Ir, op: Op) -> Option<Extents> {
    let ty = op.result_at(ir, 0).ty(ir);
    let is_whole = op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir) || op.is::<GetGlobalOp>(ir);
    let shape = ty
        .shape(ir)
        .filter(|_| is_whole && ty.has_identity_layout(ir))?;
    Some(OpFoldResult::list(shape, op.operands(ir)))
}

/// The aligned pointer of a view that only has other offsets, sizes or strides is that of its source.
fn find_pointer(builder: &mut Builder, op: ExtractAlignedPointerAsIndexOp) -> Option<Rewritten> {
    let maker = op.source(builder).defining_op(builder)?;
    let keeps_pointer = maker.is::<ReinterpretCastOp>(builder)
        || maker.is::<ExtractStridedMetadataOp>(builder)
        || maker.is::<CastOp>(builder)
        || maker.is::<AssumeAlignmentOp>(builder);
    let source = keeps_pointer.then(|| maker.operand(builder, 0))?;
    builder.set_operand(*op, 0, source);
    Some(Rewritten)
}
