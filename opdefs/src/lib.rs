//! The Toy dialect and MLIR's core dialects, declared in TableGen.
//!
//! Each module is one dialect: its `.td` files, the Rust generated from them, and the hooks that
//! they name. Other crates can include those files, as `"arith/Dialect.td"` and so on, by naming
//! this crate in `include_td!`.

extern crate self as toy_opdefs;

pub mod affine;
pub mod arith;
pub mod cf;
pub mod emitc;
pub mod func;
pub mod llvm;
pub mod math;
pub mod memref;
mod rules;
pub mod scf;
mod syntax;
pub mod toy;
pub mod ub;

use toy_ir::Context;

toy_ir::export_td!();

/// Registers every dialect of this crate.
pub fn register_all(context: &mut Context) {
    context.register(affine::dialect());
    context.register(arith::dialect());
    context.register(cf::dialect());
    context.register(emitc::dialect());
    context.register(func::dialect());
    context.register(llvm::dialect());
    context.register(math::dialect());
    context.register(memref::dialect());
    context.register(scf::dialect());
    context.register(toy::dialect());
    context.register(ub::dialect());
}
