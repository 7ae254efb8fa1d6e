//! Links a program: finds what the entry function reaches, and compiles or allocates each part once.
//!
//! Globals and external symbols have their addresses before any code that uses them is compiled, so
//! they are plain constants in it. A function whose address is taken is called by LLVM's rules, since
//! anything may call it, and so is the entry function. The others have [`Abi::Private`].

use std::fmt::Display;
use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, TrapCode};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, ModuleError, ModuleReloc};
use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Attr, Diagnostic, Ir, Location, Op, Result, Type, Value};
use toy_opdefs::llvm::{
    self, AddressOfOp, ConstantOp, FuncOp, GlobalOp, Linkage, PoisonOp, UndefOp, ZeroOp,
};

use super::abi::{Abi, Placement, Prototype};
use super::execute::{Executable, Trap};
use super::layout::{Layout, Layouts};
use super::runtime::{Libraries, Pages};
use super::translate::{self, Leaf};
use super::watch::Watch;
use super::{RunOptions, attributes, constant, machine};

/// The most scalars in one value. Globals and memory have no such limit.
const MAX_LEAVES: u64 = 1 << 16;
/// Code can be aligned to at most the smallest size of a page.
const MAX_FUNCTION_ALIGNMENT: i64 = 4096;

/// A program that is being compiled.
pub(super) struct Program<'a> {
    pub(super) ir: &'a Ir,
    pub(super) code: JITModule,
    pub(super) libraries: Libraries,
    /// How libraries call and are called.
    pub(super) abi: Abi,
    pub(super) watch: &'static Watch,
    /// The same machine with the optimizer on, if that is wanted.
    optimizer: Option<OwnedTargetIsa>,
    module: Op,
    entry: FuncOp,
    /// The functions with a body whose address some op takes.
    address_taken: FxHashSet<Op>,
    layouts: Layouts,
    /// An entry of the data layout that aligns vectors otherwise than we do.
    vector_alignment: Option<&'a str>,
    entrances: FxHashMap<Op, Rc<(Prototype, Placement)>>,
    stubs: FxHashMap<Vec<u8>, FuncId>,
    addresses: FxHashMap<Op, Leaf>,
    pending: Vec<(FuncId, Body)>,
    initializers: Vec<FuncId>,
    globals: Vec<Pages>,
    traps: Vec<(FuncId, Trap)>,
}

/// Ops that become one machine function.
#[derive(Clone, Copy)]
pub(super) enum Body {
    Function(FuncOp),
    /// The region of a global, whose result is to be stored at this address.
    Initializer(GlobalOp, usize),
}

impl<'a> Program<'a> {
    pub(super) fn new(ir: &'a Ir, module: Op, entry: FuncOp, options: &RunOptions) -> Result<Self> {
        let at_module = |message| Diagnostic::error(module.location(ir), message);
        let isa = machine::host(false).map_err(at_module)?;
        let triple = isa.triple().to_string();
        let abi = Abi::of_target(&triple)
            .ok_or_else(|| at_module(format!("the JIT does not know how to call on {triple}")))?;
        attributes::check_module(ir, module)?;
        let taken = module.walk(ir).filter_map(|op| op.cast::<AddressOfOp>(ir));
        let taken = taken.filter_map(|op| module.resolve_symbol(ir, op.global_name_attr(ir)));
        let has_body = |op: &Op| op.cast::<FuncOp>(ir).is_some_and(|op| !op.is_external(ir));
        let optimizer = options.optimize.then(|| machine::host(true));
        let names = cranelift_module::default_libcall_names();
        Ok(Self {
            ir,
            libraries: Libraries::open(&options.shared_libraries).map_err(at_module)?,
            code: JITModule::new(JITBuilder::with_isa(isa, names)),
            optimizer: optimizer.transpose().map_err(at_module)?,
            abi,
            watch: Watch::new(options.claim_all_threads),
            module,
            entry,
            address_taken: taken.filter(has_body).collect(),
            layouts: Layouts::default(),
            vector_alignment: attributes::unusual_vector_alignment(ir, module),
            entrances: FxHashMap::default(),
            stubs: FxHashMap::default(),
            addresses: FxHashMap::default(),
            pending: Vec::new(),
            initializers: Vec::new(),
            globals: Vec::new(),
            traps: Vec::new(),
        })
    }

