//! Finds what a module's exported symbols reach, and compiles or allocates each part once.
//!
//! A function that is exported, or whose address is taken, is called by LLVM's rules, since anything
//! may call it. The others have [`Abi::Private`].

use std::fmt::Display;
use std::rc::Rc;

use cranelift_codegen::CompiledCode;
use cranelift_codegen::ir::{self as clif, AbiParam, types};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_frontend::FunctionBuilderContext;
use cranelift_module::{FuncId, ModuleReloc};
use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Attr, Diagnostic, Ir, Op, Result, Type, Value, Visibility};
use toy_opdefs::llvm::{
    self, AddressOfOp, ConstantOp, FuncOp, GlobalOp, Linkage, PoisonOp, UndefOp, ZeroOp,
};

use super::abi::{Abi, Passing, Placement, Prototype};
use super::layout::{Layout, Layouts};
use super::translate::{self, Leaf};
use super::{Contents, Global, Import, Linker, attributes, compile, constant};

/// The most scalars in one value. Globals and memory have no such limit.
const MAX_LEAVES: u64 = 1 << 16;
/// Functions are compiled once they have this many instructions together, which bounds their memory.
const BATCH_SIZE: usize = 1 << 15;
/// Code can be aligned to at most the smallest size of a page.
const MAX_FUNCTION_ALIGNMENT: i64 = 4096;

/// How a program is compiled.
#[derive(Default)]
pub(crate) struct Settings {
    /// The same machine with the optimizer on, if that is wanted.
    pub(crate) optimizer: Option<OwnedTargetIsa>,
    /// Whether each instruction has the location of its op, and not only those that trap.
    pub(crate) lines: bool,
    pub(crate) is_object: bool,
    /// What each function whose address is taken first passes to [`super::support::ENTER_CALLBACK`].
    pub(crate) watch: Option<usize>,
    /// Whether [`super::support::PRINTF_DOUBLE`] may stand for `printf`.
    pub(crate) quick_printf: bool,
    /// Whether [`super::support::NOTE_ASSERTION`] may stand for the `puts` of a failed assertion.
    pub(crate) notes_assertions: bool,
}

/// A program that is being compiled.
pub(crate) struct Program<'a> {
    pub(super) ir: &'a Ir,
    pub(super) linker: &'a mut dyn Linker,
    pub(super) settings: &'a Settings,
    /// How libraries call and are called.
    pub(super) abi: Abi,
    module: Op,
    exported: FxHashSet<Op>,
    /// The functions with a body whose address some op takes.
    address_taken: FxHashSet<Op>,
    layouts: Layouts,
    /// An entry of the data layout that aligns vectors otherwise than we do.
    vector_alignment: Option<&'a str>,
    entrances: FxHashMap<Op, Rc<(Prototype, Placement)>>,
    stubs: FxHashMap<Vec<u8>, FuncId>,
    addresses: FxHashMap<Op, Leaf>,
    pending: Vec<(FuncId, clif::Signature, Body)>,
    initializers: Vec<FuncId>,
}

/// What becomes one machine function.
#[derive(Clone, Copy)]
pub(super) enum Body {
    Function(FuncOp),
    /// The region of a global, whose result is to be stored at this address.
    Initializer(GlobalOp, Leaf),
    /// The way for Rust to call a function.
    FromRust(FuncOp),
    /// A declared function that is the Rust function with this number.
    ToRust(FuncOp, usize),
}

