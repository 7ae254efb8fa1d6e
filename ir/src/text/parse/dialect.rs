//! Types and attributes of dialects: `!dialect.name<body>`, `!dialect<name body>`, and `#` alike.

use std::ops::Range;

use super::Parser;
use super::kept::is_in_name;
use crate::decl::{DialectDecl, ParametricDecl, ParametricSyntax};
use crate::signatures::VerifyParametersFn;
use crate::text::Mentioned;
use crate::text::lexer::{Lexer, TokenKind, is_identifier};
use crate::{Attr, AttrKind, Diagnostic, Location, Parameter, Parametric, Result, Type, TypeKind};

const UNREGISTERED: &str = "created with unregistered dialect. If this is intended, please call \
    allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the \
    MLIR opt tool used";

/// A dialect's type or attribute whose extent is known, but whose body has not been parsed.
struct DialectSymbol<'a> {
    dialect: &'a str,
    /// The mnemonic and what follows it.
    body: Range<usize>,
    location: Location,
    /// The lexer as it was on the symbol's first line.
    lexer: Lexer<'a>,
}

impl<'a> Parser<'a> {
    /// A type that starts with `!`.
    pub(super) fn extended_type(&mut self) -> Result<Type> {
        let name = &self.spelling()[1..];
        let Some(symbol) = self.dialect_symbol()? else {
            return self.type_alias(name);
        };
        let context = self.context;
        if self.is_undeclared(
            &symbol,
            |it| it.has_other_types,
            |name| context.type_decl(name),
        ) {
            let (dialect, text) = (
                symbol.dialect.into(),
                self.kept_text(symbol.body)?.into_bytes().into(),
            );
            return Ok(Type::new(context, TypeKind::Opaque { dialect, text }));
        }
        if context.has_dialect(symbol.dialect) {
            let (parametric, location) =
                self.declared(symbol, "type", None, |name| context.type_decl(name))?;
            return self.verified_type(parametric, location);
        }
        let text = self.opaque_text(&symbol)?;
        let dialect = symbol.dialect;
        if !context.allows_unregistered() {
            let text = String::from_utf8_lossy(text);
            return Err(self.unregistered(&symbol, format!("`!\"{dialect}\"<\"{text}\">` type")));
        }
        Ok(Type::new(
            context,
            TypeKind::Opaque {
                dialect: dialect.into(),
                text: text.into(),
            },
        ))
    }

    /// An attribute that starts with `#`.
    pub(super) fn extended_attr(&mut self, expected: Option<Type>) -> Result<Attr> {
        let name = &self.spelling()[1..];
        let attr = match self.dialect_symbol()? {
            None => self.attr_alias(name)?,
            Some(symbol) => self.dialect_attr(symbol, expected)?,
        };
        if let Some(expected) = expected
            && let Some(found) = attr.ty(self.context)
            && found != expected
        {
            let (expected, found) = (expected.display(self.context), found.display(self.context));
            return Err(self.error(format_args!(
                "attribute type different than expected: expected '{expected}', but got '{found}'"
            )));
        }
        Ok(attr)
    }

    /// The dialect type, if its declaration's verifier accepts it.
    pub(crate) fn verified_type(&self, parametric: Parametric, location: Location) -> Result<Type> {
        let verifier = parametric.decl.verifier.and_then(|hook| hook.get());
        let ty = Type::new(self.context, TypeKind::Dialect(parametric));
        if let Some(VerifyParametersFn::Type(verify)) = verifier {
            verify(self.context, ty).map_err(|message| Diagnostic::error(location, message))?;
        }
        Ok(ty)
    }

    /// The dialect attribute, if its declaration's verifier accepts it.
    pub(crate) fn verified_attr(&self, parametric: Parametric, location: Location) -> Result<Attr> {
        let verifier = parametric.decl.verifier.and_then(|hook| hook.get());
        let attr = Attr::new(self.context, AttrKind::Dialect(parametric));
        if let Some(VerifyParametersFn::Attr(verify)) = verifier {
            verify(self.context, attr).map_err(|message| Diagnostic::error(location, message))?;
        }
        Ok(attr)
    }

