//! `buffer-loop-hoisting`.

use toy_ir::{InsertPoint, Ir, Op, Result};
use toy_opdefs::affine::AffineForOp;
use toy_opdefs::{memref, scf};

use super::BufferLoopHoisting;
use super::nest::lane_bits;
use crate::analysis::{AliasAnalysis, Buffer};
use crate::{Pass, PassRun};

/// The buffers that leave a loop all live at once, and even if it does not run.
const MAX_BYTES: i64 = 64 << 20;

impl Pass for BufferLoopHoisting {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        let is_sequential = |op: &Op| op.is::<AffineForOp>(ir) || op.is::<scf::ForOp>(ir);
        for looped in Vec::from_iter(root.post_order(ir).into_iter().filter(is_sequential)) {
            let Some(body) = looped.region_at(ir, 0).only_block(ir) else {
                continue;
            };
            let mut room = MAX_BYTES;
            for free in Vec::from_iter(body.ops(ir).filter(|op| op.is::<memref::DeallocOp>(ir))) {
                let (buffer, ty) = (free.operand(ir, 0), free.operand(ir, 0).ty(ir));
                if let Some(alloc) = buffer.defined_by::<memref::AllocOp>(ir)
                    && alloc.block(ir) == Some(body)
                    && alloc.operands(ir).is_empty()
                    && ty.has_identity_layout(ir)
                    && aliases.buffer(ir, buffer) == Buffer::Private(buffer)
                    && let Some(bits) = lane_bits(ir, ty.element_or_self(ir))
                    && let Some(count) = ty.element_count(ir)
                    && let bytes = count.saturating_mul((bits / 8).into())
                    && bytes <= room
                {
                    room -= bytes;
                    ir.move_op(*alloc, InsertPoint::Before(looped));
                    ir.move_op(free, InsertPoint::after(ir, looped));
                }
            }
        }
        Ok(())
    }
}
