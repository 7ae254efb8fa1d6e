//! The passes that know the project's dialects, [`affine`], [`loops`], [`memref`], [`linalg`], [`bufferization`] and
//! [`lowering`], and with them all of `toy-rewrite`: the [`PassManager`], the drivers, and the [`transforms`] that know no dialect.
//!
//! ```
//! use toy_ir::text::{ParseOptions, parse_source};
//! use toy_ir::{Context, Ir, Source};
//! use toy_passes::{PassManager, Pipeline, Registry};
//!
//! let (mut context, mut registry) = (Context::new(), Registry::new());
//! toy_opdefs::register_all(&mut context);
//! toy_passes::register_all(&mut registry);
//!
//! let text = "func.func @zero(%x: i32) -> i32 {
//!   %0 = arith.subi %x, %x : i32
//!   return %0 : i32
//! }";
//! let mut ir = Ir::new(&context);
//! let module = parse_source(&mut ir, &Source::new("in.mlir", text), &ParseOptions::default())?;
//! toy_ir::verify(&ir, module)?;
//!
//! let pipeline = Pipeline::parse("func.func(canonicalize,cse)", &registry, &context)?;
//! PassManager::new(&registry).run(&pipeline, &mut ir, module)?;
//! assert!(module.display(&ir).to_string().contains("arith.constant 0 : i32"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod affine;
pub mod analysis;
pub mod bufferization;
pub mod linalg;
pub mod loops;
pub mod lowering;
pub mod memref;
pub mod optimize;

pub use toy_rewrite::*;

/// Registers every pass of this crate.
pub fn register_all(registry: &mut Registry) {
    lowering::register(registry);
    transforms::register(registry);
    dataflow::transforms::register(registry);
    registry.register::<optimize::Optimize>();
    registry.register::<optimize::OptimizeLoops>();
    affine::register(registry);
    loops::register(registry);
    bufferization::register(registry);
    linalg::register(registry);
    memref::register(registry);
}
