//! The defaults of [`IndexedAccessOpInterface`](super::IndexedAccessOpInterface).

use toy_ir::{Ir, Op, Type, Value, Values};

/// Where a step along one dimension of a memref leads in another that has the same elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axis {
    /// To the next index of this dimension.
    Along(usize),
    /// The same, and from its end on to the next row, which follows it in memory.
    Across(usize),
    /// Anywhere else.
    Scattered,
}

/// Which of an op's groups of operands are the memref and the indices, and the type of what it accesses.
struct Parts {
    memref: usize,
    indices: usize,
    accessed: Type,
}

impl Parts {
    /// `None` if the op is not declared as the defaults need.
    fn find(ir: &Ir, op: Op) -> Option<Self> {
        let groups = op.kind(ir).decl().operands;
        let group = |names: &[&str]| groups.iter().position(|group| names.contains(&group.name));
        let stored = || {
            op.operand_group(ir, group(&["value", "valueToStore"])?)
                .first()
                .copied()
        };
        Some(Self {
            memref: group(&["memref", "base"])?,
            indices: group(&["indices"])?,
            accessed: op.results(ir).next().or_else(stored)?.ty(ir),
        })
    }

    fn of(ir: &Ir, op: Op) -> Self {
        Self::find(ir, op).expect("the op has an accessed memref")
    }
}

pub(super) fn memref(ir: &Ir, op: Op) -> Option<Value> {
    let parts = Parts::find(ir, op)?;
    let &[memref] = op.operand_group(ir, parts.memref) else {
        return None;
    };
    let count = op.operand_group(ir, parts.indices).len();
    let is_indexed = memref.ty(ir).rank(ir) == Some(count);
    is_indexed.then_some(memref)
}

pub(super) fn indices(ir: &Ir, op: Op) -> Values {
    op.operand_group(ir, Parts::of(ir, op).indices).into()
}

/// The type of what is read or written, if that is not one element.
pub(super) fn vector(ir: &Ir, op: Op) -> Option<Type> {
    let Parts {
        memref, accessed, ..
    } = Parts::of(ir, op);
    (accessed != op.operand_group(ir, memref)[0].ty(ir).element_or_self(ir)).then_some(accessed)
}

pub(super) fn can_move(ir: &Ir, op: Op, to: Type, axes: &[Axis]) -> bool {
    let Some(vector) = vector(ir, op) else {
        return true;
    };
    let (lanes, rank) = (
        vector.shape(ir).unwrap_or_default(),
        to.rank(ir).unwrap_or_default(),
    );
    if lanes.len() > rank {
        return false;
    }
    let is_scalable = vector.is_scalable(ir);
    let stays = |(back, &count): (usize, &i64)| match axes.iter().nth_back(back) {
        _ if count == 1 && !is_scalable => true,
        Some(&Axis::Along(dim)) => dim == rank - 1 - back,
        Some(&Axis::Across(dim)) => dim == rank - 1 && back == 0,
        Some(Axis::Scattered) => false,
        // A row may start at the one element of a memref without dimensions.
        None => back == 0,
    };
    let is_dense = to
        .strides_and_offset(ir)
        .is_some_and(|(strides, _)| strides.last().is_none_or(|&last| last == 1));
    lanes.iter().rev().enumerate().all(stays)
        && (is_dense || !is_scalable && vector.element_count(ir) == Some(1))
}

pub(crate) fn set_place(ir: &mut Ir, op: Op, memref: Value, indices: &[Value]) {
    let parts = Parts::of(ir, op);
    ir.set_operand_group(op, parts.memref, &[memref]);
    ir.set_operand_group(op, parts.indices, indices);
}
