//! The functions and the strings that lowered code needs, each declared once in its module.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use toy_ir::{Attr, Block, Builder, Diagnostic, Op, OpFlag, Result, Type, Value, Values};
use toy_opdefs::func;
use toy_opdefs::llvm::{self, AddressOfOp, ArrayType, FunctionType, GlobalOp, Linkage};

use super::{LlvmConverter, Options};

/// What lowerings to `llvm` remember during one run.
#[derive(Debug, Default)]
pub struct State {
    pub(crate) options: Options,
    /// The modules in which a memref crosses a call as a bare pointer.
    pub(super) bare_modules: FxHashSet<Op>,
    /// The name of the global that holds each string, in each module.
    strings: FxHashMap<(Op, Attr), Attr>,
    /// Where the search for an unused name goes on.
    counter: usize,
    /// Whether other shares of the module are lowered apart, and must give a string the same name.
    is_share: bool,
    /// The element-wise ops and constants that are to stay as they are.
    spared: FxHashSet<Op>,
}

/// A function of the C library or of the runner, which the module around a builder declares.
#[derive(Clone, Copy, Debug)]
pub struct RuntimeFunction {
    name: Attr,
    ty: FunctionType,
    /// Its type, if the user declared it as a `func.func` and that is not converted yet.
    unconverted: Option<Type>,
}

impl State {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    pub(crate) fn of_share() -> Self {
        Self {
            is_share: true,
            ..Self::default()
        }
    }

    /// Whether something was met that changes how every function of its module is lowered.
    pub(crate) fn concerns_whole_module(&self) -> bool {
        !self.bare_modules.is_empty()
    }

    pub(crate) fn sparing(ops: impl Iterator<Item = Op>) -> Self {
        Self {
            spared: ops.collect(),
            ..Self::default()
        }
    }

    pub(crate) fn spares(&self, op: Op) -> bool {
        self.spared.contains(&op)
    }

    /// The address of `text` and a zero byte. They are in a global whose name starts with `name`.
    pub fn string(&mut self, builder: &mut Builder, name: &str, text: &[u8]) -> Result<Value> {
        let (module, body) = module_around(builder)?;
        let value = Attr::string(builder, [text, &[0]].concat());
        let name = *self.strings.entry((module, value)).or_insert_with(|| {
            // A name with a dot is ours, and always has the same text.
            let digest = (self.is_share && !name.contains('.'))
                .then(|| format!("{name}_{:x}", FxBuildHasher.hash_one(text)));
            let name = digest.as_deref().unwrap_or(name);
            let name = module.unused_symbol_name(builder, name, &mut self.counter);
            let ty = ArrayType::new(builder, Type::I8, text.len() as u64 + 1).into();
            let builder = &mut builder.at_start(body);
            GlobalOp::create(builder, ty, name, Linkage::Internal)
                .with_constant(builder, true)
                .with_value(builder, value);
            name
        });
        Ok(AddressOfOp::build(builder, llvm::pointer(builder), name))
    }
}

impl RuntimeFunction {
    /// Finds the function `name`, or declares it. Fails if that name is taken by something else.
    ///
    /// A user's declaration may have any result where `ty` has none.
    pub fn declare(builder: &mut Builder, name: &str, ty: FunctionType) -> Result<Self> {
        let (module, body) = module_around(builder)?;
        let (text, name) = (name, Attr::string(builder, name));
        let Some(symbol) = module.symbol(builder, name) else {
            llvm::FuncOp::create(&mut builder.at_start(body), name, ty.into());
            return Ok(Self {
                name,
                ty,
                unconverted: None,
            });
        };
        let unconverted = symbol.cast::<func::FuncOp>(builder);
        let fits = |found: &FunctionType| {
            found.inputs(builder) == ty.inputs(builder)
                && found.is_variadic(builder) == ty.is_variadic(builder)
                && ty
                    .returned(builder)
                    .is_none_or(|result| result == found.result(builder))
        };
        match super::func::lowered_type(builder, symbol, Options::default()).filter(fits) {
            Some(ty) => {
                let unconverted = unconverted.map(|function| function.function_type(builder));
                Ok(Self {
                    name,
                    ty,
                    unconverted,
                })
            }
            None => {
                let ty = ty.display(builder);
                let message = format!("needs the function '{text}' of type '{ty}'");
                Err(Diagnostic::error(builder.location(), message)
                    .with_note(symbol.location(builder), "the name is taken by this symbol"))
            }
        }
    }

    /// Like [`Self::declare`], for a function that is not variadic.
    pub fn fixed(
        builder: &mut Builder,
        name: &str,
        inputs: &[Type],
        result: Option<Type>,
    ) -> Result<Self> {
        let result = result.unwrap_or_else(|| llvm::void(builder));
        let ty = FunctionType::new(builder, result, inputs, false);
        Self::declare(builder, name, ty)
    }

    /// C's `malloc`.
    pub fn malloc(builder: &mut Builder) -> Result<Self> {
        Self::fixed(
            builder,
            "malloc",
            &[Type::I64],
            Some(llvm::pointer(builder)),
        )
    }

    /// C's `free`.
    pub fn free(builder: &mut Builder) -> Result<Self> {
        Self::fixed(builder, "free", &[llvm::pointer(builder)], None)
    }

    /// Calls it. The result, if it was declared with one, is the op's first.
    pub fn call(
        self,
        builder: &mut Builder,
        converter: &mut LlvmConverter,
        arguments: &[Value],
    ) -> Op {
        let Some(ty) = self.unconverted else {
            return *llvm::call(builder, self.name, self.ty, arguments);
        };
        // `llvm.call` cannot name a `func.func`, which may be converted only by a later pass.
        let function = func::ConstantOp::build(builder, ty, self.name);
        let pointer = llvm::pointer(builder);
        let mut operands = Values::from(arguments);
        operands.insert(0, converter.cast(builder, function, pointer));
        let call = llvm::CallOp::create(builder, self.ty.returned(builder), &operands, &[]);
        if self.ty.is_variadic(builder) {
            call.with_var_callee_type(builder, self.ty.into());
        }
        *call
    }
}

/// The innermost symbol table around the builder, and its block.
pub(crate) fn module_around(builder: &Builder) -> Result<(Op, Block)> {
    let parent = builder
        .point()
        .and_then(|point| point.block(builder).parent(builder));
    std::iter::successors(parent, |op| op.parent(builder))
        .find(|op| op.has(builder, OpFlag::SymbolTable))
        .and_then(|module| Some((module, module.regions(builder).first()?.entry(builder)?)))
        .ok_or_else(|| Diagnostic::error(builder.location(), "it is not inside a module"))
}
