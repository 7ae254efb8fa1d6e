//! The verifiers, but for those of the DMA ops.

use toy_ir::{Block, DYNAMIC, Ir, Op, Result, Signedness, Type, Value, Verify, VerifyRegions};

use super::control::group_sizes;
use super::roles::{Role, Roles};
use super::*;
use crate::arith::AtomicRMWKind;
use crate::rules::{require, require_plain};

/// Checks that the first `dim_count` operands are dimensions, and the others symbols.
fn inputs(ir: &Ir, op: Op, dim_count: u32, operands: &[Value]) -> Result {
    let is_counter = |&operand: &Value| {
        operand.ty(ir) == Type::INDEX && AffineForOp::of_induction_variable(ir, operand).is_some()
    };
    if operands.len() <= dim_count as usize && operands.iter().all(is_counter) {
        return Ok(());
    }
    let mut roles = Roles::at(ir, op);
    operands
        .iter()
        .zip(0..)
        .try_for_each(|(&operand, position)| {
            let (needed, noun) = if position < dim_count {
                (Role::Dimension, "dimension id")
            } else {
                (Role::Symbol, "symbol")
            };
            let is_valid = roles.of(operand).is_none_or(|role| role >= needed);
            require(
                ir,
                op,
                is_valid,
                format_args!("operand cannot be used as a {noun}"),
            )
        })
}

/// Checks that each operand could be a dimension, wherever it stands.
pub(super) fn indices(ir: &Ir, op: Op, operands: &[Value], noun: &str) -> Result {
    let mut roles = Roles::at(ir, op);
    let are_valid = operands
        .iter()
        .all(|&operand| roles.of(operand) != Some(Role::Neither));
    require(
        ir,
        op,
        are_valid,
        format_args!("{noun} must be a valid dimension or symbol identifier"),
    )
}

const OPERAND_COUNT: &str = "operand count and affine map dimension and symbol count must match";

impl Verify for AffineApplyOp {
    fn verify(self, ir: &Ir) -> Result {
        let (map, operands) = (self.map(ir), self.map_operands(ir));
        require(
            ir,
            *self,
            operands.len() == map.input_count(),
            OPERAND_COUNT,
        )?;
        require(
            ir,
            *self,
            map.results().len() == 1,
            "mapping must produce one value",
        )?;
        let mut roles = Roles::at(ir, *self);
        let are_symbols = operands[map.dim_count() as usize..]
            .iter()
            .all(|&symbol| roles.of(symbol) != Some(Role::Dimension));
        require_plain(
            ir,
            *self,
            are_symbols,
            "dimensional operand cannot be used as a symbol",
        )
    }
}

pub(super) fn extremum(ir: &Ir, op: Op) -> Result {
    let map = slots::map_of(ir, op);
    require(
        ir,
        op,
        op.operands(ir).len() == map.input_count(),
        OPERAND_COUNT,
    )?;
    require(
        ir,
        op,
        !map.results().is_empty(),
        "affine map expect at least one result",
    )
}

/// The verifier of `AffineAccessOpInterface`.
pub fn verify_access(ir: &Ir, op: Op) -> Result {
    let Some(access) = op.cast::<AffineAccessOpInterface>(ir) else {
        return Ok(());
    };
    let suits_defaults = || {
        let memref = op.operands(ir).get(usize::from(op.results(ir).is_empty()));
        let map = op.attribute(ir, "map");
        memref.is_some_and(|it| it.ty(ir).is_memref(ir))
            && map.is_some_and(|it| it.as_affine_map(ir).is_some())
    };
    require(
        ir,
        op,
        suits_defaults() || op.kind(ir).has_own_methods(AffineAccessOpInterface::NAME),
        "is an affine access, so it needs an affine map 'map' and a memref, which follows any stored value",
    )?;
    let (memref, map, operands) = (access.memref(ir), access.map(ir), access.map_operands(ir));
    let fits = memref.ty(ir).rank(ir) == Some(map.results().len());
    require(
        ir,
        op,
        fits,
        "affine map num results must equal memref rank",
    )?;
    require(
        ir,
        op,
        operands.len() == map.input_count(),
        "expects as many subscripts as affine map inputs",
    )?;
    inputs(ir, op, map.dim_count(), operands)
}

