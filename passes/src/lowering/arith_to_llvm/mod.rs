//! `convert-arith-to-llvm`. The one-to-one lowerings are declared; the rest are here.

use std::cmp::Ordering;

use smallvec::smallvec;
use toy_ir::{Attr, Builder, FloatKind, Int, Ir, Op, Result, Type, Value, Values};
use toy_opdefs::{arith, llvm};

use super::llvm::{Options, State};
use super::{arith_expand, elementwise};
use crate::lowering::refusal::refusal;
use crate::{Conversion, Converter, Pass, PassRun};

toy_ir::include_td!("src/lowering/arith_to_llvm/Lower.td", crates = [toy_opdefs]);

impl Pass for ConvertArithToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        elementwise::fold_within(ir, op, arith::dialect());
        Options::with_index_bitwidth(self.index_bitwidth).run(ir, op, run, populate)
    }

    fn check_options(&self) -> Result<(), String> {
        Options::check_index_bitwidth(self.index_bitwidth)
    }
}

pub(crate) fn populate(conversion: &mut Conversion<State>) {
    elementwise::add_declared(
        conversion,
        arith::dialect(),
        patterns().chain(arith_expand::divisions()),
    );
    conversion.add(constant).add(select).add(bitcast);
    elementwise::add(conversion, add_with_carry);
    elementwise::add(conversion, |builder, converter, op: arith::IndexCastOp| {
        resize(builder, converter, *op, llvm::SExtOp::build)
    });
    elementwise::add(
        conversion,
        |builder, converter, op: arith::IndexCastUIOp| {
            resize(builder, converter, *op, llvm::ZExtOp::build)
        },
    );
    elementwise::add(
        conversion,
        |builder, converter, op: arith::MulSIExtendedOp| {
            multiply_wide(builder, *op, converter.operands(), llvm::SExtOp::build)
        },
    );
    elementwise::add(
        conversion,
        |builder, converter, op: arith::MulUIExtendedOp| {
            multiply_wide(builder, *op, converter.operands(), llvm::ZExtOp::build)
        },
    );
}

/// Builds a sign or a zero extension.
type Extend = fn(&mut Builder, Type, Value) -> Value;

fn constant(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: arith::ConstantOp,
) -> Result {
    if converter.state.spares(*op) {
        return Ok(());
    }
    let ty = elementwise::result_type(builder, converter, *op)?;
    let constant = llvm::ConstantOp::create(builder, ty, op.value(builder));
    let attributes = op.attribute_dictionary(builder);
    builder.set_attribute_dictionary(*constant, attributes);
    converter.replace_with_op(builder, *op, *constant);
    Ok(())
}

fn select(builder: &mut Builder, converter: &mut Converter<State>, op: arith::SelectOp) -> Result {
    elementwise::by_rows(builder, converter, *op, |builder, converter| {
        let adaptor = converter.adaptor(builder, op);
        Ok(smallvec![llvm::SelectOp::build(
            builder,
            adaptor.condition(),
            adaptor.true_value(),
            adaptor.false_value()
        )])
    })
}

/// Memrefs of any elements have one descriptor, and the floats that LLVM lacks are integers anyway.
fn bitcast(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: arith::BitcastOp,
) -> Result {
    elementwise::by_rows(builder, converter, *op, |builder, converter| {
        let (value, ty) = (
            converter.adaptor(builder, op).in_(),
            elementwise::result_type(builder, converter, *op)?,
        );
        Ok(smallvec![if value.ty(builder) == ty {
            value
        } else {
            llvm::BitcastOp::build(builder, ty, value)
        }])
    })
}

pub(super) fn resize(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: Op,
    extend: Extend,
) -> Result<Values> {
    let (value, ty) = (
        converter.operands()[0],
        elementwise::result_type(builder, converter, op)?,
    );
    let [from, to] = [op.operand(builder, 0), op.result_at(builder, 0)]
        .map(|value| value.ty(builder).element_or_self(builder));
    let (from, to) = (
        converter.convert_type(builder, from)?,
        converter.convert_type(builder, to)?,
    );
    Ok(smallvec![
        match to.int_width(builder).cmp(&from.int_width(builder)) {
            Ordering::Equal => value,
            _ if op.operand(builder, 0).ty(builder).is_memref(builder) => {
                return Err(refusal(
                    builder,
                    op,
                    "the elements of a memref cannot change their width in place",
                ));
            }
            Ordering::Less => llvm::TruncOp::build(builder, ty, value),
            Ordering::Greater => extend(builder, ty, value),
        }
    ])
}

/// The integer to convert to the type of `result`. LLVM converts to `bf16` through `f32`, which
/// rounds twice. So the bits that an `f32` lacks are first dropped, and noted in the last that it has.
fn fit_for_bf16(builder: &mut Builder, value: Value, result: Value, is_signed: bool) -> Value {
    let (ty, kept) = (value.ty(builder), FloatKind::F32.precision());
    let element = ty.element_or_self(builder);
    if result.ty(builder).element_or_self(builder) != Type::BF16
        || element.int_width(builder) <= Some(kept)
    {
        return value;
    }
    let [one, ones, kept] = [1, -1, kept.into()]
        .map(|number| elementwise::uniform(builder, ty, Attr::integer(builder, element, number)));
    let magnitude = if is_signed {
        llvm::AbsOp::build(builder, value, 0)
    } else {
        value
    };
    let magnitude = llvm::OrOp::build(builder, magnitude, one);
    let zeros = llvm::CountLeadingZerosOp::build(builder, magnitude, 0);
    let significant = llvm::LShrOp::build(builder, ones, zeros);
    let mask = llvm::LShrOp::build(builder, significant, kept);
    let dropped = llvm::AndOp::build(builder, value, mask);
    // This carries into the last bit that is kept, unless all that is dropped is zero.
    let carry = llvm::AddOp::build(builder, dropped, mask);
    let marked = llvm::OrOp::build(builder, value, carry);
    let rest = llvm::XOrOp::build(builder, mask, ones);
    llvm::AndOp::build(builder, marked, rest)
}

fn add_with_carry(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: arith::AddUIExtendedOp,
) -> Result<Values> {
    let adaptor = converter.adaptor(builder, op);
    let pair = llvm::UAddWithOverflowOp::build(builder, adaptor.lhs(), adaptor.rhs());
    Ok(elementwise::fields(builder, pair))
}

fn multiply_wide(
    builder: &mut Builder,
    op: Op,
    operands: &[Value],
    extend: Extend,
) -> Result<Values> {
    let ty = operands[0].ty(builder);
    let width = ty
        .element_or_self(builder)
        .int_width(builder)
        .expect("the operands are integers");
    if width == 0 {
        return Ok(smallvec![operands[0]; 2]);
    }
    if 2 * width > Int::MAX_WIDTH {
        return Err(refusal(
            builder,
            op,
            "the product is wider than any integer type",
        ));
    }
    let wide_element = Type::integer(builder, 2 * width);
    let wide = ty.with_element_type(builder, wide_element);
    let [left, right] = [operands[0], operands[1]].map(|operand| extend(builder, wide, operand));
    let product = llvm::MulOp::build(builder, left, right);
    let low = llvm::TruncOp::build(builder, ty, product);
    let places = elementwise::uniform(
        builder,
        wide,
        Attr::integer(builder, wide_element, width.into()),
    );
    let shifted = llvm::LShrOp::build(builder, product, places);
    Ok(smallvec![low, llvm::TruncOp::build(builder, ty, shifted)])
}
