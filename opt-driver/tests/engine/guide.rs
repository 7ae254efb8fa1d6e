//! The example of `docs/embedding.md`.

use toy_ir::text::parse_source;
use toy_ir::{Context, Ir, Result, Source};
use toy_opt::engine::{Engine, EngineOptions};

#[test]
fn compile_and_call() -> Result {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    let mut ir = Ir::new(&context);
    let text = "
      func.func private @log(i64)
      func.func @divide(%all: memref<?xi64>, %i: index, %by: i64) -> i64 {
        %x = memref.load %all[%i] : memref<?xi64>
        call @log(%x) : (i64) -> ()
        %quotient = arith.divsi %x, %by : i64
        return %quotient : i64
      }";
    let module = parse_source(&mut ir, &Source::new("in.mlir", text), &Default::default())?;

    let mut engine = Engine::new(&EngineOptions::default())?;
    engine.register("log", |x: i64| println!("dividing {x}"));
    // SAFETY: `divide` is called with indices that exist, and under a guard if it may trap.
    unsafe { engine.add(&mut ir, module)? };

    let divide = engine.function::<(&[i64], usize, i64), i64>("divide")?;
    assert_eq!(divide.call((&[10, 20], 1, 4)), 5);

    let error = divide.try_call((&[10], 0, 0)).unwrap_err();
    assert!(error.to_string().ends_with("error: division by zero"));
    Ok(())
}
