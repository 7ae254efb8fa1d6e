//! The helpers that print scalars and tell the time, as MLIR's runner libraries do.
//!
//! All output goes through C's `stdout`, so that it keeps its order with the program's own.

use std::ffi::{CStr, c_char, c_int};
use std::io::{self, Write};
use std::time::{Duration, SystemTime};

use toy_ir::{Float, FloatKind};

use crate::jit::{guard, watch};

unsafe extern "C" {
    #[cfg_attr(
        any(target_vendor = "apple", target_os = "freebsd"),
        link_name = "__stdoutp"
    )]
    static stdout: *mut libc::FILE;
    fn ftrylockfile(file: *mut libc::FILE) -> c_int;
    fn funlockfile(file: *mut libc::FILE);
    #[cfg(target_env = "gnu")]
    fn __fsetlocking(file: *mut libc::FILE, mode: c_int) -> c_int;
}

pub(super) fn helper(name: &str) -> Option<*const ()> {
    Some(match name {
        "printI64" => print_i64 as _,
        "printU64" => print_u64 as _,
        "printF16" => print_f16 as _,
        "printBF16" => print_bf16 as _,
        "printF32" => print_f32 as _,
        "printF64" => print_f64 as _,
        "printString" => print_string as _,
        "printOpen" => print_open as _,
        "printClose" => print_close as _,
        "printComma" => print_comma as _,
        "printNewline" => print_newline as _,
        "printFlops" => print_flops as _,
        "rtclock" => seconds as _,
        "_mlir_ciface_nanoTime" => nanoseconds as _,
        _ => return None,
    })
}

/// Writes out what the program has printed, unless another thread keeps the stream locked.
pub(in crate::jit) fn flush() -> io::Result<()> {
    // SAFETY: C's `stdout` is always a valid stream, and it is unlocked only if it was locked here.
    unsafe {
        if ftrylockfile(stdout) != 0 {
            return Ok(());
        }
        let failed = libc::fflush(stdout) != 0 || libc::ferror(stdout) != 0;
        let error = io::Error::last_os_error();
        libc::clearerr(stdout);
        funlockfile(stdout);
        if failed { Err(error) } else { Ok(()) }
    }
}

