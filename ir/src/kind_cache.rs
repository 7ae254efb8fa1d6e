//! Remembers an answer for each kind of op that was met lately. It is quicker than a hash map.

use crate::OpKind;

const BITS: u32 = 8;

/// Each kind has one slot, which it may share with others.
#[doc(hidden)]
#[derive(Debug)]
pub struct KindCache<T>(Box<[Option<(OpKind, T)>; 1 << BITS]>);

impl<T: Copy> Default for KindCache<T> {
    fn default() -> Self {
        Self(Box::new([None; _]))
    }
}

impl<T: Copy> KindCache<T> {
    /// What `find` answers for `kind`, which must always be the same.
    #[inline(always)]
    pub fn get(&mut self, kind: OpKind, find: impl FnOnce(OpKind) -> T) -> T {
        let address = std::ptr::from_ref(kind.decl()).addr() as u64;
        let index = address.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BITS);
        match &mut self.0[index as usize] {
            Some((known, answer)) if *known == kind => *answer,
            slot => slot.insert((kind, find(kind))).1,
        }
    }
}
