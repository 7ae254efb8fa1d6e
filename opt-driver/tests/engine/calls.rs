//! Calls in both directions, and between modules.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use toy_opt::engine::{Buffer, Engine, EngineOptions, View, ViewMut};

use crate::{add, assert_error, engine};

const MEMREFS: &str = "
func.func private @load(%all: memref<?xf64>, %i: index) -> f64 {
  %x = memref.load %all[%i] : memref<?xf64>
  return %x : f64
}
func.func @at(%all: memref<?xf64>, %i: index) -> f64 {
  %x = call @load(%all, %i) : (memref<?xf64>, index) -> f64
  return %x : f64
}
func.func @set(%all: memref<?xf64>, %x: f64) {
  %i = arith.constant 0 : index
  %rest = memref.subview %all[1] [1] [1] : memref<?xf64> to memref<1xf64, strided<[1], offset: 1>>
  memref.store %x, %rest[%i] : memref<1xf64, strided<[1], offset: 1>>
  return
}
func.func @copy(%from: memref<2x3xi32, strided<[?, ?], offset: 5>>, %to: memref<2x3xi32>) {
  memref.copy %from, %to : memref<2x3xi32, strided<[?, ?], offset: 5>> to memref<2x3xi32>
  return
}
memref.global constant @table : memref<2x2xi16> = dense<[[1, 2], [3, 4]]>
func.func @views(%own: memref<?xf64>) -> (memref<2x2xi16, strided<[1, 2]>>, memref<?xf64>, i1) {
  %table = memref.get_global @table : memref<2x2xi16>
  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x2xi16> to memref<2x2xi16, strided<[1, 2]>>
  %true = arith.constant true
  return %turned, %own, %true : memref<2x2xi16, strided<[1, 2]>>, memref<?xf64>, i1
}";

#[test]
fn scalars_of_every_kind_pass_in_registers_and_on_the_stack() {
    let engine = engine(
        "func.func @turn(%a: i1, %b: i8, %c: i16, %d: i32, %e: i64, %f: index, %g: f32, %h: f64, %i: i8, %j: i32, %k: i16)
           -> (i16, i32, i8, f64, f32, index, i64, i32, i16, i8, i1) {
           return %k, %j, %i, %h, %g, %f, %e, %d, %c, %b, %a : i16, i32, i8, f64, f32, index, i64, i32, i16, i8, i1
         }
         func.func @floats(%a: f32, %b: f64) -> (f64, f32, f64, f32) { return %b, %a, %b, %a : f64, f32, f64, f32 }",
    );
    type In = (bool, i8, u16, i32, i64, usize, f32, f64, u8, u32, i16);
    type Out = (i16, u32, u8, f64, f32, usize, i64, i32, u16, i8, bool);
    let turn = engine.function::<In, Out>("turn").unwrap();
    assert_eq!(
        turn.call((true, -2, 3, -4, -5, 6, 7.5, 8.5, 255, 10, -11)),
        (-11, 10, 255, 8.5, 7.5, 6, -5, -4, 3, -2, true)
    );
    let floats = engine.function::<(f32, f64), (f64, f32, f64, f32)>("floats");
    assert_eq!(floats.unwrap().call((1.5, 2.5)), (2.5, 1.5, 2.5, 1.5));
}

#[test]
fn slices_and_views_are_memrefs() {
    let engine = engine(MEMREFS);
    let at = engine.function::<(&[f64], usize), f64>("at").unwrap();
    let set = engine.function::<(&mut [f64], f64), ()>("set").unwrap();
    let mut all = [0.0; 3];
    for x in [1.5, 2.5] {
        set.call((&mut all, x));
        assert_eq!(at.call((&all, 1)), x);
    }

    let copy = engine
        .function::<(View<i32, 2>, ViewMut<i32, 2>), ()>("copy")
        .unwrap();
    let (from, mut to) = ([1, 2, 3, 4, 5, 6], [0; 6]);
    let columns = View::strided(&from, [2, 3], [1, 2]);
    copy.call((columns, ViewMut::new(&mut to, [2, 3])));
    assert_eq!(to, [1, 3, 5, 2, 4, 6]);
    assert_error(
        copy.try_call((View::new(&from, [3, 2]), ViewMut::new(&mut to, [2, 3]))),
        "argument #0 has the shape [3, 2]",
    );
    assert_error(
        copy.try_call((columns, ViewMut::strided(&mut to, [2, 3], [1, 2]))),
        "argument #1 has the strides [1, 2]",
    );
}

#[test]
#[should_panic(expected = "does not fit 5 elements")]
fn a_view_stays_within_its_slice() {
    View::new(&[0; 5], [2, 3]);
}

#[test]
fn a_result_may_be_a_global_or_an_argument() {
    let engine = engine(MEMREFS);
    let views = engine.function::<&mut [f64], (Buffer<i16, 2>, Vec<f64>, bool)>("views");
    let (turned, own, flag) = views.unwrap().call(&mut [1.5, 2.5]);
    assert_eq!(
        (turned.shape(), &*turned, turned.view()[[0, 1]]),
        ([2, 2], &[1, 3, 2, 4][..], 3)
    );
    assert_eq!((own, flag), (vec![1.5, 2.5], true));
}

