//! A pointer does not tell a dynamic offset or dynamic strides, so such a memref becomes its buffer and those numbers.

use toy_ir::{
    Builder, Context, DYNAMIC, DeclaredOp, Ir, Op, OpFoldResult, Result, Type, Types, Value, Values,
};
use toy_opdefs::memref::{
    self, CastOp, CopyOp, DeallocOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp,
    LoadOp, ReinterpretCastOp, StoreOp, TransposeOp,
};
use toy_opdefs::shaped::{Extents, Slice, shape_of};
use toy_opdefs::{arith, scf};

use super::refusal;
use crate::{Conversion, Converter, Legality, PassRun, Pipeline};

/// The offset and then the strides of a memref type, if any of them is dynamic.
fn dynamic_layout(context: &Context, ty: Type) -> Option<Vec<i64>> {
    let (strides, offset) = ty.strides_and_offset(context)?;
    let numbers: Vec<i64> = [offset].into_iter().chain(strides).collect();
    (ty.has_static_shape(context) && numbers.contains(&DYNAMIC)).then_some(numbers)
}

fn is_affected(ir: &Ir, op: Op) -> bool {
    op.operands(ir)
        .iter()
        .copied()
        .chain(op.results(ir))
        .any(|it| dynamic_layout(ir, it.ty(ir)).is_some())
}

/// A memref type of this shape, in the buffer of one of type `like`.
fn plain(context: &Context, like: Type, shape: &[i64]) -> Type {
    Type::memref_with(
        context,
        shape,
        like.element_or_self(context),
        None,
        like.memory_space(context),
    )
}

pub(super) fn take_apart(ir: &mut Ir, module: Op, run: &mut PassRun) -> Result {
    if !module.walk(ir).any(|op| is_affected(ir, op)) {
        return Ok(());
    }
    let pipeline = Pipeline::parse(
        "canonicalize,expand-strided-metadata,lower-affine",
        run.registry(),
        ir,
    );
    run.run_pipeline(
        &pipeline.map_err(|error| refusal(ir, module, error))?,
        ir,
        module,
    )?;
    let mut conversion: Conversion = Conversion::partial();
    conversion
        .convert_structure()
        .types()
        .add(|_, context, ty| {
            let numbers = dynamic_layout(context, ty)?
                .into_iter()
                .filter(|&it| it == DYNAMIC);
            Some(
                [plain(context, ty, &[])]
                    .into_iter()
                    .chain(numbers.map(|_| Type::INDEX))
                    .collect::<Types>(),
            )
        });
    fn add<T: DeclaredOp + 'static>(
        conversion: &mut Conversion,
        pattern: fn(&mut Builder, &mut Converter, T) -> Result,
    ) {
        let is_needed =
            |ir: &Ir, op: Op| is_affected(ir, op) || op.is::<ExtractStridedMetadataOp>(ir);
        conversion
            .mark_with(move |ir, op: T| {
                if is_needed(ir, op.op()) {
                    Legality::Illegal
                } else {
                    Legality::Legal
                }
            })
            .add(pattern);
    }
    add(&mut conversion, copy);
    add(&mut conversion, metadata);
    add(&mut conversion, |builder, _, op: memref::PrefetchOp| {
        builder.erase_op(*op);
        Ok(())
    });
    add(&mut conversion, |builder, converter, op: CastOp| {
        View::of(builder, converter, *op, 0)?.replace(builder, converter, *op)
    });
    add(
        &mut conversion,
        |builder, converter, op: ReinterpretCastOp| {
            let (slice, buffer) = (
                Slice::of(builder, *op),
                View::of(builder, converter, *op, 0)?.buffer,
            );
            View {
                buffer,
                numbers: slice.offsets.into_iter().chain(slice.strides).collect(),
            }
            .replace(builder, converter, *op)
        },
    );
    add(&mut conversion, |builder, converter, op: TransposeOp| {
        let view = View::of(builder, converter, *op, 0)?;
        let strides = op
            .permutation(builder)
            .results()
            .iter()
            .filter_map(|dim| Some(view.numbers[1 + dim.as_dim()? as usize]));
        View {
            numbers: [view.numbers[0]].into_iter().chain(strides).collect(),
            ..view
        }
        .replace(builder, converter, *op)
    });
    add(&mut conversion, |builder, converter, op: LoadOp| {
        let indices = Values::from(op.indices(builder));
        let (flat, index) = View::of(builder, converter, *op, 0)?.locate(builder, &indices);
        let element = LoadOp::build(builder, flat, &[index]);
        converter.replace(builder, *op, [element]);
        Ok(())
    });
    add(&mut conversion, |builder, converter, op: StoreOp| {
        let indices = Values::from(op.indices(builder));
        let (flat, index) = View::of(builder, converter, *op, 1)?.locate(builder, &indices);
        StoreOp::create(builder, op.value(builder), flat, &[index]);
        builder.erase_op(*op);
        Ok(())
    });
    add(&mut conversion, |builder, converter, op: DeallocOp| {
        on_buffer(builder, converter, *op)
    });
    add(
        &mut conversion,
        |builder, converter, op: ExtractAlignedPointerAsIndexOp| on_buffer(builder, converter, *op),
    );
    conversion.apply(ir, module)
}

