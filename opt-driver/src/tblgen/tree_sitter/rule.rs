//! Tree-sitter's rules as values, and a grammar as the `grammar.json` that its CLI reads.

use std::collections::HashMap;

use serde_json::{Value, json};

/// A rule. A `&str` converts to the token with that text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    Text(String),
    Pattern(String),
    /// A token that no white space may come before.
    Immediate(Box<Rule>),
    /// Another rule. If its name starts with `_` it is hidden: its children stand in its place.
    Symbol(String),
    Seq(Vec<Rule>),
    Choice(Vec<Rule>),
    Wrapped(Wrapper, Box<Rule>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Wrapper {
    Repeat1,
    Field(String),
    Alias(String),
    Left(i32),
    Right(i32),
    Dynamic(i32),
}

macro_rules! seq {
    ($($member:expr),* $(,)?) => { Rule::Seq(vec![$(Rule::from($member)),*]) };
}

macro_rules! choice {
    ($($member:expr),* $(,)?) => { Rule::Choice(vec![$(Rule::from($member)),*]) };
}

pub(super) use {choice, seq};

impl From<&str> for Rule {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

pub(super) fn sym(name: &str) -> Rule {
    Rule::Symbol(name.into())
}

pub(super) fn pattern(regex: &str) -> Rule {
    Rule::Pattern(regex.into())
}

/// Any one of the rules whose names are the words of `names`.
pub(super) fn any_of(names: &str) -> Rule {
    Rule::Choice(names.split_whitespace().map(sym).collect())
}

/// Any one of the tokens that are the words of `texts`.
pub(super) fn any_text(texts: &str) -> Rule {
    Rule::Choice(texts.split_whitespace().map(Rule::from).collect())
}

/// A word in a node of the kind `keyword`.
pub(super) fn keyword(word: &str) -> Rule {
    Rule::from(word).alias("keyword")
}

impl Rule {
    pub(super) fn wrap(self, wrapper: Wrapper) -> Self {
        Self::Wrapped(wrapper, Box::new(self))
    }

    pub(super) fn immediate(self) -> Self {
        Self::Immediate(Box::new(self))
    }

    pub(super) fn optional(self) -> Self {
        choice![self, seq![]]
    }

    pub(super) fn repeat1(self) -> Self {
        self.wrap(Wrapper::Repeat1)
    }

    pub(super) fn repeat(self) -> Self {
        self.repeat1().optional()
    }

    /// One or more, with commas between them.
    pub(super) fn list1(self) -> Self {
        seq![self.clone(), seq![",", self].repeat()]
    }

    /// Any number, with commas between them and brackets around them.
    pub(super) fn list_in(self, open: &str, close: &str) -> Self {
        seq![open, self.list1().optional(), close]
    }

    pub(super) fn field(self, name: &str) -> Self {
        self.wrap(Wrapper::Field(name.into()))
    }

    /// Shown as a node of another kind.
    pub(super) fn alias(self, kind: &str) -> Self {
        self.wrap(Wrapper::Alias(kind.into()))
    }

    /// A left-associative operation of this precedence.
    pub(super) fn left(self, precedence: i32) -> Self {
        self.wrap(Wrapper::Left(precedence))
    }

    /// Goes on wherever it could either end or go on.
    pub(super) fn greedy(self) -> Self {
        self.wrap(Wrapper::Right(0))
    }

    /// Of several readings of a text, the parser keeps the one with the least sum of these.
    pub(super) fn cost(self, cost: i32) -> Self {
        self.wrap(Wrapper::Dynamic(-cost))
    }

    // Keys are in alphabetical order, so that the text is the same whether serde_json sorts or not.
    fn to_json(&self) -> Value {
        let members = |rules: &[Rule]| Vec::from_iter(rules.iter().map(Rule::to_json));
        match self {
            Self::Text(text) => json!({"type": "STRING", "value": text}),
            Self::Pattern(regex) => json!({"type": "PATTERN", "value": regex}),
            Self::Immediate(rule) => json!({"content": rule.to_json(), "type": "IMMEDIATE_TOKEN"}),
            Self::Symbol(name) => json!({"name": name, "type": "SYMBOL"}),
            Self::Seq(rules) | Self::Choice(rules) if rules.len() == 1 => rules[0].to_json(),
            Self::Seq(rules) if rules.is_empty() => json!({"type": "BLANK"}),
            Self::Seq(rules) => json!({"members": members(rules), "type": "SEQ"}),
            Self::Choice(rules) => json!({"members": members(rules), "type": "CHOICE"}),
            Self::Wrapped(wrapper, rule) => {
                let content = rule.to_json();
                let ranked = |kind, rank| json!({"content": content, "type": kind, "value": rank});
                match wrapper {
                    Wrapper::Repeat1 => json!({"content": content, "type": "REPEAT1"}),
                    Wrapper::Field(name) => {
                        json!({"content": content, "name": name, "type": "FIELD"})
                    }
                    Wrapper::Alias(kind) => {
                        json!({"content": content, "named": true, "type": "ALIAS", "value": kind})
                    }
                    Wrapper::Left(rank) => ranked("PREC_LEFT", rank),
                    Wrapper::Right(rank) => ranked("PREC_RIGHT", rank),
                    Wrapper::Dynamic(rank) => ranked("PREC_DYNAMIC", rank),
                }
            }
        }
    }
}

/// Named rules. The first is the root, and of two patterns that match a text the earlier wins.
/// White space and the rule `comment` may stand between any two tokens.
#[derive(Default)]
pub(super) struct Grammar {
    order: Vec<String>,
    rules: HashMap<String, Rule>,
    conflicts: Vec<Vec<String>>,
}

impl Grammar {
    pub(super) fn define(&mut self, name: &str, rule: Rule) {
        self.order.push(name.into());
        self.rules.insert(name.into(), rule);
    }

    pub(super) fn rule(&self, name: &str) -> &Rule {
        &self.rules[name]
    }

    /// `stem`, with a number after it if a rule has that name.
    pub(super) fn unused_name(&self, stem: &str) -> String {
        let (mut name, mut number) = (stem.to_owned(), 1);
        while self.rules.contains_key(&name) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }

    /// Lets the parser follow each reading where exactly these rules leave it in doubt.
    pub(super) fn fork(&mut self, names: &[&str]) {
        self.conflicts
            .push(names.iter().map(|&name| name.into()).collect());
    }

    /// One rule to a line, which keeps the file small and its changes readable. A keyword
    /// is one only if it is a whole match of the rule `word`.
    pub(super) fn to_json(&self, language: &str, word: Option<&str>) -> String {
        let line = |name: &String| format!("    {}: {}", json!(name), self.rules[name].to_json());
        let rules = Vec::from_iter(self.order.iter().map(line)).join(",\n");
        let entries = [
            ("name", json!(language)),
            ("word", json!(word)),
            (
                "extras",
                json!([pattern(r"[\s\x00]").to_json(), sym("comment").to_json()]),
            ),
            ("conflicts", json!(self.conflicts)),
        ];
        let head =
            String::from_iter(entries.map(|(key, value)| format!("  \"{key}\": {value},\n")));
        format!("{{\n{head}  \"rules\": {{\n{rules}\n  }}\n}}\n")
    }
}
