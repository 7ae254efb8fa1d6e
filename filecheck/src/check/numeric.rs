//! Numeric blocks, `[[#%format,NAME:expression]]`. Values are integers of any size.

use num_bigint::{BigInt, Sign};

use super::variables::{Declaration, Declarations, Values, eat_name};
use crate::source::{eat, eat_while, trim_end, trim_start};

const MAX_DEPTH: usize = 100;
const MAX_PRECISION: usize = 255;

type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Notation {
    #[default]
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

/// How a number is written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Format {
    notation: Notation,
    /// The least number of digits.
    precision: usize,
    /// `0x`, or nothing.
    prefix: &'static str,
}

impl Format {
    fn radix(self) -> u32 {
        if matches!(self.notation, Notation::LowerHex | Notation::UpperHex) {
            16
        } else {
            10
        }
    }

    /// A regular expression for any number in this format.
    pub(super) fn wildcard(self) -> String {
        let (sign, letters) = match self.notation {
            Notation::Unsigned => ("", ""),
            Notation::Signed => ("-?", ""),
            Notation::LowerHex => ("", "a-f"),
            Notation::UpperHex => ("", "A-F"),
        };
        let Self {
            precision, prefix, ..
        } = self;
        match precision {
            0 => format!("{sign}{prefix}[0-9{letters}]+"),
            _ => format!(
                "{sign}{prefix}([1-9{letters}][0-9{letters}]*)?[0-9{letters}]{{{precision}}}"
            ),
        }
    }

    pub(super) fn write(self, value: &BigInt) -> Result<String> {
        let sign = if value.sign() == Sign::Minus { "-" } else { "" };
        if !sign.is_empty() && self.notation != Notation::Signed {
            return Err(format!(
                "unable to substitute numeric expression: {value} needs the format %d"
            ));
        }
        let mut digits = value.magnitude().to_str_radix(self.radix());
        if self.notation == Notation::UpperHex {
            digits.make_ascii_uppercase();
        }
        Ok(format!(
            "{sign}{}{digits:0>width$}",
            self.prefix,
            width = self.precision
        ))
    }

    /// The value of a text that matched this format.
    pub(super) fn read(self, text: &[u8]) -> Option<BigInt> {
        BigInt::parse_bytes(text.get(self.prefix.len()..)?, self.radix())
    }
}

#[derive(Clone, Copy, Debug)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Max,
    Min,
}

#[derive(Debug)]
enum Term {
    Literal(BigInt),
    Variable(String),
    Apply(Operator),
}

/// An expression in postfix order.
#[derive(Debug)]
pub(super) struct Expression(Vec<Term>);

impl Expression {
    pub(super) fn evaluate(&self, values: &Values) -> Result<BigInt> {
        let mut stack: Vec<BigInt> = Vec::new();
        for term in &self.0 {
            let value = match term {
                Term::Literal(value) => value.clone(),
                Term::Variable(name) => values
                    .numbers
                    .get(name)
                    .ok_or_else(|| format!("undefined variable: {name}"))?
                    .clone(),
                Term::Apply(operator) => {
                    let (right, left) = stack
                        .pop()
                        .zip(stack.pop())
                        .expect("an operator follows its operands");
                    match operator {
                        Operator::Add => left + right,
                        Operator::Subtract => left - right,
                        Operator::Multiply => left * right,
                        Operator::Divide => left.checked_div(&right).ok_or("division by zero")?,
                        Operator::Max => left.max(right),
                        Operator::Min => left.min(right),
                    }
                }
            };
            stack.push(value);
        }
        Ok(stack.pop().expect("an expression has an operand"))
    }
}

#[derive(Debug)]
pub(super) struct Block {
    pub(super) format: Format,
    pub(super) defines: Option<String>,
    /// Without one, any number matches.
    pub(super) expression: Option<Expression>,
}

