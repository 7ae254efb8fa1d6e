//! Running ops with regions, as far as their interfaces say where control goes.

use smallvec::SmallVec;

use super::{Attrs, Evaluator, Scratch};
use crate::interfaces::{
    CountedLoop, LoopLikeOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface,
    RegionSuccessor, RegionSuccessors,
};
use crate::{Attr, Op, OpFlag, OpFoldResult, Value};

impl Evaluator<'_> {
    pub(super) fn follow_flow(&mut self, op: Op, operands: &[Attr]) -> Option<Attrs> {
        let ir = &self.scratch.ir;
        let flow = op
            .cast::<RegionBranchOpInterface>(ir)
            .filter(|_| op.has(ir, OpFlag::RecursiveMemoryEffects))?;
        let mut passed = self.values_of(flow.entry_successor_operands(ir))?;
        if op.is::<CountedLoop>(ir) {
            return self.count(op.cast(ir)?, passed);
        }
        let mut next = flow.entry_successor_regions(ir, &visible(operands));
        while let RegionSuccessor::Region(region) = only(&next)? {
            self.fuel = self.fuel.checked_sub(1)?;
            let inputs = flow.successor_inputs(&self.scratch.ir, next[0]);
            self.learn(&inputs, &passed);
            let end = self.run_block(region.only_block(&self.scratch.ir)?)?;
            let ir = &self.scratch.ir;
            let operands = self.values_of(end.operands(ir))?;
            (next, passed) = match end.cast::<RegionBranchTerminatorOpInterface>(ir) {
                Some(end) => (
                    end.successor_regions(ir, &visible(&operands)),
                    self.values_of(end.forwarded_operands(ir))?,
                ),
                None if end.has(ir, OpFlag::ReturnLike) => {
                    (flow.successor_regions(ir, next[0]), operands)
                }
                None => return None,
            };
        }
        Some(passed)
    }

    fn count(&mut self, op: LoopLikeOpInterface, mut carried: Attrs) -> Option<Attrs> {
        let Scratch { ir, known } = &**self.scratch;
        let ([bounds], &[counter]) = (&op.bounds(ir)?[..], op.induction_variables(ir)) else {
            return None;
        };
        let number = |bound| match bound {
            OpFoldResult::Static(number) => Some(number),
            OpFoldResult::Dynamic(value) => known.get(&value)?.as_int(ir)?.to_i64(),
        };
        let range = number(bounds.lower)?..number(bounds.upper)?;
        let step = usize::try_from(number(bounds.step)?)
            .ok()
            .filter(|&step| step > 0)?;
        let body = op.loop_regions(ir).first()?.only_block(ir)?;
        let arguments = op.region_iter_args(ir).to_vec();
        for index in range.step_by(step) {
            self.fuel = self.fuel.checked_sub(1)?;
            let index = Attr::integer(&self.scratch.ir, counter.ty(&self.scratch.ir), index);
            self.learn(&[counter], &[index]);
            self.learn(&arguments, &carried);
            self.run_block(body)?;
            carried = self.values_of(op.yielded_values(&self.scratch.ir))?;
        }
        Some(carried)
    }

    fn learn(&mut self, values: &[Value], attrs: &[Attr]) {
        self.scratch
            .known
            .extend(values.iter().copied().zip(attrs.iter().copied()));
    }
}

fn visible(operands: &[Attr]) -> SmallVec<[Option<Attr>; 4]> {
    operands.iter().copied().map(Some).collect()
}

fn only(successors: &RegionSuccessors) -> Option<RegionSuccessor> {
    (successors.len() == 1).then(|| successors[0])
}
