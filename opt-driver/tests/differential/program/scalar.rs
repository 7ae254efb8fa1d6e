//! Integer and float arithmetic, and the printing of its results.

use super::{Profile, Writer, list};
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Integer(u32),
    Float(u32),
}
use Type::{Float, Integer};

impl Type {
    /// The element types of buffers; the common ones twice.
    pub(super) const STORED: [Type; 8] = [
        Integer(8),
        Integer(16),
        Integer(32),
        Integer(32),
        Integer(64),
        Integer(64),
        Float(32),
        Float(64),
    ];
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Integer(width) => write!(formatter, "i{width}"),
            Float(width) => write!(formatter, "f{width}"),
        }
    }
}

#[derive(Clone)]
pub(super) struct Scalar {
    pub(super) name: String,
    pub(super) ty: Type,
}

/// `%a, %b : i32, f32`
pub(super) fn typed_list(values: &[Scalar]) -> String {
    format!(
        "{} : {}",
        names(values),
        list(values.iter().map(|value| value.ty))
    )
}

pub(super) fn names(values: &[Scalar]) -> String {
    list(values.iter().map(|value| &value.name))
}

impl Writer {
    pub(super) fn any_type(&mut self) -> Type {
        match self.random.u32(..12) {
            0 => Integer(1),
            1 if self.profile != Profile::Static => Integer(self.pick(&[5, 24, 47])),
            2..=5 => self.pick(&Type::STORED),
            _ => self.element,
        }
    }

    pub(super) fn some_types(&mut self, least: u32) -> Vec<Type> {
        (0..self.random.u32(least..=2))
            .map(|_| self.any_type())
            .collect()
    }

    /// Names for values of these types, which are not in scope yet.
    pub(super) fn declare(&mut self, types: &[Type]) -> Vec<Scalar> {
        types
            .iter()
            .map(|&ty| Scalar {
                name: self.fresh(),
                ty,
            })
            .collect()
    }

    pub(super) fn operands(&mut self, types: &[Type]) -> Vec<Scalar> {
        types
            .iter()
            .map(|&ty| Scalar {
                name: self.operand(ty),
                ty,
            })
            .collect()
    }

    pub(super) fn operand(&mut self, ty: Type) -> String {
        if self.scope.scalars.is_empty() || self.one_in(6) {
            return self.constant(ty);
        }
        let value = self.pick_recent(&self.scope.scalars.clone());
        self.convert(&value, ty)
    }

    pub(super) fn constant(&mut self, ty: Type) -> String {
        let Integer(width) = ty else {
            let value = self.pick(&["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.1", "-7.5", "3.0e10"]);
            return define!(self, "arith.constant {value} : {ty}");
        };
        let least = i64::MIN >> (64 - width);
        let any = self.random.i64(..);
        let value = self.pick(&[0, 1, -1, 2, 3, 8, any % 100, any, least, !least]);
        self.integer(value, width)
    }

    fn integer(&mut self, value: i64, width: u32) -> String {
        let value = value << (64 - width) >> (64 - width);
        define!(self, "arith.constant {value} : i{width}")
    }

    pub(super) fn index_to_scalar(&mut self, index: &str, ty: Type) -> Scalar {
        let name = match ty {
            Integer(_) => define!(self, "arith.index_cast {index} : index to {ty}"),
            Float(_) => {
                let integer = define!(self, "arith.index_cast {index} : index to i32");
                define!(self, "arith.sitofp {integer} : i32 to {ty}")
            }
        };
        Scalar { name, ty }
    }

    fn convert(&mut self, value: &Scalar, to: Type) -> String {
        let Scalar { name, ty } = value;
        let op = match (*ty, to) {
            _ if *ty == to => return name.clone(),
            (Integer(from), Integer(to)) if from > to => "trunci",
            (Integer(_), Integer(_)) => self.pick(&["extsi", "extui"]),
            (Float(from), Float(to)) if from > to => "truncf",
            (Float(_), Float(_)) => "extf",
            (Integer(_), Float(_)) => self.pick(&["sitofp", "uitofp"]),
            (Float(_), Integer(_)) => {
                // A float that the integer cannot hold would give poison.
                let limit = define!(self, "arith.constant 1.0e9 : {ty}");
                let size = define!(self, "math.absf {name} : {ty}");
                let fits = define!(self, "arith.cmpf olt, {size}, {limit} : {ty}");
                let safe = define!(self, "arith.select {fits}, {name}, {limit} : {ty}");
                let name = define!(self, "arith.fptosi {safe} : {ty} to i32");
                return self.convert(
                    &Scalar {
                        name,
                        ty: Integer(32),
                    },
                    to,
                );
            }
        };
        define!(self, "arith.{op} {name} : {ty} to {to}")
    }

