//! How Rust values become the words of a call, and come back from them.
//!
//! Each type's `Words` is laid out as an array with a 64-bit word for each of its scalars, in order. Its size is
//! known at compile time, so a call needs no more than a few stores. The traits' methods name types that other crates cannot, so only this crate implements them.

use std::slice;

use super::signature::{Primitive, RustType, ValueType};

/// The arguments of a function: one value, or a tuple of up to twelve.
///
/// | MLIR | Rust |
/// |---|---|
/// | `i1` | `bool` |
/// | `i8` to `i64`, `index`, `f32`, `f64` | a number of that width, signed or not |
/// | `!llvm.ptr` | `*const T`, `*mut T` |
/// | a memref or tensor of rank 1 | `&[T]`, `&mut [T]` |
/// | one of any rank | [`View`](super::View), [`ViewMut`](super::ViewMut) |
pub trait Arguments {
    /// The same type, borrowing for `'a`.
    type With<'a>;

    #[doc(hidden)]
    type Words: Copy;

    #[doc(hidden)]
    fn describe(types: &mut Vec<RustType>);

    /// Fails, with the reason, if a memref's shape or strides are not those of its type. It writes in place,
    /// since a copy of words that were just stored stalls the processor for longer than a call takes.
    #[doc(hidden)]
    fn write(
        value: Self::With<'_>,
        words: &mut Self::Words,
        types: &mut Remaining,
    ) -> Result<(), String>;

    /// # Safety
    ///
    /// The words are values of this type, which can be borrowed as it does for `'a`.
    #[doc(hidden)]
    unsafe fn read<'a>(words: Self::Words) -> Self::With<'a>;
}

/// The results of a function: one value, or a tuple of up to twelve.
///
/// Scalars are as for [`Arguments`]. A memref or tensor is a [`Buffer`](super::Buffer), or for rank 1 a
/// `Vec`. An `llvm.struct` is the tuple of its scalars.
pub trait Results {
    #[doc(hidden)]
    type Words: Copy;

    #[doc(hidden)]
    fn describe(types: &mut Vec<RustType>);

    /// Adds the memory of each memref that it copies to `allocations`.
    ///
    /// # Safety
    ///
    /// The words are values of this type.
    #[doc(hidden)]
    unsafe fn read(words: Self::Words, allocations: &mut Vec<usize>) -> Self;
}

/// A number that can be the element of a memref.
pub trait Element: Scalar + 'static {}

/// A value of one word.
pub trait Scalar: Copy {
    const PRIMITIVE: Primitive;
    fn to_word(self) -> u64;
    /// Ignores the bits that it has no use for.
    fn from_word(word: u64) -> Self;
}

/// The types of the arguments that are yet to be written.
#[derive(Debug)]
pub struct Remaining<'a>(pub(super) slice::Iter<'a, ValueType>);

/// The words of a tuple's first element, and those of the others.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Pair<First, Rest>(First, Rest);

macro_rules! scalars {
    ($($(<$parameter:ident>)? for $ty:ty: $primitive:expr, $to:expr, $from:expr;)*) => {$(
        impl$(<$parameter>)? Scalar for $ty {
            const PRIMITIVE: Primitive = $primitive;
            #[inline]
            fn to_word(self) -> u64 {
                $to(self)
            }
            #[inline]
            fn from_word(word: u64) -> Self {
                $from(word)
            }
        }

        impl$(<$parameter>)? Arguments for $ty {
            type With<'a> = Self;
            type Words = u64;
            fn describe(types: &mut Vec<RustType>) {
                types.push(RustType::Scalar($primitive));
            }
            #[inline]
            fn write(value: Self, word: &mut u64, types: &mut Remaining) -> Result<(), String> {
                types.0.next();
                *word = value.to_word();
                Ok(())
            }
            #[inline]
            unsafe fn read<'a>(word: u64) -> Self::With<'a> {
                Self::from_word(word)
            }
        }

        impl$(<$parameter>)? Results for $ty {
            type Words = u64;
            fn describe(types: &mut Vec<RustType>) {
                types.push(RustType::Scalar($primitive));
            }
            #[inline]
            unsafe fn read(word: u64, _: &mut Vec<usize>) -> Self {
                Self::from_word(word)
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        scalars! { for $ty: Primitive::Integer(<$ty>::BITS), |value| value as u64, |word| word as $ty; }
        impl Element for $ty {}
    )*};
}

integers!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize);
impl Element for f32 {}
impl Element for f64 {}

scalars! {
    for bool: Primitive::Integer(1), u64::from, |word: u64| word & 1 == 1;
    for f32: Primitive::F32, |value: f32| value.to_bits().into(), |word| f32::from_bits(word as u32);
    for f64: Primitive::F64, f64::to_bits, f64::from_bits;
    <T> for *const T: Primitive::Pointer, |value| value as u64, |word| word as *const T;
    <T> for *mut T: Primitive::Pointer, |value| value as u64, |word| word as *mut T;
}

impl Arguments for () {
    type With<'a> = ();
    type Words = ();
    fn describe(_: &mut Vec<RustType>) {}
    #[inline]
    fn write((): (), (): &mut (), _: &mut Remaining) -> Result<(), String> {
        Ok(())
    }
    #[inline]
    unsafe fn read<'a>((): ()) -> Self::With<'a> {}
}

impl Results for () {
    type Words = ();
    fn describe(_: &mut Vec<RustType>) {}
    #[inline]
    unsafe fn read((): (), _: &mut Vec<usize>) {}
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        tuples!($($rest)*);

        #[allow(non_snake_case)]
        impl<$first: Arguments, $($rest: Arguments),*> Arguments for ($first, $($rest,)*) {
            type With<'a> = ($first::With<'a>, $($rest::With<'a>,)*);
            type Words = Pair<$first::Words, <($($rest,)*) as Arguments>::Words>;
            fn describe(types: &mut Vec<RustType>) {
                $first::describe(types);
                $($rest::describe(types);)*
            }
            #[inline]
            fn write(($first, $($rest,)*): Self::With<'_>, words: &mut Self::Words, types: &mut Remaining) -> Result<(), String> {
                $first::write($first, &mut words.0, types)?;
                <($($rest,)*)>::write(($($rest,)*), &mut words.1, types)
            }
            #[inline]
            unsafe fn read<'a>(words: Self::Words) -> Self::With<'a> {
                // SAFETY: the caller promises each part.
                unsafe {
                    let ($($rest,)*) = <($($rest,)*) as Arguments>::read(words.1);
                    ($first::read(words.0), $($rest,)*)
                }
            }
        }

        #[allow(non_snake_case)]
        impl<$first: Results, $($rest: Results),*> Results for ($first, $($rest,)*) {
            type Words = Pair<$first::Words, <($($rest,)*) as Results>::Words>;
            fn describe(types: &mut Vec<RustType>) {
                $first::describe(types);
                $($rest::describe(types);)*
            }
            #[inline]
            unsafe fn read(words: Self::Words, allocations: &mut Vec<usize>) -> Self {
                // SAFETY: the caller promises each part.
                unsafe {
                    let ($($rest,)*) = <($($rest,)*) as Results>::read(words.1, allocations);
                    ($first::read(words.0, allocations), $($rest,)*)
                }
            }
        }
    };
}

tuples!(A B C D E F G H I J K L);