pub(super) fn vector_access(ir: &Ir, op: Op) -> Result {
    let Some(access) = op.cast::<AffineAccessOpInterface>(ir) else {
        return Ok(());
    };
    let element = |value: Value| value.ty(ir).element_type(ir);
    let agree = element(access.memref(ir)) == element(access.value(ir));
    require(
        ir,
        op,
        agree,
        "requires memref and vector types of the same elemental type",
    )
}

impl Verify for AffinePrefetchOp {
    fn verify(self, ir: &Ir) -> Result {
        let fits = self.memref(ir).ty(ir).rank(ir) == Some(self.map(ir).results().len());
        require(
            ir,
            *self,
            fits,
            "affine.prefetch affine map num results must equal memref rank",
        )?;
        require(
            ir,
            *self,
            self.indices(ir).len() == self.map(ir).input_count(),
            "too few operands",
        )?;
        indices(ir, *self, self.indices(ir), "index")
    }
}

impl Verify for AffineForOp {
    fn verify(self, ir: &Ir) -> Result {
        let bounds = [
            (self.lower_bound_map(ir), self.lower_bound_operands(ir)),
            (self.upper_bound_map(ir), self.upper_bound_operands(ir)),
        ];
        require(
            ir,
            *self,
            bounds
                .iter()
                .all(|(map, operands)| operands.len() == map.input_count()),
            OPERAND_COUNT,
        )?;
        // MLIR's parser takes a step of 0, with which the loop would never end.
        require(
            ir,
            *self,
            self.step(ir) >= 0,
            "expected step to be representable as a positive signed integer",
        )
    }
}

impl VerifyRegions for AffineForOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (op, arguments) = (*self, self.body(ir).arguments(ir));
        let counts = arguments
            .first()
            .is_some_and(|variable| variable.ty(ir) == Type::INDEX);
        require(
            ir,
            op,
            counts,
            "expected body to have a single index argument for the induction variable",
        )?;
        let (lower, upper) = (self.lower_bound_map(ir), self.upper_bound_map(ir));
        inputs(ir, op, lower.dim_count(), self.lower_bound_operands(ir))?;
        inputs(ir, op, upper.dim_count(), self.upper_bound_operands(ir))?;
        require(
            ir,
            op,
            !lower.results().is_empty(),
            "expected lower bound map to have at least one result",
        )?;
        require(
            ir,
            op,
            !upper.results().is_empty(),
            "expected upper bound map to have at least one result",
        )
    }
}

impl Verify for AffineIfOp {
    fn verify(self, ir: &Ir) -> Result {
        let (set, operands) = (self.condition(ir), self.map_operands(ir));
        let message =
            "operand count and condition integer set dimension and symbol count must match";
        require(ir, *self, operands.len() == set.input_count(), message)?;
        inputs(ir, *self, set.dim_count(), operands)
    }
}

impl Verify for AffineParallelOp {
    fn verify(self, ir: &Ir) -> Result {
        let op = *self;
        parallel_counts(ir, self, self.body(ir))?;
        let reductions = self.reduction_kinds(ir);
        require(
            ir,
            op,
            reductions.len() == op.results(ir).len(),
            "a reduction must be specified for each output",
        )?;
        let suit = reductions
            .iter()
            .zip(op.result_types(ir))
            .all(|(&kind, ty)| can_reduce(ir, kind, ty));
        require(ir, op, suit, "result type cannot match reduction attribute")?;
        let maps = slots::of(ir, op);
        require(
            ir,
            op,
            maps.get(1)
                .is_some_and(|upper| upper.inputs.end == op.operands(ir).len()),
            OPERAND_COUNT,
        )?;
        maps.iter()
            .try_for_each(|slot| inputs(ir, op, slot.map.dim_count(), slot.operands(ir, op)))
    }
}

