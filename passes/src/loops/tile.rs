//! `affine-cache-tile`.
//!
//! For a matrix product, the loops `i, j, k` become the following. The copy is made only if `a` is
//! transposed. `affine-data-copy-generate` then finds a nest of bounded size within each tile.
//!
//! ```text
//! for each tile of i, for each tile of k:
//!   for k in the tile, for i in the tile: block[i, k] = a[k, i]
//!   for i in the tile, for j, for k in the tile: c[i, j] += block[i, k] * b[k, j]
//! ```
//!
//! The loops over tiles move only past parallel loops, so each element keeps its order of operations.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, InsertPoint, Ir, Op, Result, Value};
use toy_opdefs::affine::{self, AffineForOp, AffineLoadOp, AffineValueMap};

use super::nest::{Access, Nest, bands, counts_from_zero, iterations, lane_bits};
use super::{AffineCacheTile, CACHE_LINE, MIN_REUSE, edit};
use crate::analysis::AliasAnalysis;
use crate::{Pass, PassRun};

/// With fewer iterations, the last parallel loop fits in a panel or two, and little is read again.
const MIN_COLUMNS: u64 = 32;
const MAX_TILE_SIZE: u32 = 4096;

struct Plan<'a> {
    /// The parallel loop that reuses one operand, and the first reduction loop.
    rows: Strip,
    depth: Strip,
    /// A load of the other operand, if it is to be read from a copy.
    transposed: Option<&'a Access>,
}

/// A loop that counts from 0 by 1.
#[derive(Clone, Copy)]
struct Strip {
    counted: AffineForOp,
    /// The most iterations in a tile. That is all of them if the loop is not tiled.
    size: i64,
    is_tiled: bool,
}

impl Pass for AffineCacheTile {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        for band in bands(ir, root) {
            if band.loops.len() > 2
                && let Some(nest) = Nest::of(ir, aliases, band.loops[0])
                && nest.loops.len() == band.loops.len()
                && let Some(plan) = self.plan(ir, &nest)
            {
                plan.apply(ir, &band.loops);
            }
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        let sizes = [self.parallel_tile_size, self.reduction_tile_size];
        if sizes.iter().all(|it| (1..=MAX_TILE_SIZE).contains(it)) {
            Ok(())
        } else {
            Err(format!("a tile size must be from 1 to {MAX_TILE_SIZE}"))
        }
    }
}

impl AffineCacheTile {
    fn plan<'a>(&self, ir: &Ir, nest: &'a Nest) -> Option<Plan<'a>> {
        let is_large = |access: &Access| {
            let loops = nest.loops.iter().filter(|&&it| access.uses(ir, it));
            let count = iterations(ir, &Vec::from_iter(loops.copied()));
            let bits = lane_bits(ir, access.op.value(ir).ty(ir)).unwrap_or(0);
            count.saturating_mul((bits / 8).into()) > u64::from(self.cache_size) << 10
        };
        nest.accesses.iter().any(is_large).then_some(())?;
        let first = (nest.loops.iter()).position(|&it| !nest.is_parallel(ir, it))?;
        let (parallel, reductions) = nest.loops.split_at(first);
        let (&columns, others) = parallel.split_last()?;
        // Whether the reduction reads it, anew in each iteration of one loop and again in each of another.
        let is_reread = |load: &Access, [anew, again]: [AffineForOp; 2]| {
            !load.writes
                && load.uses(ir, reductions[0])
                && load.uses(ir, anew)
                && !load.uses(ir, again)
        };
        let rereads = |loops| nest.accesses.iter().any(|it| is_reread(it, loops));
        let &rows =
            (others.iter()).rfind(|&&it| rereads([columns, it]) && rereads([it, columns]))?;
        let pays = iterations(ir, &[rows]) >= MIN_REUSE
            && iterations(ir, &[columns]) >= MIN_COLUMNS
            && iterations(ir, &nest.loops) > 0;
        pays.then_some(())?;

        // The reduction loops within the first count towards its tile. Unknown ones may well be short.
        let are_known = (reductions[1..].iter()).all(|it| it.constant_trip_count(ir).is_some());
        let depth = u64::from(self.reduction_tile_size) / iterations(ir, &reductions[1..]);
        let depth = Strip::of(ir, reductions[0], are_known.then_some(depth.max(1)))?;
        let rows = Strip::of(ir, rows, Some(self.parallel_tile_size.into()))?;

        let is_transposed = |load: &&Access| {
            let from_rows = nest.loops.iter().skip_while(|it| ***it != *rows.counted);
            is_reread(load, [rows.counted, columns])
                && load.op.is::<AffineLoadOp>(ir)
                && load.is_contiguous(ir, rows.counted)
                && !load.is_contiguous(ir, depth.counted)
                && from_rows.filter(|&&it| load.uses(ir, it)).count() == 2
                && is_large(load)
                && !nest.may_write(ir, load)
        };
        let transposed = (nest.accesses.iter()).find(is_transposed);
        Some(Plan {
            rows,
            depth,
            transposed: transposed.filter(|_| are_known),
        })
    }
}

