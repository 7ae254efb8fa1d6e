//! The passes over the `fixed` dialect.

mod cost;
mod lower;
mod precision;

use toy_ir::{Ir, Value};

pub use cost::cost;

use crate::fixed::NumberType;

toy_ir::include_td!("src/passes/Passes.td", crates = [toy_opdefs]);

/// How many bits of a fixed-point value lie after the point.
fn fraction(ir: &Ir, value: Value) -> u32 {
    NumberType::cast(ir, value.ty(ir)).map_or(0, |ty| ty.fraction(ir))
}
