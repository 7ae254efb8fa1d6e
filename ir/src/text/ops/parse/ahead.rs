//! Reading a long block on several threads.
//!
//! The text ahead is cut into pieces at lines that, by their indentation, seem to start an op of the
//! block. Each piece is read into an arena of its own, with placeholders for the values that it does
//! not define. That is a guess: a piece is taken over only if it starts exactly where the one before
//! it ended, and reading it in place would have given the same IR. At the first that fails, reading
//! goes on one op at a time, so every error is found and worded in the usual way.
//!
//! Wrong guesses keep the time linear: a piece sees little beyond its cut, and no new guess is made
//! while more text has been read in vain than has been taken.

use rayon::prelude::*;

use super::scopes::{PieceNames, ValueScopes};
use super::stencils::Stencils;
use super::{CurrentOp, Located, OpParser};
use crate::spares::Spares;
use crate::text::Parser;
use crate::text::lexer::{LineStart, TokenKind};
use crate::text::parse::DeferredLocation;
use crate::{Block, InsertPoint, Ir};

/// How many bytes of a block are read before it counts as long, and the least size of a piece.
const PIECE_SIZE: usize = 32 << 10;
/// The first round has one piece for each thread. The number doubles up to this many for each, so
/// a wrong guess never wastes much more work than has been done.
const PIECES_PER_THREAD: usize = 8;
/// Looking for cuts is at least this many times quicker than reading.
const SEARCH_SPEED: usize = 16;

/// The offset from which the rest of a block is read ahead.
pub(super) struct Threshold(usize);

/// Where a piece starts, and the offset at or after which it starts no more ops.
#[derive(Clone, Copy)]
struct Cut {
    line: LineStart,
    limit: usize,
}

/// The cuts in the rest of a block.
struct Cuts<'a> {
    bytes: &'a [u8],
    indentation: &'a [u8],
    next: Option<LineStart>,
    /// How far the search has come.
    searched: usize,
}

/// What was read from one cut.
struct Piece {
    ir: Ir,
    block: Block,
    /// The start of its first token, and the end of its last.
    start: usize,
    end: usize,
    names: PieceNames,
    deferred: Vec<(DeferredLocation, Option<Located>)>,
    expanded: usize,
}

impl OpParser<'_> {
    /// The threshold for a block that starts here.
    #[inline]
    pub(super) fn threshold(&self) -> Threshold {
        Threshold(self.token.start + PIECE_SIZE)
    }

    /// Reads at least one op onto the end of `block`.
    #[inline]
    pub(super) fn operations(&mut self, block: Block, threshold: &mut Threshold) -> crate::Result {
        if self.token.start >= threshold.0 {
            threshold.0 = self.wasted;
            if self.token.start >= self.wasted {
                threshold.0 = usize::MAX;
                if self.read_ahead(block) {
                    return Ok(());
                }
            }
        }
        if self.recovery.is_some() {
            return self.operation_or_skip(block);
        }
        self.operation(block)
    }

    /// Says whether any op was read.
    #[inline(never)]
    fn read_ahead(&mut self, block: Block) -> bool {
        let start = self.token.start;
        if self.mentions.is_some() || !self.values.can_take_pieces() {
            return false;
        }
        let mut cuts = Cuts::at(&self.parser);
        let first: Vec<Cut> = cuts.by_ref().take(2).collect();
        if first.len() < 2 || !self.ir.is_threaded() {
            self.wasted += cuts.searched.saturating_sub(start) / SEARCH_SPEED;
            return false;
        }
        let mut all_cuts = first.into_iter().chain(&mut cuts);
        let model = self.parser.fork(self.lexer.line_start(), usize::MAX);
        let (current, stencils) = (self.current, Spares::default());
        model.context.in_parallel(|| {
            let mut count = rayon::current_num_threads();
            let (mut ready, mut spare) = (Vec::new(), Vec::new());
            loop {
                let arena = || spare.pop().unwrap_or_else(|| Ir::new(model.context));
                let arenas = std::iter::repeat_with(arena);
                let round: Vec<(Cut, Ir)> = all_cuts.by_ref().take(count).zip(arenas).collect();
                let (fit, next): (bool, Vec<_>) = rayon::join(
                    || {
                        ready.drain(..).all(|piece: Option<Piece>| {
                            let arena = piece.and_then(|piece| self.take_piece(piece, block));
                            arena.map(|arena| spare.push(arena)).is_some()
                        })
                    },
                    || {
                        let read = |(cut, ir)| Piece::read(&model, current, cut, ir, &stencils);
                        round.into_par_iter().with_max_len(1).map(read).collect()
                    },
                );
                if !fit || next.is_empty() {
                    break;
                }
                ready = next;
                count = (2 * count).min(PIECES_PER_THREAD * rayon::current_num_threads());
            }
        });
        self.wasted += cuts.searched.saturating_sub(self.token.start);
        self.token.start > start
    }

    /// Goes on after `piece`, if it fits here, and returns its emptied arena.
    fn take_piece(&mut self, mut piece: Piece, block: Block) -> Option<Ir> {
        if piece.start != self.token.start || !self.can_expand(piece.expanded) {
            return None;
        }
        let outside = self.bind_piece(&piece.names, &piece.ir)?;
        let shift = self.ir.append(&mut piece.ir);
        self.adopt_names(piece.names, &outside, shift);
        let own = shift.block(piece.block);
        self.ir.inline_block(own, InsertPoint::End(block), &[]);
        let moved = |target| match target {
            Located::Op(op) => Located::Op(shift.op(op)),
            Located::Argument(block, index) => Located::Argument(shift.block(block), index),
        };
        let deferred = piece.deferred.into_iter();
        self.deferred
            .extend(deferred.map(|(alias, target)| (alias, target.map(moved))));
        self.skip_piece(piece.end, piece.expanded);
        Some(piece.ir)
    }
}

