//! Control flow into, between and out of the regions of one op.

use smallvec::SmallVec;

use super::{RegionBranchOpInterface, RegionBranchTerminatorOpInterface};
use crate::{Diagnostic, Ir, Op, OpFlag, Region, Result, Value, Values};

/// Where control is, as an op with regions sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlowPoint {
    /// Outside the op: before it starts, or after it has ended.
    Parent,
    /// In one of its regions.
    Region(Region),
}

/// A short list of points.
pub type FlowPoints = SmallVec<[FlowPoint; 2]>;

/// One way for control to go, with the values that it takes along.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FlowEdge<'a> {
    /// The op itself when it starts, or a terminator in one of its regions.
    pub source: Op,
    /// The last operands of `source`, one for each input of `target`.
    pub operands: &'a [Value],
    /// Where control arrives.
    pub target: FlowPoint,
}

impl FlowPoint {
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
            Some((FlowPoint::Region(region), end, operands))
        });
        let entry = (FlowPoint::Parent, *self, self.entry_operands(ir));
        std::iter::once(entry)
            .chain(exits)
            .flat_map(move |(from, source, operands)| {
                self.next_points(ir, from)
                    .into_iter()
                    .map(move |target| FlowEdge {
                        source,
                        operands,
                        target,
                    })
            })
    }
}

#[doc(hidden)]
pub fn verify_flow(ir: &Ir, op: Op) -> Result {
    let Some(flow) = op.cast::<RegionBranchOpInterface>(ir) else {
        return Ok(());
    };
    flow.edges(ir).try_for_each(|edge| {
        let inputs = flow.point_inputs(ir, edge.target);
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
        FlowPoint::Parent => "parent".to_owned(),
        FlowPoint::Region(region) => format!("Region #{}", region.index(ir).unwrap_or_default()),
    };
    let message = format_args!("along control flow edge from {from} to {to}: {fault}");
    op.error(ir, message)
        .with_note(source.location(ir), "region branch point")
}
