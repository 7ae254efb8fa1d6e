//! `toy-opt`, `toyc` and their sibling tools, and the driver behind them as a library.
//!
//! A crate with a dialect of its own gets an `-opt` tool from [`Driver`], and a language server from
//! `LanguageServer`, which needs the feature `lsp`. A program that compiles and calls code as it runs
//! uses the module `engine`, which needs the feature `jit`.
//!
//! ```
//! let driver = toy_opt::Driver::new("my-opt")
//!     .dialect(toy_opdefs::arith::dialect()) // Your dialects go here,
//!     .pass::<toy_passes::transforms::Cse>(); // and your passes here.
//! # let _main = || -> std::process::ExitCode {
//! driver.main()
//! # };
//! ```

mod driver;
#[cfg(all(feature = "jit", unix))]
pub mod engine;
mod lower;
mod native;
#[cfg(all(feature = "jit", unix))]
#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod tblgen;
mod tool;
#[doc(hidden)]
pub mod toyc;
#[doc(hidden)]
pub mod translate;

pub use driver::Driver;
pub use lower::lower_to_llvm;
pub use toy_driver::{LoadWarning, Loader};
#[cfg(feature = "lsp")]
pub use toy_lsp::LanguageServer;
