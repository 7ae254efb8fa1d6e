//! The bits and bytes that an attribute stands for.

use toy_ir::{Attr, AttrKind, DenseElements, Int, Ir, Type};
use toy_opdefs::llvm;

use super::layout::{Layout, Scalar, Shape};

/// The bits of a number, as a value of the type `scalar`.
pub(super) fn bits(ir: &Ir, attr: Attr, scalar: Scalar) -> Option<u128> {
    match attr.kind(ir) {
        AttrKind::Integer { value, ty } => Some(resized(ir, value, *ty, scalar)),
        AttrKind::Float { value, .. } => Some(value.to_bits() & scalar.mask()),
        _ => None,
    }
}

/// The bits of an integer of the type `own`, as a value of the type `scalar`.
fn resized(ir: &Ir, value: &Int, own: Type, scalar: Scalar) -> u128 {
    int_bits(&llvm::resize_constant(ir, value, own, scalar.width())) & scalar.mask()
}

/// An integer, sign-extended or cut to 128 bits.
pub(super) fn int_bits(value: &Int) -> u128 {
    if let Some(small) = value.to_i64() {
        return small as u128;
    }
    let mut bytes = Vec::new();
    value.resize_signed(128).write_le_bytes(&mut bytes);
    from_le_bytes(&bytes)
}

/// The number in at most 16 bytes.
fn from_le_bytes(bytes: &[u8]) -> u128 {
    let mut wide = [0; 16];
    wide[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(wide)
}

/// The scalar whose first bit is at `start` in `memory`.
pub(super) fn read(memory: &[u8], start: usize, scalar: Scalar) -> u128 {
    let (bytes, shift) = (&memory[start / 8..], start % 8);
    let beyond = u128::from(bytes.get(16).copied().unwrap_or(0)) << 1 << (127 - shift);
    (from_le_bytes(&bytes[..bytes.len().min(16)]) >> shift | beyond) & scalar.mask()
}

/// Writes `attr` into zeroed `memory` of the layout's size, or fails if it has another shape.
pub(super) fn write(ir: &Ir, attr: Attr, layout: &Layout, memory: &mut [u8]) -> Option<()> {
    match (attr.kind(ir), &layout.shape) {
        (AttrKind::Dense(dense), _) => {
            write_elements(ir, dense.ty(), dense.bytes(), layout, memory)
        }
        (AttrKind::DenseResource { ty, resource }, _) => {
            write_elements(ir, *ty, resource.blob()?.bytes(), layout, memory)
        }
        (AttrKind::String { bytes, .. }, _) => {
            (bytes.len() == memory.len()).then(|| memory.copy_from_slice(bytes))
        }
        (AttrKind::Array(parts), _) => (0..).zip(parts).try_for_each(|(index, &attr)| {
            let part = layout.part(index)?;
            let memory = &mut memory[part.offset as usize..][..part.layout.size as usize];
            write(ir, attr, &part.layout, memory)
        }),
        (_, Shape::Scalar(scalar)) => {
            memory.copy_from_slice(&bits(ir, attr, *scalar)?.to_le_bytes()[..memory.len()]);
            Some(())
        }
        _ => None,
    }
}

/// Writes the `bytes` of all the elements of the shaped type `ty`, or of one that they all equal.
fn write_elements(
    ir: &Ir,
    ty: Type,
    bytes: &[u8],
    layout: &Layout,
    memory: &mut [u8],
) -> Option<()> {
    let element = ty.element_type(ir)?;
    let element_size = DenseElements::element_size(ir, element)?;
    let number_size = element_size >> u8::from(element.as_complex(ir).is_some());
    let whole_size = usize::try_from(layout.leaf_count)
        .ok()?
        .checked_mul(number_size)?;
    if bytes.len() != whole_size && bytes.len() != element_size {
        return None;
    }
    // Pages that are never written cost nothing.
    if bytes.iter().all(|&byte| byte == 0) {
        return Some(());
    }
    let width = element.as_complex(ir).unwrap_or(element).int_width(ir);
    // An integer that fills its bytes is the same in any type that takes as many.
    let fills_bytes = width.is_none_or(|width| width as usize == 8 * number_size);
    if fills_bytes
        && !layout.has_vector
        && bytes.len() == memory.len()
        && whole_size == memory.len()
    {
        memory.copy_from_slice(bytes);
        return Some(());
    }
    let mut numbers = bytes.chunks_exact(number_size).cycle();
    layout.for_each_leaf(|start, scalar| {
        let number = numbers.next().unwrap_or_default();
        let bits = match width {
            Some(width) if width != scalar.width() => {
                resized(ir, &Int::from_le_bytes(width, number), element, scalar)
            }
            _ => from_le_bytes(number),
        };
        let bits = bits & scalar.mask();
        let (bytes, shift) = (&mut memory[start / 8..], start % 8);
        let shifted = (bits << shift).to_le_bytes().into_iter();
        let shifted = shifted.chain([(bits >> 120 << shift >> 8) as u8]);
        let size = (shift + scalar.width() as usize).div_ceil(8);
        (bytes[..size].iter_mut().zip(shifted)).for_each(|(byte, new)| *byte |= new);
    });
    Some(())
}
