//! What a typed call costs, beside a call of the same compiled function through a plain pointer.

#![allow(unsafe_code)]

#[cfg(not(unix))]
fn main() {
    eprintln!("the JIT needs a Unix");
}

#[cfg(unix)]
fn main() -> toy_ir::Result {
    use std::hint::black_box;
    use std::mem::transmute;

    use toy_ir::text::parse_source;
    use toy_ir::{Context, DYNAMIC, Ir, Source, Type};
    use toy_targets::jit::{Engine, Signature, Signatures};

    let text = "
      llvm.func @add(%a: i64, %b: i64) -> i64 {
        %sum = llvm.add %a, %b : i64
        llvm.return %sum : i64
      }
      llvm.func @first(%block: !llvm.ptr, %start: !llvm.ptr, %offset: i64, %size: i64, %stride: i64) -> i64 {
        %x = llvm.load %start : !llvm.ptr -> i64
        llvm.return %x : i64
      }";
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    let ir = &mut Ir::new(&context);
    let module = parse_source(ir, &Source::new("call.mlir", text), &Default::default())?;
    let memref = Type::memref(ir, &[DYNAMIC], Type::I64);
    let signature = Signature::new(ir, &[memref], &[Type::I64], |_| true);
    let mut engine = Engine::new(&Default::default())?;
    // SAFETY: `first` only reads, and gets a slice that is not empty.
    unsafe { engine.add(ir, module, &Signatures::from([("first".into(), signature)]))? };

    type Add = extern "C" fn(i64, i64) -> i64;
    type First = extern "C" fn(*const i64, *const i64, usize, usize, usize) -> i64;
    let address = |name| engine.address(name).expect("it is public");
    // SAFETY: these are their types in C.
    let (plain_add, plain_first) = unsafe {
        (
            transmute::<*mut (), Add>(address("add")),
            transmute::<*mut (), First>(address("first")),
        )
    };
    let add = engine.function::<(i64, i64), i64>("add")?;
    let first = engine.function::<&[i64], i64>("first")?;
    let all = black_box(&[1_i64, 2, 3][..]);

    println!("| Arguments | Function pointer | `call` | `try_call` |\n|---|---|---|---|");
    println!(
        "| Two integers | {:.1} ns | {:.1} ns | {:.1} ns |",
        nanoseconds(|x| plain_add(x, 1)),
        nanoseconds(|x| add.call((x, 1))),
        nanoseconds(|x| add.try_call((x, 1)).expect("it cannot fault")),
    );
    println!(
        "| A slice | {:.1} ns | {:.1} ns | {:.1} ns |",
        nanoseconds(|_| plain_first(all.as_ptr(), all.as_ptr(), 0, all.len(), 1)),
        nanoseconds(|_| first.call(all)),
        nanoseconds(|_| first.try_call(all).expect("it cannot fault")),
    );
    Ok(())
}

/// The time of one call in the quickest of many short rounds, which other processes disturb least.
#[cfg(unix)]
fn nanoseconds(call: impl Fn(i64) -> i64) -> f64 {
    const CALLS: i64 = 100_000;
    let round = |_| {
        let start = std::time::Instant::now();
        for x in 0..CALLS {
            std::hint::black_box(call(x));
        }
        start.elapsed().as_secs_f64() * 1e9 / CALLS as f64
    };
    (0..200).map(round).fold(f64::INFINITY, f64::min)
}
