//! Reads a format into a tree. Ops, types and attributes share the grammar.

use super::{FormatError, Result};
use toy_decl::is_bare_identifier;

/// How deep groups and directives may nest.
const MAX_DEPTH: usize = 32;

const PUNCTUATION: [&str; 18] = [
    ":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "*", "-", "|", "->", "...",
];

/// An element of a format, and its offset there.
pub(super) struct Node<'a> {
    pub(super) offset: usize,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    /// A keyword or punctuation between backticks.
    Literal(&'a str),
    Whitespace(Whitespace),
    /// `$name`.
    Variable(&'a str),
    /// `"text"`.
    String(String),
    /// A name, and the arguments that follow it if it takes any.
    Directive(&'a str, Vec<Node<'a>>),
    /// `custom<Name>(arguments)`.
    Custom(&'a str, Vec<Node<'a>>),
    Optional(Optional<'a>),
    /// The clauses of an `oilist`.
    Clauses(Vec<Clause<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Whitespace {
    /// Two backticks, which drop the next space.
    None,
    Space,
    Newline,
}

/// `(then)?` or `(then):(otherwise)?`.
pub(super) struct Optional<'a> {
    pub(super) then: Vec<Node<'a>>,
    pub(super) otherwise: Vec<Node<'a>>,
    /// Whether the anchor is in `otherwise`.
    pub(super) inverted: bool,
    anchor: usize,
}

pub(super) struct Clause<'a> {
    pub(super) keyword: &'a str,
    pub(super) offset: usize,
    pub(super) nodes: Vec<Node<'a>>,
}

impl Node<'_> {
    pub(super) fn error(&self, message: impl Into<String>) -> FormatError {
        FormatError::new(self.offset, message)
    }

    pub(super) fn is_whitespace(&self) -> bool {
        matches!(self.kind, Kind::Whitespace(_))
    }
}

impl<'a> Optional<'a> {
    /// The element marked `^`.
    pub(super) fn anchor(&self) -> &Node<'a> {
        let branch = if self.inverted {
            &self.otherwise
        } else {
            &self.then
        };
        &branch[self.anchor]
    }

    /// The element that tells the parser whether `then` is there.
    pub(super) fn first(&self) -> &Node<'a> {
        let first = self.then.iter().find(|node| !node.is_whitespace());
        first.expect("a group with nothing to parse was refused")
    }
}

/// Reads a whole format.
pub(super) fn parse(text: &str) -> Result<Vec<Node<'_>>> {
    let mut reader = Reader {
        text,
        offset: 0,
        depth: 0,
    };
    let mut nodes = Vec::new();
    while reader.peek().is_some() {
        nodes.push(reader.node()?);
    }
    Ok(nodes)
}

/// How many arguments a directive takes, if it is followed by any.
fn argument_count(directive: &str) -> Option<std::ops::RangeInclusive<usize>> {
    match directive {
        "type" | "ref" | "qualified" => Some(1..=1),
        "functional-type" => Some(2..=2),
        "struct" => Some(1..=usize::MAX),
        _ => None,
    }
}

