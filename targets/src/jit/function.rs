//! Calls a compiled function from Rust.

use std::fmt;
use std::marker::PhantomData;
use std::mem::transmute;

use toy_ir::Result;

use super::engine::Export;
use super::value::{Arguments, Reader, Results, Writer};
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

impl<A: Arguments, R: Results> Function<'_, A, R> {
    /// Calls it as C would: a trap ends the process, and so does a panic in a registered function.
    ///
    /// # Panics
    ///
    /// If a memref does not have the shape or the strides that its type fixes.
    #[inline]
    pub fn call(self, arguments: A::With<'_>) -> R {
        let mut writer = self.writer();
        if let Err(what) = A::write(arguments, &mut writer) {
            panic!("{}", self.misfit(&writer, &what));
        }
        let words = self.words(&mut writer);
        // SAFETY: the look-up has checked the types, the engine keeps the code, and whoever added the
        // module has vouched for it.
        unsafe {
            transmute::<usize, extern "C" fn(*mut u64)>(self.adapter)(words);
            self.results(words)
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
        let mut writer = self.writer();
        if let Err(what) = A::write(arguments, &mut writer) {
            return Err(self.export.place.error(self.misfit(&writer, &what)));
        }
        let words = self.words(&mut writer);
        // SAFETY: as in `call`.
        unsafe {
            self.engine
                .guarded(self.adapter, words, &self.export.place)?;
            Ok(self.results(words))
        }
    }

    /// Its type in the IR.
    pub fn signature(&self) -> &Signature {
        &self.export.signature
    }

    #[inline]
    fn writer(&self) -> Writer<'_> {
        Writer {
            words: Default::default(),
            types: self.export.signature.parameters.iter(),
        }
    }

    /// The array of the arguments, with room for the results.
    #[inline]
    fn words(&self, writer: &mut Writer) -> *mut u64 {
        if writer.words.len() < self.export.result_words {
            writer.words.resize(self.export.result_words, 0);
        }
        writer.words.as_mut_ptr()
    }

    /// # Safety
    ///
    /// The function has left its results in `words`.
    #[inline]
    unsafe fn results(self, words: *const u64) -> R {
        let mut reader = Reader::new(words);
        // SAFETY: the caller promises it.
        let results = unsafe { R::read(&mut reader) };
        if !reader.allocations.is_empty() {
            // Once it is freed, another thread may get the same address.
            reader.allocations.sort_unstable();
            reader.allocations.dedup();
            for &address in &reader.allocations {
                self.engine.heap.release(address);
            }
        }
        results
    }

    #[cold]
    fn misfit(&self, writer: &Writer, what: &str) -> String {
        let Export {
            name, signature, ..
        } = self.export;
        let index = signature.parameters.len() - writer.types.len() - 1;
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
