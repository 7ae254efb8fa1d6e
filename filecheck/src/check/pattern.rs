//! One directive's pattern: plain text, `{{regex}}` and `[[variable]]` blocks.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::Options;
use super::numeric::{Block, Expression, Format};
use super::variables::{Declarations, Values, declare_text, eat_name};
use crate::regex::{self, Node, Regex};
use crate::source::{eat, is_blank};

/// Where a directive's pattern must match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// `CHECK`, or `CHECK-COUNT-n`.
    Plain {
        count: u32,
    },
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
}

#[derive(Debug)]
enum Piece {
    Fixed(Node),
    Text {
        name: String,
        capture: Option<usize>,
    },
    Number {
        spelling: String,
        expression: Expression,
        format: Format,
        capture: Option<usize>,
    },
}

#[derive(Debug)]
struct Definition {
    name: String,
    capture: usize,
    /// Present for a numeric variable.
    format: Option<Format>,
}

#[derive(Debug, Default)]
pub(super) struct Pattern {
    pieces: Vec<Piece>,
    definitions: Vec<Definition>,
    captures: usize,
    ignore_case: bool,
}

impl Pattern {
    /// A pattern for exactly `text`.
    pub(super) fn literal(text: &[u8], options: &Options) -> Self {
        let pieces = vec![Piece::Fixed(Node::Literal(text.to_vec()))];
        Self {
            pieces,
            ignore_case: options.ignore_case,
            ..Self::default()
        }
    }

    /// A pattern for an empty line and the newline before it.
    pub(super) fn empty_line() -> Self {
        let pieces = [Node::Literal(b"\n".to_vec()), Node::LineEnd]
            .map(Piece::Fixed)
            .into();
        Self {
            pieces,
            ..Self::default()
        }
    }

    /// An error comes with the offset of the block at fault.
    pub(super) fn parse(
        text: &[u8],
        kind: Kind,
        line: Option<usize>,
        options: &Options,
        declared: &mut Declarations,
    ) -> Result<Self, (usize, String)> {
        let mut pattern = Self {
            ignore_case: options.ignore_case,
            ..Self::default()
        };
        let mut rest = text;
        while !rest.is_empty() {
            let offset = text.len() - rest.len();
            pattern
                .parse_piece(&mut rest, line, declared)
                .map_err(|message| (offset, message))?;
        }
        if options.match_full_lines && kind != Kind::Not {
            let max = options.strict_whitespace.then_some(0);
            let spaces = Node::Repeat {
                node: Box::new(Node::Literal(b" ".to_vec())),
                min: 0,
                max,
            };
            pattern.pieces.insert(
                0,
                Piece::Fixed(Node::Sequence(vec![Node::LineStart, spaces.clone()])),
            );
            pattern
                .pieces
                .push(Piece::Fixed(Node::Sequence(vec![spaces, Node::LineEnd])));
        }
        Ok(pattern)
    }

    fn parse_piece(
        &mut self,
        rest: &mut &[u8],
        line: Option<usize>,
        declared: &mut Declarations,
    ) -> Result<(), String> {
        let piece = if eat(rest, "{{") {
            let end =
                memmem::find(rest, b"}}").ok_or("found start of regex string with no end '}}'")?;
            let node = self.parse_regex(&rest[..end])?;
            *rest = &rest[end + 2..];
            Piece::Fixed(node)
        } else if !rest.starts_with(b"[[[") && eat(rest, "[[") {
            let end = block_end(rest)?;
            let block = &rest[..end];
            *rest = &rest[end + 2..];
            match block {
                [b'#', text @ ..] => self.number(text, Block::parse(text, line, declared)?)?,
                [b'@', ..] => {
                    self.number(block, Block::parse_line_offset(block, line, declared)?)?
                }
                _ => self.parse_text_variable(block, declared)?,
            }
        } else {
            let next_block = rest[1..]
                .windows(2)
                .position(|pair| pair == b"{{" || pair == b"[[");
            let (text, tail) = rest.split_at(next_block.map_or(rest.len(), |at| at + 1));
            *rest = tail;
            Piece::Fixed(Node::Literal(text.to_vec()))
        };
        self.pieces.push(piece);
        Ok(())
    }

    fn parse_regex(&mut self, text: &[u8]) -> Result<Node, String> {
        regex::parse(text, &mut self.captures)
            .map_err(|message| format!("invalid regex: {message}"))
    }

    fn define(&mut self, name: String, format: Option<Format>) -> usize {
        self.definitions.push(Definition {
            name,
            capture: self.captures,
            format,
        });
        self.captures += 1;
        self.captures - 1
    }

    fn number(&mut self, text: &[u8], block: Block) -> Result<Piece, String> {
        let Block {
            format,
            defines,
            expression,
        } = block;
        let capture = defines.map(|name| self.define(name, Some(format)));
        Ok(match expression {
            Some(expression) => Piece::Number {
                spelling: String::from_utf8_lossy(text).into(),
                expression,
                format,
                capture,
            },
            None => Piece::Fixed(captured(
                self.parse_regex(format.wildcard().as_bytes())?,
                capture,
            )),
        })
    }

