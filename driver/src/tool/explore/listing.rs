//! An op's text as lines that know their op, and the places where they name values and blocks.
//!
//! The text is read back to learn where everything is written, and what was read is paired with
//! the op itself. Invalid IR may not read back; its lines then belong to the outermost op.

use std::collections::HashMap;
use std::ops::Range;

use toy_ir::text::{Mention, Mentioned, ParseOptions, parse_with_mentions};
use toy_ir::{Block, Ir, Op, Source, Value};

/// What a `%name` or a `^name` stands for. Results that share a name go by the first of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Named {
    Value(Value),
    Block(Block),
}

/// A name within a line.
pub(super) struct Name {
    pub(super) named: Named,
    pub(super) is_definition: bool,
    /// Its bytes in the whole text.
    pub(super) range: Range<usize>,
}

pub(super) struct Line {
    /// Its bytes in the whole text, without the newline.
    pub(super) range: Range<usize>,
    /// The op that starts on it, or else the innermost op whose text it is.
    pub(super) op: Op,
    pub(super) starts_op: bool,
    /// In the order of the text.
    pub(super) names: Vec<Name>,
}

pub(super) struct Listing {
    /// There is at least one.
    pub(super) lines: Vec<Line>,
    /// The lines that each op takes, with those of the ops within it.
    pub(super) spans: Vec<(Op, Range<usize>)>,
}

impl Listing {
    /// `text` is what `root` was read from, or what it prints as.
    pub(super) fn new(ir: &Ir, root: Op, text: &Source) -> Self {
        let mut start = 0;
        let line = |bytes: &[u8]| {
            let range = start..start + bytes.len();
            start = range.end + 1;
            Line {
                range,
                op: root,
                starts_op: false,
                names: Vec::new(),
            }
        };
        let lines: Vec<_> = text.bytes().split(|&it| it == b'\n').map(line).collect();
        let mut listing = Self {
            spans: vec![(root, 0..lines.len())],
            lines,
        };
        listing.lines[0].starts_op = true;

        let mut copy = Ir::new(ir.context());
        let mut options = ParseOptions::default();
        // A printed op stands alone, but a file may have got a module around it.
        options.no_implicit_module = root.kind(ir).name() != "builtin.module";
        if let (Ok(parsed), mentions) = parse_with_mentions(&mut copy, text, &options) {
            let pairs: Vec<_> = parsed.walk(&copy).zip(root.walk(ir)).collect();
            if pairs.iter().all(|(a, b)| a.kind(&copy) == b.kind(ir)) {
                listing.place_ops(&pairs, &mentions);
                let mut names = Names::new(&copy, ir, &pairs, &mentions, text.bytes());
                for (op, span) in &listing.spans {
                    names.add_operands(listing.lines[span.start].op, op.operands(ir));
                }
                listing.place_names(ir, &names, &mentions, text.bytes());
            }
        }
        listing
    }

    fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.range.end < offset)
    }

    /// `pairs` has outer ops first, so inner ones take their lines from them.
    fn place_ops(&mut self, pairs: &[(Op, Op)], mentions: &[Mention]) {
        let ranges: HashMap<_, _> = mentions
            .iter()
            .filter_map(|(what, range)| match what {
                Mentioned::WholeOp(op) => Some((*op, range)),
                _ => None,
            })
            .collect();
        for &(parsed, op) in &pairs[1..] {
            // A terminator may be implied.
            let Some(range) = ranges.get(&parsed) else {
                continue;
            };
            let span = self.line_at(range.start)..self.line_at(range.end) + 1;
            // An op such as `vector.mask` has the op within it on its own line.
            if !self.lines[span.start].starts_op {
                self.lines[span.clone()]
                    .iter_mut()
                    .for_each(|line| line.op = op);
                self.lines[span.start].starts_op = true;
            }
            self.spans.push((op, span));
        }
    }

    fn place_names(&mut self, ir: &Ir, names: &Names, mentions: &[Mention], text: &[u8]) {
        for (what, range) in mentions {
            let (index, mut range) = (self.line_at(range.start), range.clone());
            let line = &mut self.lines[index];
            let (named, is_definition) = match *what {
                Mentioned::ValueDefinition(value, _) => (names.get(Named::Value(value)), true),
                Mentioned::LabelDefinition(block) => (names.get(Named::Block(block)), true),
                Mentioned::Label(block) => (names.get(Named::Block(block)), false),
                Mentioned::ValueUse(_) => {
                    let name = text[range.clone()].split(|&it| it == b'#').next();
                    let name = name.unwrap_or_default();
                    range.end = range.start + name.len();
                    // A region's arguments may go by the names of its op's operands.
                    let mut users = line.op.ancestors(ir);
                    let named = users.find_map(|op| names.operands.get(&(op, name)));
                    (named.copied(), false)
                }
                _ => continue,
            };
            line.names.extend(named.map(|named| Name {
                named,
                is_definition,
                range,
            }));
        }
        for line in &mut self.lines {
            // A label that starts a block is mentioned twice.
            line.names
                .sort_by_key(|name| (name.range.start, !name.is_definition));
            line.names.dedup_by_key(|name| name.range.start);
            line.place_predecessors(ir, names, text);
        }
    }
}

