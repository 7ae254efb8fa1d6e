//! The `math` dialect: the functions of a C library, and counts of bits.

mod fold;

toy_ir::include_td!("src/math/Dialect.td");