    pub(super) fn compile(mut self) -> Result<Executable> {
        let (ir, entry) = (self.ir, self.entry);
        let linked = self.define(entry).and_then(|id| {
            self.addresses.insert(*entry, Leaf::Function(id));
            self.compile_pending()?;
            let finalized = self.code.finalize_definitions();
            finalized.map_err(|error| failure(ir, *entry, error))?;
            Ok(id)
        });
        let id = match linked {
            Ok(id) => id,
            Err(error) => {
                // SAFETY: none of the code has run, and no address of it has left this value.
                unsafe { self.code.free_memory() };
                return Err(error);
            }
        };
        let address = |id| self.code.get_finalized_function(id) as usize;
        let placed = |(id, trap): (FuncId, Trap)| Trap {
            address: address(id) + trap.address,
            ..trap
        };
        Ok(Executable {
            entry: address(id),
            location: entry.location(ir),
            initializers: self.initializers.into_iter().map(address).collect(),
            traps: self.traps.into_iter().map(placed).collect(),
            watch: self.watch,
            has_callbacks: !self.address_taken.is_empty(),
            code: self.code,
            globals: self.globals,
        })
    }

    /// The layout of a type that `user` needs.
    pub(super) fn layout(&mut self, user: Op, ty: Type) -> Result<Rc<Layout>> {
        let ir = self.ir;
        let layout = self.layouts.of(ir, ty).map_err(|ty| {
            let reason = if ty.is_scalable(ir) {
                "but the JIT does not support scalable vectors"
            } else {
                "which the JIT does not support"
            };
            user.error(ir, format!("needs the type '{}', {reason}", ty.display(ir)))
        })?;
        match self.vector_alignment {
            Some(entry) if layout.has_vector => {
                let what = format_args!("a vector under a data layout with '{entry}'");
                Err(attributes::refuse(ir, user, what))
            }
            _ => Ok(layout),
        }
    }

    /// The layout of a type whose values `user` holds as leaves.
    pub(super) fn value_layout(&mut self, user: Op, ty: Type) -> Result<Rc<Layout>> {
        let layout = self.layout(user, ty)?;
        if layout.leaf_count > MAX_LEAVES {
            let message = format!("has a value of more than {MAX_LEAVES} scalars, the JIT's limit");
            return Err(user.error(self.ir, message));
        }
        Ok(layout)
    }

    /// The size and the alignment of a global.
    pub(super) fn extent(&mut self, global: GlobalOp) -> Result<(u64, u64)> {
        let layout = self.layout(*global, global.global_type(self.ir))?;
        let stated = global.alignment(self.ir).map_or(1, |bytes| bytes as u64);
        Ok((layout.size, layout.alignment.max(stated)))
    }

    pub(super) fn is_address_taken(&self, function: FuncOp) -> bool {
        self.address_taken.contains(&*function)
    }

    /// The rules by which `function` is called.
    pub(super) fn abi_of(&self, function: FuncOp) -> Abi {
        if function.is_external(self.ir)
            || function == self.entry
            || self.is_address_taken(function)
        {
            self.abi
        } else {
            Abi::Private
        }
    }

    /// How a function with a body receives its arguments and returns its result.
    pub(super) fn entrance(&mut self, function: FuncOp) -> Result<Rc<(Prototype, Placement)>> {
        if let Some(known) = self.entrances.get(&*function) {
            return Ok(known.clone());
        }
        let abi = self.abi_of(function);
        let prototype = attributes::function_prototype(self, function, abi)?;
        let placement = self.place(*function, abi, &prototype)?;
        let entrance = Rc::new((prototype, placement));
        self.entrances.insert(*function, entrance.clone());
        Ok(entrance)
    }

    pub(super) fn place(&self, user: Op, abi: Abi, prototype: &Prototype) -> Result<Placement> {
        (abi.place(prototype)).map_err(|what| attributes::refuse(self.ir, user, what))
    }

    /// The address of a piece of machine code that `user` needs.
    pub(super) fn stub(&mut self, user: Op, code: Vec<u8>) -> Result<Leaf> {
        if let Some(&id) = self.stubs.get(&code) {
            return Ok(Leaf::Function(id));
        }
        let declared = (self.code).declare_anonymous_function(&self.code.make_signature());
        let id = declared.map_err(|error| failure(self.ir, user, error))?;
        let defined = self.code.define_function_bytes(id, 16, &code, &[]);
        defined.map_err(|error| failure(self.ir, user, error))?;
        self.stubs.insert(code, id);
        Ok(Leaf::Function(id))
    }

