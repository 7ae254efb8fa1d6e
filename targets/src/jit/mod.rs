//! Runs the `llvm` dialect in this process, by way of Cranelift.
//!
//! An [`Engine`] compiles modules once, and their functions are then called as often as needed.
//! `toy_opt::engine` has one that takes other dialects too. [`run`] is for a whole program: it calls
//! one entry function, on a thread with a large stack.
//!
//! ```
//! # use toy_ir::text::{ParseOptions, parse_source};
//! # use toy_ir::{Context, Ir, Source};
//! # let mut context = Context::new();
//! # toy_opdefs::register_all(&mut context);
//! # let mut ir = Ir::new(&context);
//! use toy_targets::jit::{self, ResultKind, Returned, RunOptions};
//!
//! let text = "llvm.func @main() -> i32 {
//!   %0 = llvm.mlir.constant(42 : i32) : i32
//!   llvm.return %0 : i32
//! }";
//! # let module = parse_source(&mut ir, &Source::new("in.mlir", text), &ParseOptions::default())?;
//! let mut options = RunOptions::default();
//! options.result = ResultKind::I32;
//! assert_eq!(jit::run(&ir, module, &options)?, Returned::I32(42));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(unsafe_code)]

mod engine;
mod execute;
mod function;
mod guard;
mod heap;
mod host;
mod memref;
mod runtime;
mod signature;
mod unit;
mod value;
mod watch;

use std::path::PathBuf;

use toy_ir::{Attr, Diagnostic, Ir, Op, Result, Type};
use toy_opdefs::llvm::FuncOp;

pub use engine::{Engine, EngineOptions};
pub use function::Function;
pub use host::HostFunction;
pub use memref::{Buffer, View, ViewMut};
pub use signature::{Signature, Signatures};
pub use value::{Arguments, Element, Results};

/// What to run, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// The function to call, which takes no arguments. The default is `main`.
    pub entry: String,
    /// What that function returns.
    pub result: ResultKind,
    /// Whether to spend more time compiling, for faster code.
    pub optimize: bool,
    /// Libraries in which to look for external symbols, before the built-in helpers, libc and libm.
    pub shared_libraries: Vec<PathBuf>,
    /// Whether a fault on any thread of this process is the program's. That suits a process that
    /// does nothing else. Otherwise only threads that have run the program's own code count.
    pub claim_all_threads: bool,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            entry: "main".to_owned(),
            result: ResultKind::default(),
            optimize: false,
            shared_libraries: Vec::new(),
            claim_all_threads: false,
        }
    }
}

/// The type of an entry function's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResultKind {
    /// It has none.
    #[default]
    Void,
    /// `i32`.
    I32,
    /// `i64`.
    I64,
    /// `f32`.
    F32,
    /// `f64`.
    F64,
}

/// What an entry function returned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Returned {
    /// Nothing.
    Void,
    /// An `i32`.
    I32(i32),
    /// An `i64`.
    I64(i64),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// Nothing, because the reader of standard output went away, as `head` does.
    OutputClosed,
}

/// Compiles a verified `module` of the `llvm` dialect, calls its entry function, and flushes C's
/// standard output.
///
/// The program is native code with all the rights of this process, and no sandbox: run only what
/// you would link. The first call installs handlers for the signals that faults raise; they pass on
/// those of threads that are not the program's. If the program takes the address of one of its
/// functions, its memory is never freed, since a thread or an exit handler may still call that.
///
/// # Errors
///
/// Before anything runs: an entry function that is missing or of another type, a symbol or library
/// that is not found, and an op or type that the JIT does not support. Afterwards: a trap, a stack
/// overflow, a bad access or an abort. What such a program had from `malloc` is not freed. If it
/// takes the address of a function, or the fault is on another thread, its threads stay too.
pub fn run(ir: &Ir, module: Op, options: &RunOptions) -> Result<Returned> {
    let entry = entry_function(ir, module, options)?;
    let watch = watch::Watch::new(options.claim_all_threads);
    let engine = Engine::for_program(ir, module, entry, watch, options)?;
    execute::call(engine, watch, options)
}

fn entry_function(ir: &Ir, module: Op, options: &RunOptions) -> Result<FuncOp> {
    let name = &options.entry;
    let definition = |op: Op| op.cast::<FuncOp>(ir).filter(|op| !op.is_external(ir));
    let symbol = module.symbol(ir, Attr::string(ir, name));
    let Some(entry) = symbol.and_then(definition) else {
        let ops = module.regions(ir).iter().flat_map(|region| region.ops(ir));
        let names = ops.filter_map(|op| definition(op)?.symbol_name(ir)?.as_str(ir));
        let message = format!("entry point not found: no 'llvm.func' defines '{name}'");
        let error = Diagnostic::error(symbol.unwrap_or(module).location(ir), message);
        return Err(error.with_suggestion(name, names));
    };
    let refuse = |problem: &str| {
        let message = format!("entry point '{name}' must {problem}");
        Err(Diagnostic::error(entry.location(ir), message))
    };
    let signature = entry.signature(ir);
    if !signature.inputs(ir).is_empty() {
        return refuse("take no arguments");
    }
    let result = signature.result(ir);
    let (matches, expected) = match options.result {
        ResultKind::Void => (signature.returned(ir).is_none(), "return nothing"),
        ResultKind::I32 => (result == Type::I32, "return i32"),
        ResultKind::I64 => (result == Type::I64, "return i64"),
        ResultKind::F32 => (result == Type::F32, "return f32"),
        ResultKind::F64 => (result == Type::F64, "return f64"),
    };
    if matches {
        return Ok(entry);
    }
    let actual = match signature.returned(ir) {
        None => "void".to_owned(),
        Some(_) if [Type::I32, Type::I64, Type::F32, Type::F64].contains(&result) => {
            result.display(ir).to_string()
        }
        Some(_) => return refuse(expected),
    };
    let advice = format!("toy-runner calls it with --entry-point-result={actual}");
    refuse(expected).map_err(|error: Diagnostic| error.with_hint(entry.location(ir), advice))
}
