//! Calls compiled code, and turns its faults into diagnostics.

use std::io;
use std::mem::{self, transmute};

use cranelift_jit::JITModule;
use toy_ir::{Diagnostic, Location, Result};

use super::runtime::{self, Pages};
use super::watch::{Fault, Watch};
use super::{ResultKind, Returned};

/// A compiled program.
pub(super) struct Executable {
    /// The address of the entry function.
    pub(super) entry: usize,
    /// Where that function is in the source.
    pub(super) location: Location,
    /// Functions without arguments or results that give globals their first values.
    pub(super) initializers: Vec<usize>,
    pub(super) traps: Vec<Trap>,
    pub(super) watch: &'static Watch,
    /// Whether a thread or an exit handler may call the program after its entry function returns.
    pub(super) has_callbacks: bool,
    pub(super) code: JITModule,
    pub(super) globals: Vec<Pages>,
}

/// An instruction that may raise a signal.
pub(super) struct Trap {
    pub(super) address: usize,
    pub(super) location: Location,
    pub(super) reason: &'static str,
}

/// Runs the program, whose entry function returns `result`.
pub(super) fn call(executable: Executable, result: ResultKind) -> Result<Returned> {
    let at_entry = |message: String| Diagnostic::error(executable.location, message);
    let lost_output = |error: io::Error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(Returned::OutputClosed),
        _ => Err(at_entry(format!(
            "cannot write the program's output: {error}"
        ))),
    };
    let (initializers, entry) = (executable.initializers, executable.entry);
    // SAFETY: the functions were compiled with these signatures, and are not freed while they run.
    let program = move || unsafe {
        for initializer in initializers {
            invoke::<()>(initializer);
        }
        match result {
            ResultKind::Void => {
                invoke::<()>(entry);
                Returned::Void
            }
            ResultKind::I32 => Returned::I32(invoke(entry)),
            ResultKind::I64 => Returned::I64(invoke(entry)),
            ResultKind::F32 => Returned::F32(invoke(entry)),
            ResultKind::F64 => Returned::F64(invoke(entry)),
        }
    };
    let outcome = (executable.watch.run(program))
        .map_err(|error| at_entry(format!("cannot start the program: {error}")))?;
    if outcome.is_err() {
        runtime::recover_output();
    }
    let flushed = runtime::flush();
    if outcome.is_err() || executable.has_callbacks {
        mem::forget((executable.code, executable.globals));
    } else {
        // SAFETY: the program has ended, and nothing has the address of any of its code.
        unsafe { executable.code.free_memory() };
    }
    let message = match outcome {
        Ok(returned) => return flushed.map(|()| returned).or_else(lost_output),
        Err(Fault::LostOutput(error)) => return lost_output(io::Error::from_raw_os_error(error)),
        Err(Fault::StackOverflow(size)) if size >= 1 << 20 => {
            format!("the program overflowed its stack of {} MiB", size >> 20)
        }
        Err(Fault::StackOverflow(size)) => {
            format!("the program overflowed its stack of {} KiB", size >> 10)
        }
        Err(Fault::OutOfMemory(size)) => {
            format!("the program ran out of memory when it asked for {size} bytes")
        }
        Err(Fault::ThreadExit) => "the entry function's thread ended before it returned".to_owned(),
        Err(Fault::Signal(signal, address)) => {
            if let Some(trap) = executable.traps.iter().find(|trap| trap.address == address) {
                return Err(Diagnostic::error(trap.location, trap.reason));
            }
            match signal {
                libc::SIGSEGV | libc::SIGBUS => {
                    format!("the program accessed invalid memory at {address:#x}")
                }
                libc::SIGABRT => "the program aborted".to_owned(),
                _ => format!("the program was stopped by signal {signal}"),
            }
        }
    };
    Err(at_entry(message))
}

/// # Safety
///
/// `address` is that of a C function that takes nothing and returns a `T`.
unsafe fn invoke<T>(address: usize) -> T {
    // SAFETY: the caller promises it.
    unsafe { transmute::<usize, extern "C" fn() -> T>(address)() }
}
