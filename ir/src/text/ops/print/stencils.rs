//! Printing an op that has the signature of an earlier one.
//!
//! The earlier op's text is kept as a stencil, with holes for the names of its operands.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{OpPrinter, ValueNames};
use crate::arena::Signature;
use crate::decl::OpFormat;
use crate::text::format::{is_self_contained, print_op};
use crate::{Ir, Op};

const MAX_TEXT: usize = 512;
/// All the stencils are forgotten when there are this many.
const MAX_STENCILS: usize = 2048;
/// While a stencil is cut, an operand is spelled as this byte and its position.
const HOLE: u8 = 0xFF;

/// They hold for one job and its aliases, and either for its dry run or for its text.
#[derive(Default)]
pub(super) struct Stencils(FxHashMap<Signature, Stage>);

enum Stage {
    /// Cutting a stencil costs more than printing, so it waits for a second op.
    SeenOnce,
    Cut(Box<Stencil>),
    Unfit,
}

#[derive(Default)]
struct Stencil {
    text: Vec<u8>,
    /// The offset of each hole, and the position of its operand.
    holes: SmallVec<[(usize, usize); 4]>,
}

impl OpPrinter<'_> {
    /// Writes what follows the op's name.
    #[inline]
    pub(super) fn by_format(&mut self, format: &'static OpFormat, op: Op) {
        let ir = self.ir;
        let is_plain = op.regions(ir).is_empty() && op.successors(ir).is_empty();
        if is_plain
            && let Some(stencils) = &self.stencils
            && let Some(signature) = op.signature(ir)
        {
            match stencils.0.get(&signature) {
                Some(Stage::Cut(stencil)) => stencil.fill(self.printer.out, &self.names, ir, op),
                Some(Stage::Unfit) => print_op(self, format, op),
                _ => self.print_and_learn(format, op, signature),
            }
        } else {
            print_op(self, format, op);
        }
    }

    #[inline(never)]
    fn print_and_learn(&mut self, format: &'static OpFormat, op: Op, signature: Signature) {
        let (start, visits) = (self.printer.out.len(), self.visit_count());
        print_op(self, format, op);
        let Some(mut stencils) = self.stencils.take() else {
            return;
        };
        if stencils.0.len() == MAX_STENCILS {
            stencils.0.clear();
        }
        let operands = op.operands(self.ir);
        match stencils.0.entry(signature) {
            Entry::Vacant(entry) => _ = entry.insert(Stage::SeenOnce),
            // Two holes could not be told apart.
            _ if (1..operands.len()).any(|at| operands[..at].contains(&operands[at])) => {}
            Entry::Occupied(mut entry) => {
                let is_fit = self.visit_count() == visits
                    && is_self_contained(op.kind(self.ir).decl(), format);
                let stencil = is_fit.then(|| self.cut_stencil(format, op, start));
                entry.insert(stencil.flatten().map_or(Stage::Unfit, Stage::Cut));
            }
        }
        self.stencils = Some(stencils);
    }

    /// The stencil of the op that has just been printed from `start` on.
    fn cut_stencil(
        &mut self,
        format: &'static OpFormat,
        op: Op,
        start: usize,
    ) -> Option<Box<Stencil>> {
        let (ir, end) = (self.ir, self.printer.out.len());
        let mut stencil = Box::<Stencil>::default();
        if self.is_collecting() {
            return Some(stencil);
        }
        if end - start > MAX_TEXT
            || self.printer.out[start..].contains(&b'\n')
            || self.printer.out[start..].contains(&HOLE)
        {
            return None;
        }
        let mut holes = ValueNames::new(false);
        for (position, &operand) in op.operands(ir).iter().enumerate() {
            holes.text.extend([HOLE, position as u8]);
            holes.record(operand, 2 * position, 1);
        }
        let names = std::mem::replace(&mut self.names, holes);
        print_op(self, format, op);
        self.names = names;
        let mut marked = self.printer.out.drain(end..);
        while let Some(byte) = marked.next() {
            match byte {
                HOLE => stencil
                    .holes
                    .push((stencil.text.len(), marked.next()?.into())),
                _ => stencil.text.push(byte),
            }
        }
        Some(stencil)
    }
}

impl Stencil {
    #[inline(always)]
    fn fill(&self, out: &mut Vec<u8>, names: &ValueNames, ir: &Ir, op: Op) {
        let (operands, mut written) = (op.operands(ir), 0);
        for &(offset, position) in &self.holes {
            out.extend_from_slice(&self.text[written..offset]);
            out.extend_from_slice(names.spelling(operands[position]));
            written = offset;
        }
        out.extend_from_slice(&self.text[written..]);
    }
}
