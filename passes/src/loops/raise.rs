//! `raise-scf-to-affine`.

use rustc_hash::FxHashSet;
use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, Ir, Op, Result, Type, Value, Values};
use toy_opdefs::affine::{
    AffineApplyOp, AffineForOp, AffineIndexOp, AffineValueMap, AffineYieldOp, Intervals,
    is_valid_dim,
};
use toy_opdefs::{arith, memref, scf};

use super::{RaiseScfToAffine, edit};
use crate::affine::scalrep::erase_unused;
use crate::{Pass, PassRun};

/// How deeply the arithmetic in an index is followed.
const MAX_DEPTH: u32 = 4;

impl Pass for RaiseScfToAffine {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        // An attribute may mean something that the affine op would not keep.
        let may_rise = |op: &Op| {
            (op.is::<scf::ForOp>(ir) || op.is::<memref::LoadOp>(ir) || op.is::<memref::StoreOp>(ir))
                && op.attributes(ir).is_empty()
        };
        for op in Vec::from_iter(root.walk(ir).filter(may_rise)) {
            let builder = &mut Builder::before(ir, op);
            match op.cast(builder) {
                Some(counted) => raise_loop(builder, counted),
                None => raise_access(builder, op),
            };
        }
        Ok(())
    }
}

fn raise_loop(builder: &mut Builder, op: scf::ForOp) -> Option<()> {
    let step = arith::constant_i64(builder, op.step(builder)).filter(|&step| step > 0)?;
    let (counter, body) = (
        op.induction_variable(builder),
        op.region(builder).only_block(builder)?,
    );
    if counter.ty(builder) != Type::INDEX || op.unsigned_cmp(builder) || is_symbol(builder, counter)
    {
        return None;
    }
    let lower = affine_form(builder, &[op.lower_bound(builder)])?;
    let upper = affine_form(builder, &[op.upper_bound(builder)])?;
    let (types, inits) = (
        op.result_types(builder),
        Values::from(op.init_args(builder)),
    );
    let (from, to, end) = (&lower.operands, &upper.operands, body.last_op(builder)?);
    let new = AffineForOp::create(
        builder, &types, from, to, &inits, &lower.map, &upper.map, step,
    );
    let (region, yielded) = (new.region(builder), Values::from(end.operands(builder)));
    builder.move_block(body, region, None);
    AffineYieldOp::create(&mut Builder::before(builder, end), &yielded);
    builder.erase_op(end);
    let controls = op.operands(builder)[..3].to_vec();
    builder.replace_with_op(*op, *new);
    erase_unused(builder, controls);
    Some(())
}

/// Whether an `affine.apply` takes the counter, or an index made from it, as a symbol. No dimension may be one.
fn is_symbol(ir: &Ir, counter: Value) -> bool {
    let (mut pending, mut seen) = (vec![counter], FxHashSet::default());
    while let Some(value) = pending.pop() {
        for used in value.uses(ir).filter(|it| it.op.is::<AffineIndexOp>(ir)) {
            let apply = used.op.cast::<AffineApplyOp>(ir);
            if apply.is_some_and(|apply| used.index >= apply.map(ir).dim_count() as usize) {
                return true;
            }
            pending.extend(used.op.results(ir).filter(|&it| seen.insert(it)));
        }
    }
    false
}

fn raise_access(builder: &mut Builder, op: Op) -> Option<()> {
    op.parent(builder)?.cast::<AffineForOp>(builder)?;
    op.properties(builder)
        .iter()
        .all(Option::is_none)
        .then_some(())?;
    let operands = Values::from(op.operands(builder));
    let (stored, rest) = operands.split_at(op.is::<memref::StoreOp>(builder).into());
    let at = affine_form(builder, &rest[1..])?;
    if let [value] = *stored {
        edit::store(builder, value, rest[0], &at);
        builder.erase_op(op);
    } else {
        let ty = op.result_at(builder, 0).ty(builder);
        let value = edit::load(builder, ty, rest[0], &at);
        builder.replace_op(op, [value]);
    }
    // What is left over would keep a nest from being perfect, or a loop from being vectorized.
    erase_unused(builder, rest[1..].to_vec());
    Some(())
}

/// The indices as a map of dimensions and symbols.
fn affine_form(ir: &Ir, indices: &[Value]) -> Option<AffineValueMap> {
    let mut dims = Values::new();
    let results = indices
        .iter()
        .map(|&it| expression(ir, it, &mut dims, MAX_DEPTH));
    let results: Vec<_> = results.collect::<Option<_>>()?;
    let mut applied = AffineValueMap::new(AffineMap::new(dims.len() as u32, 0, results), &dims);
    applied.canonicalize(ir);
    let mut intervals = Intervals::new(ir);
    for result in applied.map.results().iter().filter(|it| it.size() > 1) {
        intervals.of_expr(result, &applied);
    }
    (!intervals.may_overflow).then_some(applied)
}

fn expression(ir: &Ir, value: Value, dims: &mut Values, depth: u32) -> Option<AffineExpr> {
    if let Some(number) = arith::constant_i64(ir, value) {
        return (number != i64::MIN).then(|| number.into());
    }
    if is_valid_dim(ir, value) {
        dims.push(value);
        return Some(AffineExpr::dim(dims.len() as u32 - 1));
    }
    let op = value
        .defining_op(ir)
        .filter(|op| depth > 0 && op.operands(ir).len() == 2)?;
    let [left, right] = [0, 1].map(|it| expression(ir, op.operand(ir, it), dims, depth - 1));
    let (left, right) = (left?, right?);
    if op.is::<arith::AddIOp>(ir) {
        Some(left + right)
    } else if op.is::<arith::SubIOp>(ir) {
        Some(left - right)
    } else if op.is::<arith::MulIOp>(ir) {
        Some(left * right.as_constant()?)
    } else {
        None
    }
}
