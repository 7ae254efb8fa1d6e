//! Affine maps and expressions that are written with their operands in place, as in
//! `[%i + 1, symbol(%n)]`.

use smallvec::SmallVec;

use super::{OpParser, OpPrinter, UnresolvedOperands};
use crate::affine::{AffineExpr, AffineMap, Variable};
use crate::text::{AffineRole, Delimiter};
use crate::{Result, Value};

impl OpParser<'_> {
    /// A list of expressions, as a map and its operands: the dimensions, then the symbols.
    pub fn affine_map_of_operands(
        &mut self,
        delimiter: Delimiter,
    ) -> Result<(AffineMap, UnresolvedOperands)> {
        let (mut dims, mut symbols) = (UnresolvedOperands::new(), UnresolvedOperands::new());
        let mut results = SmallVec::<[AffineExpr; 4]>::new();
        self.comma_list_in(delimiter, " in affine map", |parser| {
            results.push(parser.affine_expr_of_operands(&mut dims, &mut symbols)?);
            Ok(())
        })?;
        let map = AffineMap::new(dims.len() as u32, symbols.len() as u32, results);
        dims.extend(symbols);
        Ok((map, dims))
    }

    /// One expression over `dims` and `symbols`, to which it adds the operands that are new.
    pub fn affine_expr_of_operands(
        &mut self,
        dims: &mut UnresolvedOperands,
        symbols: &mut UnresolvedOperands,
    ) -> Result<AffineExpr> {
        self.affine_expr(|parser, role| {
            let operand = parser.value_use()?;
            let find = |list: &UnresolvedOperands| {
                list.iter()
                    .position(|&other| parser.is_same_use(other, operand))
            };
            // As in MLIR, a value keeps the role in which it was first written.
            let (role, position) = match (find(dims), find(symbols)) {
                (Some(position), _) => (AffineRole::Dimension, position),
                (_, Some(position)) => (AffineRole::Symbol, position),
                _ => {
                    let list = if role == AffineRole::Symbol {
                        &mut *symbols
                    } else {
                        &mut *dims
                    };
                    list.push(operand);
                    (role, list.len() - 1)
                }
            };
            Ok(match role {
                AffineRole::Dimension => AffineExpr::dim(position as u32),
                AffineRole::Symbol => AffineExpr::symbol(position as u32),
            })
        })
    }
}

impl OpPrinter<'_> {
    /// Prints `(%dimensions)[%symbols]`, without the square brackets if there are no symbols.
    pub fn dims_and_symbols(&mut self, dims: &[Value], symbols: &[Value]) {
        self.write("(");
        self.values(dims);
        self.write(")");
        if !symbols.is_empty() {
            self.write("[");
            self.values(symbols);
            self.write("]");
        }
    }

    /// Prints the results of `map` with commas between them and no brackets. `operands` are the
    /// dimensions, then the symbols.
    pub fn affine_map_of_operands(&mut self, map: &AffineMap, operands: &[Value]) {
        let (dims, symbols) = operands.split_at(operands.len().min(map.dim_count() as usize));
        self.comma_list(map.results(), |printer, result| {
            printer.affine_expr_of_operands(result, dims, symbols)
        });
    }

    /// Prints `expr` with the names of `dims` and `symbols` for its variables.
    pub fn affine_expr_of_operands(
        &mut self,
        expr: &AffineExpr,
        dims: &[Value],
        symbols: &[Value],
    ) {
        if self.is_collecting() {
            return;
        }
        let (out, names) = self.out_and_names();
        let name =
            |list: &[Value], position: u32| names.spelling_of(list.get(position as usize).copied());
        expr.write_with(out, &mut |out, variable| match variable {
            Variable::Dim(position) => out.extend_from_slice(name(dims, position)),
            Variable::Symbol(position) => {
                out.extend_from_slice(b"symbol(");
                out.extend_from_slice(name(symbols, position));
                out.push(b')');
            }
        });
    }
}