    pub(super) fn condition(&mut self) -> String {
        let ty = self.any_type();
        let (left, right) = (self.operand(ty), self.operand(ty));
        let (op, predicates) = match ty {
            Integer(_) => ("cmpi", "eq ne slt sle sgt sge ult ule ugt uge"),
            Float(_) => (
                "cmpf",
                "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno",
            ),
        };
        let predicate = self.word(predicates);
        define!(self, "arith.{op} {predicate}, {left}, {right} : {ty}")
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&words.split(' ').collect::<Vec<_>>())
    }

    /// Adds a few related values to the scope.
    pub(super) fn compute(&mut self) {
        let ty = self.any_type();
        for _ in 0..self.random.u32(1..=3) {
            let (left, right) = (self.operand(ty), self.operand(ty));
            let name = match ty {
                _ if self.one_in(8) => {
                    let condition = self.condition();
                    define!(self, "arith.select {condition}, {left}, {right} : {ty}")
                }
                Integer(width) => self.integer_op(&left, &right, width),
                Float(_) if self.one_in(4) => {
                    let op = self.word("arith.negf math.absf math.floor math.ceil math.sqrt");
                    define!(self, "{op} {left} : {ty}")
                }
                Float(_) => {
                    let op = self.word("addf subf mulf divf maximumf minimumf");
                    define!(self, "arith.{op} {left}, {right} : {ty}")
                }
            };
            self.scope.scalars.push(Scalar { name, ty });
        }
    }

    fn integer_op(&mut self, left: &str, right: &str, width: u32) -> String {
        let ty = Integer(width);
        match self.random.u32(if width == 1 { 4 } else { 0 }..10) {
            0 | 1 => {
                // Neither 0 nor -1.
                let divisor = if self.random.bool() {
                    let value = self.pick(&[1, 2, 3, 4, 7, -2, -5]);
                    self.integer(value, width)
                } else {
                    let (mask, one) = (self.integer(-3, width), self.integer(1, width));
                    let masked = define!(self, "arith.andi {right}, {mask} : {ty}");
                    define!(self, "arith.ori {masked}, {one} : {ty}")
                };
                let op = self.word("divsi divui remsi remui ceildivsi ceildivui floordivsi");
                define!(self, "arith.{op} {left}, {divisor} : {ty}")
            }
            2 => {
                let limit = self.integer(width.into(), width);
                let amount = define!(self, "arith.remui {right}, {limit} : {ty}");
                let op = self.word("shli shrsi shrui");
                define!(self, "arith.{op} {left}, {amount} : {ty}")
            }
            3 if self.profile != Profile::Static => {
                if self.random.bool() {
                    let op = self.word("ctlz cttz ctpop absi");
                    return define!(self, "math.{op} {left} : {ty}");
                }
                let (low, high) = (self.fresh(), self.fresh());
                let op = self.word("mulsi_extended mului_extended");
                emit!(self, "{low}, {high} = arith.{op} {left}, {right} : {ty}");
                self.pick(&[low, high])
            }
            _ => {
                let op =
                    self.word("addi addi subi subi muli andi ori xori minsi maxsi minui maxui");
                define!(self, "arith.{op} {left}, {right} : {ty}")
            }
        }
    }

    /// A value that depends on both operands and on their order.
    pub(super) fn mix(&mut self, left: &str, right: &str, ty: Type) -> String {
        let (factor, kind) = match ty {
            Integer(1) => return define!(self, "arith.xori {left}, {right} : i1"),
            Integer(_) => ("7", 'i'),
            Float(_) => ("-0.75", 'f'),
        };
        let factor = define!(self, "arith.constant {factor} : {ty}");
        let scaled = define!(self, "arith.mul{kind} {left}, {factor} : {ty}");
        define!(self, "arith.add{kind} {scaled}, {right} : {ty}")
    }

    /// The bits of a value as an `i64`, with the same bits for every NaN.
    pub(super) fn bits(&mut self, value: &Scalar) -> String {
        let Scalar { name, ty } = value;
        let Float(width) = *ty else {
            return self.convert(value, Integer(64));
        };
        let other = define!(self, "arith.constant 12345.0 : {ty}");
        let is_nan = define!(self, "arith.cmpf uno, {name}, {name} : {ty}");
        let number = define!(self, "arith.select {is_nan}, {other}, {name} : {ty}");
        let name = define!(self, "arith.bitcast {number} : {ty} to i{width}");
        self.convert(
            &Scalar {
                name,
                ty: Integer(width),
            },
            Integer(64),
        )
    }

    pub(super) fn print(&mut self, value: &Scalar) {
        let bits = self.bits(value);
        emit!(self, "func.call @printI64({bits}) : (i64) -> ()");
        emit!(self, "func.call @printNewline() : () -> ()");
    }

    pub(super) fn print_scalar(&mut self) {
        let value = self.pick_recent(&self.scope.scalars.clone());
        self.print(&value);
    }

    /// Prints one checksum of the scalars and most of the buffers. The others may be optimized away.
    pub(super) fn print_state(&mut self) {
        let ty = Integer(64);
        let mut sum = self.integer(0, 64);
        for value in self.scope.scalars.clone().iter().rev().take(5) {
            let bits = self.bits(value);
            sum = self.mix(&sum, &bits, ty);
        }
        for buffer in self.scope.buffers.clone() {
            if !buffer.unchecked && !self.one_in(5) {
                sum = self.checksum(&buffer, &sum, &[]);
            }
        }
        self.print(&Scalar { name: sum, ty });
    }
}
