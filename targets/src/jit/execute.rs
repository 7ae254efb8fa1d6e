//! Calls compiled code, and turns its faults into diagnostics.
//!
//! Nothing can unwind through the program's frames, or through libc's. So it runs on a thread of its
//! own, and after a fault that thread reports through a pipe and sleeps for ever.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::io::{self, Read};
use std::mem::{self, transmute};
use std::os::fd::{AsRawFd, RawFd};
use std::ptr;
use std::sync::OnceLock;

use cranelift_jit::JITModule;
use toy_ir::{Diagnostic, Location, Result};

use super::runtime::{self, Pages, STACK_SIZE};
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
    pub(super) code: JITModule,
    pub(super) globals: Vec<Pages>,
}

/// An instruction that may raise a signal.
pub(super) struct Trap {
    pub(super) address: usize,
    pub(super) location: Location,
    pub(super) reason: &'static str,
}

/// What a thread that has stopped writes to its pipe: a signal or one of the causes below, and the
/// address, size or error number that goes with it.
type Report = [usize; 2];

const STACK_OVERFLOW: usize = usize::MAX;
const OUT_OF_MEMORY: usize = usize::MAX - 1;
const LOST_OUTPUT: usize = usize::MAX - 2;

const SIGNALS: [c_int; 6] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGILL,
    libc::SIGFPE,
    libc::SIGTRAP,
    libc::SIGABRT,
];
const SIGNAL_STACK_SIZE: u64 = 256 << 10;
/// How far past the end of the stack a fault still counts as an overflow.
const GUARD_SIZE: usize = 1 << 20;

/// What handled each of [`SIGNALS`] before.
static EARLIER_ACTIONS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

thread_local! {
    /// On a thread that runs a program: its pipe, and an address near the start of its stack.
    static RUNNING: Cell<Option<(RawFd, usize)>> = const { Cell::new(None) };
    /// The size of the latest request that `malloc` refused.
    static REFUSED: Cell<Option<usize>> = const { Cell::new(None) };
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
    let outcome = call_on_thread(executable.initializers, executable.entry, result)
        .map_err(|error| at_entry(format!("cannot start the program: {error}")))?;
    if outcome.is_err() {
        runtime::recover_output();
    }
    let flushed = runtime::flush();
    let [cause, detail] = match outcome {
        Ok(returned) => {
            // SAFETY: the program has ended, and its code is not called again.
            unsafe { executable.code.free_memory() };
            return flushed.map(|()| returned).or_else(lost_output);
        }
        Err(report) => report,
    };
    mem::forget(executable.globals);
    if let Some(trap) = executable.traps.iter().find(|trap| trap.address == detail) {
        return Err(Diagnostic::error(trap.location, trap.reason));
    }
    Err(at_entry(match (cause, cause as c_int) {
        (STACK_OVERFLOW, _) => {
            format!(
                "the program overflowed its stack of {} MiB",
                STACK_SIZE >> 20
            )
        }
        (OUT_OF_MEMORY, _) => {
            format!("the program ran out of memory when it asked for {detail} bytes")
        }
        (LOST_OUTPUT, _) => return lost_output(io::Error::from_raw_os_error(detail as i32)),
        (_, libc::SIGSEGV | libc::SIGBUS) => {
            format!("the program accessed invalid memory at {detail:#x}")
        }
        (_, libc::SIGABRT) => "the program aborted".to_owned(),
        (_, signal) => format!("the program was stopped by signal {signal}"),
    }))
}

/// Ends the program on this thread, because it has no more stack.
pub(super) fn overflow_stack() -> ! {
    stop([STACK_OVERFLOW, 0])
}

/// Ends the program on this thread, because what it prints goes nowhere.
pub(super) fn lose_output(error: &io::Error) -> ! {
    stop([LOST_OUTPUT, error.raw_os_error().unwrap_or(0) as usize])
}

/// Notes that an allocation failed, which explains a bad access that follows.
pub(super) fn note_refused(size: usize) {
    REFUSED.set(Some(size));
}

