//! The parser of ops: its state, and what custom syntax can ask of it.
//!
//! As in MLIR, an error that an op's own syntax finds starts with `custom op 'name'`, while one
//! about punctuation, a type or an attribute does not.

mod ahead;
mod attributes;
mod file;
mod names;
mod operands;
mod operation;
mod outline;
mod recovery;
mod regions;
mod scopes;
mod stencils;
mod unknown;

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

pub(crate) use attributes::store_generic_attributes;
pub use file::{ParseOptions, parse_source, parse_with_mentions, parse_with_recovery};
pub use operands::{Argument, Arguments, UnresolvedOperand, UnresolvedOperands};

use crate::text::lexer::TokenKind;
use crate::text::parse::DeferredLocation;
use crate::text::{Delimiter, Parser};
use crate::{Attr, Block, Diagnostic, Ir, Location, Op, OpKind, Result};

/// Reads the parts of an op. It dereferences to the [`Parser`] of types and attributes.
pub struct OpParser<'a> {
    parser: Parser<'a>,
    ir: &'a mut Ir,
    values: scopes::ValueScopes<'a>,
    /// The labels of the innermost region.
    labels: scopes::Labels<'a>,
    current: CurrentOp,
    /// The kinds of generic ops by their quoted name.
    quoted_kinds: FxHashMap<&'a [u8], OpKind>,
    stencils: Option<Box<stencils::Stencils>>,
    /// Present while an op is read that may become a stencil.
    resolved: Option<stencils::Resolved>,
    /// Uses of location aliases that are defined further down, and what each one locates.
    deferred: Vec<(DeferredLocation, Option<Located>)>,
    /// How many bytes have been read ahead in vain.
    wasted: usize,
    /// Present if the parser reads on after an error.
    recovery: Option<recovery::Recovery>,
}

/// The innermost op that is being read in its own syntax.
#[derive(Clone, Copy)]
struct CurrentOp {
    name: &'static str,
    location: Location,
    default_dialect: &'static str,
}

/// Something that has a location.
#[derive(Clone, Copy)]
enum Located {
    Op(Op),
    Argument(Block, usize),
}

/// A `loc(...)` that was read.
#[derive(Clone, Copy, Debug)]
enum WrittenLocation {
    Known(Location),
    /// An index into [`OpParser::deferred`].
    Deferred(usize),
}

impl<'a> OpParser<'a> {
    fn new(
        parser: Parser<'a>,
        ir: &'a mut Ir,
        values: scopes::ValueScopes<'a>,
        current: CurrentOp,
    ) -> Self {
        Self {
            parser,
            ir,
            values,
            labels: Default::default(),
            current,
            quoted_kinds: Default::default(),
            stencils: None,
            resolved: None,
            deferred: Vec::new(),
            wasted: 0,
            recovery: None,
        }
    }

    /// The arena that receives what is read.
    #[inline]
    pub fn ir(&mut self) -> &mut Ir {
        self.ir
    }

    /// The position of the op's name.
    #[inline]
    pub fn name_location(&self) -> Location {
        self.current.location
    }

    /// An error in the op's syntax, at the next token.
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.blame(self.parser.error(message))
    }

    /// An error in the op's syntax, at `location`.
    #[cold]
    pub fn error_at(&self, location: Location, message: impl Display) -> Diagnostic {
        self.blame(self.parser.error_at(location, message))
    }

    /// Consumes this punctuation or keyword.
    #[inline(always)]
    pub fn expect(&mut self, spelling: &str) -> Result {
        let result = self.parser.expect(spelling);
        match TokenKind::punctuation(spelling) {
            Some(_) => result,
            None => result.map_err(|error| self.blame(error)),
        }
    }

    /// An identifier.
    pub fn keyword(&mut self) -> Result<&'a str> {
        self.parser.keyword().map_err(|error| self.blame(error))
    }

    /// An identifier, or a string in quotes.
    pub fn keyword_or_string(&mut self) -> Result<String> {
        self.parser
            .keyword_or_string()
            .map_err(|error| self.blame(error))
    }

    /// An integer that fits in `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.parser.integer().map_err(|error| self.blame(error))
    }

    /// A string in quotes, which must be UTF-8.
    pub fn string(&mut self) -> Result<String> {
        self.parser.string().map_err(|error| self.blame(error))
    }

    /// `@name`, as a string attribute.
    pub fn symbol_name(&mut self) -> Result<Attr> {
        self.parser.symbol_name().map_err(|error| self.blame(error))
    }

    /// A list whose elements are separated by commas, each read by `element`.
    #[inline]
    pub fn comma_list(
        &mut self,
        delimiter: Delimiter,
        element: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        self.comma_list_in(delimiter, "", element)
    }

    /// [`Self::comma_list`], with a `place` such as " in operand list" at the end of its messages.
    #[inline(always)]
    #[doc(hidden)]
    pub fn comma_list_in(
        &mut self,
        delimiter: Delimiter,
        place: &str,
        element: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        Parser::comma_list_through(self, |outer| &mut outer.parser, delimiter, place, element)
    }

    /// At least one element, and then the punctuation `close`.
    fn elements_until(&mut self, close: &str, element: impl FnMut(&mut Self) -> Result) -> Result {
        self.comma_list(Delimiter::None, element)?;
        if self.eat(close) {
            return Ok(());
        }
        Err(self.error_expected(format_args!("expected ',' or '{close}'")))
    }

    /// Names the op in `error`, unless the fault lies in a malformed token.
    #[cold]
    pub(crate) fn blame(&self, error: Diagnostic) -> Diagnostic {
        if self.is(TokenKind::Invalid) {
            return error;
        }
        error.with_prefix(format_args!("custom op '{}' ", self.current.name))
    }
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline(always)]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}
