//! Compiles an expression to a small program, and finds its leftmost longest match.
//!
//! The search backtracks but never takes a fork twice in the same state, so without
//! back-references its time is at most the program's length times the text's. The match is then
//! divided among the expression's parts, which takes that long again for each part.

use std::ops::Range;

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::{ByteSet, Node};

enum Instruction<'a> {
    /// A node without children.
    Leaf(&'a Node),
    /// Go on, and later try the given instruction instead.
    Fork(usize),
    Jump(usize),
    Save(usize),
}

enum Pending {
    Try { instruction: usize, at: usize },
    Restore { slot: usize, value: usize },
}

pub(crate) struct Regex<'a> {
    program: Vec<Instruction<'a>>,
    slots: usize,
    /// The instruction after each top-level part whose length can vary.
    part_ends: Vec<usize>,
    /// For each back-reference, its capture and the instructions at which that capture matters.
    references: Vec<(usize, Range<usize>)>,
    ignore_case: bool,
}

pub(crate) struct Match {
    pub(crate) range: Range<usize>,
    slots: Vec<usize>,
}

impl Match {
    pub(crate) fn capture(&self, index: usize) -> Range<usize> {
        self.slots[2 * index]..self.slots[2 * index + 1]
    }
}

/// What is kept from one starting point to the next: a state that failed once fails again.
#[derive(Default)]
struct Search {
    seen: FxHashSet<(usize, usize, Vec<usize>)>,
    furthest: usize,
    pending: Vec<Pending>,
    slots: Vec<usize>,
}

impl<'a> Regex<'a> {
    /// Compiles the concatenation of `nodes`, which hold `captures` groups.
    pub(crate) fn new(
        nodes: impl Iterator<Item = &'a Node>,
        captures: usize,
        ignore_case: bool,
    ) -> Self {
        let mut regex = Self {
            program: Vec::new(),
            slots: 2 * captures,
            part_ends: Vec::new(),
            references: Vec::new(),
            ignore_case,
        };
        nodes.for_each(|node| regex.compile_parts(node));
        regex
    }