    fn dialect_attr(&mut self, symbol: DialectSymbol<'a>, expected: Option<Type>) -> Result<Attr> {
        let context = self.context;
        let ty = if self.eat(":") {
            Some(self.ty()?)
        } else {
            expected
        };
        if self.is_undeclared(
            &symbol,
            |it| it.has_other_attrs,
            |name| context.attr_decl(name),
        ) {
            let (dialect, text) = (
                symbol.dialect.into(),
                self.kept_text(symbol.body)?.into_bytes().into(),
            );
            let ty = ty.filter(|&ty| ty != Type::NONE);
            return Ok(Attr::new(context, AttrKind::Opaque { dialect, text, ty }));
        }
        if context.has_dialect(symbol.dialect) {
            let (parametric, location) =
                self.declared(symbol, "attribute", ty, |name| context.attr_decl(name))?;
            return self.verified_attr(parametric, location);
        }
        let text = self.opaque_text(&symbol)?;
        let dialect = symbol.dialect;
        if !context.allows_unregistered() {
            let (text, ty) = (
                String::from_utf8_lossy(text),
                ty.unwrap_or(Type::NONE).display(context),
            );
            return Err(self.unregistered(
                &symbol,
                format!("#\"{dialect}\"<\"{text}\"> : '{ty}' attribute"),
            ));
        }
        let ty = ty.filter(|&ty| ty != Type::NONE);
        Ok(Attr::new(
            context,
            AttrKind::Opaque {
                dialect: dialect.into(),
                text: text.into(),
                ty,
            },
        ))
    }

