//! The rules of the ops that combine elements.

use toy_ir::affine::AffineMap;
use toy_ir::{Ir, Op, Result, Type, Verify};

use super::types::dims;
use super::{
    CombiningKind, ContractionOp, Dimensions, IteratorType, IteratorTypeAttr, MultiDimReductionOp,
    OuterProductOp, ReductionOp, ScanOp, dimensions, vector_or_scalar, vector_type,
};
use crate::rules::check;
use crate::shaped::{Dims, distinct_dims};

fn verify_kind(ir: &Ir, op: Op, kind: CombiningKind) -> Result {
    use CombiningKind::*;
    let element = op.result_at(ir, 0).ty(ir).element_or_self(ir);
    let (is_float, is_integer) = (element.is_float(ir), element.int_width(ir).is_some());
    let fits = match kind {
        Add | Mul => is_float || is_integer,
        Minnumf | Maxnumf | Minimumf | Maximumf => is_float,
        _ => is_integer,
    };
    check!(
        ir,
        op,
        fits,
        "unsupported reduction type '{}' for kind '{kind}'",
        element.display(ir)
    );
    Ok(())
}

impl Verify for ReductionOp {
    fn verify(self, ir: &Ir) -> Result {
        let rank = dims(ir, self.vector(ir)).len();
        check!(ir, self, rank <= 1, "unsupported reduction rank: {rank}");
        check!(
            ir,
            self,
            !self.dest(ir).ty(ir).is_shaped(ir),
            "expected a scalar result"
        );
        verify_kind(ir, *self, self.kind(ir))
    }
}

impl Verify for MultiDimReductionOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, found) = (self.source(ir).ty(ir), self.dest(ir).ty(ir));
        let shape = dimensions(ir, source);
        let reduced = distinct_dims(self.reduction_dims(ir), shape.len());
        let reduced = reduced.ok_or_else(|| {
            self.error(ir, "expected distinct reduction dimensions of the source")
        })?;
        let kept: Dimensions = (0..shape.len())
            .filter(|dim| !reduced.contains(dim))
            .map(|dim| shape[dim])
            .collect();
        let due = vector_or_scalar(ir, &kept, source.element_or_self(ir));
        check!(
            ir,
            self,
            found == due,
            "destination type '{}' is incompatible with source type '{}'",
            found.display(ir),
            source.display(ir)
        );
        Ok(())
    }
}

impl Verify for ScanOp {
    fn verify(self, ir: &Ir) -> Result {
        let (mut shape, first, dim) = (
            dims(ir, self.source(ir)),
            dims(ir, self.initial_value(ir)),
            self.reduction_dim(ir),
        );
        check!(
            ir,
            self,
            (0..shape.len() as i64).contains(&dim),
            "reduction dimension {dim} has to be less than {}",
            shape.len()
        );
        shape.remove(dim as usize);
        check!(
            ir,
            self,
            first.len() == shape.len(),
            "initial value rank {} has to be equal to {}",
            first.len(),
            shape.len()
        );
        check!(
            ir,
            self,
            first == shape,
            "incompatible input/initial value shapes"
        );
        verify_kind(ir, *self, self.kind(ir))
    }
}

/// The type of the outer product of a vector with another, or with a scalar.
pub(super) fn outer_type(ir: &toy_ir::Context, left: Type, right: Type) -> Type {
    let shape: Dimensions = [left, right]
        .into_iter()
        .flat_map(|ty| dimensions(ir, ty))
        .collect();
    vector_type(ir, &shape, left.element_or_self(ir))
}

impl Verify for OuterProductOp {
    fn verify(self, ir: &Ir) -> Result {
        let [left, right, found] =
            [self.lhs(ir), self.rhs(ir), self.result(ir)].map(|it| it.ty(ir));
        check!(
            ir,
            self,
            left.rank(ir) == Some(1),
            "expected 1-d vector for operand #1"
        );
        check!(
            ir,
            self,
            !right.is_shaped(ir) || right.is_vector(ir) && right.rank(ir) == Some(1),
            "expected 1-d vector for operand #2"
        );
        check!(
            ir,
            self,
            !left.is_scalable(ir) || !right.is_vector(ir) || right.is_scalable(ir),
            "expected either both or only #2 operand dim to be scalable"
        );
        let due = outer_type(ir, left, right);
        check!(
            ir,
            self,
            found == due,
            "expected result type to be '{}'",
            due.display(ir)
        );
        check!(
            ir,
            self,
            self.acc(ir).is_none_or(|acc| acc.ty(ir) == due),
            "expected operand #3 of same type as result type"
        );
        verify_kind(ir, *self, self.kind(ir))
    }
}

