//! How Rust values become the words of a call, and come back from them.
//!
//! The traits' methods name types that other crates cannot, so only this crate implements them.

use std::slice;

use smallvec::SmallVec;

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
    fn describe(types: &mut Vec<RustType>);

    /// Fails, with the reason, if a memref's shape or strides are not those of its type.
    #[doc(hidden)]
    fn write(value: Self::With<'_>, writer: &mut Writer) -> Result<(), String>;

    /// # Safety
    ///
    /// The next words are values of this type, which can be borrowed as it does for `'a`.
    #[doc(hidden)]
    unsafe fn read<'a>(reader: &mut Reader) -> Self::With<'a>;
}

/// The results of a function: one value, or a tuple of up to twelve.
///
/// Scalars are as for [`Arguments`]. A memref or tensor is a [`Buffer`](super::Buffer), or for rank 1 a
/// `Vec`. An `llvm.struct` is the tuple of its scalars.
pub trait Results {
    #[doc(hidden)]
    fn describe(types: &mut Vec<RustType>);

    /// # Safety
    ///
    /// The next words are values of this type.
    #[doc(hidden)]
    unsafe fn read(reader: &mut Reader) -> Self;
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

/// The words of a call's arguments.
#[derive(Debug)]
pub struct Writer<'a> {
    pub(super) words: SmallVec<[u64; 32]>,
    /// The types of the arguments that are yet to be written.
    pub(super) types: slice::Iter<'a, ValueType>,
}

/// A place in an array of words.
#[derive(Debug)]
pub struct Reader {
    next: *const u64,
    /// The memory of the memrefs that have been copied.
    pub(super) allocations: Vec<usize>,
}

impl Reader {
    #[inline]
    pub(super) fn new(words: *const u64) -> Self {
        Self {
            next: words,
            allocations: Vec::new(),
        }
    }

    /// # Safety
    ///
    /// The array has another word.
    #[inline]
    pub(super) unsafe fn word(&mut self) -> u64 {
        let word = self.next;
        self.next = word.wrapping_add(1);
        // SAFETY: the caller promises it.
        unsafe { *word }
    }
}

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
            fn describe(types: &mut Vec<RustType>) {
                types.push(RustType::Scalar($primitive));
            }
            #[inline]
            fn write(value: Self, writer: &mut Writer) -> Result<(), String> {
                writer.types.next();
                writer.words.push(value.to_word());
                Ok(())
            }
            #[inline]
            unsafe fn read<'a>(reader: &mut Reader) -> Self::With<'a> {
                // SAFETY: the caller promises the word.
                Self::from_word(unsafe { reader.word() })
            }
        }

        impl$(<$parameter>)? Results for $ty {
            fn describe(types: &mut Vec<RustType>) {
                types.push(RustType::Scalar($primitive));
            }
            #[inline]
            unsafe fn read(reader: &mut Reader) -> Self {
                // SAFETY: the caller promises the word.
                Self::from_word(unsafe { reader.word() })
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

macro_rules! tuples {
    ($first:ident $($rest:ident)*) => {
        tuples!(@one $first $($rest)*);
        tuples!($($rest)*);
    };
    () => { tuples!(@one); };
    (@one $($name:ident)*) => {
        #[allow(non_snake_case, unused, clippy::unused_unit)]
        impl<$($name: Arguments),*> Arguments for ($($name,)*) {
            type With<'a> = ($($name::With<'a>,)*);
            fn describe(types: &mut Vec<RustType>) {
                $($name::describe(types);)*
            }
            #[inline]
            fn write(($($name,)*): Self::With<'_>, writer: &mut Writer) -> Result<(), String> {
                $($name::write($name, writer)?;)*
                Ok(())
            }
            #[inline]
            unsafe fn read<'a>(reader: &mut Reader) -> Self::With<'a> {
                // SAFETY: the caller promises each part.
                unsafe { ($($name::read(reader),)*) }
            }
        }

        #[allow(unused, clippy::unused_unit)]
        impl<$($name: Results),*> Results for ($($name,)*) {
            fn describe(types: &mut Vec<RustType>) {
                $($name::describe(types);)*
            }
            #[inline]
            unsafe fn read(reader: &mut Reader) -> Self {
                // SAFETY: the caller promises each part.
                unsafe { ($($name::read(reader),)*) }
            }
        }
    };
}

tuples!(A B C D E F G H I J K L);
