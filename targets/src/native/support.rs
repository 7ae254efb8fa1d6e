//! The functions that translated code calls for what Cranelift has no instruction for.
//!
//! Each linker provides them. Those that C compilers need too have the names that they have there. A
//! float of any format crosses as its bits, with the format's index in [`FORMATS`]. An integer crosses
//! extended to 128 bits.

use toy_ir::{FloatKind, Rounding};

pub(crate) const FORMATS: [FloatKind; 4] = [
    FloatKind::F16,
    FloatKind::BF16,
    FloatKind::F32,
    FloatKind::F64,
];

pub(crate) const ROUNDINGS: [Rounding; 5] = [
    Rounding::NearestEven,
    Rounding::NearestAway,
    Rounding::TowardZero,
    Rounding::Up,
    Rounding::Down,
];

pub(crate) const DIVIDE_SIGNED: &str = "__divti3";
pub(crate) const DIVIDE_UNSIGNED: &str = "__udivti3";
pub(crate) const REMAINDER_SIGNED: &str = "__modti3";
pub(crate) const REMAINDER_UNSIGNED: &str = "__umodti3";
pub(crate) const PRODUCT_OVERFLOWS_SIGNED: &str = "__toy_product_overflows_signed";
pub(crate) const PRODUCT_OVERFLOWS_UNSIGNED: &str = "__toy_product_overflows_unsigned";
pub(crate) const CONVERT: &str = "__toy_convert";
pub(crate) const FROM_SIGNED: &str = "__toy_from_signed";
pub(crate) const FROM_UNSIGNED: &str = "__toy_from_unsigned";
pub(crate) const TO_SIGNED: &str = "__fixdfti";
pub(crate) const TO_UNSIGNED: &str = "__fixunsdfti";
pub(crate) const POWER_F32: &str = "__powisf2";
pub(crate) const POWER_F64: &str = "__powidf2";
pub(crate) const NARROW: &str = "__toy_narrow";
pub(crate) const MEMMOVE: &str = "memmove";
pub(crate) const MEMSET: &str = "memset";
pub(crate) const STACK_ALLOCATE: &str = "__toy_stack_allocate";
pub(crate) const STACK_SAVE: &str = "__toy_stack_save";
pub(crate) const STACK_RESTORE: &str = "__toy_stack_restore";

// Only code in the JIT calls these.
pub(crate) const THREAD_LOCAL_COPY: &str = "__toy_thread_local_copy";
pub(crate) const ENTER_CALLBACK: &str = "__toy_enter_callback";
pub(crate) const PRINTF_DOUBLE: &str = "__toy_printf_double";
pub(crate) const CALL_HOST: &str = "__toy_call_host";
pub(crate) const NOTE_ASSERTION: &str = "__toy_note_assertion";
