//! The body that a named op's custom form implies, and whether an op has that one.
//!
//! The generic form may give a named op any body, and a pass may rewrite it. The body is what the op
//! means, so such an op keeps the generic form.

use rustc_hash::FxHashSet;
use toy_ir::{Attr, Block, Builder, DeclaredOp, Folded, Ir, Op, OpFlag, OpState, Value, Values};

use super::body::Expression;
use super::{
    BinaryFn, BroadcastOp, ElementwiseKindAttr, TransposeOp, TypeFn, TypeFnAttr, UnaryFn, YieldOp,
};

/// What an op's name and attributes say of its body.
pub(super) struct ImpliedBody {
    text: String,
    pub(super) input_count: usize,
    is_unsigned: bool,
}

impl ImpliedBody {
    /// Gives nothing for a `linalg.elementwise` that lacks its kind.
    pub(super) fn of(ir: &Ir, state: &OpState) -> Option<Self> {
        let (text, input_count) = expression(ir, state)?;
        let cast = state.kind.decl().property_index("cast");
        let cast = cast.and_then(|index| TypeFnAttr::cast(ir, state.properties[index]?));
        Some(Self {
            text,
            input_count,
            is_unsigned: cast.is_some_and(|cast| cast.value(ir) == TypeFn::CastUnsigned),
        })
    }

    /// The element of the output, or why these elements of the operands give none.
    pub(super) fn build(&self, builder: &mut Builder, elements: &[Value]) -> Result<Value, String> {
        let expression = Expression {
            text: &self.text,
            elements,
            is_unsigned: self.is_unsigned,
        };
        expression.build(builder)
    }
}

fn expression(ir: &Ir, state: &OpState) -> Option<(String, usize)> {
    if let Some(loops) = state.kind.annotation("Linalg_Loops") {
        let count = loops.string("indices")?.split(',').count();
        return Some((loops.string("body")?.to_owned(), count));
    }
    if [TransposeOp::op_kind(), BroadcastOp::op_kind()].contains(&state.kind) {
        return Some(("a".to_owned(), 1));
    }
    let kind = ElementwiseKindAttr::cast(ir, state.attribute(ir, "kind")?)?;
    let function = kind.value(ir).keyword();
    let count = UnaryFn::from_keyword(function)
        .map(|_| 1)
        .or(BinaryFn::from_keyword(function).map(|_| 2))
        .unwrap_or(3);
    let arguments = ["a", "b", "c"][..count].join(", ");
    Some((format!("{function}({arguments})"), count))
}

/// Whether `op` computes its elements as it would if it were read from its custom form.
pub(super) fn has_implied_body(ir: &Ir, op: Op) -> bool {
    compare_with_implied(ir, op).is_some()
}

fn compare_with_implied(ir: &Ir, op: Op) -> Option<()> {
    let implied = ImpliedBody::of(ir, &OpState::like(ir, op))?;
    let body = op.region_at(ir, 0).entry(ir)?;
    let end = body.last_op(ir)?.cast::<YieldOp>(ir)?;
    let has_operands = op.operand_group(ir, 0).len() == implied.input_count;
    let &[yielded] = end.operands(ir) else {
        return None;
    };
    (has_operands && end.attributes(ir).is_empty()).then_some(())?;

    let scratch = &mut Ir::new(ir);
    let (region, builder) = (scratch.create_region(), &mut Builder::new(scratch));
    let block = builder.add_block(region, &body.argument_types(ir));
    let elements = Values::from(block.arguments(builder));
    let due = implied.build(&mut builder.at_end(block), &elements).ok()?;
    let mut comparison = Comparison {
        ir,
        body,
        scratch,
        matched: FxHashSet::default(),
    };
    comparison.is_same(yielded, due).then_some(())?;
    let needed: FxHashSet<_> = comparison.matched.iter().map(|it| it.0).collect();
    let is_implied =
        |op: Op| op == *end || needed.contains(&op) || op.has(ir, OpFlag::ConstantLike);
    body.ops(ir).all(is_implied).then_some(())
}

/// Compares a body with the implied one, which is in a scratch `Ir`. Canonicalization folds the
/// constants of a body and moves them out of it, so those count by their values alone.
struct Comparison<'a> {
    ir: &'a Ir,
    body: Block,
    scratch: &'a mut Ir,
    /// Each op of the body that was found to be the same as an implied one, with that one.
    matched: FxHashSet<(Op, Op)>,
}

impl Comparison<'_> {
    fn is_same(&mut self, found: Value, due: Value) -> bool {
        let ir = self.ir;
        if found.ty(ir) != due.ty(self.scratch) {
            return false;
        }
        if let Some(constant) = found.constant(ir) {
            return self.folded(due) == Some(constant);
        }
        if found.block(ir) != Some(self.body) {
            return false;
        }
        match (found.defining_op(ir), due.defining_op(self.scratch)) {
            (None, None) => found.index(ir) == due.index(self.scratch),
            (Some(found), Some(due)) => self.is_same_op(found, due),
            _ => false,
        }
    }

    fn is_same_op(&mut self, found: Op, due: Op) -> bool {
        if self.matched.contains(&(found, due)) {
            return true;
        }
        let (ir, scratch) = (self.ir, &*self.scratch);
        let is_alike = found.kind(ir) == due.kind(scratch)
            && found.attributes(ir).is_empty()
            && (0..found.properties(ir).len()).all(|index| {
                found.property_or_default(ir, index) == due.property_or_default(scratch, index)
            });
        let mut operands = Values::from(due.operands(scratch));
        let mut fit = |operands: &[Value]| {
            (found.operands(ir).iter().zip(operands)).all(|(&found, &due)| self.is_same(found, due))
        };
        let is_same = is_alike
            && (fit(&operands) || {
                // Canonicalization also moves a constant to the right.
                operands.reverse();
                let has_moved = |it: &Value| it.constant(ir).is_some();
                found.has(ir, OpFlag::Commutative)
                    && found.operands(ir).last().is_some_and(has_moved)
                    && fit(&operands)
            });
        if is_same {
            self.matched.insert((found, due));
        }
        is_same
    }

    /// The constant that an implied value is, or that it converts.
    fn folded(&mut self, value: Value) -> Option<Attr> {
        let op = value.defining_op(self.scratch)?;
        value
            .constant(self.scratch)
            .or_else(|| match op.fold(self.scratch)? {
                Folded::Constant(constant) => Some(constant),
                _ => None,
            })
    }
}
