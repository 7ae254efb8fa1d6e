//! `affine-data-copy-generate`.
//!
//! For a matrix product, the loops `i, j, k` become the following, and a nest for the columns that are left.
//!
//! ```text
//! for each panel of j:
//!   for k, for j in the panel: buffer[k, j] = b[k, j]
//!   for i, for j in the panel, for k: c[i, j] += a[i, k] * buffer[k, j]
//! ```

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, DYNAMIC, Ir, Op, Result, Value, Values};
use toy_opdefs::affine::{self, AffineForOp, AffineLoadOp, AffineMaxOp, AffineValueMap};

use super::nest::{
    Access, Nest, bands, counts_from_zero, iterations, lane_bits, max_trip_count, outwards,
    tile_bounds,
};
use super::{AffineDataCopyGenerate, MIN_REUSE, REGISTERS_PER_VECTOR, edit};
use crate::analysis::AliasAnalysis;
use crate::{Pass, PassRun};

/// A panel has room for a whole tile, even if less is left. So larger tiles are not packed.
const MAX_TILE_ROWS: u64 = 1 << 16;

struct Plan<'a> {
    load: &'a Access,
    /// The parallel loops that the load depends on, the one that is split, and those that reuse a panel.
    outer: Vec<AffineForOp>,
    split: AffineForOp,
    reusing: Vec<AffineForOp>,
    /// The loops within those that the load depends on. Each counts from 0 by 1.
    inner: Vec<AffineForOp>,
    width: i64,
}

impl Pass for AffineDataCopyGenerate {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        // Inner bands come first, since packing may erase the loops within a band.
        for band in bands(ir, root).into_iter().rev() {
            let Some(nest) = Nest::of(ir, aliases, band.loops[0]).filter(|it| it.loops.len() > 2)
            else {
                continue;
            };
            let loops = band.loops.into_iter();
            let parallel = Vec::from_iter(loops.take_while(|&it| nest.is_parallel(ir, it)));
            let mut loads = nest.accesses.iter();
            if let Some(plan) = loads.find_map(|load| self.plan(ir, &nest, &parallel, load)) {
                plan.apply(ir, &parallel);
            }
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        super::check_vector_bits(self.vector_bits)
    }
}

impl AffineDataCopyGenerate {
    fn plan<'a>(
        &self,
        ir: &Ir,
        nest: &Nest,
        parallel: &[AffineForOp],
        load: &'a Access,
    ) -> Option<Plan<'a>> {
        let (&split, others) = parallel.split_last()?;
        let bits = lane_bits(ir, load.op.cast::<AffineLoadOp>(ir)?.result(ir).ty(ir))?;
        let (outer, reusing): (Vec<_>, Vec<_>) = others.iter().partition(|&&it| load.uses(ir, it));
        let around = outwards(ir, load.op.parent(ir)?.cast(ir)?);
        let within = &around[..around.iter().position(|it| **it == *split)?];
        let (inner, idle): (Vec<_>, Vec<_>) =
            within.iter().rev().partition(|&&it| load.uses(ir, it));

        let is_plain = |&it: &AffineForOp| {
            let is_in_tile =
                tile_bounds(ir, it).is_some() && iterations(ir, &inner) <= MAX_TILE_ROWS;
            counts_from_zero(ir, it)
                && (is_in_tile || it.upper_bound_map(ir).results().len() == 1)
                && edit::has_bounds_outside(ir, it, parallel[0])
        };
        // Then a panel is no larger than what it is copied from.
        let has_one_loop = |dim: usize| {
            let strides = nest
                .loops
                .iter()
                .map(|it| load.stride(dim, it.induction_variable(ir)));
            let moves = strides.map(|stride| stride.map_or(2, |it| usize::from(it != 0)));
            moves.sum::<usize>() <= 1
        };
        // The copy reads no element that the nest does not, and none that it writes.
        let is_safe = split.step(ir) == 1
            && inner.iter().all(is_plain)
            && idle
                .iter()
                .all(|it: &AffineForOp| it.constant_trip_count(ir) > Some(0))
            && (0..load.rank()).all(has_one_loop)
            && !nest.may_write(ir, load);

        let bytes =
            iterations(ir, &[&inner[..], &[split]].concat()).saturating_mul((bits / 8).into());
        let full = u64::from(self.vector_bits * REGISTERS_PER_VECTOR / bits);
        let count = iterations(ir, &[split]);
        let is_scattered = !load.is_contiguous(ir, split);
        let pays = load.uses(ir, split)
            && iterations(ir, &inner) > 1
            && iterations(ir, &outer) > 0
            && iterations(ir, &reusing) >= MIN_REUSE
            && count >= u64::from(self.vector_bits / bits)
            && (is_scattered || count > full && bytes > u64::from(self.fast_mem_capacity) << 10);
        (is_safe && pays).then(|| Plan {
            load,
            outer,
            split,
            reusing,
            inner,
            width: full.min(count) as i64,
        })
    }
}

