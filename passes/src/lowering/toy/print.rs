//! The loops of `toy.print`, whatever then writes the text.

use crate::lowering::llvm::{LlvmConverter, RuntimeFunction};
use toy_ir::{Attr, Builder, DYNAMIC, Result, Shape, Type, Value, Values};
use toy_opdefs::llvm::{self as llvm_ops, FunctionType};
use toy_opdefs::toy::PrintOp;
use toy_opdefs::{arith, memref, scf};

/// One piece of the output.
pub(crate) enum Printed {
    /// An `f64`, to be written as by `"%f "`.
    Element(Value),
    Newline,
}

/// Replaces a print of a ranked memref with `scf` loops, in which `write` builds each piece.
pub(crate) fn expand_print(
    builder: &mut Builder,
    op: PrintOp,
    write: &mut dyn FnMut(&mut Builder, Printed) -> Result,
) -> Result {
    let buffer = op.input(builder);
    let shape = Shape::from(buffer.ty(builder).shape(builder).unwrap_or_default());
    let size = |(&size, dimension): (&i64, i64)| match size {
        DYNAMIC => {
            let dimension = arith::index(builder, dimension);
            memref::DimOp::build(builder, buffer, dimension)
        }
        _ => arith::index(builder, size),
    };
    let sizes: Values = shape.iter().zip(0..).map(size).collect();
    let steps = [arith::index(builder, 0), arith::index(builder, 1)];
    rows(builder, buffer, steps, &sizes, &mut Values::new(), write)?;
    builder.erase_op(*op);
    Ok(())
}

fn rows(
    builder: &mut Builder,
    buffer: Value,
    [zero, one]: [Value; 2],
    sizes: &[Value],
    indices: &mut Values,
    write: &mut dyn FnMut(&mut Builder, Printed) -> Result,
) -> Result {
    let Some((&size, inner)) = sizes.split_first() else {
        let element = memref::LoadOp::build(builder, buffer, indices);
        let element = without_nan_sign(builder, element);
        return write(builder, Printed::Element(element));
    };
    let counted = scf::ForOp::create_with_body(builder, [zero, size, one], &[]);
    indices.push(counted.induction_variable(builder));
    let body = &mut builder.at_end(counted.body(builder));
    rows(body, buffer, [zero, one], inner, indices, write)?;
    if !inner.is_empty() {
        write(body, Printed::Newline)?;
    }
    scf::YieldOp::create(body, &[]);
    Ok(())
}

/// `printf` shows the sign of a NaN, which depends on the processor and on what was optimized.
fn without_nan_sign(builder: &mut Builder, element: Value) -> Value {
    let nan = Attr::float(builder, Type::F64, f64::from_bits(0x7FF8 << 48));
    let nan = arith::constant(builder, nan);
    let is_nan = arith::CmpFOp::build(builder, arith::CmpFPredicate::Uno, element, element);
    arith::SelectOp::build(builder, is_nan, nan, element)
}

/// `toy.print` as calls of `printf` in the `llvm` dialect.
pub(super) fn to_printf(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: PrintOp,
) -> Result {
    let ty = FunctionType::new(builder, Type::I32, &[llvm_ops::pointer(builder)], true);
    let printf = RuntimeFunction::declare(builder, "printf", ty)?;
    expand_print(builder, op, &mut |builder, piece| {
        match piece {
            Printed::Element(element) => {
                let format = converter.state.string(builder, "frmt_spec", b"%f ")?;
                printf.call(builder, converter, &[format, element])
            }
            Printed::Newline => {
                let format = converter.state.string(builder, "nl", b"\n")?;
                printf.call(builder, converter, &[format])
            }
        };
        Ok(())
    })
}
