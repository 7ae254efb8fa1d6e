//! The rules of `scf.forall` and its terminator.

use toy_ir::interfaces::{LoopBounds, LoopLikeOpInterfaceImpl};
use toy_ir::{
    Attr, AttrKind, Block, Context, DYNAMIC, Diagnostic, Ir, OpFlag, OpFoldResult, Result, Type,
    Value, Verify,
};

use super::{ForallOp, InParallelOp, block_of};
use crate::rules::check;

impl ForallOp {
    /// The block that is repeated. The region must have been filled in.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The number of dimensions.
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_lower_bound(ir).len()
    }

    /// The lower bounds, the upper bounds and the steps: each as literals, and as the operands that
    /// stand where a literal is [`DYNAMIC`].
    #[doc(hidden)]
    pub fn controls(self, ir: &Ir) -> [(&[i64], &[Value]); 3] {
        [
            (self.static_lower_bound(ir), self.dynamic_lower_bound(ir)),
            (self.static_upper_bound(ir), self.dynamic_upper_bound(ir)),
            (self.static_step(ir), self.dynamic_step(ir)),
        ]
    }

    /// The lower bound, upper bound and step of each dimension.
    pub fn dimensions(self, ir: &Ir) -> Vec<[OpFoldResult; 3]> {
        let lists = self
            .controls(ir)
            .map(|(numbers, operands)| OpFoldResult::list(numbers, operands));
        (0..self.rank(ir))
            .map(|index| lists.each_ref().map(|list| list[index]))
            .collect()
    }

    fn verify_arguments(self, ir: &Ir) -> Result {
        let (rank, outputs) = (self.rank(ir), ir.types_of(self.outputs(ir)));
        let (arguments, results) = (self.body(ir).argument_types(ir), self.result_types(ir));
        let differs = |types: &[Type]| types.iter().zip(&outputs).position(|(a, b)| a != b);
        let message = if results.len() != outputs.len() {
            format!(
                "produces {} results, but has only {} outputs",
                results.len(),
                outputs.len()
            )
        } else if arguments.len() != rank + outputs.len() {
            format!("region expects {rank} arguments")
        } else if let Some(index) = arguments[..rank].iter().position(|&ty| ty != Type::INDEX) {
            format!("expects {index}-th block argument to be an index")
        } else if let Some(index) = differs(&arguments[rank..]) {
            format!("type mismatch between {index}-th output and corresponding block argument")
        } else if let Some(index) = differs(&results) {
            let position = self.operands(ir).len() - outputs.len() + index;
            let [output, result] = [outputs[index], results[index]].map(|ty| ty.display(ir));
            format!(
                "expected type of operand #{position} ('{output}') to match type of corresponding result ('{result}')"
            )
        } else {
            return Ok(());
        };
        Err(self.error(ir, message))
    }
}

impl Verify for ForallOp {
    fn verify(self, ir: &Ir) -> Result {
        self.verify_arguments(ir)?;
        let rank = self.rank(ir);
        let mapping = self
            .mapping(ir)
            .and_then(|mapping| mapping.as_array(ir))
            .unwrap_or_default();
        // One entry may be a mask of processors, and not a dimension's.
        if ![0, rank, rank + 1].contains(&mapping.len()) {
            return Err(self.error(ir, "mapping attribute size must match op rank"));
        }
        for (noun, (literals, operands)) in ["lower bound", "upper bound", "step"]
            .into_iter()
            .zip(self.controls(ir))
        {
            let dynamic = literals
                .iter()
                .filter(|&&literal| literal == DYNAMIC)
                .count();
            let message = if literals.len() != rank {
                format!("expected {rank} {noun} values, got {}", literals.len())
            } else if operands.len() != dynamic {
                format!("expected {dynamic} dynamic {noun} values")
            } else {
                continue;
            };
            return Err(Diagnostic::error(self.location(ir), message));
        }
        Ok(())
    }
}

impl Verify for InParallelOp {
    fn verify(self, ir: &Ir) -> Result {
        let may_combine = |op: toy_ir::Op| {
            op.has(ir, OpFlag::Unregistered)
                || op.kind(ir).has_trait("ParallelCombiningOpInterface")
        };
        for op in self.region(ir).ops(ir) {
            check!(
                ir,
                self,
                may_combine(op),
                "expected only ParallelCombiningOpInterface ops"
            );
            let mut operands = op.kind(ir).decl().operands.iter();
            let dest = operands
                .position(|it| it.name == "dest")
                .and_then(|group| op.operand_group(ir, group).first());
            let is_shared =
                |dest: &Value| dest.defining_op(ir).is_none() && dest.block(ir) == self.block(ir);
            check!(
                ir,
                op,
                dest.is_none_or(is_shared),
                "may only insert into an output block argument"
            );
        }
        Ok(())
    }
}

pub(super) fn is_of_dialect(context: &Context, attr: Attr) -> bool {
    matches!(
        attr.kind(context),
        AttrKind::Opaque { .. } | AttrKind::Dialect(_)
    )
}

impl LoopLikeOpInterfaceImpl for ForallOp {
    fn induction_variables(self, ir: &Ir) -> &[Value] {
        &self.body(ir).arguments(ir)[..self.rank(ir)]
    }

    fn bounds(self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        Some(self.dimensions(ir).into_iter().map(Into::into).collect())
    }
}
