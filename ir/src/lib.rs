//! MLIR's IR in Rust: ops, types, attributes, text, verifier and rewriter.

extern crate self as toy_ir;

pub mod affine;
mod arena;
mod attrs;
mod builder;
mod constraint;
mod context;
mod diagnostic;
mod dominance;
mod hooks;
mod infer;
mod interim;
mod location;
mod nesting;
mod number;
mod op_kind;
mod parametric;
mod pattern;
mod source;
mod symbols;
pub mod text;
mod types;

pub use arena::{
    Block, Change, Definition, InsertPoint, Ir, Mapping, Op, OpState, Region, Results, Use, Value,
    Values, Walk,
};
pub use attrs::*;
pub use builder::Builder;
pub use context::{Context, Dialect, STACK_SIZE};
pub use diagnostic::{Diagnostic, Result, Severity, closest_name};
pub use dominance::{Dominance, DominatorTree};
pub use hooks::*;
pub use interim::verify;
pub use location::{Location, LocationKind};
pub use nesting::{Child, Nesting};
pub use number::*;
pub use op_kind::{Annotation, DeclaredOp, OpKind, OpView};
pub use parametric::{Parameter, Parametric};
pub use pattern::{Bound, Match, Pattern};
pub use source::{Source, Sources};
pub use symbols::Visibility;
pub use toy_decl::{EffectKind, OpFlag};
pub use types::*;

#[doc(hidden)]
pub use toy_decl as decl;
