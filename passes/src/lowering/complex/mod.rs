//! The lowerings of the `complex` dialect.
//!
//! Declared formulas reduce each op to `arith` and `math` ops between `complex.re`, `complex.im` and
//! `complex.create`. Then a number becomes a structure for LLVM, or [two floats](split) for C.

mod floats;
pub(super) mod split;

use toy_ir::{Builder, Ir, Op, OpFlag, Result, Type, Value};
use toy_opdefs::{arith, complex, llvm};

use super::llvm::{LlvmConverter, State};
use super::{arith_to_llvm, elementwise, math_to_llvm};
use crate::lowering::refusal::refusal;
use crate::{Conversion, Pass, PassRun};

toy_ir::include_td!("src/lowering/complex/Passes.td", crates = [toy_opdefs]);

impl Pass for ConvertComplexToStandard {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion = Conversion::<()>::partial();
            populate_formulas(&mut conversion);
            conversion
        });
        conversion.apply(ir, op)
    }
}

impl Pass for ConvertComplexToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversions = run.prepared(|| {
            [false, true].map(|may_call| {
                let mut conversion =
                    math_to_llvm::ConvertMathToLlvm::default().conversion(may_call);
                arith_to_llvm::populate(&mut conversion);
                populate(&mut conversion);
                conversion
            })
        });
        // Of the arith and math ops, only those that the formulas make are lowered.
        let dialect = complex::dialect().name();
        let others = op.walk(ir).filter(|it| it.kind(ir).dialect() != dialect);
        let state = &mut State::sparing(others);
        conversions[usize::from(op.has(ir, OpFlag::SymbolTable))].apply_with(ir, op, state)
    }
}

/// Adds the patterns that leave only constants, and the ops that make and take apart a number.
pub(super) fn populate_formulas<S>(conversion: &mut Conversion<S>) {
    for pattern in patterns() {
        let kind = complex::dialect()
            .ops()
            .find(|it| it.name() == pattern.root());
        let kind = kind.expect("the root is a complex op");
        conversion.add_for_kind(kind, move |builder, converter, op| {
            elementwise::require_kind(builder, op, kind)?;
            let found = pattern
                .try_match(builder, op)
                .ok_or_else(|| refusal(builder, op, "its parts are too narrow to compute with"))?;
            let values = found.build(builder)?;
            converter.replace(builder, op, values);
            Ok(())
        });
    }
    conversion.add(|builder, _, op| bitcast(builder, op));
}

/// Adds a lowering to `llvm` for every op. It needs those of `arith` and `math` beside it.
pub(super) fn populate(conversion: &mut Conversion<State>) {
    populate_formulas(conversion);
    conversion
        .add(|builder, converter, op: complex::ReOp| part(builder, converter, *op, 0))
        .add(|builder, converter, op: complex::ImOp| part(builder, converter, *op, 1))
        .add(create)
        .add(constant);
}

fn part(builder: &mut Builder, converter: &mut LlvmConverter, op: Op, index: i64) -> Result {
    let part = llvm::ExtractValueOp::build(builder, converter.operands()[0], &[index]);
    converter.replace(builder, op, [part]);
    Ok(())
}

fn create(builder: &mut Builder, converter: &mut LlvmConverter, op: complex::CreateOp) -> Result {
    let ty = elementwise::result_type(builder, converter, *op)?;
    let mut number = llvm::PoisonOp::build(builder, ty);
    for (index, &part) in (0..).zip(converter.operands()) {
        number = llvm::InsertValueOp::build(builder, number, part, &[index]);
    }
    converter.replace(builder, *op, [number]);
    Ok(())
}

fn constant(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: complex::ConstantOp,
) -> Result {
    let (ty, parts) = (
        elementwise::result_type(builder, converter, *op)?,
        op.value(builder),
    );
    let number = llvm::ConstantOp::build(builder, ty, parts);
    converter.replace(builder, *op, [number]);
    Ok(())
}

/// The real part is the low half of the bits.
fn bitcast(builder: &mut Builder, op: complex::BitcastOp) -> Result {
    let (operand, to) = (op.operand(builder), op.result(builder).ty(builder));
    let from = operand.ty(builder);
    if from == to {
        builder.replace_op(*op, [operand]);
        return Ok(());
    }
    let (pair, scalar) = if from.as_complex(builder).is_some() {
        (from, to)
    } else {
        (to, from)
    };
    let has_bits = scalar.is_float(builder) || scalar.is_signless_integer(builder);
    let part = pair
        .as_complex(builder)
        .filter(|it| has_bits && it.is_float(builder));
    let Some((part, width)) = part.and_then(|it| Some((it, it.bit_width(builder)?))) else {
        let reason = "it needs parts that are floats, and a float or a signless integer";
        return Err(refusal(builder, *op, reason));
    };
    let [half, whole] = [width, 2 * width].map(|width| Type::integer(builder, width));
    let places = arith::integer(builder, whole, width.into());
    let result = if from == pair {
        let parts = [complex::ReOp::build, complex::ImOp::build].map(|it| it(builder, operand));
        let halves = parts.map(|part| same_bits(builder, part, half));
        let [low, high] = halves.map(|bits| arith::ExtUIOp::build(builder, whole, bits));
        let high = arith::ShLIOp::build(builder, high, places);
        let bits = arith::OrIOp::build(builder, low, high);
        same_bits(builder, bits, to)
    } else {
        let low = same_bits(builder, operand, whole);
        let high = arith::ShRUIOp::build(builder, low, places);
        let halves = [low, high].map(|bits| arith::TruncIOp::build(builder, half, bits));
        let [real, imaginary] = halves.map(|bits| same_bits(builder, bits, part));
        complex::CreateOp::build(builder, to, real, imaginary)
    };
    builder.replace_op(*op, [result]);
    Ok(())
}

fn same_bits(builder: &mut Builder, value: Value, ty: Type) -> Value {
    if value.ty(builder) == ty {
        value
    } else {
        arith::BitcastOp::build(builder, ty, value)
    }
}
