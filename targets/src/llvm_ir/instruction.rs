//! The ops within a block. Most say in their declaration how they are written.

use toy_ir::OpFoldResult;
use toy_ir::{Op, Result, Type};
use toy_opdefs::llvm::{
    AllocaOp, AtomicCmpXchgOp, AtomicOrdering, AtomicRMWOp, CallOp, ExtractValueOp, FCmpOp, GEPOp,
    ICmpOp, InsertValueOp, LoadOp, PointerType, ShuffleVectorOp, StoreOp,
};

use super::Exporter;
use super::function::Body;

impl Exporter<'_> {
    /// The name and the form of the instruction that the op is declared to be.
    pub(super) fn instruction_of(&self, op: Op) -> Option<(&'static str, &'static str)> {
        let annotation = op.kind(self.ir).annotation("Instruction")?;
        annotation.string("name").zip(annotation.string("form"))
    }
}

impl Body<'_, '_> {
    pub(super) fn instruction(&mut self, op: Op) -> Result {
        let ir = self.exporter.ir;
        if let Some((name, form)) = self.exporter.instruction_of(op) {
            self.declared(op, name, form)
        } else if let Some(intrinsic) = op.kind(ir).annotation("Intrinsic") {
            self.intrinsic(op, intrinsic)
        } else if let Some(extract) = op.cast::<ExtractValueOp>(ir) {
            self.at_position("extractvalue ", op, extract.position(ir))
        } else if let Some(insert) = op.cast::<InsertValueOp>(ir) {
            self.at_position("insertvalue ", op, insert.position(ir))
        } else if let Some(address) = op.cast(ir) {
            self.element_pointer(address)
        } else if let Some(load) = op.cast(ir) {
            self.load(load)
        } else if let Some(store) = op.cast(ir) {
            self.store(store)
        } else if let Some(call) = op.cast::<CallOp>(ir) {
            self.call(call)
        } else if let Some(alloca) = op.cast(ir) {
            self.alloca(alloca)
        } else if let Some(update) = op.cast(ir) {
            self.atomic_update(update)
        } else if let Some(exchange) = op.cast(ir) {
            self.compare_exchange(exchange)
        } else if let Some(shuffle) = op.cast(ir) {
            self.shuffle(shuffle)
        } else {
            Err(self.exporter.untranslatable())
        }
    }

    fn declared(&mut self, op: Op, name: &str, form: &str) -> Result {
        let ir = self.exporter.ir;
        self.exporter.out.push(name);
        self.exporter.flags(op);
        let predicate = (op.cast::<ICmpOp>(ir).map(|it| it.predicate(ir).keyword()))
            .or(op.cast::<FCmpOp>(ir).map(|it| it.predicate(ir).keyword()));
        if let Some(predicate) = predicate {
            self.keyword(predicate);
        }
        if form == "typed" {
            return self.operands(" ", op);
        }
        self.typed(" ", op.operand(ir, 0))?;
        for &operand in &op.operands(ir)[1..] {
            self.exporter.out.push(", ");
            self.value(operand)?;
        }
        if form == "cast" {
            self.ty(" to ", op.result_at(ir, 0).ty(ir))?;
        }
        Ok(())
    }

    /// Writes a space and an enum's case, without the `_` that MLIR puts before words of C++.
    fn keyword(&mut self, keyword: &str) {
        write!(self.exporter.out, " {}", keyword.trim_start_matches('_'));
    }

    fn ty(&mut self, before: &str, ty: Type) -> Result {
        let ty = self.exporter.ty(ty)?;
        write!(self.exporter.out, "{before}{ty}");
        Ok(())
    }

    /// Writes `before`, and all the operands with their types.
    fn operands(&mut self, before: &str, op: Op) -> Result {
        for (index, &operand) in op.operands(self.exporter.ir).iter().enumerate() {
            self.typed(if index == 0 { before } else { ", " }, operand)?;
        }
        Ok(())
    }

    fn at_position(&mut self, name: &str, op: Op, position: &[i64]) -> Result {
        if position.is_empty() {
            return Err(self.exporter.error("its position is empty"));
        }
        self.operands(name, op)?;
        for index in position {
            write!(self.exporter.out, ", {index}");
        }
        Ok(())
    }

