//! The `ub` dialect: poison values and unreachable code.

use toy_ir::{Attr, Context};

toy_ir::include_td!("src/ub/Dialect.td");

/// Whether the constant is poison throughout.
pub fn is_poison(context: &Context, constant: Attr) -> bool {
    PoisonAttr::cast(context, constant).is_some()
}
