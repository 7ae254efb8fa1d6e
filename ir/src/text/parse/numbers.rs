//! Integer and float literals, as attributes and as elements of `array<...>`.

use super::Parser;
use crate::text::lexer::TokenKind;
use crate::{
    Attr, AttrKind, Diagnostic, Float, FloatKind, Int, Location, Result, Signedness, Type, TypeKind,
};

/// A token that should be a number, and whether a `-` came before it.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    pub(super) kind: TokenKind,
    pub(super) text: &'a [u8],
    pub(super) negative: bool,
    pub(super) location: Location,
}

/// A type of number.
#[derive(Clone, Copy)]
pub(super) enum Scalar {
    Integer(u32, Signedness),
    Float(FloatKind),
}

impl Literal<'_> {
    #[cold]
    pub(super) fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.location, message)
    }

    /// The value of `true` or `false`.
    pub(super) fn boolean(&self) -> Option<bool> {
        match self.text {
            b"true" => Some(true),
            b"false" => Some(false),
            _ => None,
        }
    }

    /// The value of an integer token, if it fits. As in MLIR, `-0` never does.
    pub(super) fn integer(&self, width: u32, signedness: Signedness) -> Option<Int> {
        let magnitude = self.magnitude(width)?;
        if self.negative {
            return Some(-&magnitude).filter(Int::is_negative);
        }
        Some(magnitude).filter(|value| signedness != Signedness::Signed || !value.is_negative())
    }

    /// The value of a decimal float, or of a float's bits in hexadecimal.
    pub(super) fn float(&self, kind: FloatKind) -> Result<Float> {
        match self.kind {
            TokenKind::Float => std::str::from_utf8(self.text)
                .ok()
                .and_then(|text| Float::from_signed_decimal(kind, self.negative, text))
                .ok_or_else(|| self.error("expected floating point literal")),
            TokenKind::Integer if !self.text.starts_with(b"0x") => Err(self
                .error("unexpected decimal integer literal for a floating point value")
                .with_note(
                    self.location,
                    "add a trailing dot to make the literal a float",
                )),
            TokenKind::Integer if self.negative => {
                Err(self.error("hexadecimal float literal should not have a leading minus"))
            }
            TokenKind::Integer => match self.magnitude(kind.width()) {
                Some(bits) => Ok(Float::from_int_bits(kind, &bits)),
                None => Err(self.error("hexadecimal float constant out of range for type")),
            },
            _ => Err(self.error("expected floating point literal")),
        }
    }

    /// The digits as an unsigned number, if that fits in `width` bits.
    fn magnitude(&self, width: u32) -> Option<Int> {
        let (digits, radix) = match self.text {
            [b'0', b'x', digits @ ..] => (digits, 16),
            digits => (digits, 10),
        };
        Int::from_digits(width, digits, radix)
    }
}

impl<'a> Parser<'a> {
    /// A float, in decimal or as the hexadecimal bits of an `f64`.
    pub fn float(&mut self) -> Result<f64> {
        Ok(self.valid_literal()?.float(FloatKind::F64)?.to_f64())
    }

    /// An integer that fits in `width` bits, as a signed or as an unsigned number.
    pub fn integer_of_width(&mut self, width: u32) -> Result<Int> {
        let literal = self.valid_literal()?;
        if literal.kind != TokenKind::Integer {
            return Err(self.error_at(literal.location, "expected integer value"));
        }
        let value = literal.integer(width, Signedness::Signless);
        value.ok_or_else(|| self.error_at(literal.location, "integer value too large"))
    }

