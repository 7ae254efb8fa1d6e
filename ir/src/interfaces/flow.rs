//! Control flow into, between and out of the regions of one op.

use smallvec::{SmallVec, smallvec};

use super::{
    CountedLoop, ParallelLoop, RegionBranchOpInterface, RegionBranchTerminatorOpInterface,
    RunsOneRegion, loops,
};
use crate::{Diagnostic, Ir, Op, OpFlag, Region, Result, Value, Values};

/// Where control is, as an op with regions sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionSuccessor {
    /// Outside the op: before it starts, or after it has ended.
    Parent,
    /// In one of its regions.
    Region(Region),
}

/// A short list of successors.
pub type RegionSuccessors = SmallVec<[RegionSuccessor; 2]>;

/// One way for control to go, with the values that it takes along.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FlowEdge<'a> {
    /// The op itself when it starts, or a terminator in one of its regions.
    pub source: Op,
    /// The last operands of `source`, one for each input of `target`.
    pub operands: &'a [Value],
    /// Where control arrives.
    pub target: RegionSuccessor,
}

impl RegionSuccessor {
    /// Where control arrives when it enters `region`. One with no block is skipped.
    pub fn entering(ir: &Ir, region: Region) -> Self {
        if region.is_empty(ir) {
            Self::Parent
        } else {
            Self::Region(region)
        }
    }

    /// All the results of `op`, or all the arguments of the region.
    pub fn all_inputs(self, ir: &Ir, op: Op) -> Values {
        match self {
            Self::Parent => op.results(ir).collect(),
            Self::Region(region) => region
                .entry(ir)
                .map(|entry| entry.arguments(ir).into())
                .unwrap_or_default(),
        }
    }
}

impl RegionBranchOpInterface {
    /// Whether any edge may take values along or need them. That is quicker to tell than the edges.
    pub fn may_carry_values(self, ir: &Ir) -> bool {
        let has_inputs = |point| !self.successor_inputs(ir, point).is_empty();
        let carries = |&region: &Region| {
            let mut ends = region.blocks(ir).filter_map(|block| block.last_op(ir));
            let entry = region.entry(ir);
            ends.any(|end| !end.operands(ir).is_empty())
                || entry.is_some_and(|entry| !entry.arguments(ir).is_empty())
                    && has_inputs(RegionSuccessor::Region(region))
        };
        !self.results(ir).is_empty()
            || self.regions(ir).iter().any(carries)
            || !self.entry_successor_operands(ir).is_empty()
    }

    /// The edges from the start of the op, and then those from each region in turn. A terminator
    /// that does not say what it passes on has none.
    pub fn edges(self, ir: &Ir) -> impl Iterator<Item = FlowEdge<'_>> {
        let blocks = self
            .regions(ir)
            .iter()
            .flat_map(|&region| region.blocks(ir).map(move |block| (region, block)));
        let exits = blocks.filter_map(|(region, block)| {
            let end = block.last_op(ir)?;
            let operands = match end.cast::<RegionBranchTerminatorOpInterface>(ir) {
                Some(end) => end.forwarded_operands(ir),
                None => end.has(ir, OpFlag::ReturnLike).then(|| end.operands(ir))?,
            };
            Some((RegionSuccessor::Region(region), end, operands))
        });
        let entry = (
            RegionSuccessor::Parent,
            *self,
            self.entry_successor_operands(ir),
        );
        std::iter::once(entry)
            .chain(exits)
            .flat_map(move |(from, source, operands)| {
                self.successor_regions(ir, from)
                    .into_iter()
                    .map(move |target| FlowEdge {
                        source,
                        operands,
                        target,
                    })
            })
    }
}

/// What the op's traits say of where control goes.
pub(super) fn declared_successors(ir: &Ir, op: Op, from: RegionSuccessor) -> RegionSuccessors {
    let regions = op.regions(ir).iter();
    let entries = regions.map(|&region| RegionSuccessor::entering(ir, region));
    if op.is::<CountedLoop>(ir) || op.is::<ParallelLoop>(ir) {
        entries.chain([RegionSuccessor::Parent]).collect()
    } else if !op.is::<RunsOneRegion>(ir) {
        RegionSuccessors::new()
    } else if from == RegionSuccessor::Parent {
        entries.collect()
    } else {
        smallvec![RegionSuccessor::Parent]
    }
}

/// What the op's traits say of the values that arrive at `successor`.
pub(super) fn declared_inputs(ir: &Ir, op: Op, successor: RegionSuccessor) -> Values {
    if successor != RegionSuccessor::Parent && op.is::<CountedLoop>(ir) {
        loops::split_arguments(ir, op).1.into()
    } else if op.is::<ParallelLoop>(ir) {
        Values::new()
    } else {
        successor.all_inputs(ir, op)
    }
}

/// Wherever control may go from the region that `terminator` ends.
pub(super) fn successors_of_region(ir: &Ir, terminator: Op) -> RegionSuccessors {
    let parent = terminator
        .parent(ir)
        .and_then(|it| it.cast::<RegionBranchOpInterface>(ir));
    let from = terminator.parent_region(ir).map(RegionSuccessor::Region);
    parent
        .zip(from)
        .map(|(parent, from)| parent.successor_regions(ir, from))
        .unwrap_or_default()
}

#[doc(hidden)]
pub fn verify_flow(ir: &Ir, op: Op) -> Result {
    let flow = op.cast::<RegionBranchOpInterface>(ir);
    let Some(flow) = flow.filter(|flow| flow.may_carry_values(ir)) else {
        return Ok(());
    };
    flow.edges(ir).try_for_each(|edge| {
        let inputs = flow.successor_inputs(ir, edge.target);
        let agree = |(a, b): (&Value, &Value)| a.ty(ir) == b.ty(ir);
        if edge.operands.len() == inputs.len() && edge.operands.iter().zip(&inputs).all(agree) {
            return Ok(());
        }
        Err(mismatch(ir, op, edge, &inputs))
    })
}

#[cold]
fn mismatch(ir: &Ir, op: Op, edge: FlowEdge, inputs: &[Value]) -> Diagnostic {
    let (source, operands) = (edge.source, edge.operands);
    let differing = operands
        .iter()
        .zip(inputs)
        .position(|(a, b)| a.ty(ir) != b.ty(ir));
    let fault = match differing.filter(|_| operands.len() == inputs.len()) {
        None => {
            let (operands, inputs) = (operands.len(), inputs.len());
            format!(
                "region branch point has {operands} operands, but region successor needs {inputs} inputs"
            )
        }
        Some(index) => {
            let [operand, input] = [operands, inputs].map(|list| list[index].ty(ir).display(ir));
            format!(
                "successor operand type #{index} '{operand}' should match successor input type #{index} '{input}'"
            )
        }
    };
    let from = if source == op {
        "parent".to_owned()
    } else {
        format!("Operation {}", source.name(ir))
    };
    let to = match edge.target {
        RegionSuccessor::Parent => "parent".to_owned(),
        RegionSuccessor::Region(region) => {
            format!("Region #{}", region.index(ir).unwrap_or_default())
        }
    };
    let message = format_args!("along control flow edge from {from} to {to}: {fault}");
    op.error(ir, message)
        .with_note(source.location(ir), "region branch point")
}