fn parallel_counts(ir: &Ir, op: AffineParallelOp, body: Block) -> Result {
    let (lower, upper) = (
        group_sizes(ir, op.lower_bounds_groups(ir)),
        group_sizes(ir, op.upper_bounds_groups(ir)),
    );
    let steps = op.steps(ir).as_array(ir).unwrap_or_default().len();
    let (variables, lowers, uppers) = (body.arguments(ir).len(), lower.len(), upper.len());
    let message = format_args!(
        "the number of region arguments ({variables}) and the number of map groups for lower ({lowers}) and upper bound \
         ({uppers}), and the number of steps ({steps}) must all match"
    );
    require(ir, *op, [variables, lowers, uppers] == [steps; 3], message)?;
    let are_indices = body.argument_types(ir).iter().all(|&ty| ty == Type::INDEX);
    require(
        ir,
        *op,
        are_indices,
        "expected the induction variables to be of index type",
    )?;
    let bounds: [(_, Vec<i64>, _); 2] = [
        ("lower", lower.collect(), op.lower_bounds_map(ir)),
        ("upper", upper.collect(), op.upper_bounds_map(ir)),
    ];
    for (side, groups, map) in bounds {
        require(
            ir,
            *op,
            groups.iter().all(|&size| size > 0),
            format_args!("expected {side} bound map to have at least one result"),
        )?;
        let total: i64 = groups.iter().sum();
        let message = format_args!("expected {side} bounds map to have {total} results");
        require(ir, *op, total == map.results().len() as i64, message)?;
    }
    Ok(())
}

fn can_reduce(ir: &Ir, kind: AtomicRMWKind, ty: Type) -> bool {
    use AtomicRMWKind::*;
    let signedness = ty.as_integer(ir).map(|(_, signedness)| signedness);
    match kind {
        Assign => true,
        Addf | Mulf | Maximumf | Minimumf => ty.is_float(ir),
        Addi | Muli | Andi | Ori => signedness.is_some(),
        Maxs | Mins => signedness == Some(Signedness::Signed),
        Maxu | Minu => signedness == Some(Signedness::Unsigned),
        _ => false,
    }
}

impl Verify for AffineYieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_affine = |op: &Op| {
            op.is::<AffineForOp>(ir) || op.is::<AffineIfOp>(ir) || op.is::<AffineParallelOp>(ir)
        };
        let Some(parent) = self.parent(ir).filter(is_affine) else {
            return Err(self.error(ir, "only terminates affine.if/for/parallel regions"));
        };
        let (yielded, results) = (self.operand_types(ir), parent.result_types(ir));
        let message = "parent of yield must have same number of results as the yield operands";
        require(ir, *self, yielded.len() == results.len(), message)?;
        require(
            ir,
            *self,
            yielded == results,
            "types mismatch between yield op and its parent",
        )
    }
}

fn basis(ir: &Ir, op: Op, sizes: &[i64], dynamic: &[Value]) -> Result {
    let agree = sizes.iter().filter(|&&size| size == DYNAMIC).count() == dynamic.len();
    let message = "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) \
                   -- this can only happen due to an incorrect fold/rewrite";
    require(ir, op, agree, message)
}

impl Verify for AffineDelinearizeIndexOp {
    fn verify(self, ir: &Ir) -> Result {
        let (sizes, digits) = (self.static_basis(ir), self.multi_index(ir).len());
        let message = "should return an index for each basis element and up to one extra index";
        require(
            ir,
            *self,
            digits == sizes.len() || digits == sizes.len() + 1,
            message,
        )?;
        basis(ir, *self, sizes, self.dynamic_basis(ir))?;
        let are_positive = sizes.iter().all(|&size| size > 0 || size == DYNAMIC);
        require(
            ir,
            *self,
            are_positive,
            "no basis element may be statically non-positive",
        )
    }
}

impl Verify for AffineLinearizeIndexOp {
    fn verify(self, ir: &Ir) -> Result {
        let (sizes, digits) = (self.static_basis(ir), self.multi_index(ir).len());
        let message = "should be passed a basis element for each index except possibly the first";
        require(
            ir,
            *self,
            digits == sizes.len() || digits == sizes.len() + 1,
            message,
        )?;
        basis(ir, *self, sizes, self.dynamic_basis(ir))
    }
}
