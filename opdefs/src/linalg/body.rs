//! Builds the body of a named op from the expression in its `Linalg_Loops`.

use toy_ir::{Attr, Builder, DeclaredOp, OpKind, OpState, Type, Value, Values};

use super::{BinaryFn, IndexOp, UnaryFn};
use crate::{arith, complex, math};

/// The most calls that may stand within each other.
const MAX_DEPTH: usize = 64;

/// An expression that is being read, and built as it is.
pub(super) struct Expression<'a> {
    pub(super) text: &'a str,
    /// An element of each input, and then that of the output.
    pub(super) elements: &'a [Value],
    /// What `cast` stands for.
    pub(super) is_unsigned: bool,
}

impl<'a> Expression<'a> {
    /// The value of the expression, or why these elements give it none.
    pub(super) fn build(mut self, builder: &mut Builder) -> Result<Value, String> {
        let value = self.term(builder, 0)?;
        if self.text.trim().is_empty() {
            Ok(value)
        } else {
            Err(self.mistake(self.text))
        }
    }

    fn mistake(&self, word: &str) -> String {
        format!("has a body that is declared wrongly, at '{word}'")
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self
            .text
            .split_at(self.text.find(['(', ',', ')']).unwrap_or(self.text.len()));
        self.text = rest;
        word.trim()
    }

    fn eat(&mut self, mark: char) -> bool {
        self.text
            .trim_start()
            .strip_prefix(mark)
            .map(|rest| self.text = rest)
            .is_some()
    }

    fn term(&mut self, builder: &mut Builder, depth: usize) -> Result<Value, String> {
        let word = self.word();
        let (&output, inputs) = self
            .elements
            .split_last()
            .filter(|_| depth < MAX_DEPTH)
            .ok_or_else(|| self.mistake(word))?;
        if !self.eat('(') {
            let number = word.parse().map(|it| Attr::integer(builder, Type::I64, it));
            let number =
                number.or_else(|_| word.parse().map(|it| Attr::float(builder, Type::F64, it)));
            return match (word.as_bytes(), number) {
                (_, Ok(number)) => Ok(arith::constant(builder, number)),
                (b"out", _) => Ok(output),
                (&[letter @ b'a'..=b'z'], _) => inputs
                    .get(usize::from(letter - b'a'))
                    .copied()
                    .ok_or_else(|| self.mistake(word)),
                _ => Err(self.mistake(word)),
            };
        }
        let value = if word == "index" {
            let dim: i64 = self.word().parse().map_err(|_| self.mistake(word))?;
            IndexOp::build(builder, dim)
        } else if matches!(word, "cast" | "cast_signed" | "cast_unsigned") {
            let value = self.term(builder, depth + 1)?;
            let ty = if self.eat(',') {
                Type::parse(builder, self.word()).ok()
            } else {
                Some(output.ty(builder))
            };
            let is_unsigned = word == "cast_unsigned" || word == "cast" && self.is_unsigned;
            convert(
                builder,
                value,
                ty.ok_or_else(|| self.mistake(word))?,
                is_unsigned,
            )?
        } else {
            let mut arguments = Values::from_elem(self.term(builder, depth + 1)?, 1);
            while self.eat(',') {
                arguments.push(self.term(builder, depth + 1)?);
            }
            match (
                &arguments[..],
                UnaryFn::from_keyword(word),
                BinaryFn::from_keyword(word),
            ) {
                (&[a], Some(function), _) => unary(builder, function, a)?,
                (&[a, b], _, Some(function)) => binary(builder, function, a, b)?,
                (&[a, b, c], ..) if word == "select" => create(
                    builder,
                    arith::SelectOp::op_kind(),
                    b.ty(builder),
                    &[a, b, c],
                ),
                _ => return Err(self.mistake(word)),
            }
        };
        if self.eat(')') {
            Ok(value)
        } else {
            Err(self.mistake(word))
        }
    }
}

fn create(builder: &mut Builder, kind: OpKind, ty: Type, operands: &[Value]) -> Value {
    let mut state = OpState::new(kind, builder.location());
    state.operands.extend_from_slice(operands);
    state.result_types.push(ty);
    builder.create(state).result_at(builder, 0)
}

fn unary(builder: &mut Builder, function: UnaryFn, value: Value) -> Result<Value, String> {
    let ty = Some(value.ty(builder))
        .filter(|ty| ty.is_float(builder))
        .ok_or("unsupported non numeric type")?;
    let kind = match function {
        UnaryFn::Abs => math::AbsFOp::op_kind(),
        UnaryFn::Ceil => math::CeilOp::op_kind(),
        UnaryFn::Erf => math::ErfOp::op_kind(),
        UnaryFn::Exp => math::ExpOp::op_kind(),
        UnaryFn::Floor => math::FloorOp::op_kind(),
        UnaryFn::Log => math::LogOp::op_kind(),
        UnaryFn::Negf => arith::NegFOp::op_kind(),
        UnaryFn::Round => math::RoundOp::op_kind(),
        UnaryFn::Rsqrt => math::RsqrtOp::op_kind(),
        UnaryFn::Sqrt => math::SqrtOp::op_kind(),
        UnaryFn::Tanh => math::TanhOp::op_kind(),
        UnaryFn::Square => return binary(builder, BinaryFn::Mul, value, value),
        UnaryFn::Reciprocal => {
            let one = arith::constant(builder, Attr::float(builder, ty, 1.0));
            return binary(builder, BinaryFn::Div, one, value);
        }
    };
    Ok(create(builder, kind, ty, &[value]))
}

