//! Back ends: LLVM IR text, C, and a JIT and object files by way of Cranelift.
//!
//! [`to_llvm_ir`] and the modules `jit` and `object`, which need the feature `jit`, take the `llvm` dialect.
//! [`to_c`] takes `emitc`. The passes `lower-to-llvm` and `lower-to-emitc` lead there.
//!
//! ```
//! use toy_ir::text::{ParseOptions, parse_source};
//! use toy_ir::{Context, Ir, Source};
//!
//! let mut context = Context::new();
//! toy_opdefs::register_all(&mut context);
//! let mut ir = Ir::new(&context);
//! let text = "llvm.func @main() -> i32 {
//!   %0 = llvm.mlir.constant(42 : i32) : i32
//!   llvm.return %0 : i32
//! }";
//! let module = parse_source(&mut ir, &Source::new("in.mlir", text), &ParseOptions::default())?;
//! toy_ir::verify(&ir, module)?;
//! assert!(toy_targets::to_llvm_ir(&ir, module)?.contains("ret i32 42"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod c;
#[cfg(all(feature = "jit", unix))]
pub mod jit;
mod llvm_ir;
#[cfg(feature = "jit")]
#[cfg_attr(not(unix), allow(dead_code, unused_imports))] // Parts of it serve only the JIT.
mod native;
#[cfg(feature = "jit")]
pub mod object;

pub use c::{COptions, to_c};
pub use llvm_ir::{LlvmOptions, to_llvm_ir, to_llvm_ir_with};