    fn compile_parts(&mut self, node: &'a Node) {
        match node {
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.compile_parts(node)),
            Node::Alternatives(branches) if branches.len() == 1 => self.compile_parts(&branches[0]),
            _ => {
                let start = self.program.len();
                self.compile(node);
                let is_fork = |step: &Instruction| matches!(step, Instruction::Fork(_));
                if self.program[start..].iter().any(is_fork) {
                    self.part_ends.push(self.program.len());
                }
            }
        }
    }

    fn reserve(&mut self) -> usize {
        self.program.push(Instruction::Jump(0));
        self.program.len() - 1
    }

    fn compile(&mut self, node: &'a Node) {
        match node {
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.compile(node)),
            Node::Alternatives(branches) => {
                let Some((last, others)) = branches.split_last() else {
                    return;
                };
                let mut exits = Vec::new();
                for branch in others {
                    let fork = self.reserve();
                    self.compile(branch);
                    exits.push(self.reserve());
                    self.program[fork] = Instruction::Fork(self.program.len());
                }
                self.compile(last);
                for exit in exits {
                    self.program[exit] = Instruction::Jump(self.program.len());
                }
            }
            Node::Repeat { node, min, max } => {
                (0..*min).for_each(|_| self.compile(node));
                let mut forks = Vec::new();
                for _ in 0..max.map_or(1, |max| max - min) {
                    forks.push(self.reserve());
                    self.compile(node);
                }
                if max.is_none() {
                    self.program.push(Instruction::Jump(forks[0]));
                }
                for fork in forks {
                    self.program[fork] = Instruction::Fork(self.program.len());
                }
            }
            Node::Capture(index, node) => {
                self.program.push(Instruction::Save(2 * index));
                self.compile(node);
                self.program.push(Instruction::Save(2 * index + 1));
            }
            Node::BackReference(index) => {
                let opens = |step: &Instruction| matches!(step, Instruction::Save(slot) if *slot == 2 * index);
                let start = self.program.iter().position(opens).unwrap_or(0);
                self.references
                    .push((*index, start..self.program.len() + 1));
                self.program.push(Instruction::Leaf(node));
            }
            _ => self.program.push(Instruction::Leaf(node)),
        }
    }

    pub(crate) fn find(&self, text: &[u8]) -> Option<Match> {
        let prefix = match self.program.first() {
            Some(Instruction::Leaf(Node::Literal(prefix))) if !self.ignore_case => &prefix[..],
            _ => &[],
        };
        let finder = memmem::Finder::new(prefix);
        let mut search = Search {
            slots: vec![usize::MAX; self.slots],
            ..Search::default()
        };
        let mut start = 0;
        loop {
            start += finder.find(text.get(start..)?)?;
            if start > search.furthest {
                search.seen.clear();
            }
            if let Some(found) = self.longest_at(text, start, &mut search) {
                let is_ambiguous = self.slots > 0 && self.part_ends.len() > 1;
                return if is_ambiguous {
                    self.divide(text, found.range)
                } else {
                    Some(found)
                };
            }
            start += 1;
        }
    }

    fn longest_at(&self, text: &[u8], start: usize, search: &mut Search) -> Option<Match> {
        let mut best: Option<Match> = None;
        self.explore(
            text,
            0..self.program.len(),
            start..text.len(),
            search,
            |end, slots| {
                if best.as_ref().is_none_or(|best| best.range.end < end) {
                    best = Some(Match {
                        range: start..end,
                        slots: slots.to_vec(),
                    });
                }
            },
        );
        best
    }

    /// Finds the captures of a match as POSIX does: from left to right, each part takes the most that
    /// leaves a match for the others.
    fn divide(&self, text: &[u8], range: Range<usize>) -> Option<Match> {
        let (mut instruction, mut at) = (0, range.start);
        let mut slots = vec![usize::MAX; self.slots];
        let length = self.program.len();
        for stop in self.part_ends.iter().copied().chain([length]) {
            let mut search = Search {
                slots,
                ..Search::default()
            };
            let mut ends = Vec::new();
            self.explore(
                text,
                instruction..stop,
                at..range.end,
                &mut search,
                |end, slots| ends.push((end, slots.to_vec())),
            );
            ends.sort_by_key(|&(end, _)| std::cmp::Reverse(end));
            (at, slots) = ends.into_iter().find(|(end, slots)| {
                let mut fits = false;
                search.slots.clone_from(slots);
                self.explore(
                    text,
                    stop..length,
                    *end..range.end,
                    &mut search,
                    |end, _| fits |= end == range.end,
                );
                fits
            })?;
            instruction = stop;
        }
        Some(Match { range, slots })
    }

    /// Runs `instructions` from the start of `within`, and tells `reached` of each place in it at which
    /// they can end, with the captures.
    fn explore(
        &self,
        text: &[u8],
        instructions: Range<usize>,
        within: Range<usize>,
        search: &mut Search,
        mut reached: impl FnMut(usize, &[usize]),
    ) {
        let Search {
            seen,
            furthest,
            pending,
            slots,
        } = search;
        pending.push(Pending::Try {
            instruction: instructions.start,
            at: within.start,
        });
        while let Some(next) = pending.pop() {
            let (mut instruction, mut at) = match next {
                Pending::Try { instruction, at } => (instruction, at),
                Pending::Restore { slot, value } => {
                    slots[slot] = value;
                    continue;
                }
            };
            while at <= within.end {
                if instruction == instructions.end {
                    reached(at, slots);
                    break;
                }
                match self.program[instruction] {
                    Instruction::Leaf(node) => match self.advance(node, text, at, slots) {
                        Some(length) => at += length,
                        None => break,
                    },
                    Instruction::Fork(other) => {
                        if !seen.insert((instruction, at, self.live_captures(instruction, slots))) {
                            break;
                        }
                        *furthest = at.max(*furthest);
                        pending.push(Pending::Try {
                            instruction: other,
                            at,
                        });
                    }
                    Instruction::Jump(target) => {
                        instruction = target;
                        continue;
                    }
                    Instruction::Save(slot) => {
                        pending.push(Pending::Restore {
                            slot,
                            value: slots[slot],
                        });
                        slots[slot] = at;
                    }
                }
                instruction += 1;
            }
        }
    }

    /// The bounds of the captures that a back-reference may still read.
    fn live_captures(&self, instruction: usize, slots: &[usize]) -> Vec<usize> {
        let mut bounds = Vec::new();
        for (index, live) in &self.references {
            if live.contains(&instruction) {
                bounds.extend_from_slice(&slots[2 * index..2 * index + 2]);
            }
        }
        bounds
    }

    /// How many bytes the leaf `node` matches at `at`, if it matches.
    fn advance(&self, node: &Node, text: &[u8], at: usize, slots: &[usize]) -> Option<usize> {
        let literal = |wanted: &[u8]| {
            let found = text.get(at..at + wanted.len())?;
            let same = found == wanted || (self.ignore_case && found.eq_ignore_ascii_case(wanted));
            same.then_some(wanted.len())
        };
        let is_word = |byte: Option<&u8>| {
            byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        match node {
            Node::Literal(wanted) => literal(wanted),
            Node::BackReference(index) => {
                literal(text.get(slots[2 * index]..slots[2 * index + 1])?)
            }
            Node::Set { set, negated } => {
                let byte = *text.get(at)?;
                let inside = self.is_in(set, byte);
                (if *negated {
                    !inside && byte != b'\n'
                } else {
                    inside
                })
                .then_some(1)
            }
            Node::LineStart => (at == 0 || text[at - 1] == b'\n').then_some(0),
            Node::LineEnd => text.get(at).is_none_or(|&byte| byte == b'\n').then_some(0),
            Node::WordStart => (!is_word(text[..at].last()) && is_word(text.get(at))).then_some(0),
            Node::WordEnd => (is_word(text[..at].last()) && !is_word(text.get(at))).then_some(0),
            Node::Sequence(_) | Node::Alternatives(_) | Node::Repeat { .. } | Node::Capture(..) => {
                unreachable!("only nodes without children compile to leaves")
            }
        }
    }

    fn is_in(&self, set: &ByteSet, byte: u8) -> bool {
        set.contains(byte)
            || (self.ignore_case
                && (set.contains(byte.to_ascii_lowercase())
                    || set.contains(byte.to_ascii_uppercase())))
    }
}
