//! From a syntax tree to a module.

use std::collections::{HashMap, HashSet};

use toy_ir::builtin::ModuleOp;
use toy_ir::{Attr, Block, Builder, Diagnostic, Ir, Op, Result, Type, Value, Visibility};
use toy_opdefs::arith::{self, CmpIPredicate};
use toy_opdefs::{func, memref, scf};

use crate::dialect::{DivOp, GetOp, SetOp};
use crate::parse::{self, Expression, Located, Statement, Term};

/// What a name stands for.
#[derive(Clone, Copy)]
enum Binding {
    Local(Value),
    /// A function or a variable of the top level, by its symbol and its type.
    Global(Attr, Type),
}

/// The names in scope. Those of the top level outlive a module, which is all that a REPL needs.
#[derive(Clone, Default)]
pub struct Names {
    bindings: HashMap<String, Binding>,
    globals: usize,
}

struct Generator {
    names: Names,
    module: Block,
    /// The symbols that this module defines or declares.
    symbols: HashSet<Attr>,
    /// The entry block of the function being built, where its variables are.
    frame: Block,
    /// The first error. Generating goes on after it, since the builders' closures cannot fail.
    error: Option<Diagnostic>,
}

/// A module whose `main` runs the program, and the names that are known after it.
pub fn generate(ir: &mut Ir, program: &parse::Block, names: Names) -> Result<(Op, Names)> {
    let builder = &mut Builder::new(ir);
    let op = ModuleOp::create(builder);
    let module = builder.add_block(op.region_at(builder, 0), &[]);
    let mut generator = Generator {
        names,
        module,
        symbols: HashSet::new(),
        frame: module,
        error: None,
    };
    let (main, ty) = (
        Attr::string(builder, "main"),
        Type::function(builder, &[], &[]),
    );
    generator.function(builder, main, ty, |generator, builder| {
        program
            .iter()
            .for_each(|statement| generator.statement(builder, statement, true));
        func::ReturnOp::create(builder, &[]);
    });
    generator.error.map_or(Ok((*op, generator.names)), Err)
}

impl Generator {
    fn fail(&mut self, builder: &mut Builder, message: String) -> Value {
        self.error
            .get_or_insert(Diagnostic::error(builder.location(), message));
        arith::integer(builder, Type::I64, 0)
    }

    fn function(
        &mut self,
        builder: &mut Builder,
        symbol: Attr,
        ty: Type,
        body: impl FnOnce(&mut Self, &mut Builder),
    ) {
        let function = func::FuncOp::create(&mut builder.at_end(self.module), symbol, ty);
        let (region, inputs) = (
            function.body(builder),
            function.signature(builder).0.to_vec(),
        );
        let outer = std::mem::replace(&mut self.frame, builder.add_block(region, &inputs));
        body(self, &mut builder.at_end(self.frame));
        self.frame = outer;
    }

    /// Binds `name` to a new symbol, so that it can be defined again and clashes with none of C's.
    fn new_global(&mut self, ir: &Ir, name: &str, ty: Type) -> Attr {
        self.names.globals += 1;
        let symbol = Attr::string(ir, format!("{name}.{}", self.names.globals));
        self.names
            .bindings
            .insert(name.into(), Binding::Global(symbol, ty));
        self.symbols.insert(symbol);
        symbol
    }

    /// Calls a function, after declaring it if it is of another module or of Rust.
    fn call(
        &mut self,
        builder: &mut Builder,
        symbol: Attr,
        arguments: &[Value],
        results: &[Type],
    ) -> Op {
        if self.symbols.insert(symbol) {
            let ty = Type::function(builder, &builder.types_of(arguments), results);
            let declaration = func::FuncOp::create(&mut builder.at_end(self.module), symbol, ty);
            builder.set_visibility(*declaration, Visibility::Private);
        }
        *func::CallOp::create(builder, results, symbol, arguments)
    }

    fn put(&mut self, builder: &mut Builder, byte: Value) {
        let byte = arith::TruncIOp::build(builder, Type::I32, byte);
        self.call(
            builder,
            Attr::string(builder, "putchar"),
            &[byte],
            &[Type::I32],
        );
    }

