//! The passes whose declaration is all there is to them: a set of patterns, and how to apply it.

use toy_ir::decl::PassBody;
use toy_ir::{Context, Ir, Op, Result};

use super::{FnPass, Registry};
use crate::transforms::reconcile_casts;
use crate::{Conversion, GreedyOptions, Legality, Patterns, apply_greedily};

impl Registry {
    /// Adds each `GreedyPass`, `ConversionPass` and `LoweringPass` of the dialects that `context` knows.
    pub fn add_declared(&mut self, context: &Context) -> &mut Self {
        for decl in context.dialects().flat_map(|dialect| dialect.decl().passes) {
            match decl.body {
                PassBody::Code => continue,
                PassBody::Greedy(set) => self.add(FnPass::declared(decl, move |ir, op, run| {
                    let patterns = run.prepared(|| {
                        let mut patterns = Patterns::new();
                        patterns.add_declared(ir, ir.patterns(set));
                        patterns
                    });
                    apply_greedily(ir, op, patterns, GreedyOptions::default(), run.tracer())
                        .map(drop)
                })),
                PassBody::Conversion(set, illegal) => self
                    .add(FnPass::declared(decl, move |ir, op, run| {
                        run.prepared(|| conversion(ir, set, illegal)).apply(ir, op)
                    })),
            };
        }
        self
    }
}

/// The conversion by the patterns and the types of `set`, after which no op of `illegal` may remain.
pub(super) fn conversion(context: &Context, set: &'static str, illegal: &[&str]) -> Conversion {
    let mut conversion = Conversion::partial();
    for dialect in illegal.iter().filter_map(|name| context.dialect(name)) {
        conversion.mark_dialect(dialect, Legality::Illegal);
    }
    conversion.add_declared(context.patterns(set));
    if lowers_types(context, set) {
        let types = conversion.convert_structure().types();
        types.add(move |_, context, ty| context.lowered_type(ty, |it| it == set));
    }
    // A pattern may have taken apart a type that another pass lowers.
    conversion.then(|ir: &mut Ir, op: Op| -> Result {
        reconcile_casts(ir, op);
        Ok(())
    });
    conversion
}

pub(super) fn lowers_types(context: &Context, set: &str) -> bool {
    let mut lowerings = context.dialects().flat_map(|it| it.decl().type_lowerings);
    lowerings.any(|lowering| lowering.set == set)
}
