//! The rules of `scf.parallel` and its reductions.

use toy_ir::interfaces::{LoopBounds, LoopLikeOpInterfaceImpl};
use toy_ir::{Block, Builder, Ir, Result, Type, Value, Values, Verify, VerifyRegions};

use super::{ParallelOp, ReduceOp, ReduceReturnOp, block_of};

impl ParallelOp {
    /// Makes a loop from the lower bound, upper bound and step of each dimension. Its body has its
    /// arguments and no ops: the caller ends it with an `scf.reduce`.
    pub fn create_with_body(
        builder: &mut Builder,
        dimensions: &[[Value; 3]],
        inits: &[Value],
    ) -> Self {
        let [lower, upper, step] = [0, 1, 2].map(|part| {
            dimensions
                .iter()
                .map(|range| range[part])
                .collect::<Values>()
        });
        let types = builder.types_of(inits);
        let op = Self::create(builder, &types, &lower, &upper, &step, inits);
        builder.add_block(op.region(builder), &vec![Type::INDEX; dimensions.len()]);
        op
    }

    /// The block that is repeated. The region must have been filled in.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The lower bound, upper bound and step of each dimension.
    #[doc(hidden)]
    pub fn dimensions(self, ir: &Ir) -> Vec<[Value; 3]> {
        let bounds = self.lower_bound(ir).iter().zip(self.upper_bound(ir));
        bounds
            .zip(self.step(ir))
            .map(|((&lower, &upper), &step)| [lower, upper, step])
            .collect()
    }

    fn verify_dimensions(self, ir: &Ir) -> Result {
        let (steps, counters) = (self.step(ir), self.body(ir).arguments(ir));
        let message = if steps.is_empty() {
            "needs at least one tuple element for lowerBound, upperBound and step".to_owned()
        } else if [self.lower_bound(ir), self.upper_bound(ir)]
            .iter()
            .any(|bounds| bounds.len() != steps.len())
        {
            "expects as many lower bounds and upper bounds as steps".to_owned()
        } else if steps.iter().any(|step| {
            step.constant(ir)
                .and_then(|step| step.as_i64(ir))
                .is_some_and(|step| step <= 0)
        }) {
            "constant step operand must be positive".to_owned()
        } else if counters.len() != steps.len() {
            let (counters, steps) = (counters.len(), steps.len());
            format!(
                "expects the same number of induction variables: {counters} as bound and step values: {steps}"
            )
        } else if counters.iter().any(|counter| counter.ty(ir) != Type::INDEX) {
            "expects arguments for the induction variable to be of index type".to_owned()
        } else {
            return Ok(());
        };
        Err(self.error(ir, message))
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_dimensions(ir)?;
        let end = self.body(ir).last_op(ir);
        let Some(reduce) = end.and_then(|end| end.cast::<ReduceOp>(ir)) else {
            let error = self.error(ir, "expects body to terminate with 'scf.reduce'");
            return Err(end.into_iter().fold(error, |error, end| {
                error.with_note(end.location(ir), "terminator here")
            }));
        };
        let results = self.result_types(ir);
        let counts = [
            ("reductions", reduce.reductions(ir).len()),
            ("initial values", self.init_vals(ir).len()),
        ];
        if let Some((noun, count)) = counts
            .into_iter()
            .find(|&(_, count)| count != results.len())
        {
            let results = results.len();
            let message = format_args!(
                "expects number of results: {results} to be the same as number of {noun}: {count}"
            );
            return Err(self.error(ir, message));
        }
        let lists = [
            (*reduce, "reduction operand", reduce.operands(ir)),
            (*self, "initial value", self.init_vals(ir)),
        ];
        for (op, noun, values) in lists {
            if let Some(index) = values
                .iter()
                .zip(&results)
                .position(|(value, &ty)| value.ty(ir) != ty)
            {
                let (actual, expected) =
                    (values[index].ty(ir).display(ir), results[index].display(ir));
                return Err(op.error(ir, format_args!(
                    "expects type of {index}-th {noun}: '{actual}' to be the same as the {index}-th result type: '{expected}'"
                )));
            }
        }
        Ok(())
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (operands, regions) = (self.operands(ir), self.reductions(ir));
        if operands.len() != regions.len() {
            let (regions, operands) = (regions.len(), operands.len());
            return Err(self.error(ir, format_args!(
                "expects number of reduction regions: {regions} to be the same as number of reduction operands: {operands}"
            )));
        }
        for (index, (operand, &region)) in operands.iter().zip(regions).enumerate() {
            let (ty, block) = (operand.ty(ir), block_of(ir, region));
            if block.argument_types(ir)[..] != [ty, ty] {
                let ty = ty.display(ir);
                let message = format_args!(
                    "expected two block arguments with type '{ty}' in the {index}-th reduction region"
                );
                return Err(self.error(ir, message));
            }
            if !block
                .last_op(ir)
                .is_some_and(|end| end.is::<ReduceReturnOp>(ir))
            {
                return Err(self.error(
                    ir,
                    "reduction bodies must be terminated with an 'scf.reduce.return' op",
                ));
            }
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let input = self.block(ir).and_then(|block| block.arguments(ir).first());
        match input.map(|input| input.ty(ir)) {
            Some(ty) if ty != self.result(ir).ty(ir) => {
                let message = format_args!(
                    "must have type '{}' (the type of the reduction inputs)",
                    ty.display(ir)
                );
                Err(self.error(ir, message))
            }
            _ => Ok(()),
        }
    }
}

impl LoopLikeOpInterfaceImpl for ParallelOp {
    fn induction_variables(self, ir: &Ir) -> &[Value] {
        self.body(ir).arguments(ir)
    }

    fn bounds(self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        Some(self.dimensions(ir).into_iter().map(Into::into).collect())
    }
}
