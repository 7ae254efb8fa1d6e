//! `canonicalize`: the greedy driver with every dialect's canonicalizations.

use toy_ir::{Context, Diagnostic, Ir, Op, Result};

use super::Canonicalizer;
use crate::{GreedyOptions, Pass, PassRun, Patterns, RegionSimplification, apply_greedily};

impl Pass for Canonicalizer {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let options = self
            .options()
            .map_err(|message| Diagnostic::error(op.location(ir), message))?;
        let patterns = run.prepared(|| self.patterns(ir));
        if !apply_greedily(ir, op, patterns, options, run.tracer())? && self.test_convergence {
            return Err(op.error(
                ir,
                "did not reach a fixed point within the limits of 'canonicalize'",
            ));
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        self.options().map(drop)
    }
}

impl Canonicalizer {
    fn options(&self) -> Result<GreedyOptions, String> {
        let regions = match self.region_simplify.as_str() {
            "disabled" => RegionSimplification::Disabled,
            "normal" => RegionSimplification::Normal,
            "aggressive" => RegionSimplification::Aggressive,
            other => {
                return Err(format!(
                    "region-simplify is 'disabled', 'normal' or 'aggressive', not '{other}'"
                ));
            }
        };
        Ok(GreedyOptions {
            top_down: self.top_down,
            regions,
            max_iterations: self.max_iterations.try_into().ok(),
            max_rewrites: self.max_num_rewrites.try_into().ok(),
        })
    }

    fn patterns(&self, context: &Context) -> Patterns {
        let mut patterns = Patterns::canonicalizations(context);
        let is_in = |names: &[String], name: &str| names.iter().any(|listed| listed == name);
        patterns.retain(|name| {
            !is_in(&self.disable_patterns, name)
                && (self.enable_patterns.is_empty() || is_in(&self.enable_patterns, name))
        });
        patterns
    }
}
