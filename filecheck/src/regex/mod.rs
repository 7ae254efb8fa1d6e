//! POSIX extended regular expressions over bytes, with back-references.
//!
//! FileCheck's verdicts depend on POSIX's rule that the longest of the leftmost matches wins, and
//! its patterns refer back to their own captures. Rust's regex crates take the first alternative
//! that fits, and none has back-references over bytes; hence this engine.

mod parse;
mod search;

pub(crate) use parse::parse;
pub(crate) use search::Regex;

/// A set of bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ByteSet([u64; 4]);

impl ByteSet {
    fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte >> 6)] |= 1 << (byte & 63);
    }

    fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] & (1 << (byte & 63)) != 0
    }
}

/// The syntax tree of an expression.
#[derive(Clone, Debug)]
pub(crate) enum Node {
    Literal(Vec<u8>),
    /// One byte of the set; or, if negated, one that is neither in it nor a newline.
    Set {
        set: ByteSet,
        negated: bool,
    },
    LineStart,
    LineEnd,
    WordStart,
    WordEnd,
    Sequence(Vec<Node>),
    Alternatives(Vec<Node>),
    Repeat {
        node: Box<Node>,
        min: usize,
        max: Option<usize>,
    },
    Capture(usize, Box<Node>),
    BackReference(usize),
}

impl Node {
    /// How many instructions the node compiles to, roughly.
    fn size(&self) -> usize {
        match self {
            Node::Sequence(nodes) | Node::Alternatives(nodes) => {
                nodes.iter().map(Node::size).fold(1, usize::saturating_add)
            }
            Node::Repeat { node, min, max } => node.size().saturating_mul(max.unwrap_or(*min) + 1),
            Node::Capture(_, node) => node.size(),
            _ => 1,
        }
    }

    /// The length of the longest text that the node can match.
    fn max_length(&self) -> usize {
        match self {
            Node::Literal(text) => text.len(),
            Node::Set { .. } => 1,
            Node::LineStart | Node::LineEnd | Node::WordStart | Node::WordEnd => 0,
            Node::Sequence(nodes) => nodes
                .iter()
                .map(Node::max_length)
                .fold(0, usize::saturating_add),
            Node::Alternatives(nodes) => nodes.iter().map(Node::max_length).max().unwrap_or(0),
            Node::Repeat { node, max, .. } => {
                node.max_length().saturating_mul(max.unwrap_or(usize::MAX))
            }
            Node::Capture(_, node) => node.max_length(),
            Node::BackReference(_) => usize::MAX,
        }
    }
}
