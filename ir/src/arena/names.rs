//! The names that a file or a front end gave to values and blocks. They matter only to the printer.
//!
//! A copy has the name of its original, and a replacement that has no name takes that of the result
//! which it replaces. Names need not be distinct: the printer adds a suffix where two would clash.

use rustc_hash::FxHashMap;

use super::{Block, Ir, Value};
use crate::{Attr, OpFlag};

/// String attributes, without the `%` or the `^`.
#[derive(Default)]
pub(super) struct Names {
    pub(super) values: FxHashMap<Value, Attr>,
    pub(super) blocks: FxHashMap<Block, Attr>,
}

impl Value {
    /// The name that it was given, without the `%`. Of a group of results, only the first has one.
    pub fn name(self, ir: &Ir) -> Option<&str> {
        ir.names.as_ref()?.values.get(&self)?.as_str(ir)
    }
}

impl Block {
    /// The label that it was given, without the `^`.
    pub fn label(self, ir: &Ir) -> Option<&str> {
        ir.names.as_ref()?.blocks.get(&self)?.as_str(ir)
    }
}

impl Ir {
    /// Has `value` printed as `%name`. Characters that a name cannot hold are replaced.
    pub fn set_name(&mut self, value: Value, name: &str) {
        if !name.is_empty() {
            let name = Attr::string(self, name);
            self.names
                .get_or_insert_default()
                .values
                .insert(value, name);
        }
    }

    /// Has `block` printed as `^label`. Characters that a label cannot hold are replaced.
    pub fn set_label(&mut self, block: Block, label: &str) {
        if !label.is_empty() {
            let label = Attr::string(self, label);
            self.names
                .get_or_insert_default()
                .blocks
                .insert(block, label);
        }
    }

    /// Whether any value or block has been given a name.
    #[inline]
    pub(crate) fn has_names(&self) -> bool {
        self.names.is_some()
    }

    /// Moves the name of `old` to its replacement `new`, unless that has one. A constant is shared by
    /// all who need it, so it takes only the name of another constant.
    #[doc(hidden)]
    #[inline]
    pub fn pass_name(&mut self, old: Value, new: Value) {
        if self.has_names() {
            self.pass_given_name(old, new);
        }
    }

    #[cold]
    fn pass_given_name(&mut self, old: Value, new: Value) {
        let is_constant = |value: Value| {
            value
                .defining_op(self)
                .is_some_and(|op| op.has(self, OpFlag::ConstantLike))
        };
        if new.name(self).is_none()
            && (is_constant(old) || !is_constant(new))
            && let Some(names) = &mut self.names
            && let Some(name) = names.values.remove(&old)
        {
            names.values.insert(new, name);
        }
    }
}
