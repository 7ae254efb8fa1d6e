//! The memory that an op, with all that it holds, may touch.

use toy_ir::{EffectKind, Ir, Op};

use super::{AffineAccess, AliasAnalysis, Buffer, may_not_return};

/// One op's effect on one buffer.
#[derive(Debug, Clone, Copy)]
pub struct MemoryAccess {
    /// The op that has the effect.
    pub op: Op,
    /// What it has the effect on.
    pub buffer: Buffer,
    /// Freeing counts as writing.
    pub writes: bool,
    /// The element, if affine subscripts give it. Otherwise it may be any.
    pub element: Option<AffineAccess>,
}

impl MemoryAccess {
    /// Whether the order of the two may matter, going by their buffers.
    pub fn may_conflict(&self, other: &Self) -> bool {
        (self.writes || other.writes) && self.buffer.may_alias(other.buffer)
    }
}

/// The memory that an op, with all that it holds, may access.
#[derive(Debug, Clone, Default)]
pub struct Footprint {
    /// Each effect, in the order of the IR.
    pub accesses: Vec<MemoryAccess>,
    /// Whether the op may end the program or go on for ever, so that nothing may overtake it.
    pub may_not_return: bool,
}

impl Footprint {
    /// An op whose effects are not known, such as a call, may touch all that is not private. Any
    /// buffer that is passed to it is not. An op that may not return counts as reading the same, since
    /// what was written before it must then be seen.
    pub fn of(ir: &Ir, aliases: &mut AliasAnalysis, root: Op) -> Self {
        let (mut accesses, mut any_stops) = (Vec::new(), false);
        for op in root.walk(ir) {
            let (effects, stops) = (op.own_effects(ir), may_not_return(ir, op));
            any_stops |= stops;
            if stops || effects.is_none() {
                accesses.push(MemoryAccess {
                    op,
                    buffer: Buffer::Unknown,
                    writes: effects.is_none(),
                    element: None,
                });
            }
            let effects = effects.unwrap_or_default();
            for effect in effects
                .iter()
                .filter(|effect| effect.kind != EffectKind::Allocate)
            {
                let buffer = effect
                    .value
                    .map_or(Buffer::Unknown, |memref| aliases.buffer(ir, memref));
                accesses.push(MemoryAccess {
                    op,
                    buffer,
                    writes: effect.kind != EffectKind::Read,
                    element: AffineAccess::of(ir, op),
                });
            }
        }
        Self {
            accesses,
            may_not_return: any_stops,
        }
    }

    /// Each pair of an access here and an access there whose order may matter, going by their buffers.
    pub fn conflicts<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a MemoryAccess, &'a MemoryAccess)> {
        let pairs = self
            .accesses
            .iter()
            .flat_map(|first| other.accesses.iter().map(move |second| (first, second)));
        pairs.filter(|(first, second)| first.may_conflict(second))
    }
}
