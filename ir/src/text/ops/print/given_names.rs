//! The names of values and blocks, where some have been [given](crate::Value::name) one.
//!
//! The text is followed as the parser will follow it: a name is taken from where it first appears to
//! the end of its region. So each value of a file that was read keeps its name, even if an inner and a
//! later outer value share one. Names that are made up keep clear of all the given ones.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ValueNames;
use crate::{Block, Ir, Op, OpFlag, Region, Value};

#[derive(Default)]
pub(super) struct Given {
    /// The names that were given within the innermost isolated op, without their `%`.
    reserved: FxHashSet<Box<[u8]>>,
    labels: FxHashMap<Block, Box<[u8]>>,
}

impl Given {
    pub(super) fn is_reserved(&self, name: &[u8]) -> bool {
        self.reserved.contains(&name[1..])
    }

    pub(super) fn label(&self, block: Block) -> Option<&[u8]> {
        self.labels.get(&block).map(|label| &**label)
    }
}

fn values_of(ir: &Ir, block: Block) -> impl Iterator<Item = Value> {
    let results = block.ops(ir).flat_map(|op| op.results(ir));
    block.arguments(ir).iter().copied().chain(results)
}

fn given_within(ir: &Ir, op: Op) -> FxHashSet<Box<[u8]>> {
    let regions = op.walk(ir).flat_map(|op| op.regions(ir));
    let values = regions
        .flat_map(|region| region.blocks(ir))
        .flat_map(|block| values_of(ir, block));
    values
        .filter_map(|value| Some(value.name(ir)?.as_bytes().into()))
        .collect()
}

fn is_number(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
}

impl ValueNames<'_> {
    pub(super) fn name_as_given(&mut self, ir: &Ir, root: Op) {
        self.given = Some(Box::default());
        self.follow(ir, root, root);
    }

    /// Names each result of `op` that was given a name, and says whether any was.
    pub(super) fn name_results_as_given(&mut self, ir: &Ir, op: Op) -> bool {
        op.results(ir).fold(false, |any, result| {
            self.name_value_as_given(ir, result) | any
        })
    }

    fn follow(&mut self, ir: &Ir, op: Op, root: Op) {
        for &operand in op.operands(ir) {
            if !self.names.contains_key(&operand)
                && operand.is_live(ir)
                && root.defines_inside(ir, operand)
            {
                self.name_early(ir, operand);
            }
        }
        let outer = (op == root || op.has(ir, OpFlag::IsolatedFromAbove)).then(|| {
            let reserved = std::mem::replace(&mut self.given().reserved, given_within(ir, op));
            (reserved, std::mem::take(&mut self.counters))
        });
        for &region in op.regions(ir) {
            self.follow_region(ir, region, root);
        }
        if let Some((reserved, counters)) = outer {
            (self.given().reserved, self.counters) = (reserved, counters);
        }
        if op
            .results(ir)
            .next()
            .is_some_and(|first| !self.names.contains_key(&first))
        {
            self.name_results(ir, op);
        }
    }

    /// Names a value that is used before it is defined.
    fn name_early(&mut self, ir: &Ir, value: Value) {
        match value.defining_op(ir) {
            Some(op) => self.name_results(ir, op),
            None if self.name_value_as_given(ir, value) => {}
            None => self.number(value),
        }
    }

    fn follow_region(&mut self, ir: &Ir, region: Region, root: Op) {
        self.label_blocks(ir, region);
        for (position, block) in region.blocks(ir).enumerate() {
            for &argument in block.arguments(ir) {
                if !self.names.contains_key(&argument) {
                    self.name_value_as_given(ir, argument);
                }
            }
            if position == 0 {
                self.ask_for_argument_names(ir, region);
            }
            self.name_block(ir, block, position);
            block.ops(ir).for_each(|op| self.follow(ir, op, root));
        }
        for value in region.blocks(ir).flat_map(|block| values_of(ir, block)) {
            if let Some(name) = self.group(value).map(|(name, _)| name.to_vec()) {
                self.taken.remove(&name[..]);
            }
        }
    }

    fn name_value_as_given(&mut self, ir: &Ir, value: Value) -> bool {
        let Some(name) = value.name(ir) else {
            return false;
        };
        let start = self.spell(b'%', name);
        if self.taken.insert(self.text[start..].into()) {
            self.record(value, start, 1);
        } else if is_number(name) {
            self.number(value);
        } else {
            self.take(value, start);
        }
        true
    }

    /// The first block with each label keeps it. The others get the label with a suffix, or a number.
    fn label_blocks(&mut self, ir: &Ir, region: Region) {
        let (mut taken, mut others) = (FxHashSet::<Box<[u8]>>::default(), Vec::new());
        for (position, block) in region.blocks(ir).enumerate() {
            let wish = block.label(ir).map(|label| {
                let start = self.spell(b'^', label);
                Box::<[u8]>::from(self.text.split_off(start))
            });
            match wish {
                Some(label) if taken.insert(label.clone()) => {
                    _ = self.given().labels.insert(block, label)
                }
                wish => others.push((position, block, wish)),
            }
        }
        let mut number = 0;
        for (position, block, wish) in others {
            let stem = match wish {
                Some(wish) if !wish[1].is_ascii_digit() => [&wish[..], b"_"].concat(),
                _ => b"^bb".to_vec(),
            };
            number = position.max(number);
            let label =
                |number: usize| Box::from([&stem[..], number.to_string().as_bytes()].concat());
            while !taken.insert(label(number)) {
                number += 1;
            }
            self.given().labels.insert(block, label(number));
        }
    }

    /// Appends a given name to the text, and returns where it starts.
    fn spell(&mut self, sigil: u8, name: &str) -> usize {
        let start = self.text.len();
        self.text.push(sigil);
        self.text.extend_from_slice(name.as_bytes());
        if !is_number(name) {
            self.sanitize(start + 1);
        }
        start
    }

    fn given(&mut self) -> &mut Given {
        self.given.get_or_insert_default()
    }
}