impl Plan<'_> {
    fn apply(self, ir: &mut Ir, loops: &[AffineForOp]) {
        let block = self.transposed.map(|load| {
            // The copy reads no element that the nest does not.
            edit::guard(ir, loops[0], loops);
            let element = load.op.value(ir).ty(ir);
            let bits = lane_bits(ir, element).expect("a large operand has a known size");
            // Rows of an odd number of lines do not compete for the same sets of the cache.
            let per_line = CACHE_LINE * 8 / i64::from(bits);
            let lines = ((self.depth.size + per_line - 1) / per_line) | 1;
            let shape = [self.rows.size, lines * per_line];
            edit::allocate(ir, loops[0], element, &shape, &[])
        });
        let body = loops[loops.len() - 1].body(ir);
        let [first_row, first_term] = [self.rows, self.depth].map(|strip| {
            let start = strip.tile(ir, loops[0])?;
            let (variable, point) = (
                strip.counted.induction_variable(ir),
                InsertPoint::start(ir, body),
            );
            let builder = &mut Builder::before(ir, *loops[0]);
            let whole = edit::sum(&mut builder.at(point), &[start, variable], 0);
            ir.replace_uses_if(variable, whole, |ir, used| {
                Some(used.op) != whole.defining_op(ir)
            });
            Some(start)
        });
        if let Some((load, block)) = self.transposed.zip(block) {
            self.copy(ir, load, block, [first_term, first_row]);
        }
    }

    /// Copies what the load reads in a tile, in the order in which it lies, and reads from the copy.
    fn copy(&self, ir: &mut Ir, load: &Access, block: Value, starts: [Option<Value>; 2]) {
        let (loops, ty) = (
            [self.depth.counted, self.rows.counted],
            load.op.value(ir).ty(ir),
        );
        let builder = &mut Builder::before(ir, *self.rows.counted);
        let [term, row] = loops.map(|counted| {
            let upper = counted.upper_bound(builder);
            edit::open(builder, &upper).induction_variable(builder)
        });
        let old = loops.map(|it| it.induction_variable(builder));
        let mut source = load.subscripts.clone();
        for operand in &mut source.operands {
            if let Some(position) = old.iter().position(|it| it == operand) {
                let new = [term, row][position];
                *operand = starts[position].map_or(new, |it| edit::sum(builder, &[it, new], 0));
            }
        }
        let element = edit::load(builder, ty, load.memref, &source);
        affine::store(builder, element, block, &[row, term]);

        let copied = affine::load(&mut Builder::before(ir, *load.op), block, &[old[1], old[0]]);
        ir.replace_op(*load.op, [copied]);
    }
}

impl Strip {
    /// A loop is tiled if it may have more than two tiles of the size that is wanted.
    fn of(ir: &Ir, counted: AffineForOp, wanted: Option<u64>) -> Option<Self> {
        let is_plain =
            counts_from_zero(ir, counted) && counted.upper_bound_map(ir).results().len() == 1;
        let count = iterations(ir, &[counted]);
        let size = wanted.filter(|size| count > 2 * size);
        is_plain.then_some(Self {
            counted,
            size: size.unwrap_or(count) as i64,
            is_tiled: size.is_some(),
        })
    }

    /// Puts a loop over tiles around `outermost`, lets this loop count within one, and gives its start.
    fn tile(self, ir: &mut Ir, outermost: AffineForOp) -> Option<Value> {
        self.is_tiled.then_some(())?;
        let (zero, upper) = (AffineValueMap::constant(0), self.counted.upper_bound(ir));
        let builder = &mut Builder::before(ir, *outermost);
        let tiles = AffineForOp::create_with_body(builder, &zero, &upper, self.size);
        edit::move_into(ir, &[*outermost], tiles);

        // Even if all tiles are full, this bound keeps later passes from moving loops out of a tile.
        let start = tiles.induction_variable(ir);
        let both = upper.joined(&AffineValueMap::new(AffineMap::identity(1), &[start]));
        let left = &both.map.results()[0] - &both.map.results()[1];
        let ends = (both.map).with_results([AffineExpr::constant(self.size), left]);
        (self.counted).set_bounds(ir, &zero, &AffineValueMap::new(ends, &both.operands));
        Some(start)
    }
}
