//! Binds the names that the parser has mentioned to their definitions.
//!
//! It works from the mentions rather than from the IR, so whatever precedes a syntax error is known,
//! the ops that are still open included.

use std::collections::HashMap;

use toy_ir::text::{Mention, Mentioned};
use toy_ir::{Attr, Block, Ir, Op, OpFlag, OpKind, Value};

use crate::text::Span;

/// The ops and the names in one part of a file.
#[derive(Default)]
pub(crate) struct Index {
    /// In the order of the text.
    pub(super) ops: Vec<WrittenOp>,
    pub(super) entities: Vec<Entity>,
    /// In the order of the text.
    names: Vec<Name>,
}

pub(super) struct WrittenOp {
    pub(super) kind: OpKind,
    pub(super) name: Span,
    /// An op that is unfinished lasts to the end of the part.
    pub(super) extent: Span,
    /// Absent if it is unfinished.
    pub(super) op: Option<Op>,
    pub(super) parent: Option<usize>,
    /// The name and the entity of the symbol that it defines.
    pub(super) symbol: Option<(Attr, usize)>,
}

/// A value or a group of results, a block, a symbol or an alias.
#[derive(Default)]
pub(crate) struct Entity {
    pub(crate) definition: Option<Span>,
    pub(crate) uses: Vec<Span>,
    /// The first of the values, and their number.
    pub(super) values: Option<(Value, u32)>,
}

/// A definition or a use.
pub(super) struct Name {
    pub(super) span: Span,
    pub(super) entity: usize,
    /// Which of a group of results is used.
    pub(super) number: Option<u32>,
}

struct SymbolMention {
    name: Attr,
    span: Span,
    owner: Option<usize>,
    is_nested: bool,
}

/// The state of the pass over the mentions. Numbers are indices of entities unless they are of ops.
#[derive(Default)]
struct Binder<'a> {
    index: Index,
    open_op: Option<usize>,
    /// The definitions of each value's name in the open scopes, the innermost last.
    visible: HashMap<&'a str, Vec<usize>>,
    /// The names that each open scope has defined.
    scopes: Vec<Vec<&'a str>>,
    /// As in the parser, a value that is not yet defined is the next one with its name.
    awaited: HashMap<&'a str, usize>,
    blocks: HashMap<Block, usize>,
    aliases: HashMap<&'a str, usize>,
    symbols: Vec<SymbolMention>,
}

impl Index {
    /// The offsets in `mentions` count from the start of `part`.
    pub(super) fn new(ir: &Ir, text: &str, part: Span, mentions: Vec<Mention>) -> Self {
        let mut binder = Binder::default();
        for (what, range) in mentions {
            let span = part.start + range.start..part.start + range.end;
            binder.add(what, &text[span.clone()], span, part.end);
        }
        let mut index = binder.index;
        index.bind_symbols(ir, text, &binder.symbols);
        index.names.sort_by_key(|name| name.span.start);
        index
    }

    /// What the cursor is on or just after. An op's name stands for the symbol that it defines.
    pub(crate) fn entity_at(&self, offset: usize) -> Option<&Entity> {
        let named = self.name_at(offset).map(|name| name.entity);
        Some(&self.entities[named.or_else(|| Some(self.op_named_at(offset)?.symbol?.1))?])
    }

    pub(super) fn name_at(&self, offset: usize) -> Option<&Name> {
        touching(&self.names, offset, |name| &name.span)
    }

    pub(super) fn op_named_at(&self, offset: usize) -> Option<&WrittenOp> {
        touching(&self.ops, offset, |op| &op.name)
    }

    /// The op with the index `first`, and those around it.
    pub(super) fn ancestors(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |&op| self.ops[op].parent)
    }

    fn define(&mut self, entity: usize, span: Span) {
        self.entities[entity].definition = Some(span.clone());
        self.names.push(Name {
            span,
            entity,
            number: None,
        });
    }

    fn refer(&mut self, entity: usize, span: Span, number: Option<u32>) {
        self.entities[entity].uses.push(span.clone());
        self.names.push(Name {
            span,
            entity,
            number,
        });
    }

    fn new_entity(&mut self) -> usize {
        self.entities.push(Entity::default());
        self.entities.len() - 1
    }

    fn bind_symbols(&mut self, ir: &Ir, text: &str, mentions: &[SymbolMention]) {
        let mut references = Vec::new();
        for mention in mentions {
            match mention.owner {
                Some(owner) if self.ops[owner].is_named_by(ir, text, mention) => {
                    let entity = self.new_entity();
                    self.define(entity, mention.span.clone());
                    self.ops[owner].symbol = Some((mention.name, entity));
                }
                _ => references.push(mention),
            }
        }
        // Ops by the op around them and their name.
        let mut tables = HashMap::new();
        for op in 0..self.ops.len() {
            // The generic form has no `@name`, so the op's own name stands for it.
            if self.ops[op].symbol.is_none()
                && let Some(name) = self.ops[op].op.and_then(|op| op.symbol_name(ir))
            {
                let entity = self.new_entity();
                self.entities[entity].definition = Some(self.ops[op].name.clone());
                self.ops[op].symbol = Some((name, entity));
            }
            if let Some((name, _)) = self.ops[op].symbol {
                tables.entry((self.ops[op].parent, name)).or_insert(op);
            }
        }
        let mut target = None;
        for reference in references {
            let find_in = |table| tables.get(&(table, reference.name)).copied();
            target = if reference.is_nested {
                target.and_then(|outer| find_in(Some(outer)))
            } else {
                self.tables_around(reference.owner)
                    .into_iter()
                    .find_map(find_in)
            };
            if let Some((_, entity)) = target.and_then(|op| self.ops[op].symbol) {
                self.refer(entity, reference.span.clone(), None);
            }
        }
    }

    /// The unregistered ops around `op`, which may be symbol tables, and then the nearest op that is
    /// one. `None` is the module that is not written.
    fn tables_around(&self, op: Option<usize>) -> Vec<Option<usize>> {
        let has = |op: usize, flag| self.ops[op].kind.has(flag);
        let table = self.ancestors(op).find(|&op| has(op, OpFlag::SymbolTable));
        let within = self.ancestors(op).take_while(|&op| Some(op) != table);
        let unknown = within.filter(|&op| has(op, OpFlag::Unregistered));
        unknown.map(Some).chain([table]).collect()
    }
}

