//! Folders and canonicalizations. They see a structured op by its loops and its body, whatever its name.

mod fills;
mod relayout;
mod sizes;

use toy_ir::affine::AffineMap;
use toy_ir::{
    Attr, Builder, DeclaredOp, Fold, Folded, Ir, Op, OpKind, OpState, Rewritten, Shape, Value,
    Values,
};

pub(super) use fills::{fill_padded, fill_reshaped, filler, pads_with_filler};
pub(super) use relayout::{fold_relayout, sharpen_relayout};
pub(super) use sizes::{sharpened_shapes, take_cast};

use super::structured::element_types;
use super::{BroadcastOp, CopyOp, IndexOp, LinalgOp, LoopNest, TransposeOp, YieldOp};
use crate::shaped::rewrite::{made_by, replace};
use crate::tensor::canonicalize::can_stand_for;
use crate::tensor::cast_to;

/// The canonicalization of every structured op.
pub fn simplify_structured(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let op = op.cast::<LinalgOp>(builder)?;
    let nest = op.loop_nest(builder).ok()?;
    erase_if_idle(builder, op, &nest)
        .or_else(|| fills::simplify_copy(builder, op, &nest))
        .or_else(|| join_moves(builder, op, &nest))
        .or_else(|| sizes::share_sizes(builder, op, &nest))
}

/// For each output, the position of the operand whose element the body gives, if that is all that the body does.
fn yielded_operands(ir: &Ir, op: LinalgOp) -> Option<Vec<usize>> {
    let body = Some(op.body(ir)).filter(|body| body.first_op(ir) == body.last_op(ir))?;
    let position = |element: &Value| (element.block(ir) == Some(body)).then(|| element.index(ir));
    op.yielded(ir).iter().map(position).collect()
}

/// Erases an op on buffers that takes no step, and one that leaves each element where it is.
fn erase_if_idle(builder: &mut Builder, op: LinalgOp, nest: &LoopNest) -> Option<Rewritten> {
    let (operands, inputs) = (Values::from(op.operands(builder)), op.inputs(builder).len());
    let is_on_buffers = op.results(builder).is_empty();
    if is_on_buffers && nest.static_bounds(builder, &operands).contains(&0) {
        builder.erase_op(*op);
        return Some(Rewritten);
    }
    let sources = yielded_operands(builder, op)?;
    let is_same = |(output, &source): (usize, &usize)| {
        let (from, to) = (operands[source], operands[output]);
        // A `linalg.copy` of a tensor is written to get its elements into another buffer.
        let may_forward =
            !is_on_buffers && !op.is::<CopyOp>(builder) && nest.maps[output].is_permutation();
        nest.maps[source] == nest.maps[output]
            && from.defining_op(builder) != Some(*op)
            && (from == to
                || may_forward && can_stand_for(builder, from.ty(builder), to.ty(builder)))
    };
    (inputs..).zip(&sources).all(is_same).then_some(())?;
    let results = op.result_types(builder).into_iter().zip(sources);
    let results: Values = results
        .map(|(ty, source)| cast_to(builder, ty, operands[source]))
        .collect();
    builder.replace_op(*op, results);
    Some(Rewritten)
}

/// Builds a fill, a broadcast or a transposition of a tensor, with this list of dimensions if it takes one.
fn build_move(
    builder: &mut Builder,
    kind: OpKind,
    [input, init]: [Value; 2],
    dims: Option<&[i64]>,
) -> Value {
    let mut state = OpState::new(kind, builder.location());
    state.set_operand_groups(builder, &[&[input], &[init]]);
    state.result_types.push(init.ty(builder));
    if let Some(dims) = dims {
        state.properties[0] = Some(Attr::i64_array(builder, dims));
    }
    let (op, types) = (
        builder.create(state),
        element_types(builder, &[input, init]),
    );
    let body = builder.add_block(op.region_at(builder, 0), &types);
    let element = body.argument(builder, 0);
    YieldOp::create(&mut builder.at_end(body), &[element]);
    op.result_at(builder, 0)
}

/// Whether the op fills its one output, a tensor, with elements of its one input.
fn only_moves(ir: &Ir, op: LinalgOp, nest: &LoopNest) -> bool {
    op.operands(ir).len() == 2
        && op.results(ir).len() == 1
        && yielded_operands(ir, op).is_some_and(|it| it == [0])
        && nest.maps[1].is_permutation()
}

/// Two transpositions or broadcasts in a row become one, if one can do the work.
fn join_moves(builder: &mut Builder, op: LinalgOp, nest: &LoopNest) -> Option<Rewritten> {
    let is_named = |op: &LinalgOp| op.is::<TransposeOp>(builder) || op.is::<BroadcastOp>(builder);
    let inner = made_by::<LinalgOp>(builder, Some(op).filter(is_named)?.operand(builder, 0))
        .filter(is_named)?;
    let first = inner.loop_nest(builder).ok()?;
    (only_moves(builder, op, nest) && only_moves(builder, inner, &first)).then_some(())?;
    // The loops of both are the dimensions of their results.
    let map: AffineMap = first.maps[0].compose(&nest.maps[0])?;
    let places: Shape = map
        .results()
        .iter()
        .map(|it| it.as_dim().map(i64::from))
        .collect::<Option<_>>()?;
    let all = 0..i64::from(map.dim_count());
    let (kind, dims): (_, Shape) = if places.is_sorted() {
        (
            BroadcastOp::op_kind(),
            all.filter(|dim| !places.contains(dim)).collect(),
        )
    } else {
        let source = |dim| Some(places.iter().position(|&it| it == dim)? as i64);
        (
            TransposeOp::op_kind(),
            all.map(source).collect::<Option<_>>()?,
        )
    };
    let operands = [inner.operand(builder, 0), op.operand(builder, 1)];
    let tensor = build_move(builder, kind, operands, Some(&dims));
    replace(builder, *op, tensor)
}

impl Fold for IndexOp {
    /// The counter of a loop with one step is 0.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let owner = self.parent(ir)?.cast::<LinalgOp>(ir)?;
        let bounds = owner
            .loop_nest(ir)
            .ok()?
            .static_bounds(ir, owner.operands(ir));
        (bounds.get(self.dim(ir) as usize) == Some(&1)).then(|| Attr::index(ir, 0).into())
    }
}
