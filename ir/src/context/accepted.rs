//! Remembers which types the constraints of declarations have accepted.
//!
//! A program has few pairs of a constraint and a type, and the verifier asks about each many times.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::constraint::{Subject, accepts};
use crate::decl::Predicate;
use crate::{Context, Type};

const SLOT_BITS: u32 = 10;
/// A pair is remembered only if the type's number has no more bits than this.
const TYPE_BITS: u32 = 16;

/// Each slot is 0, or holds a predicate's address and a type's number, both in full.
pub(crate) struct Accepted(Box<[AtomicU64; 1 << SLOT_BITS]>);

impl Accepted {
    pub(crate) fn new() -> Self {
        Self(Box::new([const { AtomicU64::new(0) }; _]))
    }
}

impl Context {
    /// [`accepts`], for a type.
    #[inline(always)]
    pub(crate) fn accepts_type(&self, predicate: &'static Predicate, ty: Type) -> bool {
        let (address, number) = (std::ptr::from_ref(predicate).addr() as u64, ty.number());
        let pair = address << TYPE_BITS | number;
        let fits = address >> (64 - TYPE_BITS) | number >> TYPE_BITS == 0;
        let slot = pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS);
        let slot = &self.0.accepted.0[slot as usize];
        if fits && slot.load(Ordering::Relaxed) == pair {
            return true;
        }
        let accepted = self.evaluate_type(predicate, ty);
        if fits && accepted {
            slot.store(pair, Ordering::Relaxed);
        }
        accepted
    }

    #[inline(never)]
    fn evaluate_type(&self, predicate: &Predicate, ty: Type) -> bool {
        accepts(self, predicate, Subject::Type(ty))
    }
}
