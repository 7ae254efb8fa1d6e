//! Caches that the pieces of one job hand on to each other, so that each thread warms up only one.

use std::sync::{Mutex, PoisonError};

#[derive(Default)]
pub(crate) struct Spares<T>(Mutex<Vec<T>>);

impl<T: Default> Spares<T> {
    /// One that was given back, or else a new one.
    pub(crate) fn take(&self) -> T {
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        spares.pop().unwrap_or_default()
    }

    pub(crate) fn give_back(&self, spare: T) {
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        spares.push(spare);
    }
}
