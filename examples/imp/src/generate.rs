//! From a syntax tree to a module.

use toy_ir::text::parse_source;
use toy_ir::{Attr, Block, Builder, Diagnostic, Ir, Op, Region, Result, Source, Type, Value};
use toy_opdefs::arith::{self, CmpIPredicate};
use toy_opdefs::{func, memref, scf};

use crate::dialect::{ClearOp, DivOp, HoldsOp, IndexOp, PutOp, WriteOp};
use crate::parse::{Expression, Located, Place, Statement, Statements, Term};

/// What each module starts with.
const PRELUDE: &str = "func.func private @putchar(i32) -> i32  func.func private @printI64(i64)";

/// The names in scope, the latest last. Those of the top level outlive a module, which is all that a REPL needs.
pub type Names = Vec<(String, Binding)>;

#[derive(Clone, Copy)]
pub enum Binding {
    Local(Value),
    /// A function or a variable of the top level, by its symbol and its type.
    Global(Attr, Type),
}

#[derive(Clone)]
struct Scope {
    names: Names,
    module: Block,
    /// The entry block of the function that is being built, where its variables are.
    frame: Block,
    is_top: bool,
}

/// A module whose `main` runs the program, and the names that are known after it.
pub fn generate(ir: &mut Ir, program: &Located<Statements>, names: Names) -> Result<(Op, Names)> {
    let op = parse_source(ir, &Source::new("prelude", PRELUDE), &Default::default())?;
    let module = op.region_at(ir, 0).entry(ir).expect("a module has a block");
    let mut builder = Builder::new(ir);
    let builder = &mut builder.locate(program.0).at_end(module);
    names.iter().for_each(|it| declare(builder, it.1));
    let main = Attr::string(builder, "main");
    let frame = function(builder, main, Type::function(builder, &[], &[]));
    let mut scope = Scope {
        names,
        module,
        frame,
        is_top: true,
    };
    scope.statements(&mut builder.at_end(frame), &program.1)?;
    func::ReturnOp::create(&mut builder.at_end(frame), &[]);
    Ok((op, scope.names))
}

/// Declares what an earlier module defines.
fn declare(builder: &mut Builder, binding: Binding) {
    match binding {
        Binding::Global(symbol, ty) if ty.is_memref(builder) => {
            _ = memref::GlobalOp::create(builder, symbol, ty)
        }
        Binding::Global(symbol, ty) => {
            let op = func::FuncOp::create(builder, symbol, ty);
            builder.set_visibility(*op, toy_ir::Visibility::Private);
        }
        Binding::Local(_) => {}
    }
}

/// Starts a function, and returns its entry block.
fn function(builder: &mut Builder, symbol: Attr, ty: Type) -> Block {
    let op = func::FuncOp::create(builder, symbol, ty);
    let inputs = op.signature(builder).0.to_vec();
    builder.add_block(op.body(builder), &inputs)
}

fn binary(builder: &mut Builder, operator: &[u8], lhs: Value, rhs: Value) -> Value {
    let predicate = match operator {
        b"+" => return arith::AddIOp::build(builder, lhs, rhs),
        b"-" => return arith::SubIOp::build(builder, lhs, rhs),
        b"*" => return arith::MulIOp::build(builder, lhs, rhs),
        b"/" => return DivOp::build(builder, lhs, rhs),
        b"==" => CmpIPredicate::Eq,
        b"!=" => CmpIPredicate::Ne,
        b"<" => CmpIPredicate::Slt,
        _ => CmpIPredicate::Sgt,
    };
    let holds = arith::CmpIOp::build(builder, predicate, lhs, rhs);
    arith::ExtUIOp::build(builder, Type::I64, holds)
}

impl Scope {
    fn statements(&mut self, builder: &mut Builder, all: &Statements) -> Result {
        for Located(location, statement) in all {
            self.statement(builder.locate(*location), statement)?;
        }
        Ok(())
    }

    fn statement(&mut self, builder: &mut Builder, statement: &Statement) -> Result {
        match statement {
            Statement::Function(name, parameters, body, result) => {
                let ty = Type::function(builder, &vec![Type::I64; parameters.len()], &[Type::I64]);
                let symbol = self.new_global(builder, name, ty);
                let frame = function(&mut builder.at_end(self.module), symbol, ty);
                let (mut inner, builder) = (self.nested(frame), &mut builder.at_end(frame));
                for (name, value) in parameters.iter().zip(frame.arguments(builder).to_vec()) {
                    let buffer = inner.define(builder, name, &[]);
                    memref::StoreOp::create(builder, value, buffer, &[]);
                }
                inner.statements(builder, body)?;
                let result = inner.expression(builder, result)?;
                func::ReturnOp::create(builder, &[result]);
            }
            Statement::Let(name, value) => {
                let value = self.expression(builder, value)?;
                let buffer = self.define(builder, name, &[]);
                memref::StoreOp::create(builder, value, buffer, &[]);
            }
            Statement::Array(name, size, text) => {
                let array = self.define(builder, name, &[*size]);
                ClearOp::create(builder, array);
                for (at, &byte) in (0..).zip(text) {
                    let at = arith::index(builder, at);
                    let byte = arith::integer(builder, Type::I64, byte.into());
                    memref::StoreOp::create(builder, byte, array, &[at]);
                }
            }
            Statement::Assign(place, value) => {
                let (buffer, at) = self.place(builder, place)?;
                let value = self.expression(builder, value)?;
                memref::StoreOp::create(builder, value, buffer, at.as_slice());
            }
            Statement::If(test, then, otherwise) => {
                let holds = self.condition(builder, test)?;
                let op = scf::IfOp::create(builder, &[], holds);
                self.fill(builder, op.then_region(builder), then)?;
                self.fill(builder, op.else_region(builder), otherwise)?;
            }
            Statement::While(test, body) => {
                let op = scf::WhileOp::create(builder, &[], &[]);
                let before = builder.add_block(op.before(builder), &[]);
                let holds = self.condition(&mut builder.at_end(before), test)?;
                scf::ConditionOp::create(&mut builder.at_end(before), holds, &[]);
                self.fill(builder, op.after(builder), body)?;
            }
            Statement::Print(value) => {
                let value = self.expression(builder, value)?;
                func::CallOp::create(builder, &[], Attr::string(builder, "printI64"), &[value]);
                let newline = arith::integer(builder, Type::I64, b'\n'.into());
                PutOp::create(builder, newline);
            }
            Statement::Write(name) => {
                let array = self.variable(builder, name, true)?;
                WriteOp::create(builder, array);
            }
        }
        Ok(())
    }

