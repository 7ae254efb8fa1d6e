//! Memory for globals and stacks, and from `malloc`.

use std::ffi::c_void;
use std::ops::Range;
use std::ptr;

use crate::jit::{guard, watch};

/// Zeroed memory, of which a large piece costs nothing until it is touched.
pub(in crate::jit) struct Pages {
    allocation: *mut c_void,
    start: *mut u8,
    size: usize,
}

// SAFETY: it owns its memory as a `Box` does.
unsafe impl Send for Pages {}
// SAFETY: a shared reference gives only numbers.
unsafe impl Sync for Pages {}

impl Pages {
    pub(in crate::jit) fn new(size: u64, alignment: u64) -> Option<Self> {
        let padded = usize::try_from(size.checked_add(alignment)?).ok()?;
        // SAFETY: any size may be asked for. Rust's allocator would write the zeros of aligned memory.
        let allocation = unsafe { libc::calloc(padded, 1) };
        let padding = (allocation as usize).wrapping_neg() % alignment as usize;
        (!allocation.is_null()).then(|| Self {
            allocation,
            start: allocation.cast::<u8>().wrapping_add(padding),
            size: size as usize,
        })
    }

    pub(in crate::jit) fn address(&self) -> usize {
        self.start as usize
    }

    pub(in crate::jit) fn range(&self) -> Range<usize> {
        self.address()..self.address() + self.size
    }

    pub(in crate::jit) fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the range lies in the allocation, which is initialized and ours alone.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.size) }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: it came from `calloc`.
        unsafe { libc::free(self.allocation) }
    }
}

pub(super) fn helper(name: &str) -> Option<*const ()> {
    Some(match name {
        "malloc" | "mlirAlloc" => malloc as _,
        "mlirAlignedAlloc" => aligned_alloc as _,
        "mlirFree" | "mlirAlignedFree" => libc::free as _,
        _ => return None,
    })
}

pub(in crate::jit) extern "C" fn malloc(size: usize) -> *mut c_void {
    guard::check_stack();
    // SAFETY: any size may be asked for.
    noting_refusal(unsafe { libc::malloc(size) }, size)
}

pub(in crate::jit) extern "C" fn aligned_alloc(alignment: usize, size: usize) -> *mut c_void {
    let mut memory = ptr::null_mut();
    // SAFETY: a bad alignment or size only makes it fail, which leaves the pointer null.
    unsafe { libc::posix_memalign(&mut memory, alignment.max(size_of::<usize>()), size) };
    noting_refusal(memory, size)
}

pub(in crate::jit) fn noting_refusal(memory: *mut c_void, size: usize) -> *mut c_void {
    if memory.is_null() && size != 0 {
        watch::note_refused(size);
    }
    memory
}
