//! The constants that descriptors spell as text, each parsed once per context.

use std::sync::OnceLock;

use crate::decl::Literal;
use crate::{Attr, Context, Type};

const SLOTS: usize = 512;
const PROBES: usize = 16;

/// An insert-only table keyed by the text's address, which readers probe without a lock. If it
/// fills up, the literals that do not fit are parsed on each use.
pub(crate) struct Literals(Box<[OnceLock<(Literal, Attr)>]>);

impl Literals {
    pub(crate) fn new() -> Self {
        Self((0..SLOTS).map(|_| OnceLock::new()).collect())
    }
}

impl Context {
    /// The attribute that `text` spells, unless it needs a dialect that is not registered.
    #[doc(hidden)]
    #[inline]
    pub fn literal(&self, text: Literal) -> Option<Attr> {
        let start = (text.as_ptr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
        for probe in 0..PROBES {
            let slot = &self.0.literals.0[(start as usize + probe) % SLOTS];
            match slot.get() {
                Some(&(known, attr)) if std::ptr::eq(known, text) => return Some(attr),
                Some(_) => {}
                None => {
                    let attr = self.parse_literal(text)?;
                    slot.get_or_init(|| (text, attr));
                    return Some(attr);
                }
            }
        }
        self.parse_literal(text)
    }

    /// The type that `text` spells.
    #[doc(hidden)]
    #[inline]
    pub fn literal_type(&self, text: Literal) -> Option<Type> {
        self.literal(text)?.as_type(self)
    }

    #[cold]
    fn parse_literal(&self, text: Literal) -> Option<Attr> {
        Attr::parse(self, text).ok()
    }
}
