//! What an expression may hold, and which of its parts have side effects.

use toy_ir::interfaces::CallOpInterface;
use toy_ir::{Attr, Fold, Folded, Ir, Op, OpView, Result, Value, Verify};

use super::{
    ApplyOp, CExpressionInterface, CExpressionInterfaceImpl, ConstantOp, ExpressionOp, YieldOp,
    is_fundamental,
};

impl ExpressionOp {
    /// The value that the region yields.
    #[doc(hidden)]
    pub fn root(self, ir: &Ir) -> Option<Value> {
        let last = self.region(ir).entry(ir)?.last_op(ir)?;
        last.cast::<YieldOp>(ir)?.result(ir)
    }

    /// Whether it matters when, and how often, the expression is evaluated.
    #[doc(hidden)]
    pub fn has_side_effects(self, ir: &Ir) -> bool {
        let mut parts = self.region(ir).ops(ir).filter_map(|op| op.cast(ir));
        parts.any(|part: CExpressionInterface| part.has_side_effects(ir))
    }
}

/// An expression whose only part has folded away is its operand, and would be invalid if it stayed.
impl Fold for ExpressionOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let argument = self
            .root(ir)
            .filter(|root| root.defining_op(ir).is_none())?;
        Some(self.operand(ir, argument.index(ir)).into())
    }
}

impl Verify for ExpressionOp {
    fn verify(self, ir: &Ir) -> Result {
        let fail = |message| Err(self.error(ir, message));
        let (Some(body), Some(value)) = (self.region(ir).entry(ir), self.root(ir)) else {
            return fail("must yield a value at termination");
        };
        let Some(root) = value.defining_op(ir) else {
            return fail("yielded value has no defining op");
        };
        if root.block(ir) != Some(body) {
            return fail("yielded value not defined within expression");
        }
        if value.ty(ir) != self.result(ir).ty(ir) {
            return fail("requires yielded type to match return type");
        }
        if body.argument_types(ir) != self.operand_types(ir) {
            return fail("requires one block argument of the same type for each operand");
        }
        for op in body.ops(ir).filter(|&op| Some(op) != body.last_op(ir)) {
            if !op.is::<CExpressionInterface>(ir) {
                return fail("contains an unsupported operation");
            }
            if op.results(ir).len() != 1 {
                return fail("requires exactly one result for each operation");
            }
            if !op.is_used(ir) {
                return fail("contains an unused operation");
            }
        }
        Ok(())
    }
}

/// Checks that no part with a side effect would be written twice. The parts are valid by now.
pub(super) fn verify_single_evaluation(ir: &Ir, expression: ExpressionOp) -> Result {
    let mut pending = Vec::from_iter(expression.root(ir));
    let mut visits = rustc_hash::FxHashMap::<Op, u8>::default();
    while let Some(value) = pending.pop() {
        let Some(part) = value.defined_by::<CExpressionInterface>(ir) else {
            continue;
        };
        let count = visits.entry(*part).or_default();
        if *count == 2 {
            continue;
        }
        *count += 1;
        // MLIR takes `emitc.call` to have no effect, and so writes files that repeat one.
        if *count == 2 && part.has_side_effects(ir) && !part.is::<CallOpInterface>(ir) {
            let message = "requires exactly one use for operations with side effects";
            return Err(expression.error(ir, message));
        }
        pending.extend(part.operands(ir));
    }
    Ok(())
}

/// The ops that always have a side effect, or never have one.
#[derive(Clone, Copy)]
pub(super) struct Always<const HAS_EFFECTS: bool>(Op);
pub(super) type Effectful = Always<true>;
pub(super) type Inert = Always<false>;

impl<const HAS_EFFECTS: bool> OpView for Always<HAS_EFFECTS> {
    fn cast(_: &Ir, op: Op) -> Option<Self> {
        Some(Self(op))
    }

    fn op(self) -> Op {
        self.0
    }
}

impl<const HAS_EFFECTS: bool> CExpressionInterfaceImpl for Always<HAS_EFFECTS> {
    fn has_side_effects(self, _: &Ir) -> bool {
        HAS_EFFECTS
    }
}

impl CExpressionInterfaceImpl for ApplyOp {
    fn has_side_effects(self, ir: &Ir) -> bool {
        self.applicable_operator(ir) == "*"
    }
}

impl CExpressionInterfaceImpl for ConstantOp {
    fn has_side_effects(self, ir: &Ir) -> bool {
        !is_fundamental(ir, self.result(ir).ty(ir))
    }
}
