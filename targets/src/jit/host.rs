//! Rust functions that compiled code calls.

use std::any::type_name;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::guard::{self, Stop};
use super::signature::{RustSignature, RustType};
use super::value::{Arguments, Scalar};

/// A function or closure that [`Engine::register`](super::Engine::register) takes.
///
/// It has up to twelve parameters, each of a type that is among the [`Arguments`], and returns a
/// number, a `bool`, a raw pointer or nothing. `A` is the tuple of the parameters' types.
pub trait HostFunction<A, R>: Send + Sync + 'static {
    #[doc(hidden)]
    fn into_host(self) -> Host;
}

/// A Rust function of any type.
pub struct Host {
    pub(super) signature: RustSignature,
    /// Reads the arguments from an array of words, and stores the result in the first.
    call: Box<dyn Fn(*mut u64) + Send + Sync>,
}

impl std::fmt::Debug for Host {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.signature.fmt(f)
    }
}

/// What a host function can return.
pub trait HostResult: 'static {
    const TYPE: Option<RustType>;
    fn into_word(self) -> u64;
}

impl HostResult for () {
    const TYPE: Option<RustType> = None;
    fn into_word(self) -> u64 {
        0
    }
}

impl<T: Scalar + 'static> HostResult for T {
    const TYPE: Option<RustType> = Some(RustType::Scalar(T::PRIMITIVE));
    fn into_word(self) -> u64 {
        self.to_word()
    }
}

macro_rules! host_functions {
    ($first:ident $($rest:ident)*) => {
        host_functions!(@one $first $($rest)*);
        host_functions!($($rest)*);
    };
    () => { host_functions!(@one); };
    (@one $($name:ident)*) => {
        // The first bound infers the types, and the second lets them borrow for just one call.
        impl<Function, R: HostResult, $($name: Arguments + 'static),*> HostFunction<($($name,)*), R> for Function
        where
            Function: Fn($($name),*) -> R + for<'a> Fn($($name::With<'a>),*) -> R + Send + Sync + 'static,
        {
            #[allow(non_snake_case, clippy::too_many_arguments)]
            fn into_host(self) -> Host {
                fn apply<R, $($name),*>(function: &impl Fn($($name),*) -> R, $($name: $name),*) -> R {
                    function($($name),*)
                }
                let mut parameters = Vec::new();
                <($($name,)*)>::describe(&mut parameters);
                let signature = RustSignature {
                    parameters,
                    results: R::TYPE.into_iter().collect(),
                    names: [type_name::<($($name,)*)>(), type_name::<R>()],
                };
                // SAFETY: the declaration was checked against the signature, so the words are these
                // arguments. The array has room for a result.
                let call = Box::new(move |words: *mut u64| unsafe {
                    let ($($name,)*) = <($($name,)*) as Arguments>::read(*words.cast());
                    *words = apply::<R, $($name::With<'_>),*>(&self, $($name),*).into_word();
                });
                Host { signature, call }
            }
        }
    };
}

host_functions!(A B C D E F G H I J K L);

/// Calls `host` for compiled code. A panic cannot unwind through that, so it ends the guarded call, or
/// else the process.
pub(super) extern "C" fn call(host: &Host, words: *mut u64) {
    if let Err(panic) = guard::suspended(|| catch_unwind(AssertUnwindSafe(|| (host.call)(words)))) {
        guard::stop(Stop::Panic(panic));
        std::process::abort();
    }
}
