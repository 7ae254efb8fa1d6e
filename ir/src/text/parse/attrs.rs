//! Attributes: the choice among their kinds, and the kinds that hold no numbers.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Delimiter, Parser};
use crate::text::Mentioned;
use crate::text::lexer::TokenKind;
use crate::{Attr, AttrKind, DYNAMIC, Diagnostic, NamedAttr, Result, Shape, Type};

/// Up to this many keys, a linear search finds a repeated one sooner than a set does.
const FEW_KEYS: usize = 16;

impl Parser<'_> {
    /// An attribute.
    pub fn attribute(&mut self) -> Result<Attr> {
        self.attribute_with(None)
    }

    /// An attribute whose type is known to be `ty`, and so is not written.
    pub fn attribute_of_type(&mut self, ty: Type) -> Result<Attr> {
        self.attribute_with(Some(ty))
    }

    /// An attribute, if one is next.
    pub fn optional_attribute(&mut self) -> Result<Option<Attr>> {
        self.at_attribute().then(|| self.attribute()).transpose()
    }

    /// The entries of `{name = value, ...}` in written order; none if no `{` is next.
    #[inline]
    pub fn attr_dict(&mut self) -> Result<Vec<NamedAttr>> {
        let mut entries = Vec::new();
        if self.at("{") {
            self.dictionary_entries(|entry| entries.push(entry))?;
        }
        Ok(entries)
    }

    /// The entries of `attributes {name = value, ...}`; none if that keyword is not next.
    pub fn attr_dict_with_keyword(&mut self) -> Result<Vec<NamedAttr>> {
        let mut entries = Vec::new();
        if self.eat("attributes") {
            self.dictionary_entries(|entry| entries.push(entry))?;
        }
        Ok(entries)
    }

    /// Whether the next token starts an attribute. As in MLIR, `array`, `strided` and `distinct`
    /// do not count, and stay free to be an op's keywords.
    pub(crate) fn at_attribute(&self) -> bool {
        use TokenKind::*;
        matches!(
            self.token.kind,
            Symbol | Float | Integer | Hash | LeftBrace | LeftSquare | Minus | String
        ) || matches!(
            self.spelling(),
            b"affine_map"
                | b"affine_set"
                | b"dense"
                | b"dense_resource"
                | b"false"
                | b"loc"
                | b"sparse"
                | b"true"
                | b"unit"
        ) || self.at_type()
    }

    /// An attribute, which is followed by its type unless `ty` gives that.
    pub(crate) fn attribute_with(&mut self, ty: Option<Type>) -> Result<Attr> {
        let parse = |parser: &mut Self| match parser.token.kind {
            TokenKind::Integer | TokenKind::Float | TokenKind::Minus => parser.number_attr(ty),
            TokenKind::String => parser.string_attr(ty),
            TokenKind::Symbol => parser.symbol_ref(),
            TokenKind::Hash => parser.extended_attr(ty),
            TokenKind::LeftSquare => parser.array(),
            TokenKind::LeftBrace => parser.dictionary(),
            _ => parser.keyword_attr(ty),
        };
        self.mentioning(|parser| parser.nested(parse))
    }

    /// Reads `{name = value, ...}`, and gives `add` each entry.
    pub(crate) fn dictionary_entries(&mut self, mut add: impl FnMut(NamedAttr)) -> Result {
        let mut few = SmallVec::<[Attr; FEW_KEYS]>::new();
        let mut more = FxHashSet::default();
        self.comma_list_in(Delimiter::Brace, " in attribute dictionary", |parser| {
            if !parser.is(TokenKind::Identifier) && !parser.is(TokenKind::String) {
                return Err(parser.error_expected("expected attribute name"));
            }
            if parser.spelling() == b"\"\"" {
                return Err(parser.error("expected valid attribute name"));
            }
            let location = parser.location();
            let name = parser.take_name();
            if few.contains(&name) || few.len() == FEW_KEYS && !more.insert(name) {
                let key =
                    String::from_utf8_lossy(name.as_bytes(parser.context).unwrap_or_default());
                return Err(Diagnostic::error(
                    location,
                    format_args!("duplicate key '{key}' in dictionary attribute"),
                ));
            }
            if few.len() < FEW_KEYS {
                few.push(name);
            }
            let value = if parser.eat("=") {
                parser.attribute()?
            } else {
                Attr::UNIT
            };
            add(NamedAttr { name, value });
            Ok(())
        })
    }

    /// Adds today's spelling to `error`, if the next token is one that only older MLIR knew.
    pub(super) fn with_modern_spelling(&self, error: Diagnostic) -> Diagnostic {
        let advice = match self.spelling() {
            b"type" => "a type alias is now written without 'type', as in '!name = i32'",
            b"offset" | b"strides" => {
                "a strided layout is now written 'strided<[4, 1], offset: ?>'"
            }
            b"opaque" => {
                "'opaque<...>' is now written 'dense_resource<name>', or 'dense<\"0x...\">' with the data in place"
            }
            _ => return error,
        };
        error.with_hint(self.location(), advice)
    }

    fn keyword_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let constant = match self.spelling() {
            b"true" => Attr::TRUE,
            b"false" => Attr::FALSE,
            b"unit" => Attr::UNIT,
            b"loc" => return self.location_attr(),
            b"strided" => return self.strided_layout(),
            b"affine_map" | b"affine_set" => return self.affine_attr(),
            b"array" => return self.dense_array(),
            b"dense" => return self.dense_elements(ty),
            b"dense_resource" => return self.dense_resource(ty),
            b"distinct" => return self.distinct_attr(ty),
            b"sparse" => return self.sparse_elements(ty),
            _ if self.at_type() => return Ok(Attr::of_type(self.context, self.ty()?)),
            _ => {
                return Err(
                    self.with_modern_spelling(self.error_expected("expected attribute value"))
                );
            }
        };
        self.bump();
        Ok(constant)
    }

    fn string_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let text = self.string_value();
        let plain = self.take_name();
        let ty = if ty.is_none() && self.eat(":") {
            Some(self.ty()?)
        } else {
            ty
        };
        if ty.is_none_or(|ty| ty == Type::NONE) {
            return Ok(plain);
        }
        let bytes = SmallVec::from_slice(&text);
        Ok(Attr::new(self.context, AttrKind::String { bytes, ty }))
    }

    fn symbol_ref(&mut self) -> Result<Attr> {
        let mut names = SmallVec::from_slice(&[self.take_symbol()]);
        while self.at(":") && self.lexer.clone().next_token().kind == TokenKind::Colon {
            self.bump();
            self.bump();
            let name = self.optional_symbol_name();
            names.push(
                name.ok_or_else(|| self.error("expected nested symbol reference identifier"))?,
            );
            self.mention_at(Mentioned::NestedSymbol, 0..0);
        }
        Ok(Attr::new(self.context, AttrKind::SymbolRef(names)))
    }

    fn array(&mut self) -> Result<Attr> {
        self.bump();
        let mut elements = SmallVec::new();
        self.comma_list_until("]", |parser| {
            elements.push(parser.attribute()?);
            Ok(())
        })?;
        Ok(Attr::new(self.context, AttrKind::Array(elements)))
    }

    fn dictionary(&mut self) -> Result<Attr> {
        let mut entries = SmallVec::<[NamedAttr; 4]>::new();
        self.dictionary_entries(|entry| entries.push(entry))?;
        Ok(Attr::dictionary(self.context, entries))
    }

    fn location_attr(&mut self) -> Result<Attr> {
        self.bump();
        self.expect_or("(", "expected '(' in inline location")?;
        let location = self.location_body()?;
        self.expect_or(")", "expected ')' in inline location")?;
        Ok(Attr::new(self.context, AttrKind::Location(location)))
    }

    fn strided_layout(&mut self) -> Result<Attr> {
        self.bump();
        self.expect_or("<", "expected '<' after 'strided'")?;
        let mut strides = Shape::new();
        self.comma_list(Delimiter::Square, |parser| {
            strides.push(parser.stride()?);
            Ok(())
        })?;
        let mut offset = 0;
        if !self.eat(">") {
            self.expect(",")?;
            self.expect_or("offset", "expected 'offset' after comma")?;
            self.expect_or(":", "expected ':' after 'offset'")?;
            offset = self.stride()?;
            self.expect(">")?;
        }
        Ok(Attr::new(
            self.context,
            AttrKind::Strided { offset, strides },
        ))
    }

    fn stride(&mut self) -> Result<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        let location = self.location();
        let sign = if self.eat("-") { -1 } else { 1 };
        let Some(value) = self.signed_value() else {
            return Err(self.error_at(location, "expected a 64-bit signed integer or '?'"));
        };
        self.bump();
        Ok(sign * value)
    }
}
