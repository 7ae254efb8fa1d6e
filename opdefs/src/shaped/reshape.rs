//! The simplifications that `collapse_shape` and `expand_shape` have on tensors and on memrefs alike.

use std::ops::Range;

use toy_ir::{Attr, Builder, Ir, Op, OpFoldResult, OpKind, OpState, Type, Value};

use super::groups::{compose, divide, groups, groups_attr, product, regroup};
use super::rewrite::maker;
use super::{Extents, Groups, count_dynamic, shape_of};

/// The kinds of a dialect's `collapse_shape` and `expand_shape`.
pub(crate) type Kinds = [OpKind; 2];

/// What one of those ops does.
pub(crate) struct Reshape {
    pub(crate) source: Value,
    pub(crate) groups: Groups,
    /// The sizes of the result, if it splits dimensions.
    pub(crate) sizes: Option<Extents>,
}

impl Reshape {
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let (&source, sizes) = op.operands(ir).split_first()?;
        let numbers = op
            .attribute(ir, "static_output_shape")
            .and_then(|it| it.as_i64_array(ir));
        Some(Self {
            source,
            groups: groups(ir, op.attribute(ir, "reassociation")?),
            sizes: numbers.map(|numbers| OpFoldResult::list(numbers, sizes)),
        })
    }

    /// What `op` does, and what the op that makes its operand does, if that is a reshape too.
    fn pair(ir: &Ir, op: Op, kinds: Kinds) -> Option<[Self; 2]> {
        let inner = maker(ir, op.operand(ir, 0)).filter(|it| kinds.contains(&it.kind(ir)))?;
        Some([Self::of(ir, op)?, Self::of(ir, inner)?])
    }

    /// Builds the op, unless it would leave each dimension as it is.
    pub(crate) fn build(self, builder: &mut Builder, kinds: Kinds, ty: Type) -> Value {
        if ty.rank(builder) == self.source.ty(builder).rank(builder) {
            return self.source;
        }
        let mut state = OpState::new(kinds[usize::from(self.sizes.is_some())], builder.location());
        state.operands.push(self.source);
        state.result_types.push(ty);
        state.set_attribute(builder, "reassociation", groups_attr(builder, &self.groups));
        if let Some((numbers, operands)) = self.sizes.map(|it| OpFoldResult::split(&it)) {
            state.operands.extend(operands);
            state.set_attribute(
                builder,
                "static_output_shape",
                Attr::i64_array(builder, &numbers),
            );
        }
        builder.create(state).result_at(builder, 0)
    }
}

/// The earlier value that `op` gives, if it changes nothing or undoes the reshape before it.
pub(crate) fn undone(ir: &Ir, op: Op, kinds: Kinds) -> Option<Value> {
    let (source, result) = (op.operand(ir, 0), op.result_at(ir, 0));
    if source.ty(ir) == result.ty(ir) {
        return Some(source);
    }
    let ([outer, inner], shape) = (Reshape::pair(ir, op, kinds)?, shape_of(ir, result));
    // Two unknown sizes with a known product need not be the same two.
    let is_determined = |dims: Range<usize>| count_dynamic(&shape[dims]) < 2;
    let undoes = is_determined(0..shape.len())
        || outer.groups == inner.groups
            && (outer.sizes.is_none() || outer.groups.into_iter().all(is_determined));
    (undoes && inner.source.ty(ir) == result.ty(ir)).then_some(inner.source)
}

/// The one reshape that does the work of `op` and of the reshape before it. It may build sizes.
pub(crate) fn joined(builder: &mut Builder, op: Op, kinds: Kinds) -> Option<Reshape> {
    let [outer, inner] = Reshape::pair(builder, op, kinds)?;
    let (first, last) = (inner.groups, outer.groups);
    let (groups, sizes) = match (inner.sizes, outer.sizes) {
        (None, None) => (compose(&last, &first), None),
        (Some(_), sizes @ Some(_)) => (compose(&first, &last), sizes),
        (Some(_), None) if first.len() >= last.len() => (divide(&last, &first)?, None),
        (Some(factors), None) => {
            let groups = divide(&first, &last)?;
            let sizes = last
                .into_iter()
                .map(|group| product(builder, &factors[group]));
            (groups, Some(sizes.collect()))
        }
        (None, sizes @ Some(_)) => {
            let [from, to] =
                [inner.source, op.result_at(builder, 0)].map(|it| shape_of(builder, it));
            match from.len().cmp(&to.len()) {
                std::cmp::Ordering::Greater => (regroup((from, first), (to, last))?, None),
                std::cmp::Ordering::Less => (regroup((to, last), (from, first))?, sizes),
                std::cmp::Ordering::Equal => return None,
            }
        }
    };
    Some(Reshape {
        source: inner.source,
        groups,
        sizes,
    })
}
