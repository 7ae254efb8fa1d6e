//! The small functions between Rust and a function of any type.
//!
//! Rust cannot spell a call whose type it learns at run time. So both directions go through an array
//! with a 64-bit word for each scalar: the arguments first, and then the results in their place.

use cranelift_codegen::ir::{InstBuilder, types};
use toy_ir::Result;
use toy_opdefs::llvm::FuncOp;

use super::memory::ACCESS;
use super::values::Registers;
use super::{Leaf, Translator};
use crate::native::support;

impl Translator<'_, '_> {
    /// The body of a C function that takes the array, and calls `function` with it.
    pub(super) fn adapt_from_rust(&mut self, function: FuncOp) -> Result {
        let array = self.start()[0];
        let (prototype, placement) = &*self.program.entrance(function)?;
        let slot = self.result_slot(prototype, placement);
        let mut words = Registers::new();
        words.extend(slot.map(|slot| self.materialize(slot, types::I64)));
        for (index, &(_, ty)) in (0..).zip(&placement.arguments[words.len()..]) {
            let word = self.ins().load(types::I64, ACCESS, array, 8 * index);
            words.push(self.change_type(word, ty));
        }
        let target = self.program.address(*function, *function)?;
        let arguments = self.arrange(placement, &words);
        let call = self.call_leaf(target, placement.signature.clone(), &arguments);
        let leaves = self.received(call, slot, prototype, placement)?;
        let results = leaves.into_iter().zip(prototype.result.layout.groups());
        for (index, (leaf, group)) in (0..).zip(results) {
            let register = self.materialize(leaf, group.register());
            let word = self.change_type(register, types::I64);
            self.ins().store(ACCESS, word, array, 8 * index);
        }
        self.ins().return_(&[]);
        Ok(())
    }

    /// The body of the declared `function`, which has at most one scalar for a result. It passes an
    /// array to the Rust function `host`.
    pub(super) fn adapt_to_rust(&mut self, function: FuncOp, host: usize) -> Result {
        let parameters = self.start();
        let (_, placement) = &*self.program.entrance(function)?;
        let words = self.gather(placement, &parameters);
        let slot = self.stack_slot(8 * words.len().max(1) as u32, 8);
        let array = self.materialize(Leaf::Slot(slot), types::I64);
        for (index, word) in (0..).zip(words) {
            let word = self.change_type(word, types::I64);
            self.ins().store(ACCESS, word, array, 8 * index);
        }
        let host = self.immediate(types::I64, host as u128);
        self.call_native(support::CALL_HOST, &[host, array], None);
        let mut returned = Registers::new();
        if let Some(&[(_, ty)]) = placement.results.as_deref() {
            let word = self.ins().load(types::I64, ACCESS, array, 0);
            returned.push(self.change_type(word, ty));
        }
        self.ins().return_(&returned);
        Ok(())
    }
}
