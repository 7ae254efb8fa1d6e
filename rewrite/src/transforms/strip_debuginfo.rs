//! `strip-debuginfo`.

use toy_ir::{Block, Ir, Location, Op, Result};

use super::StripDebugInfo;
use crate::{Pass, PassRun};

impl Pass for StripDebugInfo {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        for op in root.walk(ir).collect::<Vec<_>>() {
            ir.set_location(op, Location::UNKNOWN);
            let blocks: Vec<Block> = op
                .regions(ir)
                .iter()
                .flat_map(|region| region.blocks(ir))
                .collect();
            for block in blocks {
                (0..block.arguments(ir).len())
                    .for_each(|index| ir.set_argument_location(block, index, Location::UNKNOWN));
            }
        }
        Ok(())
    }
}
