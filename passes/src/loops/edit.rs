//! Changes to affine loops that several passes make. The caller sees to it that they are safe.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Block, Builder, InsertPoint, Ir, Op, Type, Value, Values};
use toy_opdefs::affine::{
    AffineApplyOp, AffineForOp, AffineLoadOp, AffineMaxOp, AffineMinOp, AffineStoreOp,
    AffineValueMap, AffineVectorLoadOp, AffineVectorStoreOp, is_valid_symbol,
};
use toy_opdefs::{arith, memref, scf};

use super::CACHE_LINE;
use super::nest::{bound_operands, outwards, tile_bounds};
use crate::affine::unroll;

/// The ops of a block, without its terminator.
pub(super) fn body_ops(ir: &Ir, block: Block) -> Vec<Op> {
    block.ops(ir).filter(|op| op.next(ir).is_some()).collect()
}

/// Moves ops to the end of a loop's body.
pub(super) fn move_into(ir: &mut Ir, ops: &[Op], counted: AffineForOp) {
    let end = InsertPoint::before_terminator(ir, counted.body(ir));
    ops.iter().for_each(|&op| ir.move_op(op, end));
}

/// Puts the loops of a rectangular band in another order.
pub(super) fn permute(ir: &mut Ir, old: &[AffineForOp], new: &[AffineForOp]) {
    let (last, ops) = (old.len() - 1, body_ops(ir, old[old.len() - 1].body(ir)));
    for inner in &old[1..] {
        ir.move_op(**inner, InsertPoint::Before(*old[0]));
    }
    move_into(ir, &ops, new[last]);
    for pair in new.windows(2) {
        move_into(ir, &[*pair[1]], pair[0]);
    }
}

/// Makes a copy of the loop that takes `factor` steps at once, and returns it. The loop itself stays
/// only if it may have iterations left.
pub(super) fn split(ir: &mut Ir, counted: AffineForOp, factor: i64) -> Option<AffineForOp> {
    // What an earlier split has left starts at the greater of two bounds, which a symbol can stand for.
    let (lower, upper) = (counted.lower_bound(ir), counted.upper_bound(ir));
    if lower.map.results().len() > 1 && lower.operands.iter().all(|&it| is_valid_symbol(ir, it)) {
        let is_outside = |outer: &AffineForOp| {
            lower
                .operands
                .iter()
                .all(|&it| !outer.defines_inside(ir, it))
        };
        let outer = outwards(ir, counted)
            .into_iter()
            .take_while(is_outside)
            .last()?;
        let start =
            AffineMaxOp::build(&mut Builder::before(ir, *outer), lower.map, &lower.operands);
        let lower = AffineValueMap::new(AffineMap::symbol_identity(), &[start]);
        counted.set_bounds(ir, &lower, &upper);
    }
    if let Some((size, left)) = tile_bounds(ir, counted)
        && size % factor as u64 == 0
    {
        // A full tile leaves no iterations, so only the other bound says where to split.
        let left = AffineValueMap::new(upper.map.with_results([left.clone()]), &upper.operands);
        counted.set_bounds(ir, &AffineValueMap::constant(0), &left);
        let main = unroll::split(ir, counted, factor);
        for part in main.into_iter().chain([counted]) {
            let end = AffineValueMap::constant(size as i64).joined(&part.upper_bound(ir));
            part.set_bounds(ir, &part.lower_bound(ir), &end);
        }
        return main;
    }
    let main = unroll::split(ir, counted, factor)?;
    unroll::erase_if_idle(ir, counted);
    Some(main)
}

/// Builds a loop from 0 by 1, and leaves the builder in it.
pub(super) fn open(builder: &mut Builder, upper: &AffineValueMap) -> AffineForOp {
    let counted = AffineForOp::create_with_body(builder, &AffineValueMap::constant(0), upper, 1);
    builder.move_to(InsertPoint::before_terminator(
        builder,
        counted.body(builder),
    ));
    counted
}

/// Makes a buffer on the heap that starts at a cache line, and lives as long as the loop runs.
pub(super) fn allocate(
    ir: &mut Ir,
    counted: AffineForOp,
    element: Type,
    shape: &[i64],
    sizes: &[Value],
) -> Value {
    let builder = &mut Builder::before(ir, *counted);
    let ty = Type::memref(builder, shape, element);
    let alloc = memref::AllocOp::create(builder, ty, sizes, &[]);
    let buffer = alloc.with_alignment(builder, CACHE_LINE).memref(builder);
    let after = InsertPoint::after(builder, *counted);
    memref::DeallocOp::create(&mut builder.at(after), buffer);
    buffer
}

