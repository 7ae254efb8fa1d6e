//! The rules of the ops that ask for shapes or change them, and short ways to build such ops.

use toy_ir::interfaces::{CastOpInterfaceImpl, ConditionallySpeculatableImpl};
use toy_ir::{Attr, Builder, DYNAMIC, Ir, Op, OpFoldResult, Result, Shape, Type, Value, Verify};

use super::{BitcastOp, CastOp, CollapseShapeOp, DimOp, EmptyOp, ExpandShapeOp, ReshapeOp};
use crate::rules::check;
use crate::shaped::groups::{elements, group_size, groups};
use crate::shaped::{Extents, Groups, count_dynamic, shape_of};
use crate::{arith, memref};

/// One size of a ranked tensor or memref: a number if its type tells it, and else a value.
pub fn size(builder: &mut Builder, shaped: Value, dim: usize) -> OpFoldResult {
    let known = shape_of(builder, shaped)[dim];
    if known != DYNAMIC {
        return known.into();
    }
    let index = arith::index(builder, dim as i64);
    let size = if shaped.ty(builder).is_memref(builder) {
        memref::DimOp::build(builder, shaped, index)
    } else {
        DimOp::build(builder, shaped, index)
    };
    builder.folded(size).into()
}

/// All the sizes of a ranked tensor or memref.
pub fn sizes(builder: &mut Builder, shaped: Value) -> Extents {
    (0..shape_of(builder, shaped).len())
        .map(|dim| size(builder, shaped, dim))
        .collect()
}

/// Builds a `tensor.empty` of these sizes.
pub fn empty(builder: &mut Builder, sizes: &[OpFoldResult], element: Type) -> Value {
    let (shape, operands) = OpFoldResult::split(sizes);
    EmptyOp::build(builder, Type::tensor(builder, &shape, element), &operands)
}

/// The tensor, through a cast if its type is not `ty`.
pub fn cast_to(builder: &mut Builder, ty: Type, tensor: Value) -> Value {
    if tensor.ty(builder) == ty {
        tensor
    } else {
        CastOp::build(builder, ty, tensor)
    }
}

impl DimOp {
    /// The dimension that is asked for, if it is a constant that the source's type has.
    pub fn dimension(self, ir: &Ir) -> Option<usize> {
        let index = usize::try_from(arith::constant_i64(ir, self.index(ir))?).ok()?;
        (index < shape_of(ir, self.source(ir)).len()).then_some(index)
    }
}

impl ConditionallySpeculatableImpl for DimOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        self.dimension(ir).is_some()
    }
}

impl ConditionallySpeculatableImpl for CastOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        knows_as_much(ir, self.source(ir).ty(ir), self.dest(ir).ty(ir))
    }
}

/// Whether the tensor type `first` tells all that `second` does.
pub(crate) fn knows_as_much(ir: &Ir, first: Type, second: Type) -> bool {
    match (first.shape(ir), second.shape(ir)) {
        (Some(a), Some(b)) => {
            first.encoding(ir) == second.encoding(ir)
                && a.iter().zip(b).all(|(&a, &b)| a == b || b == DYNAMIC)
        }
        (_, second) => second.is_none(),
    }
}

impl CastOpInterfaceImpl for CastOp {
    fn are_cast_compatible(self, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        inputs[0].element_type(ir) == outputs[0].element_type(ir)
            && Type::compatible_shapes(ir, &[inputs[0], outputs[0]])
    }
}

impl CastOpInterfaceImpl for BitcastOp {
    fn are_cast_compatible(self, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        let width = |ty: Type| ty.element_or_self(ir).bit_width(ir);
        width(inputs[0]) == width(outputs[0])
            && Type::compatible_shapes(ir, &[inputs[0], outputs[0]])
    }
}

impl ExpandShapeOp {
    /// The sizes of the result.
    pub fn extents(self, ir: &Ir) -> Extents {
        OpFoldResult::list(self.static_output_shape(ir), self.output_shape(ir))
    }

    /// For each dimension of the source, the dimensions of the result that it becomes.
    pub fn groups(self, ir: &Ir) -> Groups {
        groups(ir, self.reassociation(ir))
    }
}

impl CollapseShapeOp {
    /// For each dimension of the result, the dimensions of the source that it is made of.
    pub fn groups(self, ir: &Ir) -> Groups {
        groups(ir, self.reassociation(ir))
    }
}

