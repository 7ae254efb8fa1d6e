//! Translates the `llvm` dialect to machine code, by way of Cranelift.
//!
//! The translation knows nothing of where the code goes. A [`Linker`] does: the JIT's puts it in this
//! process, and that of object files leaves addresses to the system's linker.

mod abi;
mod attributes;
mod compile;
mod constant;
mod layout;
pub(crate) mod machine;
mod program;
pub(crate) mod support;
mod translate;

use cranelift_codegen::CompiledCode;
use cranelift_codegen::ir::Signature;
use cranelift_module::{FuncId, Module};
use toy_ir::{Ir, Location, Op, Result};
use toy_opdefs::llvm::{FuncOp, GlobalOp};

pub(crate) use program::{Program, Settings, exports, failure, symbol_name};
pub(crate) use translate::{Leaf, UNREACHABLE};

/// Holds the code and data of a program, and knows what lies outside it.
pub(crate) trait Linker {
    /// Where the code goes.
    fn code(&mut self) -> &mut dyn Module;

    /// Makes a place for a function with a body.
    fn declare(
        &mut self,
        ir: &Ir,
        function: FuncOp,
        is_exported: bool,
        signature: &Signature,
    ) -> Result<FuncId>;

    /// Makes a place for a global.
    fn allocate(&mut self, ir: &Ir, global: &Global) -> Result<Storage>;

    /// Finds a function or global that the module only declares.
    fn import(&mut self, ir: &Ir, symbol: Op) -> Result<Option<Import>>;

    /// Finds a function of libm or of [`support`].
    fn library_function(&mut self, name: &str) -> Option<Leaf>;

    /// Takes note of the code made for `op`. Its source locations index `locations`.
    fn compiled(
        &mut self,
        ir: &Ir,
        op: Op,
        id: FuncId,
        code: &CompiledCode,
        locations: &[Location],
    );
}

/// A global that the module defines.
pub(crate) struct Global<'a> {
    pub(crate) op: GlobalOp,
    pub(crate) is_exported: bool,
    pub(crate) size: u64,
    pub(crate) alignment: u64,
    pub(crate) contents: Contents<'a>,
}

/// What a global holds at first.
pub(crate) enum Contents<'a> {
    Zeros,
    /// What this writes into zeroed memory of its size.
    Constant(&'a dyn Fn(&mut [u8]) -> Result),
    /// Zeros, until its initializer has run.
    Computed,
}

/// Where a global is.
pub(crate) struct Storage {
    /// Its address, or for a `thread_local` one what leads to this thread's copy.
    pub(crate) address: Leaf,
    /// The address at which its initializer stores.
    pub(crate) first_value: Leaf,
}

/// What a declaration stands for.
pub(crate) enum Import {
    Address(Leaf),
    /// A Rust function, which [`support::CALL_HOST`] calls if it is given this number.
    Host(usize),
}
