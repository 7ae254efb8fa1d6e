//! A JIT for your own program: add modules of any dialects that have a way down, and call their
//! functions from Rust. `docs/embedding.md` is the guide.
//!
//! ```
//! use toy_ir::text::{ParseOptions, parse_source};
//! use toy_ir::{Context, Ir, Source};
//! use toy_opt::engine::Engine;
//!
//! let mut context = Context::new();
//! toy_opdefs::register_all(&mut context);
//! let mut ir = Ir::new(&context);
//! let text = "func.func @at(%all: memref<?xf64>, %i: index) -> f64 {
//!   %x = memref.load %all[%i] : memref<?xf64>
//!   return %x : f64
//! }";
//! let module = parse_source(&mut ir, &Source::new("in.mlir", text), &ParseOptions::default())?;
//!
//! let mut engine = Engine::new(&Default::default())?;
//! // SAFETY: `at` only reads, and is called with an index that exists.
//! unsafe { engine.add(&mut ir, module)? };
//! let at = engine.function::<(&[f64], usize), f64>("at")?;
//! assert_eq!(at.call((&[1.5, 2.5], 1)), 2.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod signatures;

use toy_ir::{Ir, Op, Result};
use toy_passes::Registry;
use toy_targets::jit;
pub use toy_targets::jit::{
    Arguments, Buffer, Element, EngineOptions, Function, HostFunction, Results, Signature, View,
    ViewMut,
};

/// Lowers and compiles modules, whose functions can then be called.
///
/// A name that a module only declares is looked for among the registered functions and the public
/// symbols of earlier modules, of which the latest counts, and then in the libraries. Dropping the
/// engine frees its code, its globals, and what its code has allocated and not freed.
#[derive(Debug)]
pub struct Engine {
    jit: jit::Engine,
    registry: Registry,
    optimize: bool,
}

impl Engine {
    /// An engine that lowers the project's dialects, and those that declare a way down to them.
    ///
    /// # Errors
    ///
    /// If the JIT cannot run on this machine, or a library cannot be loaded.
    pub fn new(options: &EngineOptions) -> Result<Self> {
        Ok(Self {
            jit: jit::Engine::new(options)?,
            registry: crate::tool::registry(),
            optimize: options.optimize,
        })
    }

    /// The passes and lowerings that it knows, to which yours can be added.
    pub fn registry(&mut self) -> &mut Registry {
        &mut self.registry
    }

    /// Lets the modules that are added from now on call `function`, by declaring `name`.
    pub fn register<A, R>(&mut self, name: &str, function: impl HostFunction<A, R>) {
        self.jit.register(name, function);
    }

    /// Verifies `module`, optimizes and lowers it in place if need be, and compiles its public functions
    /// and globals with all that they reach. Afterwards the IR is not needed.
    ///
    /// # Errors
    ///
    /// IR that is not valid or cannot be lowered or compiled, and a symbol that is not found or has
    /// another type than its declaration. The engine is then as it was.
    ///
    /// # Safety
    ///
    /// The module becomes native code that safe Rust can call, so it must do nothing undefined in the
    /// calls that will be made. [`jit::Engine::add`] has the rules.
    #[allow(unsafe_code)]
    pub unsafe fn add(&mut self, ir: &mut Ir, module: Op) -> Result {
        toy_ir::verify(ir, module).map_err(|error| error.within(ir))?;
        let signatures = signatures::of_module(ir, module);
        if self.optimize {
            crate::native::optimize(&self.registry, ir, module, 3)?;
        }
        crate::lower_to_llvm(&self.registry, ir, module)?;
        // SAFETY: the caller vouches for the code, and what is marked read-only has been shown to be.
        unsafe { self.jit.add(ir, module, &signatures) }
    }

    /// The latest public function of this name, which takes `A` and returns `R`.
    ///
    /// # Errors
    ///
    /// If there is none, or its type before it was lowered is another. A shared slice or view is
    /// refused for a memref that the function may write.
    pub fn function<A: Arguments, R: Results>(&self, name: &str) -> Result<Function<'_, A, R>> {
        self.jit.function(name)
    }

    /// The address of a public global, or of a public function, which is called as C calls. It is
    /// valid while the engine lives. That of a `thread_local` global is of no use.
    pub fn address(&self, name: &str) -> Option<*mut ()> {
        self.jit.address(name)
    }
}