/// A memref as its buffer, which has rank 0, and its offset and strides.
struct View {
    buffer: Value,
    numbers: Extents,
}

fn reinterpret(builder: &mut Builder, buffer: Value, ty: Type, numbers: &[OpFoldResult]) -> Value {
    // The size of a flat buffer is not known, and nothing asks for it.
    let sizes = ty
        .shape(builder)
        .unwrap_or_default()
        .iter()
        .map(|&size| size.max(0).into())
        .collect();
    let slice = Slice {
        offsets: numbers[..1].into(),
        sizes,
        strides: numbers[1..].into(),
    };
    slice
        .create(builder, ReinterpretCastOp::op_kind(), &[buffer], Some(ty))
        .result_at(builder, 0)
}

impl View {
    fn of(builder: &mut Builder, converter: &Converter, op: Op, operand: usize) -> Result<Self> {
        let (ty, parts) = (
            op.operand(builder, operand).ty(builder),
            converter.parts_at(operand),
        );
        let layout = ty
            .strides_and_offset(builder)
            .map(|(strides, offset)| Vec::from_iter([offset].into_iter().chain(strides)));
        let layout =
            layout.filter(|numbers| toy_opdefs::shaped::count_dynamic(numbers) + 1 == parts.len());
        let numbers = OpFoldResult::list(
            &layout.ok_or_else(|| {
                refusal(builder, op, "its memref has no static shape, or no strides")
            })?,
            &parts[1..],
        );
        let base = plain(builder, ty, &[]);
        let buffer = if parts[0].ty(builder) == base {
            parts[0]
        } else {
            reinterpret(builder, parts[0], base, &[0.into()])
        };
        Ok(Self { buffer, numbers })
    }

    fn replace(self, builder: &mut Builder, converter: &mut Converter, op: Op) -> Result {
        let ty = op.result_at(builder, 0).ty(builder);
        let parts: Values = if let Some(layout) = dynamic_layout(builder, ty) {
            let numbers = self
                .numbers
                .into_iter()
                .zip(layout)
                .filter(|it| it.1 == DYNAMIC);
            [self.buffer]
                .into_iter()
                .chain(numbers.map(|it| arith::index_value(builder, it.0)))
                .collect()
        } else {
            let layout = ty
                .strides_and_offset(builder)
                .filter(|_| ty.has_static_shape(builder));
            let (strides, offset) =
                layout.ok_or_else(|| refusal(builder, op, "its result has no static shape"))?;
            let numbers: Extents = [offset]
                .into_iter()
                .chain(strides)
                .map(Into::into)
                .collect();
            Values::from_elem(reinterpret(builder, self.buffer, ty, &numbers), 1)
        };
        converter.replace_with_parts(builder, op, &[&parts]);
        Ok(())
    }

    /// The buffer as a flat memref, and where in it an element is.
    fn locate(self, builder: &mut Builder, indices: &[Value]) -> (Value, Value) {
        let start = arith::index_value(builder, self.numbers[0]);
        let position =
            indices
                .iter()
                .zip(&self.numbers[1..])
                .fold(start, |position, (&index, &stride)| {
                    let stride = arith::index_value(builder, stride);
                    let step = arith::MulIOp::build(builder, index, stride);
                    arith::AddIOp::build(builder, position, step)
                });
        let flat = plain(builder, self.buffer.ty(builder), &[DYNAMIC]);
        (
            reinterpret(builder, self.buffer, flat, &[0.into(), 1.into()]),
            position,
        )
    }
}

fn on_buffer(builder: &mut Builder, converter: &mut Converter, op: Op) -> Result {
    let buffer = View::of(builder, converter, op, 0)?.buffer;
    builder.set_operand(op, 0, buffer);
    Ok(())
}

fn metadata(
    builder: &mut Builder,
    converter: &mut Converter,
    op: ExtractStridedMetadataOp,
) -> Result {
    let (mut view, shape) = (
        View::of(builder, converter, *op, 0)?,
        shape_of(builder, op.source(builder)).to_vec(),
    );
    if shape.contains(&DYNAMIC) {
        return Err(refusal(builder, *op, "a pointer does not tell its sizes"));
    }
    view.numbers
        .insert_many(1, shape.into_iter().map(Into::into));
    let numbers: Values = view
        .numbers
        .into_iter()
        .map(|number| arith::index_value(builder, number))
        .collect();
    converter.replace(builder, *op, [view.buffer].into_iter().chain(numbers));
    Ok(())
}

fn copy(builder: &mut Builder, _: &mut Converter, op: CopyOp) -> Result {
    let (source, target) = (op.source(builder), op.target(builder));
    let sized = [source, target]
        .into_iter()
        .find(|it| it.ty(builder).has_static_shape(builder))
        .unwrap_or(source);
    let sizes: Extents = shape_of(builder, sized)
        .iter()
        .map(|&size| size.into())
        .collect();
    scf::build_loop_nest(builder, &sizes, |builder, indices| {
        let element = memref::LoadOp::build(builder, source, indices);
        StoreOp::create(builder, element, target, indices);
    });
    builder.erase_op(*op);
    Ok(())
}
