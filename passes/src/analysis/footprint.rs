//! The memory that an op, with all that it holds, may touch.

use toy_ir::{EffectKind, Ir, Op};

use super::{Access, Aliases, Buffer, may_not_return};

/// One op's effect on one buffer.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub(crate) op: Op,
    pub(crate) buffer: Buffer,
    /// Freeing counts as writing.
    pub(crate) writes: bool,
    /// The element, if affine subscripts give it. Otherwise it may be any.
    pub(crate) access: Option<Access>,
}

impl Touch {
    /// Whether the order of the two may matter, going by their buffers.
    pub(crate) fn may_conflict(&self, other: &Self) -> bool {
        (self.writes || other.writes) && self.buffer.may_alias(other.buffer)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Footprint {
    pub(crate) touches: Vec<Touch>,
    /// Whether the op may end the program or go on for ever, so that nothing may overtake it.
    pub(crate) may_not_return: bool,
}

impl Footprint {
    /// An op whose effects are not known, such as a call, may touch all that is not private. Any
    /// buffer that is passed to it is not. An op that may not return counts as reading the same, since
    /// what was written before it must then be seen.
    pub(crate) fn of(ir: &Ir, aliases: &mut Aliases, root: Op) -> Self {
        let (mut touches, mut any_stops) = (Vec::new(), false);
        for op in root.walk(ir) {
            let (effects, stops) = (op.own_effects(ir), may_not_return(ir, op));
            any_stops |= stops;
            if stops || effects.is_none() {
                touches.push(Touch {
                    op,
                    buffer: Buffer::Unknown,
                    writes: effects.is_none(),
                    access: None,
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
                touches.push(Touch {
                    op,
                    buffer,
                    writes: effect.kind != EffectKind::Read,
                    access: Access::of(ir, op),
                });
            }
        }
        Self {
            touches,
            may_not_return: any_stops,
        }
    }

    /// Each pair of a touch here and a touch there whose order may matter, going by their buffers.
    pub(crate) fn conflicts<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Touch, &'a Touch)> {
        let pairs = self
            .touches
            .iter()
            .flat_map(|first| other.touches.iter().map(move |second| (first, second)));
        pairs.filter(|(first, second)| first.may_conflict(second))
    }
}
