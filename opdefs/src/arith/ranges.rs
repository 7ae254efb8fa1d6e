//! The ranges of the results of integer ops.
//!
//! Every rule holds for arithmetic that wraps around, so none relies on a flag such as `nsw`. An op that may
//! trap or give poison for some operands within their ranges gets no range.

use toy_ir::dataflow::{InferIntRangeInterface, InferIntRangeInterfaceImpl, IntRange};
use toy_ir::{Context, Ir, Op};

use super::*;

/// The least and the greatest of some numbers.
type Bounds = [i128; 2];
type Rule = fn(IntRange, IntRange) -> Option<IntRange>;

/// Gives ops of two operands and one result their rules, and defines `attach_rules` for them.
macro_rules! binary_rules {
    ($apply:path; $($op:ident: $rule:expr $(, $equal:expr)?;)*) => {
        $(impl InferIntRangeInterfaceImpl for $op {
            fn result_range(self, _: &Ir, operands: &[Option<IntRange>], _: usize) -> Option<IntRange> {
                $apply($rule, operands[0]?, operands[1]?)
            }
            $(fn equal_operand(self, _: &Ir, operands: &[Option<IntRange>]) -> Option<usize> {
                $equal(operands[0]?, operands[1]?)
            })?
        })*
        fn attach_rules(context: &mut Context) {
            $(context.attach::<InferIntRangeInterface, $op>();)*
        }
    };
}
pub(crate) use binary_rules;

binary_rules! {
    apply;
    AddIOp: add;
    SubIOp: subtract;
    MulIOp: multiply;
    DivSIOp: |a, b| divide(a.width(), a.signed(), b.signed(), |a, b| a / b);
    DivUIOp: |a, b| divide(a.width(), a.unsigned(), b.unsigned(), |a, b| a / b);
    CeilDivSIOp: |a, b| divide(a.width(), a.signed(), b.signed(), ceiling);
    CeilDivUIOp: |a, b| divide(a.width(), a.unsigned(), b.unsigned(), ceiling);
    FloorDivSIOp: |a, b| divide(a.width(), a.signed(), b.signed(), |a, b| -ceiling(-a, b));
    RemSIOp: |a, b| remainder(a.width(), a.signed(), b.signed()),
        |a: IntRange, b: IntRange| is_own_remainder(a.signed(), b.signed());
    RemUIOp: |a, b| remainder(a.width(), a.unsigned(), b.unsigned()),
        |a: IntRange, b: IntRange| is_own_remainder(a.unsigned(), b.unsigned());
    AndIOp: and, is_within_mask;
    OrIOp: or;
    XOrIOp: xor;
    ShLIOp: |a, b| multiply(a, IntRange::wrapping(a.width(), amounts(b)?.map(|it| 1 << it)));
    ShRSIOp: |a, b| corners(a.width(), a.signed(), amounts(b)?, |a, b| Some(a >> b));
    ShRUIOp: |a, b| corners(a.width(), a.unsigned(), amounts(b)?, |a, b| Some(a >> b));
    MaxSIOp: |a, b| corners(a.width(), a.signed(), b.signed(), |a, b| Some(a.max(b))),
        |a: IntRange, b: IntRange| lesser(b.signed(), a.signed());
    MaxUIOp: |a, b| corners(a.width(), a.unsigned(), b.unsigned(), |a, b| Some(a.max(b))),
        |a: IntRange, b: IntRange| lesser(b.unsigned(), a.unsigned());
    MinSIOp: |a, b| corners(a.width(), a.signed(), b.signed(), |a, b| Some(a.min(b))),
        |a: IntRange, b: IntRange| lesser(a.signed(), b.signed());
    MinUIOp: |a, b| corners(a.width(), a.unsigned(), b.unsigned(), |a, b| Some(a.min(b))),
        |a: IntRange, b: IntRange| lesser(a.unsigned(), b.unsigned());
}