fn binary(
    builder: &mut Builder,
    function: BinaryFn,
    left: Value,
    right: Value,
) -> Result<Value, String> {
    use BinaryFn::*;
    let types @ [ty, _] = [left.ty(builder), right.ty(builder)];
    let all = |test: &dyn Fn(Type) -> bool| types.into_iter().all(test);
    let (is_complex, is_float) = (
        all(&|it| it.as_complex(builder).is_some()),
        all(&|it| it.is_float(builder)),
    );
    let (is_integer, is_bool) = (all(&|it| it.is_integer(builder)), all(&|it| it == Type::I1));
    let kind = match function {
        _ if !(is_complex || is_float || is_integer) => {
            let [left, right] = types.map(|ty| ty.display(builder));
            return Err(format!(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got '{left}' and '{right}'"
            ));
        }
        Add if is_complex => complex::AddOp::op_kind(),
        Sub if is_complex => complex::SubOp::op_kind(),
        Mul if is_complex => complex::MulOp::op_kind(),
        Div if is_complex => complex::DivOp::op_kind(),
        Add if is_float => arith::AddFOp::op_kind(),
        Sub if is_float => arith::SubFOp::op_kind(),
        Mul if is_float => arith::MulFOp::op_kind(),
        Div if is_float => arith::DivFOp::op_kind(),
        MaxSigned if is_float => arith::MaximumFOp::op_kind(),
        MinSigned if is_float => arith::MinimumFOp::op_kind(),
        Powf if is_float => math::PowFOp::op_kind(),
        Add if is_bool => arith::OrIOp::op_kind(),
        Mul if is_bool => arith::AndIOp::op_kind(),
        Sub | Div if is_bool => {
            return Err(format!("unsupported operation: {function} with bools"));
        }
        Add => arith::AddIOp::op_kind(),
        Sub => arith::SubIOp::op_kind(),
        Mul => arith::MulIOp::op_kind(),
        Div => arith::DivSIOp::op_kind(),
        MaxSigned if is_integer => arith::MaxSIOp::op_kind(),
        MinSigned if is_integer => arith::MinSIOp::op_kind(),
        DivUnsigned if is_integer && !is_bool => arith::DivUIOp::op_kind(),
        MaxUnsigned if is_integer => arith::MaxUIOp::op_kind(),
        MinUnsigned if is_integer => arith::MinUIOp::op_kind(),
        DivUnsigned | MaxUnsigned | MinUnsigned => {
            return Err(format!(
                "unsupported operation: unsigned {} not on uint",
                &function.keyword()[..3]
            ));
        }
        MaxSigned | MinSigned | Powf => {
            return Err(format!(
                "unsupported operation: {function} on '{}'",
                ty.display(builder)
            ));
        }
    };
    Ok(create(builder, kind, ty, &[left, right]))
}

fn convert(
    builder: &mut Builder,
    value: Value,
    to: Type,
    is_unsigned: bool,
) -> Result<Value, String> {
    let from = value.ty(builder);
    let either = |signed, unsigned| if is_unsigned { unsigned } else { signed };
    let (from_float, to_float) = (from.is_float(builder), to.is_float(builder));
    let order = from
        .bit_width(builder)
        .zip(to.bit_width(builder))
        .map(|(from, to)| from.cmp(&to));
    let kind = match (order, to.as_complex(builder)) {
        _ if from == to => return Ok(value),
        (_, Some(part)) => {
            let parts = match from.as_complex(builder) {
                Some(old) => [complex::ReOp::op_kind(), complex::ImOp::op_kind()]
                    .map(|kind| create(builder, kind, old, &[value])),
                None => [
                    value,
                    arith::constant(builder, Attr::zero(builder, part).unwrap_or(Attr::FALSE)),
                ],
            };
            let parts = [
                convert(builder, parts[0], part, is_unsigned)?,
                convert(builder, parts[1], part, is_unsigned)?,
            ];
            return Ok(create(builder, complex::CreateOp::op_kind(), to, &parts));
        }
        _ if from == Type::INDEX && to.is_integer(builder) => arith::IndexCastOp::op_kind(),
        (Some(_), _) if from_float && !to_float => {
            either(arith::FPToSIOp::op_kind(), arith::FPToUIOp::op_kind())
        }
        (Some(_), _) if to_float && !from_float => {
            either(arith::SIToFPOp::op_kind(), arith::UIToFPOp::op_kind())
        }
        (Some(order), _) if order.is_lt() && to_float => arith::ExtFOp::op_kind(),
        (Some(order), _) if order.is_lt() => {
            either(arith::ExtSIOp::op_kind(), arith::ExtUIOp::op_kind())
        }
        (Some(order), _) if order.is_gt() && to_float => arith::TruncFOp::op_kind(),
        (Some(order), _) if order.is_gt() => arith::TruncIOp::op_kind(),
        _ => {
            return Err(format!(
                "could not cast operand of type '{}' to '{}'",
                from.display(builder),
                to.display(builder)
            ));
        }
    };
    Ok(create(builder, kind, to, &[value]))
}
