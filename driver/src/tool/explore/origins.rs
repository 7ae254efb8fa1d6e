//! Which lines of the source a location comes from.

use std::collections::HashMap;

use serde_json::{Value as Json, json};
use toy_ir::{Attr, Context, Ir, Location, LocationKind, Op, Source};

use super::listing::Listing;

/// An index into [`Origins`].
pub(super) type Origin = usize;

/// Each entry is a line's number, or a list of earlier entries. So a deep stack of inlined calls
/// takes one entry for each call.
pub(super) struct Origins {
    entries: Vec<Json>,
    known: HashMap<Location, Origin>,
    lines: HashMap<u32, Origin>,
    /// The name of the source in locations. Bytecode has no lines for them to name.
    file: Option<Attr>,
}

impl Origins {
    pub(super) const NOWHERE: Origin = 0;

    pub(super) fn new(context: &Context, source: &Source) -> Self {
        Self {
            entries: vec![json!([])],
            known: HashMap::new(),
            lines: HashMap::new(),
            file: (!source.is_bytecode()).then(|| Attr::string(context, source.name())),
        }
    }

    /// Lets each location that leads to no line, such as one in another file, stand for the lines
    /// of `text` on which ops have it. Other files are never opened: the page may be passed on.
    pub(super) fn adopt_written(&mut self, ir: &Ir, root: Op, text: &Source) {
        let mut is_foreign = |op: Op| {
            let location = op.location(ir);
            location != Location::UNKNOWN && self.of(ir, location) == Self::NOWHERE
        };
        // The outermost op may be a module that is not written.
        if !root.walk(ir).skip(1).any(&mut is_foreign) {
            return;
        }
        let mut spans = Listing::new(ir, root, text).spans;
        spans.retain(|span| span.0 != root && is_foreign(span.0));
        let mut written: Vec<(Location, Vec<Origin>)> = Vec::new();
        let mut places = HashMap::new();
        for (op, span) in spans {
            let place = *places.entry(op.location(ir)).or_insert_with(|| {
                written.push((op.location(ir), Vec::new()));
                written.len() - 1
            });
            let line = self.line(text.first_line() + span.start as u32);
            written[place].1.push(line);
        }
        for (location, lines) in written {
            let origin = self.union(lines);
            self.known.insert(location, origin);
        }
    }

    pub(super) fn of(&mut self, context: &Context, location: Location) -> Origin {
        if let Some(&origin) = self.known.get(&location) {
            return origin;
        }
        let parts = match location.kind(context) {
            LocationKind::File { file, line, .. } | LocationKind::Range { file, line, .. }
                if Some(file) == self.file && line > 0 =>
            {
                return self.line(line);
            }
            LocationKind::Name { child, .. } => vec![child],
            LocationKind::CallSite { callee, caller } => vec![callee, caller],
            LocationKind::Fused { locations, .. } => locations.to_vec(),
            _ => return Self::NOWHERE,
        };
        let parts = parts.into_iter().map(|it| self.of(context, it)).collect();
        let origin = self.union(parts);
        self.known.insert(location, origin);
        origin
    }

    pub(super) fn union(&mut self, mut parts: Vec<Origin>) -> Origin {
        parts.retain(|&part| part != Self::NOWHERE);
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            [] => Self::NOWHERE,
            [only] => only,
            _ => {
                self.entries.push(json!(parts));
                self.entries.len() - 1
            }
        }
    }

    pub(super) fn into_json(self) -> Json {
        self.entries.into()
    }

    fn line(&mut self, line: u32) -> Origin {
        *self.lines.entry(line).or_insert_with(|| {
            self.entries.push(json!(line));
            self.entries.len() - 1
        })
    }
}
