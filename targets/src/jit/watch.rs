//! Watches a program's threads for faults.
//!
//! A fault goes first to the thread's [`guard`], if it has one. Else it goes to the watch of a program
//! that [`super::run`] has started: nothing can unwind through the program's frames, or through libc's,
//! so the thread reports through a pipe and sleeps for ever. Only the first report counts. Any other
//! fault goes to the handler that was there before ours.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::fmt;
use std::io::{self, Read};
use std::mem::{self, transmute};
use std::os::fd::AsRawFd;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicPtr};

use super::guard::{self, Stop};
use super::runtime::{self, STACK_SIZE};

/// The watch over one program. Its code and its threads refer to it, so it is never freed.
pub(super) struct Watch {
    /// The pipe for the report while the program runs, and else [`IDLE`] or [`FAULTED`].
    state: AtomicI32,
    fault: OnceLock<Fault>,
    /// A child of `fork` has a copy of the pipe, but its faults are its own.
    process: u32,
    claims_all_threads: bool,
}

/// Why a program stopped.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// A signal, with the address of the instruction for a trap, or of the data for a bad access.
    Signal(c_int, usize),
    /// The size of the stack.
    StackOverflow(usize),
    /// The size of the request that was refused.
    OutOfMemory(usize),
    /// The number of the error.
    LostOutput(i32),
    /// The entry function's thread ended, as by `pthread_exit`.
    ThreadExit,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Signal(libc::SIGSEGV | libc::SIGBUS, address) => {
                write!(f, "the program accessed invalid memory at {address:#x}")
            }
            Self::Signal(libc::SIGABRT, _) => f.write_str("the program aborted"),
            Self::Signal(signal, _) => write!(f, "the program was stopped by signal {signal}"),
            Self::StackOverflow(size) if size >= 1 << 20 => {
                let size = (size + (1 << 19)) >> 20;
                write!(f, "the program overflowed its stack of {size} MiB")
            }
            Self::StackOverflow(size) => {
                write!(f, "the program overflowed its stack of {} KiB", size >> 10)
            }
            Self::OutOfMemory(size) => write!(
                f,
                "the program ran out of memory when it asked for {size} bytes"
            ),
            Self::LostOutput(error) => {
                let error = io::Error::from_raw_os_error(error);
                write!(f, "cannot write the program's output: {error}")
            }
            Self::ThreadExit => f.write_str("the entry function's thread ended before it returned"),
        }
    }
}

/// What the watch knows of a thread.
#[derive(Clone, Copy)]
struct Watched {
    watch: &'static Watch,
    is_entry: bool,
}

const IDLE: c_int = -1;
const FAULTED: c_int = -2;

const SIGNALS: [c_int; 6] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGILL,
    libc::SIGFPE,
    libc::SIGTRAP,
    libc::SIGABRT,
];
/// How far past the end of the stack a fault still counts as an overflow.
const GUARD_SIZE: usize = 1 << 20;

/// What handled each of [`SIGNALS`] before.
static EARLIER_ACTIONS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();
/// The watch that takes the faults of threads that no other knows.
static CLAIMS_ALL: AtomicPtr<Watch> = AtomicPtr::new(ptr::null_mut());

thread_local! {
    static WATCHED: Cell<Option<Watched>> = const { Cell::new(None) };
    /// The lowest address and the size of the stack, once the thread is prepared. Both may be zero.
    static STACK: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
    /// The size of the latest request that `malloc` refused.
    static REFUSED: Cell<Option<usize>> = const { Cell::new(None) };
    /// Whether this thread runs the exit handlers. If it slept, the process would never end.
    static IS_EXITING: Cell<bool> = const { Cell::new(false) };
}

impl Watch {
    pub(super) fn new(claims_all_threads: bool) -> &'static Self {
        Box::leak(Box::new(Self {
            state: AtomicI32::new(IDLE),
            fault: OnceLock::new(),
            process: std::process::id(),
            claims_all_threads,
        }))
    }

    /// The argument for [`enter`].
    pub(super) fn address(&'static self) -> usize {
        ptr::from_ref(self) as usize
    }

    /// Calls `program` on a new thread, and waits until it returns or any of its threads faults.
    pub(super) fn run<T: Send + 'static>(
        &'static self,
        program: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<Result<T, Fault>> {
        let (mut reader, writer) = io::pipe()?;
        self.state.store(writer.as_raw_fd(), SeqCst);
        if self.claims_all_threads {
            CLAIMS_ALL.store(ptr::from_ref(self).cast_mut(), SeqCst);
        }
        let builder = std::thread::Builder::new().stack_size(STACK_SIZE);
        let spawned = builder.spawn(move || {
            let top = &raw const program as usize;
            self.claim_thread(Some((top.wrapping_sub(STACK_SIZE), STACK_SIZE)), true);
            let returned = program();
            self.report(None);
            returned
        });
        let thread = spawned.inspect_err(|_| self.state.store(IDLE, SeqCst))?;
        reader.read_exact(&mut [0])?;
        if let Some(&fault) = self.fault.get() {
            // SAFETY: the handler has this type. Being the latest, it runs before the program's.
            unsafe { libc::atexit(note_exit) };
            return Ok(Err(fault));
        }
        let joined = thread.join();
        Ok(Ok(
            joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        ))
    }

    fn claim_thread(&'static self, stack: Option<(usize, usize)>, is_entry: bool) {
        WATCHED.set(Some(Watched {
            watch: self,
            is_entry,
        }));
        prepare_thread(stack);
    }

    /// Wakes [`Self::run`], unless the program has ended before. Says whether it ended in a fault.
    fn report(&self, fault: Option<Fault>) -> bool {
        if std::process::id() != self.process {
            return false;
        }
        let ended = if fault.is_some() { FAULTED } else { IDLE };
        let end = |state| (state >= 0).then_some(ended);
        match self.state.fetch_update(SeqCst, SeqCst, end) {
            Ok(pipe) => {
                // Only one thread gets here, so this takes no lock that another holds.
                fault.map(|fault| self.fault.set(fault));
                // SAFETY: `run` keeps the pipe open until it has read this byte.
                unsafe { libc::write(pipe, [0_u8].as_ptr().cast(), 1) };
                fault.is_some()
            }
            Err(state) => state == FAULTED,
        }
    }
}

