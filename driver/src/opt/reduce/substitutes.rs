//! Finds or makes a value to take the place of one that is erased.

use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::{DeclaredOp, InsertPoint, Ir, Op, OpFlag, OpState, Type, Value};

use super::queries::SymbolUsers;
use super::signatures;

/// How many of the ops before a place are searched, in each block around it.
const REACH: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prefer {
    ExistingValue,
    /// This keeps values apart that the failure needs to differ.
    NewArgument,
}

#[derive(Clone, Copy)]
pub(super) struct Substitutes<'a> {
    pub(super) users: &'a SymbolUsers,
    pub(super) prefer: Prefer,
}

/// Whether it is a cast of nothing, which makes a value of any type.
pub(super) fn is_placeholder(ir: &Ir, op: Op) -> bool {
    op.is::<UnrealizedConversionCastOp>(ir) && op.operands(ir).is_empty()
}

impl Substitutes<'_> {
    /// A value of type `ty` that is available at `op`, and is not one of its results.
    pub(super) fn before(self, ir: &mut Ir, op: Op, ty: Type) -> Value {
        if self.prefer == Prefer::ExistingValue
            && let Some(value) = existing(ir, op, ty)
        {
            return value;
        }
        let mut around = op.ancestors(ir).skip(1);
        let scope = around.find(|&it| is_scope(ir, it));
        drop(around);
        let uncalled = scope.filter(|function| !self.users.contains_key(function));
        if let Some(argument) = uncalled.and_then(|it| signatures::add_argument(ir, it, ty)) {
            return argument;
        }
        let mut state = OpState::new(UnrealizedConversionCastOp::op_kind(), op.location(ir));
        state.result_types.push(ty);
        let placeholder = ir.create_op(&state);
        ir.move_op(placeholder, InsertPoint::Before(op));
        placeholder.result_at(ir, 0)
    }
}

fn is_scope(ir: &Ir, op: Op) -> bool {
    op.has(ir, OpFlag::IsolatedFromAbove) || signatures::is_function(ir, op)
}

/// An operand of `op`, or else an argument or a nearby result of the blocks around it.
fn existing(ir: &Ir, op: Op, ty: Type) -> Option<Value> {
    let outward = op
        .ancestors(ir)
        .take_while(|&it| it == op || !is_scope(ir, it));
    let visible_at = |place: Op| {
        let entry = place.parent_region(ir).and_then(|region| region.entry(ir));
        let blocks = place.block(ir).into_iter().chain(entry);
        let earlier = std::iter::successors(place.previous(ir), |it| it.previous(ir));
        (blocks.flat_map(|block| block.arguments(ir).iter().copied()))
            .chain(earlier.take(REACH).flat_map(|it| it.results(ir)))
    };
    (op.operands(ir).iter().copied())
        .chain(outward.flat_map(visible_at))
        .find(|value| value.ty(ir) == ty && value.defining_op(ir) != Some(op))
}
