//! The Toy dialect and MLIR's core dialects, declared in TableGen.
//!
//! Each module is one dialect, behind a default Cargo feature of its name: its `.td` files, the Rust generated from them, and the hooks that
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

// The dialects share helpers, of which any few leave some unused.
#![cfg_attr(not(feature = "all"), allow(unused))]

extern crate self as toy_opdefs;

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "dlti")]
pub mod dlti;
#[cfg(feature = "emitc")]
pub mod emitc;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
mod rules;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "memref")]
pub mod shaped;
mod syntax;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "toy")]
pub mod toy;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

use toy_ir::Context;

toy_ir::export_td!();

/// Registers every dialect of this crate whose feature is on.
pub fn register_all(context: &mut Context) {
    #[cfg(feature = "affine")]
    context.register(affine::dialect());
    #[cfg(feature = "arith")]
    context.register(arith::dialect());
    #[cfg(feature = "bufferization")]
    context.register(bufferization::dialect());
    #[cfg(feature = "cf")]
    context.register(cf::dialect());
    #[cfg(feature = "complex")]
    context.register(complex::dialect());
    #[cfg(feature = "dlti")]
    context.register(dlti::dialect());
    #[cfg(feature = "emitc")]
    context.register(emitc::dialect());
    #[cfg(feature = "func")]
    context.register(func::dialect());
    #[cfg(feature = "index")]
    context.register(index::dialect());
    #[cfg(feature = "linalg")]
    context.register(linalg::dialect());
    #[cfg(feature = "llvm")]
    context.register(llvm::dialect());
    #[cfg(feature = "math")]
    context.register(math::dialect());
    #[cfg(feature = "memref")]
    context.register(memref::dialect());
    #[cfg(feature = "scf")]
    context.register(scf::dialect());
    #[cfg(feature = "tensor")]
    context.register(tensor::dialect());
    #[cfg(feature = "toy")]
    context.register(toy::dialect());
    #[cfg(feature = "ub")]
    context.register(ub::dialect());
    #[cfg(feature = "vector")]
    context.register(vector::dialect());
}