impl Block {
    /// Parses what follows the `#`. `line` is the value of `@LINE`, where it has one.
    pub(super) fn parse(
        mut text: &[u8],
        line: Option<usize>,
        declared: &mut Declarations,
    ) -> Result<Self> {
        let (mut explicit, mut precision) = (None, 0);
        if let Some(comma) = memchr::memchr2(b',', b'(', text).filter(|&at| text[at] == b',') {
            (explicit, precision) = parse_format(trim_end(trim_start(&text[..comma])))?;
            text = &text[comma + 1..];
        }
        let target = memchr::memchr(b':', text).map(|colon| {
            let target = &text[..colon];
            text = &text[colon + 1..];
            trim_end(trim_start(target))
        });

        let mut parser = Parser {
            rest: text,
            line,
            declared,
            terms: Vec::new(),
            formats: Vec::new(),
        };
        if parser.eat("==") || !parser.rest.is_empty() {
            parser.sum(0)?;
        }
        if !parser.rest.is_empty() {
            return Err(format!(
                "unsupported operation '{}'",
                parser.rest[0].escape_ascii()
            ));
        }
        let Parser { terms, formats, .. } = parser;
        let format = match (explicit, formats.split_first()) {
            (Some(format), _) => format,
            (None, None) => Format {
                precision,
                ..Format::default()
            },
            (None, Some(((first, format), others))) => {
                match others.iter().find(|other| other.1 != *format) {
                    None => *format,
                    Some((second, _)) => {
                        return Err(format!(
                            "implicit format conflict between '{first}' and '{second}', need an explicit format specifier"
                        ));
                    }
                }
            }
        };
        let defines = target
            .map(|target| declare(target, format, line, declared))
            .transpose()?;
        Ok(Self {
            format,
            defines,
            expression: (!terms.is_empty()).then_some(Expression(terms)),
        })
    }

    /// Parses the older form without `#`: `@LINE`, `@LINE+n` or `@LINE-n`, with no spaces.
    pub(super) fn parse_line_offset(
        text: &[u8],
        line: Option<usize>,
        declared: &mut Declarations,
    ) -> Result<Self> {
        match text.strip_prefix(b"@LINE") {
            Some([]) => Self::parse(text, line, declared),
            Some([sign @ (b'+' | b'-'), digits @ ..])
                if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) =>
            {
                // Here a leading zero does not mean octal.
                let offset = BigInt::parse_bytes(digits, 10).unwrap_or_default();
                Self::parse(
                    format!("@LINE{}{offset}", char::from(*sign)).as_bytes(),
                    line,
                    declared,
                )
            }
            _ => Err("expected '@LINE', '@LINE+n' or '@LINE-n'".into()),
        }
    }
}

fn declare(
    mut target: &[u8],
    format: Format,
    line: Option<usize>,
    declared: &mut Declarations,
) -> Result<String> {
    let name = eat_name(&mut target)?;
    if name.starts_with('@') {
        return Err("definition of pseudo numeric variable unsupported".into());
    }
    if !target.is_empty() {
        return Err("unexpected characters after numeric variable name".into());
    }
    // Like LLVM, remember only the line of the first definition.
    match *declared
        .entry(name.clone())
        .or_insert(Declaration::Number { format, line })
    {
        Declaration::Text => Err(format!("string variable with name '{name}' already exists")),
        Declaration::Number {
            format: previous, ..
        } if previous != format => Err("format different from previous variable definition".into()),
        Declaration::Number { .. } => Ok(name),
    }
}

/// The format, unless the text gives only a precision, and the precision.
fn parse_format(mut text: &[u8]) -> Result<(Option<Format>, usize)> {
    if !eat(&mut text, "%") {
        return Err("invalid matching format specification in expression".into());
    }
    let prefix = if eat(&mut text, "#") { "0x" } else { "" };
    let mut precision = 0;
    if eat(&mut text, ".") {
        precision = (eat_while(&mut text, |byte| byte.is_ascii_digit())
            .parse()
            .ok())
        .filter(|&precision| precision <= MAX_PRECISION)
        .ok_or("invalid precision in format specifier")?;
    }
    let notation = match text {
        b"" => None,
        b"u" => Some(Notation::Unsigned),
        b"d" => Some(Notation::Signed),
        b"x" => Some(Notation::LowerHex),
        b"X" => Some(Notation::UpperHex),
        _ => return Err("invalid format specifier in expression".into()),
    };
    let format = notation.map(|notation| Format {
        notation,
        precision,
        prefix,
    });
    if !prefix.is_empty() && format.is_none_or(|format| format.radix() != 16) {
        return Err("alternate form only supported for hex values".into());
    }
    Ok((format, precision))
}

