//! `lower-fixed`.

use toy_ir::{Attr, Builder, Ir, Op, Result, Type, Value};
use toy_opdefs::arith;
use toy_passes::{Conversion, Converter, Legality, Pass, PassRun};

use super::{LowerFixed, fraction, patterns};
use crate::fixed::{self, FromFloatOp, NumberType, ToFloatOp};

impl Pass for LowerFixed {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        run.prepared(conversion).apply(ir, op)
    }
}

fn conversion() -> Conversion {
    let mut conversion = Conversion::partial();
    conversion
        .mark_dialect(fixed::dialect(), Legality::Illegal)
        .convert_types(|context, ty| Some(NumberType::cast(context, ty).map_or(ty, |_| Type::I64)))
        .add_declared(patterns())
        .add(from_float)
        .add(to_float);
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

/// The number of steps in 1, for the type of `value`.
fn scale(builder: &mut Builder, value: Value) -> Value {
    let steps = f64::from(fraction(builder, value)).exp2();
    arith::constant(builder, Attr::float(builder, Type::F64, steps))
}
