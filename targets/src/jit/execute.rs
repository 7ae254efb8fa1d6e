//! Calls the entry function of a whole program.

use std::sync::Arc;
use std::{io, mem};

use toy_ir::Result;

use super::guard::{self, Stop};
use super::watch::{Fault, Watch};
use super::{Engine, ResultKind, Returned, RunOptions, runtime};

/// Runs the program on a thread of its own, and flushes its output.
pub(super) fn call(
    engine: Engine,
    watch: &'static Watch,
    options: &RunOptions,
) -> Result<Returned> {
    let entry = engine.export(&options.entry).expect("it was compiled");
    let (adapter, place) = (
        entry.adapter.expect("its type was checked"),
        entry.place.clone(),
    );
    // A thread that never ends keeps the code for ever.
    let engine = Arc::new(engine);
    let kept = engine.clone();
    let program = move || {
        let mut word = 0;
        // SAFETY: the adapter takes no arguments, and leaves at most one word.
        let outcome = unsafe {
            // Other threads may be using this one's stack, which must then outlast a fault.
            if kept.has_callbacks {
                mem::transmute::<usize, extern "C" fn(*mut u64)>(adapter)(&mut word);
                Ok(())
            } else {
                guard::call(adapter, &mut word)
            }
        };
        match outcome {
            Err(Stop::Fault(fault, address)) => Err((fault, address)),
            _ => Ok(word),
        }
    };
    let outcome = (watch.run(program))
        .map_err(|error| place.error(format!("cannot start the program: {error}")))?
        .unwrap_or_else(|fault| match fault {
            Fault::Signal(libc::SIGILL | libc::SIGFPE | libc::SIGTRAP, address) => {
                Err((fault, address))
            }
            _ => Err((fault, 0)),
        });
    if outcome.is_err() {
        runtime::recover_output();
    }
    let flushed = runtime::flush();
    if engine.has_callbacks {
        mem::forget(engine.clone());
    }
    let lost_output = |error: io::Error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(Returned::OutputClosed),
        _ => Err(place.error(Fault::LostOutput(error.raw_os_error().unwrap_or(0)))),
    };
    match outcome {
        Ok(word) => flushed
            .map(|()| returned(options.result, word))
            .or_else(lost_output),
        Err((Fault::LostOutput(error), _)) => lost_output(io::Error::from_raw_os_error(error)),
        Err((fault, address)) => Err(engine.explain(fault, address, &place)),
    }
}

fn returned(kind: ResultKind, word: u64) -> Returned {
    match kind {
        ResultKind::Void => Returned::Void,
        ResultKind::I32 => Returned::I32(word as i32),
        ResultKind::I64 => Returned::I64(word as i64),
        ResultKind::F32 => Returned::F32(f32::from_bits(word as u32)),
        ResultKind::F64 => Returned::F64(f64::from_bits(word)),
    }
}
