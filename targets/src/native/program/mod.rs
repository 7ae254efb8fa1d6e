//! Finds what a module's exported symbols reach, and compiles or allocates each part once.
//!
//! A function that is exported, or whose address is taken, is called by LLVM's rules, since anything
//! may call it. The others have [`Abi::Private`].

mod code;
mod symbols;

use std::fmt::Display;
use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, AbiParam, types};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_module::FuncId;
use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Diagnostic, Ir, Op, Result, Type};
use toy_opdefs::llvm::{AddressOfOp, FuncOp, GlobalOp};

use super::abi::{Abi, Passing, Placement, Prototype};
use super::layout::{Layout, Layouts};
use super::translate::Leaf;
use super::{Linker, attributes};

pub(crate) use symbols::{exports, symbol_name};

/// The most scalars in one value. Globals and memory have no such limit.
const MAX_LEAVES: u64 = 1 << 16;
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

    fn schedule(&mut self, signature: &clif::Signature, body: Body) -> Result<FuncId> {
        let declared = self.linker.code().declare_anonymous_function(signature);
        let id = declared.map_err(|error| failure(self.ir, body.op(), error))?;
        self.pending.push((id, signature.clone(), body));
        Ok(id)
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

pub(crate) fn failure(ir: &Ir, op: Op, error: impl Display) -> Diagnostic {
    op.error(ir, format!("cannot be compiled: {error}"))
}
