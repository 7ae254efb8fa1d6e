//! The IR at every stage, as one list of lines, each with the stages that add and remove it.
//!
//! Erasing one op renumbers all the values after it, so lines hold no names: they refer to
//! symbols, which values and blocks keep from stage to stage. A symbol's number is stored as its
//! distance from an earlier symbol's, which renumbering leaves as it is. A stage therefore takes room
//! only for what its pass changed, and its diff shows nothing else.

use std::collections::HashMap;
use std::hash::Hash;

use serde_json::{Value as Json, json};
use toy_ir::{Ir, Op, OpFlag, Source};

use super::listing::{Line, Listing, Named};
use super::origins::{Origin, Origins};

/// The stage that removes a line that is never removed. The input's stage removes none.
const NEVER: usize = 0;

pub(super) struct History {
    /// The first is in no stage. The order of the text is that of [`Row::next`].
    rows: Vec<Row>,
    /// The first and the last row of each op that a pass can run on.
    spans: HashMap<Op, (usize, usize)>,
    symbols: Vec<Symbol>,
    /// For each stage, the symbols whose spelling it sets.
    spellings: Vec<Vec<(usize, Spelling)>>,
    /// The text of lines, as the pieces between their names.
    templates: Table<Vec<String>>,
    stems: Table<String>,
    /// The names and summaries of ops.
    kinds: Table<(&'static str, &'static str)>,
}

#[derive(Default)]
struct Row {
    content: Content,
    added: usize,
    removed: usize,
    next: Option<usize>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Content {
    /// It tells apart lines that look the same.
    op: Option<Op>,
    template: usize,
    /// Of the op that starts here.
    kind: Option<usize>,
    origin: Origin,
    /// Twice each symbol, plus one where it is defined.
    names: Vec<usize>,
}

struct Symbol {
    named: Named,
    spelling: Option<Spelling>,
}

/// A stem such as `%arg`, and maybe a number: `step` more than that of the symbol `base`, or than 0.
#[derive(Clone, Copy, PartialEq)]
struct Spelling {
    stem: usize,
    step: Option<i64>,
    base: Option<usize>,
}

impl History {
    pub(super) fn new(root: Op, stages: usize) -> Self {
        Self {
            rows: vec![Row::default()],
            spans: HashMap::from([(root, (0, 0))]),
            symbols: Vec::new(),
            spellings: vec![Vec::new(); stages],
            templates: Table::default(),
            stems: Table::default(),
            kinds: Table::default(),
        }
    }

    /// Records that `op` is `text` from `stage` on, and says whether that is a change. There is no
    /// answer for an op within invalid IR that did not read back.
    pub(super) fn record(
        &mut self,
        stage: usize,
        ir: &Ir,
        op: Op,
        text: &Source,
        origins: &mut Origins,
    ) -> Option<bool> {
        let (first, last) = *self.spans.get(&op)?;
        let next = |&row: &usize| self.rows[row].next.filter(|_| row != last);
        let mut old: Vec<_> = std::iter::successors(Some(first), next).collect();
        old.retain(|&row| self.rows[row].removed == NEVER);

        let listing = Listing::new(ir, op, text);
        let spelled = self.spellings[stage].len();
        let symbols = self.spell(stage, ir, &listing, text.bytes(), &old);
        let indent = "  ".repeat(op.ancestors(ir).count() - 1);
        let content = |line: &Line| {
            let (mut pieces, mut start) = (Vec::new(), line.range.start);
            let end = line.range.end..line.range.end;
            for gap in line.names.iter().map(|name| &name.range).chain([&end]) {
                pieces.push(String::from_utf8_lossy(&text.bytes()[start..gap.start]).into_owned());
                start = gap.end;
            }
            pieces[0].insert_str(0, &indent);
            let kind = (line.op.name(ir), line.op.kind(ir).decl().summary);
            let names = line.names.iter();
            Content {
                op: Some(line.op),
                template: self.templates.index(pieces),
                kind: line.starts_op.then(|| self.kinds.index(kind)),
                origin: origins.of(ir, line.op.location(ir)),
                names: names
                    .map(|name| 2 * symbols[&name.named] + usize::from(name.is_definition))
                    .collect(),
            }
        };
        let new = listing.lines.iter().map(content).collect();
        let rows = self.replace(stage, &old, new);
        for (op, span) in listing.spans {
            if !op.regions(ir).is_empty() || span.start == 0 {
                self.spans
                    .insert(op, (rows[span.start], rows[span.end - 1]));
            }
        }
        Some(rows != old || self.spellings[stage].len() > spelled)
    }

