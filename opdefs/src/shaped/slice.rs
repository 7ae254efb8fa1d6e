//! Rectangular parts of tensors and memrefs.

use toy_ir::{Attr, Builder, DYNAMIC, Ir, Op, OpFoldResult, OpKind, OpState, Result, Type, Value};

use super::{Dims, Extents, absorb_constants, count_dynamic, is_size, is_stride};
use crate::rules::plain_error;

const ATTRIBUTES: [&str; 3] = ["static_offsets", "static_sizes", "static_strides"];

/// For each dimension: the first index, the number of indices, and the step between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slice {
    /// The first indices.
    pub offsets: Extents,
    /// The numbers of indices.
    pub sizes: Extents,
    /// The steps.
    pub strides: Extents,
}

impl Slice {
    /// The part of these sizes that starts at these offsets and skips nothing.
    pub fn contiguous(offsets: Extents, sizes: Extents) -> Self {
        let strides = Extents::from_elem(1.into(), sizes.len());
        Self {
            offsets,
            sizes,
            strides,
        }
    }

    /// The lists of an op that is declared as `tensor.extract_slice` is: they are its last three groups of
    /// operands, with the attributes `static_offsets`, `static_sizes` and `static_strides`.
    pub fn of(ir: &Ir, op: Op) -> Self {
        let (numbers, operands) = lists_of(ir, op);
        let [offsets, sizes, strides] =
            [0, 1, 2].map(|list| OpFoldResult::list(numbers[list], operands[list]));
        Self {
            offsets,
            sizes,
            strides,
        }
    }

    /// Makes such an op, whose `leading` operands come before the lists.
    pub fn create(
        &self,
        builder: &mut Builder,
        kind: OpKind,
        leading: &[Value],
        result: Option<Type>,
    ) -> Op {
        let lists =
            [&self.offsets, &self.sizes, &self.strides].map(|list| OpFoldResult::split(list));
        let groups: Vec<&[Value]> = leading
            .chunks(1)
            .chain(lists.iter().map(|list| &list.1[..]))
            .collect();
        let mut state = OpState::new(kind, builder.location());
        state.result_types.extend(result);
        state.set_operand_groups(builder, &groups);
        for (name, list) in ATTRIBUTES.into_iter().zip(&lists) {
            state.set_attribute(builder, name, Attr::i64_array(builder, &list.0));
        }
        builder.create(state)
    }

    /// Makes it the slice of such an op.
    #[doc(hidden)]
    pub fn set(&self, ir: &mut Ir, op: Op) {
        let first = op.kind(ir).decl().operands.len() - 3;
        for (list, extents) in [&self.offsets, &self.sizes, &self.strides]
            .into_iter()
            .enumerate()
        {
            let (numbers, operands) = OpFoldResult::split(extents);
            ir.set_attribute(op, ATTRIBUTES[list], Some(Attr::i64_array(ir, &numbers)));
            ir.set_operand_group(op, first + list, &operands);
        }
    }

    /// The same, with numbers in the place of the operands that are fit constants.
    pub fn with_constants(&self, ir: &Ir) -> Self {
        let mut slice = self.clone();
        absorb_constants(ir, &mut slice.offsets, is_size);
        absorb_constants(ir, &mut slice.sizes, is_size);
        absorb_constants(ir, &mut slice.strides, is_stride);
        slice
    }

    /// The offsets, sizes and strides, with [`DYNAMIC`] for each operand.
    pub fn numbers(&self) -> [toy_ir::Shape; 3] {
        [&self.offsets, &self.sizes, &self.strides].map(|list| OpFoldResult::split(list).0)
    }

    /// Whether it starts at the first element of each dimension and skips none.
    pub(crate) fn is_prefix(&self, ir: &Ir) -> bool {
        let all_are =
            |list: &Extents, number| list.iter().all(|it| it.constant(ir) == Some(number));
        all_are(&self.offsets, 0) && all_are(&self.strides, 1)
    }

    /// Whether it is surely all of a value of this shape.
    pub(crate) fn covers(&self, ir: &Ir, shape: &[i64]) -> bool {
        self.is_prefix(ir)
            && self
                .sizes
                .iter()
                .map(|size| size.constant(ir))
                .eq(shape.iter().map(|&size| Some(size)))
    }

