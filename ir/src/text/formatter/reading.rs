//! A file that has been parsed, with where and how each of its parts is written.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::text::ops::{Item, Written};
use crate::text::print::Spelling;
use crate::text::{Mention, Mentioned, ParseOptions, parse_with_mentions};
use crate::{Attr, AttrKind, Block, Child, Ir, Op, Region, Result, Source};

/// No file has this name, so a location in it was not stated in the text.
const NO_FILE: &str = "\0";

/// Something that a comment can be beside.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Op(Op),
    Label(Block),
    Region(Region),
    /// The definition that is at this index of [`Written::items`].
    Definition(usize),
}

pub(super) struct Reading<'a> {
    pub(super) text: &'a [u8],
    pub(super) root: Op,
    pub(super) written: Written<'a>,
    pub(super) places: FxHashMap<Part, Range<usize>>,
    /// The ops and definitions that are copied rather than printed.
    pub(super) copied: Vec<Part>,
    /// The text that the printer passes on as it is, comments and all.
    verbatim: Vec<Range<usize>>,
}

/// What the formatter looks for in the text itself.
pub(super) enum Token {
    Comment,
    Newline,
    /// The name of a value or of an alias.
    Name,
}

impl<'a> Reading<'a> {
    pub(super) fn new(ir: &mut Ir, source: &'a Source) -> Result<Self> {
        let options = ParseOptions {
            keep_names: true,
            ..Default::default()
        };
        let (root, mentions) = parse_with_mentions(ir, &source.renamed(NO_FILE), &options);
        let mut reading = Self {
            text: source.bytes(),
            root: root?,
            written: Written {
                file: Attr::string(ir, NO_FILE),
                items: Vec::new(),
                ops: FxHashMap::default(),
                distinct: FxHashMap::default(),
            },
            places: FxHashMap::default(),
            copied: Vec::new(),
            verbatim: Vec::new(),
        };
        reading.take_mentions(ir, &mentions);
        Ok(reading)
    }

    /// Has an op or a definition copied as it is written. False if it already is.
    pub(super) fn copy(&mut self, part: Part) -> bool {
        let spelling = match part {
            Part::Op(op) => self.written.ops.get_mut(&op),
            Part::Definition(index)
                if let Item::Definition(_, it) = &mut self.written.items[index] =>
            {
                Some(it)
            }
            _ => None,
        };
        let Some(spelling) = spelling.filter(|it| it.verbatim.is_none()) else {
            return false;
        };
        let place = self.places[&part].clone();
        spelling.verbatim = Some(&self.text[place.clone()]);
        self.verbatim.push(place);
        self.copied.push(part);
        true
    }

    /// The tokens outside strings and verbatim text, in order.
    pub(super) fn tokens(&self) -> Vec<(Token, Range<usize>)> {
        let mut verbatim = self.verbatim.clone();
        verbatim.sort_by_key(|range| std::cmp::Reverse(range.start));
        let (mut tokens, mut start) = (Vec::new(), 0);
        while start < self.text.len() {
            if let Some(skipped) = verbatim.pop_if(|range| range.start <= start) {
                start = start.max(skipped.end);
                continue;
            }
            let (token, length) = token(&self.text[start..]);
            tokens.extend(token.map(|token| (token, start..start + length)));
            start += length;
        }
        tokens
    }