impl Line {
    /// Finds the labels in the comment that ends a block's header.
    fn place_predecessors(&mut self, ir: &Ir, names: &Names, text: &[u8]) {
        let [first, ..] = &self.names[..] else {
            return;
        };
        let (Named::Block(block), true) = (first.named, first.is_definition) else {
            return;
        };
        let labelled = |block| Some((*names.labels.get(&block)?, block));
        let predecessors: HashMap<_, _> = block.predecessors(ir).filter_map(labelled).collect();
        let mut start = self.names[self.names.len() - 1].range.end;
        for word in text[start..self.range.end].split(|byte| b" ,".contains(byte)) {
            self.names.extend(predecessors.get(word).map(|&block| Name {
                named: Named::Block(block),
                is_definition: false,
                range: start..start + word.len(),
            }));
            start += word.len() + 1;
        }
    }
}

/// What the names in a text stand for.
#[derive(Default)]
struct Names<'a> {
    /// The original of each value and block that was read and that has a definition in the text.
    originals: HashMap<Named, Named>,
    /// The name of each original value, and what that stands for.
    values: HashMap<Value, (&'a [u8], Named)>,
    /// The operands on the lines of each original op, by their names.
    operands: HashMap<(Op, &'a [u8]), Named>,
    /// The label of each original block.
    labels: HashMap<Block, &'a [u8]>,
}

impl<'a> Names<'a> {
    fn new(copy: &Ir, ir: &Ir, pairs: &[(Op, Op)], mentions: &[Mention], text: &'a [u8]) -> Self {
        let spelled = |(what, range): &Mention| match *what {
            Mentioned::ValueDefinition(it, _) => Some((Named::Value(it), &text[range.clone()])),
            Mentioned::LabelDefinition(it) => Some((Named::Block(it), &text[range.clone()])),
            _ => None,
        };
        let spellings: HashMap<_, _> = mentions.iter().filter_map(spelled).collect();
        let mut names = Self::default();
        for &(parsed, op) in pairs {
            let mut lists = vec![Vec::from_iter(parsed.results(copy).zip(op.results(ir)))];
            let regions = parsed.regions(copy).iter().zip(op.regions(ir));
            for (parsed, block) in regions.flat_map(|(a, b)| a.blocks(copy).zip(b.blocks(ir))) {
                if let Some(&label) = spellings.get(&Named::Block(parsed)) {
                    names.labels.insert(block, label);
                    let (parsed, block) = (Named::Block(parsed), Named::Block(block));
                    names.originals.insert(parsed, block);
                }
                let arguments = parsed.arguments(copy).iter().zip(block.arguments(ir));
                lists.push(arguments.map(|(&a, &b)| (a, b)).collect());
            }
            for list in lists {
                let mut group = None;
                for (parsed, value) in list {
                    if let Some(&name) = spellings.get(&Named::Value(parsed)) {
                        let first = Named::Value(value);
                        names.originals.insert(Named::Value(parsed), first);
                        group = Some((name, first));
                    }
                    names.values.extend(group.map(|group| (value, group)));
                }
            }
        }
        names
    }

    fn add_operands(&mut self, op: Op, operands: &[Value]) {
        let operands = operands.iter().filter_map(|it| self.values.get(it));
        let entries = operands.map(|&(name, first)| ((op, name), first));
        self.operands.extend(entries);
    }

    fn get(&self, parsed: Named) -> Option<Named> {
        self.originals.get(&parsed).copied()
    }
}
