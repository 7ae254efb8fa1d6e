//! `fold-memref-alias-ops` and `affine-fold-memref-alias-ops`.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{
    Builder, DYNAMIC, DeclaredOp, Ir, Op, OpFlag, Result, Rewritten, Shape, Type, Value, Values,
};
use toy_opdefs::affine::{
    self, AffineAccessOpInterface, AffineDelinearizeIndexOp, AffineLinearizeIndexOp, AffineValueMap,
};
use toy_opdefs::memref::{
    Axis, CollapseShapeOp, ExpandShapeOp, ExtractStridedMetadataOp, IndexedAccessOpInterface,
    SubViewOp,
};
use toy_opdefs::shaped::{Extents, Slice, shape_of};
use toy_opdefs::{arith, vector};

use super::{AffineFoldMemRefAliasOps, FoldMemRefAliasOps};
use crate::{GreedyOptions, Pass, PassRun, Patterns, apply_greedily};

/// Which accesses a pass moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accesses {
    Affine,
    Others,
}

/// An op whose result has elements of its first operand, at other indices.
trait View: DeclaredOp + Copy + 'static {
    /// How each dimension of the result runs through the source. `None` if `access` must stay.
    fn axes(self, ir: &Ir, access: IndexedAccessOpInterface) -> Option<Vec<Axis>>;

    /// Whether [`Self::source_indices`] makes valid affine dimensions of valid ones.
    fn is_affine(self, ir: &Ir) -> bool;

    fn source_indices(
        self,
        builder: &mut Builder,
        access: IndexedAccessOpInterface,
        indices: &[Value],
    ) -> Values;
}

impl Pass for FoldMemRefAliasOps {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        fold(ir, op, run, Accesses::Others)
    }
}

impl Pass for AffineFoldMemRefAliasOps {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        fold(ir, op, run, Accesses::Affine)
    }
}

fn fold(ir: &mut Ir, op: Op, run: &mut PassRun, which: Accesses) -> Result {
    let patterns = run.prepared(|| {
        let mut patterns = Patterns::new();
        if which == Accesses::Others {
            patterns.add(merge_subviews);
        }
        patterns
            .add(move |builder, view: SubViewOp| move_accesses(builder, view, which))
            .add(move |builder, view: ExpandShapeOp| move_accesses(builder, view, which))
            .add(move |builder, view: CollapseShapeOp| move_accesses(builder, view, which));
        patterns
    });
    apply_greedily(ir, op, patterns, GreedyOptions::default(), run.tracer()).map(drop)
}

/// Moves the accesses of `view` to its source.
fn move_accesses(builder: &mut Builder, view: impl View, which: Accesses) -> Option<Rewritten> {
    let (source, result) = (
        view.op().operand(builder, 0),
        view.op().result_at(builder, 0),
    );
    if which == Accesses::Affine && !view.is_affine(builder) {
        return None;
    }
    let mut outcome = None;
    for user in Vec::from_iter(result.users(builder)) {
        if let Some(access) = user.cast::<IndexedAccessOpInterface>(builder)
            && access.accessed_memref(builder) == Some(result)
            && user.is::<AffineAccessOpInterface>(builder) == (which == Accesses::Affine)
            && let Some(axes) = view.axes(builder, access)
            && access.can_move(builder, source.ty(builder), &axes)
        {
            // A mask's region has room for one op only.
            let mask = user
                .parent(builder)
                .filter(|it| it.is::<vector::MaskOp>(builder));
            let builder = &mut Builder::before(builder, mask.unwrap_or(user));
            let indices = access.access_indices(builder);
            let indices = view.source_indices(builder, access, &indices);
            access.move_access(builder, source, &indices, &axes);
            outcome = Some(Rewritten);
        }
    }
    outcome
}