    fn take_mentions(&mut self, ir: &Ir, mentions: &[Mention]) {
        let (text, values) = (self.text, alias_values(ir, self.text, mentions));
        let aliased: FxHashSet<Child> = values.values().copied().collect();
        // The spelling of each op that has started, after that of a definition.
        let (mut open, mut name, mut alias_use) = (vec![Spelling::default()], None, 0..0);
        for (what, range) in mentions.iter().cloned() {
            let (written, spelling) = (
                &text[range.clone()],
                open.last_mut().expect("one stays open"),
            );
            let part = match what {
                Mentioned::OpName(_) => {
                    open.push(Spelling {
                        is_generic: written.starts_with(b"\""),
                        ..Default::default()
                    });
                    continue;
                }
                Mentioned::WholeOp(op) => {
                    if op.regions(ir).first().is_some_and(|body| body.is_empty(ir)) {
                        spelling.argument_names = argument_names(written);
                    }
                    self.written
                        .ops
                        .extend(open.pop().map(|spelling| (op, spelling)));
                    self.written
                        .items
                        .extend((open.len() == 1).then_some(Item::Op(op)));
                    Part::Op(op)
                }
                Mentioned::WholeDefinition => {
                    let alias = name.take().map(|name| (name, values[name]));
                    let (part, is_metadata) =
                        (Part::Definition(self.written.items.len()), alias.is_none());
                    self.written
                        .items
                        .push(Item::Definition(alias, std::mem::take(spelling)));
                    self.places.insert(part, range.clone());
                    if is_metadata {
                        self.copy(part);
                    }
                    part
                }
                Mentioned::WholeRegion(region) => Part::Region(region),
                Mentioned::LabelDefinition(block) => Part::Label(block),
                _ => {
                    match what {
                        Mentioned::AliasDefinition => name = Some(written),
                        Mentioned::Verbatim => self.verbatim.push(range),
                        Mentioned::AliasUse if let Some(&value) = values.get(written) => {
                            spelling
                                .aliases
                                .entry(value)
                                .or_default()
                                .push_back(Some(written));
                            alias_use = range;
                        }
                        Mentioned::Parsed(value) => {
                            let value = value.as_aliased(ir);
                            if range != alias_use && aliased.contains(&value) {
                                spelling.aliases.entry(value).or_default().push_back(None);
                            }
                            spelling.has_hex |= written.starts_with(b"dense<\"0x");
                            self.written
                                .distinct
                                .extend(distinct_number(ir, value, written));
                        }
                        _ => {}
                    }
                    continue;
                }
            };
            self.places.insert(part, range);
        }
    }
}

/// What each alias stands for. An op's location may use one that is defined further down.
fn alias_values<'a>(ir: &Ir, text: &'a [u8], mentions: &[Mention]) -> FxHashMap<&'a [u8], Child> {
    let (mut values, mut name, mut last) = (FxHashMap::default(), None, None);
    for (what, range) in mentions {
        match what {
            Mentioned::AliasDefinition => name = Some(&text[range.clone()]),
            Mentioned::Parsed(value) => last = Some(value.as_aliased(ir)),
            Mentioned::WholeDefinition => values.extend(name.take().zip(last)),
            _ => {}
        }
    }
    values
}

/// The names in a function's declaration. The IR keeps no location of such an argument, so a
/// declaration that may state one gets none, and is copied for the lack of them.
fn argument_names(mut text: &[u8]) -> Vec<&[u8]> {
    let mut names = Vec::new();
    while !text.is_empty() {
        if text
            .strip_prefix(b"loc")
            .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"("))
            && !names.is_empty()
        {
            return Vec::new();
        }
        let (word, rest) = text.split_at(token(text).1.min(text.len()));
        names.extend(word.starts_with(b"%").then_some(word));
        text = rest;
    }
    names
}

/// The number in `distinct[7]<...>`.
fn distinct_number(ir: &Ir, value: Child, written: &[u8]) -> Option<(Attr, usize)> {
    let Child::Attr(attr) = value else {
        return None;
    };
    let AttrKind::Distinct { .. } = attr.kind(ir) else {
        return None;
    };
    let digits = written.split(|byte| b"[]".contains(byte)).nth(1)?;
    Some((attr, str::from_utf8(digits).ok()?.trim().parse().ok()?))
}

/// What `text` starts with, and its length.
fn token(text: &[u8]) -> (Option<Token>, usize) {
    let length =
        |is_in: fn(&u8) -> bool| 1 + text[1..].iter().take_while(|&byte| is_in(byte)).count();
    match text {
        [b'\n', ..] => (Some(Token::Newline), 1),
        [b'/', b'/', ..] => (Some(Token::Comment), length(|byte| !b"\r\n".contains(byte))),
        [b'"', ..] => {
            let mut end = 1;
            while let Some(&byte) = text.get(end).filter(|&&byte| byte != b'"') {
                end += 1 + usize::from(byte == b'\\');
            }
            (None, end + 1)
        }
        [sigil @ (b'%' | b'#' | b'!'), ..] => {
            let end = length(|byte| byte.is_ascii_alphanumeric() || b"_$.-".contains(byte));
            // Not the number of a result, nor a dialect's type or attribute.
            let is_alias = || {
                !text[1..end].iter().all(u8::is_ascii_digit)
                    && !text[..end].contains(&b'.')
                    && text.get(end) != Some(&b'<')
            };
            ((*sigil == b'%' || is_alias()).then_some(Token::Name), end)
        }
        _ => (None, 1),
    }
}
