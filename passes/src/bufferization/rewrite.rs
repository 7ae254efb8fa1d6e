//! Replaces the ops on tensors with ops on buffers, once it is decided which writes are in place.
//!
//! Each tensor is replaced by its buffer as soon as that exists, so an op finds memrefs among its operands.

use rustc_hash::FxHashSet;
use toy_ir::interfaces::{
    CallableOpInterface, CountedLoop, LoopLikeOpInterface, RegionBranchOpInterface,
};
use toy_ir::{Attr, Builder, InsertPoint, Ir, Op, OpFlag, Result, Type, Types, Value, Values};
use toy_opdefs::bufferization::{Buffers, NewBuffer, ToBufferOp, ToTensorOp, buffer_type};
use toy_opdefs::memref::with_dynamic_layout;

use super::Layouts;
use super::flow::{forwarded, ordered_blocks, replace_last_operands};
use super::in_place::Decisions;
use super::roles::{Role, Roles, argument_attribute, inserts_in_parallel, is_tensor};

fn with_layout(ir: &Ir, tensor: Type, layouts: Layouts) -> Type {
    let plain = buffer_type(ir, tensor);
    if layouts == Layouts::Identity {
        plain
    } else {
        with_dynamic_layout(ir, plain)
    }
}

/// Changes the types that the function declares, and nothing else.
pub(super) fn convert_signature(ir: &mut Ir, function: CallableOpInterface, roles: &Roles) {
    let (mut inputs, mut results) = function.signature(ir);
    if !roles.converts_signature(ir, *function)
        || !inputs.iter().chain(&results).any(|ty| ty.is_tensor(ir))
    {
        return;
    }
    let count = inputs.len();
    for (index, ty) in inputs
        .iter_mut()
        .chain(&mut results)
        .enumerate()
        .filter(|it| it.1.is_tensor(ir))
    {
        let stated = argument_attribute(ir, *function, index, "bufferization.buffer_layout")
            .filter(|_| index < count);
        *ty = match stated.zip(ty.shape(ir)) {
            Some((layout, shape)) => {
                Type::memref_with(ir, shape, ty.element_or_self(ir), Some(layout), None)
            }
            None => with_layout(ir, *ty, roles.boundary_layouts),
        };
    }
    function.set_signature(&mut Builder::new(ir), &inputs, &results);
    let Some(all) = function
        .attribute(ir, "arg_attrs")
        .and_then(|it| it.as_array(ir))
    else {
        return;
    };
    let strip = |dictionary: &Attr| {
        let entries = dictionary
            .as_dictionary(ir)
            .unwrap_or_default()
            .iter()
            .copied();
        Attr::dictionary(
            ir,
            entries.filter(|it| it.name.as_str(ir) != Some("bufferization.buffer_layout")),
        )
    };
    let all: Vec<Attr> = all.iter().map(strip).collect();
    let all = all
        .iter()
        .any(|&it| it != Attr::EMPTY_DICTIONARY)
        .then(|| Attr::array(ir, &all));
    ir.set_attribute(*function, "arg_attrs", all);
}

/// An op that touches tensors or has regions, with what was true of it before anything changed.
struct Plan {
    op: Op,
    role: Role,
    /// The position and the type of each tensor operand, and the block argument that stands for it.
    tensors: Vec<(usize, Type, Option<Value>)>,
    within: Vec<Plan>,
}

fn plans(ir: &Ir, scope: Op, roles: &Roles) -> Vec<Plan> {
    let blocks = scope
        .regions(ir)
        .iter()
        .flat_map(|&region| ordered_blocks(ir, region));
    let ops = blocks
        .flat_map(|block| block.ops(ir))
        .filter(|op| !op.is::<CallableOpInterface>(ir));
    let plan = |op: Op| {
        let (has_tensors, within) = (super::roles::has_tensors(ir, op), plans(ir, op, roles));
        let role = if has_tensors || !within.is_empty() {
            roles.role(ir, op)
        } else {
            return None;
        };
        let role = if has_tensors || !matches!(role, Role::Bufferizable(_)) {
            role
        } else {
            Role::Unknown
        };
        let uses = roles.uses(ir, op, role);
        Some(Plan {
            op,
            role,
            tensors: uses
                .iter()
                .map(|&(at, ref used)| (at, op.operand(ir, at).ty(ir), used.argument))
                .collect(),
            within,
        })
    };
    ops.filter_map(plan).collect()
}

