//! What another crate can do with the interfaces, analyses, builders and lowerings.

mod analyses;
mod builders;
mod dataflow;
mod declared;
mod flow;
mod lowering;

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Op, OpView, Result, Source};
use toy_passes::{PassManager, Pipeline, Registry};

fn try_read(text: &str) -> Result<(Ir, Op)> {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    context.register(lowering::peek::dialect());
    let mut ir = Ir::new(&context);
    let module = parse_source(
        &mut ir,
        &Source::new("in.mlir", text),
        &ParseOptions::default(),
    )?;
    toy_ir::verify(&ir, module)?;
    Ok((ir, module))
}

fn read(text: &str) -> (Ir, Op) {
    try_read(text).unwrap()
}

fn all<T: OpView>(ir: &Ir, root: Op) -> Vec<T> {
    root.walk(ir).filter_map(|op| op.cast(ir)).collect()
}

fn registry() -> Registry {
    let mut registry = Registry::new();
    toy_passes::register_all(&mut registry);
    registry
}

fn run(registry: &Registry, pipeline: &str, ir: &mut Ir, module: Op) -> Result {
    let pipeline = Pipeline::parse(pipeline, registry, ir).unwrap();
    PassManager::new(registry).run(&pipeline, ir, module)
}
