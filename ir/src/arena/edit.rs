//! Changing ops and values in place.

use smallvec::SmallVec;

use super::{Block, Change, Definition, Ir, Op, Use, Value, Values};
use crate::{Attr, Location, NamedAttr, Type};

impl Ir {
    /// Makes every use of `old` a use of `new`.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        self.retarget_all(old, new);
    }

    /// Makes each use of `old` that `filter` accepts a use of `new`.
    pub fn replace_uses_if(
        &mut self,
        old: Value,
        new: Value,
        mut filter: impl FnMut(&Ir, Use) -> bool,
    ) {
        let uses: SmallVec<[Use; 8]> = old.uses(self).filter(|&used| filter(self, used)).collect();
        for used in uses {
            self.set_operand(used.op, used.index, new);
        }
    }

    /// Makes every branch to `old` a branch to `new`.
    pub fn replace_all_branches(&mut self, old: Block, new: Block) {
        self.retarget_all(old, new);
    }

    /// Makes a use the first among those of its value.
    pub(crate) fn move_use_to_front(&mut self, Use { op, index }: Use) {
        let slot = op.data(self).operands.start as usize + index;
        self.retarget(slot, op.operand(self, index));
    }

    /// Replaces one operand.
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        if op.operand(self, index) != value {
            self.retarget(op.data(self).operands.start as usize + index, value);
        }
    }

    /// Replaces all the operands. Segment sizes are left as they are.
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        let span = op.data(self).operands;
        if span.length as usize == values.len() {
            values
                .iter()
                .enumerate()
                .for_each(|(index, &value)| self.set_operand(op, index, value));
            return;
        }
        self.remove_uses::<Value>(span);
        op.data_mut(self).operands = self.add_uses(op, values);
        self.record(Change::Modified(op));
    }

    /// Replaces the operands in the declared group `group`, and its segment size.
    pub fn set_operand_group(&mut self, op: Op, group: usize, values: &[Value]) {
        let range = op.operand_range(self, group);
        self.splice_operands(op, group, range, values);
    }

    /// Replaces the operands passed to the successor at `index`. The op must declare them.
    #[track_caller]
    pub fn set_successor_operands(&mut self, op: Op, index: usize, values: &[Value]) {
        let found = op
            .successor_group(self, index)
            .zip(op.successor_operand_range(self, index));
        let ((group, nested), range) =
            found.expect("expected an op that declares its successors' operands");
        if let Some((property, position)) = nested {
            self.adjust_size(op, property, position, range.len(), values.len());
        }
        self.splice_operands(op, group, range, values);
    }

    /// Calls `edit` with each successor whose operands the op declares, and those operands.
    ///
    /// For an op with many successors this is quicker than [`Ir::set_successor_operands`] for each.
    #[doc(hidden)]
    pub fn edit_successor_operands(
        &mut self,
        op: Op,
        mut edit: impl FnMut(&Self, Block, &mut Values),
    ) {
        // For each operand group: the property with the sizes of its lists, those, and its values.
        let mut groups: SmallVec<[(_, _, Vec<i32>, Values); 2]> = SmallVec::new();
        for (index, range) in op.successor_operand_ranges(self).enumerate() {
            let Some(((group, nested), range)) = op.successor_group(self, index).zip(range) else {
                continue;
            };
            let mut values = Values::from(&op.operands(self)[range]);
            edit(self, op.successors(self)[index], &mut values);
            let size = values.len() as i32;
            match (groups.last_mut(), nested) {
                (Some((_, _, sizes, all)), Some((_, 1..))) => {
                    sizes.push(size);
                    all.extend(values);
                }
                _ => groups.push((
                    group,
                    nested.map(|(property, _)| property),
                    vec![size],
                    values,
                )),
            }
        }
        for (group, property, sizes, values) in groups {
            self.set_operand_group(op, group, &values);
            if let Some(property) = property {
                self.set_property(op, property, Some(Attr::i32_array(self, &sizes)));
            }
        }
    }

    fn splice_operands(
        &mut self,
        op: Op,
        group: usize,
        range: std::ops::Range<usize>,
        values: &[Value],
    ) {
        let old = op.operands(self);
        let new: Values = old[..range.start]
            .iter()
            .chain(values)
            .chain(&old[range.end..])
            .copied()
            .collect();
        if let Some(property) = op.kind(self).decl().operand_segments {
            self.adjust_size(op, property.into(), group, range.len(), values.len());
        }
        self.set_operands(op, &new);
    }

    fn adjust_size(
        &mut self,
        op: Op,
        property: usize,
        position: usize,
        removed: usize,
        added: usize,
    ) {
        let sizes = op
            .property(self, property)
            .and_then(|sizes| sizes.as_i32_array(self));
        let mut sizes: SmallVec<[i32; 8]> = sizes.expect("a valid op has its segment sizes").into();
        sizes[position] += added as i32 - removed as i32;
        self.set_property(op, property, Some(Attr::i32_array(self, &sizes)));
    }

    /// Replaces one successor.
    pub fn set_successor(&mut self, op: Op, index: usize, block: Block) {
        if op.successors(self)[index] != block {
            self.retarget(op.data(self).successors.start as usize + index, block);
        }
    }

    /// Sets or clears the property at `index`.
    #[doc(hidden)]
    pub fn set_property(&mut self, op: Op, index: usize, value: Option<Attr>) {
        if op.property(self, index) != value {
            let slot = op.data(self).properties as usize + index;
            self.edit_attributes(op, |ir| ir.properties.items[slot] = value);
        }
    }

    /// Replaces the discardable attributes with those of `dictionary`.
    #[track_caller]
    pub fn set_attribute_dictionary(&mut self, op: Op, dictionary: Attr) {
        if op.attribute_dictionary(self) != dictionary {
            assert!(
                dictionary.as_dictionary(self).is_some(),
                "expected a dictionary"
            );
            self.edit_attributes(op, |ir| op.data_mut(ir).attributes = dictionary);
        }
    }

    /// Sets or removes the property with this name or, if there is no such property, the
    /// discardable attribute.
    pub fn set_attribute(&mut self, op: Op, name: &str, value: Option<Attr>) {
        if let Some(index) = op.kind(self).decl().property_index(name) {
            return self.set_property(op, index, value);
        }
        let name = Attr::string(self, name);
        let others = op
            .attributes(self)
            .iter()
            .copied()
            .filter(|entry| entry.name != name);
        let dictionary = Attr::dictionary(
            self,
            others.chain(value.map(|value| NamedAttr { name, value })),
        );
        self.set_attribute_dictionary(op, dictionary);
    }

    /// Any attribute may be the op's symbol name.
    fn edit_attributes(&mut self, op: Op, edit: impl FnOnce(&mut Self)) {
        self.unindex_symbol(op);
        edit(self);
        self.index_symbol(op);
        self.record(Change::Modified(op));
    }

    /// Changes an op's location.
    pub fn set_location(&mut self, op: Op, location: Location) {
        op.data_mut(self).location = location;
    }

    /// Changes the location of the argument at `index`.
    pub fn set_argument_location(&mut self, block: Block, index: usize, location: Location) {
        block.data_mut(self).argument_locations[index] = location;
    }

    /// Changes a value's type.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        if std::mem::replace(&mut value.data_mut(self).ty, ty) != ty
            && let Definition::Result(op) = value.definition(self)
        {
            self.record(Change::Modified(op));
        }
    }
}
