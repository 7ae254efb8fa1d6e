//! Nests that hold only affine loops, affine accesses and ops without effects, and which of their
//! loops are parallel.

use toy_ir::affine::{AffineExpr, AffineKind, AffineOperator};
use toy_ir::{Ir, Op, Type, Value};
use toy_opdefs::affine::{
    AffineAccessOpInterface, AffineForOp, AffineLoadOp, AffineStoreOp, AffineValueMap,
    AffineVectorLoadOp, AffineVectorStoreOp, Intervals,
};
use toy_opdefs::memref::SubViewOp;

use crate::affine::band::Band;
use crate::analysis::{AffineAccess, AliasAnalysis, Buffer, Dependence, Side};

/// A larger nest is left alone, and so are the loops further around an op. That keeps the passes linear.
const MAX_OPS: usize = 400;
const MAX_ACCESSES: usize = 64;
const MAX_DEPTH: usize = 8;

pub(super) struct Nest {
    /// Each loop comes before those within it.
    pub(super) loops: Vec<AffineForOp>,
    /// Their memrefs are defined outside. So is each operand of their subscripts, unless it counts a loop.
    pub(super) accesses: Vec<Access>,
}

/// A load or a store of one element, or of several along the last dimension.
pub(super) struct Access {
    pub(super) op: AffineAccessOpInterface,
    pub(super) memref: Value,
    pub(super) writes: bool,
    /// With the `affine.apply` ops that feed them taken in.
    pub(super) subscripts: AffineValueMap,
    buffer: Buffer,
    lanes: i64,
}

impl Nest {
    pub(super) fn of(ir: &Ir, aliases: &mut AliasAnalysis, root: AffineForOp) -> Option<Self> {
        root.walk(ir).nth(MAX_OPS).is_none().then_some(())?;
        let (mut loops, mut accesses) = (Vec::new(), Vec::new());
        for op in root.walk(ir) {
            if let Some(counted) = op.cast::<AffineForOp>(ir) {
                let bounds = [counted.lower_bound_map(ir), counted.upper_bound_map(ir)];
                let mut bounds = bounds.iter().flat_map(|map| map.results());
                (counted.step(ir) > 0 && bounds.all(AffineExpr::is_pure_affine)).then_some(())?;
                loops.push(counted);
            } else if let Some(access) = Access::of(ir, aliases, op) {
                let is_known = |&value: &Value| {
                    !root.defines_inside(ir, value)
                        || AffineForOp::of_induction_variable(ir, value).is_some()
                };
                let operands = &access.subscripts.operands;
                (is_known(&access.memref) && operands.iter().all(is_known)).then_some(())?;
                accesses.push(access);
            } else if !op.regions(ir).is_empty() || !op.is_effect_free(ir) {
                return None;
            }
        }
        (accesses.len() <= MAX_ACCESSES).then_some(Self { loops, accesses })
    }

    /// Whether, in one run of the nest, no element that is written is touched at two positions of
    /// this loop, which is around all accesses. It may then be split, and moved past any other.
    pub(super) fn is_parallel(&self, ir: &Ir, counted: AffineForOp) -> bool {
        let mut writes = self.accesses.iter().filter(|it| it.writes);
        counted.inits(ir).is_empty()
            && writes.all(|write| {
                let mut rivals = self.accesses.iter().filter(|it| it.may_alias(ir, write));
                rivals.all(|rival| self.meet_in_step(ir, counted, [write, rival]))
            })
    }

    /// Whether the two touch the same element only at the same position of the loop.
    fn meet_in_step(&self, ir: &Ir, counted: AffineForOp, [first, second]: [&Access; 2]) -> bool {
        let variable = counted.induction_variable(ir);
        // Most often, a subscript that both share tells the position.
        let tells = |(dim, &distance): (usize, &Option<i64>)| {
            let stride = |it: &AffineForOp| first.stride(dim, it.induction_variable(ir));
            let advance = stride(&counted).and_then(|it| it.checked_mul(counted.step(ir)));
            let mut others = self.loops.iter().filter(|it| ***it != *counted);
            distance == Some(0)
                && advance.is_some_and(|it| it.unsigned_abs() >= first.extent(second, dim))
                && others.all(|other| stride(other) == Some(0))
        };
        first.distances(ir, second).iter().enumerate().any(tells) || {
            let [Some(first), Some(second)] =
                [first, second].map(|it| AffineAccess::of(ir, *it.op))
            else {
                return false;
            };
            let dependence = Dependence::new(ir, [first, second], [Some(*self.loops[0]); 2]);
            [Side::First, Side::Second].iter().all(|&side| {
                !dependence
                    .where_greater(side, variable, variable)
                    .is_feasible()
            })
        }
    }

    /// Whether the nest may write to what the load reads.
    pub(super) fn may_write(&self, ir: &Ir, load: &Access) -> bool {
        (self.accesses.iter()).any(|it| it.writes && it.may_alias(ir, load))
    }