#[test]
fn tensors_are_read_and_returned() {
    let engine = engine(
        "func.func @twice(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
           %y = linalg.add ins(%x, %x : tensor<?x2xf32>, tensor<?x2xf32>) outs(%x : tensor<?x2xf32>) -> tensor<?x2xf32>
           return %y : tensor<?x2xf32>
         }",
    );
    let twice = engine
        .function::<View<f32, 2>, Buffer<f32, 2>>("twice")
        .unwrap();
    let once = twice.call(View::new(&[1.0, 2.0, 3.0, 4.0], [2, 2]));
    assert_eq!(*twice.call(once.view()), [4.0, 8.0, 12.0, 16.0]);
    assert_eq!(*once, [2.0, 4.0, 6.0, 8.0]);
    assert_eq!(twice.call(View::new(&[], [0, 2])).shape(), [0, 2]);
}

#[test]
fn a_returned_argument_is_not_freed() {
    static ENGINE: OnceLock<Engine> = OnceLock::new();
    let mut engine = engine("");
    engine.register("visit", |all: &mut [i64]| {
        let same = ENGINE
            .get()
            .unwrap()
            .function::<&mut [i64], Vec<i64>>("same");
        assert_eq!(same.unwrap().call(all), [7; 4]);
    });
    let text = "func.func private @visit(memref<4xi64>)
        func.func @same(%all: memref<4xi64>) -> memref<4xi64> { return %all : memref<4xi64> }
        func.func @run() -> memref<4xi64> {
          %all = memref.alloc() : memref<4xi64>
          %seven = arith.constant 7 : i64
          linalg.fill ins(%seven : i64) outs(%all : memref<4xi64>)
          call @visit(%all) : (memref<4xi64>) -> ()
          return %all : memref<4xi64>
        }";
    add(&mut engine, text).unwrap();
    let run = ENGINE
        .get_or_init(|| engine)
        .function::<(), Vec<i64>>("run");
    assert_eq!(run.unwrap().call(()), [7; 4]);
}

#[test]
fn a_tensor_argument_is_passed_as_its_attributes_say() {
    let mut engine = engine(
        "func.func @clear(%x: tensor<2xi32> {bufferization.writable = true}) -> tensor<2xi32> {
           %zero = arith.constant 0 : i32
           %y = linalg.fill ins(%zero : i32) outs(%x : tensor<2xi32>) -> tensor<2xi32>
           return %y : tensor<2xi32>
         }
         func.func @at(%x: tensor<2xi32> {bufferization.buffer_layout = affine_map<(i) -> (i * 2)>}, %i: index) -> i32 {
           %y = tensor.extract %x[%i] : tensor<2xi32>
           return %y : i32
         }",
    );
    assert_error(
        engine.function::<&[i32], Vec<i32>>("clear"),
        "argument #0 may be written",
    );
    let clear = engine.function::<&mut [i32], Vec<i32>>("clear").unwrap();
    assert_eq!(clear.call(&mut [1, 2]), [0, 0]);

    let at = engine.function::<(View<i32, 1>, usize), i32>("at").unwrap();
    assert_eq!(at.call((View::strided(&[1, 2, 3], [2], [2]), 1)), 3);
    assert_error(
        at.try_call((View::new(&[1, 2], [2]), 1)),
        "argument #0 has the strides [1]",
    );

    let caller =
        "func.func private @clear(tensor<2xi32> {bufferization.writable = true}) -> tensor<2xi32>
        func.func @cleared(%x: tensor<2xi32>) -> tensor<2xi32> {
          %y = call @clear(%x) : (tensor<2xi32>) -> tensor<2xi32>
          return %y : tensor<2xi32>
        }";
    assert_error(
        add(&mut engine, &caller.replace("true", "false")),
        "'clear' may write argument #0",
    );
    add(&mut engine, caller).unwrap();
    let (cleared, own) = (engine.function::<&[i32], Vec<i32>>("cleared"), vec![1, 2]);
    assert_eq!(cleared.unwrap().call(&own), [0, 0]);
    assert_eq!(own, [1, 2]);
}

#[test]
fn a_declaration_has_the_memrefs_of_the_definition() {
    let mut engine = engine(MEMREFS);
    let caller = "func.func private @set(memref<?xf64>, f64)
        func.func @again(%all: memref<?xf64>, %x: f64) {
          call @set(%all, %x) : (memref<?xf64>, f64) -> ()
          return
        }";
    for other in ["?xi8", "?xf64, strided<[?]>"] {
        assert_error(
            add(&mut engine, &caller.replace("?xf64", other)),
            "but an earlier module defines it as '(memref<?xf64>, f64) -> ()'",
        );
    }
    add(&mut engine, caller).unwrap();
}

