//! Whether work on a context's IR may use several threads, and the threads that it then uses.

use std::sync::{Arc, LazyLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Context;

/// Enough stack for whatever recurses to reach its documented limit, even in a debug build. Only
/// the pages that are touched take memory.
pub const STACK_SIZE: usize = 256 << 20;

/// Started on first use, so small inputs never pay for it. Absent if the system refuses threads.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new()
        .stack_size(STACK_SIZE / 4)
        .build()
        .ok()
});

impl Context {
    /// Lets the verifier, the printer and passes use several threads, as they do at first, or not.
    /// The results are the same either way.
    pub fn set_threaded(&mut self, threaded: bool) -> &mut Self {
        Arc::make_mut(&mut self.1).is_serial = !threaded;
        self
    }

    /// Whether several threads may be used. Asking starts them, so ask once there is enough work.
    pub fn is_threaded(&self) -> bool {
        !self.1.is_serial && POOL.is_some()
    }

    /// Runs `job` so that the rayon calls within it use the project's threads, which have large
    /// stacks.
    #[doc(hidden)]
    pub fn in_parallel<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        match &*POOL {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }

    /// Runs `job` as [`Self::in_parallel`] does, and meanwhile `here` on this thread. `job` may
    /// wait for `here`.
    #[doc(hidden)]
    pub fn beside<T>(&self, job: impl FnOnce() + Send, here: impl FnOnce() -> T) -> T {
        let Some(pool) = &*POOL else {
            let result = here();
            job();
            return result;
        };
        pool.in_place_scope(|scope| {
            scope.spawn(|_| job());
            here()
        })
    }
}
