//! [`LoopNest`], and the attribute that holds its maps.

use toy_ir::affine::AffineMap;
use toy_ir::{Attr, Context, DYNAMIC, Ir, Shape, Value};

use super::IteratorType;
use crate::shaped::shape_of;

/// The loops of a structured op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoopNest {
    /// The kind of each loop, outermost first.
    pub iterators: Vec<IteratorType>,
    /// For each operand, its indices in terms of the loops' counters.
    pub maps: Vec<AffineMap>,
}

impl LoopNest {
    /// So many parallel loops, along which so many operands lie.
    pub fn elementwise(rank: usize, operands: usize) -> Self {
        Self::parallel(vec![AffineMap::identity(rank as u32); operands])
    }

    /// Parallel loops with these maps.
    pub fn parallel(maps: Vec<AffineMap>) -> Self {
        let count = maps.last().map_or(0, AffineMap::dim_count);
        Self {
            iterators: vec![IteratorType::Parallel; count as usize],
            maps,
        }
    }

    /// Loops with these maps, which are reductions where the last map lacks them.
    pub fn reducing(maps: Vec<AffineMap>) -> Self {
        let kind = |is_used| {
            if is_used {
                IteratorType::Parallel
            } else {
                IteratorType::Reduction
            }
        };
        Self {
            iterators: maps
                .last()
                .into_iter()
                .flat_map(AffineMap::used_inputs)
                .map(kind)
                .collect(),
            maps,
        }
    }

    /// Whether no loop is a reduction.
    pub fn is_parallel(&self) -> bool {
        !self.iterators.contains(&IteratorType::Reduction)
    }

    /// For each loop, the first operand that has it alone as an index, and that dimension. Their size is its bound.
    pub fn bound_sources(&self) -> Option<Vec<(usize, usize)>> {
        let mut sources = vec![None; self.iterators.len()];
        for (operand, map) in self.maps.iter().enumerate() {
            for (dim, index) in map.results().iter().enumerate() {
                if let Some(each) = index.as_dim() {
                    sources
                        .get_mut(each as usize)?
                        .get_or_insert((operand, dim));
                }
            }
        }
        sources.into_iter().collect()
    }

    /// The bound of each loop as far as any of the operands' types tells it, and else [`DYNAMIC`].
    pub fn static_bounds(&self, ir: &Ir, operands: &[Value]) -> Shape {
        let mut bounds = Shape::from_elem(DYNAMIC, self.iterators.len());
        for (map, &operand) in self.maps.iter().zip(operands) {
            for (index, &size) in map.results().iter().zip(shape_of(ir, operand)) {
                if let Some(bound) = index
                    .as_dim()
                    .and_then(|each| bounds.get_mut(each as usize))
                {
                    *bound = size.max(*bound);
                }
            }
        }
        bounds
    }
}

pub(super) fn maps_of(context: &Context, list: Option<Attr>) -> Option<Vec<AffineMap>> {
    list?
        .as_array(context)?
        .iter()
        .map(|map| map.as_affine_map(context).cloned())
        .collect()
}

pub(super) fn maps_attr(context: &Context, maps: &[AffineMap]) -> Attr {
    Attr::array(
        context,
        &maps
            .iter()
            .map(|map| Attr::affine_map(context, map.clone()))
            .collect::<Vec<_>>(),
    )
}
