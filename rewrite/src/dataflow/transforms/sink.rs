//! `control-flow-sink`.

use toy_ir::interfaces::{ConditionallyInlinable, RegionSuccessor};
use toy_ir::{Block, InsertPoint, Ir, Op, OpFlag, Region, Result, Type};

use super::ControlFlowSink;
use crate::dataflow::graph::known_flow;
use crate::{Pass, PassRun};

impl Pass for ControlFlowSink {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let mut sunk = 0;
        // Outer ops come first, so that an op can go down several levels.
        let owners = root
            .walk(ir)
            .skip(1)
            .filter(|op| !op.regions(ir).is_empty());
        for owner in Vec::from_iter(owners) {
            for region in regions_that_run_once(ir, owner) {
                sunk += sink_into(ir, owner, region);
            }
        }
        run.count("num-sunk", sunk);
        Ok(())
    }
}

/// The regions of `op`, if control leaves the op at the end of each.
fn regions_that_run_once(ir: &Ir, op: Op) -> Vec<Region> {
    let runs_one = known_flow(ir, op).is_some_and(|flow| {
        flow.edges(ir)
            .all(|edge| edge.source == op || edge.target == RegionSuccessor::Parent)
    });
    let is_ordered = op
        .parent_region(ir)
        .is_some_and(|region| !region.is_graph(ir));
    let regions = op.regions(ir).iter().copied();
    regions.filter(|_| runs_one && is_ordered).collect()
}

/// Only ops of the owner's own block move, since another block may run less often. Returns how many moved.
fn sink_into(ir: &mut Ir, owner: Op, region: Region) -> usize {
    let Some(entry) = region.entry(ir) else {
        return 0;
    };
    // An index, or the size of a buffer, that is made at the top of a function may be an affine symbol only there.
    let keeps_symbols = region
        .walk(ir)
        .any(|op| op.is::<ConditionallyInlinable>(ir));
    let gives_symbol = |ir: &Ir, op: Op| {
        let may_give = |&ty: &Type| ty == Type::INDEX || ty.is_memref(ir) || ty.is_tensor(ir);
        op.result_types(ir).iter().any(may_give)
    };
    let is_inside = |ir: &Ir, user: Op| {
        user.parent_region(ir)
            .is_some_and(|it| region.contains(ir, it))
    };
    let (mut users, mut sunk) = (Vec::from_iter(region.walk(ir)), 0);
    while let Some(user) = users.pop() {
        for index in 0..user.operands(ir).len() {
            let Some(op) = user.operand(ir, index).defining_op(ir) else {
                continue;
            };
            if op.block(ir) == owner.block(ir)
                && op
                    .results(ir)
                    .flat_map(|it| it.users(ir))
                    .all(|it| is_inside(ir, it))
                && !(keeps_symbols && gives_symbol(ir, op))
                && may_move(ir, op)
                && move_if_valid(ir, op, entry)
            {
                users.extend(op.walk(ir));
                sunk += 1;
            }
        }
    }
    sunk
}

/// Says whether `op` has moved to the start of `block`. Some, such as `linalg.index`, must have a certain parent.
fn move_if_valid(ir: &mut Ir, op: Op, block: Block) -> bool {
    let home = InsertPoint::after(ir, op);
    ir.move_op(op, InsertPoint::start(ir, block));
    let is_valid = toy_ir::verify(ir, op).is_ok();
    if !is_valid {
        ir.move_op(op, home);
    }
    is_valid
}

/// Ops with regions stay, since one that may not end must still run, and nesting must not get deeper.
fn may_move(ir: &Ir, op: Op) -> bool {
    op.regions(ir).is_empty()
        && op.is_effect_free(ir)
        && !op.may_take_stack(ir)
        && !op.has(ir, OpFlag::Symbol)
}
