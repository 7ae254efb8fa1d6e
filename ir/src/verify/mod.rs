//! The verifier.
//!
//! Each isolated op is a scope, and scopes are verified in parallel. A scope is swept three times:
//! first every op's declared structure, so that a hook can use the typed accessors of any op in
//! reach without fear; then traits and hooks, in MLIR's order; then dominance. Messages use MLIR's
//! words, because people's tests match them.

mod attributes;
mod large;
pub(crate) mod message;
mod references;
mod rules;
mod structure;
mod symbols;

use rayon::prelude::*;
use smallvec::SmallVec;

use crate::{Block, Diagnostic, Ir, Op, OpFlag, Region, Result};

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

enum Visit {
    Op(Op),
    LeaveOp(Op),
    Block(Block),
    LeaveBlock(Block),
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
        let one = |fault| vec![fault];
        self.for_each_inner(|op| structure::verify(self.ir, op))
            .map_err(one)?;
        self.verify_rules(self.root)?;
        let mut references = references::References::new(self);
        let isolation = self.for_each_inner(|op| references.verify(op));
        isolation.and(references.finish()).map_err(one)
    }

    fn is_inner_scope(self, op: Op) -> bool {
        op.has(self.ir, OpFlag::IsolatedFromAbove)
            && op != self.root
            && !op.regions(self.ir).is_empty()
    }

    fn for_each_inner(self, mut check: impl FnMut(Op) -> Result) -> Result {
        self.for_each_in(
            self.root,
            |op| if op == self.root { Ok(()) } else { check(op) },
        )
    }

    /// Checks `top`, and the ops of the scope within it.
    #[inline]
    fn for_each_in(self, top: Op, mut check: impl FnMut(Op) -> Result) -> Result {
        if top.regions(self.ir).is_empty() {
            return check(top);
        }
        let mut walk = top.walk(self.ir);
        while let Some(op) = walk.next() {
            check(op)?;
            if self.is_inner_scope(op) {
                walk.skip_regions();
            }
        }
        Ok(())
    }

    /// Checks the rules of `top`, and of all that is within it.
    fn verify_rules(self, top: Op) -> Result<(), Vec<Diagnostic>> {
        let ir = self.ir;
        let one = |fault| vec![fault];
        // The scopes found so far, and how many there were when each open op was entered.
        let (mut scopes, mut marks) = (Vec::new(), SmallVec::<[usize; 8]>::new());
        let mut pending = SmallVec::<[Visit; 32]>::new();
        pending.push(Visit::Op(top));
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Op(mut op) => {
                    while let Some(next) = op.next(ir)
                        && op.regions(ir).is_empty()
                        && op != top
                    {
                        rules::verify_alone(ir, op).map_err(one)?;
                        op = next;
                    }
                    if let Some(next) = op.next(ir).filter(|_| op != top) {
                        pending.push(Visit::Op(next));
                    }
                    if self.is_inner_scope(op) {
                        scopes.push(op);
                        continue;
                    }
                    rules::verify_on_entry(ir, op).map_err(one)?;
                    if op.regions(ir).is_empty() {
                        rules::verify_on_exit(ir, op).map_err(one)?;
                        continue;
                    }
                    marks.push(scopes.len());
                    pending.push(Visit::LeaveOp(op));
                    for (index, &region) in op.regions(ir).iter().enumerate().rev() {
                        verify_region(ir, op, index, region).map_err(one)?;
                        if let Some(entry) = region.entry(ir) {
                            pending.push(Visit::Block(entry));
                        }
                    }
                }
                Visit::LeaveOp(op) => {
                    let start = marks.pop().unwrap_or_default();
                    self.verify_scopes(&scopes[start..])?;
                    scopes.truncate(start);
                    rules::verify_on_exit(ir, op).map_err(one)?;
                }
                Visit::Block(block) => {
                    verify_block_on_entry(ir, block).map_err(one)?;
                    if let Some(next) = block.next(ir) {
                        pending.push(Visit::Block(next));
                    }
                    pending.push(Visit::LeaveBlock(block));
                    if let Some(first) = block.first_op(ir) {
                        pending.push(Visit::Op(first));
                    }
                }
                Visit::LeaveBlock(block) => verify_block_on_exit(ir, block).map_err(one)?,
            }
        }
        self.verify_scopes(&scopes)
    }

    fn verify_scopes(self, roots: &[Op]) -> Result<(), Vec<Diagnostic>> {
        if roots.is_empty() {
            return Ok(());
        }
        let faults_of = |&root: &Op| {
            if self.nested {
                Scope { root, ..self }.verify().err().unwrap_or_default()
            } else {
                rules::verify_on_entry(self.ir, root)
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
