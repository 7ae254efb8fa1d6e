//! MLIR's bytecode. [`Bytecode`] writes it, and [`parse_source`](crate::text::parse_source) reads it
//! as it does text.
//!
//! ```
//! use toy_ir::bytecode::Bytecode;
//! use toy_ir::text::{ParseOptions, parse_source};
//! use toy_ir::{Context, Ir, Source};
//!
//! let (mut ir, options) = (Ir::new(&Context::new()), ParseOptions::default());
//! let module = parse_source(&mut ir, &Source::new("in.mlir", "module @m {}"), &options)?;
//! let mut bytes = Vec::new();
//! Bytecode::new(&ir, module)?.write(&mut bytes)?;
//!
//! let copy = parse_source(&mut ir, &Source::new("in.mlirbc", bytes), &options)?;
//! assert_eq!(copy.display(&ir).to_string(), module.display(&ir).to_string());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A file is a header and some sections. Most are tables, of strings, op names, attributes, types and
//! properties, to which the ops refer by number. The common builtin attributes and types are binary,
//! and all others are their text.

mod format;
mod read;
mod use_order;
mod write;

pub(crate) use format::MAGIC;
pub(crate) use read::read;
pub use write::Bytecode;
