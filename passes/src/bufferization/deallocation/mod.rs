//! Frees buffers.
//!
//! A block owns the buffers that it allocates, and those of its arguments and its ops' results whose flag is set.
//! It frees each after the last use of any memref that may share it, or else passes it on with a flag. No buffer has
//! two owners.

mod classes;
mod handover;
mod threading;

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{CallableOpInterface, RegionBranchOpInterface};
use toy_ir::{Block, Builder, InsertPoint, Ir, Op, OpFlag, Result, Type, Value, Values};
use toy_opdefs::bufferization::Buffers;
use toy_opdefs::{cf, scf};

use super::flow::{forwarded, is_known_branch, replace_last_operands};
use classes::Classes;
pub(super) use classes::Exempt;
pub(super) use handover::lower_ops;
use handover::{Flag, Owned, free, hand_over};

/// Frees what these functions allocate, but for what is `exempt`. Each must come after those that it calls.
pub(super) fn free_buffers(ir: &mut Ir, functions: &[Op], exempt: Option<&Exempt>) -> Result {
    let mut kept = FxHashMap::default();
    for &function in functions {
        let Some(body) = function
            .cast::<CallableOpInterface>(ir)
            .and_then(|it| it.callable_region(ir))
        else {
            continue;
        };
        let mut classes = Classes::of(ir, function, exempt, &kept);
        let arguments = body.entry(ir).map_or(&[][..], |entry| entry.arguments(ir));
        kept.insert(
            function,
            arguments
                .iter()
                .map(|&argument| classes.escapes(argument))
                .collect(),
        );
        let mut freeing = Freeing {
            function,
            exempt,
            classes,
            flags: FxHashMap::default(),
        };
        freeing.regions(ir, function)?;
    }
    Ok(())
}

struct Freeing<'a> {
    function: Op,
    exempt: Option<&'a Exempt>,
    classes: Classes,
    /// The flag beside a block argument or a result.
    flags: FxHashMap<Value, Value>,
}