struct Parser<'a> {
    rest: &'a [u8],
    line: Option<usize>,
    declared: &'a mut Declarations,
    terms: Vec<Term>,
    /// The variables used, with their formats.
    formats: Vec<(String, Format)>,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = trim_start(self.rest);
        eat(&mut self.rest, token)
    }

    fn expect(&mut self, token: &str, place: &str) -> Result<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(format!("missing '{token}' {place}"))
        }
    }

    fn sum(&mut self, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(format!("expression nested more than {MAX_DEPTH} deep"));
        }
        self.operand(depth)?;
        loop {
            let operator = if self.eat("+") {
                Operator::Add
            } else if self.eat("-") {
                Operator::Subtract
            } else {
                return Ok(());
            };
            self.operand(depth)?;
            self.terms.push(Term::Apply(operator));
        }
    }

    fn operand(&mut self, depth: usize) -> Result<()> {
        if self.eat("(") {
            self.sum(depth + 1)?;
            return self.expect(")", "at end of nested expression");
        }
        let term = match self.rest.first() {
            None => return Err("missing operand in expression".into()),
            Some(b'-' | b'0'..=b'9') => {
                Term::Literal(self.literal().ok_or("invalid operand format")?)
            }
            Some(_) => {
                let name = eat_name(&mut self.rest).map_err(|_| "invalid operand format")?;
                if self.eat("(") {
                    self.call(&name, depth)?
                } else {
                    self.variable(name)?
                }
            }
        };
        self.terms.push(term);
        Ok(())
    }

    fn literal(&mut self) -> Option<BigInt> {
        let negative = eat(&mut self.rest, "-");
        let (radix, skipped) = match self.rest {
            [b'0', b'x' | b'X', ..] => (16, 2),
            [b'0', b'b' | b'B', ..] => (2, 2),
            [b'0', b'o', ..] => (8, 2),
            [b'0', b'0'..=b'9', ..] => (8, 1),
            _ => (10, 0),
        };
        self.rest = &self.rest[skipped..];
        let digits = eat_while(&mut self.rest, |byte| char::from(byte).is_digit(radix));
        let value = BigInt::parse_bytes(digits.as_bytes(), radix)?;
        Some(if negative { -value } else { value })
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<Term> {
        let operator = match name {
            "add" => Operator::Add,
            "sub" => Operator::Subtract,
            "mul" => Operator::Multiply,
            "div" => Operator::Divide,
            "max" => Operator::Max,
            "min" => Operator::Min,
            _ => return Err(format!("call to undefined function '{name}'")),
        };
        let place = format!("in the call to '{name}', which takes 2 arguments");
        for end in [",", ")"] {
            self.sum(depth + 1)?;
            self.expect(end, &place)?;
        }
        Ok(Term::Apply(operator))
    }

    fn variable(&mut self, name: String) -> Result<Term> {
        let mut format = Format::default();
        let mut term = Term::Variable(name.clone());
        if name == "@LINE" {
            term = self.line.map_or(term, |line| Term::Literal(line.into()));
        } else if name.starts_with('@') {
            return Err(format!("invalid pseudo numeric variable '{name}'"));
        } else if let Declaration::Number { format: own, line } = *self
            .declared
            .entry(name.clone())
            .or_insert(Declaration::Number { format, line: None })
        {
            if line.is_some() && line == self.line {
                return Err(format!(
                    "numeric variable '{name}' defined earlier in the same CHECK directive"
                ));
            }
            format = own;
        }
        self.formats.push((name, format));
        Ok(term)
    }
}
