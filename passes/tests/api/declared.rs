//! A compiled file's lowerings and passes mean what a loaded one's do.

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Source};
use toy_passes::{PassManager, Pipeline, Registry};

#[allow(dead_code, unreachable_pub)]
mod rat {
    toy_ir::include_td!("../examples/fractions/Rat.td", crates = [toy_opdefs]);
}

fn run(pipeline: &str) -> String {
    let (mut context, mut registry) = (Context::new(), Registry::new());
    toy_opdefs::register_all(context.register(rat::dialect()));
    toy_passes::register_all(registry.add_declared(&context));
    let text = "func.func @f() -> !rat.fraction {
      %0 = rat.constant 2 over 3
      %1 = rat.mul %0, %0
      return %1 : !rat.fraction
    }";
    let mut ir = Ir::new(&context);
    let module = parse_source(
        &mut ir,
        &Source::new("in.mlir", text),
        &ParseOptions::default(),
    )
    .unwrap();
    let pipeline = Pipeline::parse(pipeline, &registry, &context).unwrap();
    PassManager::new(&registry)
        .run(&pipeline, &mut ir, module)
        .unwrap();
    module.display(&ir).to_string()
}

#[test]
fn a_compiled_dialect_folds_and_lowers_by_its_declarations() {
    assert!(run("canonicalize").contains("rat.constant 4 over 9"));
    assert!(run("rat-to-arith").contains("@f() -> (i64, i64)"));
    assert!(run("lower-to-llvm").contains("llvm.sdiv"));
}
