//! Guarded calls, and what they leave behind.

use std::os::unix::process::ExitStatusExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, Output};
use std::sync::OnceLock;
use std::{env, thread};

use toy_opt::engine::Engine;

use crate::{add, assert_error, engine};

const FAULTS: &str = r#"func.func @divide(%a: i64, %b: i64) -> i64 {
  %scratch = memref.alloc() : memref<4096xi64>
  %i = arith.constant 4095 : index
  memref.store %a, %scratch[%i] : memref<4096xi64>
  %q = arith.divsi %a, %b : i64
  memref.dealloc %scratch : memref<4096xi64>
  return %q : i64
}
func.func @read(%p: !llvm.ptr) -> i64 {
  %x = llvm.load %p : !llvm.ptr -> i64
  return %x : i64
}
func.func @check(%holds: i1) {
  cf.assert %holds, "it does not hold"
  return
}
func.func @recurse() {
  %scratch = memref.alloc() : memref<2xi64>
  call @recurse() : () -> ()
  return
}
func.func @plunge() {
  call @plunge() : () -> ()
  return
}
func.func @make(%n: index) -> memref<?xi64> {
  %made = memref.alloc(%n) : memref<?xi64>
  %one = arith.constant 1 : i64
  linalg.fill ins(%one : i64) outs(%made : memref<?xi64>)
  return %made : memref<?xi64>
}"#;

/// Runs the calling test alone in a process of its own. There it gets `None`.
fn in_child() -> Option<Output> {
    const MARK: &str = "TOY_ENGINE_TEST_CHILD";
    env::var_os(MARK).is_none().then(|| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", "--nocapture", thread::current().name().unwrap()]);
        command.env(MARK, "").output().unwrap()
    })
}

#[test]
fn a_fault_is_an_error_at_its_op_on_any_thread() {
    let engine = engine(FAULTS);
    let divide = engine.function::<(i64, i64), i64>("divide").unwrap();
    let read = engine.function::<*const i64, i64>("read").unwrap();
    let check = engine.function::<bool, ()>("check").unwrap();
    let [recurse, plunge] =
        ["recurse", "plunge"].map(|name| engine.function::<(), ()>(name).unwrap());
    let faults = || {
        for _ in 0..2 {
            assert_error(
                divide.try_call((1, 0)),
                "in.mlir:5:8: error: division by zero",
            );
            assert_error(
                divide.try_call((i64::MIN, -1)),
                "in.mlir:5:8: error: signed division overflowed",
            );
            assert_error(
                read.try_call(8 as _),
                "in.mlir:10:8: error: the program accessed invalid memory at 0x8",
            );
            assert_error(
                check.try_call(false),
                "in.mlir:14:3: error: assertion failed: it does not hold",
            );
            assert_error(
                recurse.try_call(()),
                "in.mlir:17:1: error: the program overflowed its stack",
            );
            assert_error(
                plunge.try_call(()),
                "in.mlir:22:1: error: the program overflowed its stack",
            );
            assert_eq!(divide.try_call((6, 3)).unwrap(), 2);
        }
    };
    thread::scope(|scope| {
        scope.spawn(faults);
        faults();
    });
}

#[test]
fn a_failed_assertion_is_printed_only_without_a_guard() {
    if let Some(output) = in_child() {
        let printed = String::from_utf8_lossy(&output.stdout);
        assert_eq!(printed.matches("it does not hold").count(), 1);
        return assert!(output.status.signal().is_some());
    }
    let engine = engine(FAULTS);
    let check = engine.function::<bool, ()>("check").unwrap();
    for _ in 0..2 {
        assert_error(check.try_call(false), "it does not hold");
    }
    check.call(false);
}

#[test]
fn guarded_calls_nest() {
    static ENGINE: OnceLock<Engine> = OnceLock::new();
    let mut engine = engine(FAULTS);
    engine.register("attempt", |by: i64| {
        let divide = ENGINE.get().unwrap().function::<(i64, i64), i64>("divide");
        divide.unwrap().try_call((6, by)).unwrap_or(-1)
    });
    let text = "func.func private @attempt(i64) -> i64
        func.func @outer(%by: i64, %then: i64) -> i64 {
          %x = call @attempt(%by) : (i64) -> i64
          %y = arith.divsi %x, %then : i64
          return %y : i64
        }";
    add(&mut engine, text).unwrap();
    let outer = ENGINE
        .get_or_init(|| engine)
        .function::<(i64, i64), i64>("outer");
    let outer = outer.unwrap();
    assert_eq!(outer.try_call((0, 1)).unwrap(), -1);
    assert_error(
        outer.try_call((0, 0)),
        "in.mlir:4:16: error: division by zero",
    );
    assert_eq!(outer.try_call((3, 1)).unwrap(), 2);
}

