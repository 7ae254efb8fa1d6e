//! The rules of the ops that take tensors apart and put them together.

use toy_ir::{DYNAMIC, Ir, Op, OpFoldResult, Result, Shape, Type, Value, Verify, VerifyRegions};

use super::elements::yielded;
use super::{ConcatOp, ExtractSliceOp, InsertSliceOp, PadOp, ParallelInsertSliceOp};
use crate::rules::{check, plain_error};
use crate::shaped::slice::{kept_dims, lists_of, out_of_bounds, verify_lists};
use crate::shaped::{Extents, add, count_dynamic, may_be_equal, shape_of};

/// Checks that the op's lists pick a `part` of this type from `whole`.
fn verify_slice(ir: &Ir, op: Op, whole: Value, part: Value) -> Result {
    let ((numbers, operands), shape) = (lists_of(ir, op), shape_of(ir, whole));
    verify_lists(ir, op, numbers, operands, [shape.len(); 3])?;
    let (sizes, found, element) = (
        numbers[1],
        shape_of(ir, part),
        whole.ty(ir).element_or_self(ir),
    );
    let fault = if found.len() > sizes.len() {
        Some("expected rank to be smaller or equal to the other rank. ".to_owned())
    } else if kept_dims(sizes, found.len(), |dim, position| {
        sizes[dim] == found[position]
    })
    .is_none()
    {
        let due = whole.ty(ir).with_shape(ir, sizes).display(ir);
        Some(format!(
            "expected type to be '{due}' or a rank-reduced version. (size mismatch) "
        ))
    } else if part.ty(ir).element_type(ir) != Some(element) {
        Some(format!(
            "expected element type to be '{}'",
            element.display(ir)
        ))
    } else {
        out_of_bounds(shape, numbers)
    };
    fault.map_or(Ok(()), |fault| Err(plain_error(ir, op, fault)))
}

impl Verify for ExtractSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_slice(ir, *self, self.source(ir), self.result(ir))
    }
}

impl Verify for InsertSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_slice(ir, *self, self.dest(ir), self.source(ir))
    }
}

impl Verify for ParallelInsertSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let parent = self.parent(ir).map(|parent| parent.kind(ir));
        if !parent.is_some_and(|parent| parent.has_trait("InParallelOpInterface")) {
            let name = parent.map_or("nothing", |parent| parent.name());
            return Err(plain_error(
                ir,
                *self,
                format_args!("expected InParallelOpInterface parent, got: {name}"),
            ));
        }
        verify_slice(ir, *self, self.dest(ir), self.source(ir))
    }
}

impl ConcatOp {
    /// The shape that the operands give the result, or the dimension in which they disagree.
    pub(super) fn joined_shape(self, ir: &Ir) -> Result<Shape, usize> {
        let mut shapes = self.inputs(ir).iter().map(|&input| shape_of(ir, input));
        let mut joined = Shape::from(shapes.next().unwrap_or_default());
        for shape in shapes {
            for (dim, (size, &next)) in joined.iter_mut().zip(shape).enumerate() {
                *size = if dim as i64 == self.dim(ir) {
                    add(*size, next)
                } else {
                    may_be_equal(*size, next)
                        .then_some(next.max(*size))
                        .ok_or(dim)?
                };
            }
        }
        Ok(joined)
    }
}

impl Verify for ConcatOp {
    fn verify(self, ir: &Ir) -> Result {
        let (types, result) = (self.operand_types(ir), self.result(ir).ty(ir));
        let shape = shape_of(ir, self.result(ir));
        check!(ir, self, !types.is_empty(), "requires at least one input");
        check!(
            ir,
            self,
            types.iter().all(|it| it.rank(ir) == result.rank(ir)),
            "rank of concatenated inputs must match result rank"
        );
        check!(
            ir,
            self,
            types
                .iter()
                .all(|it| it.element_type(ir) == result.element_type(ir)),
            "inputs and result element type must match"
        );
        check!(
            ir,
            self,
            (0..shape.len() as i64).contains(&self.dim(ir)),
            "concatenation dim must be less than the tensor rank"
        );
        let mismatch = |dim| {
            self.error(
                ir,
                format_args!(
                    "static concatenation size mismatch along non-concatenated dimension {dim}"
                ),
            )
        };
        let due = self.joined_shape(ir).map_err(mismatch)?;
        let fits = due.iter().zip(shape).all(|(&a, &b)| may_be_equal(a, b));
        check!(
            ir,
            self,
            fits,
            "result type '{}'does not match inferred shape '{}' static sizes",
            result.display(ir),
            result.with_shape(ir, &due).display(ir)
        );
        Ok(())
    }
}

/// A size with its padding, unless their sum is negative or overflows.
pub(super) fn padded_size(terms: [i64; 3]) -> Option<i64> {
    if terms.contains(&DYNAMIC) {
        return Some(DYNAMIC);
    }
    terms
        .into_iter()
        .try_fold(0, i64::checked_add)
        .filter(|&size| size >= 0)
}

impl PadOp {
    /// How many elements it adds before each dimension, and how many after.
    pub fn padding(self, ir: &Ir) -> [Extents; 2] {
        [
            OpFoldResult::list(self.static_low(ir), self.low(ir)),
            OpFoldResult::list(self.static_high(ir), self.high(ir)),
        ]
    }
}

impl Verify for PadOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let (shape, found) = (shape_of(ir, self.source(ir)), shape_of(ir, self.result(ir)));
        let (low, high, to) = (
            self.static_low(ir),
            self.static_high(ir),
            result.display(ir),
        );
        if low.len() != shape.len() || high.len() != shape.len() {
            let message = format_args!(
                "failed to infer expectedType from sourceType '{}', specified resultType is '{to}'",
                source.display(ir)
            );
            return Err(plain_error(ir, *self, message));
        }
        let has_operands =
            count_dynamic(low) == self.low(ir).len() && count_dynamic(high) == self.high(ir).len();
        check!(
            ir,
            self,
            has_operands,
            "requires an operand for each dynamic entry of 'static_low' and 'static_high'"
        );
        let due: Option<Shape> = (0..shape.len())
            .map(|dim| padded_size([shape[dim], low[dim], high[dim]]))
            .collect();
        let due =
            due.ok_or_else(|| self.error(ir, "gives a size that is negative or too large"))?;
        let agrees = due
            .iter()
            .zip(found)
            .all(|(&due, &found)| due == found || due == DYNAMIC);
        if due.len() != found.len() || !agrees || source.element_type(ir) != result.element_type(ir)
        {
            let due = Type::tensor(ir, &due, source.element_or_self(ir)).display(ir);
            return Err(plain_error(
                ir,
                *self,
                format_args!("specified type '{to}' does not match the inferred type '{due}'"),
            ));
        }
        Ok(())
    }
}

impl VerifyRegions for PadOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (rank, body) = (shape_of(ir, self.result(ir)).len(), self.region(ir));
        let arguments = body
            .entry(ir)
            .map(|block| block.argument_types(ir))
            .unwrap_or_default();
        if arguments.len() != rank {
            return Err(plain_error(
                ir,
                *self,
                format_args!("expected the block to have {rank} arguments"),
            ));
        }
        for (number, &ty) in (1..).zip(&arguments) {
            check!(
                ir,
                self,
                ty == Type::INDEX,
                "expected block argument {number} to be an index"
            );
        }
        let fits = yielded(ir, body).map(|it| it.ty(ir)) == self.result(ir).ty(ir).element_type(ir);
        check!(
            ir,
            self,
            fits,
            "expected yield type to match shape element type"
        );
        Ok(())
    }
}