impl<'a> Program<'a> {
    /// A program of which others may use the `exported` functions and globals.
    pub(crate) fn new(
        ir: &'a Ir,
        module: Op,
        exported: &[Op],
        linker: &'a mut dyn Linker,
        settings: &'a Settings,
    ) -> Result<Self> {
        let at_module = |message| Diagnostic::error(module.location(ir), message);
        let triple = linker.code().isa().triple().to_string();
        let abi = Abi::of_target(&triple).ok_or_else(|| {
            at_module(format!(
                "the native back end does not know how to call on {triple}"
            ))
        })?;
        attributes::check_module(ir, module)?;
        let taken = module.walk(ir).filter_map(|op| op.cast::<AddressOfOp>(ir));
        let taken = taken.filter_map(|op| module.resolve_symbol(ir, op.global_name_attr(ir)));
        let has_body = |op: &Op| op.cast::<FuncOp>(ir).is_some_and(|op| !op.is_external(ir));
        Ok(Self {
            ir,
            linker,
            settings,
            abi,
            module,
            exported: exported.iter().copied().collect(),
            address_taken: taken.filter(has_body).collect(),
            layouts: Layouts::default(),
            vector_alignment: attributes::unusual_vector_alignment(ir, module),
            entrances: FxHashMap::default(),
            stubs: FxHashMap::default(),
            addresses: FxHashMap::default(),
            pending: Vec::new(),
            initializers: Vec::new(),
        })
    }

    /// Compiles what is part of the program so far, and all that it reaches. Returns the functions,
    /// without arguments or results, that give globals their first values.
    pub(crate) fn compile(mut self) -> Result<Vec<FuncId>> {
        self.compile_pending()?;
        Ok(self.initializers)
    }

    /// Whether a thread or an exit handler may call the program without having been given a name.
    pub(crate) fn has_callbacks(&self) -> bool {
        !self.address_taken.is_empty()
    }

    /// Adds a C function that calls `function` with the words of an array, and stores the results
    /// there. There is none unless each scalar is passed as one word.
    pub(crate) fn adapter(&mut self, function: FuncOp) -> Result<Option<FuncId>> {
        let (prototype, _) = &*self.entrance(function)?;
        if !prototype
            .parameters
            .iter()
            .chain([&prototype.result])
            .all(|parameter| {
                let layout = &parameter.layout;
                matches!(parameter.passing, Passing::Plain | Passing::SignExtended)
                    && !layout.has_vector
                    && layout
                        .groups()
                        .iter()
                        .all(|group| group.scalar.width() <= 64)
            })
        {
            return Ok(None);
        }
        let mut signature = self.linker.code().make_signature();
        signature.params.push(AbiParam::new(types::I64));
        self.schedule(&signature, Body::FromRust(function))
            .map(Some)
    }

