//! `lower-to-affine`. It knows an op's arithmetic only from its `Elementwise` pattern or its
//! `LoopLowering` interface.

use toy_ir::decl::LOWERING_SET;
use toy_ir::{
    Attr, Builder, Context, Diagnostic, InsertPoint, Ir, Op, OpFlag, Pattern, Result, Shape, Type,
    Value, Values,
};
use toy_opdefs::toy::{self, LoopBody, LoopLowering, LoopNest};
use toy_opdefs::{affine, arith, func, memref};

use super::LowerToAffine;
use crate::lowering::refusal::refusal;
use crate::{Conversion, Converter, Legality, Pass, PassRun};

/// The most elements that a constant stores one by one.
pub(super) const SMALL: usize = 64;
/// How many small buffers live for their whole block, which is where MLIR's tutorial puts them all.
/// Any other lives from its op to its last use, so that memory does not grow with the program.
const LONG_LIVED: usize = 16;
/// The most elements in one tensor.
const MAX_ELEMENTS: i64 = 1 << 40;

#[derive(Default)]
pub(super) struct State {
    long_lived: usize,
    globals: usize,
}

impl Pass for LowerToAffine {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        run.prepared(|| conversion(ir)).apply(ir, op)
    }
}

pub(super) fn conversion(context: &Context) -> Conversion<State> {
    let mut conversion = Conversion::partial();
    conversion
        .convert_types(|context, ty| match ty.shape(context) {
            _ if ty.is_memref(context) => Some(ty),
            Some(shape) if is_toy_tensor(context, ty) && ty.has_static_shape(context) => {
                Some(Type::memref(context, shape, Type::F64))
            }
            _ => None,
        })
        .mark_dialect(toy::dialect(), Legality::Illegal)
        .mark_with(|ir, print: toy::PrintOp| {
            if print.input(ir).ty(ir).is_memref(ir) {
                Legality::Legal
            } else {
                Legality::Illegal
            }
        })
        .add(function)
        .add(constant)
        .add(|builder, converter, op: toy::ReturnOp| {
            func::ReturnOp::create(builder, converter.operands());
            builder.erase_op(*op);
            Ok(())
        })
        .add(|builder, converter, op: toy::PrintOp| {
            builder.set_operands(*op, converter.operands());
            Ok(())
        })
        .add(|builder, converter, op: toy::CastOp| {
            converter.convert_types(builder, &op.result_types(builder))?;
            require_one_shape(builder, converter, *op, false)?;
            let input = converter.adaptor(builder, op).input();
            converter.replace(builder, *op, [input]);
            Ok(())
        })
        .add(|builder, _, op: toy::GenericCallOp| {
            Err(Diagnostic::error(
                op.location(builder),
                "calls must be inlined first",
            ))
        });
    conversion.add_declared(context.patterns(&format!("{LOWERING_SET}{}", toy::dialect().name())));
    for pattern in context.patterns(toy::ELEMENTWISE_SET) {
        if let Some(kind) = context.op_kind(pattern.root()) {
            conversion.add_for_kind(kind, move |builder, converter, op| {
                elementwise(builder, converter, op, pattern)
            });
        }
    }
    for kind in context
        .op_kinds()
        .filter(|kind| kind.has_trait("LoopLowering"))
    {
        conversion.add_for_kind(kind, |builder, converter, op| {
            let lowering = op
                .cast::<LoopLowering>(builder)
                .ok_or_else(|| refusal(builder, op, "its loops are not compiled in"))?;
            with_buffer(builder, converter, op, |builder, inputs, output| {
                lowering.lower_to_loops(builder, inputs, output);
                Ok(())
            })
        });
    }
    conversion
}

fn is_toy_tensor(context: &Context, ty: Type) -> bool {
    ty.is_tensor(context) && ty.element_type(context) == Some(Type::F64)
}

