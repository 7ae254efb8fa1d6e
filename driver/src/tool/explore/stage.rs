//! What the page says about one pass of the pipeline, over all the ops that it ran on.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value as Json, json};
use toy_ir::decl::PassDecl;
use toy_ir::text::Parser;
use toy_ir::{AttrKind, Context, Severity, Source};

use super::origins::{Origin, Origins};

#[derive(Clone, Default)]
pub(super) struct Stage {
    /// None for the input, and for what happens after the last pass.
    pub(super) pass: Option<&'static PassDecl>,
    /// The anchors of the nested pipelines that the pass is in.
    pub(super) anchors: Vec<String>,
    pub(super) runs: usize,
    pub(super) time: Duration,
    /// By how much it changed the number of ops.
    pub(super) growth: isize,
    pub(super) changed: bool,
    /// The passes that this one ran, each once.
    pub(super) inner: Vec<&'static str>,
    messages: Vec<Json>,
    /// For each pattern and kind of op, where it applied.
    patterns: BTreeMap<String, Vec<Origin>>,
}

impl Stage {
    /// An error makes it a stage that failed.
    pub(super) fn add_message(&mut self, severity: Severity, text: &str, origin: Origin) {
        let is_error = severity == Severity::Error;
        self.messages
            .push(json!({ "text": text, "origin": origin, "isError": is_error }));
    }

    /// Counts the lines of `--trace-patterns`, such as `// folded 'arith.addi' at loc(...)`.
    pub(super) fn add_trace(&mut self, context: &Context, trace: &str, origins: &mut Origins) {
        for line in trace.lines() {
            let line = line.strip_prefix("// ").unwrap_or(line);
            let (what, place) = line.split_at(line.find(" at loc(").unwrap_or(line.len()));
            let place = Source::new("", place.trim_start_matches(" at "));
            let place = Parser::new(context, &place).attribute();
            let origin = match place.map(|place| place.kind(context)) {
                Ok(&AttrKind::Location(location)) => origins.of(context, location),
                _ => Origins::NOWHERE,
            };
            let places = self.patterns.entry(what.to_owned()).or_default();
            places.push(origin);
        }
    }

    pub(super) fn into_json(self, origins: &mut Origins) -> Json {
        let pattern = |(what, at): (String, Vec<_>)| json!([what, at.len(), origins.union(at)]);
        json!({
            "pass": self.pass.map(|pass| pass.argument),
            "summary": self.pass.map(|pass| pass.summary),
            "anchors": self.anchors,
            "runs": self.runs,
            "microseconds": self.time.as_micros() as u64,
            "growth": self.growth,
            "changed": self.changed,
            "inner": self.inner,
            "messages": self.messages,
            "patterns": Json::from_iter(self.patterns.into_iter().map(pattern)),
        })
    }
}
