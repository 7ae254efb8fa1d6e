//! MLIR's IR in Rust: ops, types, attributes, text, verifier and rewriter.

extern crate self as toy_ir;

pub mod affine;
mod arena;
mod attrs;
mod builder;
pub mod builtin;
mod constraint;
mod context;
mod diagnostic;
mod dominance;
mod effects;
mod equivalence;
mod fold;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod generated;
mod hooks;
mod infer;
pub mod interfaces;
mod location;
mod nesting;
mod number;
mod op_kind;
mod parametric;
mod pass;
mod pattern;
mod source;
mod symbols;
pub mod text;
mod types;
mod verify;

pub use arena::{
    Block, Change, Definition, InsertPoint, Ir, Mapping, Op, OpState, Region, Results, Use, Value,
    Values, Walk,
};
pub use attrs::*;
pub use builder::Builder;
pub use context::{Context, Dialect, STACK_SIZE};
pub use diagnostic::{Diagnostic, Result, Severity, closest_name};
pub use dominance::{Dominance, DominatorTree};
pub use effects::{Effect, Effects};
pub use fold::FoldOutcome;
#[doc(inline)]
pub use generated::IntoProperty;
pub use hooks::*;
pub use location::{Location, LocationKind};
pub use nesting::{Child, Nesting};
pub use number::*;
pub use op_kind::{Annotation, DeclaredOp, OpKind, OpView};
pub use parametric::{Parameter, Parametric};
pub use pass::{DeclaredPass, OptionValue};
pub use pattern::{Bound, Match, Pattern};
pub use source::{Source, Sources};
pub use symbols::Visibility;
pub use toy_decl::{EffectKind, OpFlag};
pub use toy_macros::{export_td, include_td};
pub use types::*;
pub use verify::{verify, verify_all, verify_outer};

#[doc(hidden)]
pub use toy_decl as decl;
