//! The helpers that print and copy memrefs, as MLIR's runner libraries do.
//!
//! Each trusts the program to pass valid descriptors.

use std::slice;

use super::print::{print_bf16, print_f16, print_f32, print_f64, print_i64, print_u64, put};

/// An unranked memref.
#[repr(C)]
struct Unranked {
    rank: usize,
    descriptor: *const Descriptor,
}

/// The start of a ranked memref, which its sizes and then its strides follow.
#[repr(C)]
struct Descriptor {
    allocated: *mut u8,
    aligned: *mut u8,
    offset: isize,
}

/// A descriptor, read.
struct View<'a> {
    base: *mut u8,
    offset: isize,
    sizes: &'a [isize],
    strides: &'a [isize],
}

trait Element: Copy {
    fn print(self);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct F16(u16);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Bf16(u16);

macro_rules! elements {
    ($($name:literal: $ty:ty = |$value:ident| $print:expr;)*) => {
        $(impl Element for $ty {
            fn print(self) {
                let $value = self;
                $print;
            }
        })*

        /// The functions that print memrefs of this element type: called with a rank and a
        /// descriptor, with an unranked memref, and with a descriptor of rank 0 to 4.
        fn printers(element: &str) -> Option<[*const (); 7]> {
            match element {
                $($name => Some([
                    print::<$ty> as _,
                    print_unranked::<$ty> as _,
                    print_ranked::<$ty, 0> as _,
                    print_ranked::<$ty, 1> as _,
                    print_ranked::<$ty, 2> as _,
                    print_ranked::<$ty, 3> as _,
                    print_ranked::<$ty, 4> as _,
                ]),)*
                _ => None,
            }
        }
    };
}

elements! {
    // C++ streams print an `int8_t` as a character.
    "I8": u8 = |value| put(&[value]);
    "I16": i16 = |value| print_i64(value.into());
    "I32": i32 = |value| print_i64(value.into());
    "I64": i64 = |value| print_i64(value);
    "Ind": u64 = |value| print_u64(value);
    "F16": F16 = |value| print_f16(value.0);
    "BF16": Bf16 = |value| print_bf16(value.0);
    "F32": f32 = |value| print_f32(value);
    "F64": f64 = |value| print_f64(value);
    "C32": [f32; 2] = |value| print_complex(value.map(f64::from));
    "C64": [f64; 2] = |value| print_complex(value);
}

fn print_complex([real, imaginary]: [f64; 2]) {
    put(b"(");
    print_f64(real);
    put(b",");
    print_f64(imaginary);
    put(b")");
}

pub(super) fn helper(name: &str) -> Option<*const ()> {
    if name == "memrefCopy" {
        return Some(copy as _);
    }
    if let Some(element) = name.strip_prefix("printMemref") {
        return Some(printers(element)?[0]);
    }
    let suffix = name.strip_prefix("_mlir_ciface_printMemref")?;
    if let Some(element) = suffix.strip_prefix("Shape") {
        return printers(element).and(Some(print_shape as _));
    }
    match suffix.as_bytes() {
        [rank @ b'0'..=b'4', b'd', ..] => {
            Some(printers(&suffix[2..])?[2 + usize::from(rank - b'0')])
        }
        _ => Some(printers(suffix)?[1]),
    }
}

impl View<'_> {
    /// # Safety
    ///
    /// `descriptor` is that of a memref of this rank, and outlives the view.
    unsafe fn new(rank: usize, descriptor: *const Descriptor) -> Self {
        // SAFETY: the caller promises it.
        unsafe {
            let numbers = slice::from_raw_parts(descriptor.add(1).cast(), 2 * rank);
            let (sizes, strides) = numbers.split_at(rank);
            Self {
                base: (*descriptor).aligned,
                offset: (*descriptor).offset,
                sizes,
                strides,
            }
        }
    }

    /// Prints the part that has the dimensions from `depth` on, and starts at the element `offset`.
    ///
    /// # Safety
    ///
    /// The view is of live elements of the type `T`.
    unsafe fn print_part<T: Element>(&self, depth: usize, offset: isize) {
        let Some(&size) = self.sizes.get(depth) else {
            // SAFETY: the offset is made of indices within the sizes.
            return unsafe { self.base.cast::<T>().offset(offset).read_unaligned() }.print();
        };
        let is_innermost = depth + 1 == self.sizes.len();
        put(b"[");
        for index in 0..size {
            if index > 0 {
                put(if is_innermost { b", " } else { b", \n" });
                let indent = if is_innermost {
                    self.sizes.len()
                } else {
                    depth + 1
                };
                (0..indent).for_each(|_| put(b" "));
            }
            // SAFETY: as for this call.
            unsafe { self.print_part::<T>(depth + 1, offset + index * self.strides[depth]) };
        }
        put(b"]");
    }
}

unsafe extern "C" fn print<T: Element>(rank: usize, descriptor: *const Descriptor) {
    // SAFETY: the program passes a memref of `T`.
    unsafe { print_view::<T>("Unranked Memref", &View::new(rank, descriptor)) }
}

unsafe extern "C" fn print_unranked<T: Element>(memref: &Unranked) {
    // SAFETY: the program passes a memref of `T`.
    unsafe { print::<T>(memref.rank, memref.descriptor) }
}

unsafe extern "C" fn print_ranked<T: Element, const RANK: usize>(descriptor: *const Descriptor) {
    // SAFETY: the program passes a memref of `T` and of this rank.
    unsafe { print_view::<T>("Memref", &View::new(RANK, descriptor)) }
}

unsafe extern "C" fn print_shape(memref: &Unranked) {
    // SAFETY: the program passes a memref.
    let view = unsafe { View::new(memref.rank, memref.descriptor) };
    print_heading("Unranked Memref", &view);
    put(b"\n");
}

fn print_heading(title: &str, view: &View) {
    let View {
        base,
        offset,
        sizes,
        strides,
    } = view;
    let rank = sizes.len();
    let heading = format!(
        "{title} base@ = {base:p} rank = {rank} offset = {offset} sizes = {sizes:?} \
         strides = {strides:?}"
    );
    put(heading.as_bytes());
}

unsafe fn print_view<T: Element>(title: &str, view: &View) {
    let rank = view.sizes.len();
    print_heading(title, view);
    put(b" data = \n");
    put(if rank == 0 { b"[" } else { b"" });
    // SAFETY: the caller passes a view of `T`.
    unsafe { view.print_part::<T>(0, view.offset) };
    put(if rank == 0 { b"]\n" } else { b"\n" });
}

unsafe extern "C" fn copy(element_size: isize, source: &Unranked, target: &Unranked) {
    // SAFETY: the program passes two memrefs of one shape, and the indices stay within it.
    unsafe {
        let from = View::new(source.rank, source.descriptor);
        let to = View::new(target.rank, target.descriptor);
        if from.sizes.contains(&0) {
            return;
        }
        let mut indices = vec![0; source.rank];
        let (mut read, mut write) = (from.offset, to.offset);
        'elements: loop {
            let element = from.base.offset(read * element_size);
            element.copy_to(to.base.offset(write * element_size), element_size as usize);
            for (axis, index) in indices.iter_mut().enumerate().rev() {
                let step = if *index + 1 < from.sizes[axis] {
                    1
                } else {
                    -*index
                };
                *index += step;
                read += step * from.strides[axis];
                write += step * to.strides[axis];
                if step == 1 {
                    continue 'elements;
                }
            }
            return;
        }
    }
}