fn function(builder: &mut Builder, converter: &mut Converter<State>, op: toy::FuncOp) -> Result {
    let (inputs, results) = op
        .function_type(builder)
        .as_function(builder)
        .unwrap_or_default();
    let needs_inlining = |_| {
        refusal(
            builder,
            *op,
            "a function that is generic in its shapes must be inlined first",
        )
    };
    let inputs = converter
        .convert_types(builder, inputs)
        .map_err(needs_inlining)?;
    let results = converter
        .convert_types(builder, results)
        .map_err(needs_inlining)?;
    let lowered = func::FuncOp::create(
        builder,
        op.sym_name_attr(builder),
        Type::function(builder, &inputs, &results),
    );
    let (visibility, body, new_body) = (
        op.visibility(builder),
        op.body(builder),
        lowered.body(builder),
    );
    builder.set_visibility(*lowered, visibility);
    builder.move_blocks(body, new_body, None);
    builder.erase_op(*op);
    converter.state.long_lived = 0;
    new_body
        .entry(builder)
        .map_or(Ok(()), |entry| converter.convert_block(builder, entry))
}

fn constant(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: toy::ConstantOp,
) -> Result {
    let (context, value) = (builder.context().clone(), op.value(builder));
    let elements = value
        .as_dense(&context)
        .ok_or_else(|| refusal(builder, *op, "its value is not dense"))?;
    if converter.state.long_lived == LONG_LIVED {
        sink(builder, *op);
    }
    if elements.len() <= SMALL {
        return with_buffer(builder, converter, *op, |builder, _, output| {
            let shape = output.ty(builder).shape(&context).unwrap_or_default();
            for (position, element) in elements.attrs(&context).enumerate() {
                let element = arith::constant(builder, element);
                affine::store_at(
                    builder,
                    element,
                    output,
                    &indices_of(position as i64, shape),
                );
            }
            Ok(())
        });
    }
    if let Some(element) = elements.splat_value(&context) {
        return with_buffer(builder, converter, *op, |builder, _, output| {
            let element = arith::constant(builder, element);
            toy::fill(builder, output, |_, _| element);
            Ok(())
        });
    }
    let ty = converter.convert_type(builder, op.result(builder).ty(builder))?;
    let table = op
        .nearest_symbol_table(builder)
        .ok_or_else(|| refusal(builder, *op, "there is no module to hold its data"))?;
    let name = table.unused_symbol_name(builder, "__constant", &mut converter.state.globals);
    let top = op
        .ancestors(builder)
        .find(|ancestor| ancestor.parent(builder) == Some(table))
        .unwrap_or(*op);
    let module = &mut builder.at(InsertPoint::Before(top));
    let global = memref::GlobalOp::create(module, name, ty)
        .with_constant(module, true)
        .with_initial_value(module, value);
    module.set_visibility(*global, toy_ir::Visibility::Private);
    let buffer = memref::GetGlobalOp::build(builder, ty, name);
    converter.replace(builder, *op, [buffer]);
    Ok(())
}

/// Moves a constant down to its first use. Canonicalization gathers constants at the top, where all
/// their buffers would be live at once.
fn sink(ir: &mut Ir, constant: Op) {
    let block = InsertPoint::Before(constant).block(ir);
    let first = constant
        .result_at(ir, 0)
        .users(ir)
        .try_fold(None, |first: Option<Op>, user| {
            let user = block.ancestor_of(ir, user)?;
            Some(
                first
                    .filter(|first| first.is_before(ir, user))
                    .or(Some(user)),
            )
        });
    if let Some(Some(first)) = first {
        ir.move_op(constant, InsertPoint::Before(first));
    }
}

/// The indices of the element at `position` in row-major order.
fn indices_of(mut position: i64, shape: &[i64]) -> Shape {
    let mut indices = Shape::from(shape);
    for index in indices.iter_mut().rev() {
        (*index, position) = (position % *index, position / *index);
    }
    indices
}

fn elementwise(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: Op,
    pattern: Pattern,
) -> Result {
    let body = LoopBody::of(builder, op, pattern)?;
    let shape = buffer_type(builder, converter, op)?
        .shape(builder)
        .map(Shape::from);
    if op.kind(builder).annotation("Loops").is_none() {
        require_one_shape(builder, converter, op, true)?;
    }
    let mut nest = LoopNest::of(builder, op)?;
    if nest.bounds.is_empty() && nest.start.is_none() {
        // With no operand to say otherwise, one element fills any shape.
        nest.bounds = shape.clone().unwrap_or_default();
        nest.result = (0..nest.bounds.len()).collect();
    }
    let is_toy = |buffer: &Value| buffer.ty(builder).element_type(builder) == Some(Type::F64);
    if Some(nest.result_shape()) != shape || !converter.operands().iter().all(is_toy) {
        return Err(refusal(
            builder,
            op,
            "its operands and its result do not fit its loops",
        ));
    }
    with_buffer(builder, converter, op, |builder, inputs, output| {
        if let Some(start) = nest.start {
            let start = arith::constant(builder, Attr::float(builder, Type::F64, start));
            toy::fill(builder, output, |_, _| start);
        }
        affine::build_loop_nest(builder, &nest.bounds, |builder, indices| {
            let pick =
                |subscripts: &[usize]| subscripts.iter().map(|&it| indices[it]).collect::<Values>();
            let operands = inputs.iter().zip(&nest.operands);
            let elements: Values = operands
                .map(|(&input, it)| affine::load(builder, input, &pick(it)))
                .collect();
            let so_far = nest
                .start
                .map(|_| affine::load(builder, output, &pick(&nest.result)));
            let element = body.build(builder, &elements, so_far)?;
            affine::store(builder, element, output, &pick(&nest.result));
            Ok(())
        })
    })
}

