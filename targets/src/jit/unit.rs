//! The code and the globals of one module, in this process.
//!
//! Globals and external symbols have their addresses before any code that uses them is compiled, so
//! they are plain constants in it.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use cranelift_codegen::CompiledCode;
use cranelift_codegen::ir::{self as clif, TrapCode};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module};
use toy_ir::{Context, Diagnostic, Ir, Location, Op, Result};
use toy_opdefs::llvm::FuncOp;

use super::runtime::{self, Pages, PerThread};
use super::{Engine, Signatures};
use crate::native::{self, Contents, Global, Import, Leaf, Linker, Storage};

/// A compiled module. Dropping it frees its code.
pub(super) struct Unit {
    /// Absent only while it is dropped. The lock is never taken: it lets threads share the rest.
    code: Option<Mutex<JITModule>>,
    context: Context,
    constants: Vec<Pages>,
    variables: Vec<Pages>,
    per_thread: Vec<Arc<PerThread>>,
    /// Addresses in these count from the start of their function until the unit is finished.
    sites: Vec<(FuncId, Vec<Site>)>,
}

/// The instructions of one op, or one of them that traps.
struct Site {
    addresses: Range<usize>,
    location: Location,
    trap: Option<&'static str>,
}

/// A location with what is needed to show it.
#[derive(Clone)]
pub(super) struct Place(pub(super) Context, pub(super) Location);

/// Links a unit with what an engine has.
pub(super) struct UnitLinker<'a> {
    pub(super) unit: &'a mut Unit,
    pub(super) engine: &'a Engine,
    pub(super) signatures: &'a Signatures,
}

impl Place {
    pub(super) fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.1, message).within(&self.0)
    }
}

impl Unit {
    pub(super) fn new(context: &Context, isa: OwnedTargetIsa) -> Self {
        let builder = JITBuilder::with_isa(isa, cranelift_module::default_libcall_names());
        Self {
            code: Some(Mutex::new(JITModule::new(builder))),
            context: context.clone(),
            constants: Vec::new(),
            variables: Vec::new(),
            per_thread: Vec::new(),
            sites: Vec::new(),
        }
    }

    /// Makes the code ready to run.
    pub(super) fn finish(&mut self, ir: &Ir, module: Op) -> Result {
        let finalized = self.code().finalize_definitions();
        finalized.map_err(|error| native::failure(ir, module, error))?;
        let mut functions = std::mem::take(&mut self.sites);
        for (id, sites) in &mut functions {
            let start = self.address(Leaf::Function(*id));
            for Site { addresses, .. } in sites {
                *addresses = start + addresses.start..start + addresses.end;
            }
        }
        self.sites = functions;
        Ok(())
    }

    /// The address of a function or global of a finished unit.
    pub(super) fn address(&mut self, symbol: Leaf) -> usize {
        match symbol {
            Leaf::Function(id) => self.code().get_finalized_function(id) as usize,
            Leaf::Constant(address, _) => address as usize,
            _ => unreachable!("the JIT gives symbols no other kind of address"),
        }
    }

    /// The place of the instruction at `address` if it is known, and why that traps if it does.
    pub(super) fn locate(&self, address: usize) -> Option<(Place, Option<&'static str>)> {
        let mut sites = self.sites.iter().flat_map(|(_, sites)| sites);
        let site = sites.find(|site| site.addresses.contains(&address))?;
        Some((Place(self.context.clone(), site.location), site.trap))
    }

    /// The globals in which this thread can have stored a pointer.
    pub(super) fn variables(&self) -> impl Iterator<Item = Range<usize>> {
        let copies = self.per_thread.iter().filter_map(PerThread::own_copy);
        self.variables.iter().map(Pages::range).chain(copies)
    }

    fn code(&mut self) -> &mut JITModule {
        let code = self.code.as_mut().and_then(|code| code.get_mut().ok());
        code.expect("it is neither dropped nor ever locked")
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        if let Some(Ok(code)) = self.code.take().map(Mutex::into_inner) {
            // SAFETY: each call borrows the engine, and whoever added the module has promised that
            // nothing else calls its code after that.
            unsafe { code.free_memory() };
        }
    }
}

impl Linker for UnitLinker<'_> {
    fn code(&mut self) -> &mut dyn Module {
        self.unit.code()
    }

    fn declare(
        &mut self,
        ir: &Ir,
        function: FuncOp,
        _: bool,
        signature: &clif::Signature,
    ) -> Result<FuncId> {
        let declared = self.code().declare_anonymous_function(signature);
        declared.map_err(|error| native::failure(ir, *function, error))
    }

    fn allocate(&mut self, ir: &Ir, global: &Global) -> Result<Storage> {
        let &Global {
            op,
            size,
            alignment,
            ..
        } = global;
        let Some(mut pages) = Pages::new(size, alignment) else {
            return Err(op.error(ir, format!("needs {size} bytes, which cannot be allocated")));
        };
        if let Contents::Constant(write) = global.contents {
            write(pages.bytes())?;
        }
        let first_value = Leaf::address(pages.address());
        let mut address = first_value;
        if op.thread_local(ir) {
            let global = Arc::new_cyclic(|this| PerThread {
                first_value: pages,
                alignment,
                this: this.clone(),
            });
            address = Leaf::address(Arc::as_ptr(&global) as usize);
            self.unit.per_thread.push(global);
        } else if op.constant(ir) {
            self.unit.constants.push(pages);
        } else {
            self.unit.variables.push(pages);
        }
        Ok(Storage {
            address,
            first_value,
        })
    }

    fn import(&mut self, ir: &Ir, symbol: Op) -> Result<Option<Import>> {
        self.engine.import(ir, symbol, self.signatures)
    }

    fn library_function(&mut self, name: &str) -> Option<Leaf> {
        let address = runtime::support_function(name).or_else(|| self.engine.libraries.find(name));
        address.map(Leaf::address)
    }

    fn compiled(&mut self, _: &Ir, _: Op, id: FuncId, code: &CompiledCode, locations: &[Location]) {
        let ranges = code.buffer.get_srclocs_sorted();
        let site = |addresses: Range<u32>, source: clif::SourceLoc, trap| {
            Some(Site {
                addresses: addresses.start as usize..addresses.end as usize,
                location: *locations.get(source.bits() as usize)?,
                trap,
            })
        };
        let traps = code.buffer.traps().iter().filter_map(|trap| {
            let reason = match trap.code {
                TrapCode::INTEGER_DIVISION_BY_ZERO => "division by zero",
                TrapCode::INTEGER_OVERFLOW => "signed division overflowed",
                native::UNREACHABLE => "the program reached code that is marked unreachable",
                _ => return None,
            };
            let range = ranges.get(ranges.partition_point(|range| range.end <= trap.offset))?;
            site(trap.offset..trap.offset + 1, range.loc, Some(reason))
        });
        let ops = ranges
            .iter()
            .filter_map(|range| site(range.start..range.end, range.loc, None));
        self.unit.sites.push((id, traps.chain(ops).collect()));
    }
}
