//! Prints a vector by printing its elements.

use toy_ir::{Builder, Ir, OpFoldResult, Result, Value, Values};
use toy_opdefs::vector::{self, ExtractOp, PrintOp, PrintPunctuation};
use toy_opdefs::{arith, scf};

use super::build::{dims, element, extract, positions};
use super::rewrites::add;
use crate::Conversion;

/// A longer row is printed by a loop.
const MAX_UNROLLED: i64 = 8;

pub(super) fn populate(conversion: &mut Conversion) {
    add(
        conversion,
        |ir: &Ir, op: PrintOp| op.source(ir).is_some_and(|it| it.ty(ir).is_vector(ir)),
        print_vector,
    );
}

fn emit(builder: &mut Builder, scalar: Option<Value>, punctuation: PrintPunctuation) {
    PrintOp::create(builder, scalar).with_punctuation(builder, punctuation);
}

fn print_row(builder: &mut Builder, row: Value) {
    let (ty, lanes) = (element(builder, row), dims(builder, row).first().copied());
    let Some(lanes) = lanes else {
        let only = extract(builder, row, &[]);
        return emit(builder, Some(only), PrintPunctuation::NoPunctuation);
    };
    let unrolled = if lanes.is_scalable || lanes.size > MAX_UNROLLED {
        1
    } else {
        lanes.size
    };
    let print = |builder: &mut Builder, lane: OpFoldResult| {
        if lane != OpFoldResult::Static(0) {
            emit(builder, None, PrintPunctuation::Comma);
        }
        let (numbers, operands) = OpFoldResult::split(&[lane]);
        let element = ExtractOp::build(builder, ty, row, &operands, &numbers[..]);
        emit(builder, Some(element), PrintPunctuation::NoPunctuation);
    };
    (0..unrolled).for_each(|lane| print(builder, lane.into()));
    if lanes.is_scalable || unrolled < lanes.size {
        let [one, mut count] = [1, lanes.size].map(|number| arith::index(builder, number));
        if lanes.is_scalable {
            let scale = vector::VectorScaleOp::build(builder);
            count = arith::MulIOp::build(builder, scale, count);
        }
        scf::ForOp::create_with(builder, [one, count, one], &[], |builder, lane, _| {
            print(builder, lane.into());
            []
        });
    }
}

fn print_vector(builder: &mut Builder, op: PrintOp) -> Result<Values> {
    let vector = op
        .source(builder)
        .ok_or_else(|| builder.error("it prints no vector"))?;
    let shape = dims(builder, vector);
    let outer = &shape[..shape.len().saturating_sub(1)];
    for position in positions(builder, outer)? {
        let opened = position
            .iter()
            .rev()
            .take_while(|&&index| index == 0)
            .count();
        let closed = position
            .iter()
            .zip(outer)
            .rev()
            .take_while(|(index, dim)| **index + 1 == dim.size)
            .count();
        if opened < position.len() {
            emit(builder, None, PrintPunctuation::Comma);
        }
        (0..=opened).for_each(|_| emit(builder, None, PrintPunctuation::Open));
        let row = if shape.is_empty() {
            vector
        } else {
            extract(builder, vector, &position)
        };
        print_row(builder, row);
        (0..=closed).for_each(|_| emit(builder, None, PrintPunctuation::Close));
    }
    match op.punctuation(builder) {
        // That would be a bare `vector.print`, which is read back with the next op's result as its operand.
        PrintPunctuation::Newline => {
            PrintOp::create(builder, None).with_string_literal(builder, "\n");
        }
        other => emit(builder, None, other),
    }
    Ok(Values::new())
}