    fn shuffle(&mut self, op: ShuffleVectorOp) -> Result {
        let ir = self.exporter.ir;
        let (mask, ty) = (
            op.mask(ir),
            op.res(ir).ty(ir).with_element_type(ir, Type::I32),
        );
        self.operands("shufflevector ", *op)?;
        self.ty(", ", ty)?;
        if mask.iter().all(|&lane| lane == 0) {
            self.exporter.out.push(" zeroinitializer");
            return Ok(());
        }
        self.exporter.out.push(" ");
        self.exporter
            .aggregate(ty, mask.len(), |exporter, index, _| {
                match mask[index] {
                    ..0 => exporter.out.push("poison"),
                    lane => write!(exporter.out, "{lane}"),
                }
                Ok(())
            })
    }

    fn element_pointer(&mut self, op: GEPOp) -> Result {
        let ir = self.exporter.ir;
        self.exporter.out.push("getelementptr");
        self.exporter.address_flags(op);
        self.ty(" ", op.elem_type(ir))?;
        self.typed(", ", op.base(ir))?;
        for index in op.indices(ir) {
            match index {
                OpFoldResult::Static(constant) => write!(self.exporter.out, ", i32 {constant}"),
                OpFoldResult::Dynamic(value) => self.typed(", ", value)?,
            }
        }
        Ok(())
    }

    fn alloca(&mut self, op: AllocaOp) -> Result {
        let ir = self.exporter.ir;
        self.ty(
            if op.inalloca(ir) {
                "alloca inalloca "
            } else {
                "alloca "
            },
            op.elem_type(ir),
        )?;
        self.typed(", ", op.array_size(ir))?;
        self.exporter.alignment(", ", op.alignment(ir));
        let space = PointerType::cast(ir, op.res(ir).ty(ir)).map(|it| it.address_space(ir));
        if let Some(space @ 1..) = space {
            write!(self.exporter.out, ", addrspace({space})");
        }
        Ok(())
    }

    fn load(&mut self, op: LoadOp) -> Result {
        let ir = self.exporter.ir;
        self.access("load", op.ordering(ir), op.volatile(ir));
        self.ty(" ", op.res(ir).ty(ir))?;
        self.typed(", ", op.addr(ir))?;
        self.ordered(&[op.ordering(ir)], op.alignment(ir));
        self.exporter
            .out
            .push_if(op.nontemporal(ir), ", !nontemporal !{i32 1}");
        self.exporter
            .out
            .push_if(op.invariant(ir), ", !invariant.load !{}");
        Ok(())
    }

    fn store(&mut self, op: StoreOp) -> Result {
        let ir = self.exporter.ir;
        self.access("store", op.ordering(ir), op.volatile(ir));
        self.operands(" ", *op)?;
        self.ordered(&[op.ordering(ir)], op.alignment(ir));
        self.exporter
            .out
            .push_if(op.nontemporal(ir), ", !nontemporal !{i32 1}");
        Ok(())
    }

    fn atomic_update(&mut self, op: AtomicRMWOp) -> Result {
        let ir = self.exporter.ir;
        self.exporter.out.push("atomicrmw");
        self.exporter.out.push_if(op.volatile(ir), " volatile");
        self.keyword(op.bin_op(ir).keyword());
        self.operands(" ", *op)?;
        self.ordered(&[op.ordering(ir)], op.alignment(ir));
        Ok(())
    }

    fn compare_exchange(&mut self, op: AtomicCmpXchgOp) -> Result {
        let ir = self.exporter.ir;
        self.exporter.out.push("cmpxchg");
        self.exporter.out.push_if(op.weak(ir), " weak");
        self.exporter.out.push_if(op.volatile(ir), " volatile");
        self.operands(" ", *op)?;
        let orderings = [op.success_ordering(ir), op.failure_ordering(ir)];
        self.ordered(&orderings, op.alignment(ir));
        Ok(())
    }

    fn access(&mut self, name: &str, ordering: AtomicOrdering, is_volatile: bool) {
        let out = &mut self.exporter.out;
        out.push(name);
        out.push_if(ordering != AtomicOrdering::NotAtomic, " atomic");
        out.push_if(is_volatile, " volatile");
    }

    fn ordered(&mut self, orderings: &[AtomicOrdering], alignment: Option<i64>) {
        if let Some(scope) = self.exporter.string("syncscope") {
            write!(self.exporter.out, " syncscope({scope})");
        }
        for ordering in orderings
            .iter()
            .filter(|&&it| it != AtomicOrdering::NotAtomic)
        {
            self.keyword(ordering.keyword());
        }
        self.exporter.alignment(", ", alignment);
    }
}