/// Frees `stdout` from a program that stopped in the middle of printing. Its lock would never be
/// released, and glibc waits for it even to exit.
pub(in crate::jit) fn recover_output() {
    // Another program's thread holds the lock only for a moment.
    for _ in 0..100 {
        // SAFETY: as in `flush`.
        unsafe {
            if ftrylockfile(stdout) == 0 {
                return funlockfile(stdout);
            }
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    #[cfg(target_env = "gnu")]
    // SAFETY: the lock guards nothing any more, as its holder sleeps for ever.
    unsafe {
        const NO_LOCKING: c_int = 2;
        __fsetlocking(stdout, NO_LOCKING);
        libc::fflush(stdout);
    }
}

/// `printf(format, value)`, several times faster where the only conversion is `%f`.
///
/// # Safety
///
/// As for `printf`.
pub(in crate::jit) unsafe extern "C" fn printf_double(format: *const c_char, value: f64) -> c_int {
    let mut buffer = [0; 128];
    // SAFETY: the caller passes a C string that suits the value.
    unsafe {
        match format_fixed(CStr::from_ptr(format).to_bytes(), value, &mut buffer) {
            Some(length) => {
                put(&buffer[..length]);
                length as c_int
            }
            None => libc::printf(format, value),
        }
    }
}

/// Fills `buffer` as `sprintf` would and gives the length, if the case is an easy one.
fn format_fixed(format: &[u8], value: f64, buffer: &mut [u8]) -> Option<usize> {
    let (before, rest) = format.split_at(format.iter().position(|&byte| byte == b'%')?);
    let after = rest
        .strip_prefix(b"%f")
        .filter(|after| !after.contains(&b'%'))?;
    let millionths = millionths(value)?;
    let mut fraction = itoa::Buffer::new();
    // The leading one keeps the zeros after the point.
    let fraction = &fraction
        .format(1_000_000 + millionths % 1_000_000)
        .as_bytes()[1..];
    let mut whole = itoa::Buffer::new();
    let whole = whole.format(millionths / 1_000_000).as_bytes();
    let sign: &[u8] = if value.is_sign_negative() { b"-" } else { b"" };
    let mut room = &mut *buffer;
    for piece in [before, sign, whole, b".", fraction, after] {
        room.write_all(piece).ok()?;
    }
    let unused = room.len();
    Some(buffer.len() - unused)
}

/// The magnitude of `value` times a million, rounded to even from its exact value.
fn millionths(value: f64) -> Option<u64> {
    let bits = value.abs().to_bits();
    // Subnormal numbers get a wrong leading bit, but round to zero all the same.
    let scaled = u128::from(bits & ((1 << 52) - 1) | 1 << 52) * 1_000_000;
    let shift = 1075_u64
        .checked_sub(bits >> 52)
        .filter(|&shift| shift > 0)?
        .min(127);
    let is_odd = (scaled >> shift) & 1;
    ((scaled + (1 << (shift - 1)) - 1 + is_odd) >> shift)
        .try_into()
        .ok()
}

/// Prints `text`. If that fails the program ends, as one that writes to a closed pipe does.
pub(super) fn put(text: &[u8]) {
    guard::check_stack();
    // SAFETY: the range is that of `text`, and `stdout` is a valid stream.
    if unsafe { libc::fwrite(text.as_ptr().cast(), 1, text.len(), stdout) } != text.len() {
        watch::lose_output(&io::Error::last_os_error());
    }
}

pub(super) extern "C" fn print_i64(value: i64) {
    put(itoa::Buffer::new().format(value).as_bytes());
}

pub(super) extern "C" fn print_u64(value: u64) {
    put(itoa::Buffer::new().format(value).as_bytes());
}

pub(super) extern "C" fn print_f16(bits: u16) {
    print_f64(Float::from_bits(FloatKind::F16, bits.into()).to_f64());
}

pub(super) extern "C" fn print_bf16(bits: u16) {
    print_f32(f32::from_bits(u32::from(bits) << 16));
}

pub(super) extern "C" fn print_f32(value: f32) {
    print_f64(value.into());
}

pub(super) extern "C" fn print_f64(value: f64) {
    guard::check_stack();
    // SAFETY: the format takes one double.
    unsafe { libc::printf(c"%g".as_ptr(), value) };
}

unsafe extern "C" fn print_string(text: *const c_char) {
    // SAFETY: the program passes a C string.
    put(unsafe { CStr::from_ptr(text) }.to_bytes());
}

extern "C" fn print_open() {
    put(b"( ");
}

extern "C" fn print_close() {
    put(b" )");
}

extern "C" fn print_comma() {
    put(b", ");
}

extern "C" fn print_newline() {
    put(b"\n");
}

extern "C" fn print_flops(flops: f64) {
    _ = writeln!(io::stderr(), "{:.6} GFLOPS", flops / 1e9);
}

extern "C" fn seconds() -> f64 {
    nanoseconds() as f64 / 1e9
}

extern "C" fn nanoseconds() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |time| time.as_nanos() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_format_agrees_with_c() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut quick_count = 0;
        for round in 0..30_000 {
            let value = match round % 3 {
                0 => f64::from_bits(random.u64(..)),
                1 => (random.f64() - 0.5) * 10_f64.powi(random.i32(-8..16)),
                // Odd multiples of 1/128 are ties at six decimals.
                _ => f64::from(random.i32(-999..999)) / 128.0,
            };
            let (mut ours, mut theirs) = ([0_u8; 128], [0_u8; 128]);
            if let Some(length) = format_fixed(b"<%f>", value, &mut ours) {
                // SAFETY: the size is the buffer's, and the format takes one double.
                let expected = unsafe {
                    libc::snprintf(theirs.as_mut_ptr().cast(), 128, c"<%f>".as_ptr(), value)
                };
                assert_eq!(ours[..length], theirs[..expected as usize], "{value:e}");
                quick_count += 1;
            }
        }
        assert!(quick_count > 20_000);
    }
}
