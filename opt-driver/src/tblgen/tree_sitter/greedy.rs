//! Turns a sequence with optional parts into rules that cannot conflict.
//!
//! MLIR reads a format greedily: an optional part is there if the next token can start it. So at each
//! point with several ways on, a way loses the first tokens of those before it. One token then always
//! decides, which tree-sitter accepts whatever the format.
//!
//! Each such point becomes a hidden rule for all that follows it. Tree-sitter would otherwise expand
//! `n` optional parts into `2^n` productions. Equal rules are shared, which keeps the parser small.

use std::collections::{HashMap, HashSet};

use super::rule::{Grammar, Rule, Wrapper, any_of, sym};

/// A part of a sequence.
pub(super) enum Part {
    /// A token, a symbol or a choice of those with distinct first tokens. It is never empty.
    One(Rule),
    /// `then`, if its first part reads anything, and else `otherwise`.
    Either {
        then: Vec<Part>,
        otherwise: Vec<Part>,
    },
    /// Any number of these sequences.
    Repeat(Vec<Vec<Part>>),
    /// A field of unknown syntax: any terms that could not start what follows.
    Unknown {
        field: String,
        /// Whether punctuation before it shows that the op cannot end there.
        is_announced: bool,
    },
}

impl Part {
    pub(super) fn optional(then: Vec<Part>) -> Self {
        let otherwise = Vec::new();
        Self::Either { then, otherwise }
    }
}

/// The ways on from a point.
#[derive(Clone)]
struct Ways {
    /// Sequences with distinct first tokens.
    sequences: Vec<Vec<Rule>>,
    /// Whether reading nothing is a way too.
    may_skip: bool,
}

const END: Ways = Ways {
    sequences: Vec::new(),
    may_skip: true,
};

type Tokens = HashSet<Rule>;

pub(super) struct Compiler<'g> {
    pub(super) grammar: &'g mut Grammar,
    /// What new hidden rules are named after.
    pub(super) stem: String,
    shared: HashMap<Rule, String>,
}

impl<'g> Compiler<'g> {
    pub(super) fn new(grammar: &'g mut Grammar) -> Self {
        Self {
            grammar,
            stem: String::new(),
            shared: HashMap::new(),
        }
    }

    /// What reads `parts`, to go at the end of a `greedy` rule.
    pub(super) fn compile(&mut self, parts: &[Part]) -> Rule {
        let ways = self.sequence(parts, &END);
        match &ways.sequences[..] {
            [] => Rule::Seq(Vec::new()),
            _ => self.reference(&ways),
        }
    }

    /// A hidden rule that reads `rule` greedily.
    pub(super) fn share(&mut self, rule: Rule) -> Rule {
        let name = self.shared.entry(rule).or_insert_with_key(|rule| {
            let name = self.grammar.unused_name(&self.stem);
            self.grammar.define(&name, rule.clone().greedy());
            name
        });
        sym(name)
    }

    /// The ways into `parts`, each of which goes on with `next`.
    fn sequence(&mut self, parts: &[Part], next: &Ways) -> Ways {
        let mut ways = END;
        for part in parts.iter().rev() {
            let rest = self.or_else(ways.clone(), next);
            let own = self.part(part, &rest);
            ways = self.or_else(own, &ways);
        }
        ways
    }

    fn part(&mut self, part: &Part, next: &Ways) -> Ways {
        match part {
            Part::One(rule) => self.step(Some(rule.clone()), next, false),
            Part::Either { then, otherwise } => {
                let (guard, rest) = then.split_at(then.len().min(1));
                let rest = self.sequence(rest, next);
                let rest = self.or_else(rest, next);
                let mut ways = self.sequence(guard, &rest);
                ways.may_skip = true;
                let otherwise = self.sequence(otherwise, next);
                self.or_else(ways, &otherwise)
            }
            Part::Repeat(bodies) => {
                let mut ways = END;
                for body in bodies {
                    let body = self.sequence(body, &END);
                    ways = self.or_else(ways, &body);
                    ways.may_skip = true;
                }
                let once = (!ways.sequences.is_empty()).then(|| self.share(alternatives(&ways)));
                let rule = once.map(|once| self.share(once.repeat1()));
                self.step(rule, next, true)
            }
            Part::Unknown {
                field,
                is_announced,
            } => {
                let terms = any_of("_term _operation_on_term");
                let mut taken = self.first(&alternatives(next));
                let announced = is_announced.then(|| self.without(&terms, &taken)).flatten();
                if next.may_skip {
                    // The next op, block or alias may follow.
                    let starts = any_of("value string block_name _hash_name _bang_name");
                    taken.extend(self.first(&starts));
                }
                let node = self.without(&terms, &taken).map(|terms| {
                    let first = announced.unwrap_or_else(|| terms.clone());
                    self.share(Rule::Seq(vec![first, terms.repeat()]))
                });
                let node = node.map(|node| node.alias("custom_directive").field(field));
                self.step(node, next, true)
            }
        }
    }

