//! Affine expressions, maps and integer sets.

use rustc_hash::FxHashMap;

use super::{Delimiter, Parser};
use crate::affine::{AffineConstraint, AffineExpr, AffineMap, IntegerSet};
use crate::text::lexer::TokenKind;
use crate::{Attr, AttrKind, Result};

/// How an SSA value is used in an affine expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AffineRole {
    /// `%i`.
    Dimension,
    /// `symbol(%n)`.
    Symbol,
}

/// What the leaves of an expression may be.
enum Leaves<'a, 'b> {
    Named(&'b FxHashMap<&'a [u8], AffineExpr>),
    Operands(&'b mut dyn FnMut(&mut Parser<'a>, AffineRole) -> Result<AffineExpr>),
}

impl<'a> Parser<'a> {
    /// An affine expression over SSA values, such as `%i * 2 + symbol(%n)`.
    ///
    /// `operand` is called with each value next. It consumes the value, and returns the dimension
    /// or symbol that stands for it.
    pub(crate) fn affine_expr(
        &mut self,
        mut operand: impl FnMut(&mut Self, AffineRole) -> Result<AffineExpr>,
    ) -> Result<AffineExpr> {
        self.affine_sum(&mut Leaves::Operands(&mut operand))
    }

    /// A map without `affine_map<` and `>`, as in `(i, j) -> (j, i)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let location = self.location();
        match self.map_or_set()? {
            AttrKind::AffineMap(map) => Ok(map),
            _ => Err(self.error_at(location, "expected AffineMap, but got IntegerSet")),
        }
    }

    /// `affine_map<...>` or `affine_set<...>`.
    pub(super) fn affine_attr(&mut self) -> Result<Attr> {
        let is_map = self.at("affine_map");
        let what = if is_map { "affine map" } else { "integer set" };
        self.bump();
        if !self.eat("<") {
            return Err(self.error_expected(format_args!("expected '<' in {what}")));
        }
        let location = self.location();
        let kind = match (is_map, self.map_or_set()?) {
            (true, AttrKind::IntegerSet(_)) => {
                return Err(self.error_at(location, "expected AffineMap, but got IntegerSet"));
            }
            (false, AttrKind::AffineMap(_)) => {
                return Err(self.error_at(location, "expected IntegerSet, but got AffineMap"));
            }
            (_, kind) => kind,
        };
        if !self.eat(">") {
            return Err(self.error_expected(format_args!("expected '>' in {what}")));
        }
        Ok(Attr::new(self.context, kind))
    }

    fn map_or_set(&mut self) -> Result<AttrKind> {
        let mut names = FxHashMap::default();
        let dims = self.affine_names(
            Delimiter::Paren,
            " in dimensional identifier list",
            AffineExpr::dim,
            &mut names,
        )?;
        let symbols = self.affine_names(
            Delimiter::OptionalSquare,
            " in symbol list",
            AffineExpr::symbol,
            &mut names,
        )?;
        let leaves = &mut Leaves::Named(&names);
        if self.eat("->") {
            let mut results = Vec::new();
            self.comma_list_in(Delimiter::Paren, " in affine map range", |parser| {
                results.push(parser.affine_sum(leaves)?);
                Ok(())
            })?;
            return Ok(AttrKind::AffineMap(AffineMap::new(dims, symbols, results)));
        }
        self.expect_or(":", "expected '->' or ':'")?;
        let mut constraints = Vec::new();
        self.comma_list_in(
            Delimiter::Paren,
            " in integer set constraint list",
            |parser| {
                constraints.push(parser.affine_constraint(leaves)?);
                Ok(())
            },
        )?;

        Ok(AttrKind::IntegerSet(IntegerSet::new(
            dims,
            symbols,
            constraints,
        )))
    }

    /// Reads a list of names into `names`, and returns how many there were.
    fn affine_names(
        &mut self,
        delimiter: Delimiter,
        place: &str,
        leaf: fn(u32) -> AffineExpr,
        names: &mut FxHashMap<&'a [u8], AffineExpr>,
    ) -> Result<u32> {
        let mut count = 0;
        self.comma_list_in(delimiter, place, |parser| {
            if !parser.is(TokenKind::Identifier) {
                return Err(parser.error_expected("expected bare identifier"));
            }
            if names.insert(parser.spelling(), leaf(count)).is_some() {
                return Err(parser.error(format_args!(
                    "redefinition of identifier '{}'",
                    parser.text()
                )));
            }
            parser.bump();
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    fn affine_constraint(&mut self, leaves: &mut Leaves<'a, '_>) -> Result<AffineConstraint> {
        let left = self.affine_sum(leaves)?;
        let relation = [">", "<", "="]
            .into_iter()
            .find(|relation| self.eat(relation));
        if relation.is_none() || !self.eat("=") {
            return Err(self.error(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint",
            ));
        }
        let right = self.affine_sum(leaves)?;
        let expr = self.bounded(if relation == Some("<") {
            right - left
        } else {
            left - right
        })?;
        Ok(AffineConstraint {
            expr,
            is_equality: relation == Some("="),
        })
    }

    fn affine_sum(&mut self, leaves: &mut Leaves<'a, '_>) -> Result<AffineExpr> {
        let mut sum = self.affine_product(leaves, false)?;
        while self.at("+") || self.at("-") {
            let subtracts = self.at("-");
            self.bump();
            let term = self.affine_product(leaves, true)?;
            sum = self.bounded(if subtracts { sum - term } else { sum + term })?;
        }
        Ok(sum)
    }

    fn affine_product(
        &mut self,
        leaves: &mut Leaves<'a, '_>,
        after_operator: bool,
    ) -> Result<AffineExpr> {
        let mut left = self.affine_operand(leaves, after_operator)?;
        while let operator @ ("*" | "floordiv" | "ceildiv" | "mod") = self.text() {
            let location = self.location();
            self.bump();
            let right = self.affine_operand(leaves, true)?;

            if !(right.is_symbolic_or_constant()
                || operator == "*" && left.is_symbolic_or_constant())
            {
                let culprit = match operator {
                    "*" => "at least one of the multiply operands".to_owned(),
                    _ => format!("right operand of {operator}"),
                };
                let message = format!(
                    "non-affine expression: {culprit} has to be either a constant or symbolic"
                );
                return Err(self.error_at(location, message));
            }
            left = self.bounded(match operator {
                "*" => left * right,
                "floordiv" => left.floor_div(right),
                "ceildiv" => left.ceil_div(right),
                _ => left.modulo(right),
            })?;
        }
        Ok(left)
    }

    fn affine_operand(
        &mut self,
        leaves: &mut Leaves<'a, '_>,
        after_operator: bool,
    ) -> Result<AffineExpr> {
        let leaf = match self.token.kind {
            TokenKind::LeftParen => {
                self.bump();
                if self.at(")") {
                    return Err(self.error("no expression inside parentheses"));
                }
                let inner = self.nested(|parser| parser.affine_sum(leaves))?;
                return self.expect(")").map(|()| inner);
            }
            TokenKind::Minus => {
                self.bump();
                // The least constant has no positive counterpart. MLIR prints it but cannot read it.
                if self.token.kind == TokenKind::Integer
                    && self.unsigned_value() == Some(i64::MIN.unsigned_abs())
                {
                    self.bump();
                    return Ok(AffineExpr::constant(i64::MIN));
                }
                let operand =
                    self.nested(|parser| parser.affine_operand(leaves, after_operator))?;
                return self.bounded(-operand);
            }
            TokenKind::Integer => {
                let value = self
                    .signed_value()
                    .ok_or_else(|| self.error("constant too large for index"))?;
                self.bump();
                AffineExpr::constant(value)
            }
            TokenKind::Percent => self.affine_value(leaves, AffineRole::Dimension)?,
            TokenKind::Identifier => self.affine_name(leaves)?,
            _ if after_operator => {
                return Err(self.error("missing right operand of binary operator"));
            }
            TokenKind::Plus | TokenKind::Star => {
                return Err(self.error("missing left operand of binary operator"));
            }
            _ => return Err(self.error("expected affine expression")),
        };
        Ok(leaf)
    }

    fn bounded(&self, expr: AffineExpr) -> Result<AffineExpr> {
        self.reach(self.depth + expr.depth() as usize)?;
        if expr.is_too_large() {
            return Err(self.error(format_args!(
                "affine expression has more than the limit of {} terms",
                AffineExpr::MAX_SIZE
            )));
        }
        Ok(expr)
    }

    fn affine_name(&mut self, leaves: &mut Leaves<'a, '_>) -> Result<AffineExpr> {
        if self.eat("symbol") {
            self.expect_or("(", "expected '(' at start of SSA symbol")?;
            let symbol = self.affine_value(leaves, AffineRole::Symbol)?;
            self.expect_or(")", "expected ')' at end of SSA symbol")?;
            return Ok(symbol);
        }
        if let Leaves::Named(names) = leaves
            && let Some(leaf) = names.get(self.spelling())
        {
            self.bump();
            return Ok(leaf.clone());
        }
        Err(self.error_expected("use of undeclared identifier"))
    }

    fn affine_value(
        &mut self,
        leaves: &mut Leaves<'a, '_>,
        role: AffineRole,
    ) -> Result<AffineExpr> {
        match leaves {
            Leaves::Named(_) => Err(self.error_expected("unexpected ssa identifier")),
            Leaves::Operands(operand) if self.is(TokenKind::Percent) => operand(self, role),
            Leaves::Operands(_) => Err(self.error_expected("expected ssa identifier")),
        }
    }
}
