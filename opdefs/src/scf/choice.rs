//! The rules of the ops that run one of their regions, once.

use smallvec::smallvec;
use toy_ir::interfaces::{RegionBranchOpInterfaceImpl, RegionSuccessor, RegionSuccessors};
use toy_ir::{Attr, Block, Builder, Ir, Region, Result, Values, Verify};

use super::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp, block_of};
use crate::cf::BranchOp;
use crate::rules::verify_cases;

impl IfOp {
    /// The block that runs if the condition is true. The region must have been filled in.
    pub fn then_block(self, ir: &Ir) -> Block {
        block_of(ir, self.then_region(ir))
    }

    /// The block that runs if the condition is false, if there is one.
    pub fn else_block(self, ir: &Ir) -> Option<Block> {
        self.else_region(ir).entry(ir)
    }
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result {
        if !self.results(ir).is_empty() && self.else_block(ir).is_none() {
            return Err(self.error(ir, "must have an else block if defining values"));
        }
        Ok(())
    }
}

impl ExecuteRegionOp {
    /// Moves the op's blocks into the region around it, which must allow several, and erases it.
    #[doc(hidden)]
    pub fn replace_with_branches(self, ir: &mut Ir) {
        let (head, join) = ir.split_block_at(*self);
        let (region, location) = (self.region(ir), self.location(ir));
        let entry = block_of(ir, region);
        let ends = region.blocks(ir).filter_map(|block| block.last_op(ir));
        for end in ends.filter(|end| end.is::<YieldOp>(ir)).collect::<Vec<_>>() {
            let operands = Values::from(end.operands(ir));
            BranchOp::create(&mut Builder::before(ir, end), &operands, join);
            ir.erase_op(end);
        }
        ir.move_blocks(
            region,
            join.region(ir).expect("the op is in a region"),
            Some(join),
        );
        BranchOp::create(&mut Builder::before(ir, *self).at_end(head), &[], entry);
        let types = self.result_types(ir);
        let results: Values = types
            .into_iter()
            .map(|ty| ir.add_argument(join, ty, location))
            .collect();
        ir.replace_op(*self, results);
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let regions = self.case_regions(ir);
        verify_cases(ir, *self, self.cases(ir), regions)?;
        self.verify_case(ir, self.default_region(ir), format_args!("default region"))?;
        let mut cases = regions.iter().enumerate();
        cases.try_for_each(|(index, &region)| {
            self.verify_case(ir, region, format_args!("case region #{index}"))
        })
    }
}

impl IndexSwitchOp {
    /// The region that runs for this index.
    pub(crate) fn region_for(self, ir: &Ir, index: i64) -> Region {
        let case = self.cases(ir).iter().position(|&value| value == index);
        case.map_or(self.default_region(ir), |case| self.case_regions(ir)[case])
    }

    fn verify_case(self, ir: &Ir, region: Region, name: std::fmt::Arguments) -> Result {
        let Some(end) = block_of(ir, region).last_op(ir) else {
            return Ok(());
        };
        if !end.is::<YieldOp>(ir) {
            let message = format_args!(
                "expected region to end with scf.yield, but got {}",
                end.name(ir)
            );
            return Err(self.error(ir, message));
        }
        let (expected, actual) = (self.result_types(ir), end.operand_types(ir));
        if expected.len() != actual.len() {
            let (expected, actual) = (expected.len(), actual.len());
            let message = format_args!(
                "expected each region to return {expected} values, but {name} returns {actual}"
            );
            return Err(self
                .error(ir, message)
                .with_note(end.location(ir), "see yield operation here"));
        }
        let Some(index) = expected.iter().zip(&actual).position(|(a, b)| a != b) else {
            return Ok(());
        };
        let (expected, actual) = (expected[index].display(ir), actual[index].display(ir));
        let error = self.error(
            ir,
            format_args!("expected result #{index} of each region to be '{expected}'"),
        );
        Err(error.with_note(
            end.location(ir),
            format_args!("{name} returns '{actual}' here"),
        ))
    }
}

impl RegionBranchOpInterfaceImpl for IfOp {
    fn entry_successor_regions(self, ir: &Ir, constants: &[Option<Attr>]) -> RegionSuccessors {
        let condition = constants.first().and_then(|&it| it?.as_bool(ir));
        let sides = [true, false].into_iter().zip(self.regions(ir));
        let possible = sides.filter(|&(side, _)| condition.is_none_or(|it| it == side));
        possible
            .map(|(_, &region)| RegionSuccessor::entering(ir, region))
            .collect()
    }
}

impl RegionBranchOpInterfaceImpl for IndexSwitchOp {
    fn entry_successor_regions(self, ir: &Ir, constants: &[Option<Attr>]) -> RegionSuccessors {
        match constants.first().and_then(|&it| it?.as_i64(ir)) {
            Some(index) => smallvec![RegionSuccessor::Region(self.region_for(ir, index))],
            None => self.successor_regions(ir, RegionSuccessor::Parent),
        }
    }
}
