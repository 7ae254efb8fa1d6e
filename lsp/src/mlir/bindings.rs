//! Binds the names that the parser has mentioned to their definitions.
//!
//! It works from the mentions rather than from the IR, so ops that could not be read and ops that are
//! still open are known too.

use std::collections::HashMap;

use toy_ir::text::{Mention, Mentioned};
use toy_ir::{Attr, Block, Child, Ir, Op, OpFlag, OpKind, Value};

use crate::index::{Entity, Index, touching};
use crate::text::Span;

/// The ops and the names in one part of a file. Numbers are those of entities unless they are of ops.
#[derive(Default)]
pub(super) struct Bindings {
    /// An entity is a value or a group of results, a block, a symbol or an alias.
    pub(super) index: Index,
    /// In the order of the text.
    pub(super) ops: Vec<WrittenOp>,
    /// In the order of their starts.
    pub(super) scopes: Vec<Scope>,
    /// The first of the values of an entity, and their number.
    pub(super) values: HashMap<usize, (Value, u32)>,
    pub(super) types: Vec<Span>,
    /// The bodies of unknown types and attributes, in which no name is bound.
    pub(super) verbatim: Vec<Span>,
    /// How many values and symbols have a name that was taken.
    pub(super) redefinitions: usize,
}

/// A region, or the whole part.
pub(super) struct Scope {
    pub(super) span: Span,
    /// The op around it.
    pub(super) owner: Option<usize>,
    /// Each with the offset from which it can be used.
    pub(super) values: Vec<(usize, usize)>,
    pub(super) blocks: Vec<usize>,
}

pub(super) struct WrittenOp {
    pub(super) kind: OpKind,
    pub(super) name: Span,
    /// An op that is unfinished lasts to the end of the part.
    pub(super) extent: Span,
    /// Absent if it is unfinished or could not be read.
    pub(super) op: Option<Op>,
    pub(super) parent: Option<usize>,
    /// The name and the entity of the symbol that it defines.
    pub(super) symbol: Option<(Attr, usize)>,
    /// The string after `sym_name =`.
    pub(super) name_literal: Option<Span>,
}

struct SymbolMention {
    name: Attr,
    span: Span,
    owner: Option<usize>,
    is_nested: bool,
}

/// The state of the pass over the mentions.
#[derive(Default)]
struct Binder<'a> {
    text: &'a str,
    end_of_part: usize,
    bindings: Bindings,
    open_op: Option<usize>,
    /// The definitions of each value's name in the open scopes, the innermost last.
    visible: HashMap<&'a str, Vec<usize>>,
    /// The number of each open scope, and the names that it has defined.
    scopes: Vec<(usize, Vec<&'a str>)>,
    /// As in the parser, a value that is not yet defined is the next one with its name.
    awaited: HashMap<&'a str, usize>,
    /// The unknown values of an op that could not be read. They are arguments if a region follows.
    undecided: Vec<Span>,
    blocks: HashMap<Block, usize>,
    aliases: HashMap<&'a str, usize>,
    symbols: Vec<SymbolMention>,
}

impl Bindings {
    /// The offsets in `mentions` count from the start of `part`.
    pub(super) fn new(ir: &Ir, text: &str, part: Span, mentions: Vec<Mention>) -> Self {
        let mut binder = Binder {
            text,
            end_of_part: part.end,
            ..Binder::default()
        };
        for (what, range) in mentions {
            binder.add(what, part.start + range.start..part.start + range.end);
        }
        let mut bindings = binder.bindings;
        bindings.bind_symbols(ir, text, &binder.symbols);
        bindings.index.finish();
        bindings
    }

    pub(super) fn op_named_at(&self, offset: usize) -> Option<&WrittenOp> {
        touching(&self.ops, offset, |op| &op.name)
    }

