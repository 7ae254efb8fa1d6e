//! Chooses the prefix of each chunk, and the line of the test that it goes above.
//!
//! FileCheck reads checks in order, so each command's chunks keep their order even where that takes
//! one away from its function.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::capture::Capture;
use super::layout::{Insertion, Layout};
use super::outline::{self, Chunk, Key};

/// Which chunks go under a prefix that several commands have, when their outputs agree.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    Most,
    LabelsOnly,
}

pub(super) type Run<'a> = (&'a Capture, Vec<Chunk>);

/// The checks to insert. Those for one line are in order.
pub(super) fn plan<'a>(
    runs: &'a [Run],
    layout: &Layout,
    sharing: Sharing,
) -> Result<Vec<Insertion<'a>>, String> {
    let mut planner = Planner {
        runs,
        chunks: (runs.iter())
            .map(|(_, chunks)| chunks.iter().map(|it| (&it.key, it)).collect())
            .collect(),
        chosen: HashMap::new(),
        sharing,
    };
    let mut insertions: Vec<Insertion> = Vec::new();
    for (run, (capture, chunks)) in runs.iter().enumerate() {
        let mut own = Vec::new();
        let parts = 1
            + (capture
                .input
                .lines()
                .filter(|it| outline::is_split_marker(it)))
            .count();
        let lines = layout.lines_for(chunks, parts, &capture.options.check_prefixes);
        for (chunk, line) in chunks.iter().zip(lines) {
            own.push(Insertion {
                prefix: planner.prefix(run, &chunk.key)?,
                keeps_margins: outline::keeps_margins(capture),
                chunk,
                line,
            });
        }
        insertions = merge(insertions, own);
    }
    Ok(insertions)
}

/// Adds the chunks of one more command, each between the shared chunks around it.
fn merge<'a>(earlier: Vec<Insertion<'a>>, own: Vec<Insertion<'a>>) -> Vec<Insertion<'a>> {
    let identity = |it: &Insertion<'a>| (it.prefix, &it.chunk.key);
    let positions: HashMap<_, _> = earlier.iter().map(identity).zip(0usize..).collect();
    let mut before = vec![Vec::<Insertion>::new(); earlier.len() + 1];
    let (mut pending, mut floor) = (Vec::new(), 0);
    for mut insertion in own {
        if let Some(&position) = positions.get(&identity(&insertion)) {
            floor = earlier[position].line;
            before[position].extend(pending.drain(..).map(|it: Insertion<'a>| Insertion {
                line: it.line.min(floor),
                ..it
            }));
        } else {
            floor = insertion.line.max(floor);
            insertion.line = floor;
            pending.push(insertion);
        }
    }
    before[earlier.len()] = pending;
    let after = earlier.into_iter().map(Some).chain([None]);
    let joined = before.into_iter().zip(after);
    joined
        .flat_map(|(new, old)| new.into_iter().chain(old))
        .collect()
}

struct Planner<'a> {
    runs: &'a [Run<'a>],
    chunks: Vec<HashMap<&'a Key, &'a Chunk>>,
    /// The prefix that checks a chunk of a run.
    chosen: HashMap<(usize, &'a Key), &'a str>,
    sharing: Sharing,
}

impl<'a> Planner<'a> {
    /// A prefix of `run` whose other runs print the chunk alike, and do not check it yet.
    fn prefix(&mut self, run: usize, key: &'a Key) -> Result<&'a str, String> {
        if let Some(prefix) = self.chosen.get(&(run, key)) {
            return Ok(prefix);
        }
        let runs = self.runs;
        let prefixes_of = |run: usize| &runs[run].0.options.check_prefixes;
        let users = |prefix| (0..runs.len()).filter(move |&it| prefixes_of(it).contains(prefix));
        let checks = |run: usize| self.chunks[run].get(key).map(|chunk| &chunk.checks);
        let agrees =
            |other| checks(other) == checks(run) && !self.chosen.contains_key(&(other, key));
        let usable = prefixes_of(run).iter().filter(|it| users(it).all(agrees));
        let best = if key.is_label || self.sharing == Sharing::Most {
            usable.min_by_key(|it| Reverse(users(it).count()))
        } else {
            usable.min_by_key(|it| users(it).count())
        };
        let prefix = best.ok_or_else(|| {
            let place = match &*key.symbol {
                "" => String::new(),
                symbol => format!(" in '@{symbol}'"),
            };
            let prefixes = prefixes_of(run).join("', '");
            format!("error: the outputs that '{prefixes}' checks differ{place}; give each RUN line a --check-prefix of its own")
        })?;
        self.chosen
            .extend(users(prefix).map(|user| ((user, key), &**prefix)));
        Ok(prefix)
    }
}
