//! Holds compiled modules, and the names by which they and Rust find each other.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::ptr;
use std::sync::Arc;

use cranelift_codegen::isa::OwnedTargetIsa;
use rustc_hash::FxHashMap;
use toy_ir::{Diagnostic, Ir, Location, Op, Result};
use toy_opdefs::llvm::{FuncOp, GlobalOp};

use super::guard::{self, Stop};
use super::heap::{self, Heap};
use super::host::Host;
use super::runtime::Libraries;
use super::signature::{RustSignature, misdeclared};
use super::unit::{Place, Unit, UnitLinker};
use super::watch::{Fault, Watch};
use super::{Arguments, Function, HostFunction, Results, RunOptions, Signature, Signatures};
use crate::native::machine::Machine;
use crate::native::{self, Import, Leaf, Program, Settings, symbol_name};

/// Compiles modules of the `llvm` dialect into this process, where their functions can be called.
///
/// A name that a module only declares is looked for among the registered functions and the public
/// symbols of earlier modules, of which the latest counts, and then in the libraries. Dropping the
/// engine frees its code, its globals, and what its code has allocated and not freed.
pub struct Engine {
    isa: OwnedTargetIsa,
    settings: Settings,
    pub(super) libraries: Libraries,
    pub(super) heap: Arc<Heap>,
    symbols: FxHashMap<String, Symbol>,
    /// Code holds the addresses of these, also once another has their name.
    hosts: Vec<Arc<Host>>,
    units: Vec<Unit>,
    /// Whether some module takes the address of a function of its own.
    pub(super) has_callbacks: bool,
}

/// How an [`Engine`] compiles and links.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EngineOptions {
    /// Whether to spend more time compiling, for faster code. This turns on Cranelift's optimizer, and in
    /// `toy_opt`'s engine the pass `optimize` too.
    pub optimize: bool,
    /// Libraries in which to look for external symbols, before the built-in helpers, libc and libm.
    pub shared_libraries: Vec<PathBuf>,
}

enum Symbol {
    Host(Arc<Host>),
    Compiled {
        address: usize,
        /// What a declaration must state, as [`linked_type`] gives it.
        ty: String,
        function: Option<Export>,
    },
}

/// A public function.
pub(super) struct Export {
    pub(super) name: String,
    pub(super) signature: Signature,
    pub(super) place: Place,
    pub(super) adapter: Option<usize>,
}

impl Engine {
    /// An engine with no modules.
    ///
    /// # Errors
    ///
    /// If the JIT cannot run on this machine, or a library cannot be loaded.
    pub fn new(options: &EngineOptions) -> Result<Self> {
        let engine = Self::bare(options.optimize, &options.shared_libraries);
        let mut engine = engine.map_err(|error| Diagnostic::error(Location::UNKNOWN, error))?;
        engine.settings.lines = true;
        engine.heap.clone().serve(&mut engine);
        Ok(engine)
    }

    /// Lets the modules that are added from now on call `function`, by declaring `name`.
    pub fn register<A, R>(&mut self, name: &str, function: impl HostFunction<A, R>) {
        let host = Arc::new(function.into_host());
        self.hosts.push(host.clone());
        self.symbols.insert(name.to_owned(), Symbol::Host(host));
    }

    /// Compiles the public functions and globals of a verified `module`, and all that they reach.
    /// Afterwards the IR is not needed.
    ///
    /// A function is checked against its entry in `signatures` if it has one, and else against its
    /// type in the `llvm` dialect.
    ///
    /// # Errors
    ///
    /// A symbol that is not found or has another type than its declaration, and an op or a type that
    /// the JIT does not support. The engine is then as it was.
    ///
    /// # Safety
    ///
    /// The module becomes native code of this process, which safe Rust can then call. As with the
    /// `unsafe extern` block of a C library, you promise that the calls that will be made, with their
    /// arguments and on their threads, do nothing undefined. A guarded call may fault, but not after
    /// it has written outside its own memory. In particular the code:
    ///
    /// - keeps no memref argument after the call, and writes none that `signatures` has as read-only;
    /// - returns only initialized memrefs, and gives up those that it has allocated;
    /// - passes a registered function no memref that is in use elsewhere, if either use is mutable;
    /// - is alone in freeing what it allocates, and after a fault uses nothing which that call had
    ///   allocated, unless a global or older memory from its `malloc` points at it;
    /// - leaves behind no thread or handler that outlives the engine.
    pub unsafe fn add(&mut self, ir: &Ir, module: Op, signatures: &Signatures) -> Result {
        let exports = native::exports(ir, module);
        let added = exports.and_then(|exports| self.link(ir, module, &exports, signatures));
        added.map_err(|error| error.within(ir))
    }

