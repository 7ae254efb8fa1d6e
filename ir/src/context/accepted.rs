//! Remembers which types and attributes the constraints of declarations have accepted.
//!
//! A program has few such pairs, and the verifier asks about each many times.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::constraint::{Subject, accepts};
use crate::decl::Predicate;
use crate::{Attr, Context, Type};

const SLOT_BITS: u32 = 11;
/// A pair is remembered only if the number of its type or attribute has no more bits than this.
const NUMBER_BITS: u32 = 16;

/// Each slot is 0, or holds a predicate's address and a number, both in full.
type Table = Box<[AtomicU64; 1 << SLOT_BITS]>;

pub(crate) struct Accepted {
    types: Table,
    attrs: Table,
}

impl Accepted {
    pub(crate) fn new() -> Self {
        let [types, attrs] = [(); 2].map(|()| Box::new([const { AtomicU64::new(0) }; _]));
        Self { types, attrs }
    }
}

impl Context {
    /// [`accepts`], for a type.
    #[inline(always)]
    pub(crate) fn accepts_type(&self, predicate: &'static Predicate, ty: Type) -> bool {
        self.recall(
            &self.0.accepted.types,
            predicate,
            ty.number(),
            Subject::Type(ty),
        )
    }

    /// [`accepts`], for an attribute.
    #[inline(always)]
    pub(crate) fn accepts_attr(&self, predicate: &'static Predicate, attr: Attr) -> bool {
        self.recall(
            &self.0.accepted.attrs,
            predicate,
            attr.number(),
            Subject::Attr(attr),
        )
    }

    #[inline(always)]
    fn recall(
        &self,
        table: &Table,
        predicate: &'static Predicate,
        number: u64,
        subject: Subject,
    ) -> bool {
        let address = std::ptr::from_ref(predicate).addr() as u64;
        let pair = address << NUMBER_BITS | number;
        let fits = address >> (64 - NUMBER_BITS) | number >> NUMBER_BITS == 0;
        let slot = &table[(pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize];
        if fits && slot.load(Ordering::Relaxed) == pair {
            return true;
        }
        let accepted = self.evaluate(predicate, subject);
        if fits && accepted {
            slot.store(pair, Ordering::Relaxed);
        }
        accepted
    }

    #[inline(never)]
    fn evaluate(&self, predicate: &Predicate, subject: Subject) -> bool {
        accepts(self, predicate, subject)
    }
}