    /// Gives a region of an `scf` op its block.
    fn fill(&self, builder: &mut Builder, region: Region, body: &Statements) -> Result {
        let block = builder.add_block(region, &[]);
        let builder = &mut builder.at_end(block);
        self.nested(self.frame).statements(builder, body)?;
        scf::YieldOp::create(builder, &[]);
        Ok(())
    }

    fn condition(&self, builder: &mut Builder, test: &Expression) -> Result<Value> {
        let number = self.expression(builder, test)?;
        Ok(HoldsOp::build(builder, number))
    }

    fn expression(&self, builder: &mut Builder, expression: &Expression) -> Result<Value> {
        // This builder has a location of its own, and so leaves the caller's as it is.
        let builder = &mut builder.at(builder.point().expect("it is in a block"));
        builder.locate(expression.0);
        match &expression.1 {
            Term::Number(number) => Ok(arith::integer(builder, Type::I64, *number)),
            Term::Place(place) => {
                let (buffer, at) = self.place(builder, place)?;
                Ok(memref::LoadOp::build(builder, buffer, at.as_slice()))
            }
            Term::Call(name, arguments) => {
                let values = arguments.iter().map(|it| self.expression(builder, it));
                let values: Vec<Value> = values.collect::<Result<_>>()?;
                let wanted = Type::function(builder, &builder.types_of(&values), &[Type::I64]);
                match self.find(name) {
                    Some(Binding::Global(symbol, ty)) if ty == wanted => {
                        let call = func::CallOp::create(builder, &[Type::I64], symbol, &values);
                        Ok(call.result_at(builder, 0))
                    }
                    _ => fail(builder, format!("no function '{name}' fits this call")),
                }
            }
            Term::Chain(first, rest) => {
                let mut lhs = self.expression(builder, first)?;
                for Located(location, (operator, rhs)) in rest {
                    let rhs = self.expression(builder, rhs)?;
                    lhs = binary(builder.locate(*location), operator, lhs, rhs);
                }
                Ok(lhs)
            }
        }
    }

    /// A buffer, and for an array the index in it.
    fn place(&self, builder: &mut Builder, place: &Place) -> Result<(Value, Option<Value>)> {
        let Place(name, Some(at)) = place else {
            return Ok((self.variable(builder, &place.0, false)?, None));
        };
        let array = self.variable(builder, name, true)?;
        let at = self.expression(builder, at)?;
        Ok((array, Some(IndexOp::build(builder, array, at))))
    }

    fn variable(&self, builder: &mut Builder, name: &str, is_array: bool) -> Result<Value> {
        let fits = |ty: Type| ty.rank(builder) == Some(is_array.into());
        match self.find(name) {
            Some(Binding::Local(buffer)) if fits(buffer.ty(builder)) => Ok(buffer),
            Some(Binding::Global(symbol, ty)) if fits(ty) => {
                Ok(memref::GetGlobalOp::build(builder, ty, symbol))
            }
            _ if is_array => fail(builder, format!("there is no array named '{name}'")),
            _ => fail(builder, format!("there is no number named '{name}'")),
        }
    }

    /// Every variable is a buffer. `mem2reg` turns the local numbers into values.
    fn define(&mut self, builder: &mut Builder, name: &str, shape: &[i64]) -> Value {
        let ty = Type::memref(builder, shape, Type::I64);
        if self.is_top {
            let symbol = self.new_global(builder, name, ty);
            let top = &mut builder.at_start(self.module);
            memref::GlobalOp::create(top, symbol, ty).with_initial_value(top, Attr::UNIT);
            return memref::GetGlobalOp::build(builder, ty, symbol);
        }
        let buffer = memref::AllocaOp::build(&mut builder.at_start(self.frame), ty, &[], &[]);
        self.names.push((name.into(), Binding::Local(buffer)));
        buffer
    }

    /// Binds `name` to a new symbol, so that it can be defined again and clashes with none of C's.
    fn new_global(&mut self, ir: &Ir, name: &str, ty: Type) -> Attr {
        let symbol = Attr::string(ir, format!("{name}.{}", self.names.len()));
        self.names.push((name.into(), Binding::Global(symbol, ty)));
        symbol
    }

    fn find(&self, name: &str) -> Option<Binding> {
        Some(self.names.iter().rfind(|it| it.0 == name)?.1)
    }

    /// A scope within this one, in the function that starts with `frame`.
    fn nested(&self, frame: Block) -> Self {
        let mut inner = self.clone();
        (inner.frame, inner.is_top) = (frame, false);
        inner
    }
}

fn fail(builder: &Builder, message: String) -> Result<Value> {
    Err(Diagnostic::error(builder.location(), message))
}