    /// Gives a symbol and a spelling to all that `listing` defines. `old` has the rows that it replaces.
    fn spell(
        &mut self,
        stage: usize,
        ir: &Ir,
        listing: &Listing,
        text: &[u8],
        old: &[usize],
    ) -> HashMap<Named, usize> {
        let names = old.iter().flat_map(|&row| &self.rows[row].content.names);
        let mut symbols: HashMap<_, _> = names
            .map(|name| (self.symbols[name / 2].named, name / 2))
            .collect();
        let mut latest = HashMap::new();
        for line in &listing.lines {
            let mut ancestors = line.op.ancestors(ir);
            let scope = ancestors.find(|op| op.has(ir, OpFlag::IsolatedFromAbove));
            let depth = line.op.ancestors(ir).count();
            for name in line.names.iter().filter(|name| name.is_definition) {
                let named = name.named;
                let symbol = *symbols.entry(named).or_insert_with(|| {
                    let spelling = None;
                    self.symbols.push(Symbol { named, spelling });
                    self.symbols.len() - 1
                });
                let name = String::from_utf8_lossy(&text[name.range.clone()]);
                let (stem, number) = split_number(&name);
                // One counter gives the suffixes of `%cst_0` and `%alloc_1`.
                let counter = (!stem.ends_with('_')).then(|| stem.to_owned());
                let base = number
                    .and_then(|number| latest.insert((scope, depth, counter), (symbol, number)));
                let spelling = Spelling {
                    stem: self.stems.index(stem.to_owned()),
                    step: number.map(|number| number - base.map_or(0, |base| base.1)),
                    base: base.map(|base| base.0),
                };
                if self.symbols[symbol].spelling.replace(spelling) != Some(spelling) {
                    self.spellings[stage].push((symbol, spelling));
                }
            }
        }
        symbols
    }

    /// Puts `new` in place of the rows `old`, keeping those that it can, and returns its rows.
    fn replace(&mut self, stage: usize, old: &[usize], new: Vec<Content>) -> Vec<usize> {
        let contents: Vec<_> = old.iter().map(|&row| &self.rows[row].content).collect();
        let mut kept = common_lines(&contents, &new);
        // A row can only be added after another.
        kept.retain(|&(from, to)| from > 0 || to == 0);
        let (mut rows, mut new) = (Vec::new(), new.into_iter());
        let (mut passed, mut previous) = (0, old[0]);
        for (from, to) in kept.into_iter().chain([(old.len(), new.len())]) {
            for &row in &old[passed..from] {
                (self.rows[row].removed, previous) = (stage, row);
            }
            for content in new.by_ref().take(to - rows.len()) {
                let row = self.rows.len();
                let next = self.rows[previous].next.replace(row);
                self.rows.push(Row {
                    content,
                    added: stage,
                    removed: NEVER,
                    next,
                });
                rows.push(row);
                previous = row;
            }
            if new.next().is_some() {
                (previous, passed) = (old[from], from + 1);
                rows.push(previous);
            }
        }
        rows
    }

    /// `model.js` reads this.
    pub(super) fn into_json(self) -> Json {
        let next = |&row: &usize| self.rows[row].next;
        let row = |row: usize| {
            let row = &self.rows[row];
            let (template, origin) = (row.content.template, row.content.origin);
            let kind = row.content.kind.map_or(0, |kind| kind + 1);
            let fixed = [row.added, row.removed, template, kind, origin];
            Json::from_iter(fixed.iter().chain(&row.content.names).copied())
        };
        let spelling = |&(symbol, it): &(usize, Spelling)| match (it.step, it.base) {
            (None, _) => json!([symbol, it.stem]),
            (step, None) => json!([symbol, it.stem, step]),
            (step, base) => json!([symbol, it.stem, step, base]),
        };
        let spellings = self.spellings.iter();
        let spellings = spellings.map(|stage| Json::from_iter(stage.iter().map(spelling)));
        Json::from_iter([
            (
                "rows",
                Json::from_iter(std::iter::successors(next(&0), next).map(row)),
            ),
            ("spellings", spellings.collect()),
            ("templates", self.templates.into_vec().into()),
            ("stems", self.stems.into_vec().into()),
            ("kinds", json!(self.kinds.into_vec())),
        ])
    }
}

/// A name's stem and the number that ends it, if it ends in one that prints the same way again.
fn split_number(name: &str) -> (&str, Option<i64>) {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let digits = &name[stem.len()..];
    match digits.parse::<u32>() {
        Ok(number) if digits == "0" || !digits.starts_with('0') => (stem, Some(number.into())),
        _ => (name, None),
    }
}

/// The positions in `old` and in `new` of the lines that stay. Hardly any line comes twice, so that
/// is a longest increasing subsequence, which takes O(n log n) however much has moved.
fn common_lines(old: &[&Content], new: &[Content]) -> Vec<(usize, usize)> {
    let mut positions: HashMap<_, Vec<_>> = HashMap::new();
    for (position, &content) in old.iter().enumerate().rev() {
        positions.entry(content).or_default().push(position);
    }
    // Each pair with the one before it, and for each length the pair that ends the best run.
    let (mut pairs, mut ends) = (Vec::<((usize, usize), _)>::new(), Vec::<usize>::new());
    for (to, content) in new.iter().enumerate() {
        let Some(from) = positions.get_mut(content).and_then(Vec::pop) else {
            continue;
        };
        let length = ends.partition_point(|&end| pairs[end].0.0 < from);
        pairs.push(((from, to), ends[..length].last().copied()));
        ends.splice(length..ends.len().min(length + 1), [pairs.len() - 1]);
    }
    let run = std::iter::successors(ends.last().copied(), |&pair| pairs[pair].1);
    let mut run: Vec<_> = run.map(|pair| pairs[pair].0).collect();
    run.reverse();
    run
}

/// Numbers distinct items in the order in which they come.
#[derive(Default)]
struct Table<T>(HashMap<T, usize>);

impl<T: Eq + Hash> Table<T> {
    fn index(&mut self, item: T) -> usize {
        let next = self.0.len();
        *self.0.entry(item).or_insert(next)
    }

    fn into_vec(self) -> Vec<T> {
        let mut items = Vec::from_iter(self.0);
        items.sort_unstable_by_key(|item| item.1);
        items.into_iter().map(|item| item.0).collect()
    }
}