    /// Every variable is a buffer. `mem2reg` turns the local numbers into values.
    fn define(
        &mut self,
        builder: &mut Builder,
        name: &str,
        shape: &[i64],
        is_global: bool,
    ) -> Value {
        let ty = Type::memref(builder, shape, Type::I64);
        if is_global {
            let symbol = self.new_global(builder, name, ty);
            let top = &mut builder.at_start(self.module);
            memref::GlobalOp::create(top, symbol, ty).with_initial_value(top, Attr::UNIT);
            return memref::GetGlobalOp::build(builder, ty, symbol);
        }
        let buffer = memref::AllocaOp::build(&mut builder.at_start(self.frame), ty, &[], &[]);
        self.names
            .bindings
            .insert(name.into(), Binding::Local(buffer));
        buffer
    }

    /// The buffer of a number or of an array.
    fn variable(&mut self, builder: &mut Builder, name: &str, is_array: bool) -> Value {
        let fits = |ir: &Ir, ty: Type| ty.rank(ir) == Some(is_array.into());
        match self.names.bindings.get(name) {
            Some(&Binding::Local(buffer)) if fits(builder, buffer.ty(builder)) => buffer,
            Some(&Binding::Global(symbol, ty)) if fits(builder, ty) => {
                if self.symbols.insert(symbol) {
                    memref::GlobalOp::create(&mut builder.at_start(self.module), symbol, ty);
                }
                memref::GetGlobalOp::build(builder, ty, symbol)
            }
            _ => {
                let (kind, shape) = if is_array {
                    ("array", &[0][..])
                } else {
                    ("number", &[][..])
                };
                self.fail(builder, format!("there is no {kind} named '{name}'"));
                self.define(builder, name, shape, false)
            }
        }
    }

    fn assign_new(&mut self, builder: &mut Builder, name: &str, value: Value, is_global: bool) {
        let buffer = self.define(builder, name, &[], is_global);
        memref::StoreOp::create(builder, value, buffer, &[]);
    }

    /// Runs `body`, and then forgets the names that it bound.
    fn scope(&mut self, body: impl FnOnce(&mut Self)) {
        let outer = self.names.bindings.clone();
        body(self);
        self.names.bindings = outer;
    }

    fn block(&mut self, builder: &mut Builder, block: &parse::Block) -> [Value; 0] {
        self.scope(|this| {
            block
                .iter()
                .for_each(|it| this.statement(builder, it, false))
        });
        []
    }

