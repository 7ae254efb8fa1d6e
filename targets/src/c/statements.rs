//! Ops as statements.

use toy_ir::builtin::ModuleOp;
use toy_ir::{Attr, Block, Op, Region, Result, Value};
use toy_opdefs::emitc::{
    self, ArrayType, AssignOp, ClassOp, DeclareFuncOp, DoOp, ExpressionOp, FieldOp, FileOp, ForOp,
    GlobalOp, IfOp, IncludeOp, OpaqueAttr, SwitchOp, VariableOp, VerbatimOp, YieldOp,
};
use toy_opdefs::{cf, func};

use super::Emitter;
use super::expressions::{BINARY, ENCLOSED, is_place};

impl Emitter<'_> {
    /// Writes `op` and ends its line, unless it is written elsewhere.
    pub(super) fn statement(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if is_place(ir, op) || op.is::<YieldOp>(ir) || self.is_inlined(op) {
            return Ok(());
        }
        self.location = op.location(ir);
        if self.compound(op).transpose()?.is_none() {
            self.simple(op)?;
            self.out.push(";");
        }
        self.out.push("\n");
        Ok(())
    }

    pub(super) fn statements(&mut self, region: Region) -> Result {
        region.ops(self.ir).try_for_each(|op| self.statement(op))
    }

    /// Writes `op` if it is one of those that take no semicolon.
    fn compound(&mut self, op: Op) -> Option<Result> {
        let ir = self.ir;
        Some(if op.is::<ModuleOp>(ir) {
            self.statements(op.region_at(ir, 0))
        } else if let Some(file) = op.cast::<FileOp>(ir) {
            if self.options.file_id.as_deref().unwrap_or_default() == file.id(ir) {
                self.statements(file.body_region(ir))
            } else {
                Ok(())
            }
        } else if op.is::<emitc::FuncOp>(ir) || op.is::<func::FuncOp>(ir) {
            self.function(op)
        } else if let Some(declaration) = op.cast::<DeclareFuncOp>(ir) {
            self.prototype(declaration)
        } else if let Some(class) = op.cast::<ClassOp>(ir) {
            self.class(class)
        } else if let Some(include) = op.cast::<IncludeOp>(ir) {
            self.include(include)
        } else if let Some(verbatim) = op.cast(ir) {
            self.verbatim(verbatim)
        } else if let Some(counting) = op.cast(ir) {
            self.for_loop(counting)
        } else if let Some(choice) = op.cast(ir) {
            self.if_else(choice)
        } else if let Some(switch) = op.cast(ir) {
            self.switch(switch)
        } else {
            self.conditional_branch(op.cast(ir)?)
        })
    }

    fn simple(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if let Some(assign) = op.cast::<AssignOp>(ir) {
            self.operand(assign.var(ir), ENCLOSED)?;
            self.out.push(" = ");
            self.operand(assign.value(ir), ENCLOSED)
        } else if let Some(variable) = op.cast::<VariableOp>(ir) {
            self.variable(variable.result(ir), variable.value(ir))
        } else if op.is::<emitc::ReturnOp>(ir) || op.is::<func::ReturnOp>(ir) {
            self.return_values(op.operands(ir))
        } else if let Some(repeat) = op.cast(ir) {
            self.do_while(repeat)
        } else if op.is::<cf::BranchOp>(ir) {
            self.jump(op, 0)
        } else if let Some(global) = op.cast::<GlobalOp>(ir) {
            self.global(global)
        } else if let Some(field) = op.cast::<FieldOp>(ir) {
            self.definition(op, field.type_(ir), field.initial_value(ir))
        } else {
            self.receivers(op)?;
            self.computation(op)
        }
    }

    /// Writes what comes before the computation of `op`, as in `int32_t v1 = `.
    fn receivers(&mut self, op: Op) -> Result {
        let results = op.results(self.ir);
        match results.len() {
            0 => return Ok(()),
            1 if self.scope.is_declared => self.name(op.result_at(self.ir, 0)),
            1 => self.declare(op.result_at(self.ir, 0))?,
            _ => {
                if !self.scope.is_declared {
                    results
                        .clone()
                        .try_for_each(|result| self.declaration(result))?;
                }
                self.out.push("std::tie(");
                self.comma_list(results, |this, result| this.operand(result, ENCLOSED))?;
                self.out.push(")");
            }
        }
        self.out.push(" = ");
        Ok(())
    }

    fn variable(&mut self, variable: Value, value: Attr) -> Result {
        let ir = self.ir;
        let is_unset = OpaqueAttr::cast(ir, value).is_some_and(|text| text.value(ir).is_empty());
        let is_array = ArrayType::cast(ir, variable.ty(ir)).is_some();
        match (self.scope.is_declared, is_unset) {
            (false, _) => self.declare(variable)?,
            (true, true) => {}
            (true, false) if is_array => {
                return Err(self.error("cannot give an array its value after its declaration"));
            }
            (true, false) => self.name(variable),
        }
        if is_unset {
            return Ok(());
        }
        self.out.push(" = ");
        self.attribute(value)
    }

    fn return_values(&mut self, values: &[Value]) -> Result {
        let (open, close) = match values {
            [] => ("return", ""),
            [_] => ("return ", ""),
            _ => ("return std::make_tuple(", ")"),
        };
        self.out.push(open);
        self.comma_list(values, |this, &value| this.operand(value, ENCLOSED))?;
        self.out.push(close);
        Ok(())
    }

    fn verbatim(&mut self, verbatim: VerbatimOp) -> Result {
        let pieces = verbatim.pieces(self.ir)?;
        self.out.push(&pieces[0]);
        for (around, &value) in pieces.windows(2).zip(verbatim.fmt_args(self.ir)) {
            let is_enclosed =
                around[0].trim_end().ends_with(['(', '[', ',']) || around[0].ends_with(" = ");
            let is_enclosed =
                is_enclosed && around[1].trim_start().starts_with([')', ']', ',', ';']);
            self.operand(value, if is_enclosed { ENCLOSED } else { BINARY })?;
            self.out.push(&around[1]);
        }
        Ok(())
    }

    /// `{`, the statements on lines of their own, and `}`.
    fn braced(&mut self, region: Region) -> Result {
        self.out.push("{\n");
        self.indented(|this| this.statements(region))?;
        self.out.push("}");
        Ok(())
    }

    fn for_loop(&mut self, op: ForOp) -> Result {
        let ir = self.ir;
        let Some(counter) = op.region(ir).entry(ir).map(|body| body.argument(ir, 0)) else {
            return Ok(());
        };
        let letter = char::from(b'i' + self.scope.loop_depth.min(12) as u8);
        self.assign_name(counter, letter);
        self.out.push("for (");
        self.declare(counter)?;
        self.out.push(" = ");
        self.operand(op.lower_bound(ir), ENCLOSED)?;
        self.out.push("; ");
        self.name(counter);
        let bound = op.upper_bound(ir);
        let is_inlined = bound.defining_op(ir).is_some_and(|op| self.is_inlined(op));
        self.out.push(if is_inlined { " < (" } else { " < " });
        self.operand(bound, ENCLOSED)?;
        self.out.push(if is_inlined { "); " } else { "; " });
        self.name(counter);
        self.out.push(" += ");
        self.operand(op.step(ir), ENCLOSED)?;
        self.out.push(") ");
        self.scope.loop_depth += 1;
        self.braced(op.region(ir))?;
        self.scope.loop_depth -= 1;
        Ok(())
    }

    fn if_else(&mut self, op: IfOp) -> Result {
        let ir = self.ir;
        self.out.push("if (");
        self.operand(op.condition(ir), ENCLOSED)?;
        self.out.push(") ");
        self.braced(op.then_region(ir))?;
        if op.else_region(ir).is_empty(ir) {
            return Ok(());
        }
        self.out.push(" else ");
        self.braced(op.else_region(ir))
    }

    fn switch(&mut self, op: SwitchOp) -> Result {
        let ir = self.ir;
        self.out.push("switch (");
        self.operand(op.arg(ir), ENCLOSED)?;
        self.out.push(") {");
        let labels = op.cases(ir).iter().map(|case| format!("case {case}"));
        let default = ("default".to_owned(), &op.default_region(ir));
        for (label, &region) in labels.zip(op.case_regions(ir)).chain([default]) {
            write!(self.out, "\n{label}: {{\n");
            self.indented(|this| this.statements(region))?;
            self.out.push("  break;\n}");
        }
        self.out.push("\n}");
        Ok(())
    }

    fn do_while(&mut self, op: DoOp) -> Result {
        let ir = self.ir;
        self.out.push("do ");
        self.braced(op.body_region(ir))?;
        self.out.push(" while (");
        if let Some(condition) = op.condition_region(ir).ops(ir).next() {
            self.computation(condition)?;
        }
        self.out.push(")");
        Ok(())
    }

    fn conditional_branch(&mut self, op: cf::CondBranchOp) -> Result {
        self.out.push("if (");
        self.operand(op.condition(self.ir), ENCLOSED)?;
        for (successor, text) in [") {\n", "} else {\n"].into_iter().enumerate() {
            self.out.push(text);
            self.indented(|this| this.jump(*op, successor))?;
            self.out.push(";\n");
        }
        self.out.push("}");
        Ok(())
    }

    /// Assigns the arguments of a successor, and goes there.
    fn jump(&mut self, branch: Op, successor: usize) -> Result {
        let ir = self.ir;
        let target: Block = branch.successors(ir)[successor];
        let Some(&label) = self.scope.labels.get(&target) else {
            return Err(branch.error(ir, "unable to find label for successor block"));
        };
        let values = branch.successor_operands(ir, successor).unwrap_or_default();
        // The arguments change all at once, so a value that may read an earlier one is saved first.
        let needs_copies =
            values
                .iter()
                .enumerate()
                .any(|(position, value)| match value.defining_op(ir) {
                    Some(op) => position > 0 && op.is::<ExpressionOp>(ir),
                    None => value.block(ir) == Some(target) && value.index(ir) < position,
                });
        if needs_copies {
            self.out.push("{\n");
            self.out.depth += 1;
            for (position, &value) in values.iter().enumerate() {
                let copy = self.copy_name(position);
                self.declarator(value.ty(ir), |this| write!(this.out, " {copy}"))?;
                self.out.push(" = ");
                self.operand(value, ENCLOSED)?;
                self.out.push(";\n");
            }
        }
        for (position, (&argument, &value)) in target.arguments(ir).iter().zip(values).enumerate() {
            self.name(argument);
            self.out.push(" = ");
            if needs_copies {
                self.out.push(&self.copy_name(position))
            } else {
                self.operand(value, ENCLOSED)?
            }
            self.out.push(";\n");
        }
        if needs_copies {
            self.out.depth -= 1;
            self.out.push("}\n");
        }
        write!(self.out, "goto label{label}");
        Ok(())
    }
}