    /// The function or global that `user` names.
    pub(super) fn symbol(&self, user: Op, reference: Option<Attr>) -> Result<Op> {
        let symbol = reference.and_then(|name| self.module.resolve_symbol(self.ir, name));
        symbol.ok_or_else(|| user.error(self.ir, "refers to a symbol outside the module"))
    }

    /// The address of a function or global, which thereby becomes part of the program.
    pub(super) fn address(&mut self, user: Op, symbol: Op) -> Result<Leaf> {
        let ir = self.ir;
        if let Some(&address) = self.addresses.get(&symbol) {
            return Ok(address);
        }
        let address = if let Some(global) = symbol.cast::<GlobalOp>(ir) {
            Leaf::address(self.global(user, global)?)
        } else if let Some(function) = symbol.cast::<FuncOp>(ir) {
            if function.is_external(ir) {
                attributes::check_function(ir, function)?;
                Leaf::address(self.external(user, symbol, function.linkage(ir))?)
            } else {
                Leaf::Function(self.define(function)?)
            }
        } else {
            return Err(translate::unsupported(ir, symbol));
        };
        self.addresses.insert(symbol, address);
        Ok(address)
    }

    fn define(&mut self, function: FuncOp) -> Result<FuncId> {
        attributes::check_function(self.ir, function)?;
        let (_, placement) = &*self.entrance(function)?;
        self.schedule(*function, &placement.signature, Body::Function(function))
    }

    fn schedule(&mut self, op: Op, signature: &clif::Signature, body: Body) -> Result<FuncId> {
        let declared = self.code.declare_anonymous_function(signature);
        let id = declared.map_err(|error| failure(self.ir, op, error))?;
        self.pending.push((id, body));
        Ok(id)
    }

    fn external(&self, user: Op, symbol: Op, linkage: Linkage) -> Result<usize> {
        let ir = self.ir;
        let name = symbol_name(ir, symbol);
        let address = self.libraries.find(name);
        address
            .or((linkage == Linkage::ExternWeak).then_some(0))
            .ok_or_else(|| {
                let message =
                    format!("symbol '{name}' is not defined in the module or in any library");
                Diagnostic::error(user.location(ir), message)
                    .with_note(symbol.location(ir), "it is declared here")
            })
    }

    fn global(&mut self, user: Op, global: GlobalOp) -> Result<usize> {
        let ir = self.ir;
        let terminator = global
            .initializer(ir)
            .entry(ir)
            .and_then(|block| block.last_op(ir));
        let returned = terminator.and_then(|op| op.operands(ir).first().copied());
        attributes::check_global(ir, global)?;
        let linkage = global.linkage(ir);
        let is_elsewhere = match linkage {
            Linkage::External | Linkage::ExternWeak => {
                global.value(ir).is_none() && returned.is_none()
            }
            // Its value is only a copy of what the real one starts with.
            Linkage::AvailableExternally => self.libraries.find(symbol_name(ir, *global)).is_some(),
            _ => false,
        };
        if is_elsewhere && global.thread_local(ir) {
            let what = "the address of a library's 'thread_local' global";
            return Err(attributes::refuse(ir, user, what));
        } else if is_elsewhere {
            return self.external(user, *global, linkage);
        }
        let layout = self.layout(*global, global.global_type(ir))?;
        let (size, alignment) = self.extent(global)?;
        let Some(mut pages) = Pages::new(size, alignment) else {
            let message = format!("needs {size} bytes, which cannot be allocated");
            return Err(global.error(ir, message));
        };
        let constant = returned.and_then(|value| value.defined_by::<ConstantOp>(ir));
        if let Some(attr) = global.value(ir).or(constant.map(|op| op.value(ir))) {
            llvm::check_constant(ir, attr, global.global_type(ir))
                .map_err(|fault| global.error(ir, fault))?;
            constant::write(ir, attr, &layout, pages.bytes())
                .ok_or_else(|| translate::unsupported_value(ir, *global))?;
        } else if returned.is_some_and(|value| !is_blank(ir, value)) {
            let body = Body::Initializer(global, pages.address());
            let id = self.schedule(*global, &self.code.make_signature(), body)?;
            self.initializers.push(id);
        }
        let address = pages.address();
        self.globals.push(pages);
        Ok(address)
    }

