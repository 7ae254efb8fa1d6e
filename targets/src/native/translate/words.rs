//! Cuts values into the words of a call, and puts them together again. [`crate::native::abi`] says
//! where each word goes.

use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use toy_ir::{Result, Value};

use super::values::Registers;
use super::{Leaf, Translator};
use crate::native::abi::{self, Parameter, Passing, Place, Placement};
use crate::native::layout::{Lanes, Scalar};

impl Translator<'_, '_> {
    /// Adds the words of `value` to `words`.
    pub(super) fn split(&mut self, value: Value, how: &Parameter, words: &mut Registers) -> Result {
        if how.passing == Passing::Indirect {
            words.push(self.copy_to_stack(value)?);
            return Ok(());
        }
        let mut leaves = self.registers(&[value])?.into_iter();
        let mut next = || leaves.next().expect("the layout is the value's");
        if let Passing::ByValue { size, .. } = how.passing {
            let address = next();
            for offset in (0..size.max(1)).step_by(8) {
                // The last word may end with the memory.
                let bytes = match (size - offset).min(8) as u32 {
                    0 => self.immediate(types::I64, 0),
                    count => self.load_scalar(Scalar::Integer(8 * count), address, offset as i32),
                };
                words.push(self.resize(bytes, types::I64));
            }
            return Ok(());
        }
        for Lanes { scalar, count } in how.layout.groups() {
            let leaf = next();
            let (Scalar::Integer(width), 1) = (scalar, count) else {
                words.push(match count {
                    1 => self.change_type(leaf, abi::word_types(scalar)[0]),
                    _ => leaf,
                });
                continue;
            };
            let ty = Scalar::Integer(width.max(64)).register();
            let whole = if how.passing == Passing::SignExtended {
                self.resize_signed(leaf, width, ty)
            } else {
                self.resize(leaf, ty)
            };
            if ty == types::I128 {
                words.extend(<[_; 2]>::from(self.ins().isplit(whole)));
            } else {
                words.push(whole);
            }
        }
        Ok(())
    }

    /// Takes the words of one value from `words`, and adds its registers to `leaves`.
    pub(super) fn join(
        &mut self,
        how: &Parameter,
        words: &mut impl Iterator<Item = clif::Value>,
        leaves: &mut Registers,
    ) {
        let mut next = || words.next().expect("each word has a place");
        if how.passing == Passing::Indirect {
            return leaves.extend(self.copied_registers(how.layout.groups(), next()));
        }
        if let Passing::ByValue { size, .. } = how.passing {
            let size = size.max(1).next_multiple_of(8) as i32;
            let slot = self.stack_slot(size as u32, 16);
            for offset in (0..size).step_by(8) {
                self.ins().stack_store(types::I64, next(), slot, offset);
            }
            return leaves.push(self.materialize(Leaf::Slot(slot), types::I64));
        }
        for group in how.layout.groups() {
            let low = next();
            let leaf = match group.register() {
                types::I128 => self.ins().iconcat(low, next()),
                ty => self.change_type(low, ty),
            };
            // The other side may leave anything in the bits above the width.
            leaves.push(self.wrap(leaf, group.scalar.width()));
        }
    }

    /// The values for the parameters of the placement's signature that put `words` in their places.
    pub(super) fn arrange(&mut self, placement: &Placement, words: &[clif::Value]) -> Registers {
        let mut parameters = vec![None; placement.signature.params.len()];
        for (&(place, _), &word) in placement.arguments.iter().zip(words) {
            let parameter = &mut parameters[placement.parameter(place)];
            let Place::Stack { offset, size } = place else {
                *parameter = Some(word);
                continue;
            };
            let bits = self.change_type(word, types::I64);
            let bits = self.wrap(bits, 8 * size as u32);
            let bits = self.shift_left(bits, 8 * (offset % 8) as u32);
            *parameter = Some(parameter.map_or(bits, |others| self.ins().bor(others, bits)));
        }
        let or_zero = |value: Option<_>| value.unwrap_or_else(|| self.immediate(types::I64, 0));
        parameters.into_iter().map(or_zero).collect()
    }

    /// The reverse of [`Self::arrange`].
    pub(super) fn gather(
        &mut self,
        placement: &Placement,
        parameters: &[clif::Value],
    ) -> Registers {
        let word = |&(place, ty): &abi::Word| {
            let mut bits = parameters[placement.parameter(place)];
            if let Place::Stack { offset, .. } = place
                && offset % 8 != 0
            {
                let distance = self.immediate(types::I32, u128::from(8 * (offset % 8)));
                bits = self.ins().ushr(bits, distance);
            }
            self.change_type(bits, ty)
        };
        placement.arguments.iter().map(word).collect()
    }

    /// The low bits of `value`, padded with zeros, as a value of any other type.
    pub(super) fn change_type(&mut self, value: clif::Value, ty: clif::Type) -> clif::Value {
        if self.type_of(value) == ty {
            return value;
        }
        let bits = self.reinterpret(value, self.type_of(value).as_int());
        let bits = self.resize(bits, ty.as_int());
        self.reinterpret(bits, ty)
    }
}