    /// Whether it may lie within this shape.
    pub fn may_fit(&self, shape: &[i64]) -> bool {
        let [offsets, sizes, strides] = self.numbers();
        out_of_bounds(shape, [&offsets, &sizes, &strides]).is_none()
    }

    /// Which of its dimensions a value of this shape has. The others have size 1.
    pub fn kept_dimensions(&self, shape: &[i64]) -> Option<Dims> {
        let sizes = OpFoldResult::split(&self.sizes).0;
        kept_dims(&sizes, shape.len(), |dim, position| {
            sizes[dim] == shape[position]
        })
    }
}

/// The static lists of an op, and the operands that go with each.
pub(crate) fn lists_of(ir: &Ir, op: Op) -> ([&[i64]; 3], [&[Value]; 3]) {
    let first = op.kind(ir).decl().operands.len() - 3;
    let numbers = |name| {
        op.attribute(ir, name)
            .and_then(|it| it.as_i64_array(ir))
            .unwrap_or_default()
    };
    (
        ATTRIBUTES.map(numbers),
        [0, 1, 2].map(|list| op.operand_group(ir, first + list)),
    )
}

/// Which dimensions of the given sizes are left when `rank` of them stay and the others, which have
/// size 1, go. `matches(dim, position)` says whether a dimension can come to stand at a position.
pub(crate) fn kept_dims(
    sizes: &[i64],
    rank: usize,
    matches: impl Fn(usize, usize) -> bool,
) -> Option<Dims> {
    let mut kept = Dims::new();
    for (dim, &size) in sizes.iter().enumerate().rev() {
        if kept.len() < rank && matches(dim, rank - 1 - kept.len()) {
            kept.push(dim);
        } else if size != 1 {
            return None;
        }
    }
    kept.reverse();
    (kept.len() == rank).then_some(kept)
}

/// Why a slice certainly leaves `shape`, if it does.
pub(crate) fn out_of_bounds(shape: &[i64], [offsets, sizes, steps]: [&[i64]; 3]) -> Option<String> {
    shape.iter().enumerate().find_map(|(dim, &bound)| {
        let (first, size, step) = (offsets[dim], sizes[dim], steps[dim]);
        if bound == DYNAMIC || first == DYNAMIC {
            return None;
        }
        if first >= bound {
            return Some(format!("offset {dim} is out-of-bounds: {first} >= {bound}"));
        }
        let last = i128::from(first) + (i128::from(size) - 1) * i128::from(step);
        (size != DYNAMIC && step != DYNAMIC && last >= bound.into())
            .then(|| format!("slice along dimension {dim} runs out-of-bounds: {last} >= {bound}"))
    })
}

/// Checks the lists of offsets, sizes and strides against their operands and their due lengths.
pub(crate) fn verify_lists(
    ir: &Ir,
    op: Op,
    numbers: [&[i64]; 3],
    operands: [&[Value]; 3],
    lengths: [usize; 3],
) -> Result {
    const NAMES: [&str; 3] = ["offset", "size", "stride"];
    let fail = |message: String| Err(plain_error(ir, op, message));
    for list in [1, 2, 0] {
        let (name, given, expected) = (
            NAMES[list],
            operands[list].len(),
            count_dynamic(numbers[list]),
        );
        if given != expected {
            return fail(format!(
                "expected the number of '{name}s' to match the number of dynamic entries in 'static_{name}s' ({given} vs {expected})"
            ));
        }
    }
    let has_sole_offset = numbers[0].len() == 1 && lengths[0] == 1;
    for list in usize::from(has_sole_offset)..2 {
        let (name, length, next_name, next_length) = (
            NAMES[list],
            numbers[list].len(),
            NAMES[list + 1],
            numbers[list + 1].len(),
        );
        if length != next_length {
            return fail(format!(
                "expected mixed {name}s rank to match mixed {next_name}s rank ({length} vs {next_length}) so the rank of the result type is well-formed."
            ));
        }
    }
    for ((name, list), expected) in NAMES.into_iter().zip(numbers).zip(lengths) {
        if list.len() != expected {
            return fail(format!(
                "expected {expected} {name} values, got {}",
                list.len()
            ));
        }
    }
    for (name, list) in NAMES.into_iter().zip(numbers).take(2) {
        if let Some(number) = list.iter().find(|&&number| number < 0 && number != DYNAMIC) {
            return fail(format!(
                "expected {name}s to be non-negative, but got {number}"
            ));
        }
    }
    Ok(())
}
