//! What a pass in a private arena sees of the rest of the module.

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Diagnostic, Ir, Op, Result, Severity, Source};
use toy_passes::{Pass, PassManager, PassRun, Pipeline, Registry, Report};

#[allow(dead_code, unreachable_pub)]
mod passes {
    toy_ir::include_td!("tests/surroundings/Passes.td");
}

impl Pass for passes::LookAround {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let (main, original) = run.surroundings(ir, op);
        let first = original.block(main).unwrap().first_op(main).unwrap();
        let sizes = [op.walk(ir), original.walk(main), first.walk(main)].map(Iterator::count);
        let remark = Diagnostic::new(Severity::Remark, op.location(ir), format!("{sizes:?}"));
        run.report(remark);
        Ok(())
    }
}

fn sizes_seen(threaded: bool) -> Vec<String> {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    let mut ir = Ir::new(context.set_threaded(threaded));
    let function = |n| format!("func.func @f{n}() {{ %dead = arith.constant 1 return }}\n");
    let source = Source::new("in", (0..1000).map(function).collect::<String>());
    let module = parse_source(&mut ir, &source, &ParseOptions::default()).unwrap();

    let mut registry = Registry::new();
    toy_passes::register_all(&mut registry);
    registry.register::<passes::LookAround>();
    let pipeline = Pipeline::parse("func.func(cse,look-around)", &registry, &ir).unwrap();
    let mut seen = Vec::new();
    let reports = &mut |report| {
        if let Report::Diagnostic(remark) = report {
            seen.push(remark.message().to_owned());
        }
    };
    assert!(PassManager::new(&registry).run_reporting(&pipeline, &mut ir, module, reports));
    seen
}

#[test]
fn the_surroundings_do_not_depend_on_threads() {
    let seen = sizes_seen(true);
    assert_eq!(seen.len(), 1000);
    assert_eq!([&seen[0], &seen[999]], ["[2, 3, 3]", "[2, 3, 2]"]);
    assert_eq!(seen, sizes_seen(false));
}
