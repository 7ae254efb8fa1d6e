//! The rules of the ops that make tensors, and of those that read and write elements.

use toy_ir::interfaces::ConditionallySpeculatableImpl;
use toy_ir::{Ir, Op, Region, Result, Shape, Type, Value, Verify, VerifyRegions};

use super::{ExtractOp, GatherOp, GenerateOp, InsertOp, ScatterOp};
use crate::arith::constant_i64;
use crate::rules::{check, plain_error, shared_model};
use crate::shaped::{count_dynamic, shape_of};

shared_model! {
    /// An op that is safe to run anywhere if it surely stays within its tensors.
    pub(super) InBounds
}

impl ConditionallySpeculatableImpl for InBounds {
    fn is_speculatable(self, ir: &Ir) -> bool {
        let op = self.0;
        let access = op
            .cast::<ExtractOp>(ir)
            .map(|it| (it.tensor(ir), it.indices(ir)));
        match access.or_else(|| {
            op.cast::<InsertOp>(ir)
                .map(|it| (it.dest(ir), it.indices(ir)))
        }) {
            Some((tensor, indices)) => {
                std::iter::zip(indices, shape_of(ir, tensor)).all(|(&index, &size)| {
                    constant_i64(ir, index).is_some_and(|it| (0..size).contains(&it))
                })
            }
            None if op.is::<GatherOp>(ir) || op.is::<ScatterOp>(ir) => false,
            // The verifier has checked the bounds, if all are static.
            None => op
                .operands(ir)
                .iter()
                .copied()
                .chain(op.results(ir))
                .all(|it| it.ty(ir).has_static_shape(ir)),
        }
    }
}

/// The op has one of `sizes` for each dynamic dimension of its result.
pub(super) fn verify_sizes(ir: &Ir, op: Op, sizes: &[Value]) -> Result {
    let (found, due) = (
        sizes.len(),
        count_dynamic(shape_of(ir, op.result_at(ir, 0))),
    );
    check!(
        ir,
        op,
        found == due,
        "incorrect number of dynamic sizes, has {found}, expected {due}"
    );
    Ok(())
}

/// The element that the body of a `tensor.generate` or a `tensor.pad` gives.
pub(crate) fn yielded(ir: &Ir, body: Region) -> Option<Value> {
    body.entry(ir)?.last_op(ir)?.operands(ir).first().copied()
}

impl Verify for GenerateOp {
    fn verify(self, ir: &Ir) -> Result {
        if self.operands(ir).len() != count_dynamic(shape_of(ir, self.result(ir))) {
            return Err(plain_error(
                ir,
                *self,
                "must have as many index operands as dynamic extents in the result type",
            ));
        }
        Ok(())
    }
}

impl VerifyRegions for GenerateOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (ty, body) = (self.result(ir).ty(ir), self.body(ir));
        let arguments = body
            .entry(ir)
            .map(|block| block.argument_types(ir))
            .unwrap_or_default();
        if arguments.iter().any(|&it| it != Type::INDEX) {
            return Err(plain_error(ir, *self, "all body arguments must be index"));
        }
        if Some(arguments.len()) != ty.rank(ir) {
            return Err(plain_error(
                ir,
                *self,
                "must have one body argument per input dimension",
            ));
        }
        let fits = yielded(ir, body).map(|it| it.ty(ir)) == ty.element_type(ir);
        check!(
            ir,
            self,
            fits,
            "body must be terminated with a `yield` operation of the tensor element type"
        );
        Ok(())
    }
}

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        let fits = self.indices(ir).len() == shape_of(ir, self.tensor(ir)).len();
        check!(
            ir,
            self,
            fits,
            "incorrect number of indices for extract_element"
        );
        Ok(())
    }
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result {
        let fits = self.indices(ir).len() == shape_of(ir, self.dest(ir)).len();
        check!(ir, self, fits, "incorrect number of indices");
        Ok(())
    }
}

/// Checks that `parts` is what `indices` picks from `whole`. The `words` name the op, `whole` and `parts`.
fn verify_picking(
    ir: &Ir,
    op: Op,
    [whole, indices, parts]: [Value; 3],
    dims: &[i64],
    words: [&str; 3],
) -> Result {
    let ([verb, whole_noun, parts_noun], shape) = (words, shape_of(ir, whole));
    check!(ir, op, !dims.is_empty(), "{verb}_dims must be non-empty");
    check!(
        ir,
        op,
        dims.len() <= shape.len(),
        "{verb}_dims overflow {whole_noun} rank"
    );
    let lists = shape_of(ir, indices)
        .split_last()
        .filter(|it| *it.0 == dims.len() as i64);
    let Some((_, lists)) = lists else {
        return Err(op.error(
            ir,
            format_args!("{verb}_dims length must match the size of last dimension of indices"),
        ));
    };
    for &dim in dims {
        check!(ir, op, dim >= 0, "{verb}_dims value must be non-negative");
        check!(
            ir,
            op,
            dim < shape.len() as i64,
            "{verb}_dims value must be smaller than {whole_noun} rank"
        );
    }
    check!(
        ir,
        op,
        dims.is_sorted_by(|a, b| a < b),
        "{verb}_dims values must be strictly increasing"
    );
    let [full, reduced] = [Some(1), None].map(|picked| {
        let rest = (0..).zip(shape).filter_map(|(dim, &size)| {
            if dims.contains(&dim) {
                picked
            } else {
                Some(size)
            }
        });
        whole
            .ty(ir)
            .with_shape(ir, &lists.iter().copied().chain(rest).collect::<Shape>())
    });
    let fits = [full, reduced].contains(&parts.ty(ir));
    let [full, reduced, found] = [full, reduced, parts.ty(ir)].map(|ty| ty.display(ir));
    check!(
        ir,
        op,
        fits,
        "{parts_noun} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{found}')"
    );
    Ok(())
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> Result {
        let values = [self.source(ir), self.indices(ir), self.result(ir)];
        verify_picking(
            ir,
            *self,
            values,
            self.gather_dims(ir),
            ["gather", "source", "result"],
        )
    }
}

impl Verify for ScatterOp {
    fn verify(self, ir: &Ir) -> Result {
        let values = [self.dest(ir), self.indices(ir), self.source(ir)];
        verify_picking(
            ir,
            *self,
            values,
            self.scatter_dims(ir),
            ["scatter", "dest", "source"],
        )?;
        check!(
            ir,
            self,
            self.unique(ir),
            "requires 'unique' attribute to be set"
        );
        let fits = Type::compatible_shapes(ir, &[self.dest(ir).ty(ir), self.result(ir).ty(ir)])
            && self.dest(ir).ty(ir).element_type(ir) == self.result(ir).ty(ir).element_type(ir);
        check!(
            ir,
            self,
            fits,
            "requires a result of the shape and element type of dest"
        );
        Ok(())
    }
}