/// `offset + index * stride`.
fn position(builder: &mut Builder, numbers: [OpFoldResult; 3]) -> OpFoldResult {
    let mut operands = Values::new();
    let [offset, index, stride] = numbers.map(|number| match number {
        Static(number) => AffineExpr::constant(number),
        Dynamic(value) => {
            operands.push(value);
            AffineExpr::symbol(operands.len() as u32 - 1)
        }
    });
    let map = AffineMap::new(0, operands.len() as u32, [offset + index * stride]);
    affine::apply(builder, AffineValueMap::new(map, &operands))
}

impl View for SubViewOp {
    fn axes(self, ir: &Ir, _: IndexedAccessOpInterface) -> Option<Vec<Axis>> {
        let [_, _, strides] = self.extents(ir);
        let axis = |dim: usize| match strides[dim].constant(ir) {
            Some(1) => Axis::Along(dim),
            _ => Axis::Scattered,
        };
        Some(self.kept_dimensions(ir)?.into_iter().map(axis).collect())
    }

    fn is_affine(self, ir: &Ir) -> bool {
        self.offsets(ir)
            .iter()
            .all(|&offset| affine::is_valid_dim(ir, offset))
            && self
                .strides(ir)
                .iter()
                .all(|&stride| affine::is_valid_symbol(ir, stride))
    }

    fn source_indices(
        self,
        builder: &mut Builder,
        _: IndexedAccessOpInterface,
        indices: &[Value],
    ) -> Values {
        let [mut positions, _, strides] = self.extents(builder);
        for (dim, &index) in self
            .kept_dimensions(builder)
            .into_iter()
            .flatten()
            .zip(indices)
        {
            positions[dim] = position(builder, [positions[dim], index.into(), strides[dim]]);
        }
        positions
            .into_iter()
            .map(|it| arith::index_value(builder, it))
            .collect()
    }
}

impl View for ExpandShapeOp {
    fn axes(self, ir: &Ir, _: IndexedAccessOpInterface) -> Option<Vec<Axis>> {
        let sizes = self.extents(ir);
        let mut axes = vec![Axis::Scattered; sizes.len()];
        for (dim, group) in self.groups(ir).into_iter().enumerate() {
            axes[group.end - 1] = Axis::Along(dim);
        }
        sizes
            .iter()
            .all(|size| may_be_radix(ir, *size))
            .then_some(axes)
    }

    fn is_affine(self, ir: &Ir) -> bool {
        let sizes = self.extents(ir);
        let split = self.groups(ir).into_iter().filter(|group| group.len() > 1);
        split.flatten().all(|dim| match sizes[dim] {
            Static(_) => true,
            Dynamic(size) => affine::is_valid_dim(ir, size),
        })
    }

    fn source_indices(
        self,
        builder: &mut Builder,
        access: IndexedAccessOpInterface,
        indices: &[Value],
    ) -> Values {
        let (sizes, is_single) = (self.extents(builder), access.is_single(builder));
        let mut joined = Values::new();
        for group in self.groups(builder) {
            let (numbers, operands) = OpFoldResult::split(&sizes[group.clone()]);
            joined.push(match indices[group] {
                [only] => only,
                ref digits => {
                    AffineLinearizeIndexOp::create(builder, digits, &operands, &numbers[..])
                        .with_disjoint(builder, is_single)
                        .linear_index(builder)
                }
            });
        }
        joined
    }
}

/// The sizes of a basis must be positive.
fn may_be_radix(ir: &Ir, size: OpFoldResult) -> bool {
    size.constant(ir).is_none_or(|size| size > 0)
}

impl View for CollapseShapeOp {
    fn axes(self, ir: &Ir, access: IndexedAccessOpInterface) -> Option<Vec<Axis>> {
        let (shape, is_single) = (shape_of(ir, self.src(ir)), access.is_single(ir));
        let axis = |group: std::ops::Range<usize>| match group.len() {
            1 => Some(Axis::Along(group.start)),
            // A masked vector may touch nothing of an empty memref, whose sizes cannot divide.
            _ if !is_single && shape[group.start + 1..group.end].contains(&DYNAMIC) => None,
            _ if shape[group.end - 1] == 1 => Some(Axis::Scattered),
            _ => Some(Axis::Across(group.end - 1)),
        };
        let axes = self.groups(ir).into_iter().map(axis);
        axes.collect::<Option<_>>().filter(|_| !shape.contains(&0))
    }

