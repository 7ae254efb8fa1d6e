//! The loops of each structured op, and its map for each operand.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::smallvec::SmallVec;
use toy_ir::{Annotation, Attr, Ir, Op, Result, Shape, Value};

use super::nest::{LoopNest, maps_of};
use super::{
    BroadcastOp, ContractOp, ElementwiseOp, GenericOp, IteratorType, IteratorTypeAttr,
    LinalgOpImpl, MapOp, ReduceOp, TransposeOp,
};
use crate::rules::{check, plain_error};
use crate::shaped::{distinct_dims, listed, shape_of};

fn projection(rank: usize, dims: impl IntoIterator<Item = usize>) -> AffineMap {
    AffineMap::new(
        rank as u32,
        0,
        dims.into_iter().map(|dim| AffineExpr::dim(dim as u32)),
    )
}

fn output_rank(ir: &Ir, op: Op) -> usize {
    op.operands(ir)
        .last()
        .map_or(0, |&output| shape_of(ir, output).len())
}

/// The loops that a `Linalg_Loops` record states, given the op's operands and a way to its attributes.
pub(super) fn stated(
    ir: &Ir,
    loops: Annotation,
    operands: &[Value],
    attribute: impl Fn(&str) -> Option<Attr>,
) -> Option<LoopNest> {
    let (order, (inputs, output)) = (
        loops.string("order")?,
        loops.string("indices")?.split_once("->")?,
    );
    let lists = inputs.split(',').chain([output]).map(str::trim);
    if order == "*" {
        let rank = shape_of(ir, *operands.last()?).len();
        let is_array = |position: usize| {
            operands
                .get(position)
                .is_none_or(|it| it.ty(ir).is_shaped(ir))
        };
        let map = |(position, list): (usize, &str)| {
            projection(
                rank,
                (0..rank).filter(|_| list == "*" && is_array(position)),
            )
        };
        return Some(LoopNest::parallel(lists.enumerate().map(map).collect()));
    }
    let step = |name, window| {
        let steps = attribute(name).and_then(|it| it.as_dense(ir)?.ints());
        steps
            .and_then(|mut steps| steps.nth(window)?.to_i64())
            .unwrap_or(1)
    };
    let counter = |letter: char| Some(AffineExpr::dim(order.find(letter)? as u32));
    let map = |list: &str| {
        let (mut letters, mut indices, mut window) = (list.chars(), SmallVec::<[_; 4]>::new(), 0);
        while let Some(letter) = letters.next() {
            if letter != '(' {
                indices.push(counter(letter)?);
                continue;
            }
            let (outer, inner, _) = (
                counter(letters.next()?)?,
                counter(letters.next()?)?,
                letters.next(),
            );
            indices.push(outer * step("strides", window) + inner * step("dilations", window));
            window += 1;
        }
        let map = AffineMap::new(order.len() as u32, 0, indices);
        Some(if window > 0 { map.simplify() } else { map })
    };
    let kind = |letter: char| {
        if letter.is_uppercase() {
            IteratorType::Reduction
        } else {
            IteratorType::Parallel
        }
    };
    Some(LoopNest {
        iterators: order.chars().map(kind).collect(),
        maps: lists.map(map).collect::<Option<_>>()?,
    })
}

