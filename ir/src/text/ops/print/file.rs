//! Printing a whole op: the choice of form, the aliases, and the division of the work.
//!
//! The outermost op is printed with a gap in place of the ops in its body. Those are printed in
//! pieces, on several threads if there are many, and written out in order. So the text that is held
//! at any time is that of a few pieces.

use std::fmt::{self, Display};
use std::io::{self, Write};

use rayon::prelude::*;

use super::{OpPrinter, Position, ValueNames};
use crate::spares::Spares;
use crate::text::print::Aliases;
use crate::text::{PrintOptions, Printer};
use crate::{Block, Ir, Op, OpFlag, Value};

/// A piece holds this many ops, of which one with regions counts as [`WEIGHT_OF_REGIONS`].
const PIECE_WEIGHT: usize = 1024;
const WEIGHT_OF_REGIONS: usize = 128;
/// How many pieces are printed while those before them are written.
const PIECES_IN_FLIGHT: usize = 32;
/// Fewer ops than this, at any depth, are not worth waking a thread for.
const PARALLEL_OPS: usize = 4096;
/// A diagnostic leaves out the data of an attribute with more elements than this.
const ELEMENTS_IN_DIAGNOSTICS: usize = 16;

/// Writes `op` as MLIR text.
///
/// An op that is in no block is written as a file, with its aliases and a final newline. Another
/// op, or any op with [`PrintOptions::local_scope`], is written alone and with no final newline.
/// Unless [`PrintOptions::assume_valid`] is set, the IR is verified first, and is written in the
/// generic form if it is not valid.
///
/// # Errors
///
/// Those of `out`, which is written to in large pieces and needs no buffer.
pub fn print_op(ir: &Ir, op: Op, options: &PrintOptions, out: &mut impl Write) -> io::Result<()> {
    write_op(ir, op, options, out)
}

impl Op {
    /// The op as MLIR text, in the generic form if it is not valid. A verifier must use
    /// [`Self::display_in_diagnostic`] instead.
    pub fn display(self, ir: &Ir) -> impl Display + '_ {
        let options = PrintOptions {
            local_scope: self.block(ir).is_some(),
            ..Default::default()
        };
        fmt::from_fn(move |f| f.write_str(&text_of(ir, self, &options)))
    }

    /// The op as MLIR shows it in a message: in the generic form, with large constants left out,
    /// and starting on a new line if it takes several.
    pub fn display_in_diagnostic(self, ir: &Ir) -> impl Display + '_ {
        fmt::from_fn(move |f| {
            let options = PrintOptions {
                generic: true,
                local_scope: true,
                elide_elements_above: Some(ELEMENTS_IN_DIAGNOSTICS),
                ..Default::default()
            };
            let text = text_of(ir, self, &options);
            write!(f, "{}{text}", if text.contains('\n') { "\n" } else { "" })
        })
    }
}

impl Value {
    /// Its name, such as `%arg0`, as [`Op::display_in_diagnostic`] gives it. This takes time for
    /// every op in the enclosing function.
    pub fn display_in_diagnostic(self, ir: &Ir) -> impl Display + '_ {
        fmt::from_fn(move |f| {
            let names = match self
                .block(ir)
                .and_then(|block| block.parent(ir))
                .or(self.defining_op(ir))
            {
                Some(owner) => {
                    let options = PrintOptions {
                        generic: true,
                        ..Default::default()
                    };
                    ValueNames::of(ir, naming_scope(ir, owner, true), &options)
                }
                None => ValueNames::new(true),
            };
            f.write_str(&String::from_utf8_lossy(names.spelling(self)))
        })
    }
}

/// The place of the ops of the outermost block in the text of the op around them.
pub(super) struct Gap {
    block: Block,
    place: Option<(usize, Position)>,
    ops: Vec<Op>,
}

impl Gap {
    pub(super) fn is_for(&self, block: Block) -> bool {
        self.block == block && self.place.is_none()
    }

    pub(super) fn leave(
        &mut self,
        offset: usize,
        position: Position,
        ops: impl Iterator<Item = Op>,
    ) {
        self.place = Some((offset, position));
        self.ops.extend(ops);
    }
}

/// What the printers of all the pieces share.
#[derive(Clone, Copy)]
struct Job<'a> {
    ir: &'a Ir,
    options: &'a PrintOptions,
    aliases: &'a Aliases,
}

fn text_of(ir: &Ir, op: Op, options: &PrintOptions) -> String {
    let mut text = Vec::new();
    write_op(ir, op, options, &mut text).expect("writing to memory succeeds");
    String::from_utf8_lossy(&text).into_owned()
}

/// The op from which values are numbered when `op` is printed.
fn naming_scope(ir: &Ir, op: Op, is_local: bool) -> Op {
    let is_scope =
        |op: &Op| op.parent(ir).is_none() || is_local && op.has(ir, OpFlag::IsolatedFromAbove);
    op.ancestors(ir).find(is_scope).unwrap_or(op)
}