    /// The sizes are read where the view is made, and are symbols only at the top of a scope.
    fn is_affine(self, ir: &Ir) -> bool {
        !has_dynamic_radix(ir, self)
            || self
                .parent(ir)
                .is_some_and(|it| it.has(ir, OpFlag::AffineScope))
    }

    fn source_indices(
        self,
        builder: &mut Builder,
        access: IndexedAccessOpInterface,
        indices: &[Value],
    ) -> Values {
        let source = self.src(builder);
        let shape = Shape::from(shape_of(builder, source));
        if indices.is_empty() {
            return shape.iter().map(|_| arith::index(builder, 0)).collect();
        }
        let metadata = has_dynamic_radix(builder, self).then(|| {
            if access.is::<AffineAccessOpInterface>(builder) {
                ExtractStridedMetadataOp::create(&mut Builder::before(builder, *self), source)
            } else {
                ExtractStridedMetadataOp::create(builder, source)
            }
        });
        let mut digits = Values::new();
        for (group, &index) in self.groups(builder).into_iter().zip(indices) {
            if group.len() == 1 {
                digits.push(index);
                continue;
            }
            let dynamic = group.clone().filter(|&dim| shape[dim] == DYNAMIC);
            let operands: Values = dynamic
                .filter_map(|dim| metadata?.sizes(builder).nth(dim))
                .collect();
            let types = vec![Type::INDEX; group.len()];
            let split =
                AffineDelinearizeIndexOp::create(builder, &types, index, &operands, &shape[group]);
            digits.extend(split.results(builder));
        }
        digits
    }
}

fn has_dynamic_radix(ir: &Ir, op: CollapseShapeOp) -> bool {
    let (shape, mut groups) = (shape_of(ir, op.src(ir)), op.groups(ir).into_iter());
    groups.any(|group| group.len() > 1 && shape[group].contains(&DYNAMIC))
}

/// Makes one subview of two that skip no elements.
fn merge_subviews(builder: &mut Builder, op: SubViewOp) -> Option<Rewritten> {
    let first = op.source(builder).defined_by::<SubViewOp>(builder)?;
    let (source, kept) = (first.source(builder), first.kept_dimensions(builder)?);
    let (mut slice, part) = (Slice::of(builder, *first), Slice::of(builder, *op));
    if slice
        .strides
        .iter()
        .chain(&part.strides)
        .any(|&stride| stride != Static(1))
    {
        return None;
    }
    // An offset that is an operand stays one, even if it is constant, so that the type stays too.
    let starts: Extents = slice.offsets.clone();
    for (position, &dim) in kept.iter().enumerate() {
        slice.sizes[dim] = part.sizes[position];
        slice.offsets[dim] = match (starts[dim], part.offsets[position]) {
            (Static(start), Static(more)) => Static(start.checked_add(more)?),
            (Dynamic(value), _) | (_, Dynamic(value)) => Dynamic(value),
        };
    }
    if !slice.may_fit(shape_of(builder, source)) {
        return None;
    }
    for (&dim, &more) in kept.iter().zip(&part.offsets) {
        if let Dynamic(_) = slice.offsets[dim] {
            let sum = position(builder, [starts[dim], more, Static(1)]);
            slice.offsets[dim] = arith::index_value(builder, sum).into();
        }
    }
    let ty = op.result(builder).ty(builder);
    let merged = slice.create(builder, SubViewOp::op_kind(), &[source], Some(ty));
    builder.replace_with_op(*op, merged);
    Some(Rewritten)
}
