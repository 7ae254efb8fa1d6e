//! Reading an op whose line differs from an earlier one only in the names of its operands.
//!
//! Most lines of a large file are such. The earlier op is kept as a stencil, under its text with the
//! names masked, and the later one only resolves its own names. The text includes the token on the next
//! line, since that is all that a format can see beyond its op.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{OpParser, UnresolvedOperand};
use crate::decl::OpFormat;
use crate::text::format::{is_self_contained, parse_op};
use crate::text::lexer::{Lexer, Token, TokenKind};
use crate::{Op, OpKind, OpState, Result, Type};

const MAX_LINE: usize = 320;
const MAX_NAMES: usize = 16;
/// All the stencils are forgotten when there are this many.
const MAX_STENCILS: usize = 2048;

#[derive(Default)]
pub(super) struct Stencils {
    /// Boxed, since freeing a large table makes glibc keep later large blocks on its heap, where growing wastes memory.
    known: FxHashMap<Box<[u8]>, Box<Stencil>>,
    /// The kind and the masked text of the current op.
    key: Vec<u8>,
    /// The offset and the length of each name in its line.
    names: SmallVec<[(usize, u32); MAX_NAMES]>,
}

struct Stencil {
    state: OpState,
    /// For each operand, which of the line's names it is, its result number and its type.
    operands: SmallVec<[(usize, u32, Type); 4]>,
    /// The op is known to keep within the limit of nesting at this depth.
    depth: usize,
    /// What its aliases count towards their limit.
    expanded: usize,
}

/// The operands that a format has resolved, in order.
pub(super) type Resolved = Vec<(UnresolvedOperand, Type)>;

/// Where the last token of a line ends, and the token after that.
struct LineEnd<'a> {
    offset: usize,
    lexer: Lexer<'a>,
    next: Token,
}

impl<'a> OpParser<'a> {
    /// Reads what follows the name of an op that has neither regions nor successors.
    #[inline(never)]
    pub(super) fn by_stencil(&mut self, kind: OpKind, format: &OpFormat) -> Result<Op> {
        let mut stencils = self.stencils.take().unwrap_or_default();
        let end = self.mask_line(kind, &mut stencils);
        let known = end
            .as_ref()
            .and_then(|_| stencils.known.get_mut(&*stencils.key));
        let op = match (known, end) {
            (Some(stencil), Some(end))
                if self.depth <= stencil.depth && self.can_expand(stencil.expanded) =>
            {
                self.fill(stencil, &stencils.names, end)
            }
            (_, end) => self.cut_stencil(kind, format, &mut stencils, end.map(|end| end.offset)),
        };
        self.stencils = Some(stencils);
        op
    }

    /// Fills in the key and the names, if the rest of the line can have a stencil.
    #[inline(always)]
    fn mask_line(&self, kind: OpKind, stencils: &mut Stencils) -> Option<LineEnd<'a>> {
        let Stencils { key, names, .. } = stencils;
        let (bytes, start) = (self.lexer.bytes, self.token.start);
        let window = &bytes[start..bytes.len().min(start + MAX_LINE)];
        let line = window[..memchr::memchr(b'\n', window)?].trim_ascii_end();
        if self.previous_end < self.lexer.line_start().offset || line.is_empty() {
            return None;
        }
        key.clear();
        names.clear();
        key.extend_from_slice(&std::ptr::from_ref(kind.decl()).addr().to_ne_bytes());
        let (mut offset, end) = (start, start + line.len());
        while let Some(skipped) = bytes[offset..end].iter().position(|&byte| byte == b'%') {
            let at = offset + skipped;
            key.extend_from_slice(&bytes[offset..at + 1]);
            offset = self.lexer.end_of_name(at)?;
            // An affine map depends on which of its operands are the same.
            let is_same = |&(other, length): &(usize, u32)| {
                length as usize == offset - at && bytes[other..].starts_with(&bytes[at..offset])
            };
            key.push(names.iter().position(is_same).unwrap_or(names.len()) as u8);
            if names.len() == MAX_NAMES {
                return None;
            }
            names.push((at, (offset - at) as u32));
        }
        key.extend_from_slice(&bytes[offset..end]);
        let mut lexer = self.lexer.clone();
        lexer.offset = end;
        let next = lexer.next_token();
        key.extend_from_slice(&[b'\n', next.kind as u8]);
        match next.kind {
            TokenKind::Percent | TokenKind::Caret | TokenKind::RightBrace => {}
            TokenKind::Identifier | TokenKind::String if next.end - next.start < MAX_LINE => {
                key.extend_from_slice(&bytes[next.start..next.end]);
            }
            _ => return None,
        }
        Some(LineEnd {
            offset: end,
            lexer,
            next,
        })
    }

    #[inline(always)]
    fn fill(
        &mut self,
        stencil: &mut Stencil,
        names: &[(usize, u32)],
        end: LineEnd<'a>,
    ) -> Result<Op> {
        let state = &mut stencil.state;
        for (operand, &(name, number, ty)) in state.operands.iter_mut().zip(&stencil.operands) {
            let (start, length) = names[name];
            let location = self.location_in_line(start);
            *operand = self.resolve(
                UnresolvedOperand {
                    start,
                    length,
                    number,
                    location,
                },
                ty,
            )?;
        }
        state.location = self.current.location;
        self.count_expanded(stencil.expanded);
        let parser = &mut self.parser;
        (parser.lexer, parser.token, parser.previous_end) = (end.lexer, end.next, end.offset);
        Ok(self.ir.create_op(state))
    }

    /// Reads the op by its format, and keeps it if it ends at `end` and owes nothing to its place.
    #[inline(never)]
    fn cut_stencil(
        &mut self,
        kind: OpKind,
        format: &OpFormat,
        stencils: &mut Stencils,
        end: Option<usize>,
    ) -> Result<Op> {
        let mut state = OpState::new(kind, self.current.location);
        let (expanded, uses) = (self.expanded(), self.value_uses);
        self.resolved = end.map(|_| Resolved::new());
        let parsed = parse_op(self, format, &mut state);
        let resolved = self.resolved.take();
        parsed?;
        let op = self.ir.create_op(&state);
        let operand = |(operand, ty): (UnresolvedOperand, Type)| {
            let name = stencils
                .names
                .iter()
                .position(|name| name.0 == operand.start)?;
            Some((name, operand.number, ty))
        };
        // A `%` may also stand in a string.
        if end == Some(self.previous_end)
            && self.value_uses - uses == stencils.names.len()
            && !self.has_identities()
            && is_self_contained(kind.decl(), format)
            && let Some(resolved) = resolved.filter(|it| it.len() == state.operands.len())
            && let Some(operands) = resolved.into_iter().map(operand).collect()
        {
            if stencils.known.len() == MAX_STENCILS {
                stencils.known.clear();
            }
            let stencil = Stencil {
                state,
                operands,
                depth: self.depth,
                expanded: self.expanded() - expanded,
            };
            stencils
                .known
                .insert(stencils.key[..].into(), Box::new(stencil));
        }
        Ok(op)
    }
}
