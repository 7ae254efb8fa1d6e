//! The syntax of POSIX extended regular expressions, as LLVM reads it.

use std::cmp::Reverse;

use memchr::memmem;

use super::{ByteSet, Node};
use crate::source::{eat, eat_while};

const MAX_DEPTH: usize = 100;
const MAX_REPEAT: usize = 255;
const MAX_SIZE: usize = 1 << 20;

type Result<T> = std::result::Result<T, &'static str>;

/// Parses `text`. Its groups are numbered from `*captures`, which is moved past them.
pub(crate) fn parse(text: &[u8], captures: &mut usize) -> Result<Node> {
    let mut parser = Parser {
        rest: text,
        first_capture: *captures,
        closed: Vec::new(),
    };
    let node = parser.alternatives(0)?;
    *captures += parser.closed.len();
    if node.size() > MAX_SIZE {
        return Err("the repetitions multiply to more than a million");
    }
    Ok(node)
}

struct Parser<'a> {
    rest: &'a [u8],
    first_capture: usize,
    /// For each group so far, whether its `)` has been seen.
    closed: Vec<bool>,
}

impl Parser<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        eat(&mut self.rest, prefix)
    }

    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn alternatives(&mut self, depth: usize) -> Result<Node> {
        let mut branches = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while self
                .rest
                .first()
                .is_some_and(|&byte| byte != b'|' && (byte != b')' || depth == 0))
            {
                sequence.push(self.repeated(depth)?);
            }
            if sequence.is_empty() {
                return Err("empty (sub)expression");
            }
            branches.push(Node::Sequence(sequence));
            if !self.eat("|") {
                // Among matches of one length the search keeps the first that it finds, and POSIX
                // wants earlier captures to be as long as they can be.
                branches.sort_by_cached_key(|branch| Reverse(branch.max_length()));
                return Ok(Node::Alternatives(branches));
            }
        }
    }

    fn at_repetition(&self) -> bool {
        matches!(
            self.rest,
            [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..]
        )
    }

    fn repeated(&mut self, depth: usize) -> Result<Node> {
        const BAD_OPERAND: &str = "repetition-operator operand invalid";
        if self.at_repetition() {
            return Err(BAD_OPERAND);
        }
        let node = self.atom(depth)?;
        if !self.at_repetition() {
            return Ok(node);
        }
        let (min, max) = match self.next() {
            Some(b'*') => (0, None),
            Some(b'+') => (1, None),
            Some(b'?') => (0, Some(1)),
            _ => self.bounds()?,
        };
        if self.at_repetition() || matches!(node, Node::LineStart) {
            return Err(BAD_OPERAND);
        }
        Ok(Node::Repeat {
            node: Box::new(node),
            min,
            max,
        })
    }

    fn bounds(&mut self) -> Result<(usize, Option<usize>)> {
        const BAD_COUNT: &str = "invalid repetition count(s)";
        let count = |rest: &mut &[u8]| {
            let count = eat_while(rest, |byte| byte.is_ascii_digit()).parse().ok();
            count.filter(|&count| count <= MAX_REPEAT).ok_or(BAD_COUNT)
        };
        let min = count(&mut self.rest)?;
        let max = if !self.eat(",") {
            Some(min)
        } else if self.rest.first().is_some_and(u8::is_ascii_digit) {
            Some(count(&mut self.rest)?)
        } else {
            None
        };
        if !self.eat("}") {
            return Err("braces not balanced");
        }
        if max.is_some_and(|max| max < min) {
            return Err(BAD_COUNT);
        }
        Ok((min, max))
    }

    fn atom(&mut self, depth: usize) -> Result<Node> {
        const UNBALANCED: &str = "parentheses not balanced";
        Ok(match self.next().ok_or("empty (sub)expression")? {
            b'(' if depth == MAX_DEPTH => return Err("parentheses nested more than 100 deep"),
            b'(' if self.rest.is_empty() => return Err(UNBALANCED),
            b'(' => {
                let group = self.closed.len();
                self.closed.push(false);
                let inner = if self.rest.starts_with(b")") {
                    Node::Sequence(Vec::new())
                } else {
                    self.alternatives(depth + 1)?
                };
                if !self.eat(")") {
                    return Err(UNBALANCED);
                }
                self.closed[group] = true;
                Node::Capture(self.first_capture + group, Box::new(inner))
            }
            b')' => return Err(UNBALANCED),
            b'^' => Node::LineStart,
            b'$' => Node::LineEnd,
            b'.' => Node::Set {
                set: ByteSet::default(),
                negated: true,
            },
            b'[' if self.eat("[:<:]]") => Node::WordStart,
            b'[' if self.eat("[:>:]]") => Node::WordEnd,
            b'[' => self.bracket()?,
            b'\\' => match self.next().ok_or("trailing backslash (\\)")? {
                digit @ b'1'..=b'9' => {
                    let group = usize::from(digit - b'1');
                    if self.closed.get(group) != Some(&true) {
                        return Err("invalid backreference number");
                    }
                    Node::BackReference(self.first_capture + group)
                }
                byte => Node::Literal(vec![byte]),
            },
            byte => Node::Literal(vec![byte]),
        })
    }

    /// The rest of `[...]`, where a backslash is an ordinary character.
    fn bracket(&mut self) -> Result<Node> {
        const BAD_RANGE: &str = "invalid character range";
        let negated = self.eat("^");
        let mut set = ByteSet::default();
        if self.eat("]") {
            set.insert(b']');
        } else if self.eat("-") {
            set.insert(b'-');
        }
        while !self.eat("]") {
            if self.eat("-]") {
                set.insert(b'-');
                break;
            } else if self.eat("-") {
                return Err(BAD_RANGE);
            } else if self.eat("[:") {
                let name = eat_while(&mut self.rest, |byte| byte.is_ascii_alphabetic());
                let class = class(name)
                    .filter(|_| self.eat(":]"))
                    .ok_or("invalid character class")?;
                (0..128).filter(class).for_each(|byte| set.insert(byte));
            } else if self.eat("[=") {
                set.insert(self.collating_element("=]")?);
            } else {
                let low = self.bracket_byte()?;
                let is_range = !self.rest.starts_with(b"-]") && self.eat("-");
                let high = if is_range { self.bracket_byte()? } else { low };
                if high < low {
                    return Err(BAD_RANGE);
                }
                (low..=high).for_each(|byte| set.insert(byte));
            }
        }
        Ok(Node::Set { set, negated })
    }

    fn bracket_byte(&mut self) -> Result<u8> {
        if self.eat("[.") {
            return self.collating_element(".]");
        }
        self.next().ok_or("brackets ([ ]) not balanced")
    }

    fn collating_element(&mut self, end: &str) -> Result<u8> {
        let length =
            memmem::find(self.rest, end.as_bytes()).ok_or("brackets ([ ]) not balanced")?;
        let byte = match &self.rest[..length] {
            [byte] => *byte,
            b"newline" => b'\n',
            b"tab" => b'\t',
            b"space" => b' ',
            b"hyphen" => b'-',
            _ => return Err("invalid collating element"),
        };
        self.rest = &self.rest[length + end.len()..];
        Ok(byte)
    }
}

fn class(name: &str) -> Option<fn(&u8) -> bool> {
    Some(match name {
        "alnum" => u8::is_ascii_alphanumeric,
        "alpha" => u8::is_ascii_alphabetic,
        "blank" => crate::source::is_blank,
        "cntrl" => u8::is_ascii_control,
        "digit" => u8::is_ascii_digit,
        "graph" => u8::is_ascii_graphic,
        "lower" => u8::is_ascii_lowercase,
        "print" => |byte| matches!(byte, b' '..=b'~'),
        "punct" => u8::is_ascii_punctuation,
        "space" => |byte| matches!(byte, b'\t'..=b'\r' | b' '),
        "upper" => u8::is_ascii_uppercase,
        "xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
