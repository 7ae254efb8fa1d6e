//! `affine-loop-tile`.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, InsertPoint, Ir, Op, Result};
use toy_opdefs::affine::{AffineForOp, AffineValueMap, LoopIntervals};

use super::AffineLoopTiling;
use super::band::{Band, MAX_ACCESSES};
use crate::analysis::{AliasAnalysis, Footprint};
use crate::{Pass, PassRun};

impl Pass for AffineLoopTiling {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let bands: Vec<Band> = root
            .regions(ir)
            .iter()
            .flat_map(|region| region.ops(ir))
            .filter_map(|op| Band::of(ir, op))
            .collect();
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        for band in bands {
            let footprint = Footprint::of(ir, aliases, band.root());
            let sizes = self
                .tile_sizes
                .iter()
                .chain(std::iter::repeat(&self.tile_size));
            let stride = |(counted, &size): (&AffineForOp, &u32)| {
                counted
                    .step(ir)
                    .checked_mul(size.into())
                    .filter(|&stride| stride <= i64::from(i32::MAX))
                    // The end of the last tile must fit in an index.
                    .filter(|_| !LoopIntervals::of_affine(ir, *counted).may_overflow(size.into()))
            };
            if let Some(strides) = band
                .loops
                .iter()
                .zip(sizes)
                .map(stride)
                .collect::<Option<Vec<_>>>()
                && footprint.accesses.len() <= MAX_ACCESSES
                && band.is_permutable(ir, &footprint)
            {
                tile(ir, &band, &strides);
            }
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        if self.tile_size == 0 || self.tile_sizes.contains(&0) {
            Err("a tile size must be positive".to_owned())
        } else {
            Ok(())
        }
    }
}

/// Puts a loop over tiles around the band for each of its loops, which then runs within one tile.
fn tile(ir: &mut Ir, band: &Band, strides: &[i64]) {
    let builder = &mut Builder::before(ir, band.root());
    for (&counted, &stride) in band.loops.iter().zip(strides) {
        let (lower, upper) = (counted.lower_bound(builder), counted.upper_bound(builder));
        let tiles = AffineForOp::create_with_body(builder, &lower, &upper, stride);
        builder.move_to(InsertPoint::start(builder, tiles.body(builder)));

        let start = tiles.induction_variable(builder);
        let span = lower
            .map
            .as_constant()
            .zip(upper.map.as_constant())
            .and_then(|(lower, upper)| upper.checked_sub(lower));
        let mut end = AffineValueMap::new(
            AffineMap::new(1, 0, [AffineExpr::dim(0) + stride]),
            &[start],
        );
        if span.is_none_or(|span| span % stride != 0) {
            end = end.joined(&upper);
        }
        counted.set_bounds(
            builder,
            &AffineValueMap::new(AffineMap::identity(1), &[start]),
            &end,
        );
    }
    builder.insert(band.root());
}