    fn parse_text_variable(
        &mut self,
        mut block: &[u8],
        declared: &mut Declarations,
    ) -> Result<Piece, String> {
        if block.iter().take_while(|&&byte| byte != b':').any(is_blank) {
            return Err("unexpected whitespace".into());
        }
        let name = eat_name(&mut block)?;
        if eat(&mut block, ":") {
            declare_text(declared, &name)?;
            let capture = self.define(name, None);
            let node = if block.is_empty() {
                Node::Sequence(Vec::new())
            } else {
                self.parse_regex(block)?
            };
            return Ok(Piece::Fixed(captured(node, Some(capture))));
        }
        if !block.is_empty() {
            let role = if block.contains(&b':') {
                "definition"
            } else {
                "use"
            };
            return Err(format!("invalid name in string variable {role}"));
        }
        let earlier = self
            .definitions
            .iter()
            .rfind(|earlier| earlier.name == name);
        Ok(Piece::Text {
            capture: earlier.map(|earlier| earlier.capture),
            name,
        })
    }

    /// Whether the pattern depends on or defines text variables, or depends on numbers.
    pub(super) fn has_variables(&self) -> bool {
        self.definitions
            .iter()
            .any(|definition| definition.format.is_none())
            || self
                .pieces
                .iter()
                .any(|piece| !matches!(piece, Piece::Fixed(_)))
    }

    /// Finds the first match in `text` and gives the pattern's variables their values.
    pub(super) fn find(
        &self,
        text: &[u8],
        values: &mut Values,
    ) -> Result<Option<Range<usize>>, String> {
        let nodes: Vec<_> = self
            .pieces
            .iter()
            .map(|piece| piece.resolve(values))
            .collect::<Result<_, _>>()?;
        let regex = Regex::new(
            nodes.iter().map(AsRef::as_ref),
            self.captures,
            self.ignore_case,
        );
        let Some(found) = regex.find(text) else {
            return Ok(None);
        };
        for Definition {
            name,
            capture,
            format,
        } in &self.definitions
        {
            let value = &text[found.capture(*capture)];
            if let Some(format) = format {
                values.numbers.insert(
                    name.clone(),
                    format.read(value).ok_or("unable to read the number")?,
                );
            } else {
                values.texts.insert(name.clone(), value.to_vec());
            }
        }
        Ok(Some(found.range))
    }

    /// A sentence for each value that the pattern takes from earlier directives.
    pub(super) fn substitutions(&self, values: &Values) -> Vec<String> {
        let describe = |piece: &Piece| {
            let (name, value) = match piece {
                Piece::Text {
                    name,
                    capture: None,
                } => (
                    name,
                    String::from_utf8_lossy(values.texts.get(name)?).into(),
                ),
                Piece::Number {
                    spelling,
                    expression,
                    format,
                    ..
                } => (
                    spelling,
                    format.write(&expression.evaluate(values).ok()?).ok()?,
                ),
                _ => return None,
            };
            Some(format!("with {name:?} equal to {value:?}"))
        };
        self.pieces.iter().filter_map(describe).collect()
    }

    /// The parts of the pattern that are known text, to look for a near miss with.
    pub(super) fn example(&self, values: &Values) -> String {
        let mut example = String::new();
        for node in self
            .pieces
            .iter()
            .filter_map(|piece| piece.resolve(values).ok())
        {
            if let Node::Literal(text) = node.as_ref() {
                example += &String::from_utf8_lossy(text);
            }
        }
        example
    }
}

impl Piece {
    fn resolve(&self, values: &Values) -> Result<Cow<'_, Node>, String> {
        Ok(Cow::Owned(match self {
            Piece::Fixed(node) => return Ok(Cow::Borrowed(node)),
            Piece::Text {
                capture: Some(capture),
                ..
            } => Node::BackReference(*capture),
            Piece::Text {
                name,
                capture: None,
            } => Node::Literal(
                values
                    .texts
                    .get(name)
                    .ok_or_else(|| format!("undefined variable: {name}"))?
                    .clone(),
            ),
            Piece::Number {
                expression,
                format,
                capture,
                ..
            } => captured(
                Node::Literal(format.write(&expression.evaluate(values)?)?.into()),
                *capture,
            ),
        }))
    }
}

fn captured(node: Node, capture: Option<usize>) -> Node {
    match capture {
        Some(capture) => Node::Capture(capture, Box::new(node)),
        None => node,
    }
}

/// The offset of the `]]` that ends a block, past any brackets of a regular expression.
fn block_end(text: &[u8]) -> Result<usize, &'static str> {
    let (mut at, mut depth) = (0, 0_usize);
    while at < text.len() {
        match text[at] {
            b']' if depth == 0 && text[at..].starts_with(b"]]") => return Ok(at),
            b']' => {
                depth = depth
                    .checked_sub(1)
                    .ok_or("missing closing \"]\" for regex variable")?
            }
            b'[' => depth += 1,
            b'\\' => at += 1,
            _ => {}
        }
        at += 1;
    }
    Err("Invalid substitution block, no ]] found")
}
