//! What TableGen text declares, and which declaration a name means.
//!
//! It works from the tokens, since the evaluator gives nothing for a file with a mistake.

use std::collections::{HashMap, HashSet};

use lsp_types::CompletionItemKind as Kind;
use toy_tblgen::{Token, Tokens};

use super::evaluated::Evaluated;
use crate::completion::Offer;
use crate::index::{Description, Entity, Index};
use crate::text::{Span, comment_above};

/// The numbers of declarations by their names.
pub(super) type Table<'a> = HashMap<&'a str, usize>;

pub(super) struct Declaration<'a> {
    /// The number of the token that is its name.
    name: usize,
    /// The numbers of the tokens that describe it.
    pub(super) header: Span,
    kind: Kind,
    /// The record whose fields follow it after a `.`: itself, or the class that is its type.
    pub(super) record: Option<usize>,
    pub(super) parents: Vec<usize>,
    pub(super) parameters: Table<'a>,
    pub(super) fields: Table<'a>,
}

/// Which declarations a name may mean.
#[derive(Clone, Copy)]
pub(super) enum Namespace {
    /// With multiclasses and the names of types.
    Classes,
    /// Whatever can stand in a value.
    Values,
    FieldsOf(Option<usize>),
    ParametersOf(usize),
    /// The fields of any record.
    Fields,
}

pub(super) struct Binder<'a> {
    source: &'a Tokens,
    evaluated: &'a Evaluated,
    /// The number of the document among the files.
    document: usize,
    cursor: Option<usize>,
    offers: Vec<Offer>,
    /// The number of the next token.
    pub(super) at: usize,
    pub(super) declarations: Vec<Declaration<'a>>,
    /// Each use in the document, as the numbers of its token and its declaration.
    uses: Vec<(usize, usize)>,
    pub(super) classes: Table<'a>,
    /// Defs, and the variables outside all blocks.
    pub(super) globals: Table<'a>,
    /// One field of each name.
    pub(super) fields: Table<'a>,
    /// The other variables and the template parameters in scope, the innermost last.
    pub(super) locals: Vec<(&'a str, usize)>,
    /// The class or def that is being read.
    pub(super) record: Option<usize>,
}

impl<'a> Binder<'a> {
    /// The index of the file with the number `document`, and the offers for the name at `cursor`.
    pub(super) fn run(
        source: &'a Tokens,
        evaluated: &'a Evaluated,
        document: usize,
        cursor: Option<usize>,
    ) -> (Index, Vec<Offer>) {
        let mut binder = Self {
            source,
            evaluated,
            document,
            cursor,
            offers: Vec::new(),
            at: 0,
            declarations: Vec::new(),
            uses: Vec::new(),
            classes: Table::new(),
            globals: Table::new(),
            fields: Table::new(),
            locals: Vec::new(),
            record: None,
        };
        binder.statements();
        (binder.index(), binder.offers)
    }

