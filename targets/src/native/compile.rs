//! Running Cranelift on several functions at once.

use cranelift_codegen::ir::Function;
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::{CompiledCode, Context};
use rayon::prelude::*;

use super::machine;

/// Fewer instructions than this, in all but the largest function, are not worth waking a thread for.
const PARALLEL_SIZE: usize = 512;

/// A function as it was compiled, and its code; or why there is none.
pub(super) type Compiled = Result<(Function, CompiledCode), String>;

/// Compiles each of `functions` for `isa`, after `optimizer` has been over it.
pub(super) fn all(
    threads: &toy_ir::Context,
    isa: &dyn TargetIsa,
    optimizer: Option<&dyn TargetIsa>,
    functions: Vec<Function>,
) -> Vec<Compiled> {
    let compile = |context: &mut Context, function| {
        context.clear();
        context.func = function;
        if let Some(optimizer) = optimizer.filter(|_| machine::may_optimize(&context.func)) {
            let optimized = context.optimize(optimizer, &mut Default::default());
            optimized.map_err(|error| error.to_string())?;
        }
        let compiled = context.compile(isa, &mut Default::default());
        compiled.map_err(|error| format!("{:?}", error.inner))?;
        let code = context.take_compiled_code().expect("it is compiled");
        Ok((std::mem::replace(&mut context.func, Function::new()), code))
    };
    let sizes = functions.iter().map(|function| function.dfg.num_insts());
    let beside_largest = sizes.clone().sum::<usize>() - sizes.max().unwrap_or(0);
    if beside_largest >= PARALLEL_SIZE && threads.is_threaded() {
        return threads.in_parallel(|| {
            functions
                .into_par_iter()
                .map_init(Context::new, compile)
                .collect()
        });
    }
    let mut context = Context::new();
    functions
        .into_iter()
        .map(|function| compile(&mut context, function))
        .collect()
}