fn verify_groups(
    ir: &Ir,
    op: Op,
    reassociation: Attr,
    collapsed: Value,
    expanded: Value,
) -> Result {
    let (short, long, lists) = (
        shape_of(ir, collapsed),
        shape_of(ir, expanded),
        elements(ir, reassociation),
    );
    let (low, high, count) = (short.len(), long.len(), lists.len());
    let (expanded, collapsed) = (expanded.ty(ir), collapsed.ty(ir));
    let (wide, narrow) = (expanded.display(ir), collapsed.display(ir));
    check!(
        ir,
        op,
        high >= low,
        "expected the expanded type, '{wide}' to have a higher (or same) rank than the collapsed type, '{narrow}'."
    );
    check!(
        ir,
        op,
        count == low,
        "expected collapsed rank ({low}) to equal the number of reassociation maps ({count})."
    );
    let dims = |list| {
        elements(ir, list)
            .iter()
            .map(|dim| dim.as_i64(ir).unwrap_or(-1))
    };
    let reach = lists
        .iter()
        .flat_map(|&list| dims(list))
        .max()
        .map_or(0, |last| last.saturating_add(1));
    check!(
        ir,
        op,
        count == 0 || reach == high as i64,
        "expected reassociation map #0 to have size equal to the expanded rank ({high}), but it is  {reach}."
    );
    let mut due = 0..;
    for (position, &list) in lists.iter().enumerate() {
        let is_next = dims(list).len() > 0 && dims(list).all(|dim| Some(dim) == due.next());
        check!(
            ir,
            op,
            is_next,
            "expected reassociation map #{position} to be valid and contiguous."
        );
    }
    let merged: Shape = groups(ir, reassociation)
        .into_iter()
        .map(|group| group_size(&long[group]))
        .collect();
    for (dim, (&due, &found)) in merged.iter().zip(short).enumerate() {
        check!(
            ir,
            op,
            due == found || due != DYNAMIC,
            "expected dimension {dim} of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic"
        );
        check!(
            ir,
            op,
            due == found,
            "expected dimension {dim} of collapsed type to be static value of {due}"
        );
    }
    check!(
        ir,
        op,
        low > 0 || long.iter().all(|&size| size == 1 || size == DYNAMIC),
        "expected the sizes of '{wide}' to be 1, since the collapsed rank is 0"
    );
    let due = Type::tensor(ir, &merged, expanded.element_or_self(ir)).display(ir);
    check!(
        ir,
        op,
        expanded.element_type(ir) == collapsed.element_type(ir),
        "expected collapsed type to be '{due}', but got '{narrow}'"
    );
    Ok(())
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_groups(
            ir,
            *self,
            self.reassociation(ir),
            self.result(ir),
            self.src(ir),
        )
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let sizes = self.static_output_shape(ir);
        let (rank, count) = (shape_of(ir, self.result(ir)).len(), sizes.len());
        check!(
            ir,
            self,
            rank == count,
            "expected number of static shape dims to be equal to the output rank ({rank}) but found {count} inputs instead"
        );
        let (dynamic, given) = (count_dynamic(sizes), self.output_shape(ir).len());
        check!(
            ir,
            self,
            dynamic == given,
            "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {dynamic} dynamic dims while output_shape has {given} values"
        );
        check!(
            ir,
            self,
            sizes.iter().all(|&size| size == DYNAMIC || size >= 0),
            "has a negative size in its output_shape"
        );
        verify_groups(
            ir,
            *self,
            self.reassociation(ir),
            self.src(ir),
            self.result(ir),
        )
    }
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        check!(
            ir,
            self,
            source.element_type(ir) == result.element_type(ir),
            "element types of source and destination tensor types should be the same"
        );
        let Some(rank) = result.rank(ir) else {
            return Ok(());
        };
        let counts = source.element_count(ir).zip(result.element_count(ir));
        check!(
            ir,
            self,
            counts.is_none_or(|(a, b)| a == b),
            "source and destination tensor should have the same number of elements"
        );
        let length = shape_of(ir, self.shape(ir))[0];
        check!(
            ir,
            self,
            length != DYNAMIC,
            "cannot use shape operand with dynamic length to reshape to statically-ranked tensor type"
        );
        check!(
            ir,
            self,
            length == rank as i64,
            "length of shape operand differs from the result's tensor rank"
        );
        Ok(())
    }
}
