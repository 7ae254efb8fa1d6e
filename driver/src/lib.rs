//! An `-opt` tool with every flag of `toy-opt`, and only the dialects and passes that you give it.
//!
//! It builds much sooner than the crate `toy-opt`, whose `Driver` starts with all of the project's.
//!
//! ```
//! let driver = toy_driver::Driver::new("my-opt")
//!     .dialect(toy_ir::builtin::dialect()) // Your dialects go here,
//!     .pass::<toy_rewrite::transforms::Cse>(); // and your passes here.
//! # let _main = || -> std::process::ExitCode {
//! driver.main()
//! # };
//! ```

#[cfg(feature = "load")]
mod load;
mod opt;
#[doc(hidden)]
#[allow(missing_docs, missing_debug_implementations)]
pub mod tool;

#[cfg(feature = "load")]
pub use load::{LoadWarning, Loader};
pub use opt::Driver;