impl Piece {
    /// None if the text is wrong, goes on far beyond the cut, or has a meaning that depends on more
    /// than the names of values.
    fn read(
        model: &Parser,
        current: CurrentOp,
        cut: Cut,
        mut ir: Ir,
        stencils: &Spares<Option<Box<Stencils>>>,
    ) -> Option<Self> {
        let block = ir.create_block();
        let values = ValueScopes::of_piece(ir.create_block());
        let horizon = cut.limit + PIECE_SIZE;
        let mut parser = OpParser::new(model.fork(cut.line, horizon), &mut ir, values, current);
        parser.stencils = stencils.take();
        let start = parser.token.start;
        while parser.token.start < cut.limit
            && matches!(
                parser.token.kind,
                TokenKind::Percent | TokenKind::Identifier | TokenKind::String
            )
        {
            parser.operation(block).ok()?;
        }
        stencils.give_back(parser.stencils.take());
        // Where an op ends can depend on the two tokens after it.
        let is_cut_short = parser.lexer.clone().next_token().end >= horizon;
        if is_cut_short
            || parser.token.start == start
            || !parser.labels.is_empty()
            || parser.has_identities()
        {
            return None;
        }
        Some(Self {
            block,
            start,
            end: parser.previous_end,
            expanded: parser.expanded(),
            names: parser.values.into_piece_names()?,
            deferred: parser.deferred,
            ir,
        })
    }
}

impl<'a> Cuts<'a> {
    /// There are none unless the parser's next token is the first on its line.
    fn at(parser: &Parser<'a>) -> Self {
        let (bytes, line) = (parser.lexer.bytes, parser.lexer.line_start());
        let indentation = &bytes[line.offset..parser.token.start];
        let is_first = indentation.iter().all(u8::is_ascii_whitespace);
        Self {
            bytes,
            indentation,
            next: is_first.then_some(line),
            searched: line.offset,
        }
    }

    /// The first line, a piece or more after `start`, that seems to start an op of the block.
    fn line_after(&mut self, start: LineStart) -> Option<LineStart> {
        self.searched = self.bytes.len();
        let from = start.offset + PIECE_SIZE;
        let skipped = memchr::memchr_iter(b'\n', self.bytes.get(start.offset..from)?).count();
        for (end, count) in memchr::memchr_iter(b'\n', &self.bytes[from..]).zip(skipped + 1..) {
            let offset = from + end + 1;
            match self.bytes[offset..].strip_prefix(self.indentation) {
                Some([b'%' | b'"' | b'a'..=b'z' | b'A'..=b'Z' | b'_', ..]) => {
                    self.searched = offset;
                    let number = start.number.wrapping_add(count as u32);
                    return Some(LineStart { offset, number });
                }
                None if !matches!(self.bytes[offset..], [b'\n' | b'\r' | b'/', ..]) => {
                    self.searched = offset;
                    break;
                }
                _ => {}
            }
        }
        None
    }
}

impl Iterator for Cuts<'_> {
    type Item = Cut;

    fn next(&mut self) -> Option<Cut> {
        let line = self.next?;
        self.next = self.line_after(line);
        let limit = self.searched;
        Some(Cut { line, limit })
    }
}
