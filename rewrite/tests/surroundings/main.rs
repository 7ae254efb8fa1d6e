//! What a pass in a private arena sees of the rest of the module, and that it cannot change that.

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Attr, Builder, Context, Diagnostic, Ir, Mapping, Op, Result, Severity, Source};
use toy_rewrite::{Pass, PassManager, PassRun, Pipeline, Registry, Report};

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
    toy_rewrite::transforms::register(&mut registry);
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

impl Pass for passes::Trespass {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
        let (module, block) = (op.parent(ir).unwrap(), op.block(ir).unwrap());
        match self.how.as_str() {
            "add" => _ = Builder::before(ir, op).insert_clone(op, &mut Mapping::new()),
            "append" => _ = (Builder::new(ir).at_end(block)).insert_clone(op, &mut Mapping::new()),
            "erase" => ir.erase_op(op),
            "mark-module" => ir.set_attribute(module, "test.mark", Some(Attr::UNIT)),
            "mark-first" => {
                ir.set_attribute(block.first_op(ir).unwrap(), "test.mark", Some(Attr::UNIT))
            }
            _ => ir.set_attribute(op, "test.mark", Some(Attr::UNIT)),
        }
        Ok(())
    }
}

fn trespass(how: &str, functions: usize) -> Result<(), String> {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    let mut ir = Ir::new(&context);
    let function = |n| format!("func.func @f{n}() {{ return }}\n");
    let text = (0..functions).map(function).collect::<String>();
    let source = Source::new("in", format!("memref.global @g : memref<i8>\n{text}"));
    let module = parse_source(&mut ir, &source, &ParseOptions::default()).unwrap();
    let mut registry = Registry::new();
    registry.register::<passes::Trespass>();
    let pipeline = format!("func.func(trespass{{how={how}}})");
    let pipeline = Pipeline::parse(&pipeline, &registry, &ir).unwrap();
    let result = PassManager::new(&registry).run(&pipeline, &mut ir, module);
    result.map_err(|error| error.message().to_owned())
}

#[test]
fn a_change_outside_is_an_error_however_many_functions_there_are() {
    let message = "the pass 'trespass' changed something outside the op that it runs on";
    for functions in [1, 2, 200] {
        for how in ["add", "append", "erase", "mark-module"] {
            assert_eq!(trespass(how, functions), Err(message.into()), "{how}");
        }
        assert_eq!(trespass("mark-itself", functions), Ok(()));
    }
}

#[test]
fn a_sibling_that_a_lone_function_can_reach_must_not_change() {
    let message = trespass("mark-first", 1).unwrap_err();
    assert!(message.contains("changed something outside"), "{message}");
}
