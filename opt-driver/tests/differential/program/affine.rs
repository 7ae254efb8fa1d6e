//! Affine loops, conditions and subscripts.

use super::control::{initializers, results};
use super::{Writer, list};

/// An index value or affine expression, and the range that it stays in.
#[derive(Clone)]
pub(super) struct Index {
    pub(super) name: String,
    pub(super) least: i64,
    pub(super) most: i64,
}

impl Index {
    pub(super) fn new(name: String, least: i64, most: i64) -> Self {
        // The body of an empty loop still needs subscripts.
        Self {
            name,
            least,
            most: most.max(least),
        }
    }
}

/// The text of a loop's bounds and step, and the range of its variable.
type Bounds = Index;

impl Writer {
    pub(super) fn symbol(&mut self) -> Index {
        self.pick(&self.scope.symbols.clone())
    }

    /// A dimension, or a symbol outside all loops.
    pub(super) fn dimension(&mut self) -> Index {
        if self.scope.dimensions.is_empty() {
            self.symbol()
        } else {
            self.pick_recent(&self.scope.dimensions.clone())
        }
    }

    /// A subscript below `size`, most often the variable of the loop `level` levels further out.
    pub(super) fn subscript(&mut self, size: i64, level: usize) -> String {
        let usual = self.scope.dimensions.iter().rev().nth(level).cloned();
        let Some(Index { name, least, most }) = usual.filter(|_| !self.one_in(10)) else {
            let symbol = self.symbol();
            return if self.one_in(4) {
                self.fit(
                    Index {
                        name: format!("symbol({})", symbol.name),
                        ..symbol
                    },
                    size,
                )
            } else {
                self.random.i64(0..size.min(3)).to_string()
            };
        };
        let expression = match self.random.u32(..24) {
            0 => Index::new(format!("-{name}"), -most, -least),
            1 => Index::new(format!("{name} * 2"), least * 2, most * 2),
            2 => Index::new(
                format!("({name} - 1) floordiv 2"),
                (least - 1).div_euclid(2),
                (most - 1).div_euclid(2),
            ),
            3 => Index::new(
                format!("{name} ceildiv 3"),
                (least + 2).div_euclid(3),
                (most + 2).div_euclid(3),
            ),
            4 => {
                let other = self.dimension();
                Index::new(
                    format!("{name} + {}", other.name),
                    least + other.least,
                    most + other.most,
                )
            }
            5 => {
                let other = self.symbol();
                Index::new(
                    format!("{name} - symbol({})", other.name),
                    least - other.most,
                    most - other.least,
                )
            }
            6 => self.dimension(),
            _ => Index::new(name, least, most),
        };
        self.fit(expression, size)
    }

    /// Shifts or wraps an expression into `0..size`.
    fn fit(&mut self, Index { name, least, most }: Index, size: i64) -> String {
        if most - least >= size {
            return format!("({name}) mod {size}");
        }
        match self.random.i64(-least..size - most) {
            0 => name,
            shift => format!("{name} + {shift}"),
        }
    }

    fn bounds(&mut self) -> Bounds {
        let extent = self.extent;
        let (symbol, outer) = (self.symbol(), self.dimension());
        let (lower, least) = match self.random.u32(..20) {
            0 | 1 => ("1".into(), 1),
            2 => ("-2".into(), -2),
            3 => (
                format!("affine_map<(d) -> (d)>({})", outer.name),
                outer.least,
            ),
            4 => (
                format!(
                    "max affine_map<(d)[s] -> (d - 1, s - 3, 0)>({})[{}]",
                    outer.name, symbol.name
                ),
                0,
            ),
            5 => (symbol.name.clone(), symbol.least),
            _ => ("0".into(), 0),
        };
        let (upper, end) = match self.random.u32(..20) {
            0..=2 => (symbol.name, symbol.most),
            3 => (
                format!("affine_map<(d) -> (d + 1)>({})", outer.name),
                outer.most + 1,
            ),
            4 => (
                format!(
                    "min affine_map<(d)[s] -> (d + 2, s + 1, {extent})>({})[{}]",
                    outer.name, symbol.name
                ),
                extent,
            ),
            5 | 6 => {
                let end = self.random.i64(0..=extent + 3);
                (end.to_string(), end)
            }
            _ => (extent.to_string(), extent),
        };
        let step = self.pick(&[1, 1, 1, 1, 1, 1, 2, 3]);
        Index::new(format!("{lower} to {upper} step {step}"), least, end - 1)
    }