/// Checks that the indices of the result of `op` are those of each of its operands, which a
/// declaration need not promise. If the op `spreads` them, those of rank 0 fit too.
fn require_one_shape(ir: &Ir, converter: &Converter<State>, op: Op, spreads: bool) -> Result {
    let result = op.result_at(ir, 0).ty(ir);
    for (index, buffer) in converter.operands().iter().enumerate() {
        let buffer = buffer.ty(ir);
        let fits = buffer.shape(ir) == result.shape(ir) || spreads && buffer.rank(ir) == Some(0);
        if !fits || buffer.element_type(ir) != Some(Type::F64) {
            let (operand, result) = (op.operand(ir, index).ty(ir).display(ir), result.display(ir));
            return Err(refusal(
                ir,
                op,
                format_args!(
                    "operand #{index}, a '{operand}', must have the shape of the result, a '{result}'"
                ),
            ));
        }
    }
    Ok(())
}

/// Replaces `op` with a new buffer, which `fill` fills from the buffers of its operands.
fn with_buffer(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: Op,
    fill: impl FnOnce(&mut Builder, &[Value], Value) -> Result,
) -> Result {
    let ty = buffer_type(builder, converter, op)?;
    let result = op.result_at(builder, 0);
    let Some(count) = ty
        .element_count(builder)
        .filter(|&count| count <= MAX_ELEMENTS)
    else {
        return Err(refusal(
            builder,
            op,
            format_args!("a tensor has at most {MAX_ELEMENTS} elements"),
        ));
    };
    let block = InsertPoint::Before(op).block(builder);
    let is_long_lived = count as usize <= SMALL && converter.state.long_lived < LONG_LIVED;
    converter.state.long_lived += usize::from(is_long_lived);
    let start = if is_long_lived {
        InsertPoint::start(builder, block)
    } else {
        InsertPoint::Before(op)
    };
    let buffer = memref::AllocOp::build(&mut builder.at(start), ty, &[], &[]);
    if let Some(last) = last_use(builder, op, result) {
        let end = if is_long_lived {
            InsertPoint::before_terminator(builder, block)
        } else {
            InsertPoint::after(builder, last)
        };
        memref::DeallocOp::create(&mut builder.at(end), buffer);
    }
    fill(builder, converter.operands(), buffer)?;
    converter.replace(builder, op, [buffer]);
    Ok(())
}

/// The type of the buffer for the result of `op`.
fn buffer_type(ir: &Ir, converter: &mut Converter<State>, op: Op) -> Result<Type> {
    match op.result_types(ir)[..] {
        [ty] if is_toy_tensor(ir, ty) => converter
            .convert_type(ir, ty)
            .map_err(|_| refusal(ir, op, "its shape must be inferred first")),
        _ => Err(refusal(
            ir,
            op,
            "it must have one result, a tensor of 'f64'",
        )),
    }
}

/// The last op in the block of `op` that needs its result; none if the result may outlive that.
fn last_use(ir: &Ir, op: Op, result: Value) -> Option<Op> {
    let block = op.block(ir)?;
    let keeps_hold = |user: Op| {
        user.kind(ir).dialect() != toy::dialect().name()
            || user.is::<toy::CastOp>(ir)
            || user.has(ir, OpFlag::Terminator)
    };
    result.users(ir).try_fold(op, |last, user| {
        let user = block.ancestor_of(ir, user).filter(|_| !keeps_hold(user))?;
        Some(if last.is_before(ir, user) { user } else { last })
    })
}
