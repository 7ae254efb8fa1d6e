//! One op: the names of its results, and its generic or custom form.
//!
//! The functions on the path from a region to the regions within it keep small stack frames.

use smallvec::SmallVec;

use super::{CurrentOp, Located, OpParser, UnresolvedOperand, UnresolvedOperands};
use crate::decl::OpSyntax;
use crate::text::lexer::TokenKind;
use crate::text::{Delimiter, Mentioned, SyntaxFunctions};
use crate::{Block, Diagnostic, InsertPoint, Location, Op, OpFlag, OpKind, OpState, Result};

/// The names before `=`, each with the number of results that it stands for.
type ResultNames = SmallVec<[(UnresolvedOperand, u64); 2]>;

impl OpParser<'_> {
    /// Reads an op onto the end of `block`.
    pub(super) fn operation(&mut self, block: Block) -> Result {
        let (start, mut names) = (self.token.start, ResultNames::new());
        if self.at_operand() {
            self.result_names(&mut names)?;
        }
        let op = match self.token.kind {
            TokenKind::Identifier => self.custom_op()?,
            TokenKind::String => self.generic_op()?,
            _ => return Err(self.error_expected("expected operation name in quotes")),
        };
        self.ir.move_op(op, InsertPoint::End(block));
        self.finish_op(op, &names)?;
        self.mention(Mentioned::WholeOp(op), start);
        Ok(())
    }

    fn result_names(&mut self, names: &mut ResultNames) -> Result {
        self.comma_list(Delimiter::None, |parser| {
            if !parser.at_operand() {
                return Err(parser.error_expected("expected valid ssa identifier"));
            }
            let name = parser.value_name();
            names.push((
                name,
                if parser.eat(":") {
                    parser.result_count()?
                } else {
                    1
                },
            ));
            Ok(())
        })?;
        self.expect_or("=", "expected '=' after SSA name")
    }

    fn result_count(&mut self) -> Result<u64> {
        if !self.is(TokenKind::Integer) {
            return Err(self.error_expected("expected integer number of results"));
        }
        let count = match self.text().strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16),
            None => self.text().parse(),
        };
        let Ok(count @ 1..) = count else {
            return Err(self
                .parser
                .error("expected named operation to have at least 1 result"));
        };
        self.bump();
        Ok(count)
    }

    /// Reads the op's trailing location and names its results.
    fn finish_op(&mut self, op: Op, names: &[(UnresolvedOperand, u64)]) -> Result {
        if let Some(location) = self.written_location()? {
            self.locate(Located::Op(op), location);
        }
        let Some((first, _)) = names.first() else {
            return Ok(());
        };
        let defined = op.results(self.ir).len();
        let named: u128 = names.iter().map(|&(_, count)| u128::from(count)).sum();
        if defined as u128 != named {
            let message = match defined {
                0 => "cannot name an operation with no results".into(),
                _ => {
                    format!("operation defines {defined} results but was provided {named} to bind")
                }
            };
            return Err(Diagnostic::error(first.location(), message));
        }
        let mut index = 0;
        for &(name, count) in names {
            self.define(name, op.result_at(self.ir, index), count as u32)?;
            index += count as usize;
        }
        Ok(())
    }

    fn custom_op(&mut self) -> Result<Op> {
        let (start, location) = (self.token.start, self.location());
        let kind = self.custom_kind()?;
        self.mention(Mentioned::OpName(kind), start);
        let decl = kind.decl();
        let default_dialect = decl.default_dialect.unwrap_or("");
        let current = CurrentOp {
            name: decl.name,
            location,
            default_dialect,
        };
        let outer = std::mem::replace(&mut self.current, current);
        let op = match decl.syntax {
            // An editor must hear of every name.
            OpSyntax::Format(format)
                if decl.regions.is_empty()
                    && decl.successors.is_empty()
                    && self.mentions.is_none()
                    && self.recovery.is_none() =>
            {
                self.by_stencil(kind, format)?
            }
            _ => self.by_syntax(kind, location)?,
        };
        self.current = outer;
        Ok(op)
    }

    #[inline(never)]
    fn by_syntax(&mut self, kind: OpKind, location: Location) -> Result<Op> {
        let mut state = OpState::new(kind, location);
        match kind.decl().syntax {
            OpSyntax::Code(hook) => match hook.get::<SyntaxFunctions>() {
                Some(syntax) => (syntax.parse)(self, &mut state),
                None => Err(self.uncompiled_syntax(kind, location)),
            },
            OpSyntax::Format(format) => crate::text::format::parse_op(self, format, &mut state),
            OpSyntax::Generic => Err(self.error_at(location, "has no custom assembly form")),
        }?;
        Ok(self.ir.create_op(&state))
    }

    #[inline]
    fn custom_kind(&mut self) -> Result<OpKind> {
        let Some(kind) = self.ir.op_kind_spelled(self.spelling()) else {
            return self.kind_in_default_dialect();
        };
        self.bump();
        Ok(kind)
    }

    #[inline(never)]
    fn kind_in_default_dialect(&mut self) -> Result<OpKind> {
        let (name, location) = (self.text(), self.location());
        // To MLIR an integer type is a token of its own kind, and no name.
        let width = ["i", "si", "ui"]
            .into_iter()
            .find_map(|prefix| name.strip_prefix(prefix));
        if width.is_some_and(|width| width.parse::<u32>().is_ok()) {
            return Err(self.error_expected("expected operation name in quotes"));
        }
        self.bump();
        if name
            .split_once('.')
            .is_some_and(|(_, rest)| !rest.is_empty())
        {
            return Err(self.unknown_custom_op(name, name, location));
        }
        let mut bytes = SmallVec::<[u8; 64]>::new();
        for part in [self.current.default_dialect, ".", name] {
            bytes.extend_from_slice(part.as_bytes());
        }
        let full_name = std::str::from_utf8(&bytes).unwrap_or_default();
        let kind = self.ir.op_kind(full_name);
        kind.ok_or_else(|| self.unknown_custom_op(name, full_name, location))
    }

    #[inline(never)]
    fn generic_op(&mut self) -> Result<Op> {
        let (start, location) = (self.token.start, self.location());
        let mut state = OpState::new(self.generic_kind()?, location);
        self.mention(Mentioned::OpName(state.kind), start);
        let operands = self.generic_operands(&mut state)?;
        let properties = self.generic_properties()?;
        if self.eat("(") {
            loop {
                state.regions.push(self.region(&[])?);
                if !self.eat(",") {
                    break;
                }
            }
            self.expect_or(")", "expected ')' to end region list")?;
        }
        let attributes = self.parser.attr_dict()?;
        self.generic_type(&operands, &mut state)?;
        super::store_generic_attributes(self.context(), &mut state, properties, attributes)?;
        Ok(self.ir.create_op(&state))
    }

    fn generic_kind(&mut self) -> Result<OpKind> {
        let quoted = self.spelling();
        if let Some(&kind) = self.quoted_kinds.get(quoted) {
            self.bump();
            return Ok(kind);
        }
        let bytes = self.string_value();
        let name = checked_name(&bytes, self.location())?;
        self.bump();
        let kind = match self.ir.op_kind(name) {
            Some(kind) => kind,
            None => self.unregistered_kind(name)?,
        };
        self.quoted_kinds.insert(quoted, kind);
        Ok(kind)
    }

    /// `(%a, %b)[^x, ^y]`.
    fn generic_operands(&mut self, state: &mut OpState) -> Result<UnresolvedOperands> {
        self.expect_or("(", "expected '(' to start operand list")?;
        let operands = self.operand_list(Delimiter::None)?;
        self.expect_or(")", "expected ')' to end operand list")?;
        if self.at("[") {
            if !state.kind.has(OpFlag::Terminator) && !state.kind.has(OpFlag::Unregistered) {
                return Err(self.parser.error("successors in non-terminator"));
            }
            self.bump();
            if self.at("]") {
                return Err(self.error_expected("expected list element"));
            }
            self.elements_until("]", |parser| {
                state.successors.push(parser.successor()?);
                Ok(())
            })?;
        }
        Ok(operands)
    }

    /// `: (inputs) -> results`.
    fn generic_type(&mut self, operands: &[UnresolvedOperand], state: &mut OpState) -> Result {
        self.expect_or(":", "expected ':' followed by operation type")?;
        let location = self.location();
        let Some((inputs, results)) = self.ty()?.as_function(self.context()) else {
            return Err(Diagnostic::error(location, "expected function type"));
        };
        if inputs.len() != operands.len() {
            let (count, found) = (operands.len(), inputs.len());
            let plural = if count == 1 { "" } else { "s" };
            let message = format!("expected {count} operand type{plural} but had {found}");
            return Err(Diagnostic::error(location, message));
        }
        state.result_types.extend_from_slice(results);
        self.resolve_each(operands, inputs, location, state)
    }
}

fn checked_name(bytes: &[u8], location: Location) -> Result<&str> {
    let message = match std::str::from_utf8(bytes) {
        Ok("") => "empty operation name is invalid",
        Ok(name) if name.contains('\0') => "null character not allowed in operation name",
        Ok(name) => return Ok(name),
        Err(_) => "operation name is not valid UTF-8",
    };
    Err(Diagnostic::error(location, message))
}
