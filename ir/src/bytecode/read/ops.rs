//! Ops, regions and blocks.
//!
//! A region says how many values it defines, and they take the numbers after those of the regions
//! around it. Numbers start again from zero in an isolated op.

use std::ops::Range;

use smallvec::SmallVec;

use super::OpName;
use super::cursor::{Cursor, Read, refusal};
use super::entries::Entries;
use super::properties::Properties;
use crate::bytecode::format::{MAX_REGION_DEPTH, part, section, version};
use crate::bytecode::use_order::OpNumbers;
use crate::{Block, InsertPoint, Ir, Location, Op, OpFlag, OpState, Region, Type, Value};

/// Where the uses of a value go, from the last one in the file to the first.
enum UseOrder {
    /// The position of each.
    Positions(Vec<u64>),
    /// A position and the use that goes there, for each that moves.
    Moves(Vec<u64>),
}

/// The region that is being read.
struct Scope<'b> {
    blocks: &'b [Block],
    /// The places in [`OpReader::values`] of the values that it has yet to define.
    undefined: Range<usize>,
}

pub(super) struct OpReader<'a> {
    ir: &'a mut Ir,
    entries: Entries<'a>,
    properties: Properties<'a>,
    names: &'a [OpName],
    version: u64,
    /// The values of the open regions. One that is used before it is defined has a placeholder.
    values: Vec<Option<Value>>,
    /// Where in `values` the numbers of the innermost isolated op start.
    first_value: usize,
    /// The block whose arguments are the placeholders.
    placeholders: Block,
    /// How many more regions, blocks and values the file has room for.
    room: u64,
    depth: usize,
    use_orders: Vec<(Value, UseOrder)>,
}

impl<'a> OpReader<'a> {
    pub(super) fn new(
        ir: &'a mut Ir,
        entries: Entries<'a>,
        properties: Properties<'a>,
        names: &'a [OpName],
        version: u64,
    ) -> Self {
        Self {
            placeholders: ir.create_block(),
            ir,
            entries,
            properties,
            names,
            version,
            values: Vec::new(),
            first_value: 0,
            room: 0,
            depth: 0,
            use_orders: Vec::new(),
        }
    }

    pub(super) fn read(mut self, mut section: Cursor, block: Block) -> Read {
        self.room = section.rest().len() as u64;
        self.block(
            &mut section,
            block,
            &mut Scope {
                blocks: &[],
                undefined: 0..0,
            },
        )?;
        section.finish("the ops")?;
        self.ir.erase_block(self.placeholders);
        if self.use_orders.is_empty() {
            return Ok(());
        }
        let numbers = OpNumbers::new(block.walk(self.ir));
        for (value, order) in self.use_orders {
            reorder(self.ir, &numbers, value, order)
                .ok_or_else(|| section.damage("an order of uses does not fit its value"))?;
        }
        Ok(())
    }

    fn region(&mut self, at: &mut Cursor, region: Region) -> Read {
        let block_count = at.number().and_then(|count| self.reserve(at, count))?;
        if block_count == 0 {
            return Ok(());
        }
        let start = self.values.len();
        let end = start + at.number().and_then(|count| self.reserve(at, count))?;
        self.values.resize(end, None);
        let blocks: SmallVec<[Block; 4]> = (0..block_count)
            .map(|_| self.ir.append_block(region))
            .collect();
        let mut scope = Scope {
            blocks: &blocks,
            undefined: start..end,
        };
        for &block in &blocks {
            self.block(at, block, &mut scope)?;
        }
        if !scope.undefined.is_empty() {
            return Err(at.damage("a region defines fewer values than it says"));
        }
        self.values.truncate(start);
        Ok(())
    }

    /// Makes room for regions, blocks or values, each of which takes a byte or more of the section.
    fn reserve(&mut self, at: &Cursor, count: u64) -> Read<usize> {
        let room = self.room.checked_sub(count);
        self.room = room.ok_or_else(|| {
            at.damage(format_args!("there is no room for {count} parts of an op"))
        })?;
        Ok(count as usize)
    }

    fn block(&mut self, at: &mut Cursor, block: Block, scope: &mut Scope) -> Read {
        let (op_count, has_arguments) = at.flagged()?;
        if has_arguments {
            for _ in 0..at.count()? {
                let (ty, has_location) =
                    at.flagged_if(self.version >= version::OPTIONAL_LOCATIONS, true)?;
                let ty = self.entries.type_at(at, ty)?;
                let location = if has_location {
                    self.entries.location(at)?
                } else {
                    Location::UNKNOWN
                };
                let argument = self.ir.add_argument(block, ty, location);
                self.define(at, argument, scope)?;
            }
            if self.version >= version::USE_ORDERS && at.byte()? != 0 {
                for (index, order) in use_orders(at, block.arguments(self.ir).len())? {
                    self.use_orders
                        .push((block.argument(self.ir, index), order));
                }
            }
        }
        for _ in 0..op_count {
            let (op, has_regions) = self.op(at, scope)?;
            self.ir.move_op(op, InsertPoint::End(block));
            if let Some(is_isolated) = has_regions {
                self.regions(at, op, is_isolated)?;
            }
        }
        Ok(())
    }

