//! `affine.linearize_index` and `affine.delinearize_index`, which mostly undo each other.

use std::ops::Range;
use toy_ir::OpFoldResult::{Dynamic, Static};

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{
    Attr, Builder, Canonicalize, DYNAMIC, Fold, Folded, Ir, Op, Rewritten, Value, Values,
};

use crate::affine::BasisSize;
use crate::affine::basis::{self, delinearize, linearize};
use crate::affine::roles::Role;
use crate::affine::{AffineApplyOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp};
use crate::arith;

/// Moves the sizes that are constants from the operands into the property, if they may stand there.
fn absorb_constants(
    ir: &mut Ir,
    op: Op,
    mut sizes: Vec<BasisSize>,
    is_allowed: fn(&i64) -> bool,
) -> Option<Folded> {
    let mut changed = false;
    for size in &mut sizes {
        if let Some(Dynamic(value)) = *size
            && let Some(constant) = arith::constant_i64(ir, value).filter(is_allowed)
        {
            *size = Some(Static(constant));
            changed = true;
        }
    }
    changed.then(|| {
        let (dynamic, sizes) = basis::split(&sizes);
        let sizes = Attr::i64_array(ir, &sizes);
        ir.set_attribute(op, "static_basis", Some(sizes));
        ir.set_operand_group(op, 1, &dynamic);
        Folded::InPlace
    })
}

fn as_static(size: BasisSize) -> Option<i64> {
    if let Some(Static(size)) = size {
        Some(size)
    } else {
        None
    }
}

impl Fold for AffineDelinearizeIndexOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let sizes = self.basis(ir);
        if let Some(folded) = absorb_constants(ir, *self, sizes.clone(), |&size| size > 0) {
            return Some(folded);
        }
        let (_, inner) = sizes.split_first()?;
        if inner.is_empty() {
            return Some(self.linear_index(ir).into());
        }
        let mut rest = constants[0]
            .filter(|_| self.dynamic_basis(ir).is_empty())?
            .as_i64(ir)?;
        let mut digits = Vec::new();
        for &size in inner.iter().rev() {
            digits.push(rest.rem_euclid(as_static(size)?));
            rest = rest.div_euclid(as_static(size)?);
        }
        digits.push(rest);
        Some(Folded::Each(
            digits
                .into_iter()
                .rev()
                .map(|digit| Attr::index(ir, digit).into())
                .collect(),
        ))
    }
}

impl Fold for AffineLinearizeIndexOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let sizes = self.basis(ir);
        if let Some(folded) = absorb_constants(ir, *self, sizes.clone(), |&size| size != DYNAMIC) {
            return Some(folded);
        }
        if let &[digit] = self.multi_index(ir) {
            return Some(digit.into());
        }
        let index = sizes
            .into_iter()
            .zip(constants)
            .try_fold(0i64, |index, (size, &digit)| {
                let size = if size.is_none() { 0 } else { as_static(size)? };
                index.checked_mul(size)?.checked_add(digit?.as_i64(ir)?)
            })?;
        Some(Attr::index(ir, index).into())
    }
}

impl Canonicalize for AffineDelinearizeIndexOp {
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let sizes = self.basis(builder);
        let source = self
            .linear_index(builder)
            .defined_by::<AffineLinearizeIndexOp>(builder);
        let source = source.filter(|source| source.disjoint(builder));
        let digits = (source.and_then(|source| cancel_common_tail(builder, &sizes, source)))
            .or_else(|| drop_unit_sizes(builder, self, &sizes))
            .or_else(|| split_last_digit(builder, &sizes, source?))?;
        builder.replace_op(*self, digits);
        Some(Rewritten)
    }
}

