//! LLVM's rules for arguments on AArch64, and where Apple's differ.

use super::{Abi, Assigner, Unsupported, scalars, word_types};
use crate::native::layout::{Layout, Scalar, Shape};

/// How many registers of each class hold arguments, and how many hold results.
pub(super) const REGISTERS: usize = 8;

pub(super) fn argument(
    assigner: &mut Assigner,
    layout: &Layout,
    is_variadic: bool,
) -> Result<(), Unsupported> {
    let (is_apple, scalars) = (assigner.abi == Abi::AppleAArch64, scalars(layout));
    let is_whole = matches!(layout.shape, Shape::Scalar(_));
    if is_apple && is_variadic {
        let on_stack = |&scalar| apple_variadic(assigner, scalar, is_whole);
        return scalars.iter().try_for_each(on_stack);
    }
    // An array of floats or of 64-bit words is all in registers or all on the stack.
    if let (Shape::Array(..), Some(&first)) = (&layout.shape, scalars.first())
        && (matches!(first, Scalar::Float(_)) || first.width() > 32)
        && scalars.iter().all(|&scalar| scalar == first)
    {
        block(assigner, first, scalars.len());
        return Ok(());
    }
    for scalar in scalars {
        match *word_types(scalar) {
            [ty] if !is_apple => assigner.word(ty),
            [ty] => {
                if !assigner.register(ty) {
                    let size = apple_stack_size(scalar, is_whole);
                    assigner.stack(ty, size, size);
                }
            }
            _ => pair(assigner, scalar),
        }
    }
    Ok(())
}

/// An integer of two words starts at an even register, except on Apple's systems.
fn pair(assigner: &mut Assigner, scalar: Scalar) {
    if assigner.abi != Abi::AppleAArch64 {
        assigner.integers = assigner.integers.next_multiple_of(2);
    }
    if assigner.integers + 2 > REGISTERS {
        assigner.integers = REGISTERS;
        assigner.stack_pair();
    } else {
        word_types(scalar).iter().for_each(|&ty| assigner.word(ty));
    }
}

/// On the stack the elements are not padded, and no later argument takes a register of their class.
fn block(assigner: &mut Assigner, element: Scalar, length: usize) {
    let words = word_types(element);
    let (ty, count) = (words[0], length * words.len());
    let used = if ty.is_int() {
        &mut assigner.integers
    } else {
        &mut assigner.floats
    };
    if *used + count <= REGISTERS {
        return (0..count).for_each(|_| assigner.word(ty));
    }
    *used = REGISTERS;
    let size = u64::from(element.register().bytes());
    let least = if assigner.abi == Abi::AppleAArch64 {
        1
    } else {
        8
    };
    assigner.stack_size = assigner.stack_size.next_multiple_of(size.max(least));
    (0..count).for_each(|_| assigner.stack(ty, size.min(8), 1));
}

/// Apple packs the stack, but only whole arguments of the usual widths take less than four bytes.
fn apple_stack_size(scalar: Scalar, is_whole: bool) -> u64 {
    let size = scalar.register().bytes().into();
    if scalar.is_half() || (is_whole && matches!(scalar.width(), 1 | 8 | 16)) {
        size
    } else {
        size.max(4)
    }
}

/// On Apple's systems, each argument after the fixed ones has whole words of the stack.
fn apple_variadic(
    assigner: &mut Assigner,
    scalar: Scalar,
    is_whole: bool,
) -> Result<(), Unsupported> {
    match (scalar, scalar.width()) {
        (_, 64) => assigner.stack(word_types(scalar)[0], 8, 8),
        (Scalar::Integer(..64), _) if is_whole => assigner.stack(word_types(scalar)[0], 8, 8),
        (Scalar::Integer(_), _) if is_whole => assigner.stack_pair(),
        _ => return Err("a variadic argument that C would have widened"),
    }
    Ok(())
}