    /// Brings a loop's variable into scope, with a value that derives from it.
    fn enter_loop(&mut self, name: String, bounds: &Bounds) {
        let mut index = Index { name, ..*bounds };
        if self.one_in(3) {
            let value = self.index_to_scalar(&index.name, self.element);
            self.scope.scalars.push(value);
        }
        if self.one_in(12) {
            let sum = index.least + index.most;
            index.name = define!(
                self,
                "affine.apply affine_map<(d) -> ({sum} - d)>({})",
                index.name
            );
        }
        if self.one_in(16) {
            let (op, limit) = (
                self.pick(&["min", "max"]),
                self.random.i64(index.least..=index.most),
            );
            let name = define!(
                self,
                "affine.{op} affine_map<(d) -> (d, {limit})>({})",
                index.name
            );
            self.scope.indices.push(Index { name, ..index });
        }
        self.scope.dimensions.push(index);
    }

    /// A few nests in a row, which mostly have the same bounds.
    pub(super) fn nests(&mut self) {
        self.spend();
        let depth = if self.depth > 2 {
            1
        } else {
            self.pick(&[1, 1, 2, 2, 2, 3])
        };
        let mut bounds: Vec<_> = (0..depth).map(|_| self.bounds()).collect();
        for _ in 0..self.pick(&[1, 2, 2, 3]) + u32::from(self.is_regular) {
            self.nest(&bounds);
            match self.random.u32(..10) {
                0 => bounds.reverse(),
                1 => self.update(),
                2 => self.load(),
                _ => {}
            }
        }
    }

    fn nest(&mut self, bounds: &[Bounds]) {
        let [first, rest @ ..] = bounds else {
            if self.one_in(3) {
                self.statements();
            }
            return self.update();
        };
        let index = self.fresh();
        emit!(self, "affine.for {index} = {} {{", first.name);
        self.region("affine", &[], |writer| {
            if rest.is_empty() || writer.one_in(6) {
                writer.enter_loop(index, first);
            } else {
                writer.scope.dimensions.push(Index {
                    name: index,
                    ..*first
                });
            }
            if writer.one_in(12) {
                writer.statement();
            }
            if rest.len() == 1 && writer.one_in(6) {
                // These bounds may depend on the loop that was just entered.
                let inner = writer.bounds();
                writer.nest(&[inner]);
            } else {
                writer.nest(rest);
            }
            if writer.one_in(12) {
                writer.update();
            }
        });
        emit!(self, "}}");
    }

    pub(super) fn reduction(&mut self) {
        self.spend();
        let types = self.some_types(1);
        let (bounds, index) = (self.bounds(), self.fresh());
        let (initial, carried, outputs) = (
            self.operands(&types),
            self.declare(&types),
            self.declare(&types),
        );
        let (assigned, arrow) = results(&outputs);
        emit!(
            self,
            "{assigned}affine.for {index} = {} iter_args({}){arrow} {{",
            bounds.name,
            initializers(&carried, &initial)
        );
        self.region("affine", &types, |writer| {
            writer.enter_loop(index, &bounds);
            writer.loop_body(&carried);
        });
        emit!(self, "}}");
        self.scope.scalars.extend(outputs);
    }

    pub(super) fn affine_if(&mut self) {
        let constraints = list((0..self.random.u32(1..=2)).map(|_| {
            let expression = self.pick(&[
                "a",
                "a - b",
                "s - a",
                "a + b - s",
                "a mod 2",
                "-a",
                "a * 2 - b",
                "b floordiv 2",
            ]);
            format!(
                "{expression} + {} {} 0",
                self.random.i64(-2..=2),
                self.pick(&[">=", ">=", "=="])
            )
        }));
        let (first, second, symbol) = (
            self.dimension().name,
            self.dimension().name,
            self.symbol().name,
        );
        self.conditional(
            "affine",
            &format!("affine_set<(a, b)[s] : ({constraints})>({first}, {second})[{symbol}]"),
        );
    }
}