struct Reader<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Skips white space and returns the character after it.
    fn peek(&mut self) -> Option<char> {
        self.offset = self.text.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn eat(&mut self, expected: char) -> bool {
        let found = self.peek() == Some(expected);
        self.offset += usize::from(found);
        found
    }

    fn expect(&mut self, expected: char, purpose: &str) -> Result {
        if self.eat(expected) {
            return Ok(());
        }
        Err(self.error(format!("expected '{expected}' {purpose}")))
    }

    fn error(&self, message: impl Into<String>) -> FormatError {
        FormatError::new(self.offset, message)
    }

    fn word(&mut self, extra: &str) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !extra.contains(c));
        let word = &rest[..end.unwrap_or(rest.len())];
        self.offset += word.len();
        word
    }

    fn node(&mut self) -> Result<Node<'a>> {
        let next = self.peek();
        let offset = self.offset;
        if self.depth == MAX_DEPTH {
            return Err(self.error(format!("the format nests more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let kind = match next {
            Some('`') => self.literal()?,
            Some('"') => self.string()?,
            Some('(') => self.optional()?,
            Some('$') => {
                self.offset += 1;
                match self.word("_") {
                    "" => return Err(FormatError::new(offset, "expected a name after '$'")),
                    name => Kind::Variable(name),
                }
            }
            Some(c) if c.is_ascii_alphabetic() => self.directive()?,
            other => return Err(self.unexpected(other)),
        };
        self.depth -= 1;
        Ok(Node { offset, kind })
    }

    fn unexpected(&self, found: Option<char>) -> FormatError {
        let error = self.error("expected a literal, a variable, a directive or an optional group");
        match found {
            Some('^') => self.error("'^' can only mark an element of an optional group"),
            Some(_) => match PUNCTUATION.iter().rfind(|p| self.rest().starts_with(**p)) {
                Some(text) => error.with_help(format!("a literal goes in backticks: `{text}`")),
                None => error,
            },
            None => error,
        }
    }

    fn literal(&mut self) -> Result<Kind<'a>> {
        let Some((text, _)) = self.rest()[1..].split_once('`') else {
            return Err(self.error("this literal has no closing backtick"));
        };
        let kind = match text {
            "" => Kind::Whitespace(Whitespace::None),
            " " => Kind::Whitespace(Whitespace::Space),
            "\\n" | "\n" => Kind::Whitespace(Whitespace::Newline),
            _ if is_bare_identifier(text) || PUNCTUATION.contains(&text) => Kind::Literal(text),
            _ => {
                let punctuation = PUNCTUATION.join(" ");
                let error = self.error(format!("expected a valid literal, but got `{text}`"));
                return Err(
                    error.with_help(format!("a literal is a keyword or one of {punctuation}"))
                );
            }
        };
        self.offset += text.len() + 2;
        Ok(kind)
    }

    fn string(&mut self) -> Result<Kind<'a>> {
        let mut text = String::new();
        let mut characters = self.rest().char_indices().skip(1);
        while let Some((index, character)) = characters.next() {
            match character {
                '"' => {
                    self.offset += index + 1;
                    return Ok(Kind::String(text));
                }
                '\\' => text.extend(characters.next().map(|(_, escaped)| escaped)),
                _ => text.push(character),
            }
        }
        Err(self.error("this string has no closing quote"))
    }

    fn directive(&mut self) -> Result<Kind<'a>> {
        let offset = self.offset;
        let name = self.word("_-");
        match name {
            "custom" => {
                self.expect('<', "before the name of the custom directive")?;
                self.peek();
                let name = self.word("_");
                if !is_bare_identifier(name) {
                    return Err(self.error("expected the name of the custom directive"));
                }
                self.expect('>', "after the name of the custom directive")?;
                Ok(Kind::Custom(name, self.arguments()?))
            }
            "oilist" => self.clauses(),
            _ => {
                let Some(count) = argument_count(name) else {
                    return Ok(Kind::Directive(name, Vec::new()));
                };
                let arguments = self.arguments()?;
                if !count.contains(&arguments.len()) {
                    let (expected, found) = (count.start(), arguments.len());
                    let message = format!("'{name}' needs {expected} argument(s), but has {found}");
                    return Err(FormatError::new(offset, message));
                }
                Ok(Kind::Directive(name, arguments))
            }
        }
    }

    fn arguments(&mut self) -> Result<Vec<Node<'a>>> {
        self.expect('(', "before the arguments")?;
        let mut arguments = Vec::new();
        if self.eat(')') {
            return Ok(arguments);
        }
        loop {
            arguments.push(self.node()?);
            if !self.eat(',') {
                self.expect(')', "after the arguments")?;
                return Ok(arguments);
            }
        }
    }

    fn clauses(&mut self) -> Result<Kind<'a>> {
        self.expect('(', "before the clauses")?;
        let mut clauses = Vec::new();
        loop {
            let first = self.node()?;
            let Kind::Literal(keyword) = first.kind else {
                return Err(first.error("a clause of an 'oilist' must start with a literal"));
            };
            let mut nodes = Vec::new();
            while !matches!(self.peek(), None | Some('|' | ')')) {
                nodes.push(self.node()?);
            }
            clauses.push(Clause {
                keyword,
                offset: first.offset,
                nodes,
            });
            if !self.eat('|') {
                self.expect(')', "after the clauses")?;
                return Ok(Kind::Clauses(clauses));
            }
        }
    }

    fn optional(&mut self) -> Result<Kind<'a>> {
        let offset = self.offset;
        let mut anchor = None;
        let then = self.branch(&mut anchor)?;
        let inverted = anchor.is_none();
        let otherwise = if self.eat(':') {
            self.branch(&mut anchor)?
        } else {
            Vec::new()
        };
        self.expect('?', "after the optional group")?;
        let Some(anchor) = anchor else {
            return Err(
                FormatError::new(offset, "this optional group has no anchor").with_help(
                    "put '^' after the element whose presence decides whether it is printed",
                ),
            );
        };
        if then.iter().all(Node::is_whitespace) {
            return Err(FormatError::new(
                offset,
                "this optional group has nothing to parse",
            ));
        }
        Ok(Kind::Optional(Optional {
            then,
            otherwise,
            inverted,
            anchor,
        }))
    }

    fn branch(&mut self, anchor: &mut Option<usize>) -> Result<Vec<Node<'a>>> {
        self.expect('(', "before the elements of the optional group")?;
        let mut nodes = Vec::new();
        while !matches!(self.peek(), None | Some(')')) {
            let node = self.node()?;
            if self.eat('^') && anchor.replace(nodes.len()).is_some() {
                return Err(node.error("only one element of an optional group can be its anchor"));
            }
            nodes.push(node);
        }
        self.expect(')', "after the elements of the optional group")?;
        Ok(nodes)
    }
}
