//! What the requests need to know of a file, in one shape for all languages: entities, each with a
//! definition, uses and a description.

use std::sync::Arc;

use toy_driver::tool::markdown;
use toy_ir::OpKind;
use toy_tblgen::SourceFile;

use super::text::{Span, Text};

/// More than this many bytes of code would only fill the screen.
const MAX_CODE: usize = 2000;

/// The entities that a document names.
#[derive(Default)]
pub(crate) struct Index {
    pub(crate) entities: Vec<Entity>,
    /// In the order of the text, once [`Self::finish`] has run.
    pub(crate) names: Vec<Name>,
}

#[derive(Default)]
pub(crate) struct Entity {
    pub(crate) definition: Option<Span>,
    /// The file of the definition, unless that is the document.
    pub(crate) file: Option<Arc<SourceFile>>,
    /// Those in the document.
    pub(crate) uses: Vec<Span>,
    pub(crate) description: Option<Box<Description>>,
}

/// A definition or a use in the document.
pub(crate) struct Name {
    pub(crate) span: Span,
    pub(crate) entity: usize,
    /// Takes the place of the entity's, if more is known here.
    pub(crate) description: Option<Box<Description>>,
}

#[derive(Clone)]
pub(crate) enum Description {
    /// Code, and the comment that goes with it.
    Code(String, String),
    /// The documentation of an op.
    Op(OpKind),
}

/// An index, or something that has one and works out descriptions when they are asked for.
pub(crate) trait Reading {
    /// What the cursor is on or just after.
    fn entity_at(&self, offset: usize) -> Option<&Entity>;

    /// The name at `offset`, and what there is to say about it.
    fn describe(&self, text: &Text, offset: usize) -> Option<(Span, Description)>;
}

impl Index {
    pub(crate) fn add(&mut self, entity: Entity) -> usize {
        self.entities.push(entity);
        self.entities.len() - 1
    }

    pub(crate) fn define(&mut self, entity: usize, span: Span) {
        self.entities[entity].definition = Some(span.clone());
        self.name(entity, span);
    }

    pub(crate) fn refer(&mut self, entity: usize, span: Span) -> &mut Name {
        self.entities[entity].uses.push(span.clone());
        self.name(entity, span)
    }

    pub(crate) fn finish(&mut self) {
        self.names.sort_by_key(|name| name.span.start);
    }

    pub(crate) fn name_at(&self, offset: usize) -> Option<&Name> {
        touching(&self.names, offset, |name| &name.span)
    }

    fn name(&mut self, entity: usize, span: Span) -> &mut Name {
        self.names.push_mut(Name {
            span,
            entity,
            description: None,
        })
    }
}

impl Reading for Index {
    fn entity_at(&self, offset: usize) -> Option<&Entity> {
        Some(&self.entities[self.name_at(offset)?.entity])
    }

    fn describe(&self, _: &Text, offset: usize) -> Option<(Span, Description)> {
        let name = self.name_at(offset)?;
        let general = self.entities[name.entity].description.as_deref();
        Some((
            name.span.clone(),
            name.description.as_deref().or(general)?.clone(),
        ))
    }
}

impl Description {
    pub(crate) fn code(code: &str) -> Self {
        Self::commented(code, String::new())
    }

    pub(crate) fn commented(code: &str, comment: String) -> Self {
        let shown = &code[..code.floor_char_boundary(MAX_CODE)];
        let rest = if shown.len() < code.len() { "..." } else { "" };
        Self::Code(format!("{shown}{rest}"), comment)
    }

    pub(crate) fn markdown(&self) -> String {
        match self {
            Self::Code(code, comment) => {
                paragraphs(&[&markdown::block(code), &markdown::text(comment)])
            }
            Self::Op(kind) => paragraphs(&[
                &format!("### {}", markdown::code(kind.name())),
                &markdown::text(kind.summary()),
                &markdown::prose(kind.description(), 4),
            ]),
        }
    }

    pub(crate) fn plain(&self) -> String {
        match self {
            Self::Code(code, comment) => paragraphs(&[code, comment]),
            Self::Op(kind) => paragraphs(&[kind.name(), kind.summary(), kind.description().trim()]),
        }
    }
}

/// The item that the cursor is on or just after, among items in the order of the text.
pub(crate) fn touching<T>(items: &[T], offset: usize, span: fn(&T) -> &Span) -> Option<&T> {
    let started = items.partition_point(|item| span(item).start <= offset);
    items[..started]
        .last()
        .filter(|item| offset <= span(item).end)
}

fn paragraphs(texts: &[&str]) -> String {
    Vec::from_iter(texts.iter().copied().filter(|text| !text.is_empty())).join("\n\n")
}
