//! Making ops, blocks and regions.

use smallvec::{SmallVec, smallvec};

use super::op::group_range;
use super::pool::Span;
use super::{Block, BlockData, Ir, Op, OpData, Region, RegionData, Value, ValueData, Values};
use crate::decl::Presence;
use crate::{Attr, Context, Location, NamedAttr, OpKind, Type, Types};

/// The parts of an op that is yet to be made. Declared ops have typed `create` functions that fill
/// one in; this is for code that handles ops of any kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpState {
    /// Which op it is.
    pub kind: OpKind,
    /// Where it comes from.
    pub location: Location,
    /// Its operands.
    pub operands: Values,
    /// The types of its results.
    pub result_types: Types,
    /// A slot for each declared property. An empty one takes the declared default.
    #[doc(hidden)]
    pub properties: SmallVec<[Option<Attr>; 4]>,
    /// Its discardable attributes, in any order.
    pub attributes: Vec<NamedAttr>,
    /// The blocks that it may branch to.
    pub successors: SmallVec<[Block; 4]>,
    /// Regions that no op owns yet.
    pub regions: SmallVec<[Region; 4]>,
}

impl OpState {
    /// An op with nothing in it.
    #[inline]
    pub fn new(kind: OpKind, location: Location) -> Self {
        Self {
            kind,
            location,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            properties: match kind.decl().properties.len() {
                count @ ..=4 => SmallVec::from_buf_and_len([None; 4], count),
                count => smallvec![None; count],
            },
            attributes: Vec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
        }
    }

    /// The parts of an existing op, apart from its regions.
    pub fn like(ir: &Ir, op: Op) -> Self {
        Self {
            operands: op.operands(ir).into(),
            result_types: op.result_types(ir),
            properties: op.properties(ir).into(),
            attributes: op.attributes(ir).into(),
            successors: op.successors(ir).into(),
            ..Self::new(op.kind(ir), op.location(ir))
        }
    }

    /// Sets the operands from one list for each declared group, and their segment sizes with them.
    pub fn set_operand_groups(&mut self, context: &Context, groups: &[&[Value]]) {
        self.operands.clear();
        for group in groups {
            group.iter().for_each(|&value| self.operands.push(value));
        }
        if let Some(index) = self.kind.decl().operand_segments {
            self.set_sizes(
                context,
                index.into(),
                groups.iter().map(|group| group.len()),
            );
        }
    }

    /// Sets the result types from one list for each declared group, and their segment sizes.
    pub fn set_result_groups(&mut self, context: &Context, groups: &[&[Type]]) {
        self.result_types.clear();
        for group in groups {
            group.iter().for_each(|&ty| self.result_types.push(ty));
        }
        if let Some(index) = self.kind.decl().result_segments {
            self.set_sizes(
                context,
                index.into(),
                groups.iter().map(|group| group.len()),
            );
        }
    }

    #[doc(hidden)]
    pub fn set_sizes(
        &mut self,
        context: &Context,
        property: usize,
        sizes: impl Iterator<Item = usize>,
    ) {
        let sizes: SmallVec<[i32; 8]> = sizes.map(|size| size as i32).collect();
        self.properties[property] = Some(Attr::i32_array(context, &sizes));
    }

    /// The operands in the declared group `group`.
    pub fn operand_group(&self, context: &Context, group: usize) -> &[Value] {
        let decl = self.kind.decl();
        let sizes = || self.properties[usize::from(decl.operand_segments?)];
        &self.operands[group_range(context, decl.operands, sizes, self.operands.len(), group)]
    }

    /// The property with this name or, if there is no such property, the discardable attribute.
    pub fn attribute(&self, context: &Context, name: &str) -> Option<Attr> {
        if let Some(index) = self.kind.decl().property_index(name) {
            return self.properties[index];
        }
        let is_named = |entry: &&NamedAttr| entry.name.as_bytes(context) == Some(name.as_bytes());
        self.attributes
            .iter()
            .rfind(is_named)
            .map(|entry| entry.value)
    }

