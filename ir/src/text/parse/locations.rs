//! Locations: what stands between the parentheses of `loc(...)`.

use super::{Delimiter, Parser};
use crate::text::Mentioned;
use crate::text::lexer::TokenKind;
use crate::{Attr, AttrKind, Diagnostic, Location, LocationKind, Result};

/// The `loc(...)` after an op or a block argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrailingLocation {
    Known(Location),
    /// Pass it to [`Parser::resolve_location`] once the whole file is read.
    Deferred(DeferredLocation),
}

/// A use of a location alias that is not defined yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeferredLocation {
    /// Where the name starts and ends in the source.
    name: (usize, usize),
    used_at: Location,
}

impl Parser<'_> {
    /// `loc(...)`, if that is next.
    #[inline]
    pub(crate) fn trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        if self.eat("loc") {
            self.location_or_alias().map(Some)
        } else {
            Ok(None)
        }
    }

    fn location_or_alias(&mut self) -> Result<TrailingLocation> {
        self.expect_or("(", "expected '(' in location")?;
        let location = match self.spelling() {
            [b'#', name @ ..] if !name.contains(&b'.') => {
                let alias = DeferredLocation {
                    name: (self.token.start + 1, self.token.end),
                    used_at: self.location(),
                };
                self.mention_next(Mentioned::AliasUse);
                self.bump();
                match self.aliases.attr(name) {
                    Some(_) => TrailingLocation::Known(self.resolve_location(alias)?),
                    None => TrailingLocation::Deferred(alias),
                }
            }
            _ => TrailingLocation::Known(self.location_body()?),
        };
        self.expect_or(")", "expected ')' in location")?;
        Ok(location)
    }

    /// The location that the alias has been defined as.
    pub(crate) fn resolve_location(&self, alias: DeferredLocation) -> Result<Location> {
        let Some(attr) = self
            .aliases
            .attr(&self.lexer.bytes[alias.name.0..alias.name.1])
        else {
            return Err(Diagnostic::error(
                alias.used_at,
                "operation location alias was never defined",
            ));
        };
        match attr.kind(self.context) {
            AttrKind::Location(location) => Ok(*location),
            _ => {
                let found = attr.display(self.context);
                Err(Diagnostic::error(
                    alias.used_at,
                    format_args!("expected location, but found '{found}'"),
                ))
            }
        }
    }

    pub(super) fn location_body(&mut self) -> Result<Location> {
        self.nested(|parser| match parser.spelling() {
            [b'#', ..] => parser.aliased_location(),
            [b'"', ..] => parser.named_location(),
            _ if parser.eat("unknown") => Ok(Location::UNKNOWN),
            _ if parser.eat("callsite") => parser.call_site_location(),
            _ if parser.eat("fused") => parser.fused_location(),
            _ => Err(parser.error_expected("expected location instance")),
        })
    }

    fn aliased_location(&mut self) -> Result<Location> {
        let attr = self.extended_attr(None)?;
        match attr.kind(self.context) {
            AttrKind::Location(location) => Ok(*location),
            _ => Err(self.error(format_args!(
                "expected location attribute, but got{}",
                attr.display(self.context)
            ))),
        }
    }

    fn call_site_location(&mut self) -> Result<Location> {
        self.expect_or("(", "expected '(' in callsite location")?;
        let callee = self.location_body()?;
        self.expect_or("at", "expected 'at' in callsite location")?;
        let caller = self.location_body()?;
        self.expect_or(")", "expected ')' in callsite location")?;
        Ok(Location::call_site(self.context, callee, caller))
    }

    fn fused_location(&mut self) -> Result<Location> {
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attribute()?);
            self.expect_or(">", "expected '>' after fused location metadata")?;
        }
        let mut locations = Vec::new();
        self.comma_list_in(Delimiter::Square, " in fused location", |parser| {
            locations.push(parser.location_body()?);
            Ok(())
        })?;
        Ok(Location::fused(self.context, &locations, metadata))
    }

    fn named_location(&mut self) -> Result<Location> {
        let name = self.take_name();
        if self.eat(":") {
            return self.file_location(name);
        }
        let mut child = Location::UNKNOWN;
        if self.eat("(") {
            child = self.location_body()?;
            self.expect_or(")", "expected ')' after child location of NameLoc")?;
        }
        Ok(Location::new(
            self.context,
            LocationKind::Name { name, child },
        ))
    }

    fn file_location(&mut self, file: Attr) -> Result<Location> {
        let line = self.coordinate("line")?;
        if !self.eat(":") {
            return Ok(Location::file(file, line, 0));
        }
        let column = self.coordinate("column")?;
        if !self.eat("to") {
            return Ok(Location::file(file, line, column));
        }
        let end_line = if self.is(TokenKind::Integer) {
            self.coordinate("line")?
        } else {
            line
        };
        self.expect_or(
            ":",
            "expected either integer or `:` post `to` in FileLineColRange",
        )?;
        let end_column = self.coordinate("column")?;
        Ok(Location::new(
            self.context,
            LocationKind::Range {
                file,
                line,
                column,
                end_line,
                end_column,
            },
        ))
    }

    fn coordinate(&mut self, what: &str) -> Result<u32> {
        let Some(value) = self
            .unsigned_value()
            .and_then(|value| value.try_into().ok())
        else {
            return Err(self.error_expected(format_args!(
                "expected integer {what} number in FileLineColRange"
            )));
        };
        self.bump();
        Ok(value)
    }
}