    /// Whether the inner loops run alike in each iteration of the outermost.
    pub(super) fn has_uniform_bounds(&self, ir: &Ir) -> bool {
        let is_uniform = |&bound: &Value| {
            !self.loops[0].defines_inside(ir, bound)
                || (self.loops[1..].iter()).any(|it| it.induction_variable(ir) == bound)
        };
        (self.loops.iter()).all(|&it| bound_operands(ir, it).all(is_uniform))
    }
}

impl Access {
    pub(super) fn of(ir: &Ir, aliases: &mut AliasAnalysis, op: Op) -> Option<Self> {
        let access = op.cast::<AffineAccessOpInterface>(ir)?;
        let memref = access.memref(ir);
        let lanes = if op.is::<AffineLoadOp>(ir) || op.is::<AffineStoreOp>(ir) {
            1
        } else {
            let ty = access.value(ir).ty(ir);
            let is_row = (op.is::<AffineVectorLoadOp>(ir) || op.is::<AffineVectorStoreOp>(ir))
                && ty.rank(ir) == Some(1)
                && !ty.is_scalable(ir)
                && memref.ty(ir).rank(ir) > Some(0)
                && ty.element_type(ir) == memref.ty(ir).element_type(ir);
            ty.element_count(ir).filter(|_| is_row)?
        };
        let mut subscripts = AffineValueMap::new(access.map(ir).clone(), access.map_operands(ir));
        subscripts.compose(ir);
        // Terms may have cancelled out.
        subscripts.canonicalize(ir);
        // Taking a sum into a quotient may have changed what an overflow does.
        let mut intervals = Intervals::new(ir);
        for subscript in subscripts.map.results() {
            let mut operands = subscripts.operands.iter();
            if operands.any(|&it| coefficient(&subscripts, subscript, it).is_none()) {
                intervals.of_expr(subscript, &subscripts);
            }
        }
        (!intervals.may_divide_overflow).then(|| Self {
            op: access,
            memref,
            writes: access.is_write(ir),
            subscripts,
            buffer: aliases.buffer(ir, memref),
            lanes,
        })
    }

    pub(super) fn rank(&self) -> usize {
        self.subscripts.map.results().len()
    }

    pub(super) fn uses(&self, ir: &Ir, counted: AffineForOp) -> bool {
        (self.subscripts.operands).contains(&counted.induction_variable(ir))
    }

    /// How far a subscript moves when `variable` grows by one, if that is always the same.
    pub(super) fn stride(&self, dim: usize, variable: Value) -> Option<i64> {
        coefficient(
            &self.subscripts,
            &self.subscripts.map.results()[dim],
            variable,
        )
    }

    /// Whether it moves to the next element in memory when the loop's variable grows by one.
    pub(super) fn is_contiguous(&self, ir: &Ir, counted: AffineForOp) -> bool {
        let (variable, layout) = (
            counted.induction_variable(ir),
            self.memref.ty(ir).strides_and_offset(ir),
        );
        layout.is_some_and(|(strides, _)| strides.last() == Some(&1))
            && (0..self.rank())
                .all(|dim| self.stride(dim, variable) == Some((dim + 1 == self.rank()).into()))
    }

    /// Whether their memrefs, as they are during one run of the nest, may overlap.
    pub(super) fn may_alias(&self, ir: &Ir, other: &Self) -> bool {
        self.buffer.may_alias(other.buffer)
            && !self.buffer.is_newer_than(ir, other.memref)
            && !other.buffer.is_newer_than(ir, self.memref)
    }

    /// Whether they touch just the same elements of one memref.
    pub(super) fn coincides(&self, ir: &Ir, other: &Self) -> bool {
        self.memref == other.memref
            && self.op.value(ir).ty(ir) == other.op.value(ir).ty(ir)
            && self.subscripts == other.subscripts
    }

    /// Whether they have no element in common, because some subscripts are a constant apart.
    pub(super) fn is_apart(&self, ir: &Ir, other: &Self) -> bool {
        let mut distances = self.distances(ir, other).into_iter().enumerate();
        distances.any(|(dim, it)| it.is_some_and(|it| it.unsigned_abs() >= self.extent(other, dim)))
    }

    /// The most elements that either spans in a dimension.
    fn extent(&self, other: &Self, dim: usize) -> u64 {
        let is_last = dim + 1 == self.rank();
        (if is_last {
            self.lanes.max(other.lanes)
        } else {
            1
        }) as u64
    }

    /// The difference of each pair of subscripts, where that is constant. There are none unless both
    /// go through one memref in which different subscripts are different elements.
    fn distances(&self, ir: &Ir, other: &Self) -> Vec<Option<i64>> {
        if self.memref != other.memref || !has_distinct_elements(ir, self.memref) {
            return Vec::new();
        }
        let mut both = self.subscripts.joined(&other.subscripts);
        both.canonicalize(ir);
        let (ours, theirs) = both.map.results().split_at(self.rank());
        std::iter::zip(ours, theirs)
            .map(|(ours, theirs)| (ours - theirs).simplify().as_constant())
            .collect()
    }
}

