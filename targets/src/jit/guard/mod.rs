//! Calls compiled code so that a fault ends only that call.
//!
//! A guarded call saves the registers that C preserves and notes the stack pointer. A fault goes back
//! to that point, as `longjmp` does. The frames in between are the program's, C's and those of our
//! helpers, none of which has a destructor that must run. While a registered Rust function runs, the
//! thread has no guard, so its frames are never skipped.

mod registers;

use std::any::Any;
use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use super::runtime;
use super::watch::{self, Fault};
pub(super) use registers::abort;

/// The stack that a helper or a Rust function can count on. An overflow inside one could not be
/// survived: it may hold a lock.
const RESERVED_STACK: usize = 64 << 10;

/// Why a call did not return.
pub(super) enum Stop {
    /// With the address of the instruction, or zero.
    Fault(Fault, usize),
    /// With its message, and the address of the call of `abort`.
    Assertion(String, usize),
    /// A Rust function that it called has panicked.
    Panic(Box<dyn Any + Send>),
}

#[derive(Default)]
struct Guard {
    /// Zero until the registers are saved.
    stack_pointer: Cell<usize>,
    stop: Cell<Option<Stop>>,
    /// The message of an assertion that has failed, and is about to abort.
    assertion: Cell<Option<String>>,
}

thread_local! {
    static ACTIVE: Cell<*const Guard> = const { Cell::new(ptr::null()) };
}

/// Calls `function(words)`.
///
/// # Safety
///
/// `function` is the address of a C function that can be called so, but for the faults that it raises.
pub(super) unsafe fn call(function: usize, words: *mut u64) -> Result<(), Stop> {
    watch::prepare_thread(None);
    let (guard, mark) = (Guard::default(), runtime::stack_save());
    let outer = ACTIVE.replace(&guard);
    // SAFETY: the caller vouches for the function. To Rust, this returns once in either case.
    unsafe { registers::enter(words, function, guard.stack_pointer.as_ptr()) };
    ACTIVE.set(outer);
    guard.stop.take().map_or(Ok(()), |stop| {
        runtime::abandon_stack(mark);
        Err(match (stop, guard.assertion.take()) {
            (Stop::Fault(_, address), Some(message)) => Stop::Assertion(message, address),
            (stop, _) => stop,
        })
    })
}

/// Runs Rust code that does not unwind, and whose faults are not the program's.
pub(super) fn suspended<T>(action: impl FnOnce() -> T) -> T {
    check_stack();
    let guard = ACTIVE.replace(ptr::null());
    let result = action();
    ACTIVE.set(guard);
    result
}

/// Ends the guarded call that led here if its stack is nearly full.
pub(super) fn check_stack() {
    let here = 0_u8;
    if let Some((end, size)) = watch::stack()
        && (&raw const here as usize).wrapping_sub(end) < RESERVED_STACK.min(size / 4)
    {
        stop(Stop::Fault(Fault::StackOverflow(size), 0));
    }
}

/// Ends the guarded call that led here, and returns only if there is none. No frame of the caller's
/// may have anything left to drop.
pub(super) fn stop(stop: Stop) {
    if let Some(stack_pointer) = record(stop) {
        // SAFETY: `enter` stored it, and has not returned.
        unsafe { registers::escape(stack_pointer) }
    }
}

/// Makes a signal handler return to the end of the guarded call, and says whether there is one.
///
/// # Safety
///
/// `context` is the `ucontext_t` of the signal that this thread is handling.
pub(super) unsafe fn redirect(fault: Fault, context: *mut c_void) -> bool {
    // SAFETY: the caller promises it.
    let Some([counter, stack]) = (unsafe { registers::saved_in(context) }) else {
        return false;
    };
    let Some(stack_pointer) = record(Stop::Fault(fault, *counter as usize)) else {
        return false;
    };
    (*counter, *stack) = (registers::leave as *const () as u64, stack_pointer as u64);
    true
}

/// Keeps the message of a failed assertion for the guarded call that led here, or else prints it.
///
/// # Safety
///
/// It is a C string.
pub(super) unsafe extern "C" fn note_assertion(message: *const c_char) {
    check_stack();
    // SAFETY: the caller promises the string, and a guard is active only while its frame is there.
    unsafe {
        match ACTIVE.get().as_ref() {
            Some(guard) => {
                let text = CStr::from_ptr(message).to_string_lossy();
                guard
                    .assertion
                    .set(Some(format!("assertion failed: {text}")));
            }
            None => _ = libc::puts(message),
        }
    }
}

/// Tells the thread's guard why its call ends, and returns the stack pointer to go back to.
fn record(stop: Stop) -> Option<usize> {
    // SAFETY: a guard is active only while its frame is on this thread's stack.
    let guard = unsafe { ACTIVE.get().as_ref() }.filter(|guard| guard.stack_pointer.get() != 0)?;
    guard.stop.set(Some(stop));
    Some(guard.stack_pointer.get())
}

/// The rest of [`abort`].
extern "C" fn aborted(return_address: usize) -> ! {
    stop(Stop::Fault(
        Fault::Signal(libc::SIGABRT, 0),
        return_address - 1,
    ));
    std::process::abort()
}
