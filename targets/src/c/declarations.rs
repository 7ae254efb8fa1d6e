//! Functions, classes, and the declarations of variables.

use toy_ir::interfaces::CallableOpInterface;
use toy_ir::{Attr, Op, Region, Result, Type, Value};
use toy_opdefs::emitc::{
    self, ArrayType, ClassOp, DeclareFuncOp, DoOp, ExpressionOp, GlobalOp, LValueType, VariableOp,
};

use super::expressions::is_place;
use super::{Emitter, Scope};

impl Emitter<'_> {
    /// `int32_t v1`.
    pub(super) fn declare(&mut self, value: Value) -> Result {
        if let Some(variable) = value.defined_by::<VariableOp>(self.ir) {
            self.alignment(*variable)?;
        }
        self.declarator(value.ty(self.ir), |this| {
            this.out.push(" ");
            this.name(value);
        })
    }

    /// `int32_t v1;` on a line of its own.
    pub(super) fn declaration(&mut self, value: Value) -> Result {
        self.declare(value)?;
        self.out.push(";\n");
        Ok(())
    }

    /// `alignas(64) `, if `op` asks for it.
    fn alignment(&mut self, op: Op) -> Result {
        let ir = self.ir;
        let Some(bytes) = op.attribute(ir, emitc::ALIGNMENT) else {
            return Ok(());
        };
        let bytes = bytes
            .as_i64(ir)
            .filter(|&it| it > 0 && it.count_ones() == 1);
        let bytes = bytes.ok_or_else(|| op.error(ir, "needs a power of two as its alignment"))?;
        write!(self.out, "alignas({bytes}) ");
        Ok(())
    }

    pub(super) fn global(&mut self, global: GlobalOp) -> Result {
        let ir = self.ir;
        if global.const_specifier(ir) && global.attribute(ir, emitc::EXPORTED).is_some() {
            self.out.push("extern const ");
            self.definition(*global, global.type_(ir), None)?;
            self.out.push(";\n");
        }
        self.alignment(*global)?;
        self.out.push(if global.extern_specifier(ir) {
            "extern "
        } else {
            ""
        });
        self.out.push(if global.static_specifier(ir) {
            "static "
        } else {
            ""
        });
        self.out.push(if global.const_specifier(ir) {
            "const "
        } else {
            ""
        });
        self.definition(*global, global.type_(ir), global.initial_value(ir))
    }

    /// `float name[2] = {...}`.
    pub(super) fn definition(&mut self, symbol: Op, ty: Type, value: Option<Attr>) -> Result {
        let name = self.symbol_name(symbol)?;
        self.declarator(ty, |this| write!(this.out, " {name}"))?;
        value.map_or(Ok(()), |value| {
            self.out.push(" = ");
            self.attribute(value)
        })
    }

    pub(super) fn class(&mut self, class: ClassOp) -> Result {
        let ir = self.ir;
        let specifier = if class.final_specifier(ir) {
            " final"
        } else {
            ""
        };
        let name = self.symbol_name(*class)?;
        write!(self.out, "class {name}{specifier} {{\n public:\n");
        self.indented(|this| this.statements(class.body(ir)))?;
        self.out.push("};");
        Ok(())
    }

    pub(super) fn prototype(&mut self, declaration: DeclareFuncOp) -> Result {
        let ir = self.ir;
        let Some(function) = declaration.resolve_symbol(ir, declaration.sym_name_attr(ir)) else {
            return Err(declaration.error(ir, "does not reference a valid function"));
        };
        let outer = std::mem::take(&mut self.scope);
        self.signature(function)?;
        self.out.push(";");
        self.scope = outer;
        Ok(())
    }

    pub(super) fn function(&mut self, function: Op) -> Result {
        let (ir, body) = (self.ir, function.region_at(self.ir, 0));
        let is_declared = self.options.declare_variables_at_top;
        if !is_declared && body.blocks(ir).nth(1).is_some() {
            return Err(function.error(ir, "with multiple blocks needs variables declared at top"));
        }
        let outer = std::mem::replace(
            &mut self.scope,
            Scope {
                is_declared,
                ..Scope::default()
            },
        );
        self.signature(function)?;
        if body.is_empty(ir) {
            self.out.push(";");
        } else {
            self.out.push(" {\n");
            self.indented(|this| this.function_body(body))?;
            self.out.push("}");
        }
        self.scope = outer;
        Ok(())
    }

    fn signature(&mut self, function: Op) -> Result {
        let ir = self.ir;
        let signature = function
            .cast::<CallableOpInterface>(ir)
            .map(|it| it.signature(ir));
        let (inputs, results) = signature.unwrap_or_default();
        if inputs.iter().any(|&ty| LValueType::cast(ir, ty).is_some()) {
            return Err(function.error(ir, "cannot emit lvalue type as argument type"));
        }
        if results.iter().any(|&ty| ArrayType::cast(ir, ty).is_some()) {
            return Err(function.error(ir, "cannot emit array type as result type"));
        }
        // Only an `emitc.func` means them as code.
        let specifiers = (function.attribute(ir, "specifiers"))
            .filter(|_| function.is::<emitc::FuncOp>(ir))
            .and_then(|it| it.as_array(ir));
        for specifier in specifiers
            .into_iter()
            .flatten()
            .filter_map(|it| it.as_str(ir))
        {
            write!(self.out, "{specifier} ");
        }
        self.result_type(&results)?;
        let name = self.symbol_name(function)?;
        write!(self.out, " {name}(");
        match function.region_at(ir, 0).entry(ir) {
            Some(entry) => self.comma_list(entry.arguments(ir).iter().copied(), Self::declare)?,
            None => self.comma_list(inputs, Self::ty)?,
        }
        self.out.push(")");
        Ok(())
    }

    fn function_body(&mut self, body: Region) -> Result {
        let ir = self.ir;
        if self.scope.is_declared {
            self.declare_results(body)?;
        }
        self.scope.labels.extend(body.blocks(ir).zip(1..));
        for &argument in body
            .blocks(ir)
            .skip(1)
            .flat_map(|block| block.arguments(ir))
        {
            let ty = argument.ty(ir);
            if ArrayType::cast(ir, ty).is_some() || LValueType::cast(ir, ty).is_some() {
                let (index, ty) = (argument.index(ir), ty.display(ir));
                return Err(self.error(format_args!(
                    "cannot emit block argument #{index} with type '{ty}'"
                )));
            }
            self.declaration(argument)?;
        }
        for (block, label) in body.blocks(ir).zip(1..) {
            if block.predecessors(ir).next().is_some() {
                self.out.text += &format!("label{label}:\n");
            }
            block.ops(ir).try_for_each(|op| self.statement(op))?;
        }
        Ok(())
    }

    fn declare_results(&mut self, body: Region) -> Result {
        let ir = self.ir;
        let mut walk = body.walk(ir);
        while let Some(op) = walk.next() {
            if op.is::<ExpressionOp>(ir) {
                walk.skip_regions();
            }
            let repeat = op.parent(ir).and_then(|parent| parent.cast::<DoOp>(ir));
            let is_condition =
                repeat.is_some_and(|it| op.parent_region(ir) == Some(it.condition_region(ir)));
            if !is_place(ir, op) && !self.is_inlined(op) && !is_condition {
                self.location = op.location(ir);
                op.results(ir)
                    .try_for_each(|result| self.declaration(result))?;
            }
        }
        Ok(())
    }
}