#[test]
fn a_fault_keeps_the_memory_that_a_global_leads_to() {
    let engine = engine(
        "llvm.func @malloc(i64) -> !llvm.ptr
         llvm.mlir.global internal @head(0) : i64
         llvm.func @push(%x: i64) {
           %size = llvm.mlir.constant(1048576) : i64
           %outer = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
           %inner = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
           %head = llvm.mlir.addressof @head : !llvm.ptr
           llvm.store %x, %inner : i64, !llvm.ptr
           llvm.store %inner, %outer : !llvm.ptr, !llvm.ptr
           llvm.store %outer, %head : !llvm.ptr, !llvm.ptr
           llvm.unreachable
         }
         llvm.func @top() -> i64 {
           %head = llvm.mlir.addressof @head : !llvm.ptr
           %outer = llvm.load %head : !llvm.ptr -> !llvm.ptr
           %inner = llvm.load %outer : !llvm.ptr -> !llvm.ptr
           %x = llvm.load %inner : !llvm.ptr -> i64
           llvm.return %x : i64
         }",
    );
    assert_error(
        engine.function::<i64, ()>("push").unwrap().try_call(7),
        "marked unreachable",
    );
    assert_eq!(
        engine
            .function::<(), i64>("top")
            .unwrap()
            .try_call(())
            .unwrap(),
        7
    );
}

#[test]
fn a_panic_goes_on_from_the_guarded_call() {
    let mut engine = engine("");
    engine.register("fail", |code: i32| assert!(code == 0, "code {code}"));
    let text = "func.func private @fail(i32)
        func.func @run(%code: i32) { call @fail(%code) : (i32) -> ()  return }";
    add(&mut engine, text).unwrap();
    let run = engine.function::<i32, ()>("run").unwrap();
    let panic = catch_unwind(AssertUnwindSafe(|| run.try_call(3))).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "code 3");
    run.try_call(0).unwrap();
}

#[test]
fn a_fault_in_rust_goes_to_the_earlier_handler() {
    fn overflow(depth: u64) -> u64 {
        if depth == 0 {
            0
        } else {
            std::hint::black_box(overflow(depth - 1)) + 1
        }
    }
    if let Some(output) = in_child() {
        // This is Rust's own report.
        assert!(String::from_utf8_lossy(&output.stderr).contains("has overflowed its stack"));
        return assert!(output.status.signal().is_some());
    }
    let mut engine = engine("");
    engine.register("overflow", || overflow(u64::MAX));
    let text = "func.func private @overflow() -> i64
        func.func @run() { %x = call @overflow() : () -> i64  return }";
    add(&mut engine, text).unwrap();
    _ = engine.function::<(), ()>("run").unwrap().try_call(());
}

/// Checks that `action`, once it has warmed up, costs no thread and less than a MiB of address space.
#[cfg(target_os = "linux")]
fn assert_leaves_nothing(rounds: usize, action: impl Fn()) {
    let status = |field: &str| -> u64 {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let value = status
            .split(field)
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next();
        value.unwrap().parse().unwrap()
    };
    let measure = || ["Threads:", "VmSize:", "VmData:"].map(status);
    (0..10).for_each(|_| action());
    let before = measure();
    (0..rounds).for_each(|_| action());
    let after = measure();
    let is_same = after[0] <= before[0] && (1..3).all(|index| after[index] < before[index] + 1024);
    assert!(is_same, "{before:?} became {after:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_and_threads_stay_as_they_were() {
    use toy_ir::text::parse_source;

    if let Some(output) = in_child() {
        return assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    let engine = engine(FAULTS);
    let divide = engine.function::<(i64, i64), i64>("divide").unwrap();
    assert_leaves_nothing(10_000, || assert!(divide.try_call((1, 0)).is_err()));
    let make = engine.function::<usize, Vec<i64>>("make").unwrap();
    assert_leaves_nothing(1000, || assert_eq!(make.call(1000), [1; 1000]));

    let mut context = toy_ir::Context::new();
    toy_opdefs::register_all(&mut context);
    let mut ir = toy_ir::Ir::new(&context);
    let text = "llvm.mlir.global @table(dense<1> : tensor<9999xi64>) : !llvm.array<9999 x i64>
        llvm.func @main() { llvm.unreachable }";
    let module = parse_source(
        &mut ir,
        &toy_ir::Source::new("in.mlir", text),
        &Default::default(),
    )
    .unwrap();
    assert_leaves_nothing(300, || {
        let mut engine = toy_targets::jit::Engine::new(&Default::default()).unwrap();
        // SAFETY: nothing is called.
        unsafe { engine.add(&ir, module, &Default::default()) }.unwrap();
    });
    assert_leaves_nothing(20, || {
        assert_error(
            toy_targets::jit::run(&ir, module, &Default::default()),
            "unreachable",
        )
    });
}
