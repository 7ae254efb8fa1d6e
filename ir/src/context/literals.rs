//! The constants that descriptors spell as text, each parsed once per context.

use std::sync::OnceLock;

use crate::decl::Literal;
use crate::{Attr, Context, Type};

const PROBES: usize = 4;

/// An insert-only table keyed by the text's address, which readers probe without a lock. What does
/// not fit goes to a larger table behind it.
pub(crate) struct Literals {
    slots: Box<[OnceLock<(Literal, Attr)>]>,
    overflow: OnceLock<Box<Self>>,
}

impl Literals {
    /// `size` is a power of two.
    pub(crate) fn new(size: usize) -> Self {
        Self {
            slots: (0..size).map(|_| OnceLock::new()).collect(),
            overflow: OnceLock::new(),
        }
    }
}

impl Context {
    /// The attribute that `text` spells, unless it needs a dialect that is not registered.
    #[doc(hidden)]
    #[inline]
    pub fn literal(&self, text: Literal) -> Option<Attr> {
        let start = (text.as_ptr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
        let mut table = &self.0.literals;
        loop {
            let size = table.slots.len();
            for probe in 0..PROBES {
                let slot = &table.slots[(start as usize + probe) & (size - 1)];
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
            table = table
                .overflow
                .get_or_init(|| Box::new(Literals::new(size * 4)));
        }
    }

    /// The type that `text` spells.
    #[inline]
    pub(crate) fn literal_type(&self, text: Literal) -> Option<Type> {
        self.literal(text)?.as_type(self)
    }

    #[cold]
    fn parse_literal(&self, text: Literal) -> Option<Attr> {
        Attr::parse(self, text).ok()
    }
}
