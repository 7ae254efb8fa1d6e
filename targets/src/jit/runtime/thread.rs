//! What each of a program's threads has for itself: a second stack, a stack for signal handlers,
//! and its copies of the `thread_local` globals.
//!
//! These belong to a pthread key. Rust's own thread-local values are destroyed before exit handlers
//! and the destructors of other keys, which may be the program's code.

use std::cell::Cell;
use std::ffi::c_void;
use std::ops::Range;
use std::sync::{Arc, OnceLock, Weak};
use std::{mem, ptr};

use rustc_hash::FxHashMap;

use super::Pages;
use crate::jit::guard;
use crate::jit::watch::{self, Fault};

/// The size of the entry function's stack, and of each thread's second one for dynamic allocas.
pub(in crate::jit) const STACK_SIZE: usize = 256 << 20;
const SIGNAL_STACK_SIZE: usize = 256 << 10;
/// POSIX runs the destructors of keys for at least this many rounds.
const DESTRUCTOR_ROUNDS: u8 = 4;

/// A `thread_local` global.
pub(in crate::jit) struct PerThread {
    pub(in crate::jit) first_value: Pages,
    pub(in crate::jit) alignment: u64,
    pub(in crate::jit) this: Weak<Self>,
}

impl PerThread {
    /// Where this thread's copy is, if it has one.
    pub(in crate::jit) fn own_copy(self: &Arc<Self>) -> Option<Range<usize>> {
        with_memory(|memory| Some(memory.copies.get(&Arc::as_ptr(self))?.1.range()))
    }
}

#[derive(Default)]
struct ThreadMemory {
    /// Cranelift's frames have a fixed size, so other allocas go on this stack, which grows upward.
    stack: Option<Pages>,
    signal_stack: Option<Pages>,
    /// The copy of each global. The weak reference keeps another global from getting its address.
    copies: FxHashMap<*const PerThread, (Weak<PerThread>, Pages)>,
    destructor_round: u8,
}

thread_local! {
    /// How many bytes of the second stack are in use.
    static STACK_USED: Cell<usize> = const { Cell::new(0) };
}

pub(in crate::jit) extern "C" fn stack_allocate(
    count: usize,
    size: usize,
    alignment: usize,
) -> usize {
    guard::check_stack();
    let start = with_memory(|memory| {
        if memory.stack.is_none() {
            memory.stack = Pages::new(STACK_SIZE as u64, 16);
        }
        let base = memory.stack.as_ref()?.address();
        let start = base
            .checked_add(STACK_USED.get())?
            .checked_next_multiple_of(alignment)?;
        let used = (start - base).checked_add(count.checked_mul(size)?)?;
        STACK_USED.set(used);
        (used <= STACK_SIZE).then_some(start)
    });
    start.unwrap_or_else(|| watch::stop(Fault::StackOverflow(STACK_SIZE)))
}

pub(in crate::jit) extern "C" fn stack_save() -> usize {
    STACK_USED.get()
}

pub(in crate::jit) extern "C" fn stack_restore(used: usize) {
    STACK_USED.set(used);
}

/// Gives up what a call that did not return had put on the second stack, above `used`.
pub(in crate::jit) fn abandon_stack(used: usize) {
    if STACK_USED.replace(used) > 0 && used == 0 {
        with_memory(|memory| memory.stack = None);
    }
}

/// The address of this thread's copy of a global.
pub(in crate::jit) extern "C" fn thread_local_copy(global: &PerThread) -> usize {
    guard::check_stack();
    let first_value = global.first_value.range();
    let address = with_memory(|memory| {
        if let Some((_, copy)) = memory.copies.get(&ptr::from_ref(global)) {
            return Some(copy.address());
        }
        if memory.copies.len() == memory.copies.capacity() {
            memory
                .copies
                .retain(|_, (global, _)| global.strong_count() > 0);
        }
        let mut copy = Pages::new(first_value.len() as u64, global.alignment)?;
        // SAFETY: the range is that of pages which nothing writes once their module has been added.
        let bytes =
            unsafe { std::slice::from_raw_parts(first_value.start as _, first_value.len()) };
        copy.bytes().copy_from_slice(bytes);
        let address = copy.address();
        memory.copies.insert(global, (global.this.clone(), copy));
        Some(address)
    });
    address.unwrap_or_else(|| watch::stop(Fault::OutOfMemory(first_value.len())))
}

/// Gives this thread a stack for signal handlers, unless it has one. Without that, nothing can
/// report an overflow of its own stack.
pub(in crate::jit) fn prepare_signal_stack() {
    // SAFETY: zeros are a valid `stack_t`, and the pages are withdrawn before they are freed.
    with_memory(|memory| unsafe {
        let mut stack: libc::stack_t = mem::zeroed();
        libc::sigaltstack(ptr::null(), &mut stack);
        if stack.ss_flags & libc::SS_DISABLE != 0
            && let Some(pages) = Pages::new(SIGNAL_STACK_SIZE as u64, 16)
        {
            stack.ss_sp = memory.signal_stack.insert(pages).address() as *mut c_void;
            (stack.ss_size, stack.ss_flags) = (SIGNAL_STACK_SIZE, 0);
            libc::sigaltstack(&stack, ptr::null_mut());
        }
    });
}

fn key() -> libc::pthread_key_t {
    static KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();
    *KEY.get_or_init(|| {
        let mut key = 0;
        // SAFETY: `destroy` takes what `with_memory` stores.
        let error = unsafe { libc::pthread_key_create(&mut key, Some(destroy)) };
        assert_eq!(error, 0, "the process has a pthread key left");
        key
    })
}

fn with_memory<T>(action: impl FnOnce(&mut ThreadMemory) -> T) -> T {
    // SAFETY: the key holds null or a box that only this thread uses, and no action comes back here.
    unsafe {
        let mut memory = libc::pthread_getspecific(key()).cast::<ThreadMemory>();
        if memory.is_null() {
            memory = Box::into_raw(Box::default());
            libc::pthread_setspecific(key(), memory.cast());
        }
        action(&mut *memory)
    }
}

/// Frees a thread's memory, as late as it can.
unsafe extern "C" fn destroy(memory: *mut c_void) {
    // SAFETY: it is the box from `with_memory`, and the key no longer holds it.
    unsafe {
        let mut memory = Box::from_raw(memory.cast::<ThreadMemory>());
        memory.destructor_round += 1;
        if memory.destructor_round < DESTRUCTOR_ROUNDS - 1 {
            libc::pthread_setspecific(key(), Box::into_raw(memory).cast());
            return;
        }
        watch::leave();
        if memory.signal_stack.is_some() {
            let mut stack: libc::stack_t = mem::zeroed();
            (stack.ss_size, stack.ss_flags) = (SIGNAL_STACK_SIZE, libc::SS_DISABLE);
            libc::sigaltstack(&stack, ptr::null_mut());
        }
    }
}
