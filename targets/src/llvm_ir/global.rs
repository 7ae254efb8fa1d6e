//! Globals, and their initializer regions, which must come down to one constant.

use std::rc::Rc;
use toy_ir::OpFoldResult;

use rustc_hash::FxHashMap;
use toy_ir::{Block, Op, Result, Type, Value};
use toy_opdefs::llvm::{
    self, AddrSpaceCastOp, BitcastOp, ExtractValueOp, GEPOp, GlobalOp, InsertValueOp, IntToPtrOp,
    Linkage, PtrToIntOp, ReturnOp, TruncOp,
};

use super::constant::MAX_REPEATS;
use super::{Exporter, Text};

/// The longest constant expression. Each use of one repeats its text.
const MAX_EXPRESSION: usize = 1 << 16;

/// The value of an op in an initializer.
#[derive(Clone)]
enum Known {
    Text(Rc<str>),
    /// Every part is this word.
    Filled(&'static str),
    Parts(Rc<Vec<Known>>),
}

type Values = FxHashMap<Value, Known>;

impl Exporter<'_> {
    pub(super) fn global(&mut self, global: GlobalOp) -> Result {
        let ir = self.ir;
        let (ty, linkage) = (global.global_type(ir), global.linkage(ir));
        let initializer = global.initializer(ir).entry(ir);
        let is_declaration = initializer.is_none()
            && global.value(ir).is_none()
            && matches!(linkage, Linkage::External | Linkage::ExternWeak);
        self.symbol(global.sym_name_attr(ir))?;
        self.out.push(" =");
        self.out
            .push_if(is_declaration && linkage == Linkage::External, " external");
        self.linkage(
            linkage,
            global.dso_local(ir),
            global.visibility(ir),
            is_declaration,
        )?;
        self.out.push_if(global.thread_local(ir), " thread_local");
        self.unnamed_addr(global.unnamed_addr(ir));
        if let space @ 1.. = global.addr_space(ir) {
            write!(self.out, " addrspace({space})");
        }
        self.out
            .push_if(global.externally_initialized(ir), " externally_initialized");
        let text = self.ty(ty)?;
        write!(
            self.out,
            " {} {text}",
            if global.constant(ir) {
                "constant"
            } else {
                "global"
            }
        );
        self.out.push_if(!is_declaration, " ");
        if let Some(value) = global.value(ir) {
            llvm::check_constant(ir, value, ty).map_err(|fault| self.error(fault))?;
            self.constant(value, ty)?;
        } else if let Some(block) = initializer {
            self.initializer(block, ty)?;
        } else {
            self.out.push_if(!is_declaration, "zeroinitializer");
        }
        self.current = *global;
        self.section(", ");
        self.alignment(", ", global.alignment(ir));
        self.out.push("\n");
        Ok(())
    }

    fn initializer(&mut self, block: Block, ty: Type) -> Result {
        let ir = self.ir;
        let mut values = Values::default();
        for op in block.ops(ir) {
            self.begin(op)?;
            if op.is::<ReturnOp>(ir) {
                return self.known(&values[&op.operand(ir, 0)], ty);
            }
            let known = self.evaluate(op, &mut values)?;
            values.insert(op.result_at(ir, 0), known);
        }
        Ok(())
    }

    fn evaluate(&mut self, op: Op, values: &mut Values) -> Result<Known> {
        let ir = self.ir;
        if let Some(word) = self.filler(op) {
            return Ok(Known::Filled(word));
        }
        if let Some(insert) = op.cast::<InsertValueOp>(ir) {
            let (container, value) = (insert.container(ir), values[&insert.value(ir)].clone());
            let mut whole = values[&container].clone();
            // With its only use past, the container is changed in place rather than copied.
            if container.has_one_use(ir) {
                values.remove(&container);
            }
            *self.part(&mut whole, container.ty(ir), insert.position(ir))? = value;
            return Ok(whole);
        }
        if let Some(extract) = op.cast::<ExtractValueOp>(ir) {
            let container = extract.container(ir);
            let mut whole = values[&container].clone();
            return self
                .part(&mut whole, container.ty(ir), extract.position(ir))
                .cloned();
        }
        let outer = std::mem::take(&mut self.out);
        let written = self.expression(op, values);
        let Text(text) = std::mem::replace(&mut self.out, outer);
        if !self.is_constant(op) && text.len() > MAX_EXPRESSION {
            return Err(self.error(format_args!("it takes more than {MAX_EXPRESSION} bytes")));
        }
        written.map(|()| Known::Text(text.into()))
    }

    fn part<'k>(
        &self,
        mut whole: &'k mut Known,
        mut ty: Type,
        position: &[i64],
    ) -> Result<&'k mut Known> {
        for &index in position {
            let count = self.part_count(ty).filter(|&count| count <= MAX_REPEATS);
            if let (&mut Known::Filled(word), Some(count)) = (&mut *whole, count) {
                *whole = Known::Parts(Rc::new(vec![Known::Filled(word); count]));
            }
            let Known::Parts(parts) = whole else {
                return Err(
                    self.error("an initializer must build aggregates from zero, undef or poison")
                );
            };
            whole = &mut Rc::make_mut(parts)[index as usize];
            ty = llvm::part_type(self.ir, ty, index).unwrap_or(ty);
        }
        Ok(whole)
    }

    /// Writes a constant, or one of the few instructions that LLVM allows on constants.
    fn expression(&mut self, op: Op, values: &Values) -> Result {
        let ir = self.ir;
        if self.is_constant(op) {
            return self.constant_op(op);
        }
        if let Some(address) = op.cast::<GEPOp>(ir) {
            let element = self.ty(address.elem_type(ir))?;
            self.out.push("getelementptr");
            self.address_flags(address);
            write!(self.out, " ({element}, ");
            self.typed_known(values, address.base(ir))?;
            for index in address.indices(ir) {
                self.out.push(", ");
                match index {
                    OpFoldResult::Static(constant) => write!(self.out, "i32 {constant}"),
                    OpFoldResult::Dynamic(value) => self.typed_known(values, value)?,
                }
            }
            self.out.push(")");
            return Ok(());
        }
        let is_cast = op.is::<PtrToIntOp>(ir)
            || op.is::<IntToPtrOp>(ir)
            || op.is::<BitcastOp>(ir)
            || op.is::<AddrSpaceCastOp>(ir)
            || op.is::<TruncOp>(ir);
        let Some((name, _)) = self.instruction_of(op).filter(|_| is_cast) else {
            return Err(self.error("LLVM has no such constant expression"));
        };
        write!(self.out, "{name} (");
        self.typed_known(values, op.operand(ir, 0))?;
        let result = self.ty(op.result_at(ir, 0).ty(ir))?;
        write!(self.out, " to {result})");
        Ok(())
    }

    fn typed_known(&mut self, values: &Values, value: Value) -> Result {
        let ty = value.ty(self.ir);
        let text = self.ty(ty)?;
        write!(self.out, "{text} ");
        self.known(&values[&value], ty)
    }

    fn known(&mut self, known: &Known, ty: Type) -> Result {
        match known {
            Known::Text(text) => self.out.push(text),
            Known::Filled(word) => self.out.push(word),
            Known::Parts(parts) => {
                self.aggregate(ty, parts.len(), |exporter, index, ty| {
                    exporter.known(&parts[index], ty)
                })?;
            }
        }
        Ok(())
    }
}