/// Where both ops end in the same sizes, the last digits come out as they went in.
fn cancel_common_tail(
    builder: &mut Builder,
    sizes: &[BasisSize],
    source: AffineLinearizeIndexOp,
) -> Option<Values> {
    let (given, given_sizes) = (
        Values::from(source.multi_index(builder)),
        source.basis(builder),
    );
    let pairs = sizes.iter().rev().zip(given_sizes.iter().rev());
    let common = pairs
        .take_while(|&(size, given)| size == given && size.is_some())
        .count();
    (common > 0).then(|| {
        let (front, tail) = given.split_at(given.len() - common);
        let mut digits = redivide(
            builder,
            front,
            &given_sizes[..front.len()],
            &sizes[..sizes.len() - common],
        );
        digits.extend_from_slice(tail);
        digits
    })
}

/// The digits in the basis `to` of the index that has `digits` in the basis `from`.
fn redivide(
    builder: &mut Builder,
    digits: &[Value],
    from: &[BasisSize],
    to: &[BasisSize],
) -> Values {
    if to.is_empty() {
        return Values::new();
    }
    let index = linearize(builder, digits, from, true);
    delinearize(builder, index, to)
}

/// A digit of size 1 is 0.
fn drop_unit_sizes(
    builder: &mut Builder,
    op: AffineDelinearizeIndexOp,
    sizes: &[BasisSize],
) -> Option<Values> {
    let others: Vec<BasisSize> = sizes
        .iter()
        .copied()
        .filter(|&size| size != Some(Static(1)))
        .collect();
    (others.len() < sizes.len()).then(|| {
        let zero = arith::index(builder, 0);
        let mut digits = delinearize(builder, op.linear_index(builder), &others).into_iter();
        sizes
            .iter()
            .filter_map(|&size| {
                if size == Some(Static(1)) {
                    Some(zero)
                } else {
                    digits.next()
                }
            })
            .collect()
    })
}

/// Where the last digit that went in spans several that come out, those depend on it alone.
fn split_last_digit(
    builder: &mut Builder,
    sizes: &[BasisSize],
    source: AffineLinearizeIndexOp,
) -> Option<Values> {
    let (given, given_sizes) = (
        Values::from(source.multi_index(builder)),
        source.basis(builder),
    );
    let ((&last, front), (&span, front_sizes)) = (given.split_last()?, given_sizes.split_last()?);
    let (span, mut product, mut start) = (as_static(span)?, 1i64, sizes.len());
    while product < span {
        start = start.checked_sub(1)?;
        product = product.checked_mul(as_static(sizes[start])?)?;
    }
    (product == span && sizes.len() - start >= 2).then(|| {
        let mut digits = redivide(builder, front, front_sizes, &sizes[..start]);
        digits.extend(delinearize(builder, last, &sizes[start..]));
        digits
    })
}

impl Canonicalize for AffineLinearizeIndexOp {
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let disjoint = self.disjoint(builder);
        let mut digits: Vec<_> = self
            .multi_index(builder)
            .iter()
            .copied()
            .zip(self.basis(builder))
            .collect();
        let count = digits.len();
        let is_zero = |ir: &Ir, digit| arith::constant_i64(ir, digit) == Some(0);
        let mut replacements = Vec::new();
        for run in find_runs(builder, self, &digits).into_iter().rev() {
            let (merged, results) = run.merge(builder, &digits[run.digits.clone()]);
            digits.splice(run.digits, [merged]);
            replacements.extend(results.map(|results| (*run.source, results)));
        }
        if digits.len() == count && is_zero(builder, digits.first()?.0) {
            digits.remove(0);
        }
        if digits.len() == count {
            digits.retain(|&(digit, size)| {
                size != Some(Static(1)) || !(disjoint || is_zero(builder, digit))
            });
        }
        (digits.len() < count).then(|| {
            let (digits, sizes): (Values, Vec<_>) = digits.into_iter().unzip();
            let index = linearize(builder, &digits, &sizes, disjoint);
            builder.replace_op(*self, [index]);
            replacements
                .into_iter()
                .for_each(|(source, results)| builder.replace_op(source, results));
            Rewritten
        })
    }
}

/// Digits that one op split and another joins again, in the same order and with the same sizes.
struct Run {
    source: AffineDelinearizeIndexOp,
    /// The position of the first among the results of `source`.
    first_result: usize,
    /// Their positions in the op that joins them.
    digits: Range<usize>,
}

