use std::sync::atomic::{AtomicUsize, Ordering};

use toy_ir::{Attr, Ir, Op};
use toy_opdefs::{func, memref};
use toy_passes::FnPass;
use toy_passes::analysis::{AffineAccess, AliasAnalysis, Analysis, CallGraph, Dependence};

use crate::{all, read, registry, run};

static COMPUTED: AtomicUsize = AtomicUsize::new(0);

struct Counted;

impl Analysis for Counted {
    fn compute(_: &Ir, _: Op) -> Self {
        COMPUTED.fetch_add(1, Ordering::Relaxed);
        Self
    }
}

#[test]
fn an_analysis_is_kept_until_a_change_that_does_not_preserve_it() {
    let mut registry = registry();
    for (name, changes, preserves) in [
        ("ask", false, false),
        ("change", true, false),
        ("keep", true, true),
    ] {
        registry.add(FnPass::new(name, "", move |ir, op, run| {
            if changes {
                let mark = Attr::index(ir, ir.revision() as i64);
                ir.set_attribute(op, "test.mark", Some(mark));
            } else {
                run.analysis::<Counted>(ir, op);
            }
            if preserves {
                run.preserve::<Counted>(ir);
            }
            Ok(())
        }));
    }
    let computed = |pipeline| {
        let (ir, module) = &mut read("");
        run(&registry, pipeline, ir, *module).unwrap();
        COMPUTED.swap(0, Ordering::Relaxed)
    };
    let pipelines = [
        "ask,ask",
        "ask,change,ask",
        "ask,keep,ask",
        "ask,change,keep,ask",
    ];
    assert_eq!(pipelines.map(computed), [1, 2, 1, 2]);
}

#[test]
fn the_call_graph_puts_callees_first() {
    let (ir, module) = &read(
        "func.func @top() { call @spin() : () -> ()  return }
         func.func @spin() { call @spin() : () -> ()  call @leaf() : () -> ()  return }
         func.func private @leaf()",
    );
    let graph = CallGraph::compute(ir, *module);
    let [top, spin, leaf] = [0, 1, 2].map(|index| *all::<func::FuncOp>(ir, *module)[index]);
    assert_eq!(graph.callees_first(), [leaf, spin, top]);
    assert!(graph.callees(spin).eq([spin, leaf]));
    assert_eq!([top, spin].map(|it| graph.is_recursive(it)), [false, true]);
}

#[test]
fn aliases_and_dependences_tell_memory_apart() {
    let (ir, module) = &read(
        "func.func @f(%m: memref<9xf32>) {
           %own = memref.alloc() : memref<9xf32>
           affine.for %i = 0 to 4 {
             %0 = affine.load %m[%i * 2] : memref<9xf32>
             affine.store %0, %m[%i * 2 + 1] : memref<9xf32>
             affine.store %0, %m[%i + 1] : memref<9xf32>
           }
           return }",
    );
    let accesses = Vec::from_iter(module.walk(ir).filter_map(|op| AffineAccess::of(ir, op)));
    let scope = accesses[0].parent(ir);
    let depends = |other: usize| {
        Dependence::new(ir, [accesses[0], accesses[other]], [scope; 2]).is_feasible()
    };
    assert_eq!([1, 2].map(depends), [false, true]);

    let mut aliases = AliasAnalysis::default();
    let own = aliases.buffer(ir, all::<memref::AllocOp>(ir, *module)[0].result_at(ir, 0));
    assert!(!own.may_alias(aliases.buffer(ir, accesses[0].memref(ir))));
}