/// Gives casts their rules: each keeps the low bits of its operand, which it reads in this way.
macro_rules! cast_rules {
    ($($op:ident: $reading:ident),*) => {
        $(impl InferIntRangeInterfaceImpl for $op {
            fn result_range(self, ir: &Ir, operands: &[Option<IntRange>], _: usize) -> Option<IntRange> {
                cast(ir, *self, operands[0]?, IntRange::$reading)
            }
        })*
        fn attach_casts(context: &mut Context) {
            $(context.attach::<InferIntRangeInterface, $op>();)*
        }
    };
}

cast_rules!(ExtSIOp: signed, ExtUIOp: unsigned, TruncIOp: signed, IndexCastOp: signed, IndexCastUIOp: unsigned);

pub(super) fn attach(context: &mut Context) {
    attach_rules(context);
    attach_casts(context);
    context
        .attach::<InferIntRangeInterface, CmpIOp>()
        .attach::<InferIntRangeInterface, SelectOp>();
}

impl InferIntRangeInterfaceImpl for CmpIOp {
    fn result_range(self, ir: &Ir, operands: &[Option<IntRange>], _: usize) -> Option<IntRange> {
        compare(self.predicate(ir), operands[0]?, operands[1]?)
    }
}

impl InferIntRangeInterfaceImpl for SelectOp {
    fn result_range(self, ir: &Ir, operands: &[Option<IntRange>], _: usize) -> Option<IntRange> {
        match self.equal_operand(ir, operands) {
            Some(chosen) => operands[chosen],
            None => Some(operands[1]?.union(operands[2]?)),
        }
    }

    fn equal_operand(self, _: &Ir, operands: &[Option<IntRange>]) -> Option<usize> {
        Some(if operands[0]?.constant()? == 0 { 2 } else { 1 })
    }
}

fn apply(rule: Rule, a: IntRange, b: IntRange) -> Option<IntRange> {
    rule(a, b)
}

/// The range of a function that is least and greatest where its operands are.
pub(crate) fn corners(
    width: u32,
    [a, b]: Bounds,
    [c, d]: Bounds,
    function: impl Fn(i128, i128) -> Option<i128>,
) -> Option<IntRange> {
    let [p, q, r, s] = [
        function(a, c)?,
        function(a, d)?,
        function(b, c)?,
        function(b, d)?,
    ];
    let bounds = [p.min(q).min(r).min(s), p.max(q).max(r).max(s)];
    Some(IntRange::wrapping(width, bounds))
}

/// The same for a function that gives the same bits however its operands are read.
fn signless(
    a: IntRange,
    b: IntRange,
    function: fn(i128, i128) -> Option<i128>,
) -> Option<IntRange> {
    let readings = [IntRange::signed, IntRange::unsigned].into_iter();
    readings
        .filter_map(|read| corners(a.width(), read(a), read(b), function))
        .reduce(IntRange::intersection)
}

pub(crate) fn add(a: IntRange, b: IntRange) -> Option<IntRange> {
    signless(a, b, i128::checked_add)
}

pub(crate) fn subtract(a: IntRange, b: IntRange) -> Option<IntRange> {
    signless(a, b, i128::checked_sub)
}

pub(crate) fn multiply(a: IntRange, b: IntRange) -> Option<IntRange> {
    signless(a, b, i128::checked_mul)
}

fn ceiling(a: i128, b: i128) -> i128 {
    num_integer::Integer::div_ceil(&a, &b)
}

/// Whether neither a divisor of zero nor the least number divided by -1 can come about.
fn can_divide(width: u32, dividend: Bounds, [low, high]: Bounds) -> bool {
    low > 0 || high < -1 || high == -1 && dividend[0] > -(1 << (width - 1))
}

pub(crate) fn divide(
    width: u32,
    a: Bounds,
    b: Bounds,
    quotient: fn(i128, i128) -> i128,
) -> Option<IntRange> {
    can_divide(width, a, b).then(|| corners(width, a, b, |a, b| Some(quotient(a, b))))?
}

pub(crate) fn remainder(width: u32, a: Bounds, b: Bounds) -> Option<IntRange> {
    can_divide(width, a, b).then_some(())?;
    let most = b[0].abs().max(b[1].abs()) - 1;
    let bounds = if b[0] == b[1] && a[0] / b[0] == a[1] / b[0] {
        a.map(|bound| bound % b[0])
    } else {
        [a[0].clamp(-most, 0), a[1].clamp(0, most)]
    };
    Some(IntRange::wrapping(width, bounds))
}