    /// The op with the index `first`, and those around it.
    pub(super) fn ancestors(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |&op| self.ops[op].parent)
    }

    fn bind_symbols(&mut self, ir: &Ir, text: &str, mentions: &[SymbolMention]) {
        let mut references = Vec::new();
        for mention in mentions {
            match mention.owner {
                Some(owner) if self.ops[owner].is_named_by(ir, text, mention) => {
                    let entity = self.index.add(Entity::default());
                    self.index.define(entity, mention.span.clone());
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
                let entity = self.index.add(Entity::default());
                self.index.entities[entity].definition = Some(self.ops[op].name.clone());
                self.ops[op].symbol = Some((name, entity));
            }
            if let Some((name, _)) = self.ops[op].symbol {
                let first = *tables.entry((self.ops[op].parent, name)).or_insert(op);
                self.redefinitions += usize::from(first != op);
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
                self.index.refer(entity, reference.span.clone());
            }
        }
    }

    /// The unregistered ops around `op`, which may be symbol tables, and then the nearest op that is
    /// one. `None` is the module that is not written. An alias is in no op, so the first is tried.
    fn tables_around(&self, op: Option<usize>) -> Vec<Option<usize>> {
        let has = |op: usize, flag| self.ops[op].kind.has(flag);
        let table = self.ancestors(op).find(|&op| has(op, OpFlag::SymbolTable));
        let within = self.ancestors(op).take_while(|&op| Some(op) != table);
        let unknown = within.filter(|&op| has(op, OpFlag::Unregistered));
        let first = op.is_none().then_some(Some(0));
        unknown.map(Some).chain([table]).chain(first).collect()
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
    fn add(&mut self, what: Mentioned, span: Span) {
        let Bindings {
            index, ops, scopes, ..
        } = &mut self.bindings;
        match what {
            Mentioned::OpName(kind) => {
                let parent = self.open_op.replace(ops.len());
                ops.push(WrittenOp {
                    kind,
                    extent: span.start..self.end_of_part,
                    name: span,
                    op: None,
                    parent,
                    symbol: None,
                    name_literal: None,
                });
            }
            Mentioned::WholeOp(op) => self.close_op(Some(op), span),
            Mentioned::SkippedOp => self.close_op(None, span),
            Mentioned::ScopeStart => self.open_scope(span.start),
            Mentioned::ScopeEnd => self.close_scope(span.end),
            Mentioned::ValueDefinition(first, count) => {
                let entity = self.define_value(span);
                self.bindings.values.insert(entity, (first, count));
            }
            Mentioned::SkippedDefinition => _ = self.define_value(span),
            Mentioned::SkippedValue => self.skip_value(span),
            Mentioned::ValueUse(_) => self.use_value(span),
            Mentioned::Label(block) => {
                let entity = self.blocks.entry(block);
                let entity = *entity.or_insert_with(|| index.add(Entity::default()));
                index.refer(entity, span);
            }
            Mentioned::LabelDefinition(block) => {
                let entity = self.blocks[&block];
                index.entities[entity].definition = index.entities[entity].uses.pop();
                if let Some(&(scope, _)) = self.scopes.last() {
                    scopes[scope].blocks.push(entity);
                }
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
                let entity = self.aliases.entry(&self.text[span.clone()]);
                let entity = *entity.or_insert_with(|| index.add(Entity::default()));
                match what {
                    Mentioned::AliasUse => _ = index.refer(entity, span),
                    _ => index.define(entity, span),
                }
            }
            Mentioned::Parsed(Child::Type(_)) => self.bindings.types.push(span),
            Mentioned::Parsed(_) => {
                let key = self.text[..span.start].trim_end().strip_suffix('=');
                let key =
                    key.and_then(|it| it.trim_end().trim_end_matches('"').strip_suffix("sym_name"));
                if let Some(op) = self.open_op
                    && key.is_some_and(|before| !before.ends_with(crate::text::is_in_name))
                    && self.text[span.clone()].starts_with('"')
                {
                    ops[op].name_literal.get_or_insert(span);
                }
            }
            Mentioned::Verbatim => self.bindings.verbatim.push(span),
            Mentioned::WholeDefinition | Mentioned::WholeRegion(_) => {}
        }
    }

    fn close_op(&mut self, op: Option<Op>, extent: Span) {
        for span in std::mem::take(&mut self.undecided) {
            self.use_value(span);
        }
        // Its results have just been defined, but cannot be used within it.
        if let Some(&(scope, _)) = self.scopes.last() {
            let values = self.bindings.scopes[scope].values.iter_mut().rev();
            values
                .take_while(|it| it.1 > extent.start)
                .for_each(|it| it.1 = extent.end);
        }
        if let Some(written) = self.open_op.map(|open| &mut self.bindings.ops[open]) {
            (written.op, written.extent) = (op, extent);
            self.open_op = written.parent;
        }
    }

    fn open_scope(&mut self, start: usize) {
        self.scopes.push((self.bindings.scopes.len(), Vec::new()));
        self.bindings.scopes.push(Scope {
            span: start..self.end_of_part,
            owner: self.open_op,
            values: Vec::new(),
            blocks: Vec::new(),
        });
        for span in std::mem::take(&mut self.undecided) {
            if self.is_visible(&span) {
                self.use_value(span);
            } else {
                self.define_value(span);
            }
        }
    }

    fn close_scope(&mut self, end: usize) {
        let Some((number, names)) = self.scopes.pop() else {
            return;
        };
        for name in names {
            self.visible.entry(name).or_default().pop();
        }
        let Bindings {
            index, ops, scopes, ..
        } = &mut self.bindings;
        let scope = &mut scopes[number];
        scope.span.end = end;
        // What a function lacks is not the value of that name in the next one.
        if scope
            .owner
            .is_some_and(|op| ops[op].kind.has(OpFlag::IsolatedFromAbove))
        {
            let is_outside =
                |entity: usize| index.entities[entity].uses[0].start < scope.span.start;
            self.awaited.retain(|_, &mut entity| is_outside(entity));
        }
    }

    fn define_value(&mut self, span: Span) -> usize {
        let (name, index) = (&self.text[span.clone()], &mut self.bindings.index);
        let entity = self.awaited.remove(name);
        let entity = entity.unwrap_or_else(|| index.add(Entity::default()));
        index.define(entity, span.clone());
        let visible = self.visible.entry(name).or_default();
        self.bindings.redefinitions += usize::from(!visible.is_empty());
        visible.push(entity);
        if let Some((scope, names)) = self.scopes.last_mut() {
            names.push(name);
            self.bindings.scopes[*scope]
                .values
                .push((entity, span.start + 1));
        }
        entity
    }

    fn use_value(&mut self, span: Span) {
        let (spelling, index) = (&self.text[span.clone()], &mut self.bindings.index);
        let name = spelling.split(['#', ' ', '\t', '\r', '\n', '/']).next();
        let name = name.unwrap_or(spelling);
        let entity = match self.visible.get(name).and_then(|all| all.last()) {
            Some(&entity) => entity,
            None => *self
                .awaited
                .entry(name)
                .or_insert_with(|| index.add(Entity::default())),
        };
        index.refer(entity, span);
    }

    fn skip_value(&mut self, span: Span) {
        if self.is_visible(&span) {
            self.use_value(span);
        } else {
            self.undecided.push(span);
        }
    }

    fn is_visible(&self, span: &Span) -> bool {
        let definitions = self.visible.get(&self.text[span.clone()]);
        definitions.is_some_and(|all| !all.is_empty())
    }
}
