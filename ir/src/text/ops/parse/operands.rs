//! Operands, region arguments and successors.

use smallvec::SmallVec;

use super::{OpParser, WrittenLocation};
use crate::text::lexer::TokenKind;
use crate::text::parse::Parser;
use crate::text::{Delimiter, Mentioned};
use crate::{Attr, Block, Location, OpState, Result, Type, Values};

/// The name of a value, such as `%x#1`, whose type may come later. See [`OpParser::resolve`].
#[derive(Clone, Copy, Debug)]
pub struct UnresolvedOperand {
    /// The offset of the name in the source.
    pub(super) start: usize,
    pub(super) length: u32,
    pub(super) number: u32,
    pub(super) location: Location,
}

/// A short list of [`UnresolvedOperand`]s.
pub type UnresolvedOperands = SmallVec<[UnresolvedOperand; 4]>;

/// An argument of a region's entry block that is written before the region.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// Its type. If the type is not written beside the name, set this before reading the region.
    pub ty: Type,
    /// The dictionary of its attributes.
    pub attributes: Attr,
    pub(crate) name: Option<UnresolvedOperand>,
    pub(super) location: Option<WrittenLocation>,
}

/// A short list of [`Argument`]s.
pub type Arguments = SmallVec<[Argument; 4]>;

impl UnresolvedOperand {
    /// Where it is written.
    #[inline]
    pub fn location(self) -> Location {
        self.location
    }
}

impl Argument {
    /// The argument with this type.
    pub fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(super) fn name_of(&self, operand: UnresolvedOperand) -> &'a [u8] {
        &self.lexer.bytes[operand.start..][..operand.length as usize]
    }

    pub(crate) fn is_same_use(&self, left: UnresolvedOperand, right: UnresolvedOperand) -> bool {
        left.number == right.number && self.name_of(left) == self.name_of(right)
    }

    /// Consumes the next token, which is the name of a value.
    #[inline(always)]
    pub(super) fn value_name(&mut self) -> UnresolvedOperand {
        let name = UnresolvedOperand {
            start: self.token.start,
            length: (self.token.end - self.token.start) as u32,
            number: 0,
            location: self.location(),
        };
        self.bump();
        name
    }

    #[inline]
    pub(crate) fn value_use(&mut self) -> Result<UnresolvedOperand> {
        if !self.is(TokenKind::Percent) {
            return Err(self.error_expected("expected SSA operand"));
        }
        self.value_uses += 1;
        let mut operand = self.value_name();
        if self.is(TokenKind::Hash) {
            let number = self.text()[1..].parse();
            operand.number = number.map_err(|_| self.error("invalid SSA value result number"))?;
            self.bump();
        }
        self.mention(Mentioned::ValueUse(operand.number), operand.start);
        Ok(operand)
    }
}

