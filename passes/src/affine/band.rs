//! Bands: perfectly nested affine loops that carry no values.

use toy_ir::{Block, Ir, Op, Value};
use toy_opdefs::affine::AffineForOp;

use crate::analysis::{Dependence, Footprint, MemoryAccess, Side};

/// The most loops that are looked at as one band.
const MAX_DEPTH: usize = 8;

/// A nest with more accesses than this is left alone, since each is compared with all others.
pub(super) const MAX_ACCESSES: usize = 1000;

#[derive(Clone)]
pub(crate) struct Band {
    /// Outermost first; never empty.
    pub(crate) loops: Vec<AffineForOp>,
}

impl Band {
    /// The deepest band that starts at `op`.
    pub(crate) fn of(ir: &Ir, op: Op) -> Option<Self> {
        let plain_loop = |op: Op| {
            op.cast::<AffineForOp>(ir)
                .filter(|op| op.inits(ir).is_empty() && op.step(ir) > 0)
        };
        let only_child = |outer: &AffineForOp| {
            let first = outer.body(ir).first_op(ir)?;
            plain_loop(first).filter(|_| first.next(ir) == outer.body(ir).last_op(ir))
        };
        Some(Self {
            loops: std::iter::successors(Some(plain_loop(op)?), only_child)
                .take(MAX_DEPTH)
                .collect(),
        })
    }

    pub(super) fn root(&self) -> Op {
        *self.loops[0]
    }

    /// The body of the innermost loop.
    pub(super) fn body(&self, ir: &Ir) -> Block {
        self.loops[self.loops.len() - 1].body(ir)
    }

    pub(super) fn variables(&self, ir: &Ir) -> Vec<Value> {
        self.loops
            .iter()
            .map(|counted| counted.induction_variable(ir))
            .collect()
    }

    /// The band of its `depth` outermost loops.
    pub(super) fn outer(&self, depth: usize) -> Self {
        Self {
            loops: self.loops[..depth].to_vec(),
        }
    }

    /// Whether no loop's bounds depend on another's induction variable.
    pub(crate) fn is_rectangular(&self, ir: &Ir) -> bool {
        self.loops
            .iter()
            .flat_map(|counted| counted.operands(ir))
            .all(|&bound| !self.root().defines_inside(ir, bound))
    }

    /// Whether the loops may be put in any order: no element is touched in two iterations of which
    /// one is further along one loop and the other further along another, and every iteration ends.
    pub(super) fn is_permutable(&self, ir: &Ir, footprint: &Footprint) -> bool {
        let variables = self.variables(ir);
        let may_cross = |dependence: Dependence| {
            variables.iter().enumerate().any(|(index, &outer)| {
                let ahead = dependence.where_greater(Side::First, outer, outer);
                variables[index + 1..].iter().any(|&inner| {
                    ahead
                        .where_greater(Side::Second, inner, inner)
                        .is_feasible()
                })
            })
        };
        self.is_rectangular(ir)
            && (variables.len() == 1
                || !footprint.may_not_return
                    && footprint.conflicts(footprint).all(|(first, second)| {
                        dependence(ir, [first, second], [self.root(); 2])
                            .is_some_and(|dependence| !may_cross(dependence))
                    }))
    }
}

/// Where two touches meet; `None` if subscripts do not say, so that they may meet anywhere.
pub(super) fn dependence<'a>(
    ir: &'a Ir,
    accesses: [&MemoryAccess; 2],
    scopes: [Op; 2],
) -> Option<Dependence<'a>> {
    Some(Dependence::new(
        ir,
        [accesses[0].element?, accesses[1].element?],
        scopes.map(Some),
    ))
}
