//! Calls a compiled function from Rust.

use std::fmt;
use std::marker::PhantomData;
use std::mem::{self, transmute};

use toy_ir::Result;

use super::engine::Export;
use super::value::{Arguments, Remaining, Results};
use super::{Engine, Signature};

/// A compiled function that takes `A` and returns `R`, from [`Engine::function`].
///
/// It runs on the caller's thread and stack, and any number of threads may call it at once.
pub struct Function<'engine, A, R> {
    pub(super) engine: &'engine Engine,
    pub(super) export: &'engine Export,
    /// The address of a C function that takes the words of `A`, and leaves those of `R`.
    pub(super) adapter: usize,
    pub(super) types: PhantomData<fn(A) -> R>,
}

/// The array of a call: first the words of its arguments, and then those of its results.
#[repr(C)]
union Words<A: Arguments, R: Results> {
    arguments: A::Words,
    results: R::Words,
}

impl<A: Arguments, R: Results> Words<A, R> {
    #[inline]
    fn new() -> Self {
        // SAFETY: it holds only numbers and raw pointers.
        unsafe { mem::zeroed() }
    }
}

impl<A: Arguments, R: Results> Function<'_, A, R> {
    /// Calls it as C would: a trap ends the process, and so does a panic in a registered function.
    ///
    /// # Panics
    ///
    /// If a memref does not have the shape or the strides that its type fixes.
    #[inline]
    pub fn call(self, arguments: A::With<'_>) -> R {
        let mut words = Words::new();
        if let Err(misfit) = self.write(arguments, &mut words) {
            panic!("{misfit}");
        }
        // SAFETY: the look-up has checked the types, the engine keeps the code, and whoever added the
        // module has vouched for it.
        unsafe {
            transmute::<usize, extern "C" fn(*mut Words<A, R>)>(self.adapter)(&mut words);
            self.results(words.results)
        }
    }

    /// Calls it under a guard, which ends the call at a fault and frees what it had allocated. What it
    /// had written stays. A panic in a registered function ends it too, and then goes on from here.
    ///
    /// The first such call installs handlers for the signals that faults raise. They pass on those of
    /// other code to the handlers that were there before.
    ///
    /// # Errors
    ///
    /// A trap, a failed assertion, a stack overflow or an access to unmapped memory, at the op if that
    /// is known and else at the function. Also a memref for which [`Self::call`] panics.
    pub fn try_call(self, arguments: A::With<'_>) -> Result<R> {
        let (mut words, place) = (Words::new(), &self.export.place);
        self.write(arguments, &mut words)
            .map_err(|misfit| place.error(misfit))?;
        // SAFETY: as in `call`.
        unsafe {
            self.engine
                .guarded(self.adapter, (&raw mut words).cast(), place)?;
            Ok(self.results(words.results))
        }
    }

    /// Its type in the IR.
    pub fn signature(&self) -> &Signature {
        &self.export.signature
    }

    #[inline(always)]
    fn write(self, arguments: A::With<'_>, words: &mut Words<A, R>) -> Result<(), String> {
        let mut types = Remaining(self.export.signature.parameters.iter());
        // SAFETY: the words are initialized, and any bits will do for them.
        let written = A::write(arguments, unsafe { &mut words.arguments }, &mut types);
        written.map_err(|what| self.misfit(types.0.len(), &what))
    }

    /// # Safety
    ///
    /// The function has returned these words.
    #[inline]
    unsafe fn results(self, words: R::Words) -> R {
        let mut allocations = Vec::new();
        // SAFETY: the caller promises it.
        let results = unsafe { R::read(words, &mut allocations) };
        if !allocations.is_empty() {
            // Once it is freed, another thread may get the same address.
            allocations.sort_unstable();
            allocations.dedup();
            for address in allocations {
                self.engine.heap.release(address);
            }
        }
        results
    }

    /// Says what is wrong with the argument that has `remaining` after it.
    #[cold]
    fn misfit(self, remaining: usize, what: &str) -> String {
        let Export {
            name, signature, ..
        } = self.export;
        let index = signature.parameters.len() - remaining - 1;
        format!("argument #{index} has {what}, but '{name}' has the type '{signature}'")
    }
}

impl<A, R> Clone for Function<'_, A, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A, R> Copy for Function<'_, A, R> {}

impl<A, R> fmt::Debug for Function<'_, A, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{} : {}", self.export.name, self.export.signature)
    }
}
