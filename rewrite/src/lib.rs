//! The pass manager, the rewrite and conversion drivers, and the passes that know no dialect.
//!
//! `toy-passes` has all of this too, beside the passes on the project's own dialects.
//!
//! | To | See |
//! |---|---|
//! | Run passes | [`Pipeline`], [`PassManager`], [`Registry`] |
//! | Write a pass | [`Pass`], [`FnPass`] |
//! | Rewrite to a fixed point | [`Patterns`], [`apply_greedily`] |
//! | Lower one dialect to another | [`Conversion`], [`TypeConverter`] |
//! | Canonicalize, inline and the like | [`transforms`] |
//! | Solve a dataflow problem | `dataflow`, with the Cargo feature of that name |

pub mod analysis;
mod conversion;
#[cfg(feature = "dataflow")]
pub mod dataflow;
mod greedy;
mod id_set;
mod manager;
pub mod transforms;

pub use conversion::{Conversion, Converter, Legality, TypeConverter};
pub use greedy::{GreedyOptions, Patterns, RegionSimplification, apply_greedily};
pub use manager::{
    FnPass, Member, Observer, Outcome, Pass, PassManager, PassRun, Pipeline, PipelineError, Place,
    Populate, Registry, Report, Step,
};

toy_ir::debug_by_name!(Conversion<S> where S, Converter<'_, S> where S, Patterns, TypeConverter);
toy_ir::debug_by_name!(PassManager<'_>, PassRun<'_>, Pipeline, Registry, FnPass);
toy_ir::debug_by_name!(Member<'_>, Step<'_>);
