//! Writes the syntax tree as text. The format, quirks included, is that of the compiler of MLIR's
//! tutorial, so that tests written for it pass.

use std::fmt::{Display, Write};

use toy_ir::c_scientific;

use crate::ast::{
    Annotation, Declaration, Expression, ExpressionKind, Function, Item, Link, Operator, Position,
    Statement,
};

/// Lines are indented no further than this, so that a long sum does not take quadratic space.
const MAX_INDENT: usize = 256;

pub(crate) fn dump(file: &str, items: &[Item]) -> String {
    let mut dumper = Dumper {
        file,
        text: String::new(),
    };
    dumper.line(1, "Module:");
    for item in items {
        match item {
            Item::Function(function) => dumper.function(function),
            Item::Struct(definition) => {
                dumper.located(
                    2,
                    format_args!("Struct: {}", definition.name.text),
                    definition.position,
                );
                dumper.line(3, "Variables: [");
                definition
                    .fields
                    .iter()
                    .for_each(|field| dumper.declaration(4, field));
                dumper.line(3, "]");
            }
        }
    }
    dumper.text
}

struct Dumper<'a> {
    file: &'a str,
    text: String,
}

impl Dumper<'_> {
    fn function(&mut self, function: &Function) {
        self.line(2, "Function ");
        self.located(
            3,
            format_args!("Proto '{}'", function.name.text),
            function.position,
        );
        self.line(
            3,
            format_args!(
                "Params: [{}]",
                join(
                    function
                        .parameters
                        .iter()
                        .map(|parameter| parameter.name.text)
                )
            ),
        );
        self.line(3, "Block {");
        for statement in &function.body {
            match statement {
                Statement::Variable(declaration, _) => self.declaration(4, declaration),
                Statement::Return(..) => self.line(4, "Return"),
                Statement::Expression(expression) => {
                    self.expression(4, expression);
                    continue;
                }
            }
            match statement.expression() {
                Some(value) => self.expression(5, value),
                None => self.line(5, "(void)"),
            }
        }
        self.line(3, "} // Block");
    }

    fn declaration(&mut self, depth: usize, declaration: &Declaration) {
        let annotation = match &declaration.annotation {
            Annotation::None => String::new(),
            Annotation::Shape(shape) => join(shape),
            Annotation::Struct(name) => name.text.to_owned(),
        };
        self.located(
            depth,
            format_args!("VarDecl {}<{annotation}>", declaration.name.text),
            declaration.position,
        );
    }

    fn expression(&mut self, depth: usize, expression: &Expression) {
        let position = expression.position;
        match &expression.kind {
            ExpressionKind::Tensor { shape, numbers } => {
                let label = if shape.is_empty() { "" } else { "Literal: " };
                self.located(
                    depth,
                    format_args!("{label}{}", tensor(shape, numbers)),
                    position,
                );
            }
            ExpressionKind::Variable(name) => {
                self.located(depth, format_args!("var: {name}"), position)
            }
            ExpressionKind::Struct(fields) => {
                self.write(depth, "Struct Literal: ");
                fields
                    .iter()
                    .for_each(|field| self.expression(depth + 1, field));
                self.located(depth, "", position);
            }
            ExpressionKind::Call(name, arguments) => {
                match *name {
                    "print" => self.located(depth, "Print [", position),
                    _ => self.located(depth, format_args!("Call '{name}' ["), position),
                }
                arguments
                    .iter()
                    .for_each(|argument| self.expression(depth + 1, argument));
                self.line(depth, "]");
            }
            ExpressionKind::Prefix(symbol, _, operand) => {
                self.located(depth, format_args!("UnaryOp: {symbol}"), position);
                self.expression(depth + 1, operand);
            }
            ExpressionKind::Chain(first, links) => self.chain(depth, first, links),
        }
    }

    /// Writes the chain as the left-leaning tree that it stands for.
    fn chain(&mut self, depth: usize, first: &Expression, links: &[Link]) {
        for (level, link) in links.iter().rev().enumerate() {
            let symbol = if let Operator::Infix(symbol, _) = link.operator {
                symbol
            } else {
                "."
            };
            self.located(
                depth + level,
                format_args!("BinOp: {symbol}"),
                link.position,
            );
        }
        self.expression(depth + links.len(), first);
        for (index, link) in links.iter().enumerate() {
            self.expression(depth + links.len() - index, &link.operand);
        }
    }

    fn located(&mut self, depth: usize, text: impl Display, Position { line, column }: Position) {
        let file = self.file;
        self.line(depth, format_args!("{text} @{file}:{line}:{column}"));
    }

    fn line(&mut self, depth: usize, text: impl Display) {
        self.write(depth, format_args!("{text}\n"));
    }

    fn write(&mut self, depth: usize, text: impl Display) {
        let width = 2 * depth.min(MAX_INDENT);
        write!(self.text, "{:width$}{text}", "").expect("a string takes any text");
    }
}

fn tensor(shape: &[i64], numbers: &[f64]) -> String {
    let Some((&length, inner)) = shape.split_first() else {
        return c_scientific(numbers[0]);
    };
    let rows = numbers
        .chunks(numbers.len() / length as usize)
        .map(|row| tensor(inner, row));
    format!("<{}>[ {}]", join(shape), join(rows))
}

fn join(items: impl IntoIterator<Item = impl Display>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}
