//! The descriptors that TableGen declarations compile to.
//!
//! `toy-tblgen` builds these values from records. The macro writes them out as Rust statics, and
//! `--load-dialect` uses them as they are, so a compiled dialect and a loaded one are the same data
//! and one engine in `toy-ir` serves both.
//!
//! Invariants:
//! - A descriptor is plain data, apart from [`Hook::run`].
//! - Constant types and attributes are spelled as MLIR text ([`Literal`]).
//! - Ops, types and attributes refer to each other by their full name, such as `arith.addi`.
//!
//! ```
//! use toy_decl::{OpFlag, OpFlags};
//!
//! let flags = OpFlags::default().with(OpFlag::Terminator);
//! assert!(flags.has(OpFlag::Terminator) && !flags.has(OpFlag::Commutative));
//! ```
//!
//! This crate is plumbing between the project's own crates and has no stable interface.

mod dialect;
mod flags;
mod format;
mod hook;
mod message;
mod name;
mod op;
mod pass;
mod pattern;
mod predicate;

pub use dialect::*;
pub use flags::*;
pub use format::*;
pub use hook::*;
pub use message::*;
pub use name::*;
pub use op::*;
pub use pass::*;
pub use pattern::*;
pub use predicate::*;

/// A type or an attribute in MLIR's syntax, such as `i1` or `256 : i64`.
pub type Literal = &'static str;

/// Declares descriptor types, each of which can be written out as a Rust constant.
macro_rules! descriptors {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, databake::Bake)]
        #[databake(path = toy_decl)]
        $item
    )*};
}
use descriptors;
