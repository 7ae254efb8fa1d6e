//! Ops, regions and blocks. Values are numbered as the reader expects.

use super::buffer::Buffer;
use super::{Tables, properties};
use crate::bytecode::format::{MAX_REGION_DEPTH, part, property_layout, section, version};
use crate::bytecode::use_order::OpNumbers;
use crate::decl::Encoding;
use crate::{Attr, Block, Ir, Location, Op, OpFlag, Region, Result, Value};

/// The section that holds `root`.
pub(super) fn encode<'a>(ir: &'a Ir, root: Op, tables: &mut Tables<'a>) -> Result<Buffer<'a>> {
    if !root.results(ir).is_empty() {
        return Err(root.error(
            ir,
            "has results, so it cannot be the outermost op of bytecode",
        ));
    }
    let mut writer = OpWriter {
        ir,
        tables,
        out: Buffer::default(),
        scratch: Buffer::default(),
        layouts: Vec::new(),
        op_numbers: OpNumbers::new(root.walk(ir)),
        values: Vec::new(),
        first_value: 0,
        value_places: Vec::new(),
        block_numbers: Vec::new(),
        depth: 0,
    };
    writer.out.flagged(1, false);
    writer.op(root)?;
    Ok(writer.out)
}

struct OpWriter<'a, 't> {
    ir: &'a Ir,
    tables: &'t mut Tables<'a>,
    out: Buffer<'a>,
    /// The properties of one op.
    scratch: Buffer<'a>,
    /// The order of the properties of each kind, by its number.
    layouts: Vec<Vec<(usize, Encoding)>>,
    op_numbers: OpNumbers,
    /// The values of the open regions.
    values: Vec<Value>,
    /// Where in `values` the numbers of the innermost isolated op start.
    first_value: usize,
    /// Where in `values` each value is or was, by its id.
    value_places: Vec<u32>,
    /// The position of each block in its region, by its id.
    block_numbers: Vec<u32>,
    depth: usize,
}

impl OpWriter<'_, '_> {
    fn op(&mut self, op: Op) -> Result {
        let (ir, kind) = (self.ir, op.kind(self.ir));
        let (name, is_new) = self.tables.kinds.insert_full(kind);
        if is_new {
            self.layouts
                .push(property_layout(kind.decl(), version::LATEST));
        }
        self.scratch.tail.clear();
        properties::encode(ir, op, &self.layouts[name], self.tables, &mut self.scratch)?;
        let (results, dictionary) = (op.results(ir), op.attribute_dictionary(ir));
        let parts = [
            (part::ATTRIBUTES, dictionary != Attr::EMPTY_DICTIONARY),
            (part::PROPERTIES, !self.scratch.tail.is_empty()),
            (part::RESULTS, !results.is_empty()),
            (part::OPERANDS, !op.operands(ir).is_empty()),
            (part::SUCCESSORS, !op.successors(ir).is_empty()),
            (part::USE_ORDERS, self.has_use_orders(results.clone())),
            (part::REGIONS, !op.regions(ir).is_empty()),
        ];
        let parts = parts.iter().fold(0, |all, &(part, is_there)| {
            all | (part * u8::from(is_there))
        });
        let has = |part: u8| parts & part != 0;

        self.out.count(name);
        self.out.byte(parts);
        self.out.count(self.tables.attr(op.location(ir)));
        if has(part::ATTRIBUTES) {
            self.out.count(self.tables.attr(dictionary));
        }
        if has(part::PROPERTIES) {
            let (table, encoded) = (&mut self.tables.properties, &self.scratch.tail);
            let known = table.get_index_of(encoded);
            self.out
                .count(known.unwrap_or_else(|| table.insert_full(encoded.clone()).0));
        }
        if has(part::RESULTS) {
            self.out
                .list(results.clone().map(|result| self.tables.ty(result.ty(ir))));
        }
        if has(part::OPERANDS) {
            self.operands(op)?;
        }
        if has(part::SUCCESSORS) {
            let is_beside =
                |block: &Block| self.depth > 0 && block.region(ir) == op.parent_region(ir);
            if !op.successors(ir).iter().all(is_beside) {
                return Err(op.error(ir, "branches out of its region, which bytecode cannot hold"));
            }
            self.out.list(
                op.successors(ir)
                    .iter()
                    .map(|block| self.block_numbers[block.id()] as usize),
            );
        }
        if has(part::USE_ORDERS) {
            self.use_orders(results);
        }
        if has(part::REGIONS) {
            self.regions(op)?;
        }
        Ok(())
    }

