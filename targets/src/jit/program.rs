//! Links a program: finds what the entry function reaches, and compiles or allocates each part once.
//!
//! Globals and external symbols have their addresses before any code that uses them is compiled, so
//! they are plain constants in it.

use std::fmt::Display;
use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, TrapCode};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module};
use rustc_hash::FxHashMap;
use toy_ir::{Attr, Diagnostic, Ir, Location, Op, Result, Type, Value};
use toy_opdefs::llvm::{ConstantOp, FuncOp, GlobalOp, Linkage, PoisonOp, UndefOp, ZeroOp};

use super::execute::{Executable, Trap};
use super::layout::{Layout, Layouts};
use super::runtime::{Libraries, Pages};
use super::translate::{self, Leaf};
use super::{RunOptions, constant, machine};

/// A program that is being compiled.
pub(super) struct Program<'a> {
    pub(super) ir: &'a Ir,
    pub(super) code: JITModule,
    pub(super) libraries: Libraries,
    /// The same machine with the optimizer on, if that is wanted.
    optimizer: Option<OwnedTargetIsa>,
    module: Op,
    layouts: Layouts,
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
    pub(super) fn new(ir: &'a Ir, module: Op, options: &RunOptions) -> Result<Self> {
        let at_module = |message| Diagnostic::error(module.location(ir), message);
        let isa = machine::host(false).map_err(at_module)?;
        let optimizer = options.optimize.then(|| machine::host(true));
        let names = cranelift_module::default_libcall_names();
        Ok(Self {
            ir,
            libraries: Libraries::open(&options.shared_libraries).map_err(at_module)?,
            code: JITModule::new(JITBuilder::with_isa(isa, names)),
            optimizer: optimizer.transpose().map_err(at_module)?,
            module,
            layouts: Layouts::default(),
            addresses: FxHashMap::default(),
            pending: Vec::new(),
            initializers: Vec::new(),
            globals: Vec::new(),
            traps: Vec::new(),
        })
    }

    pub(super) fn compile(mut self, entry: FuncOp) -> Result<Executable> {
        let ir = self.ir;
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
            code: self.code,
            globals: self.globals,
        })
    }

    /// The layout of a type that `user` needs.
    pub(super) fn layout(&mut self, user: Op, ty: Type) -> Result<Rc<Layout>> {
        let ir = self.ir;
        self.layouts.of(ir, ty).map_err(|ty| {
            let ty = ty.display(ir);
            user.error(
                ir,
                format!("needs the type '{ty}', which the JIT does not support"),
            )
        })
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
                self.import(user, function)?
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
        let signature = translate::function_signature(self, function)?;
        self.schedule(*function, &signature, Body::Function(function))
    }

    fn schedule(&mut self, op: Op, signature: &clif::Signature, body: Body) -> Result<FuncId> {
        let declared = self.code.declare_anonymous_function(signature);
        let id = declared.map_err(|error| failure(self.ir, op, error))?;
        self.pending.push((id, body));
        Ok(id)
    }

    fn import(&mut self, user: Op, function: FuncOp) -> Result<Leaf> {
        let ir = self.ir;
        let address = self.external(user, *function, function.linkage(ir))?;
        if !cfg!(target_arch = "x86_64") || address == 0 || !function.signature(ir).is_variadic(ir)
        {
            return Ok(Leaf::address(address));
        }
        // A variadic callee reads from `al` how many vector registers may hold arguments, and
        // Cranelift cannot set it: `mov al, 8; mov r11, address; jmp r11`.
        let thunk = [
            &[0xb0, 8, 0x49, 0xbb][..],
            &address.to_le_bytes(),
            &[0x41, 0xff, 0xe3],
        ];
        let signature = translate::function_signature(self, function)?;
        let defined = self.code.declare_anonymous_function(&signature);
        let id = defined.map_err(|error| failure(ir, *function, error))?;
        let defined = self
            .code
            .define_function_bytes(id, 16, &thunk.concat(), &[]);
        defined.map_err(|error| failure(ir, *function, error))?;
        Ok(Leaf::Function(id))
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
        let linkage = global.linkage(ir);
        let is_external = matches!(linkage, Linkage::External | Linkage::ExternWeak);
        if is_external && global.value(ir).is_none() && returned.is_none() {
            return self.external(user, *global, linkage);
        }
        let layout = self.layout(*global, global.global_type(ir))?;
        let alignment = global.alignment(ir).map_or(1, |alignment| alignment as u64);
        let Some(mut pages) = Pages::new(layout.size, layout.alignment.max(alignment)) else {
            let message = format!("needs {} bytes, which cannot be allocated", layout.size);
            return Err(global.error(ir, message));
        };
        let constant = returned.and_then(|value| value.defined_by::<ConstantOp>(ir));
        if let Some(attr) = global.value(ir).or(constant.map(|op| op.value(ir))) {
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
            let defined = self.code.define_function(id, &mut context);
            defined.map_err(|error| failure(self.ir, body.op(), format_args!("{error:?}")))?;
            self.record_traps(id, &context, &locations);
            self.code.clear_context(&mut context);
        }
        Ok(())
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
