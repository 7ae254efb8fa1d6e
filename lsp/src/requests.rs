//! The requests about a document. Only MLIR has an outline, formatting and renaming.

use lsp_server::ErrorCode;
use lsp_types::request::{
    Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest,
    PrepareRenameRequest, References, Rename, Request,
};
use lsp_types::{
    CompletionParams, CompletionResponse, DocumentFormattingParams, DocumentSymbolParams,
    DocumentSymbolResponse, GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverContents,
    HoverParams, Location, MarkupContent, MarkupKind, PrepareRenameResponse, ReferenceParams,
    RenameParams, TextDocumentPositionParams, TextEdit,
};
use serde_json::{Value, json};
use toy_driver::tool::to_stderr;
use toy_ir::Source;
use toy_ir::text::{FormatOptions, format_source};

use super::document::{Document, Language, STALE};
use super::index::Entity;
use super::session::{Answer, Session};
use super::text::{Span, Text};
use super::{completion, mlir, tablegen, toy, uri};

impl Session {
    pub(crate) fn answer(&self, method: &str, params: Value) -> Answer {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        if self.documents.get(uri).is_some_and(|it| it.is_stale) {
            return Err((ErrorCode::RequestFailed, STALE.into()));
        }
        match method {
            GotoDefinition::METHOD => self.call::<GotoDefinition>(params, Self::definition),
            References::METHOD => self.call::<References>(params, Self::references),
            HoverRequest::METHOD => self.call::<HoverRequest>(params, Self::hover),
            Completion::METHOD => self.call::<Completion>(params, Self::completion),
            Formatting::METHOD => self.call::<Formatting>(params, Self::format),
            DocumentSymbolRequest::METHOD => {
                self.call::<DocumentSymbolRequest>(params, Self::symbols)
            }
            PrepareRenameRequest::METHOD => {
                self.call::<PrepareRenameRequest>(params, Self::prepare_rename)
            }
            Rename::METHOD => {
                let params = read::<Rename>(params)?;
                self.rename(&params)
                    .map_err(|why| (ErrorCode::RequestFailed, why))
            }
            _ => Err((
                ErrorCode::MethodNotFound,
                format!("unknown method '{method}'"),
            )),
        }
    }

    fn call<R: Request>(&self, params: Value, handle: fn(&Self, R::Params) -> R::Result) -> Answer {
        Ok(json!(handle(self, read::<R>(params)?)))
    }

    /// The document and the offset that a request points at.
    fn cursor(&self, at: &TextDocumentPositionParams) -> Option<(&Document, usize)> {
        let document = self.documents.get(at.text_document.uri.as_str())?;
        Some((document, document.text.offset(at.position)))
    }

    fn entity(&self, at: &TextDocumentPositionParams) -> Option<(&Document, &Entity)> {
        let (document, offset) = self.cursor(at)?;
        let reading = document.reading_at(&self.workspace, offset)?;
        Some((document, reading.entity_at(offset)?))
    }

    /// Where an entity is defined, which may be in another file.
    fn place_of(&self, document: &Document, entity: &Entity) -> Option<Location> {
        let span = entity.definition.as_ref()?;
        let Some(file) = &entity.file else {
            return Some(location(document, span));
        };
        let complain =
            |error: &_| to_stderr(&format!("warning: cannot copy the library: {error}\n"));
        let path = self
            .workspace
            .library
            .path_of(file)
            .inspect_err(complain)
            .ok()?;
        let text = Text::new(file.text().into(), document.text.encoding());
        Some(Location::new(uri::from_path(&path)?, text.range(span)))
    }

    fn definition(&self, params: GotoDefinitionParams) -> Option<GotoDefinitionResponse> {
        let (document, entity) = self.entity(&params.text_document_position_params)?;
        Some(self.place_of(document, entity)?.into())
    }