    fn operands(&mut self, op: Op) -> Result {
        let operands = op.operands(self.ir);
        self.out.count(operands.len());
        for operand in operands {
            let place = self
                .value_places
                .get(operand.id())
                .map_or(0, |&place| place as usize);
            if place < self.first_value || self.values.get(place) != Some(operand) {
                return Err(op.error(
                    self.ir,
                    "uses a value from outside, which bytecode cannot hold",
                ));
            }
            self.out.count(place - self.first_value);
        }
        Ok(())
    }

    fn regions(&mut self, op: Op) -> Result {
        self.depth += 1;
        if self.depth > MAX_REGION_DEPTH {
            return Err(op.error(
                self.ir,
                format_args!("nests deeper than the limit of {MAX_REGION_DEPTH} levels"),
            ));
        }
        let (regions, is_isolated) = (
            op.regions(self.ir),
            op.has(self.ir, OpFlag::IsolatedFromAbove),
        );
        self.out.flagged(regions.len(), is_isolated);
        let outer = is_isolated.then(|| {
            let first_value = std::mem::replace(&mut self.first_value, self.values.len());
            (std::mem::take(&mut self.out), first_value)
        });
        regions.iter().try_for_each(|&region| self.region(region))?;
        if let Some((out, first_value)) = outer {
            let contents = std::mem::replace(&mut self.out, out);
            self.out.section(section::OPS, contents);
            self.first_value = first_value;
        }
        self.depth -= 1;
        Ok(())
    }

    fn region(&mut self, region: Region) -> Result {
        let (ir, start) = (self.ir, self.values.len());
        self.out.count(region.blocks(ir).count());
        if region.is_empty(ir) {
            return Ok(());
        }
        for (number, block) in region.blocks(ir).enumerate() {
            set(&mut self.block_numbers, block.id(), number);
            let results = block.ops(ir).flat_map(|op| op.results(ir));
            for value in block.arguments(ir).iter().copied().chain(results) {
                set(&mut self.value_places, value.id(), self.values.len());
                self.values.push(value);
            }
        }
        self.out.count(self.values.len() - start);
        region.blocks(ir).try_for_each(|block| self.block(block))?;
        self.values.truncate(start);
        Ok(())
    }

    fn block(&mut self, block: Block) -> Result {
        let (ir, arguments) = (self.ir, block.arguments(self.ir));
        self.out
            .flagged(block.ops(ir).count(), !arguments.is_empty());
        if !arguments.is_empty() {
            self.out.count(arguments.len());
            for (argument, &location) in arguments.iter().zip(block.argument_locations(ir)) {
                let has_location = location != Location::UNKNOWN;
                self.out
                    .flagged(self.tables.ty(argument.ty(ir)), has_location);
                if has_location {
                    self.out.count(self.tables.attr(location));
                }
            }
            let has_use_orders = self.has_use_orders(arguments.iter().copied());
            self.out.byte(part::USE_ORDERS * u8::from(has_use_orders));
            if has_use_orders {
                self.use_orders(arguments.iter().copied());
            }
        }
        block.ops(ir).try_for_each(|op| self.op(op))
    }

    #[inline]
    fn has_use_orders(&self, mut values: impl Iterator<Item = Value>) -> bool {
        values.any(|value| !self.op_numbers.is_in_order(self.ir, value))
    }

    fn use_orders(&mut self, values: impl ExactSizeIterator<Item = Value>) {
        let (ir, numbers, has_choice) = (self.ir, &self.op_numbers, values.len() > 1);
        let shuffled = values
            .enumerate()
            .filter(|&(_, value)| !numbers.is_in_order(ir, value));
        let shuffled: Vec<_> = shuffled.collect();
        if has_choice {
            self.out.count(shuffled.len());
        }
        for (index, value) in shuffled {
            if has_choice {
                self.out.count(index);
            }
            let uses = numbers.last_first(ir, value);
            self.out.flagged(uses.len(), false);
            uses.iter()
                .for_each(|&(position, _)| self.out.count(position));
        }
    }
}

fn set(table: &mut Vec<u32>, id: usize, number: usize) {
    if table.len() <= id {
        table.resize(2 * id + 1, 0);
    }
    table[id] = number as u32;
}
