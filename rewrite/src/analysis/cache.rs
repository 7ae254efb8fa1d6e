//! Analyses that the pass manager keeps from one pass to the next, for as long as they hold.

use std::any::Any;

use toy_ir::{Dominance, Ir, Op};

/// Facts about an op and what lies within it. A pass gets them from
/// [`PassRun::analysis`](crate::PassRun::analysis).
pub trait Analysis: Any {
    /// Works them out, or gets ready to do so when asked.
    fn compute(ir: &Ir, op: Op) -> Self;
}

impl Analysis for Dominance {
    fn compute(_: &Ir, _: Op) -> Self {
        Self::new()
    }
}

/// The analyses of the op that one pipeline runs on.
#[derive(Default)]
pub(crate) struct Cache {
    entries: Vec<Entry>,
}

struct Entry {
    op: Op,
    /// The revision of the IR of which it is true.
    revision: u64,
    analysis: Box<dyn Any>,
}

impl Cache {
    pub(crate) fn get<A: Analysis>(&mut self, ir: &Ir, op: Op) -> &mut A {
        self.entries
            .retain(|entry| entry.revision == ir.revision() || !entry.analysis.is::<A>());
        let known = self
            .entries
            .iter()
            .position(|entry| entry.op == op && entry.analysis.is::<A>());
        let index = known.unwrap_or(self.entries.len());
        self.entries.extend(known.is_none().then(|| Entry {
            op,
            revision: ir.revision(),
            analysis: Box::new(A::compute(ir, op)),
        }));
        self.entries[index]
            .analysis
            .downcast_mut()
            .expect("the entry was chosen by its type")
    }

    pub(crate) fn preserve<A: Analysis>(&mut self, ir: &Ir) {
        let kept = self
            .entries
            .iter_mut()
            .filter(|entry| entry.analysis.is::<A>());
        kept.for_each(|entry| entry.revision = ir.revision());
    }

    /// Forgets what no longer holds, so that no later pass can preserve it.
    pub(crate) fn invalidate(&mut self, ir: &Ir) {
        self.entries.retain(|entry| entry.revision == ir.revision());
    }
}
