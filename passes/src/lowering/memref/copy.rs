//! Lowers `memref.copy`: to `memcpy` if the types show that both sides are contiguous, and else to
//! an internal function that follows the strides.

use toy_ir::OpFoldResult::{Dynamic, Static};
use toy_ir::{Builder, Context, DYNAMIC, InsertPoint, Op, Result, Type, Value, Values};
use toy_opdefs::llvm::{self, ICmpPredicate};
use toy_opdefs::memref::CopyOp;
use toy_opdefs::shaped::Extents;

use super::source::{MemRefType, Source};
use crate::lowering::llvm::emit::{BYTES, Loop, advance, copy_bytes, generic, size_of, widen};
use crate::lowering::llvm::internal::call_internal;
use crate::lowering::llvm::{LlvmConverter, UnrankedMemRefDescriptor, resize};

pub(super) fn lower(builder: &mut Builder, converter: &mut LlvmConverter, op: CopyOp) -> Result {
    let from = Source::new(builder, converter, op.source(builder))?;
    let to = Source::new(builder, converter, op.target(builder))?;
    if is_contiguous(builder, from.ty.original) && is_contiguous(builder, to.ty.original) {
        let sizes = from.sizes(builder).into_iter();
        let mut factors: Extents = sizes.map(|size| widen(builder, size)).collect();
        factors.push(size_of(builder, from.ty.element));
        let bytes = BYTES.multiply_all(builder, &factors);
        let [target, source] = [to, from].map(|side| side.start(builder));
        copy_bytes(builder, target, source, bytes);
    } else if let Some(rank) = from.rank(builder).or(to.rank(builder)) {
        let from = with_rank(builder, converter, from, rank)?;
        let to = with_rank(builder, converter, to, rank)?;
        copy_ranked(builder, *op, from, to)?;
    } else {
        copy_unranked(builder, *op, from, to)?;
    }
    builder.erase_op(*op);
    Ok(())
}

fn is_contiguous(context: &Context, ty: Type) -> bool {
    let Some((shape, (strides, _))) = ty.shape(context).zip(ty.strides_and_offset(context)) else {
        return false;
    };
    let mut inner = 1i64;
    ty.has_identity_layout(context)
        || shape.iter().zip(&strides).rev().all(|(&size, &stride)| {
            let follows = size == 1 || (stride == inner && stride != DYNAMIC);
            inner = if size == DYNAMIC || inner == DYNAMIC {
                DYNAMIC
            } else {
                inner.wrapping_mul(size)
            };
            follows
        })
}

/// A memref, perhaps unranked, that is known to have this rank.
fn with_rank(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    memref: Source,
    rank: usize,
) -> Result<Source> {
    if memref.rank(builder).is_some() {
        return Ok(memref);
    }
    let (old, unknown) = (memref.ty.original, vec![DYNAMIC; rank]);
    let layout = toy_ir::Attr::strided(builder, &unknown, DYNAMIC);
    let ty = Type::memref_with(
        builder,
        &unknown,
        old.element_or_self(builder),
        Some(layout),
        old.memory_space(builder),
    );
    let ty = MemRefType::new(builder, converter, ty)?;
    let words = UnrankedMemRefDescriptor(memref.descriptor).address(builder);
    Ok(Source {
        ty,
        descriptor: llvm::LoadOp::build(builder, ty.descriptor, words),
    })
}

fn generic_start(builder: &mut Builder, memref: Source) -> Value {
    let start = memref.start(builder);
    generic(builder, start)
}