struct Rewriter<'a> {
    roles: &'a Roles<'a>,
    decisions: &'a Decisions,
    buffers: &'a mut Buffers,
    /// The buffers that were made with no contents. Some end up unused, since each write got another.
    undefined: Vec<Value>,
    /// The ops that stay as they are, and have been passed. They keep their tensors when those get buffers.
    passed: FxHashSet<Op>,
}

/// Bufferizes a function or, apart from its functions, a module. If `may_infer`, no call of it has been changed yet.
pub(super) fn rewrite(
    ir: &mut Ir,
    scope: Op,
    roles: &Roles,
    decisions: &Decisions,
    buffers: &mut Buffers,
    may_infer: bool,
) -> Result {
    let plans = plans(ir, scope, roles);
    let function = scope
        .cast::<CallableOpInterface>(ir)
        .filter(|_| roles.converts_signature(ir, scope));
    let (inputs, mut results) = function.map(|it| it.signature(ir)).unwrap_or_default();
    let entry = function.and_then(|it| it.callable_region(ir)?.entry(ir));
    for (argument, &ty) in entry
        .map(|it| Values::from(it.arguments(ir)))
        .into_iter()
        .flatten()
        .zip(&inputs)
    {
        ir.set_type(argument, ty);
    }
    let mut rewriter = Rewriter {
        roles,
        decisions,
        buffers,
        undefined: Vec::new(),
        passed: FxHashSet::default(),
    };
    rewriter.contents(ir, scope, &plans)?;
    for maker in Vec::from_iter(
        rewriter
            .undefined
            .iter()
            .filter_map(|it| it.defining_op(ir)),
    ) {
        if maker.is_live(ir) && maker.is_trivially_dead(ir) {
            ir.erase_op(maker);
        }
    }
    let Some(function) = function else {
        return Ok(());
    };
    let returns: Vec<&Plan> = plans
        .iter()
        .filter(|plan| matches!(plan.role, Role::Exit))
        .collect();
    if let [only] = returns[..]
        && may_infer
        && roles.boundary_layouts == Layouts::Inferred
    {
        results = only.op.operand_types(ir);
        function.set_signature(&mut Builder::new(ir), &inputs, &results);
    }
    returns
        .into_iter()
        .try_for_each(|plan| rewriter.convert_last_operands(ir, plan.op, &results))
}

/// The type to which each of these memrefs can be cast.
fn common_type(ir: &Ir, buffers: impl IntoIterator<Item = Value>, tensor: Type) -> Type {
    let types: Types = buffers.into_iter().map(|buffer| buffer.ty(ir)).collect();
    match types[..] {
        [first, ref others @ ..] if others.iter().all(|&ty| ty == first) => first,
        [first, ..] => with_dynamic_layout(ir, buffer_type(ir, first)),
        [] => buffer_type(ir, tensor),
    }
}

