//! The types and rules of the ops that take offsets, sizes and strides.

use smallvec::SmallVec;
use toy_ir::OpFoldResult;
use toy_ir::{DYNAMIC, Ir, Result, Verify};

use super::layout::Layout;
use super::{ReinterpretCastOp, SubViewOp, shape_of};
use crate::rules::plain_error;
use crate::shaped::slice::{kept_dims, out_of_bounds, verify_lists};
use crate::shaped::{add, multiply};

/// The layout of the part of `source` that has these offsets, sizes and steps, in its rank.
pub(super) fn slice_layout(source: &Layout, [offsets, sizes, steps]: [&[i64]; 3]) -> Layout {
    let scaled = |(&count, &stride): (&i64, &i64)| multiply(count, stride);
    Layout {
        offset: offsets
            .iter()
            .zip(&source.strides)
            .map(scaled)
            .fold(source.offset, add),
        sizes: sizes.into(),
        strides: steps.iter().zip(&source.strides).map(scaled).collect(),
    }
}

impl SubViewOp {
    /// The offsets, the sizes and the strides.
    #[doc(hidden)]
    pub fn extents(self, ir: &Ir) -> [SmallVec<[OpFoldResult; 4]>; 3] {
        [
            OpFoldResult::list(self.static_offsets(ir), self.offsets(ir)),
            OpFoldResult::list(self.static_sizes(ir), self.sizes(ir)),
            OpFoldResult::list(self.static_strides(ir), self.strides(ir)),
        ]
    }

    /// For each dimension of the result, the dimension of the source that it runs along. `None` if
    /// the op is not valid.
    #[doc(hidden)]
    pub fn kept_dimensions(self, ir: &Ir) -> Option<SmallVec<[usize; 4]>> {
        let full = slice_layout(&Layout::of(ir, self.source(ir).ty(ir))?, self.numbers(ir));
        let result =
            Layout::of(ir, self.result(ir).ty(ir)).filter(|result| result.offset == full.offset)?;
        kept_dims(&full.sizes, result.sizes.len(), |dim, position| {
            (full.sizes[dim], full.strides[dim])
                == (result.sizes[position], result.strides[position])
        })
    }

    pub(super) fn numbers(self, ir: &Ir) -> [&[i64]; 3] {
        [
            self.static_offsets(ir),
            self.static_sizes(ir),
            self.static_strides(ir),
        ]
    }
}

impl Verify for SubViewOp {
    fn verify(self, ir: &Ir) -> Result {
        let (numbers, shape) = (self.numbers(ir), shape_of(ir, self.source(ir)));
        let operands = [self.offsets(ir), self.sizes(ir), self.strides(ir)];
        verify_lists(ir, *self, numbers, operands, [shape.len(); 3])?;

        let fail = |message: String| Err(plain_error(ir, *self, message));
        let (source, result) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let (from, to) = (source.display(ir), result.display(ir));
        if source.memory_space(ir) != result.memory_space(ir) {
            return fail(format!(
                "different memory spaces specified for base memref type '{from}' and subview memref type '{to}'"
            ));
        }
        let Some(layout) = Layout::of(ir, source) else {
            return fail(format!("base type '{from}' is not strided"));
        };
        let mismatch = |part: &str| {
            let expected = slice_layout(&layout, numbers)
                .to_type(ir, source)
                .display(ir);
            fail(format!(
                "expected result type to be '{expected}' or a rank-reduced version. (mismatch of result {part}), but got '{to}'"
            ))
        };
        let (sizes, result_sizes) = (numbers[1], shape_of(ir, self.result(ir)));
        if result_sizes.len() > sizes.len() {
            return fail(format!(
                "expected result rank to be smaller or equal to the source rank, but got '{to}'"
            ));
        }
        if kept_dims(sizes, result_sizes.len(), |dim, position| {
            sizes[dim] == result_sizes[position]
        })
        .is_none()
        {
            return mismatch("sizes");
        }
        if source.element_type(ir) != result.element_type(ir) {
            let element = source.element_or_self(ir).display(ir);
            return fail(format!(
                "expected result element type to be '{element}', but got '{to}'"
            ));
        }
        if self.kept_dimensions(ir).is_none() {
            return mismatch("layout");
        }
        out_of_bounds(shape, numbers).map_or(Ok(()), fail)
    }
}

impl ReinterpretCastOp {
    /// The one offset, the sizes and the strides.
    #[doc(hidden)]
    pub fn extents(self, ir: &Ir) -> [SmallVec<[OpFoldResult; 4]>; 3] {
        [
            OpFoldResult::list(self.static_offsets(ir), self.offsets(ir)),
            OpFoldResult::list(self.static_sizes(ir), self.sizes(ir)),
            OpFoldResult::list(self.static_strides(ir), self.strides(ir)),
        ]
    }
}

impl Verify for ReinterpretCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let (from, to) = (source.display(ir), result.display(ir));
        let fail = |message: String| Err(plain_error(ir, *self, message));
        let Some(layout) = Layout::of(ir, result) else {
            return fail(format!(
                "expected result type to have strided layout but found '{to}'"
            ));
        };
        let numbers @ [offset, sizes, strides] = [
            self.static_offsets(ir),
            self.static_sizes(ir),
            self.static_strides(ir),
        ];
        let operands = [self.offsets(ir), self.sizes(ir), self.strides(ir)];
        verify_lists(
            ir,
            *self,
            numbers,
            operands,
            [1, layout.sizes.len(), layout.sizes.len()],
        )?;

        let both = || format!("specified for source type '{from}' and result memref type '{to}'");
        if source.memory_space(ir) != result.memory_space(ir) {
            return fail(format!("different memory spaces {}", both()));
        }
        if source.element_type(ir) != result.element_type(ir) {
            return fail(format!("different element types {}", both()));
        }
        let parts = [
            ("size", sizes, &layout.sizes[..], true),
            ("offset", offset, &[layout.offset], false),
            ("stride", strides, &layout.strides, true),
        ];
        for (name, given, claimed, has_dims) in parts {
            let Some(dim) =
                (0..given.len()).find(|&dim| claimed[dim] != DYNAMIC && claimed[dim] != given[dim])
            else {
                continue;
            };
            let given = match given[dim] {
                DYNAMIC => "dynamic".to_owned(),
                number => number.to_string(),
            };
            let place = if has_dims {
                format!(" in dim = {dim}")
            } else {
                String::new()
            };
            return fail(format!(
                "expected result type with {name} = {given} instead of {}{place}",
                claimed[dim]
            ));
        }
        Ok(())
    }
}