/// Puts the outermost of these loops, which has no results, under the condition that all of them run.
/// Each has bounds that are defined outside, and runs if they are constants.
pub(super) fn guard(ir: &mut Ir, outermost: AffineForOp, loops: &[AffineForOp]) {
    let (builder, mut all_run) = (&mut Builder::before(ir, *outermost), None);
    for &counted in loops {
        if counted.constant_trip_count(builder).is_none() {
            let (lower, upper) = (counted.lower_bound(builder), counted.upper_bound(builder));
            let lower = AffineMaxOp::build(builder, lower.map, &lower.operands);
            let upper = AffineMinOp::build(builder, upper.map, &upper.operands);
            let [lower, upper] = [lower, upper].map(|bound| builder.folded(bound));
            let runs = arith::CmpIOp::build(builder, arith::CmpIPredicate::Slt, lower, upper);
            all_run = Some(all_run.map_or(runs, |all| arith::AndIOp::build(builder, all, runs)));
        }
    }
    if let Some(condition) = all_run {
        let mut inside = None;
        scf::build_if(builder, condition, |builder| inside = builder.point());
        let block = inside.expect("it has a body").block(ir);
        ir.move_op(*outermost, InsertPoint::start(ir, block));
    }
}

/// Whether the loop's bounds are defined outside `outer`.
pub(super) fn has_bounds_outside(ir: &Ir, counted: AffineForOp, outer: AffineForOp) -> bool {
    bound_operands(ir, counted).all(|&bound| !outer.defines_inside(ir, bound))
}

/// Replaces the loop with one that also carries `inits`. The caller yields their next values.
pub(super) fn carry(ir: &mut Ir, counted: AffineForOp, inits: &[Value]) -> AffineForOp {
    let (lower, upper) = (counted.lower_bound(ir), counted.upper_bound(ir));
    let all = [counted.inits(ir), inits].concat();
    let (types, step, body) = (ir.types_of(&all), counted.step(ir), counted.body(ir));
    let (location, attributes) = (counted.location(ir), counted.attribute_dictionary(ir));
    let builder = &mut Builder::before(ir, *counted);
    let (from, to) = (&lower.operands, &upper.operands);
    let new = AffineForOp::create(
        builder, &types, from, to, &all, &lower.map, &upper.map, step,
    );
    let (region, kept) = (new.region(builder), all.len() - inits.len());
    builder.set_attribute_dictionary(*new, attributes);
    builder.move_block(body, region, None);
    for &ty in &types[kept..] {
        builder.add_argument(body, ty, location);
    }
    let results: Values = (*new).results(builder).take(kept).collect();
    builder.replace_op(*counted, results);
    new
}

/// Adds to what the loop's body yields.
pub(super) fn yield_more(ir: &mut Ir, counted: AffineForOp, values: &[Value]) {
    let end = counted
        .body(ir)
        .last_op(ir)
        .expect("a body has a terminator");
    let all = [end.operands(ir), values].concat();
    ir.set_operands(end, &all);
}

/// Builds a sum of dimensions and a constant.
pub(super) fn sum(builder: &mut Builder, dims: &[Value], constant: i64) -> Value {
    let count = dims.len() as u32;
    let sum = (0..count).fold(AffineExpr::constant(constant), |sum, dim| {
        sum + AffineExpr::dim(dim)
    });
    AffineApplyOp::build(builder, AffineMap::new(count, 0, [sum]), dims)
}

/// Builds the load of a value of the type `ty`: an element, or a vector of them.
pub(super) fn load(builder: &mut Builder, ty: Type, memref: Value, at: &AffineValueMap) -> Value {
    if memref.ty(builder).element_type(builder) == Some(ty) {
        AffineLoadOp::build(builder, memref, &at.operands, &at.map)
    } else {
        AffineVectorLoadOp::build(builder, ty, memref, &at.operands, &at.map)
    }
}

/// Builds the store of an element, or of a vector of them.
pub(super) fn store(builder: &mut Builder, value: Value, memref: Value, at: &AffineValueMap) {
    if memref.ty(builder).element_type(builder) == Some(value.ty(builder)) {
        AffineStoreOp::create(builder, value, memref, &at.operands, &at.map);
    } else {
        AffineVectorStoreOp::create(builder, value, memref, &at.operands, &at.map);
    }
}
