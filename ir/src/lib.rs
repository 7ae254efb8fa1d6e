//! MLIR's IR in Rust: ops, types, attributes, text, verifier and rewriter.
//!
//! This is the crate that a dialect needs. It knows only [`builtin`]; `toy-opdefs` has the others.
//!
//! | To | See |
//! |---|---|
//! | Declare a dialect | [`include_td!`], and the hooks [`Verify`], [`Fold`] and [`Canonicalize`] |
//! | Hold types, attributes and dialects | [`Context`], [`Type`], [`Attr`] |
//! | Hold and inspect IR | [`Ir`], and the handles [`Op`], [`Value`], [`Block`] and [`Region`] |
//! | Make and change IR | [`Builder`] |
//! | Read, check and write it | [`text::parse_source`], [`verify`], [`text::print_op`], [`bytecode::Bytecode`] |
//! | Report a fault | [`Diagnostic`], [`Sources`] |
//!
//! # Example
//!
//! With this in `doc/Clock.td`:
//!
//! ```text
#![doc = include_str!("../doc/Clock.td")]
//! ```
//!
//! ```
//! use toy_ir::text::{ParseOptions, parse_source};
//! use toy_ir::{Context, Ir, Source};
//!
//! mod clock {
//!     toy_ir::include_td!("doc/Clock.td");
//! }
//!
//! let mut context = Context::new();
//! context.register(clock::dialect());
//! let mut ir = Ir::new(&context);
//!
//! let source = Source::new("now.mlir", r#"%now = clock.now in "Oslo""#);
//! let module = parse_source(&mut ir, &source, &ParseOptions::default())?;
//! toy_ir::verify(&ir, module)?;
//!
//! let now: clock::NowOp = module.walk(&ir).find_map(|op| op.cast(&ir)).unwrap();
//! assert_eq!(now.zone(&ir), "Oslo");
//! now.set_zone(&mut ir, "Lima");
//! assert_eq!(now.display(&ir).to_string(), r#"%0 = clock.now in "Lima""#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

extern crate self as toy_ir;

mod adaptor;
pub mod affine;
mod arena;
mod attrs;
mod builder;
pub mod builtin;
pub mod bytecode;
mod constraint;
mod context;
#[cfg(feature = "dataflow")]
pub mod dataflow;
mod debug;
mod diagnostic;
mod dominance;
mod effects;
mod equivalence;
mod evaluate;
mod fold;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod generated;
mod hooks;
mod infer;
pub mod interfaces;
mod kind_cache;
#[doc(hidden)]
pub mod lint;
mod location;
mod missing;
mod mixed;
mod models;
mod natives;
mod nesting;
mod number;
mod op_kind;
mod parametric;
mod pass;
mod pattern;
mod property;
mod source;
mod spares;
mod stack;
mod symbols;
pub mod text;
mod types;
mod verify;

pub use adaptor::{Adaptable, OperandGroups};
pub use arena::{
    Block, Change, Definition, InsertPoint, Ir, Mapping, Op, OpState, Region, Results, Shift, Use,
    Value, Values, Walk,
};
pub use attrs::*;
pub use builder::Builder;
pub use context::{Context, Dialect, STACK_SIZE};
pub use diagnostic::{Diagnostic, Result, Severity};
pub use dominance::{Dominance, DominatorTree};
pub use effects::{Effect, Effects};
pub use evaluate::Evaluator;
pub use fold::FoldOutcome;
pub use hooks::*;
pub use kind_cache::KindCache;
pub use location::{Location, LocationKind};
#[doc(hidden)]
pub use missing::{Missing, MissingKind};
pub use mixed::OpFoldResult;
pub use models::View;
pub use natives::Native;
pub use nesting::{Child, Nesting};
pub use number::*;
pub use op_kind::{Annotation, DeclaredOp, OpKind, OpView};
pub use parametric::{Parameter, Parametric};
pub use pass::{DeclaredPass, OptionValue};
pub use pattern::{Bound, Match, Pattern, Retyping};
pub use property::IntoProperty;
pub use source::{Source, Sources};
pub use symbols::Visibility;
#[doc(inline)]
pub use toy_decl::{EffectKind, OpFlag};
#[doc(inline)]
pub use toy_macros::{export_td, include_td};
pub use types::*;
pub use verify::{verify, verify_all, verify_outer};

/// The crate whose `SmallVec` holds short lists, such as [`Values`] and [`Types`].
#[doc(no_inline)]
pub use smallvec;

#[doc(hidden)]
pub use toy_decl::{self as decl, closest_name};