impl Rewriter<'_> {
    fn contents(&mut self, ir: &mut Ir, op: Op, plans: &[Plan]) -> Result {
        let later = op
            .regions(ir)
            .iter()
            .flat_map(|region| region.blocks(ir).skip(1));
        let known = later.filter(|block| {
            block
                .branches(ir)
                .all(|it| super::flow::is_known_branch(ir, it.0))
        });
        let arguments: Values = known
            .flat_map(|block| block.arguments(ir))
            .copied()
            .filter(|&it| is_tensor(ir, it))
            .collect();
        arguments
            .into_iter()
            .for_each(|argument| ir.set_type(argument, buffer_type(ir, argument.ty(ir))));
        plans.iter().try_for_each(|plan| self.op(ir, plan))
    }

    /// Gives the op's last operands these types, by casts or else by copies.
    fn convert_last_operands(&self, ir: &mut Ir, op: Op, types: &[Type]) -> Result {
        for (position, &ty) in (op.operands(ir).len() - types.len()..).zip(types) {
            let operand = op.operand(ir, position);
            if operand.ty(ir) != ty {
                let converted = self
                    .buffers
                    .convert(&mut Builder::before(ir, op), operand, ty)?;
                ir.set_operand(op, position, converted);
            }
        }
        Ok(())
    }

    /// The buffer of an operand. That of a tensor that stays one is made where the tensor is.
    fn buffer(&self, ir: &mut Ir, operand: Value) -> Value {
        if !is_tensor(ir, operand) {
            return operand;
        }
        let (ty, point) = (
            with_layout(ir, operand.ty(ir), self.roles.unknown_layouts),
            InsertPoint::after_value(ir, operand),
        );
        let (location, mut builder) = (operand.location(ir), Builder::new(ir));
        let builder = &mut builder.locate(location).at(point);
        let op = ToBufferOp::create(builder, ty, operand).with_read_only(builder, true);
        let buffer = op.buffer(builder);
        builder.replace_uses_if(operand, buffer, |_, used| {
            used.op != *op && !self.passed.contains(&used.op)
        });
        buffer
    }

    /// Gives an op the operands that it will work on. What makes those goes `before` this op.
    fn operands(&mut self, ir: &mut Ir, plan: &Plan, before: Op) {
        let op = plan.op;
        for &(position, ty, argument) in &plan.tensors {
            let operand = op.operand(ir, position);
            let new = match (plan.role, self.decisions.copies.get(&(op, position))) {
                (Role::Unknown, _) => match operand
                    .defined_by::<ToBufferOp>(ir)
                    .filter(|it| it.read_only(ir))
                {
                    Some(maker) if maker.tensor(ir).ty(ir) == ty => maker.tensor(ir),
                    _ if is_tensor(ir, operand) => operand,
                    _ => ToTensorOp::build(&mut Builder::before(ir, before), ty, operand),
                },
                (_, copy) => {
                    let buffer = self.buffer(ir, operand);
                    match copy {
                        Some(true) => self
                            .buffers
                            .duplicate(&mut Builder::before(ir, before), buffer),
                        Some(false) => self
                            .buffers
                            .allocate_like(&mut Builder::before(ir, before), buffer),
                        None => buffer,
                    }
                }
            };
            ir.set_operand(op, position, new);
            argument
                .into_iter()
                .for_each(|argument| ir.replace_all_uses(argument, new));
        }
        if matches!(plan.role, Role::Unknown) {
            self.passed.insert(op);
        }
    }

    fn op(&mut self, ir: &mut Ir, plan: &Plan) -> Result {
        let op = plan.op;
        if inserts_in_parallel(ir, op) {
            // All the copies come before the first insertion.
            plan.within
                .iter()
                .for_each(|insertion| self.operands(ir, insertion, op));
        } else if !op
            .parent(ir)
            .is_some_and(|parent| inserts_in_parallel(ir, parent))
        {
            self.operands(ir, plan, op);
        }
        if let Role::Loop(flow) = plan.role {
            return self.rewrite_loop(ir, flow, plan);
        }
        self.contents(ir, op, &plan.within)?;
        match plan.role {
            Role::Bufferizable(bufferizable) => {
                let values = bufferizable.bufferize(&mut Builder::before(ir, op), self.buffers)?;
                if bufferizable.new_buffer(ir) == NewBuffer::Undefined {
                    self.undefined.extend_from_slice(&values);
                }
                ir.replace_op(op, values);
            }
            Role::Choice => {
                let ends = ends(ir, op);
                let buffer = |end: &Op, result: Value| {
                    end.operand(
                        ir,
                        end.operands(ir).len() - op.results(ir).len() + result.index(ir),
                    )
                };
                let types = op.results(ir).map(|it| match it.ty(ir) {
                    ty if ty.is_tensor(ir) => {
                        common_type(ir, ends.iter().map(|end| buffer(end, it)), ty)
                    }
                    ty => ty,
                });
                let types: Types = types.collect();
                ends.into_iter()
                    .try_for_each(|end| self.convert_last_operands(ir, end, &types))?;
                op.results(ir)
                    .zip(types)
                    .for_each(|(result, ty)| ir.set_type(result, ty));
            }
            Role::Select => {
                let ty = common_type(ir, [1, 2].map(|it| op.operand(ir, it)), Type::NONE);
                self.convert_last_operands(ir, op, &[ty, ty])?;
                ir.set_type(op.result_at(ir, 0), ty);
            }
            Role::Call(callee) => {
                let (inputs, results) = callee.signature(ir);
                self.convert_last_operands(ir, op, &inputs)?;
                op.results(ir)
                    .zip(results)
                    .for_each(|(result, ty)| ir.set_type(result, ty));
            }
            Role::Transfer if !op.successors(ir).is_empty() => {
                let mut types = op.operand_types(ir);
                plan.tensors
                    .iter()
                    .for_each(|&(position, ty, _)| types[position] = buffer_type(ir, ty));
                self.convert_last_operands(ir, op, &types)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn rewrite_loop(&mut self, ir: &mut Ir, flow: RegionBranchOpInterface, plan: &Plan) -> Result {
        let op = *flow;
        let settled: Vec<bool> = op
            .results(ir)
            .map(|result| self.decisions.settled.contains(&result))
            .collect();
        let (inits, is_settled) = (
            Values::from(flow.entry_successor_operands(ir)),
            |index: usize| settled.get(index) == Some(&true),
        );
        let arguments = op
            .cast::<LoopLikeOpInterface>(ir)
            .filter(|_| op.is::<CountedLoop>(ir))
            .map(|it| Values::from(it.region_iter_args(ir)));
        for (index, argument) in arguments
            .iter()
            .flatten()
            .enumerate()
            .filter(|it| is_settled(it.0))
        {
            ir.replace_all_uses(*argument, inits[index]);
            ir.replace_all_uses(op.result_at(ir, index), inits[index]);
        }
        let first = op.operands(ir).len() - inits.len();
        let moving = plan
            .tensors
            .iter()
            .filter(|it| !is_settled(it.0 - first))
            .map(|it| op.operand(ir, it.0).ty(ir));
        let is_plain = moving
            .into_iter()
            .all(|ty| ty.rank(ir).is_none() || ty.has_identity_layout(ir));
        let layouts = if is_plain {
            Layouts::Identity
        } else {
            Layouts::FullyDynamic
        };
        let edges: Vec<(Op, Values)> = flow
            .edges(ir)
            .map(|edge| (edge.source, flow.successor_inputs(ir, edge.target)))
            .collect();
        for &input in edges.iter().flat_map(|edge| &edge.1) {
            if is_tensor(ir, input) {
                ir.set_type(input, with_layout(ir, input.ty(ir), layouts));
            }
        }
        self.contents(ir, op, &plan.within)?;
        for (source, inputs) in edges {
            let operands = &source.operands(ir)[source.operands(ir).len() - inputs.len()..];
            let types = (0..inputs.len()).map(|index| {
                if is_settled(index) {
                    operands[index]
                } else {
                    inputs[index]
                }
                .ty(ir)
            });
            self.convert_last_operands(ir, source, &types.collect::<Types>())?;
        }
        if settled.contains(&true) {
            drop_carried(ir, op, &settled);
        }
        Ok(())
    }
}

/// The terminators that leave the op's regions.
fn ends(ir: &Ir, op: Op) -> Vec<Op> {
    let ends = op
        .regions(ir)
        .iter()
        .flat_map(|region| region.blocks(ir))
        .filter_map(|block| block.last_op(ir));
    ends.filter(|&end| end.has(ir, OpFlag::Terminator) && forwarded(ir, end).is_some())
        .collect()
}

/// Takes from a counted loop the carried values that are marked, which nothing uses.
fn drop_carried(ir: &mut Ir, op: Op, is_dropped: &[bool]) {
    let kept = |values: &[Value]| -> Values {
        let last = &values[values.len() - is_dropped.len()..];
        last.iter()
            .zip(is_dropped)
            .filter(|it| !it.1)
            .map(|it| *it.0)
            .collect()
    };
    for end in ends(ir, op).into_iter().chain([op]) {
        replace_last_operands(ir, end, is_dropped.len(), &kept(end.operands(ir)));
    }
    if let Some(body) = op.region_at(ir, 0).entry(ir) {
        ir.erase_arguments(body, |index| index > 0 && is_dropped[index - 1]);
    }
    let results = kept(&op.results(ir).collect::<Values>());
    let types = ir.types_of(&results);
    let new = Builder::before(ir, op).create_like(op, &types);
    results
        .into_iter()
        .zip(new.results(ir))
        .for_each(|(old, new)| ir.replace_all_uses(old, new));
    ir.erase_op(op);
}
