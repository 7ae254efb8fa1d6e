//! Regions and blocks.

use super::{Argument, Located, OpParser, UnresolvedOperand, WrittenLocation};
use crate::text::lexer::TokenKind;
use crate::text::parse::TrailingLocation;
use crate::text::{Delimiter, Mentioned};
use crate::{Block, Builder, Diagnostic, Mapping, OpState, Region, Result, Type, Value};

impl OpParser<'_> {
    /// `{ ... }`, whose entry block takes `arguments`. Without those, `{}` has no block at all.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let start = self.token.start;
        self.expect_or("{", "expected '{' to begin a region")?;
        let region = self.ir.create_region();
        if !arguments.is_empty() || !self.is(TokenKind::RightBrace) {
            self.enter()?;
            let outer = self.open_scope();
            let mut block = self.entry_block(arguments)?;
            loop {
                self.ir.move_block(block, region, None);
                let mut threshold = self.threshold();
                while !self.is(TokenKind::RightBrace) && !self.is(TokenKind::Caret) {
                    self.operations(block, &mut threshold)?;
                }
                if self.is(TokenKind::RightBrace) {
                    break;
                }
                block = self.block_header()?;
            }
            self.close_scope(outer)?;
            self.leave();
        }
        self.bump();
        self.mention(Mentioned::WholeRegion(region), start);
        Ok(region)
    }

    /// The region of an isolated op whose entry block takes the op's operands under their own
    /// names. `values` are what `names` were resolved to; other outer names may be defined anew.
    pub fn capturing_region(
        &mut self,
        names: &[UnresolvedOperand],
        values: &[Value],
    ) -> Result<Region> {
        let outer = self.hide_all_but(names);
        let region = self.region(&[])?;
        self.reveal(outer);
        let ir = &mut *self.ir;
        let Some(entry) = region.entry(ir) else {
            return Ok(region);
        };
        if values.is_empty() || !entry.arguments(ir).is_empty() {
            return Ok(region);
        }
        let mut captured = Mapping::new();
        for (name, &value) in names.iter().zip(values) {
            captured.map(value, ir.add_argument(entry, value.ty(ir), name.location()));
        }
        for op in region.walk(ir).collect::<Vec<_>>() {
            for index in 0..op.operands(ir).len() {
                ir.set_operand(op, index, captured.value(op.operand(ir, index)));
            }
        }
        Ok(region)
    }

    /// A region, if one is next.
    pub fn optional_region(&mut self, arguments: &[Argument]) -> Result<Option<Region>> {
        self.at("{").then(|| self.region(arguments)).transpose()
    }

    /// A region with no blocks, in place of one that is not written.
    pub fn empty_region(&mut self) -> Region {
        self.ir.create_region()
    }

    /// Gives `region` a block if it has none, and ends the block with the implicit terminator of
    /// the op in `state`, unless the op has none or the block already has a terminator.
    pub fn ensure_terminator(&mut self, region: Region, state: &OpState) {
        let block = region
            .last_block(self.ir)
            .unwrap_or_else(|| self.ir.append_block(region));
        if block.terminator(self.ir).is_none()
            && let Some(name) = state.kind.decl().implicit_terminator
            && let Some(kind) = self.ir.op_kind(name)
        {
            Builder::new(self.ir)
                .at_end(block)
                .create(OpState::new(kind, state.location));
        }
    }

    /// `loc(...)`, if that is next.
    #[inline]
    pub(super) fn written_location(&mut self) -> Result<Option<WrittenLocation>> {
        Ok(self
            .parser
            .trailing_location()?
            .map(|location| match location {
                TrailingLocation::Known(location) => WrittenLocation::Known(location),
                TrailingLocation::Deferred(alias) => {
                    self.deferred.push((alias, None));
                    WrittenLocation::Deferred(self.deferred.len() - 1)
                }
            }))
    }

    pub(super) fn locate(&mut self, target: Located, location: WrittenLocation) {
        match (location, target) {
            (WrittenLocation::Deferred(index), _) => self.deferred[index].1 = Some(target),
            (WrittenLocation::Known(location), Located::Op(op)) => {
                self.ir.set_location(op, location)
            }
            (WrittenLocation::Known(location), Located::Argument(block, index)) => {
                self.ir.set_argument_location(block, index, location);
            }
        }
    }

    fn entry_block(&mut self, arguments: &[Argument]) -> Result<Block> {
        if self.is(TokenKind::Caret) && arguments.iter().any(|argument| argument.name.is_some()) {
            let message = "invalid block name in region with named arguments";
            self.tolerate(self.parser.error(message))?;
        } else if self.is(TokenKind::Caret) {
            let block = self.block_header()?;
            if !arguments.is_empty() && block.arguments(self.ir).len() > arguments.len() {
                let message = "entry block arguments were already defined";
                self.tolerate(self.parser.error(message))?;
            }
            return Ok(block);
        }
        let block = self.ir.create_block();
        for argument in arguments {
            let Some(name) = argument.name else { continue };
            if let Some(earlier) = self.earlier_mention(name) {
                let text = self.name_of(name).escape_ascii();
                let message = format!("region entry argument '{text}' is already in use");
                let error = Diagnostic::error(name.location(), message);
                self.tolerate(error.with_note(earlier, "previously referenced here"))?;
            }
            self.add_argument(block, name, argument.ty, argument.location)?;
        }
        Ok(block)
    }

    /// `^label(%name: type, ...):`.
    pub(super) fn block_header(&mut self) -> Result<Block> {
        let (label, block) = (self.token, self.define_label()?);
        let mark = self.mention_count();
        if let Err(error) = self.block_arguments(block) {
            self.tolerate(error)?;
            self.skip_block_header(label, mark);
        }
        Ok(block)
    }

    fn block_arguments(&mut self, block: Block) -> Result {
        self.comma_list(Delimiter::OptionalParen, |parser| {
            let name = parser.argument_name()?;
            parser.expect_or(":", "expected ':' and type for SSA operand")?;
            let (ty, location) = (parser.ty()?, parser.written_location()?);
            parser.add_argument(block, name, ty, location)
        })?;
        self.expect_or(":", "expected ':' after block name")
    }

    fn add_argument(
        &mut self,
        block: Block,
        name: UnresolvedOperand,
        ty: Type,
        location: Option<WrittenLocation>,
    ) -> Result {
        let index = block.arguments(self.ir).len();
        let value = self.ir.add_argument(block, ty, name.location());
        if let Some(location) = location {
            self.locate(Located::Argument(block, index), location);
        }
        self.define(name, value, 1)
    }
}
