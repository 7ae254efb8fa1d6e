//! An op's signature: all that there is to it but its location, its place, and which values, blocks and
//! regions it has. Most ops of a large file repeat a few signatures, so what follows from the signature
//! alone is worked out once.

use std::hash::{Hash, Hasher};

use super::{Ir, Op};

/// The kind, the counts, which properties are there, and the discardable attributes.
const HEADER: usize = 4;
const WORDS: usize = 16;

/// It means something only in the context of its op.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Signature {
    words: [u32; WORDS],
    hash: u32,
}

impl PartialEq for Signature {
    /// Comparing the arrays as wholes would call the C library.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.words.iter().zip(&other.words);
        pairs.fold(0, |difference, (own, other)| difference | own ^ other) == 0
    }
}

impl Hash for Signature {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.hash);
    }
}

impl Op {
    /// None if its kind is not registered, or it has too many parts. Its operands must be live.
    #[inline(always)]
    pub(crate) fn signature(self, ir: &Ir) -> Option<Signature> {
        let data = self.data(ir);
        let (operands, properties) = (self.operands(ir), self.properties(ir));
        let (results, regions, successors) = (data.results, data.regions, data.successors);
        if HEADER + operands.len() + results.length as usize > WORDS
            || properties.len() > 32
            || regions.length | successors.length > 0xFF
            || self.info(ir).is_none()
        {
            return None;
        }
        let (mut words, mut length, mut hash) = ([0; WORDS], HEADER, data.info);
        let mut push = |word: u32| {
            words[length % WORDS] = word;
            hash = hash.wrapping_mul(0x9E37_79B9).wrapping_add(word);
            length += 1;
        };
        operands.iter().for_each(|it| push(it.ty(ir).number()));
        (ir.values.run(results).iter()).for_each(|it| push(it.ty.number()));
        let mut present = 0;
        for property in properties {
            present = present << 1 | u32::from(property.is_some());
            property.inspect(|it| push(it.number()));
        }
        let counts = data.operands.length
            | results.length << 8
            | regions.length << 16
            | successors.length << 24;
        let attributes = data.attributes.number();
        words[..HEADER].copy_from_slice(&[data.info, counts, present, attributes]);
        let hash = hash.wrapping_mul(0x9E37_79B9).wrapping_add(attributes);
        (length <= WORDS).then_some(Signature { words, hash })
    }
}
