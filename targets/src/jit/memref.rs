//! The Rust types that stand for memrefs.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::{array, slice};

use toy_ir::DYNAMIC;

use super::signature::{RustType, ValueType};
use super::value::{Arguments, Element, Reader, Results, Writer};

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

// SAFETY: it is only ever inside a type whose `PhantomData` says how the elements are borrowed.
unsafe impl<T: Send, const N: usize> Send for Strided<T, N> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync, const N: usize> Sync for Strided<T, N> {}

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

    /// Adds the descriptor, if the next argument's type allows it.
    #[inline]
    fn write(self, writer: &mut Writer) -> Result<(), String> {
        let Some(ValueType::MemRef(ty)) = writer.types.next() else {
            unreachable!("the look-up has checked the types");
        };
        let (shape, mut strides) = (self.shape, self.strides);
        if ty
            .shape
            .iter()
            .zip(shape)
            .any(|(&fixed, size)| fixed != DYNAMIC && fixed != size as i64)
        {
            return Err(format!("the shape {shape:?}"));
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
                    return Err(format!("the strides {:?}", self.strides));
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
        let base = self.first.wrapping_offset(-offset as isize) as u64;
        // It has no allocation to free, even if it is returned and starts where a block of the engine does.
        writer.words.extend_from_slice(&[0, base, offset as u64]);
        writer
            .words
            .extend_from_slice(&shape.map(|size| size as u64));
        writer
            .words
            .extend_from_slice(&strides.map(|stride| stride as u64));
        Ok(())
    }

    /// Reads a descriptor, and also returns the address that would be freed.
    ///
    /// # Safety
    ///
    /// The next words are the descriptor of a live memref of this type.
    unsafe fn read(reader: &mut Reader) -> (Self, usize) {
        // SAFETY: the caller promises it.
        let mut word = || unsafe { reader.word() };
        let (allocated, aligned, offset) = (word(), word() as *mut T, word());
        let memref = Self {
            first: aligned.wrapping_offset(offset as isize),
            shape: array::from_fn(|_| word() as usize),
            strides: array::from_fn(|_| word() as isize),
        };
        (memref, allocated as usize)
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
            fn describe(types: &mut Vec<RustType>) {
                types.push(rust_type::<T>(N, $is_shared, false));
            }
            fn write(value: Self::With<'_>, writer: &mut Writer) -> Result<(), String> {
                value.0.write(writer)
            }
            unsafe fn read<'a>(reader: &mut Reader) -> Self::With<'a> {
                // SAFETY: the caller promises the descriptor.
                $view(unsafe { Strided::read(reader) }.0, PhantomData)
            }
        }

        impl<T: Element> Arguments for &$($mut)? [T] {
            type With<'a> = &'a $($mut)? [T];
            fn describe(types: &mut Vec<RustType>) {
                types.push(rust_type::<T>(1, $is_shared, true));
            }
            fn write(value: Self::With<'_>, writer: &mut Writer) -> Result<(), String> {
                let shape = [value.len()];
                $view::new(value, shape).0.write(writer)
            }
            unsafe fn read<'a>(reader: &mut Reader) -> Self::With<'a> {
                // SAFETY: the caller promises the descriptor, its stride and the borrow.
                unsafe { &$($mut)? *Strided::<T, 1>::read(reader).0.as_slice() }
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
    fn describe(types: &mut Vec<RustType>) {
        types.push(rust_type::<T>(N, false, false));
    }
    unsafe fn read(reader: &mut Reader) -> Self {
        // SAFETY: the caller promises the descriptor.
        let (memref, allocation) = unsafe { Strided::read(reader) };
        reader.allocations.push(allocation);
        memref.to_buffer()
    }
}

impl<T: Element> Results for Vec<T> {
    fn describe(types: &mut Vec<RustType>) {
        Buffer::<T, 1>::describe(types);
    }
    unsafe fn read(reader: &mut Reader) -> Self {
        // SAFETY: the caller promises the descriptor.
        unsafe { Buffer::<T, 1>::read(reader) }.elements
    }
}