    fn compile_pending(&mut self) -> Result {
        let mut context = self.code.make_context();
        let mut scratch = FunctionBuilderContext::new();
        while let Some((id, body)) = self.pending.pop() {
            let declaration = self.code.declarations().get_function_decl(id);
            context.func.signature = declaration.signature.clone();
            let locations = translate::body(self, body, &mut context.func, &mut scratch)?;
            if let Some(optimizer) = &self.optimizer
                && machine::may_optimize(&context.func)
            {
                let optimized = context.optimize(&**optimizer, &mut Default::default());
                optimized.map_err(|error| failure(self.ir, body.op(), error))?;
            }
            let alignment = self.code_alignment(body)?;
            let defined = self.emit(id, &mut context, alignment);
            defined.map_err(|error| failure(self.ir, body.op(), format_args!("{error:?}")))?;
            self.record_traps(id, &context, &locations);
            self.code.clear_context(&mut context);
        }
        Ok(())
    }

    /// The alignment that a function asks for, if the program can tell whether it has it.
    fn code_alignment(&self, body: Body) -> Result<u64> {
        match body {
            Body::Function(function) if self.is_address_taken(function) => {
                match function.alignment(self.ir).unwrap_or(1) {
                    bytes @ ..=MAX_FUNCTION_ALIGNMENT => Ok(bytes as u64),
                    bytes => {
                        let what = format_args!("an alignment of {bytes} bytes");
                        Err(attributes::refuse(self.ir, *function, what))
                    }
                }
            }
            _ => Ok(1),
        }
    }

    /// Compiles the function in `context`, and puts its code in memory.
    fn emit(
        &mut self,
        id: FuncId,
        context: &mut cranelift_codegen::Context,
        alignment: u64,
    ) -> Result<(), Box<ModuleError>> {
        let compiled = context.compile(self.code.isa(), &mut Default::default());
        compiled.map_err(ModuleError::from)?;
        let buffer = &context.compiled_code().expect("it is compiled").buffer;
        let relocation = |entry| ModuleReloc::from_mach_reloc(entry, &context.func, id);
        let relocations: Vec<_> = buffer.relocs().iter().map(relocation).collect();
        let alignment = alignment.max(buffer.alignment.into());
        Ok((self.code).define_function_bytes(id, alignment, buffer.data(), &relocations)?)
    }

    /// Notes where the function just compiled may trap. Its source locations index `locations`.
    fn record_traps(
        &mut self,
        id: FuncId,
        context: &cranelift_codegen::Context,
        locations: &[Location],
    ) {
        let Some(code) = context.compiled_code() else {
            return;
        };
        let ranges = code.buffer.get_srclocs_sorted();
        for trap in code.buffer.traps() {
            let reason = match trap.code {
                TrapCode::INTEGER_DIVISION_BY_ZERO => "division by zero",
                TrapCode::INTEGER_OVERFLOW => "signed division overflowed",
                translate::UNREACHABLE => "the program reached code that is marked unreachable",
                _ => continue,
            };
            let range = ranges.get(ranges.partition_point(|range| range.end <= trap.offset));
            if let Some(&location) = range.and_then(|at| locations.get(at.loc.bits() as usize)) {
                let address = trap.offset as usize;
                self.traps.push((
                    id,
                    Trap {
                        address,
                        location,
                        reason,
                    },
                ));
            }
        }
    }
}

impl Body {
    pub(super) fn op(self) -> Op {
        match self {
            Self::Function(op) => *op,
            Self::Initializer(op, _) => *op,
        }
    }
}

pub(super) fn symbol_name(ir: &Ir, symbol: Op) -> &str {
    let name = symbol.symbol_name(ir).and_then(|name| name.as_str(ir));
    name.unwrap_or_default()
}

/// Whether zeros will do for all of `value`.
fn is_blank(ir: &Ir, value: Value) -> bool {
    let is_filler = |op: Op| op.is::<ZeroOp>(ir) || op.is::<UndefOp>(ir) || op.is::<PoisonOp>(ir);
    value.defining_op(ir).is_some_and(is_filler)
}

fn failure(ir: &Ir, op: Op, error: impl Display) -> Diagnostic {
    op.error(ir, format!("cannot be compiled: {error}"))
}
