//! The Toy dialect and MLIR's core dialects, declared in TableGen.
//!
//! Each module is one dialect: its `.td` files, the Rust generated from them, and the hooks that
//! they name. Other crates can include those files, as `"arith/Dialect.td"` and so on, by naming
//! this crate in `include_td!`.
//!
//! ```
//! use toy_ir::builtin::ModuleOp;
//! use toy_ir::{Builder, Context, InsertPoint, Ir, Location, Type};
//! use toy_opdefs::arith;
//!
//! let mut context = Context::new();
//! toy_opdefs::register_all(&mut context);
//! let mut ir = Ir::new(&context);
//! let module = ModuleOp::empty(&mut ir, Location::UNKNOWN);
//!
//! let builder = &mut Builder::new(&mut ir);
//! builder.move_to(InsertPoint::End(module.body(builder)));
//! let six = arith::integer(builder, Type::I32, 6);
//! let square = arith::MulIOp::build(builder, six, six);
//! let folded = builder.folded(square);
//! assert_eq!(arith::constant_i64(builder, folded), Some(36));
//! ```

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