    /// Consumes an optional `-` and the token after it.
    #[inline]
    pub(super) fn literal(&mut self) -> Literal<'a> {
        let negative = self.eat("-");
        let kind = self.token.kind;
        let literal = Literal {
            kind,
            text: self.spelling(),
            negative,
            location: self.location(),
        };
        self.bump();
        literal
    }

    /// [`Self::literal`], for text in which the lexer has not been seen to succeed.
    fn valid_literal(&mut self) -> Result<Literal<'a>> {
        let literal = self.literal();
        match literal.kind {
            TokenKind::Invalid => Err(self.error("expected a number")),
            _ => Ok(literal),
        }
    }

    /// What kind of number `ty` is. An `index` is read as a signed 64-bit integer.
    pub(super) fn scalar(&self, ty: Type) -> Option<Scalar> {
        match *ty.kind(self.context) {
            TypeKind::Integer { width, signedness } => Some(Scalar::Integer(width, signedness)),
            TypeKind::Index => Some(Scalar::Integer(64, Signedness::Signed)),
            TypeKind::Float(kind) => Some(Scalar::Float(kind)),
            _ => None,
        }
    }

    /// An integer or a float, with its type unless `ty` gives that.
    pub(super) fn number_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let negative = self.eat("-");
        if !self.is(TokenKind::Integer) && !self.is(TokenKind::Float) {
            return Err(self.error_expected("expected constant integer or floating point value"));
        }
        let literal = Literal {
            negative,
            ..self.literal()
        };
        let is_float = literal.kind == TokenKind::Float;
        let ty = match ty {
            Some(ty) => ty,
            None if self.eat(":") => self.ty()?,
            None if is_float => Type::F64,
            None => Type::I64,
        };
        let kind = match self.scalar(ty) {
            Some(Scalar::Float(kind)) => AttrKind::Float {
                value: literal.float(kind)?,
                ty,
            },
            _ if is_float => {
                return Err(self.error("floating point value not valid for specified type"));
            }
            None => return Err(literal.error("integer literal not valid for specified type")),
            Some(Scalar::Integer(_, Signedness::Unsigned)) if negative => {
                return Err(
                    literal.error("negative integer literal not valid for unsigned integer type")
                );
            }
            Some(Scalar::Integer(width, signedness)) => match literal.integer(width, signedness) {
                Some(value) => AttrKind::Integer { value, ty },
                None => return Err(literal.error("integer constant out of range for attribute")),
            },
        };
        Ok(Attr::new(self.context, kind))
    }

    /// `array<i32: 1, 2>`.
    pub(super) fn dense_array(&mut self) -> Result<Attr> {
        self.bump();
        self.expect_or("<", "expected '<' after 'array'")?;
        let location = self.location();
        let element = self.ty()?;
        let Some(scalar) = self.scalar(element) else {
            let found = element.display(self.context);
            return Err(self.error_at(
                location,
                format_args!("expected integer or float type, got: '{found}'"),
            ));
        };
        if crate::DenseArray::element_size(self.context, element).is_none() {
            return Err(self.error_at(location, "element type bitwidth must be a multiple of 8"));
        }
        let mut data = Vec::new();
        if !self.eat(">") {
            self.expect_or(":", "expected ':' after dense array type")?;
            self.comma_list(super::Delimiter::None, |parser| {
                parser.array_element(scalar, &mut data)
            })?;
            self.expect_or(">", "expected '>' to close an array attribute")?;
        }
        Ok(Attr::dense_array(self.context, element, &data))
    }

    /// `[1, 2]`, as a dense array of `element`s.
    pub(crate) fn bracketed_dense_array(&mut self, element: Type) -> Result<Attr> {
        let scalar = self.scalar(element);
        let scalar = scalar.ok_or_else(|| self.error("expected an array of integers or floats"))?;
        let mut data = Vec::new();
        self.comma_list(super::Delimiter::Square, |parser| {
            parser.array_element(scalar, &mut data)
        })?;
        Ok(Attr::dense_array(self.context, element, &data))
    }

    fn array_element(&mut self, scalar: Scalar, data: &mut Vec<u8>) -> Result {
        let literal = self.valid_literal()?;
        let value = match (scalar, literal.boolean()) {
            (Scalar::Float(kind), _) => literal.float(kind)?.to_int_bits(),
            (Scalar::Integer(1, _), Some(value)) => Int::from_u64(1, value.into()),
            (_, Some(_)) => {
                return Err(literal.error("expected i1 type for 'true' or 'false' values"));
            }
            _ if literal.kind != TokenKind::Integer => {
                return Err(self.error_at(literal.location, "expected integer literal"));
            }
            (Scalar::Integer(1, _), None) => {
                return Err(literal.error("expected 'true' or 'false' values for i1 type"));
            }
            (Scalar::Integer(width, signedness), None) => literal
                .integer(width, signedness)
                .ok_or_else(|| self.error("integer constant out of range"))?,
        };
        value.write_le_bytes(data);
        Ok(())
    }
}