/// The loops of a named op. Its own `indexing_maps` may reorder each input's indices, and drop the parallel ones.
pub(super) fn declared(ir: &Ir, op: Op) -> Result<LoopNest> {
    let loops = op.kind(ir).annotation("Linalg_Loops");
    let nest =
        loops.and_then(|loops| stated(ir, loops, op.operands(ir), |name| op.attribute(ir, name)));
    let mut nest = nest.ok_or_else(|| {
        op.error(
            ir,
            "has no 'Linalg_Loops' whose indices are all among its loops",
        )
    })?;
    for name in ["strides", "dilations"] {
        let steps = op
            .attribute(ir, name)
            .and_then(|it| it.as_dense(ir)?.ints());
        check!(
            ir,
            op,
            !steps.is_some_and(|mut it| it.any(|step| step.is_zero())),
            "unexpected loop dimension for convolution op"
        );
    }
    let is_declared = op.kind(ir).decl().property_index("indexing_maps").is_some();
    let Some(own) = maps_of(
        ir,
        op.attribute(ir, "indexing_maps").filter(|_| is_declared),
    ) else {
        return Ok(nest);
    };
    let innermost = AffineExpr::dim(nest.iterators.len().saturating_sub(1) as u32);
    check!(
        ir,
        op,
        own.len() == nest.maps.len(),
        "Indexing_map attribute must have {} affine maps.",
        nest.maps.len()
    );
    for (position, (map, default)) in own.iter().zip(&nest.maps).enumerate() {
        let (indices, allowed) = (map.results(), default.results());
        let is_fit =
            map.is_projected_permutation() && indices.iter().all(|it| allowed.contains(it));
        check!(ir, op, is_fit, "Unexpected dim expression in map result.");
        let is_whole = if position + 1 == own.len() {
            indices.len() == allowed.len()
        } else {
            indices.contains(&innermost)
        };
        check!(ir, op, is_whole, "Invalid broadcast requested.");
    }
    nest.maps = own;
    Ok(nest)
}

impl LinalgOpImpl for GenericOp {
    fn loop_nest(self, ir: &Ir) -> Result<LoopNest> {
        let kinds = self
            .iterator_types(ir)
            .as_array(ir)
            .unwrap_or_default()
            .iter();
        Ok(LoopNest {
            iterators: kinds
                .filter_map(|&kind| Some(IteratorTypeAttr::cast(ir, kind)?.value(ir)))
                .collect(),
            maps: maps_of(ir, Some(self.indexing_maps(ir))).unwrap_or_default(),
        })
    }
}

impl LinalgOpImpl for ElementwiseOp {
    fn loop_nest(self, ir: &Ir) -> Result<LoopNest> {
        let mut nest = LoopNest::elementwise(output_rank(ir, *self), self.operands(ir).len());
        nest.maps = maps_of(ir, self.indexing_maps(ir)).unwrap_or(nest.maps);
        Ok(nest)
    }
}

impl LinalgOpImpl for ContractOp {
    fn loop_nest(self, ir: &Ir) -> Result<LoopNest> {
        let maps = maps_of(ir, Some(self.indexing_maps(ir))).unwrap_or_default();
        let fault = |message: String| Err(plain_error(ir, *self, message));
        let [left, right, _] = &maps[..] else {
            return Err(self.error(ir, "expected op with 2 inputs and 1 output"));
        };
        if !maps.iter().all(AffineMap::is_projected_permutation) {
            return fault("provided affine_map is not a projected permutation".into());
        }
        let uses = std::iter::zip(left.used_inputs(), right.used_inputs());
        let nest = LoopNest::reducing(maps);
        for (dim, ((left, right), &kind)) in uses.zip(&nest.iterators).enumerate() {
            if kind == IteratorType::Reduction && !(left && right) {
                return fault(format!(
                    "iteration space dim at index {dim} is neither a contracting dim nor of parallel iteration type"
                ));
            }
        }
        if nest.is_parallel() {
            fault("'indexing_maps' do not specify a contracting dimension".into())
        } else {
            Ok(nest)
        }
    }
}

impl LinalgOpImpl for MapOp {
    fn loop_nest(self, ir: &Ir) -> Result<LoopNest> {
        let due = shape_of(ir, self.init(ir));
        for found in self.inputs(ir).iter().map(|&input| shape_of(ir, input)) {
            check!(
                ir,
                self,
                found == due,
                "expected shape of input ({}) to match shape of output ({})",
                listed(found),
                listed(due)
            );
        }
        Ok(LoopNest::elementwise(due.len(), self.operands(ir).len()))
    }
}

/// The dimensions of a shape of this rank that are not among `dims`.
fn other_dims(rank: usize, dims: &[i64]) -> impl Iterator<Item = usize> + Clone {
    (0..rank).filter(|&dim| !dims.contains(&(dim as i64)))
}

