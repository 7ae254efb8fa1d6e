//! Putting one function's body in the place of one call.

use toy_ir::interfaces::{CallOpInterface, CallableOpInterface, ConditionallyInlinable};
use toy_ir::{
    Block, Builder, InsertPoint, Ir, Location, LocationKind, Mapping, Op, OpFlag, OpState, Region,
    Type, Types, Value, Values,
};

use super::Site;

type Reason = std::borrow::Cow<'static, str>;

/// How many calls an op's location records. Beyond that, further calls are left out of it.
const CALL_SITES: usize = 32;

/// Why the call cannot be replaced with the callee's body, if it cannot.
pub(super) fn obstacle(
    ir: &Ir,
    call: CallOpInterface,
    callee: CallableOpInterface,
) -> Option<Reason> {
    let Some(body) = callee.callable_region(ir) else {
        return Some("its callee has no body".into());
    };
    let is_barred = |op: Op| op.attribute(ir, "no_inline").is_some();
    if is_barred(*call) || is_barred(*callee) {
        return Some("it or its callee is marked 'no_inline'".into());
    } else if call.has(ir, OpFlag::Terminator) {
        return Some("it ends its block".into());
    } else if callee.contains(ir, *call) {
        return Some("it is within its callee".into());
    } else if !is_welcome(ir, *callee, *call) {
        return Some("its callee must stay a function".into());
    }
    let convertible = |from: &[Type], to: &[Type]| {
        from.len() == to.len()
            && from
                .iter()
                .zip(to)
                .all(|(&from, &to)| from == to || call.can_convert(ir, from, to))
    };
    let parameters = body
        .entry(ir)
        .map(|entry| entry.argument_types(ir))
        .unwrap_or_default();
    let fits = convertible(&ir.types_of(&call.call_arguments(ir)), &parameters)
        && returns(ir, body)
            .all(|exit| convertible(&exit.operand_types(ir), &call.result_types(ir)));
    // A reference in the body would mean something else under another symbol table.
    let keeps_meaning = call.nearest_symbol_table(ir) == callee.nearest_symbol_table(ir)
        || !has_references(ir, body);
    if !fits {
        Some("its types do not convert to those of its callee".into())
    } else if !keeps_meaning {
        Some("its callee refers to symbols of another table".into())
    } else if !is_straight(ir, body) && !can_branch_at(ir, call) {
        Some("its callee needs branches, which cannot stand here".into())
    } else {
        obstacle_to_moving(ir, *call, body)
    }
}

/// Replaces the call with the callee's body, or a copy of it, and returns the calls in that body.
pub(super) fn inline_call(
    ir: &mut Ir,
    Site { call, may_repeat }: Site,
    callee: CallableOpInterface,
    moves: bool,
) -> Vec<Site> {
    let mut body = callee
        .callable_region(ir)
        .expect("a callee that can be inlined has a body");
    if !moves {
        let copy = ir.create_region();
        ir.clone_blocks(body, copy, None, &mut Mapping::new());
        body = copy;
    }
    let calls = Site::all(ir, body.walk(ir).filter_map(|op| op.cast(ir)), may_repeat);
    record_call_site(ir, body, call.location(ir));

    let entry = body.entry(ir).expect("a body has an entry block");
    let builder = &mut Builder::before(ir, *call);
    let arguments = convert(
        builder,
        call,
        &call.call_arguments(builder),
        &entry.argument_types(builder),
    );
    let result_types = call.result_types(builder);
    let results = if is_straight(builder, body) {
        let exit = entry
            .last_op(builder)
            .expect("a straight body ends with a return");
        builder.inline_block(entry, InsertPoint::Before(*call), &arguments);
        let results = convert(
            builder,
            call,
            &Values::from(exit.operands(builder)),
            &result_types,
        );
        builder.erase_op(exit);
        results
    } else {
        splice_blocks(builder, call, body, &arguments, &result_types)
    };
    builder.replace_op(*call, results);
    calls
}

/// Splits the call's block around the body, whose returns become branches to the second half.
fn splice_blocks(
    builder: &mut Builder,
    call: CallOpInterface,
    body: Region,
    arguments: &[Value],
    result_types: &Types,
) -> Values {
    let branch = call
        .branch_kind(builder)
        .expect("a call that can be inlined this way has a branch");
    let (before, after) = builder.split_block_at(*call);
    let location = call.location(builder);
    let results = result_types
        .iter()
        .map(|&ty| builder.add_argument(after, ty, location))
        .collect();
    for exit in returns(builder, body).collect::<Vec<_>>() {
        let builder = &mut Builder::before(builder, exit);
        let mut state = OpState::new(branch, builder.location());
        state.operands = convert(
            builder,
            call,
            &Values::from(exit.operands(builder)),
            result_types,
        );
        state.successors.push(after);
        builder.create(state);
        builder.erase_op(exit);
    }
    let entry = body.entry(builder).expect("a body has an entry block");
    let region = after.region(builder).expect("a call is in a region");
    builder.move_blocks(body, region, Some(after));
    builder.inline_block(entry, InsertPoint::End(before), arguments);
    results
}

