//! FileCheck and a lit-style RUN-line runner, as a library.
//!
//! [`FileCheck`] gives the verdicts of LLVM 22's tool of that name:
//!
//! ```
//! use filecheck_rs::{FileCheck, Options};
//!
//! let text = "CHECK: [[SUM:%.+]] = add\nCHECK-NEXT: return [[SUM]]";
//! let checks = FileCheck::parse("checks", text, &Options::default())?;
//! assert!(checks.check("output", "%0 = add\nreturn %0").is_ok());
//! assert!(checks.check("output", "%0 = add\nreturn %1").is_err());
//! # Ok::<(), filecheck_rs::Error>(())
//! ```
//!
//! [`lit::Suite`] runs a folder of files that carry their own `RUN:` lines.

mod check;
mod cli;
pub mod lit;
mod regex;
mod source;

pub use check::{Error, FileCheck, Options};
pub use cli::run_command_line;