impl Plan<'_> {
    fn apply(self, ir: &mut Ir, parallel: &[AffineForOp]) {
        edit::guard(ir, parallel[0], parallel);
        let buffer = self.allocate(ir, parallel[0]);
        let order = [&self.outer[..], &[self.split], &self.reusing].concat();
        edit::permute(ir, parallel, &order);

        // The ops of the copy that `split` makes are found by their positions.
        let position = |op: Op| self.split.walk(ir).position(|it| it == op);
        let ops = self.reusing.iter().chain(&self.inner).map(|it| **it);
        let positions = Vec::from_iter(ops.chain([*self.load.op]).filter_map(position));
        let variables = |ir: &Ir, loops: &[AffineForOp]| -> Values {
            loops.iter().map(|it| it.induction_variable(ir)).collect()
        };
        let old = variables(ir, &[&self.inner[..], &[self.split]].concat());
        let has_rest = self
            .split
            .constant_trip_count(ir)
            .is_none_or(|it| it % self.width as u64 != 0);
        let Some(panels) = edit::split(ir, self.split, self.width) else {
            return edit::permute(ir, &order, parallel);
        };
        if has_rest {
            let rest = [&self.reusing[..], &[self.split]].concat();
            edit::permute(ir, &order[self.outer.len()..], &rest);
        }
        let all = Vec::from_iter(panels.walk(ir));
        let load = all[positions[positions.len() - 1]];
        let loops: Vec<AffineForOp> = positions
            .iter()
            .filter_map(|&it| all[it].cast(ir))
            .collect();
        let (reusing, inner) = loops.split_at(self.reusing.len());

        let start = panels.induction_variable(ir);
        // Opens a loop over the columns of a panel, and gives the column within the whole.
        let open_columns = |builder: &mut Builder| {
            let width = AffineValueMap::constant(self.width);
            let columns = edit::open(builder, &width);
            (
                columns,
                edit::sum(builder, &[start, columns.induction_variable(builder)], 0),
            )
        };
        let ops = edit::body_ops(ir, reusing[reusing.len() - 1].body(ir));
        let (columns, column) = open_columns(&mut Builder::before(ir, ops[0]));
        edit::move_into(ir, &ops, columns);
        ir.replace_uses_if(start, column, |ir, used| {
            Some(used.op) != column.defining_op(ir)
        });
        let place = variables(ir, &[inner, &[columns]].concat());
        let packed = affine::load(&mut Builder::before(ir, load), buffer, &place);
        ir.replace_op(load, [packed]);

        let builder = &mut Builder::before(ir, *reusing[0]);
        let mut place = Values::new();
        for counted in inner {
            let upper = counted.upper_bound(builder);
            place.push(edit::open(builder, &upper).induction_variable(builder));
        }
        let (columns, column) = open_columns(builder);
        let mut source = self.load.subscripts.clone();
        for operand in &mut source.operands {
            if let Some(position) = old.iter().position(|it| it == operand) {
                *operand = *place.get(position).unwrap_or(&column);
            }
        }
        place.push(columns.induction_variable(builder));
        let element = edit::load(builder, packed.ty(builder), self.load.memref, &source);
        affine::store(builder, element, buffer, &place);
    }

    /// Makes the buffer for a panel, which lives as long as the nest runs.
    fn allocate(&self, ir: &mut Ir, outermost: AffineForOp) -> Value {
        let builder = &mut Builder::before(ir, *outermost);
        let (mut shape, mut sizes) = (Vec::new(), Values::new());
        for counted in &self.inner {
            let count = max_trip_count(builder, *counted);
            shape.push(count.map_or(DYNAMIC, |count| count as i64));
            if count.is_none() {
                let AffineValueMap { map, operands } = counted.upper_bound(builder);
                let map: AffineMap =
                    map.with_results([map.results()[0].clone(), AffineExpr::constant(0)]);
                sizes.push(AffineMaxOp::build(builder, map, &operands));
            }
        }
        shape.push(self.width);
        let element = self.load.op.value(ir).ty(ir);
        edit::allocate(ir, outermost, element, &shape, &sizes)
    }
}
