//! Which values may be dimensions and symbols.
//!
//! The answer depends on how a value is computed, so a query follows at most [`REACH`] definitions.
//! Past that it has no answer: the verifier then accepts the value, and rewrites leave it alone.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{CallOpInterface, CallableOpInterface, ConditionallyInlinableImpl};
use toy_ir::{DYNAMIC, Definition, Ir, Op, OpFlag, OpView, Region, Type, Value};

use super::speculation::may_divide_by_zero;
use super::{AffineApplyOp, AffineForOp, AffineIndexOp, AffineParallelOp, slots};
use crate::memref;

/// The most definitions that one query follows.
const REACH: usize = 128;

/// Whether `value` is known to be a valid dimension where it is defined, and within the loops there.
pub fn is_valid_dim(ir: &Ir, value: Value) -> bool {
    Role::of(ir, value) >= Some(Role::Dimension)
}

/// Whether `value` is known to be a valid symbol where it is defined, and within the loops there.
pub fn is_valid_symbol(ir: &Ir, value: Value) -> bool {
    Role::of(ir, value) == Some(Role::Symbol)
}

/// The most that a value can be. A symbol may also serve as a dimension.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Neither,
    Dimension,
    Symbol,
}

impl Role {
    /// The role of `value` in the scope of its definition, if that can be told.
    pub(super) fn of(ir: &Ir, value: Value) -> Option<Self> {
        if value.ty(ir) == Type::INDEX && AffineForOp::of_induction_variable(ir, value).is_some() {
            return Some(Self::Dimension);
        }
        Roles::within(ir, value.region(ir).and_then(|region| scope_of(ir, region))).of(value)
    }
}

/// Answers queries about the values that one op uses.
pub(super) struct Roles<'a> {
    ir: &'a Ir,
    scope: Option<Region>,
    /// A function's body, and the call whose place it is supposed to take.
    inlined: Option<(Region, &'a [Value])>,
    known: FxHashMap<Op, Option<Role>>,
    steps: usize,
}

impl<'a> Roles<'a> {
    pub(super) fn at(ir: &'a Ir, op: Op) -> Self {
        Self::within(
            ir,
            op.parent_region(ir).and_then(|region| scope_of(ir, region)),
        )
    }

    fn within(ir: &'a Ir, scope: Option<Region>) -> Self {
        Self {
            ir,
            scope,
            inlined: None,
            known: FxHashMap::default(),
            steps: 0,
        }
    }

    /// The role of `value`, if that can be told.
    pub(super) fn of(&mut self, value: Value) -> Option<Role> {
        self.steps = 0;
        self.role(value)
    }

    fn role(&mut self, value: Value) -> Option<Role> {
        let (ir, value) = (self.ir, self.resolve(value));
        if value.ty(ir) != Type::INDEX {
            return Some(Role::Neither);
        }
        if self.is_invariant(value) {
            return Some(Role::Symbol);
        }
        match value.definition(ir) {
            Definition::Argument(block) => {
                let counts = |op: Op| {
                    op.is::<AffineParallelOp>(ir)
                        || op.is::<AffineForOp>(ir) && value.index(ir) == 0
                };
                match block.parent(ir) {
                    Some(op) if counts(op) => Some(Role::Dimension),
                    _ => Some(Role::Neither),
                }
            }
            Definition::Result(op) if op.has(ir, OpFlag::ConstantLike) => Some(Role::Symbol),
            Definition::Result(op) => {
                if let Some(&role) = self.known.get(&op) {
                    return role;
                }
                self.steps += 1;
                if self.steps > REACH {
                    return None;
                }
                let role = self.role_of_results(op);
                self.known.insert(op, role);
                role
            }
        }
    }

    fn role_of_results(&mut self, op: Op) -> Option<Role> {
        let ir = self.ir;
        if let &[shaped, dimension] = op.operands(ir)
            && op.is::<memref::DimLike>(ir)
        {
            return self.role_of_size(shaped, dimension);
        }
        let is_affine = op.is::<AffineIndexOp>(ir);
        // MLIR counts an affine division as pure, though it may trap.
        let divides =
            || op.is_effect_free(ir) && op.walk(ir).any(|inner| may_divide_by_zero(ir, inner));
        if !is_affine && !op.is_pure(ir) && !divides() {
            return Some(Role::Neither);
        }
        // MLIR judges an op with regions by its operands alone, though what it yields may vary.
        let mut least = op.regions(ir).is_empty().then_some(Role::Symbol);
        for &operand in op.operands(ir) {
            match self.role(operand) {
                Some(Role::Neither) => return Some(Role::Neither),
                Some(Role::Dimension) if !is_affine => return Some(Role::Neither),
                role => least = least.min(role),
            }
        }
        least
    }

