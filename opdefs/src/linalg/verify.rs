//! The rules of structured ops, and of the ops within them.

use toy_ir::{DYNAMIC, Ir, Op, Result, Shape, Value, Verify};

use super::structured::element_types;
use super::{FillOp, IndexOp, LinalgOp, LoopNest, YieldOp};
use crate::rules::{check, plain_error};
use crate::shaped::shape_of;

/// The `verifier` of every structured op.
pub fn verify_structured(ir: &Ir, op: Op) -> Result {
    let structured = op
        .cast::<LinalgOp>(ir)
        .ok_or_else(|| op.error(ir, "lacks the interface 'LinalgOp'"))?;
    let operands = op.operands(ir);
    verify_destinations(ir, op, structured.inits(ir))?;
    check!(
        ir,
        op,
        structured.has_tensor_semantics(ir) || structured.has_buffer_semantics(ir),
        "expected to have pure tensor or buffer semantics"
    );
    let nest = structured.loop_nest(ir)?;
    verify_maps(ir, op, &nest)?;
    verify_bounds(ir, op, &nest, |operand| shape_of(ir, operands[operand]))?;
    let arguments = structured.body(ir).argument_types(ir);
    check!(
        ir,
        op,
        arguments.len() == operands.len(),
        "expected as many non-induction variable region arguments as the number of input/output operands"
    );
    for (position, (&found, due)) in arguments
        .iter()
        .zip(element_types(ir, operands))
        .enumerate()
    {
        check!(
            ir,
            op,
            found == due,
            "expected type of bb argument #{position} ('{}') to match element or self type of the corresponding operand ('{}')",
            found.display(ir),
            due.display(ir)
        );
    }
    Ok(())
}

/// The op has a result of the type of each tensor among `inits`, which are its last operands.
pub(super) fn verify_destinations(ir: &Ir, op: Op, inits: &[Value]) -> Result {
    let numbered =
        (op.operands(ir).len() - inits.len()..).zip(inits.iter().map(|init| init.ty(ir)));
    for (position, ty) in numbered.clone() {
        check!(
            ir,
            op,
            !ty.is_vector(ir),
            "expected that operand #{position} is a tensor or a memref"
        );
    }
    let tensors = numbered.filter(|(_, ty)| ty.is_tensor(ir));
    let (found, due) = (op.results(ir).len(), tensors.clone().count());
    check!(
        ir,
        op,
        found == due,
        "expected the number of tensor results ({found}) to be equal to the number of output tensors ({due})"
    );
    for ((position, ty), result) in tensors.zip(op.result_types(ir)) {
        check!(
            ir,
            op,
            ty == result,
            "expected type of operand #{position} ('{}') to match type of corresponding result ('{}')",
            ty.display(ir),
            result.display(ir)
        );
    }
    Ok(())
}

fn verify_maps(ir: &Ir, op: Op, nest: &LoopNest) -> Result {
    let (operands, count, loops) = (op.operands(ir), nest.maps.len(), nest.iterators.len());
    check!(
        ir,
        op,
        count == operands.len(),
        "expected the number of indexing_map ({count}) to be equal to the number of input/output operands ({})",
        operands.len()
    );
    for (position, (map, operand)) in nest.maps.iter().zip(operands).enumerate() {
        let ty = operand.ty(ir);
        check!(
            ir,
            op,
            !ty.is_shaped(ir) || ty.rank(ir).is_some(),
            "operand #{position} must be ranked"
        );
        check!(
            ir,
            op,
            map.symbol_count() == 0,
            "unexpected symbols in indexing_map #{position}"
        );
        let (rank, indices) = (
            ty.rank(ir).filter(|_| !ty.is_vector(ir)).unwrap_or(0),
            map.results().len(),
        );
        check!(
            ir,
            op,
            rank == indices,
            "expected operand #{position} rank ({rank}) to match the result rank of indexing_map ({indices})"
        );
        check!(
            ir,
            op,
            map.dim_count() as usize == loops,
            "expected indexing_map #{position} to have {loops} dim(s) to match the number of loops"
        );
    }
    Ok(())
}