/// Makes sure that this thread's faults can be handled. Its stack is looked up unless it is given.
pub(super) fn prepare_thread(stack: Option<(usize, usize)>) {
    if STACK.get().is_none() {
        EARLIER_ACTIONS.get_or_init(|| SIGNALS.map(install_handler));
        STACK.set(Some(stack.or_else(own_stack).unwrap_or_default()));
        runtime::prepare_signal_stack();
    }
    REFUSED.set(None);
}

/// The lowest address and the size of this thread's stack, if they are known.
pub(super) fn stack() -> Option<(usize, usize)> {
    STACK.get().filter(|&(_, size)| size > 0)
}

/// Makes this thread one of the program's. Each function that a library can call starts with this.
pub(super) extern "C" fn enter(watch: &'static Watch) {
    if !WATCHED
        .get()
        .is_some_and(|thread| ptr::eq(thread.watch, watch))
    {
        watch.claim_thread(None, false);
    }
}

/// Notes that this thread is ending, which the entry function's must not do before it returns.
pub(super) fn leave() {
    if let Some(thread) = WATCHED.get().filter(|thread| thread.is_entry) {
        thread.watch.report(Some(Fault::ThreadExit));
    }
}

/// Ends the program, because this thread cannot go on.
pub(super) fn stop(fault: Fault) -> ! {
    guard::stop(Stop::Fault(fault, 0));
    sleep_if_reported(fault);
    std::process::abort()
}

/// Ends the program, because what it prints goes nowhere. If nothing can report that, it goes on as C does.
pub(super) fn lose_output(error: &io::Error) {
    let fault = Fault::LostOutput(error.raw_os_error().unwrap_or(0));
    guard::stop(Stop::Fault(fault, 0));
    sleep_if_reported(fault);
}

/// Notes that an allocation failed, which explains a bad access that follows.
pub(super) fn note_refused(size: usize) {
    REFUSED.set(Some(size));
}

/// Returns only if no watch takes the fault.
fn sleep_if_reported(fault: Fault) {
    // SAFETY: a watch is never freed.
    let claims_all = unsafe { CLAIMS_ALL.load(SeqCst).as_ref() };
    let watch = WATCHED.get().map(|thread| thread.watch).or(claims_all);
    if !IS_EXITING.get() && watch.is_some_and(|watch| watch.report(Some(fault))) {
        loop {
            // SAFETY: it only waits, and is async-signal-safe.
            unsafe { libc::pause() };
        }
    }
}

extern "C" fn note_exit() {
    IS_EXITING.set(true);
}

/// The lowest address and the size of this thread's stack.
#[cfg(target_os = "linux")]
fn own_stack() -> Option<(usize, usize)> {
    let (mut address, mut size) = (ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only once they are filled in.
    unsafe {
        let mut attributes = mem::zeroed();
        if libc::pthread_getattr_np(libc::pthread_self(), &mut attributes) != 0 {
            return None;
        }
        libc::pthread_attr_getstack(&attributes, &mut address, &mut size);
        libc::pthread_attr_destroy(&mut attributes);
    }
    Some((address as usize, size))
}

#[cfg(target_vendor = "apple")]
fn own_stack() -> Option<(usize, usize)> {
    // SAFETY: the thread is this one.
    unsafe {
        let size = libc::pthread_get_stacksize_np(libc::pthread_self());
        Some((
            libc::pthread_get_stackaddr_np(libc::pthread_self()) as usize - size,
            size,
        ))
    }
}

/// Without it, an overflow is reported as a bad access.
#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
fn own_stack() -> Option<(usize, usize)> {
    None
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
    // SAFETY: the kernel passes a valid `info`.
    let (address, code) = unsafe { ((*info).si_addr() as usize, (*info).si_code) };
    let is_access = matches!(signal, libc::SIGSEGV | libc::SIGBUS);
    let fault = match (stack(), REFUSED.get()) {
        (Some((end, size)), _) if is_access && address.abs_diff(end) < GUARD_SIZE => {
            Fault::StackOverflow(size)
        }
        (_, Some(size)) if is_access => Fault::OutOfMemory(size),
        _ => Fault::Signal(signal, address),
    };
    // A signal that was sent, as `abort` sends one, says nothing of the code that it interrupts.
    // SAFETY: the kernel passes the context of this thread.
    if signal != libc::SIGABRT && code > 0 && unsafe { guard::redirect(fault, context) } {
        return;
    }
    sleep_if_reported(fault);
    pass_on(signal, info, context);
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