    fn statement(&mut self, builder: &mut Builder, statement: &Located<Statement>, is_top: bool) {
        let Located(location, statement) = statement;
        builder.locate(*location);
        match statement {
            Statement::Function(name, parameters, body, result) => {
                let ty = Type::function(builder, &vec![Type::I64; parameters.len()], &[Type::I64]);
                let symbol = self.new_global(builder, name, ty);
                self.scope(|this| {
                    this.function(builder, symbol, ty, |this, builder| {
                        for (name, value) in parameters
                            .iter()
                            .zip(this.frame.arguments(builder).to_vec())
                        {
                            this.assign_new(builder, name, value, false);
                        }
                        body.iter()
                            .for_each(|it| this.statement(builder, it, false));
                        let result = this.expression(builder, result);
                        func::ReturnOp::create(builder, &[result]);
                    })
                });
            }
            Statement::Let(name, value) => {
                let value = self.expression(builder, value);
                self.assign_new(builder, name, value, is_top);
            }
            Statement::Array(name, size, text) => {
                let array = self.define(builder, name, &[*size], is_top);
                let zero = arith::integer(builder, Type::I64, 0);
                scf::build_loop_nest(builder, &[(*size).into()], |builder, at| {
                    memref::StoreOp::create(builder, zero, array, at)
                });
                for (at, &byte) in (0..).zip(text) {
                    let (at, byte) = (
                        arith::index(builder, at),
                        arith::integer(builder, Type::I64, byte.into()),
                    );
                    memref::StoreOp::create(builder, byte, array, &[at]);
                }
            }
            Statement::Assign(name, at, value) => {
                let buffer = self.variable(builder, name, at.is_some());
                let at = at.as_ref().map(|at| self.expression(builder, at));
                let value = self.expression(builder, value);
                match at {
                    Some(at) => _ = SetOp::create(builder, buffer, at, value),
                    None => _ = memref::StoreOp::create(builder, value, buffer, &[]),
                }
            }
            Statement::If(condition, then, otherwise) => {
                let condition = self.condition(builder, condition);
                let this = std::cell::RefCell::new(self);
                scf::IfOp::create_with(
                    builder,
                    condition,
                    |builder| this.borrow_mut().block(builder, then),
                    |builder| this.borrow_mut().block(builder, otherwise),
                );
            }
            Statement::While(condition, body) => {
                let this = std::cell::RefCell::new(self);
                scf::WhileOp::create_with(
                    builder,
                    &[],
                    |builder, _| (this.borrow_mut().condition(builder, condition), []),
                    |builder, _| this.borrow_mut().block(builder, body),
                );
            }
            Statement::Print(value) => {
                let value = self.expression(builder, value);
                self.call(builder, Attr::string(builder, "printI64"), &[value], &[]);
                let newline = arith::integer(builder, Type::I64, b'\n'.into());
                self.put(builder, newline);
            }
            Statement::Write(name) => {
                let array = self.variable(builder, name, true);
                let size = array.ty(builder).shape(builder).map_or(0, |shape| shape[0]);
                scf::build_loop_nest(builder, &[size.into()], |builder, at| {
                    let byte = memref::LoadOp::build(builder, array, at);
                    self.put(builder, byte);
                });
            }
        }
    }

    fn condition(&mut self, builder: &mut Builder, expression: &Expression) -> Value {
        let (value, zero) = (
            self.expression(builder, expression),
            arith::integer(builder, Type::I64, 0),
        );
        arith::CmpIOp::build(builder, CmpIPredicate::Ne, value, zero)
    }

    fn expression(&mut self, builder: &mut Builder, expression: &Expression) -> Value {
        let (Located(location, term), outer) = (&**expression, builder.location());
        let value = self.term(builder.locate(*location), term);
        builder.locate(outer);
        value
    }

    fn term(&mut self, builder: &mut Builder, term: &Term) -> Value {
        match term {
            Term::Number(number) => arith::integer(builder, Type::I64, *number),
            Term::Place(name, at) => {
                let buffer = self.variable(builder, name, at.is_some());
                match at.as_ref().map(|at| self.expression(builder, at)) {
                    Some(at) => GetOp::build(builder, buffer, at),
                    None => memref::LoadOp::build(builder, buffer, &[]),
                }
            }
            Term::Call(name, arguments) => {
                let values =
                    Vec::from_iter(arguments.iter().map(|it| self.expression(builder, it)));
                let wanted = Type::function(builder, &builder.types_of(&values), &[Type::I64]);
                match self.names.bindings.get(name) {
                    Some(&Binding::Global(symbol, ty)) if ty == wanted => self
                        .call(builder, symbol, &values, &[Type::I64])
                        .result_at(builder, 0),
                    _ => {
                        let message = format!("no function named '{name}' takes these arguments");
                        self.fail(builder, message)
                    }
                }
            }
            Term::Binary(operator, lhs, rhs) => {
                let (lhs, rhs) = (self.expression(builder, lhs), self.expression(builder, rhs));
                let predicate = match *operator {
                    "+" => return arith::AddIOp::build(builder, lhs, rhs),
                    "-" => return arith::SubIOp::build(builder, lhs, rhs),
                    "*" => return arith::MulIOp::build(builder, lhs, rhs),
                    "/" => return DivOp::build(builder, lhs, rhs),
                    "==" => CmpIPredicate::Eq,
                    "!=" => CmpIPredicate::Ne,
                    "<" => CmpIPredicate::Slt,
                    _ => CmpIPredicate::Sgt,
                };
                let holds = arith::CmpIOp::build(builder, predicate, lhs, rhs);
                arith::ExtUIOp::build(builder, Type::I64, holds)
            }
        }
    }
}