    fn references(&self, params: ReferenceParams) -> Option<Vec<Location>> {
        let (document, entity) = self.entity(&params.text_document_position)?;
        let definition = params
            .context
            .include_declaration
            .then(|| self.place_of(document, entity));
        let uses = entity.uses.iter().map(|span| location(document, span));
        Some(definition.flatten().into_iter().chain(uses).collect())
    }

    fn hover(&self, params: HoverParams) -> Option<Hover> {
        let (document, offset) = self.cursor(&params.text_document_position_params)?;
        let reading = document.reading_at(&self.workspace, offset)?;
        let (span, description) = reading.describe(&document.text, offset)?;
        let (kind, value) = if self.editor.shows_markdown {
            (MarkupKind::Markdown, description.markdown())
        } else {
            (MarkupKind::PlainText, description.plain())
        };
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent { kind, value }),
            range: Some(document.text.range(&span)),
        })
    }

    fn completion(&self, params: CompletionParams) -> Option<CompletionResponse> {
        let (document, offset) = self.cursor(&params.text_document_position)?;
        let (workspace, text) = (&self.workspace, &document.text);
        let word = completion::word_before(text, offset);
        let (typed, offers) = match document.language {
            Language::Mlir => mlir::complete(document.part_at(workspace, offset)?, text, offset)?,
            Language::Toy => (word, toy::complete(workspace, text, offset)),
            Language::TableGen => (
                word,
                tablegen::complete(workspace, &document.uri, text, offset),
            ),
        };
        Some(completion::respond(text, &typed, offers))
    }

    fn prepare_rename(&self, at: TextDocumentPositionParams) -> Option<PrepareRenameResponse> {
        let (document, offset) = self.cursor(&at)?;
        let part = document.part_at(&self.workspace, offset)?;
        let name = mlir::renamable(part, &document.text, offset)?;
        Some(PrepareRenameResponse::Range(document.text.range(&name)))
    }

    fn rename(&self, params: &RenameParams) -> Result<Value, String> {
        let (document, offset) = self
            .cursor(&params.text_document_position)
            .ok_or("the file is not open")?;
        let part = document
            .part_at(&self.workspace, offset)
            .ok_or("only names in MLIR files can be renamed")?;
        let (uri, text) = (&document.uri, &document.text);
        let edits = mlir::rename((&self.workspace, uri, text), part, offset, &params.new_name)?;
        let edits = edits
            .into_iter()
            .map(|(span, new)| TextEdit::new(text.range(&span), new));
        Ok(json!({"changes": {uri.as_str(): Vec::from_iter(edits)}}))
    }

    /// A file with an error is left alone. Its diagnostics say why.
    fn format(&self, params: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
        let document = self.documents.get(params.text_document.uri.as_str());
        let text = &document.filter(|it| it.language == Language::Mlir)?.text;
        let (whole, mut context) = (text.start()..text.as_str().len(), self.workspace.context());
        context.allow_unregistered(true);
        let source = Source::new("", text.as_str());
        let formatted = format_source(&context, &source, &FormatOptions::default()).ok()?;
        let formatted = String::from_utf8(formatted).ok()?;
        let is_changed = formatted.as_bytes() != source.bytes();
        Some(Vec::from_iter(
            is_changed.then(|| TextEdit::new(text.range(&whole), formatted)),
        ))
    }

    fn symbols(&self, params: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
        let document = self.documents.get(params.text_document.uri.as_str())?;
        let parts = document.parts(&self.workspace).iter();
        let nested = parts.flat_map(|part| mlir::symbols(part, &document.text));
        Some(if self.editor.nests_symbols {
            Vec::from_iter(nested).into()
        } else {
            mlir::flatten(&document.uri, nested.collect(), None).into()
        })
    }
}

fn read<R: Request>(params: Value) -> Result<R::Params, (ErrorCode, String)> {
    serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn location(document: &Document, span: &Span) -> Location {
    Location::new(document.uri.clone(), document.text.range(span))
}