    /// Sets the property with this name or, if there is no such property, a discardable attribute.
    pub fn set_attribute(&mut self, context: &Context, name: &str, value: Attr) {
        match self.kind.decl().property_index(name) {
            Some(index) => self.properties[index] = Some(value),
            None => self.attributes.push(NamedAttr {
                name: Attr::string(context, name),
                value,
            }),
        }
    }
}

impl Ir {
    /// Makes an op that is in no block yet.
    #[track_caller]
    pub fn create_op(&mut self, state: &OpState) -> Op {
        let declared = state.kind.decl().properties;
        assert_eq!(
            state.properties.len(),
            declared.len(),
            "expected one slot for each property that the op declares"
        );
        let properties = state
            .properties
            .iter()
            .zip(declared)
            .map(|(value, property)| {
                value.or_else(|| match property.presence {
                    Presence::Default(text) => self.context.literal(text),
                    _ => None,
                })
            });
        let properties = self.properties.add_all(properties).start;
        let attributes = match &state.attributes[..] {
            [] => Attr::EMPTY_DICTIONARY,
            entries => Attr::dictionary(self, entries.iter().copied()),
        };
        let types = state.result_types.iter().copied();
        let op = self.add_op(state.kind, state.location, properties, attributes, types);
        self.add_references(op, &state.operands, &state.successors);
        if !state.regions.is_empty() {
            self.adopt_regions(op, &state.regions);
        }
        op
    }

    /// Makes a block that is in no region yet.
    pub fn create_block(&mut self) -> Block {
        Block::at(self.blocks.add(BlockData {
            live: true,
            ..BlockData::default()
        }))
    }

    /// Makes a region that no op owns yet.
    pub fn create_region(&mut self) -> Region {
        Region::at(self.regions.add(RegionData {
            live: true,
            ..RegionData::default()
        }))
    }

    /// Adds an argument after the block's others.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.insert_argument(block, block.arguments(self).len(), ty, location)
    }

    /// Adds an argument at `index`.
    pub fn insert_argument(
        &mut self,
        block: Block,
        index: usize,
        ty: Type,
        location: Location,
    ) -> Value {
        let data = ValueData {
            ty,
            first_use: None,
            owner: block.0,
            is_argument: true,
            live: true,
        };
        let value = Value::at(self.values.add(data));
        let data = block.data_mut(self);
        if index == data.arguments.len() {
            data.arguments.push(value);
            data.argument_locations.push(location);
        } else {
            data.arguments.insert(index, value);
            data.argument_locations.insert(index, location);
        }
        value
    }

    /// An op with results but, as yet, no operands, successors or regions.
    #[inline(always)]
    pub(super) fn add_op(
        &mut self,
        kind: OpKind,
        location: Location,
        properties: u32,
        attributes: Attr,
        result_types: impl ExactSizeIterator<Item = Type>,
    ) -> Op {
        let op = Op::at(self.ops.add(OpData {
            kind,
            info: self.infos.get(kind, |kind| self.context.info_index(kind)),
            order: 0,
            location,
            parent: None,
            previous: None,
            next: None,
            operands: Span::default(),
            results: Span::default(),
            successors: Span::default(),
            regions: Span::default(),
            properties,
            attributes,
            live: true,
        }));
        let result = |ty| ValueData {
            ty,
            first_use: None,
            owner: op.0,
            is_argument: false,
            live: true,
        };
        op.data_mut(self).results = self.values.add_all(result_types.map(result));
        op
    }

    #[inline(always)]
    pub(super) fn add_references(&mut self, op: Op, operands: &[Value], successors: &[Block]) {
        debug_assert!(
            operands.iter().all(|operand| operand.is_live(self)),
            "an operand was erased"
        );
        if !operands.is_empty() {
            op.data_mut(self).operands = self.add_uses(op, operands);
        }
        if !successors.is_empty() {
            op.data_mut(self).successors = self.add_uses(op, successors);
        }
    }

    pub(super) fn adopt_regions(&mut self, op: Op, regions: &[Region]) {
        for (index, region) in regions.iter().enumerate() {
            let data = region.data_mut(self);
            data.next = regions.get(index + 1).copied();
            let owner = data.parent.replace(op);
            assert!(owner.is_none(), "expected a region that no op owns yet");
        }
        op.data_mut(self).regions = self.region_lists.add_all(regions.iter().copied());
    }
}
