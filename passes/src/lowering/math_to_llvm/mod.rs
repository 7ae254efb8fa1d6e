//! `convert-math-to-llvm`, and the lowering of the math ops that MLIR's pass of that name leaves.

mod library;

use toy_ir::{Attr, Builder, Ir, Op, Result, Value, Values};
use toy_opdefs::{llvm, math};

use super::elementwise;
use super::llvm::State;
use crate::{Conversion, Converter, Pass, PassRun};

toy_ir::include_td!("src/lowering/math_to_llvm/Lower.td", crates = [toy_opdefs]);

impl Pass for ConvertMathToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        elementwise::fold_within(ir, op, math::dialect());
        let left_out: &[_] = if self.approximate_log1p {
            &["whole-program"]
        } else {
            &["whole-program", "log1p"]
        };
        super::llvm::run(ir, op, run, |conversion| {
            add_intrinsics(conversion, left_out)
        })
    }
}

/// Adds a lowering for every math op.
pub(crate) fn populate(conversion: &mut Conversion<State>) {
    add_intrinsics(conversion, &["expm1", "log1p"]);
    library::populate(conversion);
}

/// Adds the lowerings to intrinsics, less the declared sets that are `left_out`.
fn add_intrinsics(conversion: &mut Conversion<State>, left_out: &[&str]) {
    let patterns = patterns().filter(|pattern| !left_out.contains(&pattern.set()));
    elementwise::add_declared(conversion, math::dialect(), patterns);
    elementwise::add(conversion, sine_and_cosine);
    elementwise::add(conversion, whole_power);
}

fn sine_and_cosine(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: math::SincosOp,
) -> Result<Values> {
    let (angle, flags) = (
        converter.operands()[0],
        elementwise::fast_math_flags(op.fastmath(builder)),
    );
    let pair = llvm::SincosOp::create(builder, angle).with_fastmath_flags(builder, flags);
    Ok(elementwise::fields(builder, pair.res(builder)))
}

/// LLVM's intrinsic takes one exponent for all lanes.
fn whole_power(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: math::FPowIOp,
) -> Result<Values> {
    elementwise::by_lanes(builder, converter, *op, |builder, converter| {
        let (operands, flags) = (
            converter.operands(),
            elementwise::fast_math_flags(op.fastmath(builder)),
        );
        Ok(llvm::PowIOp::create(builder, operands[0], operands[1])
            .with_fastmath_flags(builder, flags)
            .res(builder))
    })
}

fn one_like(builder: &mut Builder, value: Value) -> Value {
    let ty = value.ty(builder);
    elementwise::uniform(
        builder,
        ty,
        Attr::float(builder, ty.element_or_self(builder), 1.0),
    )
}