impl OpParser<'_> {
    /// Whether the name of a value is next.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.is(TokenKind::Percent)
    }

    /// `%name` or `%name#number`.
    #[inline]
    pub fn operand(&mut self) -> Result<UnresolvedOperand> {
        self.value_use()
    }

    /// An operand, if one is next.
    #[inline]
    pub fn optional_operand(&mut self) -> Result<Option<UnresolvedOperand>> {
        self.at_operand().then(|| self.operand()).transpose()
    }

    /// Operands separated by commas. There may be none, even without brackets.
    #[inline]
    pub fn operand_list(&mut self, delimiter: Delimiter) -> Result<UnresolvedOperands> {
        let mut operands = UnresolvedOperands::new();
        if delimiter != Delimiter::None || self.at_operand() {
            self.comma_list_in(delimiter, " in operand list", |parser| {
                operands.push(parser.operand()?);
                Ok(())
            })?;
        }
        Ok(operands)
    }

    /// Exactly `count` operands separated by commas.
    pub fn operand_list_of(
        &mut self,
        count: usize,
        delimiter: Delimiter,
    ) -> Result<UnresolvedOperands> {
        if delimiter == Delimiter::None && count > 0 && !self.at_operand() {
            return Err(if self.at("(") || self.at("[") {
                self.parser.error("unexpected delimiter")
            } else {
                self.error_expected("expected operand")
            });
        }
        let start = self.location();
        let operands = self.operand_list(delimiter)?;
        if operands.len() != count {
            return Err(self.error_at(start, format_args!("expected {count} operands")));
        }
        Ok(operands)
    }

    /// Adds `operands`, which all have the type `ty`, to those of `state`.
    #[inline]
    pub fn resolve_all(
        &mut self,
        operands: &[UnresolvedOperand],
        ty: Type,
        state: &mut OpState,
    ) -> Result {
        for &operand in operands {
            state.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// Adds `operands`, each with its own type, to those of `state`. If their number is not that
    /// of the types, the error is at `location`.
    #[inline]
    pub fn resolve_each(
        &mut self,
        operands: &[UnresolvedOperand],
        types: &[Type],
        location: Location,
        state: &mut OpState,
    ) -> Result {
        if operands.len() != types.len() {
            let (operands, types) = (operands.len(), types.len());
            let message = format_args!(
                "number of operands and types do not match: got {operands} operands and {types} types"
            );
            return Err(self.error_at(location, message));
        }
        for (&operand, &ty) in operands.iter().zip(types) {
            state.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// `%name`, with an optional location. The caller sets the type.
    pub fn argument(&mut self) -> Result<Argument> {
        let name = self.argument_name()?;
        self.finish_argument(Some(name), Type::NONE, false)
    }

    /// `%name: type`, with an optional location.
    pub fn typed_argument(&mut self) -> Result<Argument> {
        self.named_argument(false)
    }

    /// `%name: type`, with optional attributes and an optional location.
    pub fn attributed_argument(&mut self) -> Result<Argument> {
        self.named_argument(true)
    }

    /// Arguments separated by commas, each read by `argument`, such as [`Self::typed_argument`].
    /// There may be none, even without brackets.
    pub fn argument_list(
        &mut self,
        delimiter: Delimiter,
        argument: fn(&mut Self) -> Result<Argument>,
    ) -> Result<Arguments> {
        let mut arguments = Arguments::new();
        if delimiter != Delimiter::None || self.at_operand() {
            self.comma_list_in(delimiter, " in argument list", |parser| {
                arguments.push(argument(parser)?);
                Ok(())
            })?;
        }
        Ok(arguments)
    }

    /// `(%argument = %operand, ...)`. The caller sets the types of the arguments.
    pub fn assignment_list(&mut self) -> Result<(Arguments, UnresolvedOperands)> {
        if !self.eat("(") {
            return Err(self.error("expected '('"));
        }
        let (mut arguments, mut operands) = (Arguments::new(), UnresolvedOperands::new());
        if !self.eat(")") {
            self.elements_until(")", |parser| {
                arguments.push(parser.argument()?);
                parser.expect("=")?;
                operands.push(parser.operand()?);
                Ok(())
            })?;
        }
        Ok((arguments, operands))
    }

    /// Whether the label of a block is next.
    pub fn at_successor(&self) -> bool {
        self.is(TokenKind::Caret)
    }

    /// `^label`.
    pub fn successor(&mut self) -> Result<Block> {
        if !self.at_successor() {
            return Err(self.error_expected("expected block name"));
        }
        Ok(self.use_label())
    }

    /// `^label` or `^label(%a, %b : type, type)`.
    pub fn successor_and_operands(&mut self) -> Result<(Block, Values)> {
        let (block, mut values) = (self.successor()?, Values::new());
        if !self.eat("(") {
            return Ok((block, values));
        }
        let operands = self.operand_list(Delimiter::None)?;
        if !operands.is_empty() {
            self.expect_or(":", "expected ':' in operand list")?;
            let types = self.type_list()?;
            if types.len() != operands.len() {
                let message =
                    format_args!("expected {} types to match operand list", operands.len());
                return Err(self.parser.error(message));
            }
            for (operand, ty) in operands.into_iter().zip(types) {
                values.push(self.resolve(operand, ty)?);
            }
        }
        self.expect(")")?;
        Ok((block, values))
    }

    pub(super) fn argument_name(&mut self) -> Result<UnresolvedOperand> {
        if !self.at_operand() {
            return Err(self.error_expected("expected SSA operand"));
        }
        let name = self.value_name();
        if self.is(TokenKind::Hash) {
            return Err(self
                .parser
                .error("result number not allowed in argument list"));
        }
        Ok(name)
    }

    fn named_argument(&mut self, allows_attributes: bool) -> Result<Argument> {
        let name = self.argument_name()?;
        self.expect(":")?;
        let ty = self.ty()?;
        self.finish_argument(Some(name), ty, allows_attributes)
    }

    /// Reads what may follow an argument's name and type.
    pub(crate) fn finish_argument(
        &mut self,
        name: Option<UnresolvedOperand>,
        ty: Type,
        allows_attributes: bool,
    ) -> Result<Argument> {
        let attributes = if allows_attributes {
            self.optional_dictionary()?
        } else {
            Attr::EMPTY_DICTIONARY
        };
        Ok(Argument {
            ty,
            attributes,
            name,
            location: self.written_location()?,
        })
    }
}