/// If every bound is static, the first and the last step must stay within each operand.
pub(super) fn verify_bounds<'a>(
    ir: &Ir,
    op: Op,
    nest: &LoopNest,
    shape: impl Fn(usize) -> &'a [i64],
) -> Result {
    let Some(sources) = nest.bound_sources() else {
        let all = nest.maps.iter().flat_map(|map| map.results()).cloned();
        let all = toy_ir::affine::AffineMap::new(nest.iterators.len() as u32, 0, all);
        return Err(op.error(
            ir,
            format_args!("invalid indexing maps are non-invertible: ({all})"),
        ));
    };
    let last = sources.iter().map(|&(operand, dim)| {
        Some(shape(operand)[dim])
            .filter(|&it| it != DYNAMIC)
            .map(|it| it - 1)
    });
    let Some(last) = last.collect::<Option<Shape>>() else {
        return Ok(());
    };
    let first = Shape::from_elem(0, last.len());
    for (position, map) in nest.maps.iter().enumerate() {
        for (dim, (index, &size)) in map.results().iter().zip(shape(position)).enumerate() {
            let ends = index.evaluate(&first, &[]).zip(index.evaluate(&last, &[]));
            if size == DYNAMIC || size == 0 {
                continue;
            }
            let (from, to) = ends.ok_or_else(|| {
                op.error(
                    ir,
                    format_args!("expression #{dim} in {map} overflows or divides by zero"),
                )
            })?;
            check!(
                ir,
                op,
                from.min(to) >= 0,
                "unexpected result less than 0 at expression #{dim} in {map}"
            );
            let due = from.max(to).saturating_add(1);
            let (fits, relation) = match index.as_dim() {
                Some(_) => (size == due, ""),
                None => (size >= due, "greater than or equal to "),
            };
            check!(
                ir,
                op,
                fits,
                "inferred input/output operand #{position} has shape's dimension #{dim} to be {relation}{due}, but found {size}"
            );
        }
    }
    Ok(())
}

impl Verify for FillOp {
    fn verify(self, ir: &Ir) -> Result {
        let (&[value], &[output]) = (self.inputs(ir), self.outputs(ir)) else {
            return Err(plain_error(
                ir,
                *self,
                "expected op with 1 input and 1 output",
            ));
        };
        let (found, due) = (value.ty(ir), output.ty(ir).element_or_self(ir));
        check!(
            ir,
            self,
            found == due,
            "expected fill value type ('{}') to match output element type ('{}')",
            found.display(ir),
            due.display(ir)
        );
        Ok(())
    }
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let owner = self.parent(ir).and_then(|it| it.cast::<LinalgOp>(ir));
        let owner =
            owner.ok_or_else(|| self.error(ir, "expected parent op with LinalgOp interface"))?;
        let (found, due) = (self.operand_types(ir), element_types(ir, owner.inits(ir)));
        check!(
            ir,
            self,
            found.len() == due.len(),
            "expected number of yield values ({}) to match the number of inits / outs operands of the enclosing LinalgOp ({})",
            found.len(),
            due.len()
        );
        for (number, (found, due)) in (1..).zip(found.into_iter().zip(due)) {
            check!(
                ir,
                self,
                found == due,
                "type of yield operand {number} ('{}') doesn't match the element type of the enclosing linalg.generic op ('{}')",
                found.display(ir),
                due.display(ir)
            );
        }
        Ok(())
    }
}

impl Verify for IndexOp {
    fn verify(self, ir: &Ir) -> Result {
        let owner = self.parent(ir).and_then(|it| it.cast::<LinalgOp>(ir));
        let owner =
            owner.ok_or_else(|| self.error(ir, "expected parent op with LinalgOp interface"))?;
        let (dim, loops) = (self.dim(ir), owner.loop_nest(ir)?.iterators.len());
        check!(
            ir,
            self,
            dim < loops as i64,
            "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing LinalgOp"
        );
        Ok(())
    }
}
