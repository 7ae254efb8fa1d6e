//! `convert-math-to-libm`.

use toy_ir::{Attr, Builder, Diagnostic, Ir, Op, Result, Type, Value, Values, Visibility};
use toy_opdefs::{arith, func, math, memref};

use super::elementwise;
use super::llvm::{LlvmConverter, RuntimeFunction, State, module_around};
use crate::{Conversion, Pass, PassRun};

toy_ir::include_td!("src/lowering/math_to_libm/Passes.td");

impl Pass for ConvertMathToLibm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        elementwise::fold_within(ir, op, math::dialect());
        super::llvm::run(ir, op, run, populate)
    }
}

fn populate(conversion: &mut Conversion<State>) {
    for kind in math::dialect().ops() {
        let Some(function) = kind.name().strip_prefix("math.").and_then(function_for) else {
            continue;
        };
        conversion.add_for_kind(kind, move |builder, converter, op| {
            if op
                .enclosing::<memref::GenericAtomicRMWOp>(builder)
                .is_some()
            {
                return Err(op.error(builder, "cannot become a call within an atomic update"));
            }
            let element = op.operand(builder, 0).ty(builder).element_or_self(builder);
            let computed = match element {
                // A sum that is fused must be rounded only once.
                Type::F16 | Type::BF16 if function != "fma" => Type::F32,
                Type::F32 | Type::F64 => element,
                _ => return Err(op.error(builder, "has no function for its type")),
            };
            let name = [function, if computed == Type::F32 { "f" } else { "" }].concat();
            let callee = Callee::find(builder, op, &name, computed)?;
            elementwise::by_rows(builder, converter, op, |builder, converter| {
                elementwise::by_lanes(builder, converter, op, |builder, converter| {
                    Ok(compute(builder, converter, op, callee, computed))
                })
            })
        });
    }
}

/// C's name for the function of `double` that the op needs.
fn function_for(mnemonic: &'static str) -> Option<&'static str> {
    Some(match mnemonic {
        "absf" => "fabs",
        "powf" => "pow",
        "rsqrt" => "sqrt",
        "acos" | "acosh" | "asin" | "asinh" | "atan" | "atan2" | "atanh" | "cbrt" | "ceil"
        | "copysign" | "cos" | "cosh" | "erf" | "erfc" | "exp" | "exp2" | "expm1" | "floor"
        | "fma" | "log" | "log10" | "log1p" | "log2" | "round" | "roundeven" | "sin" | "sinh"
        | "sqrt" | "tan" | "tanh" | "trunc" => mnemonic,
        _ => return None,
    })
}

fn compute(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: Op,
    callee: Callee,
    computed: Type,
) -> Value {
    let mut arguments = Values::from(op.operands(builder));
    let ty = arguments[0].ty(builder);
    if ty != computed {
        for argument in &mut arguments {
            *argument = arith::ExtFOp::build(builder, computed, *argument);
        }
    }
    let call = match callee {
        Callee::Func(name) => *func::CallOp::create(builder, &[computed], name, &arguments),
        Callee::Lowered(function) => function.call(builder, converter, &arguments),
    };
    let mut result = call.result_at(builder, 0);
    if op.is::<math::RsqrtOp>(builder) {
        let one = arith::constant(builder, Attr::float(builder, computed, 1.0));
        result = arith::DivFOp::build(builder, one, result);
    }
    if ty != computed {
        result = arith::TruncFOp::build(builder, ty, result);
    }
    result
}

#[derive(Clone, Copy)]
enum Callee {
    Func(Attr),
    /// An earlier lowering has declared it in the llvm dialect.
    Lowered(RuntimeFunction),
}

impl Callee {
    /// Finds or declares the function. Fails if the module means something else by its name.
    fn find(builder: &mut Builder, op: Op, name: &str, float: Type) -> Result<Self> {
        let inputs = vec![float; op.operands(builder).len()];
        let ty = Type::function(builder, &inputs, &[float]);
        let (symbol, (module, body)) = (Attr::string(builder, name), module_around(builder)?);
        let callee = Self::Func(Attr::symbol_ref(builder, symbol));
        let Some(found) = module.symbol(builder, symbol) else {
            let function = *func::FuncOp::create(&mut builder.at_start(body), symbol, ty);
            builder.set_visibility(function, Visibility::Private);
            builder.set_attribute(function, "llvm.readnone", Some(Attr::UNIT));
            return Ok(callee);
        };
        let is_declaration = found.regions(builder).iter().all(|it| it.is_empty(builder));
        match found.cast::<func::FuncOp>(builder) {
            Some(function) if is_declaration && function.function_type(builder) == ty => Ok(callee),
            None if is_declaration => {
                RuntimeFunction::fixed(builder, name, &inputs, Some(float)).map(Self::Lowered)
            }
            _ => Err(Diagnostic::error(
                op.location(builder),
                format_args!("the name '@{name}' is taken"),
            )),
        }
    }
}