impl LinalgOpImpl for ReduceOp {
    fn loop_nest(self, ir: &Ir) -> Result<LoopNest> {
        let (inputs, inits, dims) = (self.inputs(ir), self.inits(ir), self.dimensions(ir));
        check!(
            ir,
            self,
            dims.is_sorted_by(|a, b| a < b),
            "attribute 'dimensions' failed to satisfy constraint: i64 dense array attribute should be in increasing order"
        );
        check!(ir, self, !inputs.is_empty(), "expected at least one input");
        for (noun, values) in [("inputs", inputs), ("outputs", inits)] {
            let agree = values
                .iter()
                .all(|&it| shape_of(ir, it) == shape_of(ir, values[0]));
            check!(
                ir,
                self,
                agree,
                "expects all {noun} to have the same shapes."
            );
        }
        let (shape, found) = (shape_of(ir, inputs[0]), shape_of(ir, inits[0]));
        let rank = shape.len();
        check!(
            ir,
            self,
            distinct_dims(dims, rank).is_some(),
            "dimensions for reduction should be in the range [0, {}].",
            rank as i64 - 1
        );
        let due: Shape = other_dims(rank, dims).map(|dim| shape[dim]).collect();
        check!(
            ir,
            self,
            due.len() == found.len(),
            "number of dimensions after reduction {} doesn't match the init rank {}",
            due.len(),
            found.len()
        );
        check!(
            ir,
            self,
            due[..] == *found,
            "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
            listed(found),
            listed(&due)
        );
        let mut maps = vec![projection(rank, 0..rank); inputs.len()];
        maps.resize(2 * inputs.len(), projection(rank, other_dims(rank, dims)));
        Ok(LoopNest::reducing(maps))
    }
}

impl LinalgOpImpl for TransposeOp {
    fn loop_nest(self, ir: &Ir) -> Result<LoopNest> {
        let (from, to, numbers) = (
            shape_of(ir, self.input(ir)),
            shape_of(ir, self.init(ir)),
            self.permutation(ir),
        );
        let order = distinct_dims(numbers, numbers.len())
            .ok_or_else(|| self.error(ir, "permutation is not valid"))?;
        let rank = from.len();
        check!(
            ir,
            self,
            rank == to.len(),
            "input rank {rank} does not match init rank {}",
            to.len()
        );
        check!(
            ir,
            self,
            rank == order.len(),
            "size of permutation {} does not match the argument rank {rank}",
            order.len()
        );
        let mut inverse = order.clone();
        for (dim, &source) in order.iter().enumerate() {
            check!(
                ir,
                self,
                from[source] == to[dim],
                "dim(result, {dim}) = {} doesn't match dim(input, permutation[{dim}]) = {}",
                to[dim],
                from[source]
            );
            inverse[source] = dim;
        }
        Ok(LoopNest::parallel(vec![
            projection(rank, inverse),
            projection(rank, 0..rank),
        ]))
    }
}

impl LinalgOpImpl for BroadcastOp {
    fn loop_nest(self, ir: &Ir) -> Result<LoopNest> {
        let (from, to, dims) = (
            shape_of(ir, self.input(ir)),
            shape_of(ir, self.init(ir)),
            self.dimensions(ir),
        );
        let rank = to.len();
        check!(
            ir,
            self,
            from.len() + dims.len() == rank,
            "input rank plus added dimensions does not match init rank. input rank: {}, dimensions size: {}, init rank: {rank}",
            from.len(),
            dims.len()
        );
        for (position, dim) in dims.iter().enumerate() {
            check!(
                ir,
                self,
                (0..rank as i64).contains(dim),
                "dimension {position} is out of range. expected range: [0, {}], got: {dim}",
                rank - 1
            );
        }
        check!(
            ir,
            self,
            distinct_dims(dims, rank).is_some(),
            "dimensions should not contain duplicates"
        );
        for (source, dim) in other_dims(rank, dims).enumerate() {
            check!(
                ir,
                self,
                from[source] == to[dim],
                "input dim {source} should match init dim {dim}. input: {}, init: {}",
                from[source],
                to[dim]
            );
        }
        Ok(LoopNest::parallel(vec![
            projection(rank, other_dims(rank, dims)),
            projection(rank, 0..rank),
        ]))
    }
}
