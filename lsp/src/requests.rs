//! The requests about a document. Only MLIR has answers; other languages get empty ones.

use lsp_server::ErrorCode;
use lsp_types::request::{
    Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest, References,
    Request,
};
use lsp_types::{
    CompletionParams, CompletionResponse, DocumentFormattingParams, DocumentSymbolParams,
    DocumentSymbolResponse, GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverContents,
    HoverParams, Location, MarkupContent, MarkupKind, ReferenceParams, TextDocumentPositionParams,
    TextEdit,
};
use serde_json::{Value, json};
use toy_ir::Source;
use toy_ir::text::{FormatOptions, format_source};

use super::document::{Document, Language};
use super::mlir::{self, Part};
use super::session::{Answer, Session};
use super::text::Span;

impl Session {
    pub(crate) fn answer(&self, method: &str, params: Value) -> Answer {
        match method {
            GotoDefinition::METHOD => self.call::<GotoDefinition>(params, Self::definition),
            References::METHOD => self.call::<References>(params, Self::references),
            HoverRequest::METHOD => self.call::<HoverRequest>(params, Self::hover),
            Completion::METHOD => self.call::<Completion>(params, Self::completion),
            Formatting::METHOD => self.call::<Formatting>(params, Self::format),
            DocumentSymbolRequest::METHOD => {
                self.call::<DocumentSymbolRequest>(params, Self::symbols)
            }
            _ => Err((
                ErrorCode::MethodNotFound,
                format!("unknown method '{method}'"),
            )),
        }
    }

    fn call<R: Request>(&self, params: Value, handle: fn(&Self, R::Params) -> R::Result) -> Answer {
        match serde_json::from_value(params) {
            Ok(params) => Ok(json!(handle(self, params))),
            Err(error) => Err((ErrorCode::InvalidParams, error.to_string())),
        }
    }

    /// The document, the part of it and the offset that a request points at.
    fn cursor(&self, at: &TextDocumentPositionParams) -> Option<(&Document, &Part, usize)> {
        let document = self.documents.get(at.text_document.uri.as_str())?;
        let offset = document.text.offset(at.position);
        let parts = document.parts(&self.workspace);
        let part = parts.iter().find(|part| offset <= part.end)?;
        Some((document, part, offset))
    }

    fn definition(&self, params: GotoDefinitionParams) -> Option<GotoDefinitionResponse> {
        let (document, part, offset) = self.cursor(&params.text_document_position_params)?;
        let definition = part.index.entity_at(offset)?.definition.as_ref()?;
        Some(location(document, definition).into())
    }

    fn references(&self, params: ReferenceParams) -> Option<Vec<Location>> {
        let (document, part, offset) = self.cursor(&params.text_document_position)?;
        let entity = part.index.entity_at(offset)?;
        let definition = entity.definition.iter();
        let definition = definition.filter(|_| params.context.include_declaration);
        let spans = definition.chain(&entity.uses);
        Some(spans.map(|span| location(document, span)).collect())
    }

    fn hover(&self, params: HoverParams) -> Option<Hover> {
        let (document, part, offset) = self.cursor(&params.text_document_position_params)?;
        let (span, description) = mlir::describe(part, &document.text, offset)?;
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
        let (document, part, offset) = self.cursor(&params.text_document_position)?;
        Some(mlir::complete(part, &document.text, offset)?.into())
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

fn location(document: &Document, span: &Span) -> Location {
    Location::new(document.uri.clone(), document.text.range(span))
}
