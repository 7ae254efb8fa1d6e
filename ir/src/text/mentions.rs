//! What the parser tells an editor or the formatter: where each op and each name is written.
//!
//! Mentions are recorded as they are read, so those before a syntax error survive it. Names are not
//! bound here: the operands of an op that is half typed are never resolved by the parser.

use std::ops::Range;

use super::Parser;
use crate::{Attr, Block, Child, Op, OpKind, Region, Result, Value};

/// Something that the parser has read, and its bytes in the source.
pub type Mention = (Mentioned, Range<usize>);

/// What a [`Mention`] is of.
#[derive(Clone, Copy, Debug)]
pub enum Mentioned {
    /// The name of an op. What follows is within the op, up to its [`Self::WholeOp`].
    OpName(OpKind),
    /// An op, from the names of its results to its location.
    WholeOp(Op),
    /// The start of a region or of the file. Its range is empty.
    ScopeStart,
    /// The end of the scope, and of the names of the values in it. Its range is empty.
    ScopeEnd,
    /// The `%name` of a value, and the number of consecutive results that share it.
    ValueDefinition(Value, u32),
    /// `%name` or `%name#number`, with that number.
    ValueUse(u32),
    /// `^name`, at the start of its block or as a successor.
    Label(Block),
    /// The label that was just mentioned starts its block.
    LabelDefinition(Block),
    /// `@name`, which either names its op or refers to another.
    Symbol(Attr),
    /// The symbol that was just mentioned is a later part of `@outer::@inner`. It has no range.
    NestedSymbol,
    /// `#name` or `!name` before `=`.
    AliasDefinition,
    /// `#name` or `!name` anywhere else.
    AliasUse,
    /// The definition of an alias, or the file's metadata.
    WholeDefinition,
    /// A region, with its braces.
    WholeRegion(Region),
    /// A type or an attribute, after its parts.
    Parsed(Child),
    /// What is kept as it is written: the body of an unknown type or attribute.
    Verbatim,
    /// An op that could not be read. It takes the place of [`Self::WholeOp`].
    SkippedOp,
    /// The `%name` of a result of such an op, or of an argument in a label that could not be read.
    SkippedDefinition,
    /// Any other `%name` in such an op: an operand, or an argument of the region that follows.
    SkippedValue,
}

impl Parser<'_> {
    /// Records what has been consumed since the offset `start`, if mentions are wanted.
    #[inline(always)]
    pub(crate) fn mention(&mut self, what: Mentioned, start: usize) {
        self.mention_at(what, start..self.previous_end);
    }

    /// Runs `parse`, and records the type or the attribute that it reads, if mentions are wanted.
    #[inline(always)]
    pub(crate) fn mentioning<T: Into<Child> + Copy>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (start, parsed) = (self.token.start, parse(self)?);
        self.mention(Mentioned::Parsed(parsed.into()), start);
        Ok(parsed)
    }

    /// Records the next token, if mentions are wanted.
    #[inline(always)]
    pub(crate) fn mention_next(&mut self, what: Mentioned) {
        self.mention_at(what, self.token.start..self.token.end);
    }

    #[inline(always)]
    pub(crate) fn mention_at(&mut self, what: Mentioned, range: Range<usize>) {
        if let Some(mentions) = &mut self.mentions {
            push(mentions, (what, range));
        }
    }
}

#[cold]
#[inline(never)]
fn push(mentions: &mut Vec<Mention>, mention: Mention) {
    mentions.push(mention);
}
