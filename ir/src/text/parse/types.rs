//! Builtin types, and lists of types.

use smallvec::SmallVec;

use super::{Delimiter, Parser};
use crate::text::lexer::TokenKind;
use crate::types::validity;
use crate::{Attr, FloatKind, Location, Result, Shape, Signedness, Type, TypeKind, Types};

/// The longest spelling of a type that is remembered.
const MAX_KNOWN_SPELLING: usize = 96;
/// How many parts the aliases in a remembered type may stand for.
const MAX_KNOWN_EXPANSION: usize = 4 * MAX_KNOWN_SPELLING;
/// Down to this depth, no remembered type can pass the limit on nesting.
const MAX_KNOWN_DEPTH: usize = super::MAX_NESTING - MAX_KNOWN_SPELLING - MAX_KNOWN_EXPANSION;

impl<'a> Parser<'a> {
    /// A type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        if self.is(TokenKind::LeftParen) {
            self.mentioning(Self::function_type)
        } else {
            self.non_function_type()
        }
    }

    /// A type, if one is next.
    pub fn optional_type(&mut self) -> Result<Option<Type>> {
        self.at_type().then(|| self.ty()).transpose()
    }

    /// `: type`.
    #[inline]
    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// One or more types, separated by commas.
    pub fn type_list(&mut self) -> Result<Types> {
        self.delimited_types(Delimiter::None)
    }

    /// `-> type` or `-> (types)`.
    pub fn arrow_type_list(&mut self) -> Result<Types> {
        self.expect("->")?;
        self.result_types()
    }

    /// `-> type`, `-> (types)`, or nothing.
    pub fn optional_arrow_type_list(&mut self) -> Result<Types> {
        if self.eat("->") {
            self.result_types()
        } else {
            Ok(Types::new())
        }
    }

    /// The inputs and results of `(types) -> types`.
    pub fn functional_type(&mut self) -> Result<(Types, Types)> {
        let inputs = self.delimited_types(Delimiter::Paren)?;
        self.expect_or("->", "expected '->' in function type")?;
        Ok((inputs, self.result_types()?))
    }

    /// Whether the next token starts a type.
    pub(crate) fn at_type(&self) -> bool {
        match (self.token.kind, self.spelling()) {
            (TokenKind::LeftParen | TokenKind::Exclamation, _) => true,
            (
                TokenKind::Identifier,
                b"memref" | b"tensor" | b"vector" | b"complex" | b"tuple" | b"index" | b"none",
            ) => true,
            (TokenKind::Identifier, name) => {
                integer_name(name).is_some() || FloatKind::from_name(self.text()).is_some()
            }
            _ => false,
        }
    }

    fn delimited_types(&mut self, delimiter: Delimiter) -> Result<Types> {
        let mut types = Types::new();
        self.comma_list(delimiter, |parser| {
            types.push(parser.ty()?);
            Ok(())
        })?;
        Ok(types)
    }

    fn result_types(&mut self) -> Result<Types> {
        if self.is(TokenKind::LeftParen) {
            return self.delimited_types(Delimiter::Paren);
        }
        Ok(Types::from_slice(&[self.non_function_type()?]))
    }

    fn function_type(&mut self) -> Result<Type> {
        let (inputs, results) = self.nested(Self::functional_type)?;
        Ok(Type::new(
            self.context,
            TypeKind::Function { inputs, results },
        ))
    }

    fn non_function_type(&mut self) -> Result<Type> {
        self.mentioning(Self::named_type)
    }

    #[inline(always)]
    fn named_type(&mut self) -> Result<Type> {
        let ty = match self.spelling() {
            b"i1" => Type::I1,
            b"i8" => Type::I8,
            b"i16" => Type::I16,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"f16" => Type::F16,
            b"f32" => Type::F32,
            b"f64" => Type::F64,
            b"index" => Type::INDEX,
            b"none" => Type::NONE,
            b"memref" => return self.remembered(Self::memref_type),
            b"tensor" => return self.remembered(Self::tensor_type),
            b"vector" => return self.remembered(Self::vector_type),
            b"complex" => return self.remembered(Self::complex_type),
            b"tuple" => return self.remembered(Self::tuple_type),
            [b'!', ..] => return self.remembered(Self::extended_type),
            _ => return self.remembered(Self::scalar_type),
        };
        self.bump();
        Ok(ty)
    }

    /// Runs `parse`, unless the same spelling has been seen before.
    fn remembered(&mut self, parse: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        let start = self.token.start;
        let spelling = self
            .type_spelling()
            .filter(|_| self.depth <= MAX_KNOWN_DEPTH);
        if let Some(&ty) = spelling.and_then(|spelling| self.known_types.get(spelling)) {
            self.resume_at(start + spelling.map_or(0, <[u8]>::len));
            return Ok(ty);
        }
        let expanded = self.aliases.expanded;
        let ty = self.nested(parse)?;
        // A type with a large alias in it must count towards the limits each time it is used.
        // An editor must hear of every alias.
        if let Some(spelling) = spelling
            && self.mentions.is_none()
            && self.previous_end == start + spelling.len()
            && self.aliases.expanded - expanded <= MAX_KNOWN_EXPANSION
        {
            self.known_types.insert(spelling, ty);
        }
        Ok(ty)
    }

    /// The next token with the angle brackets that touch it, if they are short and on one line.
    #[inline]
    fn type_spelling(&self) -> Option<&'a [u8]> {
        let bytes = self.lexer.bytes;
        let (start, mut end) = (self.token.start, self.token.end);
        if self.lexer.at(end) != b'<' {
            return Some(self.spelling());
        }
        let limit = bytes.len().min(start + MAX_KNOWN_SPELLING);
        let mut open = 0;
        while end < limit {
            match bytes[end] {
                b'<' => open += 1,
                b'>' if bytes[end - 1] == b'-' => {}
                b'>' if open == 1 => return Some(&bytes[start..=end]),
                b'>' => open -= 1,
                b'\n' => break,
                _ => {}
            }
            end += 1;
        }
        None
    }

    fn scalar_type(&mut self) -> Result<Type> {
        let kind = if let Some((signedness, digits)) = integer_name(self.spelling()) {
            let width = String::from_utf8_lossy(digits).parse();
            let width: u32 = width.map_err(|_| self.error("invalid integer width"))?;
            validity::check_width(width).map_err(|fault| self.error(fault))?;
            TypeKind::Integer { width, signedness }
        } else if let Some(kind) = FloatKind::from_name(self.text()) {
            TypeKind::Float(kind)
        } else {
            return Err(
                self.with_modern_spelling(self.error_expected("expected non-function type"))
            );
        };
        self.bump();
        Ok(Type::new(self.context, kind))
    }

    fn complex_type(&mut self) -> Result<Type> {
        self.bump();
        self.expect_or("<", "expected '<' in complex type")?;
        let location = self.location();
        let element = self.ty()?;
        self.expect_or(">", "expected '>' in complex type")?;
        self.require(validity::check_complex(self.context, element), location)?;
        Ok(Type::new(self.context, TypeKind::Complex(element)))
    }

    fn tuple_type(&mut self) -> Result<Type> {
        self.bump();
        self.expect_or("<", "expected '<' in tuple type")?;
        let elements = if self.at(">") {
            Types::new()
        } else {
            self.type_list()?
        };
        self.expect_or(">", "expected '>' in tuple type")?;
        Ok(Type::new(self.context, TypeKind::Tuple(elements)))
    }

    fn vector_type(&mut self) -> Result<Type> {
        let location = self.location();
        self.bump();
        self.expect_or("<", "expected '<' in vector type")?;
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::new());
        while self.is(TokenKind::Integer) || self.at("[") {
            let bracketed = self.eat("[");
            if self.at("?") {
                return Err(self.error("invalid dimension"));
            }
            shape.push(self.dimension()?);
            scalable.push(bracketed);
            if bracketed {
                self.expect_or("]", "missing ']' closing scalable dimension")?;
            }
            self.dimension_separator()?;
        }
        let element = self.ty()?;
        self.expect_or(">", "expected '>' in vector type")?;
        self.require(
            validity::check_vector(self.context, &shape, element),
            location,
        )?;
        Ok(Type::new(
            self.context,
            TypeKind::Vector {
                shape,
                scalable,
                element,
            },
        ))
    }

    /// The fault in `verdict`, as an error at `location`.
    fn require(&self, verdict: Result<(), String>, location: Location) -> Result {
        verdict.map_err(|fault| self.error_at(location, fault))
    }

    /// A dimension list, or `None` for `*x`.
    fn shape_or_unranked(&mut self) -> Result<Option<Shape>> {
        if self.eat("*") {
            return self.dimension_separator().map(|()| None);
        }
        self.dimension_list().map(Some)
    }

    fn tensor_type(&mut self) -> Result<Type> {
        self.bump();
        self.expect_or("<", "expected '<' in tensor type")?;
        let shape = self.shape_or_unranked()?;
        let location = self.location();
        let element = self.ty()?;
        let encoding = if self.eat(",") {
            self.optional_attribute()?
        } else {
            None
        };
        self.expect_or(">", "expected '>' in tensor type")?;
        self.require(
            validity::check_tensor_element(self.context, element),
            location,
        )?;
        let kind = match shape {
            Some(shape) => TypeKind::Tensor {
                shape,
                element,
                encoding,
            },
            None if encoding.is_none() => TypeKind::UnrankedTensor(element),
            None => return Err(self.error("cannot apply encoding to unranked tensor")),
        };
        Ok(Type::new(self.context, kind))
    }

    fn memref_type(&mut self) -> Result<Type> {
        let location = self.location();
        self.bump();
        self.expect_or("<", "expected '<' in memref type")?;
        let shape = self.shape_or_unranked()?;
        let element_location = self.location();
        let element = self.ty()?;
        let verdict = validity::check_memref_element(self.context, element);
        self.require(verdict, element_location)?;
        let (layout, space) = self.layout_and_space(shape.is_some())?;
        let kind = match shape {
            Some(shape) => TypeKind::MemRef {
                shape,
                element,
                layout,
                space,
            },
            None => TypeKind::UnrankedMemRef { element, space },
        };
        self.require(kind.check(self.context), location)?;
        Ok(Type::new(self.context, kind))
    }

    /// The rest of a memref type after its element type.
    fn layout_and_space(&mut self, ranked: bool) -> Result<(Option<Attr>, Option<Attr>)> {
        let (mut layout, mut space) = (None, None);
        if self.eat(">") {
            return Ok((layout, space));
        }
        self.expect_or(",", "expected ',' or '>' in memref type")?;
        if self.at(">") {
            return Err(self.error_expected("expected list element"));
        }
        self.comma_list_until(">", |parser| {
            let attr = parser.attribute()?;
            let is_layout = validity::is_layout(parser.context, attr);
            let fault = match (is_layout, space.is_some()) {
                (true, _) if !ranked => "cannot have affine map for unranked memref type",
                (true, true) => "expected memory space to be last in memref type",
                (false, true) => "multiple memory spaces specified in memref type",
                (_, false) => {
                    *(if is_layout { &mut layout } else { &mut space }) = Some(attr);
                    return Ok(());
                }
            };
            Err(parser.error(fault))
        })?;
        Ok((layout, space))
    }
}

/// The signedness and the width's digits, if `name` is spelled like an integer type.
fn integer_name(name: &[u8]) -> Option<(Signedness, &[u8])> {
    let (signedness, digits) = match name {
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((signedness, digits))
}
