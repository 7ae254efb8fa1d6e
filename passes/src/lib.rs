//! The pass manager, the rewrite and conversion drivers, and the project's passes.
//!
//! | To | See |
//! |---|---|
//! | Run passes | [`Pipeline`], [`PassManager`], [`Registry`] |
//! | Write a pass | [`Pass`], [`FnPass`] |
//! | Rewrite to a fixed point | [`Patterns`], [`apply_greedily`] |
//! | Lower one dialect to another | [`Conversion`], [`TypeConverter`] |
//! | Use the project's passes | [`transforms`], which know no op by name; [`affine`]; [`lowering`] |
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
mod analysis;
mod conversion;
mod id_set;
pub mod lowering;
mod manager;
mod rewrite;
pub mod transforms;

pub use conversion::{Conversion, Converter, Legality, TypeConverter};
pub use manager::{
    FnPass, Member, Observer, Outcome, Pass, PassManager, PassRun, Pipeline, PipelineError, Place,
    Registry, Report, Step,
};
pub use rewrite::{GreedyOptions, Patterns, RegionSimplification, apply_greedily};

/// Registers every pass of this crate.
pub fn register_all(registry: &mut Registry) {
    lowering::register(registry);
    transforms::register(registry);
    affine::register(registry);
}

toy_ir::debug_by_name!(Conversion<S> where S, Converter<'_, S> where S, Patterns, TypeConverter);
toy_ir::debug_by_name!(PassManager<'_>, PassRun<'_>, Pipeline, Registry, FnPass);
toy_ir::debug_by_name!(Member<'_>, Step<'_>);
