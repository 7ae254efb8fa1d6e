//! The less common ops, and the shapes of code that canonicalization patterns look for.

use super::affine::Index;
use super::buffer::Buffer;
use super::scalar::{Scalar, Type};
use super::{Profile, Writer};

impl Writer {
    pub(super) fn rare_statement(&mut self) {
        match self.random.u32(
            ..if self.profile != Profile::Static {
                12
            } else {
                5
            },
        ) {
            0 | 1 => self.affine_arithmetic(),
            2 | 3 => self.constant_chain(),
            4 => self.narrow_loop(),
            5 | 6 => self.sized_loop(),
            7 => self.swapped_buffers(),
            8 => self.parallel_sum(),
            9 => self.execute_region(),
            10 => self.digits(),
            _ => self.row(),
        }
    }

    fn keep_index(&mut self, index: &str) {
        let value = self.index_to_scalar(index, Type::Integer(64));
        self.print(&value);
        self.scope.scalars.push(value);
    }

    fn affine_expression(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.pick(&["a", "a", "b", "s", "3", "-8"]).into();
        }
        let left = self.affine_expression(depth - 1);
        let constant = self.pick(&[1, 2, 2, 3, 4, 4, 6, 8]);
        match self.pick(&["+", "+", "-", "*", "* -", "mod", "floordiv", "ceildiv"]) {
            operator @ ("+" | "-") => {
                let depth = self.random.u32(..depth);
                format!("({left} {operator} {})", self.affine_expression(depth))
            }
            operator => format!("({left} {operator} {constant})"),
        }
    }

    /// Maps that feed each other, to be composed and simplified.
    fn affine_arithmetic(&mut self) {
        let (mut first, second, symbol) = (
            self.dimension().name,
            self.dimension().name,
            self.symbol().name,
        );
        for op in ["apply", self.pick(&["apply", "min", "max"])] {
            let mut results = self.affine_expression(3);
            if op != "apply" {
                results = format!("{results}, {}", self.affine_expression(2));
            }
            first = define!(
                self,
                "affine.{op} affine_map<(a, b)[s] -> ({results})>({first}, {second})[{symbol}]"
            );
        }
        self.keep_index(&first);
    }

    /// Ops of one family with constants and repeated operands, as identities need them.
    fn constant_chain(&mut self) {
        let ty = Type::Integer(self.pick(&[1, 8, 32, 64]));
        let family = self.pick(&[
            ["addi", "subi"],
            ["addi", "subi"],
            ["muli", "addi"],
            ["andi", "ori"],
            ["xori", "andi"],
            ["minsi", "maxui"],
        ]);
        let inputs = [self.operand(ty), self.operand(ty)];
        let mut name = inputs[0].clone();
        for _ in 0..self.random.u32(2..=4) {
            let other = if self.random.bool() {
                self.constant(ty)
            } else {
                self.pick(&inputs)
            };
            let mut operands = [name, other];
            self.random.shuffle(&mut operands);
            let op = self.pick(&family);
            name = define!(self, "arith.{op} {} : {ty}", operands.join(", "));
        }
        let value = Scalar { name, ty };
        self.print(&value);
        self.scope.scalars.push(value);
    }

    /// A loop whose variable is an `i8`, over more than half of that type's range.
    fn narrow_loop(&mut self) {
        let ty = Type::Integer(8);
        let bounds = [
            self.pick(&[-120, -3, 0, 60]),
            self.pick(&[-100, 1, 61]),
            self.pick(&[40, 64]),
        ];
        let [lower, upper, step] = bounds.map(|value| define!(self, "arith.constant {value} : i8"));
        let (initial, index, carried) = (self.operand(ty), self.fresh(), self.fresh());
        let name = define!(
            self,
            "scf.for {index} = {lower} to {upper} step {step} iter_args({carried} = {initial}) -> i8 : i8 {{"
        );
        let next = self.mix(&carried, &index, ty);
        emit!(self, "scf.yield {next} : i8");
        emit!(self, "}}");
        self.scope.scalars.push(Scalar { name, ty });
    }

    /// A loop that asks a buffer for its size.
    fn sized_loop(&mut self) {
        let buffer = self.any_buffer();
        if buffer.shape.is_empty() {
            return;
        }
        self.spend();
        let position = self.random.usize(..buffer.shape.len());
        let [zero, one, which] = [0, 1, position as i64].map(|value| self.index(value));
        let size = define!(self, "memref.dim {}, {which} : {}", buffer.name, buffer.ty);
        let index = self.fresh();
        emit!(self, "scf.for {index} = {zero} to {size} step {one} {{");
        self.region("scf", &[], |writer| {
            writer
                .scope
                .indices
                .push(Index::new(index, 0, buffer.shape[position] - 1));
            writer.update();
        });
        emit!(self, "}}");
        self.keep_index(&size);
    }

    /// A loop that carries two buffers, which change places in each iteration.
    fn swapped_buffers(&mut self) {
        self.spend();
        let first = self.any_buffer();
        let (second, ty) = (self.buffer_like(&first), &first.ty);
        let [index, front, back, result, unused] = [(); 5].map(|()| self.fresh());
        let either = |name: &String| Buffer {
            name: name.clone(),
            storage: first.storage | second.storage,
            unchecked: true,
            ..first.clone()
        };
        let count = self.random.u32(..4);
        emit!(
            self,
            "{result}, {unused} = affine.for {index} = 0 to {count} iter_args({front} = {}, {back} = {}) -> ({ty}, {ty}) {{",
            first.name,
            second.name
        );
        self.region("affine", &[], |writer| {
            writer.scope.buffers.extend([either(&front), either(&back)]);
            writer.scoped(Self::statements);
            emit!(writer, "affine.yield {back}, {front} : {ty}, {ty}");
        });
        emit!(self, "}}");
        self.scope.buffers.push(either(&result));
    }

    /// An integer sum, whose order does not matter.
    fn parallel_sum(&mut self) {
        let ty = Type::Integer(64);
        let (row, column, end) = (self.fresh(), self.fresh(), self.symbol());
        let (start, step) = (self.random.i64(0..3), self.random.i64(1..3));
        let name = define!(
            self,
            "affine.parallel ({row}, {column}) = ({start}, 0) to (3, symbol({})) step ({step}, 1) reduce (\"addi\") -> i64 {{",
            end.name
        );
        self.region("affine", &[ty], |writer| {
            writer.scope.dimensions.extend([
                Index::new(row, start, 2),
                Index::new(column, 0, end.most - 1),
            ]);
            writer.load();
        });
        emit!(self, "}}");
        self.scope.scalars.push(Scalar { name, ty });
    }

    fn execute_region(&mut self) {
        self.spend();
        let ty = self.any_type();
        let name = define!(self, "scf.execute_region -> {ty} {{");
        self.region("scf", &[ty], Self::statements);
        emit!(self, "}}");
        self.scope.scalars.push(Scalar { name, ty });
    }

    fn digits(&mut self) {
        let number = self.dimension().name;
        let [high, middle, low] = [(); 3].map(|()| self.fresh());
        let basis = self.pick(&["2, 2", "1, 3", "3, 1"]);
        emit!(
            self,
            "{high}, {middle}, {low} = affine.delinearize_index {number} into ({basis}) : index, index, index"
        );
        let other = self.pick(&[basis, "3, 4"]);
        let joined = define!(
            self,
            "affine.linearize_index [{high}, {middle}, {low}] by ({other}) : index"
        );
        self.keep_index(&joined);
    }

    /// A subview that drops a dimension.
    fn row(&mut self) {
        let mut view = self.any_buffer();
        let ([Some(rows), Some(columns)], None) = (&view.ty.sizes[..], &view.ty.layout) else {
            return;
        };
        let (row, columns, from) = (self.random.i64(0..*rows), *columns, view.ty.clone());
        view.shape = vec![columns];
        view.ty.sizes = vec![Some(columns)];
        view.ty.layout = Some((vec![Some(1)], Some(row * columns)));
        view.name = define!(
            self,
            "memref.subview {}[{row}, 0] [1, {columns}] [1, 1] : {from} to {}",
            view.name,
            view.ty
        );
        view.unchecked = true;
        self.scope.buffers.push(view);
    }
}
