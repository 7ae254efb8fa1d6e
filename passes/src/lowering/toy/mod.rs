//! The lowering of the `toy` dialect.

mod affine;

toy_ir::include_td!("src/lowering/toy/Passes.td");