fn write_op(ir: &Ir, op: Op, options: &PrintOptions, out: &mut dyn Write) -> io::Result<()> {
    let scope = naming_scope(ir, op, options.local_scope);
    let options = &PrintOptions {
        generic: options.generic || !options.assume_valid && crate::verify(ir, scope).is_err(),
        local_scope: options.local_scope || op.block(ir).is_some(),
        ..options.clone()
    };
    let mut aliases = find_aliases(ir, op, options);
    aliases.external = ir.external_resources.clone();
    let job = Job {
        ir,
        options,
        aliases: &aliases,
    };
    let body = match op.regions(ir) {
        [region] if op == scope => region.only_block(ir),
        _ => None,
    };
    let names = match body {
        Some(_) => ValueNames::of_outermost(ir, scope, options),
        None => ValueNames::of(ir, scope, options),
    };

    let mut text = Vec::new();
    let mut printer = job.printer(&mut text, &names);
    printer.gap = body.map(|block| Gap {
        block,
        place: None,
        ops: Vec::new(),
    });
    printer.file_header();
    printer.operation(op);
    if !options.local_scope {
        printer.write("\n");
        printer.file_footer();
    }
    let Some(Gap {
        place: Some((offset, position)),
        ops,
        ..
    }) = printer.gap
    else {
        return out.write_all(&text);
    };
    out.write_all(&text[..offset])?;
    job.write_pieces(&ops, &names, position, out)?;
    out.write_all(&text[offset..])
}

fn find_aliases(ir: &Ir, op: Op, options: &PrintOptions) -> Aliases {
    // For an op within a module, looking through the context would cost more than the dry run.
    if op.block(ir).is_none() && !Aliases::may_be_needed(ir, options) {
        return Aliases::default();
    }
    let mut scratch = Vec::new();
    let mut printer = OpPrinter::dry(ir, &mut scratch, options);
    // With locations, nearly everything would have to be met twice.
    printer.spreads_dry_run = !options.debug_info;
    printer.stencils = Some(Default::default());
    printer.find_aliases(op);
    Aliases::collected_by(printer.printer)
}

impl<'a> OpPrinter<'a> {
    fn dry(ir: &'a Ir, scratch: &'a mut Vec<u8>, options: &'a PrintOptions) -> Self {
        let collector = Printer::collecting(ir, scratch, options);
        Self::new(collector, ir, ValueNames::new(options.generic))
    }

    /// The dry run of the ops of a block. Each thread finds what its pieces meet, and that is met
    /// again here, in order.
    pub(super) fn find_aliases_of(&mut self, ops: &[Op]) {
        let (ir, options) = (self.ir, self.options);
        let pieces = pieces(ir, ops);
        if !is_worth_threads(ir, &pieces) {
            // Only a block with a few large ops can hold a block that is worth more.
            self.spreads_dry_run = pieces.len() == 1 && is_large(ir, &pieces);
            ops.iter().for_each(|&op| self.find_aliases(op));
            self.spreads_dry_run = true;
            return;
        }
        let stencils = Spares::default();
        let visits_of = |piece: &&[Op]| {
            let mut scratch = Vec::new();
            let mut printer = OpPrinter::dry(ir, &mut scratch, options);
            printer.stencils = Some(stencils.take());
            piece.iter().for_each(|&op| printer.find_aliases(op));
            stencils.give_back(printer.stencils.take().unwrap_or_default());
            printer.take_visits()
        };
        let visits: Vec<_> = ir.in_parallel(|| pieces.par_iter().map(visits_of).collect());
        self.replay(visits.into_iter().flatten());
    }
}

impl<'a> Job<'a> {
    fn printer(self, out: &'a mut Vec<u8>, names: &'a ValueNames) -> OpPrinter<'a> {
        let printer = Printer::new(self.ir, out, self.options).with_aliases(self.aliases);
        OpPrinter::new(printer, self.ir, names.inner())
    }

    fn write_pieces(
        self,
        ops: &[Op],
        names: &ValueNames,
        position: Position,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (ir, stencils) = (self.ir, Spares::default());
        let print = |(piece, text): (&&[Op], &mut Vec<u8>)| {
            text.clear();
            let mut printer = self.printer(text, names);
            (printer.position, printer.stencils) = (position, Some(stencils.take()));
            for &op in *piece {
                printer.names.name_within(ir, op);
                printer.line(op);
            }
            stencils.give_back(printer.stencils.take().unwrap_or_default());
        };
        let pieces = pieces(ir, ops);
        if !is_worth_threads(ir, &pieces) {
            let mut text = Vec::new();
            return pieces.iter().try_for_each(|piece| {
                print((piece, &mut text));
                out.write_all(&text)
            });
        }
        let [mut printed, mut printing] = [(); 2].map(|()| vec![Vec::new(); PIECES_IN_FLIGHT]);
        let mut ready = 0;
        for batch in pieces.chunks(PIECES_IN_FLIGHT).chain([&[][..]]) {
            let texts = batch.par_iter().zip(&mut printing).with_max_len(1);
            let write = || {
                printed[..ready]
                    .iter()
                    .try_for_each(|text| out.write_all(text))
            };
            ir.beside(|| texts.for_each(print), write)?;
            std::mem::swap(&mut printed, &mut printing);
            ready = batch.len();
        }
        Ok(())
    }
}

fn is_worth_threads(ir: &Ir, pieces: &[&[Op]]) -> bool {
    pieces.len() > 1 && is_large(ir, pieces) && ir.is_threaded()
}

fn is_large(ir: &Ir, pieces: &[&[Op]]) -> bool {
    let mut ops = pieces.iter().copied().flatten().flat_map(|op| op.walk(ir));
    ops.nth(PARALLEL_OPS).is_some()
}

fn pieces<'a>(ir: &Ir, ops: &'a [Op]) -> Vec<&'a [Op]> {
    let mut weight = 0;
    let ends_piece = |op: &Op| {
        weight += if op.regions(ir).is_empty() {
            1
        } else {
            WEIGHT_OF_REGIONS
        };
        weight >= PIECE_WEIGHT && std::mem::take(&mut weight) > 0
    };
    ops.split_inclusive(ends_piece).collect()
}