fn call_on_thread(
    initializers: Vec<usize>,
    entry: usize,
    result: ResultKind,
) -> io::Result<Result<Returned, Report>> {
    EARLIER_ACTIONS.get_or_init(|| SIGNALS.map(install_handler));
    let signal_stack = Pages::new(SIGNAL_STACK_SIZE, 16).ok_or(io::ErrorKind::OutOfMemory)?;
    let signal_stack_address = signal_stack.address();
    let (mut reader, writer) = io::pipe()?;
    let thread = std::thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(move || {
            let stack = libc::stack_t {
                ss_sp: signal_stack_address as *mut c_void,
                ss_flags: 0,
                ss_size: SIGNAL_STACK_SIZE as usize,
            };
            // SAFETY: the pages outlive this thread.
            unsafe { libc::sigaltstack(&stack, ptr::null_mut()) };
            RUNNING.set(Some((writer.as_raw_fd(), &raw const stack as usize)));
            // SAFETY: the functions were compiled with these signatures, and outlive this thread.
            let returned = unsafe {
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
            RUNNING.set(None);
            returned
        })?;
    // The pipe closes without a word when the program returns.
    let mut words = [[0; size_of::<usize>()]; 2];
    if reader.read_exact(words.as_flattened_mut()).is_ok() {
        mem::forget(signal_stack);
        return Ok(Err(words.map(usize::from_ne_bytes)));
    }
    let joined = thread.join();
    Ok(Ok(
        joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    ))
}

/// # Safety
///
/// `address` is that of a C function that takes nothing and returns a `T`.
unsafe fn invoke<T>(address: usize) -> T {
    // SAFETY: the caller promises it.
    unsafe { transmute::<usize, extern "C" fn() -> T>(address)() }
}

/// Makes [`on_signal`] handle `signal`, and returns what did before.
fn install_handler(signal: c_int) -> libc::sigaction {
    // SAFETY: zeros are a valid `sigaction`, and the handler has the type that `SA_SIGINFO` asks for.
    unsafe {
        let (mut action, mut earlier): (libc::sigaction, _) = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(signal, &action, &mut earlier);
        earlier
    }
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    let Some((_, stack_start)) = RUNNING.get() else {
        return pass_on(signal, info, context);
    };
    // SAFETY: the kernel passes a valid `info`. It holds the address of the instruction for a trap,
    // and that of the data for a bad access.
    let address = unsafe { (*info).si_addr() } as usize;
    let is_access = matches!(signal, libc::SIGSEGV | libc::SIGBUS);
    let stack_end = stack_start.wrapping_sub(STACK_SIZE);
    stop(match REFUSED.get() {
        _ if is_access && address.abs_diff(stack_end) < GUARD_SIZE => [STACK_OVERFLOW, 0],
        Some(size) if is_access => [OUT_OF_MEMORY, size],
        _ => [signal as usize, address],
    })
}

/// Treats a signal that no program raised as if our handler had never been installed.
fn pass_on(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    type Detailed = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
    let index = SIGNALS.iter().position(|&known| known == signal);
    let earlier = index.and_then(|index| EARLIER_ACTIONS.get()?.get(index));
    let (handler, flags) = earlier.map_or((libc::SIG_DFL, 0), |action| {
        (action.sa_sigaction, action.sa_flags)
    });
    // SAFETY: the handler is called as its flags say, and the other calls are async-signal-safe.
    unsafe {
        if matches!(handler, libc::SIG_DFL | libc::SIG_IGN) {
            libc::signal(signal, handler);
            libc::raise(signal);
        } else if flags & libc::SA_SIGINFO != 0 {
            transmute::<usize, Detailed>(handler)(signal, info, context);
        } else {
            transmute::<usize, extern "C" fn(c_int)>(handler)(signal);
        }
    }
}

fn stop(report: Report) -> ! {
    let Some((pipe, _)) = RUNNING.get() else {
        // The program started this thread itself, so nothing waits for a report.
        std::process::abort();
    };
    // SAFETY: the pipe is open while `RUNNING` is set, and both calls are async-signal-safe.
    unsafe {
        libc::write(pipe, report.as_ptr().cast(), size_of::<Report>());
        loop {
            libc::pause();
        }
    }
}
