//! Structured control flow, branches and calls.

use super::affine::Index;
use super::buffer::{Buffer, SHARED};
use super::scalar::{Scalar, Type, names, typed_list};
use super::{Scope, Writer, list};
use std::mem::{replace, take};

/// The texts `%a, %b = ` and ` -> (i32, f32)`, which are empty without results.
pub(super) fn results(values: &[Scalar]) -> (String, String) {
    if values.is_empty() {
        return Default::default();
    }
    let types = list(values.iter().map(|value| value.ty));
    (format!("{} = ", names(values)), format!(" -> ({types})"))
}

/// `%a = %x, %b = %y`
pub(super) fn initializers(carried: &[Scalar], initial: &[Scalar]) -> String {
    list(
        carried
            .iter()
            .zip(initial)
            .map(|(to, from)| format!("{} = {}", to.name, from.name)),
    )
}

/// `%a: i32, %b: f32`
fn parameters(values: &[Scalar]) -> String {
    list(
        values
            .iter()
            .map(|value| format!("{}: {}", value.name, value.ty)),
    )
}

impl Writer {
    pub(super) fn loop_body(&mut self, carried: &[Scalar]) {
        self.scope.scalars.extend_from_slice(carried);
        self.statements();
        let Scalar { name, ty } = self.pick(carried);
        if !self.one_in(4) {
            let other = self.operand(ty);
            let name = self.mix(&name, &other, ty);
            self.scope.scalars.push(Scalar { name, ty });
        }
    }

    pub(super) fn conditional(&mut self, dialect: &str, condition: &str) {
        self.spend();
        let types = self.some_types(0);
        let outputs = self.declare(&types);
        let (assigned, arrow) = results(&outputs);
        emit!(self, "{assigned}{dialect}.if {condition}{arrow} {{");
        self.region(dialect, &types, Self::arm);
        if !types.is_empty() || self.random.bool() {
            emit!(self, "}} else {{");
            self.region(dialect, &types, Self::arm);
        }
        emit!(self, "}}");
        self.scope.scalars.extend(outputs);
    }

    /// One way through a choice. Empty ones are what most simplifications look for.
    fn arm(&mut self) {
        if !self.one_in(4) {
            self.statements();
        }
    }

    pub(super) fn scf_if(&mut self) {
        let condition = self.condition();
        self.conditional("scf", &condition);
        if self.one_in(3) {
            self.conditional("scf", &condition);
        }
    }

    pub(super) fn scf_for(&mut self) {
        self.spend();
        let types = self.some_types(1);
        let (start, end, step) = (
            self.random.i64(-1..3),
            self.random.i64(0..=self.extent),
            self.random.i64(1..4),
        );
        let [lower, upper, step] = [start, end, step].map(|value| self.size_value(value));
        let (initial, carried, outputs) = (
            self.operands(&types),
            self.declare(&types),
            self.declare(&types),
        );
        let (index, (assigned, arrow)) = (self.fresh(), results(&outputs));
        emit!(
            self,
            "{assigned}scf.for {index} = {lower} to {upper} step {step} iter_args({}){arrow} {{",
            initializers(&carried, &initial)
        );
        self.region("scf", &types, |writer| {
            let value = writer.index_to_scalar(&index, writer.element);
            writer.scope.scalars.push(value);
            writer.scope.indices.push(Index::new(index, start, end - 1));
            writer.loop_body(&carried);
        });
        emit!(self, "}}");
        self.scope.scalars.extend(outputs);
    }

    /// The start, the limit and the step of a loop's counter.
    fn counter(&mut self) -> [String; 3] {
        [0, self.random.i64(0..=self.extent), 1].map(|value| self.size_value(value))
    }

    pub(super) fn scf_while(&mut self) {
        self.spend();
        let ty = self.any_type();
        let ([zero, limit, one], initial) = (self.counter(), self.operand(ty));
        let [count, value, body_count, body_value, last, output] = [(); 6].map(|()| self.fresh());
        emit!(
            self,
            "{last}, {output} = scf.while ({count} = {zero}, {value} = {initial}) : (index, {ty}) -> (index, {ty}) {{"
        );
        self.region("scf", &[], |writer| {
            let more = define!(writer, "arith.cmpi slt, {count}, {limit} : index");
            emit!(
                writer,
                "scf.condition({more}) {count}, {value} : index, {ty}"
            );
        });
        emit!(self, "}} do {{");
        emit!(self, "^body({body_count}: index, {body_value}: {ty}):");
        self.region("scf", &[], |writer| {
            let next = writer.counted_body(
                &body_count,
                Scalar {
                    name: body_value,
                    ty,
                },
            );
            let count = define!(writer, "arith.addi {body_count}, {one} : index");
            emit!(writer, "scf.yield {count}, {next} : index, {ty}");
        });
        emit!(self, "}}");
        self.scope.scalars.push(Scalar { name: output, ty });
    }

    /// Writes the body of a loop with a counter, and gives the next value of `carried`.
    fn counted_body(&mut self, count: &str, carried: Scalar) -> String {
        self.scoped(|writer| {
            let ty = carried.ty;
            writer
                .scope
                .indices
                .push(Index::new(count.into(), 0, writer.extent - 1));
            writer.loop_body(&[carried]);
            writer.operand(ty)
        })
    }

