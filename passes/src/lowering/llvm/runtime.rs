//! The functions of the C library and of the runner that lowered code calls, each declared once in its module.

use toy_ir::{Attr, Builder, Op, Result, Type, Value, Values};
use toy_opdefs::func;
use toy_opdefs::llvm::{self, FunctionType};

use super::convention::lowered_type;
use super::{LlvmConverter, Options, module_around};

/// A function of the C library or of the runner, which the module around a builder declares.
#[derive(Clone, Copy, Debug)]
pub struct RuntimeFunction {
    name: Attr,
    ty: FunctionType,
    /// Its type, if the user declared it as a `func.func` and that is not converted yet.
    unconverted: Option<Type>,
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
        match lowered_type(builder, symbol, Options::default()).filter(fits) {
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
                Err(builder
                    .error(message)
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
