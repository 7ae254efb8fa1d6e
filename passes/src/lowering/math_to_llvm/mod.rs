//! `convert-math-to-llvm`, and the lowering of the math ops that MLIR's pass of that name leaves.

mod library;

use toy_ir::{Attr, Builder, Ir, Op, OpFlag, Result, Value, Values};
use toy_opdefs::{llvm, math};

use super::elementwise;
use super::llvm::State;
use crate::{Conversion, Converter, Pass, PassRun};

toy_ir::include_td!("src/lowering/math_to_llvm/Lower.td", crates = [toy_opdefs]);

impl Pass for ConvertMathToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        elementwise::fold_within(ir, op, math::dialect());
        let conversions = run.prepared(|| [false, true].map(|calls| self.conversion(calls)));
        // A pass that runs on one function cannot declare another.
        conversions[usize::from(op.has(ir, OpFlag::SymbolTable))].apply(ir, op)
    }
}

impl ConvertMathToLlvm {
    /// Of an op's lowerings, the first that applies is used.
    pub(super) fn conversion(&self, may_call: bool) -> Conversion<State> {
        let mut conversion = super::llvm::target(Conversion::partial());
        add_intrinsics(&mut conversion);
        if self.approximate_log1p {
            add_set(&mut conversion, "approximate");
        }
        add_near_zero(&mut conversion, may_call);
        conversion
    }
}

/// Adds a lowering for every math op.
pub(crate) fn populate(conversion: &mut Conversion<State>) {
    add_intrinsics(conversion);
    add_near_zero(conversion, true);
    add_set(conversion, "whole-program");
    library::populate(conversion);
}

fn add_set(conversion: &mut Conversion<State>, set: &str) {
    let patterns = patterns().filter(|pattern| pattern.set() == set);
    elementwise::add_declared(conversion, math::dialect(), patterns);
}

/// The functions that exist for their accuracy near zero, which `exp` and `log` alone would lose.
fn add_near_zero(conversion: &mut Conversion<State>, may_call: bool) {
    if may_call {
        library::add_call::<math::ExpM1Op>(conversion, "expm1");
        library::add_call::<math::Log1pOp>(conversion, "log1p");
    }
    add_set(conversion, "formula");
}

fn add_intrinsics(conversion: &mut Conversion<State>) {
    add_set(conversion, "intrinsic");
    elementwise::add(conversion, sine_and_cosine);
    elementwise::add(conversion, whole_power);
}

fn sine_and_cosine(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: math::SincosOp,
) -> Result<Values> {
    let (angle, flags) = (
        converter.adaptor(builder, op).operand(),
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
        let (adaptor, flags) = (
            converter.adaptor(builder, op),
            elementwise::fast_math_flags(op.fastmath(builder)),
        );
        Ok(llvm::PowIOp::create(builder, adaptor.lhs(), adaptor.rhs())
            .with_fastmath_flags(builder, flags)
            .res(builder))
    })
}

fn number_like(builder: &mut Builder, value: Value, number: f64) -> Value {
    let ty = value.ty(builder);
    elementwise::uniform(
        builder,
        ty,
        Attr::float(builder, ty.element_or_self(builder), number),
    )
}
