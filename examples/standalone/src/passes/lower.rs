//! `lower-fixed`.

use toy_ir::{Attr, Builder, Ir, Op, Result, Type, Types, Value};
use toy_opdefs::arith;
use toy_passes::{Conversion, Converter, Legality, Pass, PassRun};

use super::{LowerFixed, fraction, patterns};
use crate::fixed::{self, FromFloatOp, HullOp, NumberType, PointOp, RangeType, ToFloatOp, WidthOp};

impl Pass for LowerFixed {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        run.prepared(conversion).apply(ir, op)
    }
}

fn conversion() -> Conversion {
    let mut conversion = Conversion::partial();
    conversion
        .mark_dialect(fixed::dialect(), Legality::Illegal)
        .convert_structure()
        .add_declared(patterns())
        .add(from_float)
        .add(to_float)
        .add(point)
        .add(hull)
        .add(width);
    conversion
        .types()
        .add(|_, context, ty| NumberType::cast(context, ty).map(|_| Types::from_elem(Type::I64, 1)))
        .add(|_, context, ty| RangeType::cast(context, ty).map(|_| Types::from_elem(Type::I64, 2)));
    conversion
}

fn from_float(builder: &mut Builder, converter: &mut Converter, op: FromFloatOp) -> Result {
    let scale = scale(builder, op.result(builder));
    let scaled = arith::MulFOp::build(builder, op.input(builder), scale);
    let steps = arith::FPToSIOp::build(builder, Type::I64, scaled);
    converter.replace(builder, *op, [steps]);
    Ok(())
}

fn to_float(builder: &mut Builder, converter: &mut Converter, op: ToFloatOp) -> Result {
    let scale = scale(builder, op.input(builder));
    let steps = arith::SIToFPOp::build(builder, Type::F64, converter.operand(op.input(builder)));
    let float = arith::DivFOp::build(builder, steps, scale);
    converter.replace(builder, *op, [float]);
    Ok(())
}

fn point(builder: &mut Builder, converter: &mut Converter, op: PointOp) -> Result {
    let steps = op.steps(builder);
    converter.replace_with_parts(builder, *op, &[&[steps, steps]]);
    Ok(())
}

fn hull(builder: &mut Builder, converter: &mut Converter, op: HullOp) -> Result {
    let [lhs, rhs] = [op.lhs(builder), op.rhs(builder)].map(|range| converter.parts(range));
    let least = arith::MinSIOp::build(builder, lhs[0], rhs[0]);
    let greatest = arith::MaxSIOp::build(builder, lhs[1], rhs[1]);
    converter.replace_with_parts(builder, *op, &[&[least, greatest]]);
    Ok(())
}

fn width(builder: &mut Builder, converter: &mut Converter, op: WidthOp) -> Result {
    let ends = converter.parts(op.range(builder));
    let width = arith::SubIOp::build(builder, ends[1], ends[0]);
    converter.replace(builder, *op, [width]);
    Ok(())
}

/// The number of steps in 1, for the type of `value`.
fn scale(builder: &mut Builder, value: Value) -> Value {
    let steps = f64::from(fraction(builder, value)).exp2();
    arith::constant(builder, Attr::float(builder, Type::F64, steps))
}
