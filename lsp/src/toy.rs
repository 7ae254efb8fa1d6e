//! A `.toy` file: its first mistake, and what the front end's survey says of its names.

use lsp_types::{CompletionItemKind, Diagnostic, Uri};
use toy_frontend::{EntityKind, Position, Program, Survey};
use toy_ir::{Ir, Source};

use super::Workspace;
use super::completion::{Offer, with_name_at};
use super::findings::Parsed;
use super::index::{Description, Entity, Index};
use super::text::{Span, Text, comment_above};

/// How many bytes of a function's header or of a struct's definition are searched for its end.
const MAX_DECLARATION: usize = 1000;

pub(crate) fn check(workspace: &Workspace, uri: &Uri, text: &Text) -> Option<Diagnostic> {
    let start = text.start();
    let parsed = Parsed { uri, text, start };
    let source = parsed.source(text.as_str().len());
    let mut ir = Ir::new(&workspace.context());
    let result = Program::parse(&ir, &source).and_then(|program| program.generate(&mut ir));
    result.err().map(|error| parsed.translate(&ir, &error))
}

pub(crate) fn read(workspace: &Workspace, text: &Text) -> Index {
    let source = Source::new("", &text.as_str()[text.start()..]);
    let survey = Survey::new(&mut Ir::new(&workspace.context()), &source, None);
    let mut index = Index::default();
    for entity in &survey.names.entities {
        let number = index.add(Entity {
            description: describe(&survey, text, entity).map(Box::new),
            ..Entity::default()
        });
        if let Some(position) = entity.position {
            index.define(number, span(text, position, entity.name));
        }
    }
    for &(position, number) in &survey.names.uses {
        let entity = &survey.names.entities[number];
        let name = index.refer(number, span(text, position, entity.name));
        if entity.kind == EntityKind::Field {
            let shapes = shapes(&survey, entity.name, position);
            name.description = shapes.map(|it| Description::code(&it).into());
        }
    }
    index.finish();
    index
}

pub(crate) fn complete(workspace: &Workspace, text: &Text, offset: usize) -> Vec<Offer> {
    let text = &with_name_at(text, offset.max(text.start()));
    let (line, column) = text.line_and_column_from(text.start(), offset.max(text.start()));
    let source = Source::new("", &text.as_str()[text.start()..]);
    let cursor = Some(Position { line, column });
    let survey = Survey::new(&mut Ir::new(&workspace.context()), &source, cursor);
    let offers = survey.names.offers.iter().map(|&number| {
        let entity = &survey.names.entities[number];
        let kind = match entity.kind {
            EntityKind::Keyword => CompletionItemKind::KEYWORD,
            EntityKind::Builtin(_) | EntityKind::Function => CompletionItemKind::FUNCTION,
            EntityKind::Struct => CompletionItemKind::STRUCT,
            EntityKind::Field => CompletionItemKind::FIELD,
            EntityKind::Variable => CompletionItemKind::VARIABLE,
        };
        let detail = match describe(&survey, text, entity) {
            Some(Description::Code(code, _)) => code.lines().next().unwrap_or_default().into(),
            Some(Description::Op(op)) => op.summary().into(),
            None => String::new(),
        };
        Offer::new(entity.name, kind, detail)
    });
    offers.collect()
}

fn describe(survey: &Survey, text: &Text, entity: &toy_frontend::Entity) -> Option<Description> {
    if let EntityKind::Builtin(op) = entity.kind {
        return Some(Description::Op(op));
    }
    let (name, position) = (entity.name, entity.position?);
    let start = span(text, position, name).start;
    let up_to = |end: char| {
        let rest = &text.as_str()[start..];
        let rest = &rest[..rest.floor_char_boundary(MAX_DECLARATION)];
        rest.find(end).map_or(name, |end| &rest[..=end])
    };
    let plain = || format!("{} {name}", entity.annotation.unwrap_or("var"));
    let code = match entity.kind {
        EntityKind::Function => format!("def {}", up_to(')')),
        EntityKind::Struct => format!("struct {}", up_to('}')),
        _ => shapes(survey, name, position).unwrap_or_else(plain),
    };
    Some(Description::commented(
        &code,
        comment_above(text.as_str(), start, "#"),
    ))
}

/// A line for each shape that the value at `position` takes.
fn shapes(survey: &Survey, name: &str, position: Position) -> Option<String> {
    let shapes = survey.shapes.get(&position).filter(|it| !it.is_empty())?;
    Some(Vec::from_iter(shapes.iter().map(|shape| format!("{name} : {shape}"))).join("\n"))
}

fn span(text: &Text, position: Position, name: &str) -> Span {
    let start = text.offset_from(text.start(), position.line, position.column);
    start..start + name.len()
}
