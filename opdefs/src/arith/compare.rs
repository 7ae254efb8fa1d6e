//! What the predicates of comparisons mean, and how comparisons simplify.

use std::cmp::Ordering;

use toy_ir::{
    Attr, Builder, Canonicalize, Float, Fold, Folded, Int, Ir, Op, Rewritten, Rounding, Value,
};

use super::constant::uniform;
use super::{CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, SIToFPOp, UIToFPOp, constant};

impl CmpIPredicate {
    /// Whether the two integers, which have one width, are in this relation.
    pub fn holds(self, left: &Int, right: &Int) -> bool {
        let is_signed = matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge);
        self.accepts(if is_signed {
            left.cmp_signed(right)
        } else {
            left.cmp_unsigned(right)
        })
    }

    /// The predicate that holds exactly when this one does not.
    pub fn inverted(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
        }
    }

    /// The predicate that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
        }
    }

    fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }
}

impl CmpFPredicate {
    /// Whether floats in this order are in the relation. A NaN is in no order.
    fn accepts(self, order: Option<Ordering>) -> bool {
        match self {
            Self::AlwaysFalse => false,
            Self::Oeq => order.is_some_and(Ordering::is_eq),
            Self::Ogt => order.is_some_and(Ordering::is_gt),
            Self::Oge => order.is_some_and(Ordering::is_ge),
            Self::Olt => order.is_some_and(Ordering::is_lt),
            Self::Ole => order.is_some_and(Ordering::is_le),
            Self::One => order.is_some_and(Ordering::is_ne),
            Self::Ord => order.is_some(),
            Self::Ueq => order.is_none_or(Ordering::is_eq),
            Self::Ugt => order.is_none_or(Ordering::is_gt),
            Self::Uge => order.is_none_or(Ordering::is_ge),
            Self::Ult => order.is_none_or(Ordering::is_lt),
            Self::Ule => order.is_none_or(Ordering::is_le),
            Self::Une => order.is_none_or(Ordering::is_ne),
            Self::Uno => order.is_none(),
            Self::AlwaysTrue => true,
        }
    }
}

impl Fold for CmpIOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (predicate, left, right) = (self.predicate(ir), self.lhs(ir), self.rhs(ir));
        if left == right {
            return everywhere(ir, *self, predicate.accepts(Ordering::Equal));
        }
        let left_constant = constants[0]?;
        let Some(right_constant) = constants[1] else {
            ir.set_operands(*self, &[right, left]);
            self.set_predicate(ir, predicate.swapped());
            return Some(Folded::InPlace);
        };
        let holds = |a: &Int, b: &Int| Some(Int::from_bool(predicate.holds(a, b)));
        left_constant
            .zip_elements(ir, right_constant, self.result(ir).ty(ir), holds)
            .map(Folded::Constant)
    }
}

impl Fold for CmpFOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let predicate = self.predicate(ir);
        if constants
            .iter()
            .flatten()
            .any(|constant| constant.as_uniform(ir).is_some_and(Float::is_nan))
        {
            return everywhere(ir, *self, predicate.accepts(None));
        }
        let holds = |a: &Float, b: &Float| Some(Int::from_bool(predicate.accepts(a.compare(*b))));
        constants[0]?
            .zip_elements(ir, constants[1]?, self.result(ir).ty(ir), holds)
            .map(Folded::Constant)
    }
}

fn everywhere(ir: &Ir, op: Op, answer: bool) -> Option<Folded> {
    uniform(ir, op.result_at(ir, 0).ty(ir), Attr::boolean(ir, answer)).map(Folded::Constant)
}

impl Canonicalize for CmpFOp {
    /// Compares an integer as it is, rather than converting it to compare it with a constant.
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let bound = self.rhs(builder).constant(builder)?.as_float(builder)?;
        let cast = self.lhs(builder).defining_op(builder)?;
        let is_signed = cast.is::<SIToFPOp>(builder);
        if !is_signed && !cast.is::<UIToFPOp>(builder) {
            return None;
        }
        let integer = cast.operand(builder, 0);
        let answer = compare_integer(builder, self.predicate(builder), integer, is_signed, bound)?;
        builder.replace_op(*self, [answer]);
        Some(Rewritten)
    }
}

fn compare_integer(
    builder: &mut Builder,
    predicate: CmpFPredicate,
    integer: Value,
    is_signed: bool,
    bound: Float,
) -> Option<Value> {
    use CmpIPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    use Ordering::{Greater, Less};

    let (ty, kind) = (integer.ty(builder), bound.kind());
    let width = ty.int_width(builder)?;
    let [least, greatest] = if is_signed {
        [Int::signed_min(width), Int::signed_max(width)].map(|end| Float::from_signed(kind, &end))
    } else {
        [Int::zero(width), Int::all_ones(width)].map(|end| Float::from_unsigned(kind, &end))
    };
    let accepts = |order| predicate.accepts(Some(order));
    let known =
        |builder: &mut Builder, answer| Some(constant(builder, Attr::boolean(builder, answer)));
    match (least.compare(bound)?, greatest.compare(bound)?) {
        (Greater, _) => return known(builder, accepts(Greater)),
        (_, Less) => return known(builder, accepts(Less)),
        _ => {}
    }
    // From here on, several integers may be rounded to the bound.
    if width > kind.precision() && bound.abs().to_unsigned(kind.precision()).is_none() {
        return None;
    }
    let whole = if is_signed {
        bound.to_signed(width)
    } else {
        bound.to_unsigned(width)
    }?;
    let at_whole = accepts(
        bound
            .round_to_integral(Rounding::TowardZero)
            .compare(bound)?,
    );
    let (signed, unsigned) = match (accepts(Less), at_whole, accepts(Greater)) {
        (false, false, false) | (true, true, true) => return known(builder, at_whole),
        (false, true, false) => (Eq, Eq),
        (true, false, true) => (Ne, Ne),
        (true, false, false) => (Slt, Ult),
        (true, true, false) => (Sle, Ule),
        (false, false, true) => (Sgt, Ugt),
        (false, true, true) => (Sge, Uge),
    };
    let whole = constant(builder, Attr::of_int(builder, ty, whole));
    Some(CmpIOp::build(
        builder,
        if is_signed { signed } else { unsigned },
        integer,
        whole,
    ))
}
