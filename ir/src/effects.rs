//! What running an op may do, from the effects that it declares and those that it computes.

use smallvec::SmallVec;

use crate::decl::Entity;
use crate::interfaces::{ConditionallySpeculatable, MemoryEffectOpInterface};
use crate::{EffectKind, Ir, Op, OpFlag, Value};

/// One thing that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// What happens.
    pub kind: EffectKind,
    /// The value whose memory it happens to; without one, it may happen to any memory.
    pub value: Option<Value>,
}

impl Effect {
    /// An effect on the memory of `value` or, without one, on any memory.
    pub fn new(kind: EffectKind, value: Option<Value>) -> Self {
        Self { kind, value }
    }
}

/// A short list of effects.
pub type Effects = SmallVec<[Effect; 4]>;

impl Op {
    /// The effects of the op itself, apart from the ops within it. `None` if they are not known.
    pub fn own_effects(self, ir: &Ir) -> Option<Effects> {
        let mut effects = if self.has(ir, OpFlag::KnownEffects) {
            Effects::new()
        } else {
            self.cast::<MemoryEffectOpInterface>(ir)?
                .computed_effects(ir)?
        };
        for declared in self.kind(ir).decl().effects {
            let on = |value| Effect {
                kind: declared.kind,
                value: Some(value),
            };
            match declared.on {
                Some(Entity::Operand(group)) => {
                    let values = self.operand_group(ir, group.into());
                    values.iter().for_each(|&value| effects.push(on(value)))
                }
                Some(Entity::Result(group)) => {
                    effects.extend(self.result_group(ir, group.into()).map(on))
                }
                Some(Entity::Property(_)) | None => effects.push(Effect {
                    kind: declared.kind,
                    value: None,
                }),
            }
        }
        Some(effects)
    }

    /// The effects of the op and of what it runs. `None` if any are not known.
    pub fn effects(self, ir: &Ir) -> Option<Effects> {
        let mut all = Effects::new();
        self.all_running(ir, OpFlag::RecursiveMemoryEffects, |op| {
            op.own_effects(ir).map(|own| all.extend(own)).is_some()
        })
        .then_some(all)
    }

    /// Whether it, or what it runs, may write to memory. That is so if any effect is not known.
    #[doc(hidden)]
    pub fn may_write(self, ir: &Ir) -> bool {
        let is_harmless = |kind| kind != EffectKind::Write;
        !self.all_running(ir, OpFlag::RecursiveMemoryEffects, |op| {
            op.has_only(ir, is_harmless)
        })
    }

    /// Whether the op itself may end the program, as a call or an assertion can: its effects are not
    /// known, or it writes without saying to what.
    pub fn may_end_program(self, ir: &Ir) -> bool {
        let is_open = |effect: &Effect| effect.kind == EffectKind::Write && effect.value.is_none();
        self.own_effects(ir)
            .is_none_or(|effects| effects.iter().any(is_open))
    }

    /// Whether it is known to have no effect on memory.
    pub fn is_effect_free(self, ir: &Ir) -> bool {
        self.all_running(ir, OpFlag::RecursiveMemoryEffects, |op| {
            op.has_only(ir, |_| false)
        })
    }

    /// Whether it may run where it would not have run: it ends, and has no undefined behaviour.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        self.all_running(ir, OpFlag::RecursivelySpeculatable, |op| match op
            .cast::<ConditionallySpeculatable>(ir)
        {
            Some(conditional) => conditional.is_speculatable(ir),
            None => {
                op.has(ir, OpFlag::AlwaysSpeculatable)
                    || op.has(ir, OpFlag::RecursivelySpeculatable)
                        && !op.kind(ir).has_own_methods(ConditionallySpeculatable::NAME)
            }
        })
    }

    /// Whether it is free of effects and speculatable.
    pub fn is_pure(self, ir: &Ir) -> bool {
        self.is_effect_free(ir) && self.is_speculatable(ir)
    }

    /// Whether nothing but its results tells that it ran: at most it reads, or allocates them.
    pub fn is_removable(self, ir: &Ir) -> bool {
        let stays = [OpFlag::Terminator, OpFlag::Unregistered, OpFlag::Symbol];
        if stays.into_iter().any(|flag| self.has(ir, flag)) {
            return false;
        }
        self.all_running(ir, OpFlag::RecursiveMemoryEffects, |op| {
            let declared = op.kind(ir).decl().effects;
            if op.declares_only(ir, |kind| kind == EffectKind::Read) {
                return true;
            }
            let changes_operand = |effect: &crate::decl::Effect| {
                matches!(effect.on, Some(Entity::Operand(group))
                    if effect.kind != EffectKind::Read && !op.operand_group(ir, group.into()).is_empty())
            };
            if declared.iter().any(changes_operand) {
                return false;
            }
            let Some(effects) = op.own_effects(ir) else {
                return false;
            };
            let is_fresh = |value: Value| {
                value.defining_op(ir) == Some(op)
                    && effects.contains(&Effect {
                        kind: EffectKind::Allocate,
                        value: Some(value),
                    })
            };
            effects
                .iter()
                .all(|effect| effect.kind == EffectKind::Read || effect.value.is_some_and(is_fresh))
        })
    }

    /// Whether it is removable and its results are unused.
    #[inline]
    pub fn is_trivially_dead(self, ir: &Ir) -> bool {
        !self.is_used(ir) && self.is_removable(ir)
    }

    /// Whether its own effects are known, and each is of a kind that `allows` accepts.
    #[inline]
    fn has_only(self, ir: &Ir, allows: impl Fn(EffectKind) -> bool + Copy) -> bool {
        let all_allowed = |effects: Effects| effects.iter().all(|effect| allows(effect.kind));
        self.declares_only(ir, allows) || self.own_effects(ir).is_some_and(all_allowed)
    }

    /// The same, if its declaration alone shows it.
    #[inline]
    fn declares_only(self, ir: &Ir, allows: impl Fn(EffectKind) -> bool) -> bool {
        let mut declared = self.kind(ir).decl().effects.iter();
        self.has(ir, OpFlag::KnownEffects) && declared.all(|effect| allows(effect.kind))
    }

    /// Whether `test` holds for the op and, within each op that has the trait `descend`, for all ops.
    #[inline]
    fn all_running(self, ir: &Ir, descend: OpFlag, mut test: impl FnMut(Op) -> bool) -> bool {
        if !self.has(ir, descend) {
            return test(self);
        }
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            if !test(op) {
                return false;
            }
            if !op.has(ir, descend) {
                walk.skip_regions();
            }
        }
        true
    }
}
