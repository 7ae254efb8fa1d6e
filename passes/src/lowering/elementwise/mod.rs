//! What the lowerings of element-wise ops to the llvm dialect share.
//!
//! A lowering that is added here sees only scalars and vectors of one dimension, and floats that
//! LLVM can compute with. Other vectors are taken apart first.

mod vectors;

use toy_ir::{
    Attr, Builder, Context, DeclaredOp, Dialect, FoldOutcome, Ir, Op, OpKind, Pattern, Result,
    Type, Value, Values,
};
use toy_opdefs::{arith, llvm};

pub(super) use vectors::{by_lanes, result_type};

use super::llvm::State;
use crate::lowering::refusal::refusal;
use crate::{Conversion, Converter};

/// Adds a lowering of the ops `T`, which gives the values that replace their results.
pub(super) fn add<T: DeclaredOp>(
    conversion: &mut Conversion<State>,
    lower: impl Fn(&mut Builder, &mut Converter<State>, T) -> Result<Values> + Send + Sync + 'static,
) {
    conversion.add(move |builder, converter, op: T| {
        require_native_floats(builder, converter, op.op())?;
        by_rows(builder, converter, op.op(), |builder, converter| {
            lower(builder, converter, op)
        })
    });
}

/// Adds the patterns, whose roots are ops of `dialect`. Discardable attributes go to the op that
/// takes the root's place.
pub(super) fn add_declared(
    conversion: &mut Conversion<State>,
    dialect: Dialect,
    patterns: impl Iterator<Item = Pattern>,
) {
    for pattern in patterns {
        let kind = dialect.ops().find(|kind| kind.name() == pattern.root());
        let kind = kind.expect("the root is of the dialect");
        conversion.add_for_kind(kind, move |builder, converter, op| {
            require_kind(builder, op, kind)?;
            require_native_floats(builder, converter, op)?;
            by_rows(builder, converter, op, |builder, converter| {
                let found = pattern.try_match(builder, op);
                let mut found = found
                    .ok_or_else(|| refusal(builder, op, "LLVM has no such op for these types"))?;
                found.map_values(|value| converter.convert_value(builder, value).unwrap_or(value));
                let values = found.build(builder)?;
                let attributes = op.attribute_dictionary(builder);
                if let Some(new) = values[0].defining_op(builder) {
                    builder.set_attribute_dictionary(new, attributes);
                }
                Ok(values)
            })
        });
    }
}

/// Replaces `op` with what `lower` gives or, if LLVM lacks its vectors, with an op for each row.
pub(super) fn by_rows(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: Op,
    lower: impl FnOnce(&mut Builder, &mut Converter<State>) -> Result<Values>,
) -> Result {
    if converter.state.spares(op) {
        return Ok(());
    }
    let ty = op.result_at(builder, 0).ty(builder);
    let values = if ty.is_vector(builder) && ty.rank(builder) != Some(1) {
        vectors::unroll_rows(builder, converter, op)?
    } else {
        lower(builder, converter)?
    };
    converter.replace(builder, op, values);
    Ok(())
}

/// Folds the ops of `dialect` within `root`, as MLIR does before it converts an op.
pub(super) fn fold_within(ir: &mut Ir, root: Op, dialect: Dialect) {
    let ops: Vec<Op> = root
        .walk(ir)
        .skip(1)
        .filter(|op| op.kind(ir).dialect() == dialect.name())
        .collect();
    for op in ops {
        while Builder::new(ir).fold(op) == FoldOutcome::Changed {}
    }
    if ir.may_have_ops_of("affine") {
        toy_opdefs::affine::legalize_symbols(ir, root);
    }
}

/// Builds a constant of a scalar or vector type whose every element is `value`.
pub(super) fn uniform(builder: &mut Builder, ty: Type, value: Attr) -> Value {
    let value = Attr::splat(builder, ty, value).unwrap_or(value);
    llvm::ConstantOp::build(builder, ty, value)
}

/// The two fields of the structure `pair`.
pub(super) fn fields(builder: &mut Builder, pair: Value) -> Values {
    (0..2)
        .map(|index| llvm::ExtractValueOp::build(builder, pair, &[index]))
        .collect()
}

pub(super) fn fast_math(context: &Context, flags: Attr) -> Attr {
    let flags = arith::FastMathFlagsAttr::cast(context, flags).map(|flags| flags.value(context));
    *llvm::FastmathFlagsAttr::new(
        context,
        flags.map_or(llvm::FastmathFlags::NONE, fast_math_flags),
    )
}

pub(super) fn fast_math_flags(flags: arith::FastMathFlags) -> llvm::FastmathFlags {
    use arith::FastMathFlags as From;
    use llvm::FastmathFlags as To;
    const PAIRS: [(From, To); 7] = [
        (From::REASSOC, To::REASSOC),
        (From::NNAN, To::NNAN),
        (From::NINF, To::NINF),
        (From::NSZ, To::NSZ),
        (From::ARCP, To::ARCP),
        (From::CONTRACT, To::CONTRACT),
        (From::AFN, To::AFN),
    ];
    PAIRS
        .iter()
        .filter(|(from, _)| flags.contains(*from))
        .fold(To::NONE, |all, (_, to)| all | *to)
}

/// Both dialects give `nsw` and `nuw` the same bits.
pub(super) fn overflow(context: &Context, flags: Attr) -> Attr {
    let bits = arith::IntegerOverflowFlagsAttr::cast(context, flags)
        .map_or(0, |flags| flags.value(context).value());
    Attr::integer(context, Type::I32, bits as i64)
}

/// Patterns are found by name, and a user's dialect may have replaced ours.
pub(super) fn require_kind(ir: &Ir, op: Op, kind: OpKind) -> Result {
    if op.kind(ir) != kind {
        return Err(refusal(ir, op, "no pattern converts it"));
    }
    Ok(())
}

/// A float type that LLVM lacks is converted to an integer, which can only be moved about.
fn require_native_floats(ir: &Ir, converter: &mut Converter<State>, op: Op) -> Result {
    for value in op.operands(ir).iter().copied().chain(op.results(ir)) {
        let element = value.ty(ir).element_or_self(ir);
        if element.is_float(ir) && converter.convert_type(ir, element)? != element {
            return Err(refusal(
                ir,
                op,
                format_args!("LLVM cannot compute with '{}'", element.display(ir)),
            ));
        }
    }
    Ok(())
}