    /// The latest public function of this name, which takes `A` and returns `R`.
    ///
    /// # Errors
    ///
    /// If there is none, or its type in the IR is another.
    pub fn function<A: Arguments, R: Results>(&self, name: &str) -> Result<Function<'_, A, R>> {
        let Some(export) = self.export(name) else {
            let message = format!("no module of the engine has a public function '{name}'");
            let names = self
                .symbols
                .keys()
                .filter(|name| self.export(name).is_some());
            let error = Diagnostic::error(Location::UNKNOWN, message);
            return Err(error.with_suggestion(name, names.map(String::as_str)));
        };
        let mut rust = RustSignature {
            parameters: Vec::new(),
            results: Vec::new(),
            names: [type_name::<A>(), type_name::<R>()],
        };
        A::describe(&mut rust.parameters);
        R::describe(&mut rust.results);
        let refuse = |problem: &str| export.place.error(format!("'{name}' {problem}"));
        (export.signature.check_call(&rust)).map_err(|problem| refuse(&problem))?;
        let adapter = export.adapter.ok_or_else(|| {
            refuse("has an 'llvm.byval' or 'llvm.sret' argument, which Rust cannot pass")
        })?;
        Ok(Function {
            engine: self,
            export,
            adapter,
            types: PhantomData,
        })
    }

    /// The address of a public global, or of a public function, which is called as C calls. It is
    /// valid while the engine lives. That of a `thread_local` global is of no use.
    pub fn address(&self, name: &str) -> Option<*mut ()> {
        match self.symbols.get(name)? {
            Symbol::Compiled { address, .. } => Some(*address as _),
            Symbol::Host(_) => None,
        }
    }

    /// An engine with what `entry` reaches. Its `malloc` is C's, since libraries may free the blocks.
    pub(super) fn for_program(
        ir: &Ir,
        module: Op,
        entry: FuncOp,
        watch: &'static Watch,
        options: &RunOptions,
    ) -> Result<Self> {
        let engine = Self::bare(options.optimize, &options.shared_libraries);
        let mut engine = engine.map_err(|error| Diagnostic::error(module.location(ir), error))?;
        engine.settings.watch = Some(watch.address());
        engine.link(ir, module, &[*entry], &Signatures::new())?;
        Ok(engine)
    }

    fn bare(optimize: bool, libraries: &[PathBuf]) -> Result<Self, String> {
        let machine = Machine::host()?;
        let optimizer = optimize.then(|| machine.generator(true)).transpose()?;
        Ok(Self {
            isa: machine.generator(false)?,
            settings: Settings {
                optimizer,
                ..Settings::default()
            },
            libraries: Libraries::open(libraries)?,
            heap: Arc::default(),
            symbols: FxHashMap::default(),
            hosts: Vec::new(),
            units: Vec::new(),
            has_callbacks: false,
        })
    }

    fn link(&mut self, ir: &Ir, module: Op, exports: &[Op], signatures: &Signatures) -> Result {
        self.settings.quick_printf =
            !self.symbols.contains_key("printf") && self.libraries.has_plain_printf();
        self.settings.notes_assertions = self.settings.watch.is_none()
            && !["puts", "abort"]
                .iter()
                .any(|&name| self.symbols.contains_key(name));
        let mut unit = Unit::new(ir, self.isa.clone());
        let mut linker = UnitLinker {
            unit: &mut unit,
            engine: self,
            signatures,
        };
        let mut program = Program::new(ir, module, exports, &mut linker, &self.settings)?;
        let mut compiled = Vec::new();
        for &op in exports {
            let address = program.address(op, op)?;
            let adapter = op.cast(ir).map(|function| program.adapter(function));
            compiled.push((op, address, adapter.transpose()?.flatten()));
        }
        let has_callbacks = program.has_callbacks();
        let initializers = program.compile()?;
        unit.finish(ir, module)?;
        let place = |op: Op| Place(ir.context().clone(), op.location(ir));
        for initializer in initializers {
            let address = unit.address(Leaf::Function(initializer));
            // SAFETY: it takes no arguments, and its ops only compute a value.
            if let Err(Stop::Fault(fault, at)) = unsafe { guard::call(address, ptr::null_mut()) } {
                return Err(explain(fault, unit.locate(at), &place(module)));
            }
        }
        for (op, address, adapter) in compiled {
            let name = symbol_name(ir, op).to_owned();
            let function = op.cast(ir).map(|function| Export {
                name: name.clone(),
                signature: Signature::of(ir, function, signatures),
                place: place(op),
                adapter: adapter.map(|id| unit.address(Leaf::Function(id))),
            });
            let (address, ty) = (unit.address(address), linked_type(ir, op));
            self.symbols.insert(
                name,
                Symbol::Compiled {
                    address,
                    ty,
                    function,
                },
            );
        }
        self.has_callbacks |= has_callbacks;
        self.units.push(unit);
        Ok(())
    }

    pub(super) fn export(&self, name: &str) -> Option<&Export> {
        match self.symbols.get(name)? {
            Symbol::Compiled { function, .. } => function.as_ref(),
            Symbol::Host(_) => None,
        }
    }

    /// What the declaration `symbol` stands for.
    pub(super) fn import(
        &self,
        ir: &Ir,
        symbol: Op,
        signatures: &Signatures,
    ) -> Result<Option<Import>> {
        let name = symbol_name(ir, symbol);
        let refuse =
            |problem| Diagnostic::error(symbol.location(ir), format!("'{name}' {problem}"));
        let address = match self.symbols.get(name) {
            None => self.libraries.find(name),
            Some(Symbol::Compiled {
                address,
                ty,
                function,
            }) => {
                if let Some((export, symbol)) = function.as_ref().zip(symbol.cast(ir)) {
                    let declared = Signature::of(ir, symbol, signatures);
                    export
                        .signature
                        .check_declaration(&declared)
                        .map_err(refuse)?;
                }
                let declared = linked_type(ir, symbol);
                if declared != *ty {
                    return Err(refuse(misdeclared(declared, ty)));
                }
                Some(*address)
            }
            Some(Symbol::Host(host)) => {
                let function = symbol
                    .cast(ir)
                    .ok_or_else(|| refuse("is registered as a function".to_owned()))?;
                let signature = Signature::of(ir, function, signatures);
                signature.check_host(&host.signature).map_err(refuse)?;
                return Ok(Some(Import::Host(Arc::as_ptr(host) as usize)));
            }
        };
        Ok(address.map(|address| Import::Address(Leaf::address(address))))
    }

    /// Calls an adapter under a guard. A fault that no op is known for is reported at `place`.
    ///
    /// # Safety
    ///
    /// It is one of this engine's, and `words` suits it.
    pub(super) unsafe fn guarded(&self, adapter: usize, words: *mut u64, place: &Place) -> Result {
        // SAFETY: the caller promises it.
        let (Err(stop), call) = heap::owning(|| unsafe { guard::call(adapter, words) }) else {
            return Ok(());
        };
        if let Some(call) = call {
            let roots = self.units.iter().flat_map(Unit::variables).collect();
            // SAFETY: the globals live as long as the engine.
            unsafe { self.heap.collect(call, roots) };
        }
        match stop {
            Stop::Fault(fault, address) => Err(self.explain(fault, address, place)),
            Stop::Assertion(message, address) => {
                let site = self.locate(address);
                Err(site.as_ref().map_or(place, |site| &site.0).error(message))
            }
            Stop::Panic(panic) => std::panic::resume_unwind(panic),
        }
    }

    /// The error for a fault of the instruction at `address`, or else at `place`.
    pub(super) fn explain(&self, fault: Fault, address: usize, place: &Place) -> Diagnostic {
        explain(fault, self.locate(address), place)
    }

    fn locate(&self, address: usize) -> Option<(Place, Option<&'static str>)> {
        self.units.iter().find_map(|unit| unit.locate(address))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Engine");
        fields
            .field("modules", &self.units.len())
            .finish_non_exhaustive()
    }
}

fn explain(fault: Fault, site: Option<(Place, Option<&str>)>, function: &Place) -> Diagnostic {
    match site {
        Some((place, Some(reason))) => place.error(reason),
        // The op that happens to touch the end of the stack is not the one to blame.
        Some((place, None)) if !matches!(fault, Fault::StackOverflow(_)) => place.error(fault),
        _ => function.error(fault),
    }
}

/// The type of a function or global, as text that does not depend on a context.
fn linked_type(ir: &Ir, symbol: Op) -> String {
    match (symbol.cast::<FuncOp>(ir), symbol.cast::<GlobalOp>(ir)) {
        (Some(function), _) => function.signature(ir).display(ir).to_string(),
        (_, Some(global)) => {
            let kind = if global.thread_local(ir) {
                "thread_local "
            } else {
                ""
            };
            format!("{kind}{}", global.global_type(ir).display(ir))
        }
        _ => String::new(),
    }
}
