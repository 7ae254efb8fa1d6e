//! The Rust types that stand for memrefs.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::{array, slice};

use toy_ir::DYNAMIC;

use super::signature::{RustType, ValueType};
use super::value::{Arguments, Element, Remaining, Results};

/// Borrowed elements with `N` dimensions, which are only read.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, T, const N: usize>(Strided<T, N>, PhantomData<&'a [T]>);

/// Borrowed elements with `N` dimensions, which may be written.
#[derive(Debug)]
pub struct ViewMut<'a, T, const N: usize>(Strided<T, N>, PhantomData<&'a mut [T]>);

/// The elements of a returned memref or tensor with `N` dimensions, in row-major order.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer<T, const N: usize> {
    elements: Vec<T>,
    shape: [usize; N],
}

/// Each list of indices within the shape leads to a live element.
#[derive(Clone, Copy, Debug)]
struct Strided<T, const N: usize> {
    first: *mut T,
    shape: [usize; N],
    strides: [isize; N],
}

/// A memref as compiled code has it. The JIT runs only where each of these has 64 bits.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Descriptor<T, const N: usize> {
    /// What would be freed.
    allocated: usize,
    aligned: *mut T,
    offset: isize,
    shape: [usize; N],
    strides: [isize; N],
}

// SAFETY: it is only ever inside a type whose `PhantomData` says how the elements are borrowed.
unsafe impl<T: Send, const N: usize> Send for Strided<T, N> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync, const N: usize> Sync for Strided<T, N> {}

#[cold]
fn misfit(what: &str, numbers: impl Debug) -> String {
    format!("the {what} {numbers:?}")
}

fn row_major<const N: usize>(shape: [usize; N]) -> [usize; N] {
    array::from_fn(|axis| {
        shape[axis + 1..]
            .iter()
            .fold(1, |all: usize, &size| all.saturating_mul(size))
    })
}

impl<T: Element, const N: usize> Strided<T, N> {
    fn new(elements: *mut [T], shape: [usize; N], strides: [usize; N]) -> Self {
        let last = shape
            .iter()
            .zip(strides)
            .try_fold(0_usize, |last, (size, stride)| {
                last.checked_add(size.saturating_sub(1).checked_mul(stride)?)
            });
        assert!(
            shape.iter().all(|&size| size <= isize::MAX as usize)
                && (shape.contains(&0) || last.is_some_and(|last| last < elements.len())),
            "a view of shape {shape:?} and strides {strides:?} does not fit {} elements",
            elements.len()
        );
        Self {
            first: elements.cast(),
            shape,
            strides: strides.map(|stride| stride as isize),
        }
    }

    fn element(&self, indices: [usize; N]) -> *mut T {
        let is_inside = indices
            .iter()
            .zip(self.shape)
            .all(|(&index, size)| index < size);
        assert!(
            is_inside,
            "{indices:?} is outside the shape {:?}",
            self.shape
        );
        let steps = indices.iter().zip(self.strides);
        (self.first).wrapping_offset(steps.map(|(&index, stride)| index as isize * stride).sum())
    }

    /// Fills in the descriptor, if the next argument's type allows it.
    #[inline(always)]
    fn write(self, descriptor: &mut Descriptor<T, N>, types: &mut Remaining) -> Result<(), String> {
        let Some(ValueType::MemRef(ty)) = types.0.next() else {
            unreachable!("the look-up has checked the types");
        };
        let (shape, mut strides) = (self.shape, self.strides);
        if ty
            .shape
            .iter()
            .zip(shape)
            .any(|(&fixed, size)| fixed != DYNAMIC && fixed != size as i64)
        {
            return Err(misfit("shape", shape));
        }
        let dense = row_major(shape);
        for (axis, stride) in strides.iter_mut().enumerate() {
            let fixed = ty
                .layout
                .as_ref()
                .map_or(dense[axis] as i64, |layout| layout.0[axis]);
            if fixed != DYNAMIC {
                // A stride that is never taken can be any.
                if fixed != *stride as i64 && shape[axis] > 1 && !shape.contains(&0) {
                    return Err(misfit("strides", self.strides));
                }
                *stride = fixed as isize;
            }
        }
        let offset = ty
            .layout
            .as_ref()
            .map(|layout| layout.1)
            .filter(|&offset| offset != DYNAMIC)
            .unwrap_or(0);
        *descriptor = Descriptor {
            // It is not freed, even if it is returned and starts where a block of the engine does.
            allocated: 0,
            aligned: self.first.wrapping_offset(-offset as isize),
            offset: offset as isize,
            shape,
            strides,
        };
        Ok(())
    }