    pub(super) fn index_switch(&mut self) {
        self.spend();
        let (ty, key) = (self.any_type(), self.operand(Type::Integer(8)));
        let key = define!(self, "arith.index_cast {key} : i8 to index");
        let name = define!(self, "scf.index_switch {key} -> {ty}");
        for label in ["case 0", "case 2", "default"] {
            emit!(self, "{label} {{");
            self.region("scf", &[ty], Self::arm);
            emit!(self, "}}");
        }
        self.scope.scalars.push(Scalar { name, ty });
    }

    fn label(&mut self) -> String {
        format!("^block{}", self.number())
    }

    pub(super) fn branches(&mut self) {
        self.spend();
        let types = self.some_types(1);
        let [first, second, join] = [(); 3].map(|()| self.label());
        if self.one_in(3) {
            let (key, direct) = (self.operand(Type::Integer(32)), self.operands(&types));
            emit!(
                self,
                "cf.switch {key} : i32, [default: {first}, 0: {second}, 1: {join}({})]",
                typed_list(&direct)
            );
        } else {
            let condition = self.condition();
            emit!(self, "cf.cond_br {condition}, {first}, {second}");
        }
        for label in [first, second] {
            emit!(self, "{label}:");
            let values = self.scoped(|writer| {
                writer.arm();
                writer.operands(&types)
            });
            emit!(self, "cf.br {join}({})", typed_list(&values));
        }
        let outputs = self.declare(&types);
        emit!(self, "{join}({}):", parameters(&outputs));
        self.scope.scalars.extend(outputs);
    }

    pub(super) fn branch_loop(&mut self) {
        self.spend();
        let ty = self.any_type();
        let ([zero, limit, one], initial) = (self.counter(), self.operand(ty));
        let [head, body, exit] = [(); 3].map(|()| self.label());
        let (count, name) = (self.fresh(), self.fresh());
        emit!(self, "cf.br {head}({zero}, {initial} : index, {ty})");
        emit!(self, "{head}({count}: index, {name}: {ty}):");
        let more = define!(self, "arith.cmpi slt, {count}, {limit} : index");
        emit!(self, "cf.cond_br {more}, {body}, {exit}");
        emit!(self, "{body}:");
        let value = Scalar { name, ty };
        let next = self.counted_body(&count, value.clone());
        let count = define!(self, "arith.addi {count}, {one} : index");
        emit!(self, "cf.br {head}({count}, {next} : index, {ty})");
        emit!(self, "{exit}:");
        self.scope.scalars.push(value);
    }

    /// Writes a new function, and calls it with buffers that are often the same.
    pub(super) fn call(&mut self) {
        if self.call_depth == 2 || self.depth > 3 {
            return self.update();
        }
        self.spend();
        let first = self.any_buffer();
        let buffers = [
            first.clone(),
            if self.random.bool() {
                first
            } else {
                self.any_buffer()
            },
        ];
        let (input, types) = (self.any_type(), self.some_types(0));
        let symbols = [
            self.scope.symbols[0].clone(),
            self.scope
                .dimensions
                .last()
                .unwrap_or(&self.scope.symbols[1])
                .clone(),
        ];
        let callee = self.function(&buffers, &symbols, input, &types);
        for _ in 0..self.pick(&[1, 1, 2]) {
            let [left, right] = buffers.each_ref().map(|buffer| self.buffer_like(buffer));
            let (value, outputs) = (self.operand(input), self.declare(&types));
            emit!(
                self,
                "{}func.call {callee}({}, {}, {}, {}, {value}) : ({}, {}, index, index, {input}) -> ({})",
                results(&outputs).0,
                left.name,
                right.name,
                symbols[0].name,
                symbols[1].name,
                left.ty,
                right.ty,
                list(&types)
            );
            self.scope.scalars.extend(outputs);
        }
    }

    fn function(
        &mut self,
        buffers: &[Buffer],
        symbols: &[Index],
        input: Type,
        types: &[Type],
    ) -> String {
        let name = self.symbol_name("function");
        let scope = Scope {
            buffers: buffers
                .iter()
                .map(|buffer| Buffer {
                    name: self.fresh(),
                    storage: SHARED,
                    ..buffer.clone()
                })
                .collect(),
            symbols: symbols
                .iter()
                .map(|symbol| Index {
                    name: self.fresh(),
                    ..*symbol
                })
                .collect(),
            scalars: self.declare(&[input]),
            ..Scope::default()
        };
        let buffers = list(
            scope
                .buffers
                .iter()
                .map(|buffer| format!("{}: {}", buffer.name, buffer.ty)),
        );
        let symbols = list(
            scope
                .symbols
                .iter()
                .map(|symbol| format!("{}: index", symbol.name)),
        );
        let signature = format!(
            "{name}({buffers}, {symbols}, {}) -> ({})",
            parameters(&scope.scalars),
            list(types)
        );

        let caller = (
            replace(&mut self.scope, scope),
            take(&mut self.body),
            replace(&mut self.depth, 1),
        );
        self.call_depth += 1;
        for _ in 0..self.random.u32(1..=2) {
            self.top_level_statement();
        }
        let values = self.operands(types);
        self.free_owned();
        let returned = if values.is_empty() {
            String::new()
        } else {
            typed_list(&values)
        };
        emit!(self, "return {returned}");
        let visibility = self.pick(&["private ", "private ", ""]);
        let attributes = self.pick(&["", "", "", " attributes {no_inline}"]);
        self.symbols += &format!(
            "func.func {visibility}{signature}{attributes} {{\n{}}}\n",
            self.body
        );
        self.call_depth -= 1;
        (self.scope, self.body, self.depth) = caller;
        name
    }
}
