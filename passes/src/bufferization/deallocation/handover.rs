//! The code that decides, when the program runs, which memref a buffer goes on with, and that frees the others.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::ViewLikeOpInterface;
use toy_ir::{Builder, Ir, Op, Result, Type, Value, Values};
use toy_opdefs::bufferization::{Buffers, CloneOp, DeallocOp};
use toy_opdefs::{arith, memref, scf};

/// A truth value, which may be known already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flag {
    No,
    Yes,
    If(Value),
}

/// A memref whose buffer is to be freed if the flag is set.
#[derive(Clone, Copy)]
pub(super) struct Owned {
    pub(super) buffer: Value,
    pub(super) flag: Flag,
    /// Only memrefs of this class may have the same buffer.
    pub(super) class: usize,
}

impl Flag {
    pub(super) fn value(self, builder: &mut Builder) -> Value {
        match self {
            Self::If(value) => value,
            known => arith::integer(builder, Type::I1, (known == Self::Yes).into()),
        }
    }

    fn and(self, builder: &mut Builder, other: Self) -> Self {
        match (self, other) {
            (Self::If(left), Self::If(right)) => {
                Self::If(arith::AndIOp::build(builder, left, right))
            }
            (Self::Yes, flag) | (flag, Self::Yes) => flag,
            _ => Self::No,
        }
    }

    fn or(self, builder: &mut Builder, other: Self) -> Self {
        match (self, other) {
            (Self::If(left), Self::If(right)) => {
                Self::If(arith::OrIOp::build(builder, left, right))
            }
            (Self::No, flag) | (flag, Self::No) => flag,
            _ => Self::Yes,
        }
    }

    fn and_not(self, builder: &mut Builder, other: Self) -> Self {
        match other {
            Self::No => self,
            Self::If(value) if self != other && self != Self::No => {
                let all = Self::Yes.value(builder);
                let opposite = Self::If(arith::XOrIOp::build(builder, value, all));
                self.and(builder, opposite)
            }
            _ => Self::No,
        }
    }
}

/// The memref that `view` is a view of, through any number of views.
fn root(ir: &Ir, view: Value) -> Value {
    let source = |&view: &Value| {
        view.defined_by::<ViewLikeOpInterface>(ir)?
            .view_source(ir, view)
            .filter(|&it| it != view)
    };
    std::iter::successors(Some(view), source)
        .last()
        .unwrap_or(view)
}

fn share_buffer(builder: &mut Builder, first: Value, second: Value) -> Flag {
    if root(builder, first) == root(builder, second) {
        return Flag::Yes;
    }
    let [first, second] =
        [first, second].map(|it| memref::ExtractAlignedPointerAsIndexOp::build(builder, it));
    Flag::If(arith::CmpIOp::build(
        builder,
        arith::CmpIPredicate::Eq,
        first,
        second,
    ))
}

pub(super) fn free(builder: &mut Builder, buffer: Value, flag: Flag) {
    match flag {
        Flag::No => {}
        Flag::Yes => _ = memref::DeallocOp::create(builder, buffer),
        Flag::If(condition) => scf::build_if(builder, condition, |builder| {
            _ = memref::DeallocOp::create(builder, buffer)
        }),
    }
}

/// Gives each owned buffer to the first of the `kept` memrefs, which come with their classes, that has it. Returns
/// their flags, and clears those of the former owners. Two memrefs that are both `new` have different buffers.
pub(super) fn hand_over(
    builder: &mut Builder,
    owned: &mut [Owned],
    kept: &[(Value, Option<usize>)],
    is_new: impl Fn(Value) -> bool,
) -> Vec<Flag> {
    let mut by_class: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    owned
        .iter()
        .enumerate()
        .for_each(|(index, it)| by_class.entry(it.class).or_default().push(index));
    let flag = |&(value, class): &(Value, Option<usize>)| {
        let (source, mut flag) = (root(builder, value), Flag::No);
        for &index in class
            .and_then(|class| by_class.get(&class))
            .into_iter()
            .flatten()
        {
            let owner = &mut owned[index];
            // A new buffer has no other owner than its own value.
            if owner.flag != Flag::No && (owner.buffer == source || !is_new(source)) {
                let is_same = share_buffer(builder, owner.buffer, value);
                let is_taken = owner.flag.and(builder, is_same);
                (flag, owner.flag) = (
                    flag.or(builder, is_taken),
                    owner.flag.and_not(builder, is_same),
                );
            }
        }
        flag
    };
    kept.iter().map(flag).collect()
}

/// Lowers each `bufferization.clone` and `bufferization.dealloc` within `root`.
pub(in crate::bufferization) fn lower_ops(ir: &mut Ir, root: Op) -> Result {
    for op in Vec::from_iter(
        root.walk(ir)
            .filter(|op| op.is::<CloneOp>(ir) || op.is::<DeallocOp>(ir)),
    ) {
        let builder = &mut Builder::before(ir, op);
        let values = match op.cast::<DeallocOp>(builder) {
            Some(op) => lower_dealloc(builder, op),
            None => {
                let (buffers, ty) = (Buffers::default(), op.result_at(builder, 0).ty(builder));
                let copy = buffers.duplicate(builder, op.operand(builder, 0));
                Values::from_elem(buffers.convert(builder, copy, ty)?, 1)
            }
        };
        builder.replace_op(op, values);
    }
    Ok(())
}

fn lower_dealloc(builder: &mut Builder, op: DeallocOp) -> Values {
    let [memrefs, conditions, retained] = [
        op.memrefs(builder),
        op.conditions(builder),
        op.retained(builder),
    ]
    .map(Values::from);
    let (mut spared, mut freed) = (vec![Flag::No; retained.len()], Vec::<(Value, Flag)>::new());
    for (buffer, condition) in memrefs.into_iter().zip(conditions) {
        let mut flag = Flag::If(condition);
        for (spared, &other) in spared.iter_mut().zip(&retained) {
            let is_same = share_buffer(builder, buffer, other);
            let is_spared = Flag::If(condition).and(builder, is_same);
            (*spared, flag) = (
                spared.or(builder, is_spared),
                flag.and_not(builder, is_same),
            );
        }
        for &(other, is_freed) in &freed {
            let is_gone = share_buffer(builder, buffer, other).and(builder, is_freed);
            flag = flag.and_not(builder, is_gone);
        }
        freed.push((buffer, flag));
    }
    freed
        .into_iter()
        .for_each(|(buffer, flag)| free(builder, buffer, flag));
    spared.into_iter().map(|flag| flag.value(builder)).collect()
}