    /// # Safety
    ///
    /// It is the descriptor of a live memref.
    unsafe fn read(descriptor: Descriptor<T, N>) -> Self {
        Self {
            first: descriptor.aligned.wrapping_offset(descriptor.offset),
            shape: descriptor.shape,
            strides: descriptor.strides,
        }
    }

    /// Adds the elements from `first` on, along the dimensions from `axis` on.
    fn copy(&self, first: *const T, axis: usize, elements: &mut Vec<T>) {
        let run = match (&self.shape[axis..], &self.strides[axis..]) {
            ([], _) => 1,
            (&[size], [1]) => size,
            _ => {
                for index in 0..self.shape[axis] as isize {
                    self.copy(
                        first.wrapping_offset(index * self.strides[axis]),
                        axis + 1,
                        elements,
                    );
                }
                return;
            }
        };
        // SAFETY: these elements are within the shape, which the caller has found not to be empty.
        elements.extend_from_slice(unsafe { slice::from_raw_parts(first, run) });
    }

    fn to_buffer(self) -> Buffer<T, N> {
        let mut elements = Vec::new();
        if !self.shape.contains(&0) {
            elements.reserve_exact(self.shape.iter().product());
            self.copy(self.first, 0, &mut elements);
        }
        Buffer {
            elements,
            shape: self.shape,
        }
    }
}

impl<T: Element> Strided<T, 1> {
    /// The elements, if their stride is one. An empty memref may have a null pointer, but no slice.
    fn as_slice(&self) -> *mut [T] {
        let first = if self.shape == [0] {
            std::ptr::dangling_mut()
        } else {
            self.first
        };
        std::ptr::slice_from_raw_parts_mut(first, self.shape[0])
    }
}

const fn rust_type<T: Element>(rank: usize, is_shared: bool, is_slice: bool) -> RustType {
    RustType::MemRef {
        element: T::PRIMITIVE,
        rank,
        is_shared,
        is_slice,
    }
}

