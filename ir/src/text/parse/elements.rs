//! `dense<...>` and `sparse<...>`.
//!
//! The type of the elements comes after them. So a literal is read twice: once for its shape, and
//! again, when the type is known, to write its elements straight into the attribute's bytes.

use super::literals::hex_bytes;
use super::numbers::{Literal, Scalar};
use super::{Delimiter, Parser};
use crate::text::lexer::{Lexer, Token, TokenKind};
use crate::{Attr, DYNAMIC, Diagnostic, Int, Location, Result, Shape, Signedness, Type, TypeKind};

/// What the first reading of a literal found.
struct Outline<'a> {
    /// The lexer and the token at its start.
    start: (Lexer<'a>, Token),
    /// Empty if the literal is not a list.
    shape: Shape,
    /// How many numbers and strings it has. A complex number counts twice.
    count: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn dense_elements(&mut self, ty: Option<Type>) -> Result<Attr> {
        let location = self.location();
        self.bump();
        self.expect_or("<", "expected '<' after 'dense'")?;
        let outline = if self.at(">") {
            self.empty_outline()
        } else {
            self.outline()?
        };
        self.expect(">")?;
        let (ty, shape, element) = self.elements_type(ty, location)?;
        self.elements(outline, ty, shape, element, location)
    }

    pub(super) fn sparse_elements(&mut self, ty: Option<Type>) -> Result<Attr> {
        let location = self.location();
        self.bump();
        self.expect_or("<", "Expected '<' after 'sparse'")?;
        let (indices, values) = if self.at(">") {
            (self.empty_outline(), self.empty_outline())
        } else {
            if self.is(TokenKind::String) {
                return Err(self.error("expected integer elements, but parsed a string"));
            }
            let indices = self.outline()?;
            self.expect(",")?;
            (indices, self.outline()?)
        };
        self.expect(">")?;
        let (ty, shape, element) = self.elements_type(ty, location)?;

        let rank = shape.len() as i64;
        let or_shape = |outline: &Outline, shape: &[i64]| -> Shape {
            if outline.shape.is_empty() {
                shape.into()
            } else {
                outline.shape.clone()
            }
        };
        let index_shape = or_shape(&indices, &[i64::from(indices.count > 0), rank]);
        let value_shape = or_shape(&values, &index_shape[..1]);
        let mut tensor = |outline: Outline<'a>, shape: &Shape, element| {
            let kind = TypeKind::Tensor {
                shape: shape.clone(),
                element,
                encoding: None,
            };
            let location = Location::file(self.file, outline.start.1.line, outline.start.1.column);
            self.elements(
                outline,
                Type::new(self.context, kind),
                shape,
                element,
                location,
            )
        };
        let indices = tensor(indices, &index_shape, Type::I64)?;
        let values = tensor(values, &value_shape, element)?;

        Attr::sparse(self.context, ty, indices, values)
            .map_err(|fault| Diagnostic::error(location, fault))
    }

    /// The `: type` after a literal unless `ty` gives it, with its shape and its element type.
    fn elements_type(
        &mut self,
        ty: Option<Type>,
        location: Location,
    ) -> Result<(Type, &'a [i64], Type)> {
        let ty = ty.map_or_else(|| self.colon_type(), Ok)?;
        let message = match ty.kind(self.context) {
            TypeKind::Tensor { shape, element, .. }
            | TypeKind::Vector { shape, element, .. }
            | TypeKind::MemRef { shape, element, .. }
                if !shape.contains(&DYNAMIC) =>
            {
                return Ok((ty, shape, *element));
            }
            _ if ty.is_shaped(self.context) => "elements literal type must have static shape",
            _ => "elements literal must be a shaped type",
        };
        Err(self.error_at(location, message))
    }

    fn empty_outline(&self) -> Outline<'a> {
        Outline {
            start: (self.lexer.clone(), self.token),
            shape: Shape::new(),
            count: 0,
        }
    }

    fn outline(&mut self) -> Result<Outline<'a>> {
        let mut outline = self.empty_outline();
        if self.at("[") {
            outline.shape = self.skim_list(&mut outline.count)?;
        } else {
            self.skim_element(&mut outline.count)?;
        }
        Ok(outline)
    }

    fn skim_list(&mut self, count: &mut usize) -> Result<Shape> {
        let (mut length, mut inner) = (0, Shape::new());
        self.enter()?;
        self.comma_list(Delimiter::Square, |parser| {
            let is_consistent = if parser.is(TokenKind::LeftSquare) {
                let shape = parser.skim_list(count)?;
                std::mem::replace(&mut inner, shape) == inner || length == 0
            } else {
                parser.skim_element(count)?;
                inner.is_empty()
            };
            if !is_consistent {
                return Err(parser.error(
                    "tensor literal is invalid; ranks are not consistent between elements",
                ));
            }
            length += 1;
            Ok(())
        })?;
        self.leave();
        inner.insert(0, length);
        Ok(inner)
    }

    fn skim_element(&mut self, count: &mut usize) -> Result {
        match self.token.kind {
            TokenKind::Integer | TokenKind::Float | TokenKind::String => {}
            TokenKind::Minus => {
                self.bump();
                if !self.is(TokenKind::Integer) && !self.is(TokenKind::Float) {
                    return Err(self.error("expected integer or floating point literal"));
                }
            }
            TokenKind::LeftParen => {
                return self.nested(|parser| {
                    parser.bump();
                    parser.skim_element(count)?;
                    parser.expect_or(",", "expected ',' between complex elements")?;
                    parser.skim_element(count)?;
                    parser.expect_or(")", "expected ')' after complex elements")
                });
            }
            _ if self.at("true") || self.at("false") => {}
            _ => return Err(self.error("expected element literal of primitive type")),
        }
        self.bump();
        *count += 1;
        Ok(())
    }

    /// Reads a literal for the second time, and comes back.
    fn elements(
        &mut self,
        outline: Outline<'a>,
        ty: Type,
        shape: &[i64],
        element: Type,
        location: Location,
    ) -> Result<Attr> {
        let after = (self.lexer.clone(), self.token, self.previous_end);
        (self.lexer, self.token) = outline.start.clone();
        let part = element.as_complex(self.context).unwrap_or(element);
        let length = shape
            .iter()
            .fold(1usize, |length, &size| length.saturating_mul(size as usize));
        let attr = match self.scalar(part) {
            Some(_) if self.is(TokenKind::String) => Some(self.hex_elements(ty, location)?),
            scalar => {
                self.check_outline(&outline, ty, shape, element, length)
                    .map_err(|message| Diagnostic::error(location, message))?;
                match scalar {
                    Some(scalar) => self.number_elements(ty, scalar, outline.count)?,
                    None => self.string_elements(ty, outline.count, location)?,
                }
            }
        };
        (self.lexer, self.token, self.previous_end) = after;
        attr.ok_or_else(|| {
            Diagnostic::error(
                location,
                format_args!("type '{}' has too many elements", ty.display(self.context)),
            )
        })
    }

    fn check_outline(
        &self,
        outline: &Outline,
        ty: Type,
        shape: &[i64],
        element: Type,
        length: usize,
    ) -> Result<(), String> {
        let (found, count) = (&outline.shape[..], outline.count);
        if !found.is_empty() && found != shape {
            return Err(format!(
                "inferred shape of elements literal ({found:?}) does not match type ({shape:?})"
            ));
        }
        if count == 0 && length != 0 {
            let ty = ty.display(self.context);
            return Err(format!(
                "parsed zero elements, but type ('{ty}') expected at least 1"
            ));
        }
        let parts = 1 + usize::from(matches!(element.kind(self.context), TypeKind::Complex(_)));
        let (whole, wanted) = if found.is_empty() {
            (element, parts)
        } else {
            (ty, length * parts)
        };
        if count != 0 && count != wanted {
            let whole = whole.display(self.context);
            return Err(format!(
                "parsed {count} elements, but type ('{whole}') expected {wanted} elements"
            ));
        }
        Ok(())
    }

    #[inline]
    fn skip_to_element(&mut self) {
        use TokenKind::*;
        while matches!(
            self.token.kind,
            Comma | LeftSquare | RightSquare | LeftParen | RightParen
        ) {
            self.bump();
        }
    }

    fn number_elements(&mut self, ty: Type, scalar: Scalar, count: usize) -> Result<Option<Attr>> {
        let mut data = Vec::new();
        for _ in 0..count {
            self.skip_to_element();
            let literal = self.literal();
            match scalar {
                Scalar::Float(kind) => literal.float(kind)?.write_le_bytes(&mut data),
                Scalar::Integer(width, signedness) => {
                    integer_element(&literal, width, signedness)?.write_le_bytes(&mut data)
                }
            }
        }
        Ok(Attr::dense(self.context, ty, data))
    }

    fn string_elements(
        &mut self,
        ty: Type,
        count: usize,
        location: Location,
    ) -> Result<Option<Attr>> {
        let mut strings = Vec::with_capacity(count);
        for _ in 0..count {
            self.skip_to_element();
            if !self.is(TokenKind::String) {
                self.eat("-");
                return Err(Diagnostic::error(
                    location,
                    format_args!("expected string token, got {}", self.text()),
                ));
            }
            strings.push(self.string_value().into());
            self.bump();
        }
        Ok(Attr::dense_strings(self.context, ty, strings))
    }

    /// `"0x..."`: the little-endian bytes of every element or of one, with booleans packed as bits.
    fn hex_elements(&mut self, ty: Type, location: Location) -> Result<Attr> {
        let data = hex_bytes(self.spelling()).ok_or_else(|| {
            self.error("expected string containing hex digits starting with `0x`")
        })?;
        Attr::dense_from_packed(self.context, ty, data).ok_or_else(|| {
            let ty = ty.display(self.context);
            Diagnostic::error(
                location,
                format_args!("elements hex data size is invalid for provided type: '{ty}'"),
            )
        })
    }
}

fn integer_element(literal: &Literal, width: u32, signedness: Signedness) -> Result<Int> {
    let fault = match literal.kind {
        _ if literal.negative && signedness == Signedness::Unsigned => {
            "expected unsigned integer elements, but parsed negative value"
        }
        TokenKind::Integer => match literal.integer(width, signedness) {
            Some(value) => return Ok(value),
            None => "integer constant out of range for type",
        },
        TokenKind::Float => "expected integer elements, but parsed floating-point",
        _ => match literal.boolean() {
            Some(value) if width == 1 => return Ok(Int::from_u64(1, value.into())),
            Some(_) => "expected i1 type for 'true' or 'false' values",
            None => "integer constant out of range for type",
        },
    };
    Err(literal.error(fault))
}
