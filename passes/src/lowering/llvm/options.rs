//! The settings that a pass gives to the type converter and to all patterns.

use toy_ir::{Context, Result, Type};

/// How to lower. The default is MLIR's ABI on a 64-bit machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    /// What `index` becomes. Addresses and numbers of bytes have 64 bits whatever it is.
    pub(crate) index: Type,
    /// Whether every function takes and returns a memref as one pointer.
    pub(crate) bare_pointers: bool,
    /// Whether heap buffers come from `aligned_alloc`.
    pub(crate) aligned_alloc: bool,
    /// Whether the user supplies the functions that allocate and free.
    pub(crate) generic_functions: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self::with_index_bitwidth(0)
    }
}

impl Options {
    pub(crate) fn check_index_bitwidth(bits: u32) -> Result<(), String> {
        match bits {
            0 | 8 | 16 | 32 | 64 => Ok(()),
            _ => Err("'index-bitwidth' must be 0, 8, 16, 32 or 64".to_owned()),
        }
    }

    /// For a number that [`Self::check_index_bitwidth`] accepts.
    pub(crate) fn with_index_bitwidth(bits: u32) -> Self {
        Self {
            index: match bits {
                8 => Type::I8,
                16 => Type::I16,
                32 => Type::I32,
                _ => Type::I64,
            },
            bare_pointers: false,
            aligned_alloc: false,
            generic_functions: false,
        }
    }

    pub(crate) fn index_bitwidth(self, context: &Context) -> u32 {
        self.index.int_width(context).unwrap_or(64)
    }

    pub(crate) fn has_narrow_index(self) -> bool {
        self.index != Type::I64
    }

    pub(crate) fn greatest_index(self, context: &Context) -> i64 {
        i64::MAX >> (64 - self.index_bitwidth(context))
    }

    /// Whether an index, read as signed, can be `number`.
    pub(crate) fn fits(self, context: &Context, number: i128) -> bool {
        let greatest = i128::from(self.greatest_index(context));
        (-greatest - 1..=greatest).contains(&number)
    }
}
