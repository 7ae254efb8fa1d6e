//! The memory that an engine's code has from `malloc` and its kin.
//!
//! Each block is listed with the guarded call that asked for it. When such a call faults, its blocks
//! are freed, but for those that a global or an older block still leads to: any aligned word that holds
//! an address in a block counts as a pointer. So a later call finds no dangling pointer.

use std::cell::Cell;
use std::ffi::c_void;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{Engine, runtime};

/// How many locks the blocks are spread over, so that threads seldom wait for each other.
const SHARDS: usize = 16;

type Blocks = FxHashMap<usize, Block>;

#[derive(Default)]
pub(super) struct Heap([Mutex<Blocks>; SHARDS]);

#[derive(Clone, Copy)]
struct Block {
    size: usize,
    call: Option<u64>,
}

/// Whose the blocks are that a thread allocates.
#[derive(Clone, Copy)]
enum Owner {
    Nobody,
    /// A guarded call. It gets a number with its first block.
    Call(Option<u64>),
}

thread_local! {
    static OWNER: Cell<Owner> = const { Cell::new(Owner::Nobody) };
}

/// Runs a guarded call, which does not unwind. Also returns the number of its blocks' owner, if any.
pub(super) fn owning<T>(call: impl FnOnce() -> T) -> (T, Option<u64>) {
    let outer = OWNER.replace(Owner::Call(None));
    let result = call();
    match OWNER.replace(outer) {
        Owner::Call(number) => (result, number),
        Owner::Nobody => (result, None),
    }
}

fn present_call() -> Option<u64> {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let Owner::Call(number) = OWNER.get() else {
        return None;
    };
    let number = number.unwrap_or_else(|| NEXT.fetch_add(1, Ordering::Relaxed));
    OWNER.set(Owner::Call(Some(number)));
    Some(number)
}

impl Heap {
    /// Gives `engine` the functions that allocate here.
    pub(super) fn serve(self: &Arc<Self>, engine: &mut Engine) {
        for name in ["malloc", "mlirAlloc"] {
            let heap = self.clone();
            engine.register(name, move |size: usize| {
                heap.list(runtime::malloc(size), size)
            });
        }
        for name in ["aligned_alloc", "mlirAlignedAlloc"] {
            let heap = self.clone();
            engine.register(name, move |alignment: usize, size: usize| {
                heap.list(runtime::aligned_alloc(alignment, size), size)
            });
        }
        let heap = self.clone();
        engine.register("calloc", move |count: usize, size: usize| {
            // SAFETY: any size may be asked for.
            let (memory, size) = (
                unsafe { libc::calloc(count, size) },
                count.saturating_mul(size),
            );
            heap.list(runtime::noting_refusal(memory, size), size)
        });
        let heap = self.clone();
        engine.register("realloc", move |old: *mut c_void, size: usize| {
            let block = heap.shard(old as usize).remove(&(old as usize));
            // SAFETY: the program passes what C allows.
            let new = runtime::noting_refusal(unsafe { libc::realloc(old, size) }, size);
            match block {
                Some(block) if new.is_null() && size != 0 => heap.insert(old, block),
                Some(block) => heap.insert(new, Block { size, ..block }),
                None => _ = heap.list(new, size),
            }
            new
        });
        for name in ["free", "mlirFree", "mlirAlignedFree"] {
            let heap = self.clone();
            engine.register(name, move |memory: *mut c_void| {
                heap.shard(memory as usize).remove(&(memory as usize));
                // SAFETY: the program passes what C allows, which may come from a library.
                unsafe { libc::free(memory) }
            });
        }
    }

    /// Frees the block that starts at `address`, if there is one. The program has given it up.
    pub(super) fn release(&self, address: usize) {
        if self.shard(address).remove(&address).is_some() {
            // SAFETY: a listed block is live.
            unsafe { libc::free(address as _) }
        }
    }

    /// Frees the blocks of a call that faulted, unless another block or one of `roots` leads to them.
    ///
    /// # Safety
    ///
    /// The roots are readable memory.
    pub(super) unsafe fn collect(&self, call: u64, mut roots: Vec<Range<usize>>) {
        // With every lock held, no other thread frees a block that is being read.
        let mut shards: Vec<_> = self.0.iter().map(lock).collect();
        let mut lost = Vec::new();
        for (&start, block) in shards.iter().flat_map(|shard| shard.iter()) {
            if block.call == Some(call) {
                lost.push((start..start + block.size, true));
            } else {
                roots.push(start..start + block.size);
            }
        }
        lost.sort_unstable_by_key(|(block, _)| block.start);
        while let Some(root) = roots.pop().filter(|_| !lost.is_empty()) {
            for at in (root.start.next_multiple_of(8)..root.end.saturating_sub(7)).step_by(8) {
                // SAFETY: the word lies in a root or in a live block. It may never have been written,
                // or another thread may be writing it, so the compiler must assume nothing of it.
                let word = unsafe { (at as *const usize).read_volatile() };
                let after = lost.partition_point(|(block, _)| block.start <= word);
                if let Some((block, is_lost @ true)) = lost[..after].last_mut()
                    && word <= block.end
                {
                    *is_lost = false;
                    roots.push(block.clone());
                }
            }
        }
        for (block, _) in lost.into_iter().filter(|&(_, is_lost)| is_lost) {
            shards[shard_of(block.start)].remove(&block.start);
            // SAFETY: it was listed, and nothing points at it.
            unsafe { libc::free(block.start as _) }
        }
    }

    fn list(&self, memory: *mut c_void, size: usize) -> *mut c_void {
        let call = present_call();
        self.insert(memory, Block { size, call });
        memory
    }

    fn insert(&self, memory: *mut c_void, block: Block) {
        if !memory.is_null() {
            self.shard(memory as usize).insert(memory as usize, block);
        }
    }

    fn shard(&self, address: usize) -> MutexGuard<'_, Blocks> {
        lock(&self.0[shard_of(address)])
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        for shard in &self.0 {
            for &address in lock(shard).keys() {
                // SAFETY: a listed block is live, and the code that could use it is gone.
                unsafe { libc::free(address as _) }
            }
        }
    }
}

fn shard_of(address: usize) -> usize {
    (address >> 4 ^ address >> 12 ^ address >> 26) % SHARDS
}

fn lock(shard: &Mutex<Blocks>) -> MutexGuard<'_, Blocks> {
    shard.lock().unwrap_or_else(PoisonError::into_inner)
}
