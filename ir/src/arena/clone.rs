//! Copying IR, within an arena or from one arena to another.
//!
//! A copy is made in two sweeps, first the definitions and then the references, so that a use may
//! come before its definition.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::names::Names;
use super::{Block, Change, InsertPoint, Ir, Op, Region, Value, Values};

/// What the values and blocks of an original stand for in a copy.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
    /// During a copy, the originals and the copies of the ops that have no references yet.
    ops: Vec<(Op, Op)>,
}

impl Mapping {
    /// A mapping that leaves everything as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses of `original` become uses of `copy`. A block argument that is mapped before its block
    /// is copied is left out of the copy.
    #[inline]
    pub fn map(&mut self, original: Value, copy: Value) {
        self.values.insert(original, copy);
    }

    /// What `value` stands for: its copy, or else itself.
    #[inline]
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What `block` stands for: its copy, or else itself.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }

    /// Forgets everything, but keeps the memory.
    pub fn clear(&mut self) {
        self.values.clear();
        self.blocks.clear();
    }
}

impl Ir {
    /// A copy of `op` and everything within it, in no block yet. `mapping` learns the new values.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        Copier::new(self, None, mapping).op(op)
    }

    /// Copies the blocks of `source` into `region`, before the block `before` or else to the end.
    pub fn clone_blocks(
        &mut self,
        source: Region,
        region: Region,
        before: Option<Block>,
        mapping: &mut Mapping,
    ) {
        let mut copier = Copier::new(self, None, mapping);
        copier.blocks(source, region, before, true);
        copier.finish();
    }

    /// A copy of an op of another arena of the same context. It uses no value from outside itself.
    #[doc(hidden)]
    pub fn import_op(&mut self, from: &Ir, op: Op, mapping: &mut Mapping) -> Op {
        Copier::new(self, Some(from), mapping).op(op)
    }

    /// Copies the blocks of a region of another arena, as for [`Ir::import_op`], to the end of
    /// `region`.
    #[doc(hidden)]
    pub fn import_blocks(
        &mut self,
        from: &Ir,
        source: Region,
        region: Region,
        mapping: &mut Mapping,
    ) {
        let mut copier = Copier::new(self, Some(from), mapping);
        copier.blocks(source, region, None, true);
        copier.finish();
    }
}

struct Copier<'a> {
    ir: &'a mut Ir,
    /// The arena of the originals, if it is not `ir`.
    from: Option<&'a Ir>,
    mapping: &'a mut Mapping,
    /// The originals and the copies of the blocks whose ops are still to be copied.
    pending: Vec<(Block, Block)>,
}

impl<'a> Copier<'a> {
    fn new(ir: &'a mut Ir, from: Option<&'a Ir>, mapping: &'a mut Mapping) -> Self {
        Self {
            ir,
            from,
            mapping,
            pending: Vec::new(),
        }
    }

    #[inline]
    fn source(&self) -> &Ir {
        self.from.unwrap_or(self.ir)
    }

    #[inline]
    fn names(&self) -> Option<&Names> {
        self.source().names.as_deref()
    }

    #[inline]
    fn map(&mut self, original: Value, copy: Value) {
        self.mapping.map(original, copy);
        if let Some(&name) = self.names().and_then(|names| names.values.get(&original)) {
            self.ir
                .names
                .get_or_insert_default()
                .values
                .insert(copy, name);
        }
    }

    fn op(mut self, op: Op) -> Op {
        let copy = self.definition(op);
        self.finish();
        copy
    }