/// Whether it is row-major, or a slice of such a memref in which no step is zero.
fn has_distinct_elements(ir: &Ir, memref: Value) -> bool {
    let source = |view: &Value| {
        let slice = view.defined_by::<SubViewOp>(ir)?;
        let advances = slice.static_strides(ir).iter().all(|&step| step > 0);
        advances.then(|| slice.source(ir))
    };
    let mut memrefs = std::iter::successors(Some(memref), source).take(MAX_DEPTH);
    memrefs.any(|it| it.ty(ir).has_identity_layout(ir))
}

fn coefficient(applied: &AffineValueMap, expr: &AffineExpr, value: Value) -> Option<i64> {
    let AffineKind::Binary(operator, left, right) = expr.kind() else {
        let operand = expr.as_variable().map(|it| applied.operand(it));
        return Some((operand == Some(value)).into());
    };
    let [first, second] = [left, right].map(|side| coefficient(applied, side, value));
    match (operator, first?, second?) {
        (_, 0, 0) => Some(0),
        (AffineOperator::Add, first, second) => first.checked_add(second),
        (AffineOperator::Mul, first, 0) => first.checked_mul(right.as_constant()?),
        _ => None,
    }
}

pub(super) fn bound_operands(ir: &Ir, counted: AffineForOp) -> impl Iterator<Item = &Value> {
    (counted.lower_bound_operands(ir).iter()).chain(counted.upper_bound_operands(ir))
}

/// The width of a number that fills a lane of a register, and as many bits in memory.
pub(super) fn lane_bits(ir: &Ir, ty: Type) -> Option<u32> {
    let is_plain = ty.is_signless_integer(ir) || [Type::INDEX, Type::F32, Type::F64].contains(&ty);
    let bits = if ty == Type::INDEX {
        64
    } else {
        ty.bit_width(ir)?
    };
    (is_plain && [8, 16, 32, 64].contains(&bits)).then_some(bits)
}

/// Whether it starts at 0 and goes in steps of 1.
pub(super) fn counts_from_zero(ir: &Ir, counted: AffineForOp) -> bool {
    counted.lower_bound_map(ir).as_constant() == Some(0) && counted.step(ir) == 1
}

/// For a loop that runs within a tile, as `0 to min(size, what is left)`, the size and the other bound.
pub(super) fn tile_bounds(ir: &Ir, counted: AffineForOp) -> Option<(u64, &AffineExpr)> {
    let [size, left] = counted.upper_bound_map(ir).results() else {
        return None;
    };
    let size = size.as_constant()?.try_into().ok()?;
    (counts_from_zero(ir, counted) && left.as_constant().is_none()).then_some((size, left))
}

/// The most iterations that the loop can have, if its bounds tell.
pub(super) fn max_trip_count(ir: &Ir, counted: AffineForOp) -> Option<u64> {
    let size = tile_bounds(ir, counted).map(|it| it.0);
    counted.constant_trip_count(ir).or(size)
}

/// How often the innermost of these loops runs. One whose bounds do not tell counts as long.
pub(super) fn iterations(ir: &Ir, loops: &[AffineForOp]) -> u64 {
    let counts = loops.iter().map(|&it| max_trip_count(ir, it));
    counts.fold(1, |all, count| all.saturating_mul(count.unwrap_or(1 << 20)))
}

/// The affine loops that hold no other.
pub(super) fn innermost_loops(ir: &Ir, root: Op) -> Vec<AffineForOp> {
    let is_innermost = |it: &AffineForOp| !it.body(ir).walk(ir).any(|op| op.is::<AffineForOp>(ir));
    let loops = root.walk(ir).filter_map(|op| op.cast(ir));
    loops.filter(is_innermost).collect()
}

/// The loop, and the affine loops that are directly around it, from the inside out.
pub(super) fn outwards(ir: &Ir, counted: AffineForOp) -> Vec<AffineForOp> {
    let loops = counted.ancestors(ir).map_while(|op| op.cast(ir));
    loops.take(MAX_DEPTH).collect()
}

/// The rectangular bands of several loops, none of which is part of another.
pub(super) fn bands(ir: &Ir, root: Op) -> Vec<Band> {
    let (mut bands, mut inner_loops) = (Vec::new(), 0);
    for op in root.walk(ir) {
        if inner_loops > 0 {
            inner_loops -= 1;
        } else if let Some(band) = Band::of(ir, op).filter(|it| it.loops.len() > 1)
            && band.is_rectangular(ir)
        {
            inner_loops = band.loops.len() - 1;
            bands.push(band);
        }
    }
    bands
}