impl WrittenOp {
    fn is_named_by(&self, ir: &Ir, text: &str, mention: &SymbolMention) -> bool {
        let is_generic = text[self.name.clone()].starts_with('"');
        let is_its_name = match self.op {
            Some(op) => op.symbol_name(ir) == Some(mention.name),
            None => self.kind.has(OpFlag::Symbol) || self.kind.has(OpFlag::OptionalSymbol),
        };
        is_its_name && !is_generic && self.symbol.is_none()
    }
}

impl<'a> Binder<'a> {
    fn add(&mut self, what: Mentioned, spelling: &'a str, span: Span, end_of_part: usize) {
        let index = &mut self.index;
        match what {
            Mentioned::OpName(kind) => {
                let parent = self.open_op.replace(index.ops.len());
                index.ops.push(WrittenOp {
                    kind,
                    extent: span.start..end_of_part,
                    name: span,
                    op: None,
                    parent,
                    symbol: None,
                });
            }
            Mentioned::WholeOp(op) => {
                if let Some(written) = self.open_op.map(|open| &mut index.ops[open]) {
                    (written.op, written.extent) = (Some(op), span);
                    self.open_op = written.parent;
                }
            }
            Mentioned::ScopeStart => self.scopes.push(Vec::new()),
            Mentioned::ScopeEnd => {
                for name in self.scopes.pop().into_iter().flatten() {
                    self.visible.entry(name).or_default().pop();
                }
            }
            Mentioned::ValueDefinition(first, count) => {
                let entity = self.awaited.remove(spelling);
                let entity = entity.unwrap_or_else(|| index.new_entity());
                index.define(entity, span);
                index.entities[entity].values = Some((first, count));
                self.visible.entry(spelling).or_default().push(entity);
                if let Some(scope) = self.scopes.last_mut() {
                    scope.push(spelling);
                }
            }
            Mentioned::ValueUse(number) => {
                let name = spelling.split(['#', ' ', '\t', '\r', '\n', '/']).next();
                let name = name.unwrap_or(spelling);
                let entity = match self.visible.get(name).and_then(|all| all.last()) {
                    Some(&entity) => entity,
                    None => *self
                        .awaited
                        .entry(name)
                        .or_insert_with(|| index.new_entity()),
                };
                index.refer(entity, span, Some(number));
            }
            Mentioned::Label(block) => {
                let entity = *self
                    .blocks
                    .entry(block)
                    .or_insert_with(|| index.new_entity());
                index.refer(entity, span, None);
            }
            Mentioned::LabelDefinition(block) => {
                let entity = &mut index.entities[self.blocks[&block]];
                entity.definition = entity.uses.pop();
            }
            Mentioned::Symbol(name) => self.symbols.push(SymbolMention {
                name,
                span,
                owner: self.open_op,
                is_nested: false,
            }),
            Mentioned::NestedSymbol => {
                if let Some(symbol) = self.symbols.last_mut() {
                    symbol.is_nested = true;
                }
            }
            Mentioned::AliasDefinition | Mentioned::AliasUse => {
                let entity = *self
                    .aliases
                    .entry(spelling)
                    .or_insert_with(|| index.new_entity());
                match what {
                    Mentioned::AliasUse => index.refer(entity, span, None),
                    _ => index.define(entity, span),
                }
            }
            Mentioned::WholeDefinition
            | Mentioned::WholeRegion(_)
            | Mentioned::Parsed(_)
            | Mentioned::Verbatim => {}
        }
    }
}

/// The item that the cursor is on or just after, among items in the order of the text.
fn touching<T>(items: &[T], offset: usize, span: fn(&T) -> &Span) -> Option<&T> {
    let started = items.partition_point(|item| span(item).start <= offset);
    items[..started]
        .last()
        .filter(|item| offset <= span(item).end)
}
