//! LLVM's rules on x86-64, and the machine code for the two that Cranelift cannot follow.

use cranelift_codegen::ir::{self as clif, types};

use super::{Assigner, Place, Unsupported, Word, scalars, word_types};
use crate::native::layout::{Layout, Scalar, Shape};

pub(super) fn argument(assigner: &mut Assigner, layout: &Layout) {
    // Only a whole argument of exactly this type keeps its halves together. A register that it
    // leaves is used by a later argument.
    let is_i128 = matches!(layout.shape, Shape::Scalar(Scalar::Integer(128)));
    if is_i128 && assigner.integers + 2 > assigner.abi.registers().0 {
        assigner.stack_pair();
    } else {
        assigner.each_word(layout);
    }
}

/// Integers are returned in rax, rdx and rcx, and floats in xmm0, xmm1, st0 and st1, except that a
/// 16-bit float has xmm2 in place of the last two. If anything does not fit, all is in memory.
pub(super) fn results(layout: &Layout) -> Result<Option<Vec<Word>>, Unsupported> {
    let (mut words, mut integers, mut floats, mut x87) = (Vec::new(), 0, 0, 0);
    for scalar in scalars(layout) {
        for &ty in word_types(scalar) {
            let (place, used, limit) = if ty.is_int() {
                (Place::Integer(integers), &mut integers, 3)
            } else if floats < 2 || scalar.is_half() {
                (Place::Float(floats), &mut floats, 3)
            } else {
                (Place::X87, &mut x87, 2)
            };
            if *used == limit {
                return Ok(None);
            }
            *used += 1;
            words.push((place, ty));
        }
    }
    if floats > 2 {
        return Err("a result with a 16-bit float after two other floats");
    }
    Ok(Some(words))
}

/// A variadic function reads from `al` at most how many vector registers hold arguments. This sets
/// it, and jumps to the address that lies at `offset` among the stack arguments.
pub(in crate::native) fn variadic_jump(offset: u64) -> Vec<u8> {
    // mov al, 8; jmp [rsp + 8 + offset]
    let distance = (8 + offset as u32).to_le_bytes();
    [&[0xb0, 8, 0xff, 0xa4, 0x24][..], &distance].concat()
}

/// A function that pushes its argument, an `F32` or `F64`, on the x87 stack. Cranelift's code never
/// touches that stack, so the value stays there until the caller returns.
pub(in crate::native) fn x87_push(ty: clif::Type) -> Vec<u8> {
    let (sse, x87) = float_opcodes(ty);
    // movs[sd] [rsp - 8], xmm0; fld [rsp - 8]; ret
    vec![
        sse, 0x0f, 0x11, 0x44, 0x24, 0xf8, x87, 0x44, 0x24, 0xf8, 0xc3,
    ]
}

/// A function that pops the top of the x87 stack and returns it.
pub(in crate::native) fn x87_pop(ty: clif::Type) -> Vec<u8> {
    let (sse, x87) = float_opcodes(ty);
    // fstp [rsp - 8]; movs[sd] xmm0, [rsp - 8]; ret
    vec![
        x87, 0x5c, 0x24, 0xf8, sse, 0x0f, 0x10, 0x44, 0x24, 0xf8, 0xc3,
    ]
}

/// The first byte of an SSE move, and of an x87 load or store, of this type.
fn float_opcodes(ty: clif::Type) -> (u8, u8) {
    if ty == types::F32 {
        (0xf3, 0xd9)
    } else {
        (0xf2, 0xdd)
    }
}
