//! Affine expressions, maps and sets as text.

use std::fmt;

use super::AffineOperator::{self, Add, Mul};
use super::{AffineExpr, AffineKind, AffineMap, IntegerSet, Variable};

impl AffineExpr {
    /// Appends the expression, with variables named `d0` and `s0`.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        self.write_with(out, &mut write_variable);
    }

    /// Appends the expression, calling `name` to append each variable.
    pub(crate) fn write_with(
        &self,
        out: &mut Vec<u8>,
        name: &mut dyn FnMut(&mut Vec<u8>, Variable),
    ) {
        Writer { out, name }.bare(self);
    }
}

struct Writer<'a> {
    out: &'a mut Vec<u8>,
    name: &'a mut dyn FnMut(&mut Vec<u8>, Variable),
}

impl Writer<'_> {
    fn bare(&mut self, expr: &AffineExpr) {
        match expr.kind() {
            AffineKind::Dim(position) => (self.name)(self.out, Variable::Dim(position)),
            AffineKind::Symbol(position) => (self.name)(self.out, Variable::Symbol(position)),
            AffineKind::Constant(value) => write_number(self.out, value),
            AffineKind::Binary(Add, left, right) => {
                self.bare(left);
                self.addend(right);
            }
            AffineKind::Binary(Mul, left, right) if right.as_constant() == Some(-1) => {
                self.out.push(b'-');
                self.operand(left);
            }
            AffineKind::Binary(operator, left, right) => {
                self.operand(left);
                self.text(spelling(operator));
                self.operand(right);
            }
        }
    }

    /// Writes what follows the left operand of a sum. The least `i64` has no opposite to subtract.
    fn addend(&mut self, expr: &AffineExpr) {
        const LEAST: i64 = -i64::MAX;
        match (expr.with_constant(Mul), expr.as_constant()) {
            (Some((term, -1)), _) => {
                self.text(" - ");
                if term.as_binary(Add).is_some() {
                    self.operand(term)
                } else {
                    self.bare(term)
                }
            }
            (Some((term, factor @ LEAST..0)), _) => {
                self.text(" - ");
                self.operand(term);
                self.text(" * ");
                write_number(self.out, -factor);
            }
            (_, Some(value @ LEAST..0)) => {
                self.text(" - ");
                write_number(self.out, -value);
            }
            _ => {
                self.text(" + ");
                self.bare(expr);
            }
        }
    }

    fn operand(&mut self, expr: &AffineExpr) {
        if expr.depth() == 1 {
            return self.bare(expr);
        }
        self.out.push(b'(');
        self.bare(expr);
        self.out.push(b')');
    }

    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }
}

fn spelling(operator: AffineOperator) -> &'static str {
    match operator {
        Add => " + ",
        Mul => " * ",
        AffineOperator::Mod => " mod ",
        AffineOperator::FloorDiv => " floordiv ",
        AffineOperator::CeilDiv => " ceildiv ",
    }
}

impl AffineMap {
    /// Appends the map, as in `(d0)[s0] -> (d0 + s0)`.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        write_inputs(out, self.dim_count(), self.symbol_count());
        out.extend_from_slice(b" -> ");
        write_list(out, b"()", self.results(), |out, result| result.write(out));
    }
}

impl IntegerSet {
    /// Appends the set, as in `(d0)[s0] : (d0 - s0 >= 0)`.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        write_inputs(out, self.dim_count(), self.symbol_count());
        out.extend_from_slice(b" : ");
        write_list(out, b"()", self.constraints(), |out, constraint| {
            constraint.expr.write(out);
            out.extend_from_slice(if constraint.is_equality {
                b" == 0"
            } else {
                b" >= 0"
            });
        });
    }
}

fn write_inputs(out: &mut Vec<u8>, dims: u32, symbols: u32) {
    write_list(out, b"()", (0..dims).map(Variable::Dim), write_variable);
    if symbols > 0 {
        write_list(
            out,
            b"[]",
            (0..symbols).map(Variable::Symbol),
            write_variable,
        );
    }
}

fn write_list<T>(
    out: &mut Vec<u8>,
    brackets: &[u8; 2],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
) {
    out.push(brackets[0]);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.extend_from_slice(b", ");
        }
        write(out, item);
    }
    out.push(brackets[1]);
}

fn write_variable(out: &mut Vec<u8>, variable: Variable) {
    let (prefix, position) = match variable {
        Variable::Dim(position) => (b'd', position),
        Variable::Symbol(position) => (b's', position),
    };
    out.push(prefix);
    write_number(out, position.into());
}

fn write_number(out: &mut Vec<u8>, value: i64) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

macro_rules! format_as_written {
    ($($format:ident for $ty:ty;)*) => {$(
        impl fmt::$format for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut text = Vec::new();
                self.write(&mut text);
                f.write_str(&String::from_utf8_lossy(&text))
            }
        }
    )*};
}

format_as_written! {
    Display for AffineExpr;
    Debug for AffineExpr;
    Display for AffineMap;
    Display for IntegerSet;
}
