//! `scf-if-to-select`.

use toy_ir::{Builder, Ir, Op, Result, Type, Values};
use toy_opdefs::{arith, scf};

use super::nest::lane_bits;
use super::{ScfIfToSelect, edit};
use crate::{Pass, PassRun};

impl Pass for ScfIfToSelect {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        // Inner choices come first, so that a small tree of them goes as a whole.
        for op in root.post_order(ir) {
            if let Some(choice) = op.cast(ir) {
                self.convert(ir, choice);
            }
        }
        Ok(())
    }
}

impl ScfIfToSelect {
    fn convert(&self, ir: &mut Ir, choice: scf::IfOp) -> Option<()> {
        let [first, second] = [0, 1].map(|side| choice.region_at(ir, side).only_block(ir));
        let blocks = [first?, second?];
        let ops = blocks.map(|block| edit::body_ops(ir, block)).concat();
        let gives_scalars = |op: Op| {
            let mut types = op.results(ir).map(|it| it.ty(ir));
            types.all(|ty| ty == Type::I1 || lane_bits(ir, ty).is_some())
        };
        let is_cheap = |&op: &Op| {
            op.kind(ir).dialect() == arith::dialect().name()
                && !op.is::<arith::DivFOp>(ir)
                && !op.is::<arith::RemFOp>(ir)
                && op.is_pure(ir)
                && gives_scalars(op)
        };
        if ops.len() > self.max_ops as usize || !ops.iter().all(is_cheap) || !gives_scalars(*choice)
        {
            return None;
        }
        let [first, second] = blocks.map(|block| block.last_op(ir));
        let [first, second] = [first?, second?].map(|end| Values::from(end.operands(ir)));
        let (condition, builder) = (choice.condition(ir), &mut Builder::before(ir, *choice));
        ops.into_iter().for_each(|op| _ = builder.insert(op));
        let select = |(yes, no)| arith::SelectOp::build(builder, condition, yes, no);
        let results: Values = std::iter::zip(first, second).map(select).collect();
        builder.replace_op(*choice, results);
        Some(())
    }
}