macro_rules! views {
    ($($view:ident, $is_shared:literal $(, $mut:tt)?;)*) => {$(
        impl<'a, T: Element, const N: usize> $view<'a, T, N> {
            /// The first of `elements`, in row-major order.
            ///
            /// # Panics
            ///
            /// If there are too few for the shape.
            pub fn new(elements: &'a $($mut)? [T], shape: [usize; N]) -> Self {
                Self::strided(elements, shape, row_major(shape))
            }

            /// A view in which a step along a dimension moves by its stride, counted in elements.
            ///
            /// # Panics
            ///
            /// If it reaches past the last of `elements`.
            pub fn strided(elements: &'a $($mut)? [T], shape: [usize; N], strides: [usize; N]) -> Self {
                let elements = std::ptr::NonNull::from(elements).as_ptr();
                Self(Strided::new(elements, shape, strides), PhantomData)
            }

            /// The size of each dimension.
            pub fn shape(&self) -> [usize; N] {
                self.0.shape
            }

            /// A copy of the elements.
            pub fn to_buffer(&self) -> Buffer<T, N> {
                self.0.to_buffer()
            }
        }

        impl<T: Element, const N: usize> Index<[usize; N]> for $view<'_, T, N> {
            type Output = T;
            fn index(&self, indices: [usize; N]) -> &T {
                // SAFETY: the element is within the shape, and the view borrows it.
                unsafe { &*self.0.element(indices) }
            }
        }

        impl<T: Element, const N: usize> Arguments for $view<'_, T, N> {
            type With<'a> = $view<'a, T, N>;
            type Words = Descriptor<T, N>;
            fn describe(types: &mut Vec<RustType>) {
                types.push(rust_type::<T>(N, $is_shared, false));
            }
            #[inline]
            fn write(value: Self::With<'_>, words: &mut Self::Words, types: &mut Remaining) -> Result<(), String> {
                value.0.write(words, types)
            }
            unsafe fn read<'a>(words: Self::Words) -> Self::With<'a> {
                // SAFETY: the caller promises the descriptor.
                $view(unsafe { Strided::read(words) }, PhantomData)
            }
        }

        impl<T: Element> Arguments for &$($mut)? [T] {
            type With<'a> = &'a $($mut)? [T];
            type Words = Descriptor<T, 1>;
            fn describe(types: &mut Vec<RustType>) {
                types.push(rust_type::<T>(1, $is_shared, true));
            }
            #[inline]
            fn write(value: Self::With<'_>, words: &mut Self::Words, types: &mut Remaining) -> Result<(), String> {
                let (shape, first) = ([value.len()], std::ptr::NonNull::from(value).as_ptr().cast());
                Strided { first, shape, strides: [1] }.write(words, types)
            }
            unsafe fn read<'a>(words: Self::Words) -> Self::With<'a> {
                // SAFETY: the caller promises the descriptor, its stride and the borrow.
                unsafe { &$($mut)? *Strided::read(words).as_slice() }
            }
        }
    )*};
}

views! {
    View, true;
    ViewMut, false, mut;
}

impl<T: Element, const N: usize> IndexMut<[usize; N]> for ViewMut<'_, T, N> {
    fn index_mut(&mut self, indices: [usize; N]) -> &mut T {
        // SAFETY: the element is within the shape, and the view alone borrows it.
        unsafe { &mut *self.0.element(indices) }
    }
}

impl<T: Element, const N: usize> Buffer<T, N> {
    /// The size of each dimension.
    pub fn shape(&self) -> [usize; N] {
        self.shape
    }

    /// The elements with their shape, to index or to pass on.
    pub fn view(&self) -> View<'_, T, N> {
        View::new(&self.elements, self.shape)
    }

    /// The same, for writing.
    pub fn view_mut(&mut self) -> ViewMut<'_, T, N> {
        ViewMut::new(&mut self.elements, self.shape)
    }

    /// The elements alone.
    pub fn into_vec(self) -> Vec<T> {
        self.elements
    }
}

impl<T, const N: usize> Deref for Buffer<T, N> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.elements
    }
}

impl<T, const N: usize> DerefMut for Buffer<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.elements
    }
}

/// The elements are copied, since the memref may be a global, an argument or a part of another result.
impl<T: Element, const N: usize> Results for Buffer<T, N> {
    type Words = Descriptor<T, N>;
    fn describe(types: &mut Vec<RustType>) {
        types.push(rust_type::<T>(N, false, false));
    }
    unsafe fn read(words: Self::Words, allocations: &mut Vec<usize>) -> Self {
        allocations.push(words.allocated);
        // SAFETY: the caller promises the descriptor.
        unsafe { Strided::read(words) }.to_buffer()
    }
}

impl<T: Element> Results for Vec<T> {
    type Words = Descriptor<T, 1>;
    fn describe(types: &mut Vec<RustType>) {
        Buffer::<T, 1>::describe(types);
    }
    unsafe fn read(words: Self::Words, allocations: &mut Vec<usize>) -> Self {
        // SAFETY: the caller promises the descriptor.
        unsafe { Buffer::read(words, allocations) }.elements
    }
}