    /// The layout of a type that `user` needs.
    pub(super) fn layout(&mut self, user: Op, ty: Type) -> Result<Rc<Layout>> {
        let ir = self.ir;
        let layout = self.layouts.of(ir, ty).map_err(|ty| {
            let reason = if ty.is_scalable(ir) {
                "but the native back end does not support scalable vectors"
            } else {
                "which the native back end does not support"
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
            let message = format!(
                "has a value of more than {MAX_LEAVES} scalars, the native back end's limit"
            );
            return Err(user.error(self.ir, message));
        }
        Ok(layout)
    }

    /// Whether `function` is a `main` without a result, for which C's start-up code must get a zero.
    pub(super) fn returns_status(&self, function: FuncOp) -> bool {
        self.settings.is_object
            && self.exported.contains(&*function)
            && symbol_name(self.ir, *function) == "main"
            && function.signature(self.ir).returned(self.ir).is_none()
    }

    pub(super) fn is_address_taken(&self, function: FuncOp) -> bool {
        self.address_taken.contains(&*function)
    }

    /// The rules by which `function` is called.
    pub(super) fn abi_of(&self, function: FuncOp) -> Abi {
        if function.is_external(self.ir)
            || self.exported.contains(&*function)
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
        let mut placement = self.place(*function, abi, &prototype)?;
        if self.returns_status(function) {
            placement.signature.returns.push(AbiParam::new(types::I64));
        }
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
        let module = self.linker.code();
        let declared = module.declare_anonymous_function(&module.make_signature());
        let id = declared.map_err(|error| failure(self.ir, user, error))?;
        let defined = module.define_function_bytes(id, 16, &code, &[]);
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
    pub(crate) fn address(&mut self, user: Op, symbol: Op) -> Result<Leaf> {
        let ir = self.ir;
        if let Some(&address) = self.addresses.get(&symbol) {
            return Ok(address);
        }
        let address = if let Some(global) = symbol.cast::<GlobalOp>(ir) {
            self.global(user, global)?
        } else if let Some(function) = symbol.cast::<FuncOp>(ir) {
            if function.is_external(ir) {
                attributes::check_function(ir, function)?;
                self.external(user, symbol, function.linkage(ir))?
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
        let is_exported = self.exported.contains(&*function);
        let id = (self.linker).declare(self.ir, function, is_exported, &placement.signature)?;
        self.pending
            .push((id, placement.signature.clone(), Body::Function(function)));
        Ok(id)
    }

    fn schedule(&mut self, signature: &clif::Signature, body: Body) -> Result<FuncId> {
        let declared = self.linker.code().declare_anonymous_function(signature);
        let id = declared.map_err(|error| failure(self.ir, body.op(), error))?;
        self.pending.push((id, signature.clone(), body));
        Ok(id)
    }

    fn external(&mut self, user: Op, symbol: Op, linkage: Linkage) -> Result<Leaf> {
        let ir = self.ir;
        let name = symbol_name(ir, symbol);
        let address = match self.linker.import(ir, symbol)? {
            Some(Import::Address(address)) => Some(address),
            Some(Import::Host(host)) => {
                let function = symbol.cast(ir).expect("the linker has checked its type");
                let (prototype, placement) = &*self.entrance(function)?;
                if prototype
                    .parameters
                    .iter()
                    .any(|it| matches!(it.passing, Passing::ByValue { .. }))
                {
                    return Err(symbol.error(ir, "cannot pass an 'llvm.byval' argument to Rust"));
                }
                let id = self.schedule(&placement.signature, Body::ToRust(function, host))?;
                Some(Leaf::Function(id))
            }
            None => None,
        };
        address
            .or((linkage == Linkage::ExternWeak).then_some(Leaf::address(0)))
            .ok_or_else(|| {
                let message =
                    format!("symbol '{name}' is not defined in the module or in any library");
                Diagnostic::error(user.location(ir), message)
                    .with_note(symbol.location(ir), "it is declared here")
            })
    }

    fn global(&mut self, user: Op, global: GlobalOp) -> Result<Leaf> {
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
            Linkage::AvailableExternally => self.linker.import(ir, *global)?.is_some(),
            _ => false,
        };
        if is_elsewhere && global.thread_local(ir) && !self.settings.is_object {
            let what = "the address of a library's 'thread_local' global";
            return Err(attributes::refuse(ir, user, what));
        } else if is_elsewhere {
            return self.external(user, *global, linkage);
        }
        let layout = self.layout(*global, global.global_type(ir))?;
        let constant = returned.and_then(|value| value.defined_by::<ConstantOp>(ir));
        let value = global.value(ir).or(constant.map(|op| op.value(ir)));
        let write = value.map(|attr| {
            let layout = &layout;
            move |memory: &mut [u8]| {
                llvm::check_constant(ir, attr, global.global_type(ir))
                    .map_err(|fault| global.error(ir, fault))?;
                constant::write(ir, attr, layout, memory)
                    .ok_or_else(|| translate::unsupported_value(ir, *global))
            }
        });
        let stated = global.alignment(ir).map_or(1, |bytes| bytes as u64);
        let definition = Global {
            op: global,
            is_exported: self.exported.contains(&*global),
            size: layout.size,
            alignment: layout.alignment.max(stated),
            contents: match &write {
                Some(write) => Contents::Constant(write),
                None if returned.is_some_and(|value| !is_blank(ir, value)) => Contents::Computed,
                None => Contents::Zeros,
            },
        };
        let storage = self.linker.allocate(ir, &definition)?;
        if matches!(definition.contents, Contents::Computed) {
            let signature = self.linker.code().make_signature();
            let id = self.schedule(&signature, Body::Initializer(global, storage.first_value))?;
            self.initializers.push(id);
        }
        Ok(storage.address)
    }

    /// Translating needs the linker, so it goes on here. Compiling, which takes longer, is shared.
    fn compile_pending(&mut self) -> Result {
        let mut scratch = FunctionBuilderContext::new();
        while !self.pending.is_empty() {
            let (mut batch, mut size) = (Vec::new(), 0);
            while size < BATCH_SIZE
                && let Some((id, signature, body)) = self.pending.pop()
            {
                let mut function =
                    clif::Function::with_name_signature(Default::default(), signature);
                let locations = translate::body(self, body, &mut function, &mut scratch)?;
                size += function.dfg.num_insts();
                batch.push((function, (id, body, locations)));
            }
            let (functions, places): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            let optimizer = self.settings.optimizer.as_deref();
            let compiled = compile::all(self.ir, self.linker.code().isa(), optimizer, functions);
            for (compiled, (id, body, locations)) in compiled.into_iter().zip(places) {
                let (function, code) =
                    compiled.map_err(|error| failure(self.ir, body.op(), error))?;
                self.install(id, body, &function, &code)?;
                self.linker
                    .compiled(self.ir, body.op(), id, &code, &locations);
            }
        }
        Ok(())
    }

    /// The alignment that a function asks for, if the program can tell whether it has it.
    fn code_alignment(&self, body: Body) -> Result<u64> {
        match body {
            Body::Function(function)
                if self.is_address_taken(function) || self.settings.is_object =>
            {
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

    /// Puts the code of a function in memory.
    fn install(
        &mut self,
        id: FuncId,
        body: Body,
        function: &clif::Function,
        code: &CompiledCode,
    ) -> Result {
        let relocation = |entry| ModuleReloc::from_mach_reloc(entry, function, id);
        let relocations: Vec<_> = code.buffer.relocs().iter().map(relocation).collect();
        let alignment = self.code_alignment(body)?.max(code.buffer.alignment.into());
        let defined = self.linker.code().define_function_bytes(
            id,
            alignment,
            code.code_buffer(),
            &relocations,
        );
        defined.map_err(|error| failure(self.ir, body.op(), format_args!("{error:?}")))
    }
}

impl Body {
    pub(super) fn op(self) -> Op {
        match self {
            Self::Function(op) | Self::FromRust(op) | Self::ToRust(op, _) => *op,
            Self::Initializer(op, _) => *op,
        }
    }
}

/// The functions and globals that a module defines for others to use.
pub(crate) fn exports(ir: &Ir, module: Op) -> Result<Vec<Op>> {
    let mut exports = Vec::new();
    for op in module.regions(ir).iter().flat_map(|region| region.ops(ir)) {
        let (linkage, is_defined) = if let Some(function) = op.cast::<FuncOp>(ir) {
            (function.linkage(ir), !function.is_external(ir))
        } else if let Some(global) = op.cast::<GlobalOp>(ir) {
            let linkage = global.linkage(ir);
            let has_value =
                global.value(ir).is_some() || global.initializer(ir).entry(ir).is_some();
            (
                linkage,
                has_value || !matches!(linkage, Linkage::External | Linkage::ExternWeak),
            )
        } else {
            return Err(translate::unsupported(ir, op));
        };
        let is_local = matches!(
            linkage,
            Linkage::Internal | Linkage::Private | Linkage::AvailableExternally
        );
        if is_defined && !is_local && op.visibility(ir) != Visibility::Private {
            exports.push(op);
        }
    }
    Ok(exports)
}

pub(crate) fn symbol_name(ir: &Ir, symbol: Op) -> &str {
    let name = symbol.symbol_name(ir).and_then(|name| name.as_str(ir));
    name.unwrap_or_default()
}

/// Whether zeros will do for all of `value`.
fn is_blank(ir: &Ir, value: Value) -> bool {
    let is_filler = |op: Op| op.is::<ZeroOp>(ir) || op.is::<UndefOp>(ir) || op.is::<PoisonOp>(ir);
    value.defining_op(ir).is_some_and(is_filler)
}

pub(crate) fn failure(ir: &Ir, op: Op, error: impl Display) -> Diagnostic {
    op.error(ir, format!("cannot be compiled: {error}"))
}