    /// An op with empty regions and, if it has any, whether they are isolated.
    fn op(&mut self, at: &mut Cursor, scope: &mut Scope) -> Read<(Op, Option<bool>)> {
        let number: u32 = at.small()?;
        let name = self.names[at.index(number.into(), self.names.len(), "operation name")?];
        let parts = at.byte()?;
        let has = |part: u8| parts & part != 0;
        let mut state = OpState::new(name.kind, self.entries.location(at)?);
        let mut dictionary = crate::Attr::EMPTY_DICTIONARY;
        if has(part::ATTRIBUTES | part::PROPERTIES) || !state.properties.is_empty() {
            let mut number_if = |part| has(part).then(|| at.small()).transpose();
            let key = (
                number,
                number_if(part::ATTRIBUTES)?,
                number_if(part::PROPERTIES)?,
            );
            let decoded = self.properties.get(&mut self.entries, at, name, key)?;
            state.properties.copy_from_slice(&decoded.slots);
            dictionary = decoded.dictionary;
        }
        let count_if = |at: &mut Cursor, part| if has(part) { at.count() } else { Ok(0) };
        for _ in 0..count_if(at, part::RESULTS)? {
            state.result_types.push(self.entries.ty(at)?);
        }
        for _ in 0..count_if(at, part::OPERANDS)? {
            state.operands.push(self.operand(at)?);
        }
        for _ in 0..count_if(at, part::SUCCESSORS)? {
            if !name.kind.has(OpFlag::Terminator) && !name.kind.has(OpFlag::Unregistered) {
                return Err(at.damage("successors in non-terminator"));
            }
            state.successors.push(*at.one_of(scope.blocks, "block")?);
        }
        let orders = if has(part::USE_ORDERS) {
            use_orders(at, state.result_types.len())?
        } else {
            Vec::new()
        };
        let mut has_regions = None;
        if has(part::REGIONS) {
            let (count, is_isolated) = at.flagged()?;
            state
                .regions
                .extend((0..self.reserve(at, count)?).map(|_| self.ir.create_region()));
            has_regions = (count > 0).then_some(is_isolated);
        }
        let op = self.ir.create_op(&state);
        self.ir.set_attribute_dictionary(op, dictionary);
        for result in op.results(self.ir) {
            self.define(at, result, scope)?;
        }
        for (index, order) in orders {
            self.use_orders.push((op.result_at(self.ir, index), order));
        }
        Ok((op, has_regions))
    }

    fn regions(&mut self, at: &mut Cursor, op: Op, is_isolated: bool) -> Read {
        self.depth += 1;
        if self.depth > MAX_REGION_DEPTH {
            return Err(refusal(format_args!(
                "nesting is deeper than the limit of {MAX_REGION_DEPTH} levels"
            )));
        }
        let outer = self.first_value;
        if is_isolated {
            self.first_value = self.values.len();
        }
        let mut own = None;
        if is_isolated && self.version >= version::REGION_SECTIONS {
            let (section::OPS, contents) = at.section()? else {
                return Err(at.damage("expected a section of ops"));
            };
            own = Some(contents);
        }
        for index in 0..op.regions(self.ir).len() {
            self.region(own.as_mut().unwrap_or(at), op.region_at(self.ir, index))?;
        }
        own.map_or(Ok(()), |own| own.finish("an op's regions"))?;
        self.first_value = outer;
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn operand(&mut self, at: &mut Cursor) -> Read<Value> {
        let (number, values) = (at.number()?, &mut self.values[self.first_value..]);
        let slot = &mut values[at.index(number, values.len(), "value")?];
        Ok(*slot.get_or_insert_with(|| {
            self.ir
                .add_argument(self.placeholders, Type::NONE, Location::UNKNOWN)
        }))
    }

    #[inline]
    fn define(&mut self, at: &Cursor, value: Value, scope: &mut Scope) -> Read {
        let place = scope.undefined.next();
        let place = place.ok_or_else(|| at.damage("a region defines more values than it says"))?;
        if let Some(placeholder) = self.values[place].replace(value) {
            self.ir.replace_all_uses(placeholder, value);
            self.use_orders.push((value, UseOrder::Moves(Vec::new())));
        }
        Ok(())
    }
}

/// The order of each among `count` values that has one, with its index.
fn use_orders(at: &mut Cursor, count: usize) -> Read<Vec<(usize, UseOrder)>> {
    let has_choice = count > 1;
    let mut orders = Vec::new();
    for _ in 0..if has_choice { at.count()? } else { 1 } {
        let index = if has_choice { at.number()? } else { 0 };
        let index = at.index(index, count, "value")?;
        let (length, are_moves) = at.flagged()?;
        let numbers = (0..at.room_for(length)?)
            .map(|_| at.number())
            .collect::<Read<_>>()?;
        orders.push((
            index,
            if are_moves {
                UseOrder::Moves(numbers)
            } else {
                UseOrder::Positions(numbers)
            },
        ));
    }
    // Sorting the uses of one value again and again would take time out of all proportion.
    orders.sort_by_key(|&(index, _)| index);
    orders.dedup_by_key(|&mut (index, _)| index);
    Ok(orders)
}

/// Puts the uses of `value` in `order`, if that is a permutation of them.
fn reorder(ir: &mut Ir, numbers: &OpNumbers, value: Value, order: UseOrder) -> Option<()> {
    let uses = numbers.last_first(ir, value);
    let positions = match order {
        UseOrder::Positions(positions) => positions,
        UseOrder::Moves(moves) => {
            let mut positions: Vec<u64> = (0..uses.len() as u64).collect();
            for &[position, index] in moves.as_chunks().0 {
                *positions.get_mut(usize::try_from(index).ok()?)? = position;
            }
            positions
        }
    };
    let mut ordered = vec![None; uses.len()];
    for (position, &(_, it)) in positions.into_iter().zip(&uses) {
        *ordered.get_mut(usize::try_from(position).ok()?)? = Some(it);
    }
    for it in ordered.into_iter().rev() {
        ir.move_use_to_front(it?);
    }
    Some(())
}
