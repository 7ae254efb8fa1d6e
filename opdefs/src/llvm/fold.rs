//! The folders of the scalar ops. Like MLIR, they leave most folding to LLVM.

use toy_ir::{Attr, Fold, Folded, Int, Ir, Op, Type, Values};

use super::memory::DYNAMIC_INDEX;
use super::{GEPOp, ICmpOp, ICmpPredicate, OrOp, ShlOp};

/// The constants that MLIR keeps inside a `getelementptr` have 29 bits.
const INLINE_INDICES: std::ops::Range<i64> = -(1 << 28)..1 << 28;

/// Folds a cast to the same type, and a cast of a cast of the same kind.
pub(super) fn fold_cast_chain(ir: &mut Ir, op: Op) -> Option<Folded> {
    let (source, ty) = (op.operand(ir, 0), op.result_at(ir, 0).ty(ir));
    if source.ty(ir) == ty {
        return Some(source.into());
    }
    let earlier = source
        .defining_op(ir)
        .filter(|earlier| earlier.kind(ir) == op.kind(ir))?;
    let original = earlier.operand(ir, 0);
    (original.ty(ir) == ty).then_some(original.into())
}

impl Fold for OrOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let ty = self.res(ir).ty(ir);
        let (left, right) = scalars(ir, ty, constants)?;
        Some(Attr::of_int(ir, ty, left | right).into())
    }
}

impl Fold for ShlOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let ty = self.res(ir).ty(ir);
        let (value, amount) = scalars(ir, ty, constants)?;
        let amount = amount
            .to_shift_amount()
            .filter(|&amount| amount < value.width())?;
        Some(Attr::of_int(ir, ty, value.shift_left(amount)).into())
    }
}

impl Fold for ICmpOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let holds = match self.predicate(ir) {
            ICmpPredicate::Eq => true,
            ICmpPredicate::Ne => false,
            _ => return None,
        };
        (self.lhs(ir) == self.rhs(ir) && self.res(ir).ty(ir) == Type::I1)
            .then(|| Attr::boolean(ir, holds).into())
    }
}

impl Fold for GEPOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let mut indices = self.raw_constant_indices(ir).to_vec();
        let operands = self.dynamic_indices(ir).iter().zip(&constants[1..]);
        let mut dynamic = Values::new();
        for (index, (&operand, constant)) in indices
            .iter_mut()
            .filter(|index| **index == DYNAMIC_INDEX)
            .zip(operands)
        {
            let constant = constant.filter(|constant| constant.ty(ir) == Some(operand.ty(ir)));
            match constant
                .and_then(|constant| constant.as_i64(ir))
                .filter(|value| INLINE_INDICES.contains(value))
            {
                Some(value) => *index = value as i32,
                None => dynamic.push(operand),
            }
        }
        if indices == [0] && self.base(ir).ty(ir) == self.res(ir).ty(ir) {
            return Some(self.base(ir).into());
        }
        (dynamic.len() < self.dynamic_indices(ir).len()).then(|| {
            self.set_raw_constant_indices(ir, &indices[..]);
            self.set_dynamic_indices(ir, &dynamic);
            Folded::InPlace
        })
    }
}

/// The values of two integer constants. A constant's attribute may have another type than its op.
fn scalars<'a>(ir: &'a Ir, ty: Type, constants: &[Option<Attr>]) -> Option<(&'a Int, &'a Int)> {
    let scalar = |constant: Option<Attr>| constant.filter(|it| it.ty(ir) == Some(ty))?.as_int(ir);
    scalar(constants[0]).zip(scalar(constants[1]))
}