impl ContractionOp {
    fn maps(self, ir: &Ir) -> impl Iterator<Item = &AffineMap> {
        self.indexing_maps(ir)
            .as_array(ir)
            .unwrap_or_default()
            .iter()
            .filter_map(|map| map.as_affine_map(ir))
    }

    /// For each dimension of `lhs`, of `rhs` and of `acc`, the loop that goes along it.
    pub fn loops(self, ir: &Ir) -> Vec<Dims> {
        self.maps(ir)
            .map(|map| {
                map.results()
                    .iter()
                    .filter_map(|it| Some(it.as_dim()? as usize))
                    .collect()
            })
            .collect()
    }

    /// The size of each loop, if the operands agree on it.
    pub fn bounds(self, ir: &Ir) -> Option<Dimensions> {
        let mut bounds = vec![None; self.iterator_types(ir).as_array(ir)?.len()];
        for (loops, &operand) in self.loops(ir).into_iter().zip(self.operands(ir)) {
            for (each, dim) in loops.into_iter().zip(dims(ir, operand)) {
                (bounds.get_mut(each)?.get_or_insert(dim).size == dim.size).then_some(())?;
            }
        }
        bounds.into_iter().collect()
    }
}

impl Verify for ContractionOp {
    fn verify(self, ir: &Ir) -> Result {
        let kinds = self.iterator_types(ir).as_array(ir).unwrap_or_default();
        let element = self.lhs(ir).ty(ir).element_or_self(ir);
        check!(
            ir,
            self,
            !element.is_integer(ir) || element.is_signless_integer(ir),
            "only supports signless integer types"
        );
        check!(
            ir,
            self,
            self.maps(ir).count() == 3,
            "expected an indexing map for each vector operand"
        );
        for (position, (map, &operand)) in self.maps(ir).zip(self.operands(ir)).enumerate() {
            let rank = dims(ir, operand).len();
            check!(
                ir,
                self,
                map.symbol_count() == 0,
                "expected indexing map {position} to have no symbols"
            );
            check!(
                ir,
                self,
                map.input_count() == kinds.len(),
                "expected indexing map {position} to have {} number of inputs",
                kinds.len()
            );
            check!(
                ir,
                self,
                map.results().len() == rank,
                "expected indexing map {position} to have {rank} number of outputs"
            );
            check!(
                ir,
                self,
                map.is_projected_permutation(),
                "expected indexing map {position} to be a projected permutation of its inputs"
            );
        }
        let (loops, mut contracts) = (self.loops(ir), false);
        for (each, &kind) in kinds.iter().enumerate() {
            let [left, right, kept] = [0, 1, 2].map(|operand| loops[operand].contains(&each));
            let reduces = IteratorTypeAttr::cast(ir, kind)
                .is_some_and(|it| it.value(ir) == IteratorType::Reduction);
            check!(
                ir,
                self,
                left || right,
                "expected all dimensions to be either a LHS or a RHS dimension"
            );
            check!(
                ir,
                self,
                !(kept && reduces),
                "invalid accumulator/result vector shape"
            );
            contracts |= reduces && left && right;
        }
        check!(
            ir,
            self,
            contracts,
            "expected at least one contracting dimension pair"
        );
        check!(
            ir,
            self,
            self.bounds(ir).is_some(),
            "invalid contracting dimension map"
        );
        let sum = self.result(ir).ty(ir);
        check!(
            ir,
            self,
            sum.is_vector(ir) || !sum.is_shaped(ir),
            "unsupported contraction type"
        );
        verify_kind(ir, *self, self.kind(ir))
    }
}