fn is_own_remainder(a: Bounds, b: Bounds) -> Option<usize> {
    (-b[0] < a[0] && a[1] < b[0]).then_some(0)
}

/// The position of the operand that is never the greater.
fn lesser(a: Bounds, b: Bounds) -> Option<usize> {
    [a[1] <= b[0], b[1] <= a[0]].iter().position(|&holds| holds)
}

/// The bits that are set in every value of the range, and those that are set in any.
fn bits(range: IntRange) -> Bounds {
    let [low, high] = range.unsigned();
    let varying = (1 << (i128::BITS - (low ^ high).leading_zeros())) - 1;
    [low & !varying, low | varying]
}

fn and(a: IntRange, b: IntRange) -> Option<IntRange> {
    let ([p, q], [r, s]) = (bits(a), bits(b));
    let most = (q & s).min(a.unsigned()[1]).min(b.unsigned()[1]);
    Some(IntRange::wrapping(a.width(), [p & r, most]))
}

fn is_within_mask(a: IntRange, b: IntRange) -> Option<usize> {
    (bits(a)[1] & !bits(b)[0] == 0).then_some(0)
}

fn or(a: IntRange, b: IntRange) -> Option<IntRange> {
    let ([p, q], [r, s]) = (bits(a), bits(b));
    let least = (p | r).max(a.unsigned()[0]).max(b.unsigned()[0]);
    Some(IntRange::wrapping(a.width(), [least, q | s]))
}

fn xor(a: IntRange, b: IntRange) -> Option<IntRange> {
    let ([p, q], [r, s]) = (bits(a), bits(b));
    let varying = (p ^ q) | (r ^ s);
    let bounds = [(p ^ r) & !varying, (p ^ r) | varying];
    Some(IntRange::wrapping(a.width(), bounds))
}

/// The amounts of a shift, if all are less than the width.
fn amounts(range: IntRange) -> Option<Bounds> {
    Some(range.unsigned()).filter(|bounds| bounds[1] < range.width().into())
}

fn cast(ir: &Ir, op: Op, input: IntRange, read: fn(IntRange) -> Bounds) -> Option<IntRange> {
    let width = IntRange::of_type(ir, op.result_at(ir, 0).ty(ir))?.width();
    let [signed, unsigned, own] = [input.signed(), input.unsigned(), read(input)]
        .map(|bounds| IntRange::wrapping(width, bounds));
    // Where no bits are added, it makes no difference how the operand is read.
    Some(if width <= input.width() {
        signed.intersection(unsigned)
    } else {
        own
    })
}

/// The one truth value that the comparison can have.
pub(crate) fn compare(predicate: CmpIPredicate, a: IntRange, b: IntRange) -> Option<IntRange> {
    use CmpIPredicate::*;
    let less = |read: fn(IntRange) -> Bounds, a, b| {
        let (a, b) = (read(a), read(b));
        (a[1] < b[0] || a[0] >= b[1]).then_some(a[1] < b[0])
    };
    let (signed, unsigned) = (IntRange::signed, IntRange::unsigned);
    let equal = || {
        let orders = [
            less(signed, a, b),
            less(signed, b, a),
            less(unsigned, a, b),
            less(unsigned, b, a),
        ];
        if orders.contains(&Some(true)) {
            return Some(false);
        }
        Some(a.constant()? == b.constant()?)
    };
    let holds = match predicate {
        Eq => equal()?,
        Ne => !equal()?,
        Slt => less(signed, a, b)?,
        Sle => !less(signed, b, a)?,
        Sgt => less(signed, b, a)?,
        Sge => !less(signed, a, b)?,
        Ult => less(unsigned, a, b)?,
        Ule => !less(unsigned, b, a)?,
        Ugt => less(unsigned, b, a)?,
        Uge => !less(unsigned, a, b)?,
    };
    Some(IntRange::wrapping(1, [holds.into(); 2]))
}