    /// Consumes a dialect's symbol; or the name of an alias, and then returns `None`.
    fn dialect_symbol(&mut self) -> Result<Option<DialectSymbol<'a>>> {
        let token = self.token;
        let has_brackets = self.lexer.at(token.end) == b'<';
        let dot = memchr::memchr(b'.', self.spelling());
        if dot.is_none() && !has_brackets {
            self.mention_next(Mentioned::AliasUse);
            self.bump();
            return Ok(None);
        }
        let dialect = &self.text()[1..dot.unwrap_or(token.end - token.start)];
        let lexer = self.lexer.clone();
        let end = if has_brackets {
            self.end_of_brackets(token.end)?
        } else {
            token.end
        };
        let (body, shift) = match dot {
            Some(dot) => (token.start + dot + 1..end, dot as u32 + 1),
            None => (token.end + 1..end - 1, 0),
        };
        let location = Location::file(self.file, token.line, token.column + shift);
        self.lexer.skip_to(end);
        self.bump();
        Ok(Some(DialectSymbol {
            dialect,
            body,
            location,
            lexer,
        }))
    }

    /// The offset after the bracket that closes the `<` at `start`.
    pub(super) fn end_of_brackets(&self, start: usize) -> Result<usize> {
        let mut open = smallvec::SmallVec::<[u8; 16]>::from_slice(b"<");
        let mut offset = start + 1;
        while let Some(&innermost) = open.last() {
            let byte = self.lexer.at(offset);
            offset += 1;
            match (innermost, byte) {
                (_, b'<' | b'[' | b'(' | b'{') => open.push(byte),
                (b'<', b'>') | (b'[', b']') | (b'(', b')') | (b'{', b'}') => _ = open.pop(),
                (_, b'>' | b']' | b')' | b'}' | 0) => {
                    let bracket = char::from(innermost);
                    let message =
                        format!("unbalanced '{bracket}' character in pretty dialect name");
                    return Err(self.error_at(self.location_at(start), message));
                }
                (_, b'-') if self.lexer.at(offset) == b'>' => offset += 1,
                (_, b'"') => {
                    let mut lexer = self.lexer.clone();
                    lexer.offset = offset - 1;
                    offset = lexer.next_token().end;
                    if let Some(fault) = lexer.fault {
                        return Err(self.error_at(self.location_at(fault.offset), fault.message));
                    }
                }
                _ => {}
            }
        }
        Ok(offset)
    }

    /// Whether the symbol is one that only the C++ of its dialect knows.
    #[inline]
    fn is_undeclared(
        &self,
        symbol: &DialectSymbol,
        has_others: fn(&DialectDecl) -> bool,
        find: impl Fn(&str) -> Option<&'static ParametricDecl>,
    ) -> bool {
        self.context
            .dialect(symbol.dialect)
            .is_some_and(|it| has_others(it.decl()))
            && {
                let body = self.lexer.bytes[symbol.body.clone()].trim_ascii_start();
                let length = body.iter().take_while(|&&byte| is_in_name(byte)).count();
                find(&format!(
                    "{}.{}",
                    symbol.dialect,
                    String::from_utf8_lossy(&body[..length])
                ))
                .is_none()
            }
    }

    /// Goes back to parse the body of a registered dialect's symbol. Returns where it starts, too.
    fn declared(
        &mut self,
        symbol: DialectSymbol<'a>,
        what: &str,
        self_type: Option<Type>,
        find: impl Fn(&str) -> Option<&'static ParametricDecl>,
    ) -> Result<(Parametric, Location)> {
        let after = (
            std::mem::replace(&mut self.lexer, symbol.lexer),
            self.token,
            self.previous_end,
        );
        self.resume_at(symbol.body.start);
        let (dialect, mnemonic_location) = (symbol.dialect, self.location());
        let start = self.token.start;
        let mut mnemonic = self.keyword()?;
        if self.lexer.at(self.previous_end) == b'-' {
            let rest = &self.lexer.bytes[start..symbol.body.end];
            let length = rest.iter().take_while(|&&byte| is_in_name(byte)).count();
            let whole = std::str::from_utf8(&rest[..length]).unwrap_or_default();
            if find(&format!("{dialect}.{whole}")).is_some() {
                mnemonic = whole;
                self.resume_at(start + length);
            }
        }
        let Some(decl) = find(&format!("{dialect}.{mnemonic}")) else {
            // MLIR has two spaces before "type".
            let gap = if what == "type" { "  " } else { " " };
            let message = format!("unknown{gap}{what} `{mnemonic}` in dialect `{dialect}`");
            return Err(Diagnostic::error(mnemonic_location, message));
        };
        let location = if self.token.start < symbol.body.end {
            self.location()
        } else {
            mnemonic_location
        };
        if matches!(decl.syntax, ParametricSyntax::Text) {
            let text = self.kept_text(start + mnemonic.len()..symbol.body.end)?;
            let own_type = decl
                .self_type
                .map(|_| Parameter::Type(self_type.unwrap_or(Type::NONE)));
            let parameters =
                Vec::from_iter([Parameter::String(text.into())].into_iter().chain(own_type));
            (self.lexer, self.token, self.previous_end) = after;
            return Ok((Parametric::new(decl, parameters), location));
        }
        let parametric = crate::text::parametric::parse_body(self, decl, self_type)?;
        if self.token.start < symbol.body.end && !self.is(TokenKind::End) {
            return Err(self.error(format_args!(
                "unexpected text at the end of {what} '{}'",
                decl.name
            )));
        }
        (self.lexer, self.token, self.previous_end) = after;
        Ok((parametric, location))
    }

    fn opaque_text(&mut self, symbol: &DialectSymbol) -> Result<&'a [u8]> {
        if !is_identifier(symbol.dialect.as_bytes()) {
            return Err(self.error_at(
                symbol.location,
                format_args!("invalid dialect namespace '\"{}\"'", symbol.dialect),
            ));
        }
        self.mention_at(Mentioned::Verbatim, symbol.body.clone());
        Ok(&self.lexer.bytes[symbol.body.clone()])
    }

    fn unregistered(&self, symbol: &DialectSymbol, subject: String) -> Diagnostic {
        let known = self.context.dialects().map(|dialect| dialect.name());
        let missing = crate::Missing::new(crate::MissingKind::Dialect, symbol.dialect);
        let candidates = known.filter(|_| !missing.is_in_mlir());
        self.error_at(symbol.location, format_args!("{subject} {UNREGISTERED}"))
            .with_suggestion(symbol.dialect, candidates.map(|name| -> &str { name }))
            .with_missing(missing)
    }
}