    /// The role of the size of `shaped` along `dimension`.
    fn role_of_size(&mut self, shaped: Value, dimension: Value) -> Option<Role> {
        let ir = self.ir;
        let mut shaped = self.resolve(shaped);
        if self.is_top_level(shaped) {
            // MLIR accepts any dimension here, even one that varies.
            return self.role(dimension).filter(|&role| role == Role::Symbol);
        }
        let is_ranked = |value: &Value| value.ty(ir).rank(ir).is_some();
        for _ in 0..REACH {
            let source = shaped
                .defined_by::<memref::CastOp>(ir)
                .map(|cast| cast.source(ir));
            let Some(source) = source.filter(is_ranked) else {
                break;
            };
            shaped = source;
        }
        let dimension = dimension
            .constant(ir)
            .and_then(|attr| usize::try_from(attr.as_i64(ir)?).ok());
        let found = dimension
            .zip(shaped.ty(ir).shape(ir))
            .zip(dynamic_sizes(ir, shaped));
        let Some(((dimension, shape), sizes)) = found else {
            return Some(Role::Neither);
        };
        let size = match shape.get(dimension) {
            Some(&DYNAMIC) => sizes.get(
                shape[..dimension]
                    .iter()
                    .filter(|&&size| size == DYNAMIC)
                    .count(),
            ),
            Some(_) => return Some(Role::Symbol),
            None => None,
        };
        match size.map_or(Some(Role::Neither), |&size| self.role(size))? {
            Role::Symbol => Some(Role::Symbol),
            _ => Some(Role::Neither),
        }
    }

    /// What stands for `value` once the function is inlined.
    fn resolve(&self, value: Value) -> Value {
        match (self.inlined, value.definition(self.ir)) {
            (Some((body, arguments)), Definition::Argument(block))
                if body.entry(self.ir) == Some(block) =>
            {
                arguments
                    .get(value.index(self.ir))
                    .copied()
                    .unwrap_or(value)
            }
            _ => value,
        }
    }

    /// Whether `value` is defined at the top level of the scope, or outside it.
    fn is_invariant(&self, value: Value) -> bool {
        let (ir, home) = (self.ir, value.region(self.ir));
        let outer = |region: &Region| {
            region
                .parent(ir)
                .filter(|op| !op.has(ir, OpFlag::IsolatedFromAbove))?
                .parent_region(ir)
        };
        std::iter::successors(self.scope, outer).any(|region| Some(region) == home)
    }

    /// Whether `value` is defined at the top level of any scope.
    fn is_top_level(&self, value: Value) -> bool {
        let is_inlined = |region| self.inlined.is_some_and(|(body, _)| body == region);
        value
            .region(self.ir)
            .is_some_and(|region| is_scope(self.ir, region) && !is_inlined(region))
    }
}

/// The sizes that the op which makes `memref` takes as operands, if it is one that takes them.
fn dynamic_sizes(ir: &Ir, memref: Value) -> Option<&[Value]> {
    let op = memref.defining_op(ir)?;
    (op.cast::<memref::AllocOp>(ir)
        .map(|op| op.dynamic_sizes(ir)))
    .or_else(|| op.cast::<memref::ViewOp>(ir).map(|op| op.sizes(ir)))
    .or_else(|| op.cast::<memref::SubViewOp>(ir).map(|op| op.sizes(ir)))
}

fn is_scope(ir: &Ir, region: Region) -> bool {
    region
        .parent(ir)
        .is_some_and(|op| op.has(ir, OpFlag::AffineScope))
}

fn scope_of(ir: &Ir, region: Region) -> Option<Region> {
    region.ancestors(ir).find(|&region| is_scope(ir, region))
}

/// An op that is declared with `AffineMaps`.
#[derive(Clone, Copy)]
pub(super) struct MapUser(Op);

impl OpView for MapUser {
    fn cast(_: &Ir, op: Op) -> Option<Self> {
        Some(Self(op))
    }

    fn op(self) -> Op {
        self.0
    }
}

impl ConditionallyInlinableImpl for MapUser {
    fn is_inlinable_at(self, ir: &Ir, call: Op) -> bool {
        let op = self.0;
        if call
            .parent_region(ir)
            .is_some_and(|region| is_scope(ir, region))
        {
            return true;
        }
        let body = op
            .enclosing::<CallableOpInterface>(ir)
            .and_then(|function| function.callable_region(ir));
        let Some((body, site)) = body.zip(call.cast::<CallOpInterface>(ir)) else {
            return false;
        };
        let arguments = site.call_arguments(ir);
        let mut roles = Roles {
            inlined: Some((body, &arguments)),
            ..Roles::at(ir, call)
        };
        // `affine.apply` takes any index, but for a mere dimension in the place of a symbol.
        let is_lenient = op.is::<AffineApplyOp>(ir);
        slots::of(ir, op).iter().all(|slot| {
            let (dims, symbols) = slot
                .operands(ir, op)
                .split_at(slot.map.dim_count() as usize);
            (is_lenient
                || dims
                    .iter()
                    .all(|&dim| roles.of(dim) >= Some(Role::Dimension)))
                && symbols.iter().all(|&symbol| match roles.of(symbol) {
                    Some(Role::Symbol) => true,
                    Some(Role::Neither) => is_lenient,
                    Some(Role::Dimension) | None => false,
                })
        })
    }
}