    fn step(&mut self, rule: Option<Rule>, next: &Ways, may_skip: bool) -> Ways {
        let sequence = rule.map(|rule| {
            let rest = match &next.sequences[..] {
                [] => Vec::new(),
                [only] if !next.may_skip => only.clone(),
                _ => vec![self.reference(next)],
            };
            [vec![rule], rest].concat()
        });
        Ways {
            sequences: Vec::from_iter(sequence),
            may_skip,
        }
    }

    fn reference(&mut self, ways: &Ways) -> Rule {
        let rule = self.share(alternatives(ways));
        if ways.may_skip { rule.optional() } else { rule }
    }

    /// `ways`, with `others` in place of reading nothing.
    fn or_else(&mut self, mut ways: Ways, others: &Ways) -> Ways {
        if !ways.may_skip {
            return ways;
        }
        let taken = self.first(&alternatives(&ways));
        for sequence in &others.sequences {
            let head = self.without(&sequence[0], &taken);
            ways.sequences
                .extend(head.map(|head| [&[head], &sequence[1..]].concat()));
        }
        ways.may_skip = others.may_skip;
        ways
    }

    /// Adds the tokens and symbols that can start `rule`, and returns whether it can be empty.
    fn starts(&self, rule: &Rule, found: &mut HashSet<Rule>) -> bool {
        match rule {
            Rule::Wrapped(_, rule) => self.starts(rule, found),
            Rule::Seq(rules) => rules.iter().all(|rule| self.starts(rule, found)),
            Rule::Choice(rules) => rules.iter().filter(|it| self.starts(it, found)).count() > 0,
            _ => {
                if found.insert(rule.clone())
                    && let Rule::Symbol(name) = rule
                {
                    self.starts(self.grammar.rule(name), found);
                }
                false
            }
        }
    }

    /// The tokens that can start `rule`.
    fn first(&self, rule: &Rule) -> Tokens {
        let mut found = HashSet::new();
        self.starts(rule, &mut found);
        found.retain(|rule| !matches!(rule, Rule::Symbol(_)));
        found
    }

    /// The part of `rule` that starts with none of `taken`.
    fn without(&mut self, rule: &Rule, taken: &Tokens) -> Option<Rule> {
        let first = self.first(rule);
        if first.is_disjoint(taken) {
            return Some(rule.clone());
        }
        if first.is_subset(taken) {
            return None;
        }
        Some(match rule {
            Rule::Symbol(name) => {
                // A rule that starts with itself loses those alternatives.
                let mut taken = taken.clone();
                if !taken.insert(rule.clone()) {
                    return None;
                }
                let rest = self.without(&self.grammar.rule(name).clone(), &taken)?;
                if name.starts_with('_') {
                    self.share(rest)
                } else {
                    self.share(rest).alias(name)
                }
            }
            // Only the first of the repeats has lost anything.
            Rule::Wrapped(Wrapper::Repeat1, once) => {
                Rule::Seq(vec![self.without(once, taken)?, rule.clone().optional()])
            }
            Rule::Wrapped(wrapper, rule) => self.without(rule, taken)?.wrap(wrapper.clone()),
            Rule::Seq(rules) => {
                Rule::Seq([&[self.without(&rules[0], taken)?], &rules[1..]].concat())
            }
            Rule::Choice(rules) => {
                let rest = rules.iter().filter_map(|rule| self.without(rule, taken));
                Some(Vec::from_iter(rest))
                    .filter(|rest| !rest.is_empty())
                    .map(Rule::Choice)?
            }
            Rule::Text(_) | Rule::Pattern(_) | Rule::Immediate(_) => return None,
        })
    }
}

fn alternatives(ways: &Ways) -> Rule {
    Rule::Choice(ways.sequences.iter().cloned().map(Rule::Seq).collect())
}