#[test]
fn an_optimizing_engine_runs_the_pass() {
    let mut options = EngineOptions::default();
    options.optimize = true;
    let mut engine = Engine::new(&options).unwrap();
    // The missing function does no harm once its call is gone.
    let text = "func.func private @missing()
        func.func @run(%x: i32) -> i32 {
          %slot = memref.alloca() : memref<i1>
          %false = arith.constant false
          memref.store %false, %slot[] : memref<i1>
          %wanted = memref.load %slot[] : memref<i1>
          scf.if %wanted { func.call @missing() : () -> () }
          return %x : i32
        }";
    add(&mut engine, text).unwrap();
    assert_eq!(engine.function::<i32, i32>("run").unwrap().call(3), 3);
}

#[test]
fn a_look_up_checks_the_type() {
    let engine = engine(MEMREFS);
    assert_error(
        engine.function::<(&[f32], usize), f64>("at"),
        "in.mlir:6:1: error: 'at' has the type '(memref<?xf64>, index) -> f64', which does not match '(&[f32], usize) -> f64'",
    );
    assert_error(
        engine.function::<(&[f64], usize), ()>("at"),
        "does not match",
    );
    assert_error(
        engine.function::<(View<f64, 2>, usize), f64>("at"),
        "does not match",
    );
    assert_error(
        engine.function::<(&[f64], f64), ()>("set"),
        "argument #0 may be written",
    );
    assert_error(
        engine.function::<(), ()>("load"),
        "no module of the engine has a public function 'load'",
    );
}

#[test]
fn closures_are_called_on_the_callers_thread() {
    let (mut engine, seen) = (engine(""), Arc::new(Mutex::new(Vec::new())));
    let log = seen.clone();
    engine.register("sum", move |all: &[f64], scale: f32| {
        log.lock().unwrap().push(thread::current().id());
        all.iter().sum::<f64>() * f64::from(scale)
    });
    engine.register("clear", |mut all: ViewMut<f64, 1>| all[[0]] = 0.0);
    let text = "func.func private @sum(memref<?xf64>, f32) -> f64
        func.func private @clear(memref<?xf64>)
        func.func @run(%all: memref<?xf64>, %scale: f32) -> f64 {
          call @clear(%all) : (memref<?xf64>) -> ()
          %sum = call @sum(%all, %scale) : (memref<?xf64>, f32) -> f64
          return %sum : f64
        }";
    assert_error(
        add(&mut engine, &text.replace("f32", "i32")),
        "in.mlir:1:1: error: 'sum' has the type",
    );
    add(&mut engine, text).unwrap();
    let run = engine.function::<(&mut [f64], f32), f64>("run").unwrap();
    thread::scope(|scope| {
        for scale in [1.0, 2.0, 3.0] {
            let seen = &seen;
            scope.spawn(move || {
                assert_eq!(
                    run.call((&mut [9.0, 1.0, 2.0], scale)),
                    3.0 * f64::from(scale)
                );
                assert!(seen.lock().unwrap().contains(&thread::current().id()));
            });
        }
    });
}

#[test]
fn later_modules_use_the_functions_and_globals_of_earlier_ones() {
    let counter = |value: &str, name: &str, step| {
        format!(
            "memref.global @count : memref<i64> {value}
             func.func @{name}() -> i64 {{
               %count = memref.get_global @count : memref<i64>
               %old = memref.load %count[] : memref<i64>
               %step = arith.constant {step} : i64
               %new = arith.addi %old, %step : i64
               memref.store %new, %count[] : memref<i64>
               return %new : i64
             }}"
        )
    };
    let mut engine = engine(&counter("= dense<10>", "next", 1));
    let caller = "func.func private @next() -> i64
        func.func @again() -> i64 { %x = call @next() : () -> i64  return %x : i64 }";
    assert_error(
        add(&mut engine, &caller.replace("i64", "i32")),
        "but an earlier module defines it as",
    );
    assert_error(
        add(&mut engine, &caller.replace("next", "missing")),
        "symbol 'missing' is not defined",
    );
    add(&mut engine, caller).unwrap();
    add(&mut engine, &counter("", "next", 100)).unwrap();
    let call = |name| engine.function::<(), i64>(name).unwrap().call(());
    assert_eq!(["again", "next", "again"].map(call), [11, 111, 112]);
    // SAFETY: it is an `i64`, and no code runs.
    assert_eq!(
        unsafe { *engine.address("count").unwrap().cast::<i64>() },
        112
    );
}

#[test]
fn a_thread_local_global_starts_afresh_in_each_engine() {
    for first in 0..20 {
        let engine = engine(&format!(
            "llvm.mlir.global internal thread_local @own({first}) : i64
             llvm.func @get() -> i64 {{
               %own = llvm.mlir.addressof @own : !llvm.ptr
               %x = llvm.load %own : !llvm.ptr -> i64
               llvm.return %x : i64
             }}"
        ));
        assert_eq!(engine.function::<(), i64>("get").unwrap().call(()), first);
    }
}
