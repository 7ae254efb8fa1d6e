//! Which memrefs may refer to the same memory.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{CallableOpInterface, ViewLikeOpInterface};
use toy_ir::{Attr, Definition, EffectKind, Ir, Op, OpFlag, Value};
use toy_opdefs::memref;

use super::may_run_later;

/// The memory behind a memref, as far as that can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Buffer {
    /// An allocation that only ops with declared effects on it, or on views of it, can reach.
    /// None of them is in a region that may run later.
    Private(Value),
    /// An allocation that other code may have got hold of, or an argument that is `llvm.noalias`.
    Escaped(Value),
    /// The global with this name.
    Global(Attr),
    /// Whatever was passed to the function. Two arguments may be the same buffer.
    Argument,
    /// Any memory but that of a private buffer.
    Unknown,
}

impl Buffer {
    /// Whether the two may overlap.
    pub fn may_alias(self, other: Self) -> bool {
        use Buffer::{Argument, Global, Private, Unknown};
        match (self, other) {
            _ if self == other => true,
            (Private(_), _) | (_, Private(_)) => false,
            (Unknown, _) | (_, Unknown) | (Argument, Global(_)) | (Global(_), Argument) => true,
            _ => false,
        }
    }

    /// Whether it is allocated when `memref` is already there, so that the two differ wherever both are
    /// in scope. In a later iteration of a loop around both, `memref` may be this buffer.
    pub(crate) fn is_newer_than(self, ir: &Ir, memref: Value) -> bool {
        let (Self::Private(made) | Self::Escaped(made)) = self else {
            return false;
        };
        let holder = || memref.block(ir)?.ancestor_of(ir, made.defining_op(ir)?);
        holder().is_some_and(|op| memref.defining_op(ir).is_none_or(|it| it.is_before(ir, op)))
    }

    /// Whether only ops with declared effects can reach it.
    pub(crate) fn is_private(self) -> bool {
        matches!(self, Self::Private(_))
    }
}

/// Finds buffers, and remembers them. Its answers stay true while accesses are moved, copied or erased.
#[derive(Debug, Default)]
pub struct AliasAnalysis {
    buffers: FxHashMap<Value, Buffer>,
}

impl super::Analysis for AliasAnalysis {
    fn compute(_: &Ir, _: Op) -> Self {
        Self::default()
    }
}

impl AliasAnalysis {
    /// The memory behind `memref`, through any views.
    pub fn buffer(&mut self, ir: &Ir, memref: Value) -> Buffer {
        let (mut views, mut value) = (Vec::new(), memref);
        let buffer = loop {
            if let Some(&known) = self.buffers.get(&value) {
                break known;
            }
            // This entry ends the search if views form a cycle, as they can in a graph region.
            self.buffers.insert(value, Buffer::Unknown);
            views.push(value);
            match viewed(ir, value) {
                Some(source) => value = source,
                None => break origin(ir, value),
            }
        };
        self.buffers
            .extend(views.into_iter().map(|view| (view, buffer)));
        buffer
    }
}

fn viewed(ir: &Ir, value: Value) -> Option<Value> {
    value
        .defined_by::<ViewLikeOpInterface>(ir)?
        .view_source(ir, value)
}

fn origin(ir: &Ir, value: Value) -> Buffer {
    match value.definition(ir) {
        Definition::Argument(block)
            if block.is_entry(ir)
                && block.parent(ir).is_some_and(|op| {
                    op.has(ir, OpFlag::IsolatedFromAbove) && op.is::<CallableOpInterface>(ir)
                }) =>
        {
            if is_noalias(ir, value) {
                Buffer::Escaped(value)
            } else {
                Buffer::Argument
            }
        }
        Definition::Argument(_) => Buffer::Unknown,
        Definition::Result(op) => match op.cast::<memref::GetGlobalOp>(ir) {
            Some(global) => Buffer::Global(global.name_attr(ir)),
            None if !is_fresh(ir, op, value) => Buffer::Unknown,
            None if escapes(ir, value) => Buffer::Escaped(value),
            None => Buffer::Private(value),
        },
    }
}

fn is_noalias(ir: &Ir, argument: Value) -> bool {
    let own = || {
        let all = argument.block(ir)?.parent(ir)?.attribute(ir, "arg_attrs")?;
        all.as_array(ir)?
            .get(argument.index(ir))?
            .entry(ir, "llvm.noalias")
    };
    own().is_some()
}

/// An op that also frees, as `memref.realloc` does, may hand back the same memory. What an op
/// with regions makes may stand for the memory that they use.
fn is_fresh(ir: &Ir, op: Op, value: Value) -> bool {
    op.regions(ir).is_empty()
        && op.own_effects(ir).is_some_and(|effects| {
            !effects.is_empty()
                && effects.iter().all(|effect| {
                    effect.kind == EffectKind::Allocate && effect.value == Some(value)
                })
        })
}

fn escapes(ir: &Ir, allocation: Value) -> bool {
    let mut pending = vec![allocation];
    while let Some(value) = pending.pop() {
        for user in value.users(ir) {
            if may_run_later(ir, user, allocation.region(ir)) {
                return true;
            }
            let views = pending.len();
            pending.extend(
                user.results(ir)
                    .filter(|&result| viewed(ir, result) == Some(value)),
            );
            if pending.len() == views && !only_accesses(ir, user, value) {
                return true;
            }
        }
    }
    false
}

/// Whether `user` does nothing with `memref` but what it declares: no operand that is `memref` is
/// stored or passed on.
fn only_accesses(ir: &Ir, user: Op, memref: Value) -> bool {
    if user.is::<memref::DimOp>(ir) || user.is::<memref::RankOp>(ir) {
        return true;
    }
    let uses = user
        .operands(ir)
        .iter()
        .filter(|&&operand| operand == memref)
        .count();
    let effects = user.own_effects(ir).unwrap_or_default();
    !user.results(ir).any(|result| result.ty(ir).is_memref(ir))
        && effects
            .iter()
            .filter(|effect| effect.value == Some(memref))
            .count()
            >= uses
}