    /// The text of a token. It is empty past the end.
    pub(super) fn text(&self, token: usize) -> &'a str {
        let found = self.source.tokens.get(token);
        found.map_or("", |(file, span)| {
            &self.source.files[*file].text()[span.clone()]
        })
    }

    pub(super) fn next(&self) -> &'a str {
        self.text(self.at)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.next() == text;
        self.at += usize::from(is_next);
        is_next
    }

    /// Consumes a name if one is next, and returns the number of its token.
    pub(super) fn name(&mut self) -> Option<usize> {
        let word = self.next();
        let is_name = word
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        if !is_name
            || Tokens::STATEMENT_KEYWORDS.contains(&word)
            || Tokens::OTHER_KEYWORDS.contains(&word)
        {
            return None;
        }
        self.at += 1;
        Some(self.at - 1)
    }

    /// Declares the token `name`, in text that begins with the token `start`.
    pub(super) fn declare(
        &mut self,
        start: usize,
        name: usize,
        kind: Kind,
        record: Option<usize>,
    ) -> usize {
        self.declarations.push(Declaration {
            name,
            header: start..name + 1,
            kind,
            record,
            parents: Vec::new(),
            parameters: Table::new(),
            fields: Table::new(),
        });
        self.declarations.len() - 1
    }

    /// Gives `record` the names that evaluation has given to the def whose name starts at `token`.
    pub(super) fn add_evaluated_names(&mut self, token: usize, record: usize) {
        let place = self
            .source
            .tokens
            .get(token)
            .map(|(file, span)| (*file, span.start));
        let names = place
            .and_then(|it| self.evaluated.get(&it))
            .into_iter()
            .flatten();
        self.globals
            .extend(names.map(|name| (name.as_str(), record)));
    }

    /// Records the use of what the token names, if it names something. At the cursor, makes offers.
    pub(super) fn refer(&mut self, token: usize, namespace: Namespace) -> Option<usize> {
        if self.is_at_cursor(token) {
            let all = self.search(
                namespace,
                |table| table.clone().into_iter().collect(),
                |_| true,
            );
            let offers: Vec<_> = all.into_iter().map(|it| self.offer(it)).collect();
            self.offers.extend(offers);
        }
        let found = self.find(self.text(token), namespace)?;
        if self.source.tokens[token].0 == self.document {
            self.uses.push((token, found));
        }
        Some(found)
    }

    pub(super) fn find(&self, name: &str, namespace: Namespace) -> Option<usize> {
        let in_table = |table: &Table<'a>| {
            Vec::from_iter(table.get_key_value(name).map(|(&name, &it)| (name, it)))
        };
        self.search(namespace, in_table, |it| it == name)
            .first()
            .map(|it| it.1)
    }

    pub(super) fn offer_keywords(&mut self, token: usize, keywords: &[&str]) {
        if self.is_at_cursor(token) {
            let offers = keywords.iter().map(|&it| Offer::new(it, Kind::KEYWORD, ""));
            self.offers.extend(offers);
        }
    }

    /// What `in_table` and `is_local` pick from a namespace, the nearest first.
    fn search(
        &self,
        namespace: Namespace,
        in_table: impl Fn(&Table<'a>) -> Vec<(&'a str, usize)>,
        is_local: impl Fn(&str) -> bool,
    ) -> Vec<(&'a str, usize)> {
        let fields_of = |record: Option<usize>| {
            // Most names are those of no field, which saves the walk through the superclasses.
            let record = record.filter(|_| !in_table(&self.fields).is_empty());
            let (mut pending, mut seen, mut found) =
                (Vec::from_iter(record), HashSet::new(), Vec::new());
            while let Some(record) = pending.pop() {
                if seen.insert(record) {
                    found.extend(in_table(&self.declarations[record].fields));
                    pending.extend(&self.declarations[record].parents);
                }
            }
            found
        };
        match namespace {
            Namespace::Classes => in_table(&self.classes),
            Namespace::Fields => in_table(&self.fields),
            Namespace::FieldsOf(record) => fields_of(record),
            Namespace::ParametersOf(class) => in_table(&self.declarations[class].parameters),
            Namespace::Values => {
                let locals = self.locals.iter().rev().filter(|it| is_local(it.0));
                let locals = locals.copied().collect();
                let (globals, classes) = (in_table(&self.globals), in_table(&self.classes));
                [locals, fields_of(self.record), globals, classes].concat()
            }
        }
    }

    fn is_at_cursor(&self, token: usize) -> bool {
        let (file, span) = &self.source.tokens[token];
        *file == self.document && self.cursor.is_some_and(|it| span.contains(&it))
    }

    fn offer(&self, (name, number): (&str, usize)) -> Offer {
        let declaration = &self.declarations[number];
        let line = self
            .header(declaration)
            .0
            .lines()
            .next()
            .unwrap_or_default();
        let detail = &line[..line.floor_char_boundary(100)];
        Offer::new(name, declaration.kind, detail)
    }

    /// The text that describes a declaration, and its offset in its file.
    fn header(&self, declaration: &Declaration) -> (&'a str, usize) {
        let (file, name) = &self.source.tokens[declaration.name];
        let span = |token: usize| match &self.source.tokens[token] {
            (other, span) if other == file => span,
            _ => name,
        };
        let (start, end) = (
            span(declaration.header.start).start,
            span(declaration.header.end - 1).end,
        );
        (&self.source.files[*file].text()[start..end], start)
    }

    /// The entities are the declarations and files that the document names.
    fn index(&self) -> Index {
        let (mut index, mut entities) = (Index::default(), HashMap::new());
        let tokens = &self.source.tokens;
        let elsewhere = |(file, span): Token| Entity {
            definition: Some(span),
            file: (file != self.document).then(|| self.source.files[file].clone()),
            ..Entity::default()
        };
        let mut entity_of = |index: &mut Index, number: usize| {
            *entities.entry(number).or_insert_with(|| {
                let declaration = &self.declarations[number];
                let (name, (code, start)) = (&tokens[declaration.name], self.header(declaration));
                let comment = comment_above(self.source.files[name.0].text(), start, "//");
                index.add(Entity {
                    description: Some(Description::commented(code, comment).into()),
                    ..elsewhere(name.clone())
                })
            })
        };
        for (number, declaration) in self.declarations.iter().enumerate() {
            let (file, span) = tokens[declaration.name].clone();
            // A record without a name has its keyword for one.
            if file == self.document
                && !Tokens::STATEMENT_KEYWORDS.contains(&self.text(declaration.name))
            {
                let entity = entity_of(&mut index, number);
                index.define(entity, span);
            }
        }
        for &(token, number) in &self.uses {
            let entity = entity_of(&mut index, number);
            index.refer(entity, tokens[token].1.clone());
        }
        for ((file, span), included) in &self.source.includes {
            if *file == self.document {
                let entity = index.add(elsewhere((*included, 0..0)));
                index.refer(entity, span.clone());
            }
        }
        index.finish();
        index
    }
}
