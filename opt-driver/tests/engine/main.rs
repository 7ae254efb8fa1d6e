//! The engine, as a program that embeds it uses it.

#![cfg(unix)]
#![allow(unsafe_code)]

mod calls;
mod faults;
mod guide;

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Result, Source};
use toy_opt::engine::Engine;

/// Adds a module, whose context is gone before any of it is called.
fn add(engine: &mut Engine, text: &str) -> Result {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    let mut ir = Ir::new(&context);
    let module = parse_source(
        &mut ir,
        &Source::new("in.mlir", text),
        &ParseOptions::default(),
    )?;
    // SAFETY: the tests' modules do nothing undefined but to fault, under a guard or in a child.
    unsafe { engine.add(&mut ir, module) }
}

fn engine(text: &str) -> Engine {
    let mut engine = Engine::new(&Default::default()).unwrap();
    add(&mut engine, text).unwrap();
    engine
}

#[track_caller]
fn assert_error<T: std::fmt::Debug>(result: Result<T>, expected: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}
