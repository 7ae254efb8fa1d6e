//! The casts that keep the IR well typed during a conversion, and their removal at its end.

use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::{Builder, InsertPoint, Ir, Op, Type, Value, Values};

use super::TypeConverter;
use crate::id_set::IdSet;

/// How many casts in a row are looked through. A graph region allows a cycle of them.
const MAX_CHAIN: usize = 8;

/// The casts that a conversion has made.
#[derive(Default)]
pub(super) struct Casts(Vec<Op>);

impl Casts {
    pub(super) fn build(&mut self, builder: &mut Builder, values: &[Value], types: &[Type]) -> Op {
        let cast = *UnrealizedConversionCastOp::create(builder, types, values);
        self.0.push(cast);
        cast
    }

    /// A cast of one value, right where that is defined.
    pub(super) fn after_definition(&mut self, ir: &mut Ir, value: Value, types: &[Type]) -> Op {
        let (point, location) = (InsertPoint::after_value(ir, value), value.location(ir));
        self.build(Builder::new(ir).at(point).locate(location), &[value], types)
    }

    /// Bypasses the casts that lead back to where they started, erases the unused ones, and
    /// materializes the rest.
    pub(super) fn finish(&mut self, ir: &mut Ir, types: &TypeConverter) {
        let mut casts = std::mem::take(&mut self.0);
        casts.retain(|cast| cast.is_live(ir));
        casts.iter().for_each(|&cast| bypass(ir, cast));
        let mut made = IdSet::default();
        casts.iter().for_each(|cast| _ = made.insert(cast.id()));
        let mut pending = casts.clone();
        while let Some(cast) = pending.pop() {
            if cast.is_live(ir) && !cast.is_used(ir) {
                let sources = cast.operands(ir).iter().filter_map(|it| it.defining_op(ir));
                pending.extend(sources.filter(|source| made.contains(source.id())));
                ir.erase_op(cast);
            }
        }
        if types.materializations().next().is_some() {
            casts.retain(|cast| cast.is_live(ir));
            casts
                .into_iter()
                .for_each(|cast| materialize(ir, cast, types));
        }
    }
}

/// What `values` are a cast of, if they are all the results of one.
pub(super) fn sources_of<'a>(ir: &'a Ir, values: &[Value]) -> Option<&'a [Value]> {
    let cast = values
        .first()?
        .defined_by::<UnrealizedConversionCastOp>(ir)?;
    cast.results(ir)
        .eq(values.iter().copied())
        .then(|| cast.operands(ir))
}

pub(super) fn have_types(ir: &Ir, values: &[Value], types: impl IntoIterator<Item = Type>) -> bool {
    values.iter().map(|value| value.ty(ir)).eq(types)
}

fn bypass(ir: &mut Ir, cast: Op) {
    let chain = std::iter::successors(Some(cast.operands(ir)), |values| sources_of(ir, values));
    let fits = |values: &&[Value]| have_types(ir, values, cast.results(ir).map(|it| it.ty(ir)));
    if let Some(sources) = chain.take(MAX_CHAIN).find(fits).map(Values::from_slice) {
        for (result, source) in cast.results(ir).zip(sources) {
            ir.replace_all_uses(result, source);
        }
    }
}

fn materialize(ir: &mut Ir, cast: Op, types: &TypeConverter) {
    let (inputs, wanted) = (Values::from(cast.operands(ir)), cast.result_types(ir));
    let builder = &mut Builder::before(ir, cast);
    if let Some(values) = types
        .materializations()
        .find_map(|build| build(builder, &inputs, &wanted))
    {
        builder.replace_op(cast, values);
    }
}