    fn definition(&mut self, op: Op) -> Op {
        let source = self.from.unwrap_or(self.ir);
        let data = op.data(source);
        let (kind, location, attributes) = (data.kind, data.location, data.attributes);
        let (results, regions) = (op.results(source), data.regions.length as usize);
        let copy = match self.from {
            Some(from) => {
                let properties = op.properties(from).iter().copied();
                let properties = self.ir.properties.add_all(properties).start;
                let types = results.clone().map(|result| result.ty(from));
                (self.ir).add_op(kind, location, properties, attributes, types)
            }
            None => {
                let properties = SmallVec::<[_; 4]>::from_slice(op.properties(source));
                let types = op.result_types(source);
                let properties = self.ir.properties.add_all(properties.iter().copied()).start;
                (self.ir).add_op(
                    kind,
                    location,
                    properties,
                    attributes,
                    types.iter().copied(),
                )
            }
        };
        for (original, copy) in results.zip(copy.results(self.ir)) {
            self.map(original, copy);
        }
        if regions > 0 {
            self.regions(op, copy, regions);
        }
        self.mapping.ops.push((op, copy));
        copy
    }

    fn regions(&mut self, op: Op, copy: Op, count: usize) {
        let mut regions = SmallVec::<[Region; 4]>::new();
        (0..count).for_each(|_| regions.push(self.ir.create_region()));
        self.ir.adopt_regions(copy, &regions);
        for (index, &region) in regions.iter().enumerate().rev() {
            self.blocks(op.region_at(self.source(), index), region, None, false);
        }
    }

    /// Arguments within a copied op are always copied, so a mapping can serve for many copies.
    fn blocks(&mut self, source: Region, region: Region, before: Option<Block>, outermost: bool) {
        let mut originals = SmallVec::<[Block; 4]>::new();
        source
            .blocks(self.source())
            .for_each(|block| originals.push(block));
        let start = self.pending.len();
        for original in originals {
            let copy = self.ir.create_block();
            self.ir.move_block(copy, region, before);
            for index in 0..original.arguments(self.source()).len() {
                let source = self.source();
                let argument = original.argument(source, index);
                if !(outermost && self.mapping.values.contains_key(&argument)) {
                    let (ty, location) = (
                        argument.ty(source),
                        original.argument_locations(source)[index],
                    );
                    let copy = self.ir.add_argument(copy, ty, location);
                    self.map(argument, copy);
                }
            }
            self.mapping.blocks.insert(original, copy);
            if let Some(&label) = self.names().and_then(|names| names.blocks.get(&original)) {
                self.ir
                    .names
                    .get_or_insert_default()
                    .blocks
                    .insert(copy, label);
            }
            self.pending.push((original, copy));
        }
        self.pending[start..].reverse();
    }

    fn finish(mut self) {
        // Copies are made in textual order, which keeps them close in memory and gives their use
        // lists the order that parsing would.
        let mut open: Vec<(Option<Op>, Block)> = Vec::new();
        loop {
            if !self.pending.is_empty() {
                let source = self.from.unwrap_or(self.ir);
                let blocks = self.pending.drain(..);
                open.extend(blocks.map(|(original, copy)| (original.first_op(source), copy)));
            }
            let Some((next, block)) = open.last_mut() else {
                break;
            };
            let Some(op) = *next else {
                open.pop();
                continue;
            };
            *next = op.next(self.source());
            let copy = self.definition(op);
            self.ir.link_op(copy, InsertPoint::End(*block));
        }
        let (mut operands, mut successors) = (Values::new(), SmallVec::<[Block; 4]>::new());
        for &(original, copy) in &self.mapping.ops {
            let (source, mapping) = (self.source(), &*self.mapping);
            let value = |value: &Value| match mapping.values.get(value) {
                Some(&copy) => copy,
                None if self.from.is_none() => *value,
                None => panic!("an imported op uses a value from outside that is not mapped"),
            };
            if original.operands(source).len() + original.successors(source).len() > 0 {
                operands.clear();
                for operand in original.operands(source) {
                    operands.push(value(operand));
                }
                successors.clear();
                for &block in original.successors(source) {
                    successors.push(mapping.block(block));
                }
                self.ir.add_references(copy, &operands, &successors);
            }
            if copy.block(self.ir).is_some() {
                self.ir.record(Change::Inserted(copy));
            }
        }
        self.mapping.ops.clear();
    }
}