fn convert(
    builder: &mut Builder,
    call: CallOpInterface,
    values: &[Value],
    types: &[Type],
) -> Values {
    let converted = |(&value, &ty): (&Value, &Type)| {
        if value.ty(builder) == ty {
            value
        } else {
            call.convert(builder, value, ty)
        }
    };
    values.iter().zip(types).map(converted).collect()
}

fn returns(ir: &Ir, body: Region) -> impl Iterator<Item = Op> {
    body.blocks(ir)
        .filter_map(|block| block.last_op(ir))
        .filter(|last| last.has(ir, OpFlag::ReturnLike))
}

/// Whether the body is one block that ends with a return.
fn is_straight(ir: &Ir, body: Region) -> bool {
    body.only_block(ir).is_some() && returns(ir, body).next().is_some()
}

fn can_branch_at(ir: &Ir, call: CallOpInterface) -> bool {
    call.branch_kind(ir).is_some()
        && call
            .parent_region(ir)
            .is_some_and(|region| region.allows_branches(ir))
}

fn obstacle_to_moving(ir: &Ir, call: Op, body: Region) -> Option<Reason> {
    let is_inlinable = |op: Op| {
        ir.dialect(op.kind(ir).dialect())
            .is_some_and(|dialect| dialect.has_trait("Inlinable"))
    };
    let mut known = rustc_hash::FxHashSet::default();
    if call
        .parent(ir)
        .is_none_or(|parent| parent.has(ir, OpFlag::Unregistered))
    {
        return Some("it is within an unregistered op".into());
    }
    [call].into_iter().chain(body.walk(ir)).find_map(|op| {
        if known.insert(op.kind(ir)) && !is_inlinable(op) {
            let dialect = op.kind(ir).dialect();
            Some(format!("the dialect '{dialect}' lacks the trait 'Inlinable'").into())
        } else {
            let is_refused = op != call && !is_welcome(ir, op, call);
            is_refused.then(|| format!("'{}' would not be valid here", op.name(ir)).into())
        }
    })
}

/// Whether `op`, which is the callee or is within it, agrees to be inlined at `call`.
fn is_welcome(ir: &Ir, op: Op, call: Op) -> bool {
    match op.cast::<ConditionallyInlinable>(ir) {
        Some(op) => op.is_inlinable_at(ir, call),
        None => !op.kind(ir).has_own_methods(ConditionallyInlinable::NAME),
    }
}

fn has_references(ir: &Ir, body: Region) -> bool {
    let mut found = false;
    body.walk(ir)
        .for_each(|op| op.for_each_symbol_ref(ir, |_| found = true));
    found
}

fn record_call_site(ir: &mut Ir, body: Region, caller: Location) {
    let room = CALL_SITES.saturating_sub(call_sites(ir, caller) + 1);
    let extended = |ir: &Ir, callee: Location| {
        if call_sites(ir, callee) < room {
            Location::call_site(ir, callee, caller)
        } else {
            callee
        }
    };
    let ops: Vec<Op> = body.walk(ir).collect();
    let regions = ops.iter().flat_map(|op| op.regions(ir)).chain([&body]);
    let blocks: Vec<Block> = regions.flat_map(|region| region.blocks(ir)).collect();
    for op in ops {
        ir.set_location(op, extended(ir, op.location(ir)));
    }
    for block in blocks {
        for index in 0..block.arguments(ir).len() {
            ir.set_argument_location(
                block,
                index,
                extended(ir, block.argument_locations(ir)[index]),
            );
        }
    }
}

/// How many calls the location records, counted up to the limit.
fn call_sites(ir: &Ir, location: Location) -> usize {
    let (mut count, mut pending) = (
        0,
        smallvec::SmallVec::<[Location; 4]>::from_slice(&[location]),
    );
    while let Some(location) = pending.pop().filter(|_| count < CALL_SITES) {
        if let LocationKind::CallSite { callee, caller } = location.kind(ir) {
            count += 1;
            pending.extend([callee, caller]);
        }
    }
    count
}