/// The runs among the digits of `op`, at most one from each source.
fn find_runs(ir: &Ir, op: AffineLinearizeIndexOp, digits: &[(Value, BasisSize)]) -> Vec<Run> {
    let (mut runs, mut start) = (Vec::<Run>::new(), 0);
    while start < digits.len() {
        let run = run_at(ir, op, digits, start)
            .filter(|run| runs.iter().all(|other| other.source != run.source));
        start += run.as_ref().map_or(1, |run| run.digits.len());
        runs.extend(run);
    }
    runs
}

fn run_at(
    ir: &Ir,
    op: AffineLinearizeIndexOp,
    digits: &[(Value, BasisSize)],
    start: usize,
) -> Option<Run> {
    let (digit, size) = digits[start];
    let (source, first_result) = (
        digit.defined_by::<AffineDelinearizeIndexOp>(ir)?,
        digit.index(ir),
    );
    let source_sizes = source.basis(ir);
    let source_size = source_sizes[first_result];
    // A first size matters to neither op, and `disjoint` vouches for one that the source left out.
    if size != source_size
        && (start, first_result) != (0, 0)
        && !(op.disjoint(ir) && source_size.is_none())
    {
        return None;
    }
    let following = source
        .multi_index(ir)
        .zip(source_sizes)
        .skip(first_result + 1);
    let length = 1 + following
        .zip(&digits[start + 1..])
        .take_while(|(result, digit)| result == *digit)
        .count();
    // The product of the sizes is built before the source, from symbols.
    let mut product = 1i64;
    for &(_, size) in &digits[start..start + length] {
        match size {
            Some(Static(size)) => {
                product = product.checked_mul(size).filter(|&product| product > 0)?
            }
            Some(Dynamic(size))
                if Role::of(ir, size) == Some(Role::Dimension)
                    || !is_available(ir, size, *source) =>
            {
                return None;
            }
            _ => {}
        }
    }
    (length > 1).then_some(Run {
        source,
        first_result,
        digits: start..start + length,
    })
}

/// Whether `value` plainly comes before `op`.
fn is_available(ir: &Ir, value: Value, op: Op) -> bool {
    let user = value.block(ir).and_then(|block| block.ancestor_of(ir, op));
    op.operands(ir).contains(&value)
        || user.is_some_and(|user| {
            value
                .defining_op(ir)
                .is_none_or(|maker| maker.is_before(ir, user))
        })
}

impl Run {
    /// One digit in place of the run's, with its size; and new results for the source, if it must change.
    fn merge(
        &self,
        ir: &mut Ir,
        digits: &[(Value, BasisSize)],
    ) -> ((Value, BasisSize), Option<Values>) {
        let builder = &mut Builder::before(ir, *self.source);
        let sizes: Vec<BasisSize> = digits.iter().map(|&(_, size)| size).collect();
        let (size, index) = (product(builder, &sizes), self.source.linear_index(builder));
        let mut source_sizes = self.source.basis(builder);
        if sizes.len() == source_sizes.len() {
            return ((index, size), None);
        }
        source_sizes.splice(self.first_result..self.first_result + sizes.len(), [size]);
        let mut results = delinearize(builder, index, &source_sizes).into_vec();
        let merged = results[self.first_result];
        results.splice(
            self.first_result..=self.first_result,
            delinearize(builder, merged, &sizes),
        );
        ((merged, size), Some(results.into()))
    }
}

fn product(builder: &mut Builder, sizes: &[BasisSize]) -> BasisSize {
    let (mut product, mut symbols) = (AffineExpr::constant(1), Values::new());
    for &size in sizes {
        product = match size? {
            Static(size) => product * size,
            Dynamic(size) => {
                symbols.push(size);
                product * AffineExpr::symbol(symbols.len() as u32 - 1)
            }
        };
    }
    match product.as_constant() {
        Some(product) => Some(Static(product)),
        None => Some(Dynamic(AffineApplyOp::build(
            builder,
            AffineMap::new(0, symbols.len() as u32, [product]),
            &symbols,
        ))),
    }
}
