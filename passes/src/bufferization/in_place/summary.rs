//! What a function's callers are told of its buffers.

use toy_ir::Value;
use toy_opdefs::bufferization::TensorUse;

use super::{Analysis, Summary, is_tensor};

impl Analysis<'_> {
    pub(super) fn summary(&mut self, arguments: &[Value]) -> Summary {
        let (ir, returns) = (self.ir, std::mem::take(&mut self.returns));
        let results = returns.first().map_or(&[][..], |first| first.operands(ir));
        let tensors = |values: &'_ [Value]| {
            values
                .iter()
                .copied()
                .filter(|&it| is_tensor(ir, it))
                .collect::<Vec<_>>()
        };
        for other in returns.iter().skip(1) {
            std::iter::zip(tensors(results), tensors(other.operands(ir)))
                .for_each(|(first, other)| self.join(first, other));
        }
        let mut summary = Summary::default();
        for &argument in arguments {
            let mut used = TensorUse::default();
            used.reads = self.liveness.reads.contains_key(&argument);
            (used.writes, used.escapes) = (
                self.class(argument).is_written,
                self.class(argument).escapes,
            );
            summary.arguments.push(used);
        }
        summary.is_writable = results
            .iter()
            .map(|&result| !self.class(result).is_read_only && !self.class(result).escapes)
            .collect();
        // Where a buffer went that a loop or a block took over is not followed.
        let taken: Vec<Value> = tensors(arguments)
            .into_iter()
            .filter(|&it| self.class(it).is_given_away)
            .collect();
        if let Some(&first) = taken.first() {
            taken
                .iter()
                .chain(&tensors(results))
                .for_each(|&value| self.join(first, value));
        }
        summary.classes = arguments
            .iter()
            .chain(results)
            .map(|&value| self.class_of(value))
            .collect();
        summary
    }
}
