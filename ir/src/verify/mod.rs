//! The verifier.
//!
//! Each isolated op is a scope, and scopes are verified in parallel. First every op's declared
//! structure is checked, so that a hook can use the typed accessors of any op in reach without fear;
//! then traits and hooks, in MLIR's order; then dominance. Messages use MLIR's words, because people's
//! tests match them.

mod attributes;
mod large;
pub(crate) mod message;
mod references;
mod rules;
mod structure;
mod survey;
mod symbols;

use rayon::prelude::*;
use smallvec::SmallVec;

use crate::{Block, Diagnostic, Ir, Op, OpFlag, Region, Result};
use rules::Known;
use survey::{Step, Survey};

/// Fewer scopes than this are not worth waking a thread for.
const PARALLEL_SCOPES: usize = 32;

/// Checks `op` and everything within it, and fails with the first fault.
pub fn verify(ir: &Ir, op: Op) -> Result {
    verify_all(ir, op).into_iter().next().map_or(Ok(()), Err)
}

/// Checks `op` and everything within it, and returns the first fault of each isolated op.
pub fn verify_all(ir: &Ir, op: Op) -> Vec<Diagnostic> {
    let faults = match structure::verify(ir, op) {
        Ok(()) => Scope {
            ir,
            root: op,
            nested: true,
            search: Search::Undecided,
        }
        .verify()
        .err()
        .unwrap_or_default(),
        Err(fault) => vec![fault],
    };
    faults.into_iter().map(|fault| fault.within(ir)).collect()
}

/// Like [`verify`], but takes the insides of the isolated ops within `op` as already verified.
#[doc(hidden)]
pub fn verify_outer(ir: &Ir, op: Op) -> Result {
    structure::verify(ir, op)?;
    Scope {
        ir,
        root: op,
        nested: false,
        search: Search::Undecided,
    }
    .verify()
    .map_err(|mut faults| faults.swap_remove(0))
}

/// An op whose own structure is sound, and what lies within it down to the next isolated ops.
#[derive(Clone, Copy)]
struct Scope<'a> {
    ir: &'a Ir,
    root: Op,
    /// Whether to verify the scopes within this one.
    nested: bool,
    search: Search,
}

/// The outermost large scope is checked twice if it has a fault. Those within it only take part in
/// each of the two checks, or the work would double with every level.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    /// Not within a large scope.
    Undecided,
    /// Any fault will do.
    Any,
    /// There is a fault, and the first is wanted.
    First,
}

impl Scope<'_> {
    fn verify(mut self) -> Result<(), Vec<Diagnostic>> {
        if self.search != Search::First
            && let Some(outcome) = large::verify(Scope {
                search: Search::Any,
                ..self
            })
        {
            if outcome.is_ok() || self.search == Search::Any {
                return outcome.map_err(|fault| vec![fault]);
            }
            self.search = Search::First;
        }
        self.finish(&Survey::of_root(self).map_err(|fault| vec![fault])?)
    }

    /// Checks what the first sweep has left.
    fn finish(self, survey: &Survey) -> Result<(), Vec<Diagnostic>> {
        let ir = self.ir;
        // The scopes found so far, and how many there were when each open op was entered.
        let (mut scopes, mut marks) = (Vec::new(), SmallVec::<[usize; 8]>::new());
        for &step in &survey.steps {
            let result = match step {
                Step::Op(op, known) => rules::verify_on_entry(ir, op, known)
                    .and_then(|()| rules::verify_on_exit(ir, op)),
                Step::EnterOp(op, known) => {
                    marks.push(scopes.len());
                    let mut regions = op.regions(ir).iter().enumerate().rev();
                    rules::verify_on_entry(ir, op, known).and_then(|()| {
                        regions.try_for_each(|(index, &it)| verify_region(ir, op, index, it))
                    })
                }
                Step::LeaveOp(op) => {
                    let start = marks.pop().unwrap_or_default();
                    self.verify_scopes(&scopes[start..])?;
                    scopes.truncate(start);
                    rules::verify_on_exit(ir, op)
                }
                Step::EnterBlock(block) => verify_block_on_entry(ir, block),
                Step::LeaveBlock(block) => verify_block_on_exit(ir, block),
                Step::Scope(op) => {
                    scopes.push(op);
                    continue;
                }
            };
            result.map_err(|fault| vec![fault])?;
        }
        self.verify_scopes(&scopes)?;
        references::verify(self, &survey.far_users).map_err(|fault| vec![fault])
    }

    #[inline]
    fn verify_scopes(self, roots: &[Op]) -> Result<(), Vec<Diagnostic>> {
        if roots.is_empty() {
            return Ok(());
        }
        let faults_of = |&root: &Op| {
            if self.nested {
                Scope { root, ..self }.verify().err().unwrap_or_default()
            } else {
                rules::verify_on_entry(self.ir, root, Known::Structure)
                    .err()
                    .into_iter()
                    .collect()
            }
        };
        let faults: Vec<Diagnostic> =
            if self.nested && roots.len() >= PARALLEL_SCOPES && self.ir.is_threaded() {
                self.ir
                    .in_parallel(|| roots.par_iter().flat_map_iter(faults_of).collect())
            } else {
                roots.iter().flat_map(faults_of).collect()
            };
        if faults.is_empty() {
            Ok(())
        } else {
            Err(faults)
        }
    }
}

fn verify_region(ir: &Ir, op: Op, index: usize, region: Region) -> Result {
    let Some(entry) = region.entry(ir) else {
        return Ok(());
    };
    if op.has(ir, OpFlag::HasOnlyGraphRegion) && entry.next(ir).is_some() {
        return Err(op.error(
            ir,
            format_args!("expects graph region #{index} to have 0 or 1 blocks"),
        ));
    }
    if entry.branches(ir).next().is_some() {
        return Err(Diagnostic::error(
            op.location(ir),
            "entry block of region may not have predecessors",
        ));
    }
    Ok(())
}

fn needs_terminator(ir: &Ir, block: Block) -> bool {
    let is_exempt = |op: Op| op.has(ir, OpFlag::NoTerminator) || op.has(ir, OpFlag::Unregistered);
    block.region(ir).is_some_and(|region| {
        region.only_block(ir).is_none() || !region.parent(ir).is_none_or(is_exempt)
    })
}

fn verify_block_on_entry(ir: &Ir, block: Block) -> Result {
    if block.is_empty(ir)
        && needs_terminator(ir, block)
        && let Some(parent) = block.parent(ir)
    {
        return Err(Diagnostic::error(
            parent.location(ir),
            "empty block: expect at least a terminator",
        ));
    }
    match block
        .ops(ir)
        .find(|op| !op.successors(ir).is_empty() && op.next(ir).is_some())
    {
        Some(op) => Err(Diagnostic::error(
            op.location(ir),
            "operation with block successors must terminate its parent block",
        )),
        None => Ok(()),
    }
}

fn verify_block_on_exit(ir: &Ir, block: Block) -> Result {
    let Some(last) = block.last_op(ir) else {
        return Ok(());
    };
    if last
        .successors(ir)
        .iter()
        .any(|successor| successor.region(ir) != block.region(ir))
    {
        return Err(last.error(ir, "branching to block of a different region"));
    }
    if !last.has(ir, OpFlag::Terminator)
        && !last.has(ir, OpFlag::Unregistered)
        && needs_terminator(ir, block)
    {
        let text = last.display_in_diagnostic(ir);
        return Err(Diagnostic::error(
            last.location(ir),
            format_args!("block with no terminator, has {text}"),
        ));
    }
    Ok(())
}