/// Calls a nest of loops, of which there is one for each rank and element type. It takes the two
/// addresses, and for each dimension the size and the two strides.
fn copy_ranked(builder: &mut Builder, op: Op, from: Source, to: Source) -> Result {
    let (element, sizes) = (from.ty.element, from.sizes(builder));
    let strides = [from, to].map(|side| side.strides(builder));
    let mut arguments: Values = [from, to]
        .into_iter()
        .map(|side| generic_start(builder, side))
        .collect();
    for (dim, &size) in sizes.iter().enumerate() {
        arguments.extend([size, strides[0][dim], strides[1][dim]].map(|extent| {
            let extent = widen(builder, extent);
            BYTES.value(builder, extent)
        }));
    }
    let name = format!("memref.copy.{}.{}", sizes.len(), element.display(builder));
    call_internal(
        builder,
        op,
        &name,
        (&arguments, None),
        |builder, parameters, _| {
            let mut addresses = [parameters[0], parameters[1]];
            let mut nest = Vec::new();
            for dim in parameters[2..].chunks(3) {
                let level = Loop::open(builder, dim[0], &[]);
                addresses = [0, 1].map(|side| {
                    let distance = llvm::MulOp::build(builder, level.index, dim[1 + side]);
                    advance(builder, addresses[side], element, Dynamic(distance))
                });
                nest.push(level);
            }
            let value = llvm::LoadOp::build(builder, element, addresses[0]);
            llvm::StoreOp::create(builder, value, addresses[1]);
            nest.into_iter()
                .rev()
                .for_each(|level| level.close(builder, &[]));
            Ok(None)
        },
    )
    .map(drop)
}

/// Calls a function that loops over the first dimension, and calls itself for the others. It takes
/// the rank, the two addresses, and the addresses of the sizes and of the two lists of strides.
fn copy_unranked(builder: &mut Builder, op: Op, from: Source, to: Source) -> Result {
    let (element, rank) = (
        from.ty.element,
        UnrankedMemRefDescriptor(from.descriptor).rank(builder),
    );
    let [[sizes, from_strides], [_, to_strides]] =
        [from, to].map(|side| side.words(builder).lists(builder, rank));
    let (index, rank) = (from.ty.index, resize(builder, rank, BYTES.ty));
    let [source, target] = [from, to].map(|side| generic_start(builder, side));
    let arguments = [rank, source, target, sizes, from_strides, to_strides];
    let name = from
        .ty
        .helper_name(builder, "memref.copy.unranked", element);
    call_internal(
        builder,
        op,
        &name,
        (&arguments, None),
        |builder, parameters, function| {
            let (rank, addresses, lists) = (parameters[0], &parameters[1..3], &parameters[3..]);
            let zero = llvm::index(builder, 0);
            let is_scalar = llvm::ICmpOp::build(builder, ICmpPredicate::Eq, rank, zero);
            let [scalar, rows] = [(); 2].map(|()| builder.add_block(function.body(builder), &[]));
            llvm::CondBrOp::create(builder, is_scalar, &[], &[], scalar, rows);

            builder.move_to(InsertPoint::End(scalar));
            let value = llvm::LoadOp::build(builder, element, addresses[0]);
            llvm::StoreOp::create(builder, value, addresses[1]);
            llvm::ReturnOp::create(builder, None);

            builder.move_to(InsertPoint::End(rows));
            let [size, strides @ ..] = [0, 1, 2].map(|list| {
                let number = llvm::LoadOp::build(builder, index, lists[list]);
                resize(builder, number, BYTES.ty)
            });
            let level = Loop::open(builder, size, &[]);
            let inner_rank = BYTES.add(builder, Dynamic(rank), Static(-1));
            let mut arguments = vec![BYTES.value(builder, inner_rank)];
            for (&address, stride) in addresses.iter().zip(strides) {
                let distance = llvm::MulOp::build(builder, level.index, stride);
                arguments.push(advance(builder, address, element, Dynamic(distance)));
            }
            arguments.extend(
                lists
                    .iter()
                    .map(|&list| advance(builder, list, index, Static(1))),
            );
            llvm::call(
                builder,
                function.sym_name_attr(builder),
                function.signature(builder),
                &arguments,
            );
            level.close(builder, &[]);
            Ok(None)
        },
    )
    .map(drop)
}