impl Freeing<'_> {
    /// Those of the values that travel with a flag.
    fn tracked(&mut self, values: &[Value]) -> Values {
        values
            .iter()
            .copied()
            .filter(|&value| self.classes.is_tracked(value))
            .collect()
    }

    fn regions(&mut self, ir: &mut Ir, op: Op) -> Result {
        for region in op.regions(ir).to_vec() {
            threading::pass_as_arguments(ir, region, &mut self.classes);
            let blocks: Vec<Block> = region.blocks(ir).collect();
            for &block in blocks
                .iter()
                .skip(usize::from(!op.is::<RegionBranchOpInterface>(ir)))
            {
                for argument in self.tracked(block.arguments(ir)) {
                    self.flags.insert(
                        argument,
                        ir.add_argument(block, Type::I1, argument.location(ir)),
                    );
                }
            }
            blocks
                .into_iter()
                .try_for_each(|block| self.block(ir, block))?;
        }
        Ok(())
    }

    /// Gives an op with regions a flag for each memref that it takes in or gives out. It owns none that it takes in.
    fn add_flags(&mut self, ir: &mut Ir, flow: RegionBranchOpInterface) -> Op {
        let (op, count) = (*flow, self.tracked(flow.entry_successor_operands(ir)).len());
        if count > 0 {
            let unowned = Flag::No.value(&mut Builder::before(ir, op));
            replace_last_operands(ir, op, 0, &vec![unowned; count]);
        }
        let (old, mut types) = (Values::from_iter(op.results(ir)), op.result_types(ir));
        types.extend(self.tracked(&old).iter().map(|_| Type::I1));
        if types.len() == old.len() {
            return op;
        }
        let new = Builder::before(ir, op).create_like(op, &types);
        let mut flags = new.results(ir).skip(old.len());
        for (&old, result) in old.iter().zip(new.results(ir)) {
            if self.classes.is_tracked(old) {
                self.flags.extend(flags.next().map(|flag| (result, flag)));
            }
            self.classes.rename(old, result);
        }
        ir.replace_op(op, new.results(ir).take(old.len()));
        new
    }

    fn block(&mut self, ir: &mut Ir, block: Block) -> Result {
        let (mut values, mut last_uses) = (Values::from(block.arguments(ir)), FxHashMap::default());
        for mut op in Vec::from_iter(block.ops(ir).filter(|op| !op.is::<CallableOpInterface>(ir))) {
            if let Some(flow) = op.cast(ir) {
                op = self.add_flags(ir, flow);
            }
            values.extend(op.results(ir));
            for value in op
                .walk(ir)
                .flat_map(|inner| inner.operands(ir))
                .copied()
                .chain(op.results(ir))
            {
                last_uses.extend(self.classes.class(value).map(|class| (class, op)));
            }
            self.regions(ir, op)?;
        }
        let end = block.terminator(ir);
        let mut owned = Vec::new();
        for buffer in self.tracked(&values) {
            let flag = if self.classes.is_new(buffer) {
                Some(Flag::Yes)
            } else {
                self.flags.get(&buffer).copied().map(Flag::If)
            };
            let (Some(flag), Some(class)) = (flag, self.classes.class(buffer)) else {
                continue;
            };
            match last_uses.get(&class) {
                Some(&last) if Some(last) == end => owned.push(Owned {
                    buffer,
                    flag,
                    class,
                }),
                last => {
                    let point = last.map_or(InsertPoint::start(ir, block), |&last| {
                        InsertPoint::after(ir, last)
                    });
                    let (location, mut builder) = (buffer.location(ir), Builder::new(ir));
                    free(&mut builder.locate(location).at(point), buffer, flag);
                }
            }
        }
        end.map_or(Ok(()), |end| self.leave(ir, end, owned))
    }

    /// Hands the `owned` buffers over to those of the values that have them. Returns the flag of each value.
    fn flags_for(
        &mut self,
        builder: &mut Builder,
        values: &[Value],
        owned: &mut [Owned],
    ) -> Vec<Flag> {
        let kept: Vec<_> = values
            .iter()
            .map(|&value| (value, self.classes.class(value)))
            .collect();
        hand_over(builder, owned, &kept, |buffer| self.classes.is_new(buffer))
    }

    /// Passes flags along with `values`, and frees the buffers that do not go with any.
    fn pass_on(
        &mut self,
        builder: &mut Builder,
        values: &[Value],
        mut owned: Vec<Owned>,
    ) -> Values {
        let tracked = self.tracked(values);
        let flags = self
            .flags_for(builder, &tracked, &mut owned)
            .into_iter()
            .map(|flag| flag.value(builder))
            .collect();
        owned
            .into_iter()
            .for_each(|it| free(builder, it.buffer, it.flag));
        flags
    }

    fn leave(&mut self, ir: &mut Ir, end: Op, owned: Vec<Owned>) -> Result {
        if let Some(values) = forwarded(ir, end).map(Values::from) {
            let flags = self.pass_on(&mut Builder::before(ir, end), &values, owned);
            replace_last_operands(ir, end, 0, &flags);
        } else if is_known_branch(ir, end) {
            for (index, successor) in end.successors(ir).to_vec().into_iter().enumerate() {
                let mut values =
                    Values::from(end.successor_operands(ir, index).unwrap_or_default());
                let builder = &mut Builder::before(ir, end);
                if let Some(region) = end
                    .parent_region(builder)
                    .filter(|_| end.successors(builder).len() > 1 && !owned.is_empty())
                {
                    let edge = builder.add_block(region, &[]);
                    let flags = self.pass_on(&mut builder.at_end(edge), &values, owned.clone());
                    cf::BranchOp::create(
                        &mut builder.at_end(edge),
                        &[&values[..], &flags].concat(),
                        successor,
                    );
                    builder.set_successor(end, index, edge);
                    values.clear();
                } else {
                    values.extend(self.pass_on(builder, &values.clone(), owned.clone()));
                }
                builder.set_successor_operands(end, index, &values);
            }
        } else if end.has(ir, OpFlag::ReturnLike) && end.parent(ir) == Some(self.function) {
            self.return_owned(&mut Builder::before(ir, end), end, owned)?;
        }
        Ok(())
    }

    /// The caller owns each result, so one that this function does not own is copied.
    fn return_owned(&mut self, builder: &mut Builder, end: Op, mut owned: Vec<Owned>) -> Result {
        let is_given = |&position: &usize| {
            end.operand(builder, position)
                .ty(builder)
                .is_memref(builder)
                && self
                    .exempt
                    .is_none_or(|it| it.gives(self.function, position))
        };
        let positions: Vec<usize> = (0..end.operands(builder).len()).filter(is_given).collect();
        let values: Values = positions
            .iter()
            .map(|&position| end.operand(builder, position))
            .collect();
        for (position, flag) in positions
            .into_iter()
            .zip(self.flags_for(builder, &values, &mut owned))
        {
            let (value, buffers, mut fault) =
                (end.operand(builder, position), Buffers::default(), None);
            let mut copy = |builder: &mut Builder| {
                let copy = buffers.duplicate(builder, value);
                [buffers
                    .convert(builder, copy, value.ty(builder))
                    .map_err(|error| fault = Some(error))
                    .unwrap_or(value)]
            };
            let result = match flag {
                Flag::Yes => value,
                Flag::No => copy(builder)[0],
                Flag::If(is_owned) => scf::IfOp::create_with(builder, is_owned, |_| [value], copy)
                    .result_at(builder, 0),
            };
            fault.map_or(Ok(()), Err)?;
            builder.set_operand(end, position, result);
        }
        owned
            .into_iter()
            .for_each(|it| free(builder, it.buffer, it.flag));
        Ok(())
    }
}
