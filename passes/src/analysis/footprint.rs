//! The memory that an op, with all that it holds, may touch.

use toy_ir::{EffectKind, Ir, Op};

use super::{Access, Aliases, Buffer};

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
}

impl Footprint {
    /// An op whose effects are not known, such as a call, may touch all that is not private. Any
    /// buffer that is passed to it is not.
    pub(crate) fn of(ir: &Ir, aliases: &mut Aliases, root: Op) -> Self {
        let mut touches = Vec::new();
        for op in root.walk(ir) {
            let Some(effects) = op.own_effects(ir) else {
                touches.push(Touch {
                    op,
                    buffer: Buffer::Unknown,
                    writes: true,
                    access: None,
                });
                continue;
            };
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
        Self { touches }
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
