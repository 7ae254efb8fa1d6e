//! One conversation with an editor: its phases, its open documents, and the order of the work.
//!
//! An edit only stores its text. Diagnostics are worked out when no message is waiting, so a burst of
//! edits is checked once.

use std::collections::BTreeMap;
use std::io;

use line_index::WideEncoding;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Exit,
    Notification as _, PublishDiagnostics, ShowMessage,
};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{MessageType, PublishDiagnosticsParams, ShowMessageParams};
use serde_json::{Value, json};

use super::document::{Document, Language, without_panic};
use super::text::{Encoding, Text};
use super::transport::{self, Inbox};
use super::{Workspace, findings, uri};
use toy_driver::tool::{Failure, Outcome, fail, to_stderr};

/// The result of a request, or why there is none.
pub(crate) type Answer = Result<Value, (ErrorCode, String)>;

pub(crate) struct Session {
    name: &'static str,
    phase: Phase,
    pub(crate) workspace: Workspace,
    pub(crate) editor: Editor,
    /// By their URIs.
    pub(crate) documents: BTreeMap<String, Document>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

/// What the editor has said that it can do.
#[derive(Default)]
pub(crate) struct Editor {
    encoding: Encoding,
    shows_notes: bool,
    pub(crate) shows_markdown: bool,
    pub(crate) nests_symbols: bool,
}

/// Serves until the editor says `exit` or goes away. As the protocol asks, that is a failure unless
/// `shutdown` came first.
pub(crate) fn serve(name: &'static str, workspace: Workspace) -> Outcome {
    let mut session = Session {
        name,
        phase: Phase::Starting,
        workspace,
        editor: Editor::default(),
        documents: BTreeMap::new(),
    };
    let result = Inbox::open().and_then(|inbox| session.run(inbox));
    result.map_err(|error| fail(format_args!("cannot talk to the editor: {error}")))?;
    (session.phase == Phase::ShutDown)
        .then_some(())
        .ok_or(Failure)
}

impl Session {
    fn run(&mut self, mut inbox: Inbox) -> io::Result<()> {
        loop {
            while self.phase == Phase::Running && inbox.is_idle() && self.publish_one()? {}
            match inbox.take() {
                None => return Ok(()),
                Some(Err(text)) => {
                    self.miss_edit(&text);
                    transport::refuse_malformed()?;
                }
                Some(Ok(Message::Request(request))) => {
                    let is_cancelled = inbox.is_cancelled(&request.id);
                    self.respond(request, is_cancelled)?;
                }
                Some(Ok(Message::Notification(it))) if it.method == Exit::METHOD => return Ok(()),
                Some(Ok(Message::Notification(it))) if self.phase == Phase::Running => {
                    self.take_notice(it)?
                }
                Some(Ok(_)) => {}
            }
        }
    }

    fn respond(&mut self, mut request: Request, is_cancelled: bool) -> io::Result<()> {
        uri::mend(&mut request.params);
        let (Request { id, method, params }, phase) = (request, self.phase);
        let refuse = |code, why: &str| Err((code, why.to_owned()));
        let answer = match (phase, method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => Ok(self.initialize(&params["capabilities"])),
            (Phase::Starting, _) => refuse(ErrorCode::ServerNotInitialized, "not initialized"),
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "already shut down"),
            (_, Initialize::METHOD) => refuse(ErrorCode::InvalidRequest, "already initialized"),
            (_, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ if is_cancelled => refuse(ErrorCode::RequestCanceled, "cancelled"),
            _ => without_panic(|| self.answer(&method, params))
                .unwrap_or_else(|why| refuse(ErrorCode::InternalError, &why)),
        };
        transport::send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, why)) => Response::new_err(id, code as i32, why),
        })?;
        if (phase, self.phase) == (Phase::Starting, Phase::Running) {
            self.load_dialects()?;
        }
        Ok(())
    }

    /// Capabilities are read one by one, so that one that is newer than `lsp_types` does no harm.
    fn initialize(&mut self, capabilities: &Value) -> Value {
        let offers =
            |list: &Value, word| list.as_array().is_some_and(|it| it.contains(&json!(word)));
        let counts_bytes = offers(&capabilities["general"]["positionEncodings"], "utf-8");
        let about = &capabilities["textDocument"];
        self.editor = Editor {
            encoding: (!counts_bytes).then_some(WideEncoding::Utf16),
            shows_notes: about["publishDiagnostics"]["relatedInformation"] == true,
            shows_markdown: offers(&about["hover"]["contentFormat"], "markdown"),
            nests_symbols: about["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
        };
        self.phase = Phase::Running;
        json!({
            "serverInfo": {"name": self.name, "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": if counts_bytes { "utf-8" } else { "utf-16" },
                "textDocumentSync": {
                    "openClose": true,
                    "change": lsp_types::TextDocumentSyncKind::FULL,
                    "save": true,
                },
                "definitionProvider": true,
                "referencesProvider": true,
                "hoverProvider": true,
                "completionProvider": {"triggerCharacters": [".", "%", "^", "@", "!"]},
                "renameProvider": {"prepareProvider": true},
                "documentSymbolProvider": true,
                "documentFormattingProvider": true,
            },
        })
    }

    fn take_notice(&mut self, mut notification: Notification) -> io::Result<()> {
        uri::mend(&mut notification.params);
        let (Notification { method, params }, encoding) = (notification, self.editor.encoding);
        match method.as_str() {
            DidOpenTextDocument::METHOD if let Some(it) = read::<DidOpenTextDocument>(&params) => {
                let opened = it.text_document;
                let language = Language::of(&opened.uri, &opened.language_id);
                let text = Text::new(opened.text, encoding);
                let document = Document::new(opened.uri, language, opened.version, text);
                self.documents.insert(document.uri.to_string(), document);
            }
            DidChangeTextDocument::METHOD
                if let Some(it) = read::<DidChangeTextDocument>(&params) =>
            {
                if let Some(document) = self.documents.get_mut(it.text_document.uri.as_str()) {
                    document.edit(it.text_document.version, it.content_changes);
                }
            }
            DidOpenTextDocument::METHOD | DidChangeTextDocument::METHOD => {
                self.miss_edit(&format!("{method} {params}"));
            }
            DidSaveTextDocument::METHOD
                if let Some(it) = read::<DidSaveTextDocument>(&params)
                    && let Some(document) = self.documents.get(it.text_document.uri.as_str())
                    && document.language == Language::TableGen =>
            {
                // Any other file may include it, or use a dialect that it is part of.
                self.load_dialects()?;
                self.documents.values_mut().for_each(Document::forget);
            }
            DidCloseTextDocument::METHOD
                if let Some(it) = read::<DidCloseTextDocument>(&params) =>
            {
                self.documents.remove(it.text_document.uri.as_str());
                let cleared = PublishDiagnosticsParams::new(it.text_document.uri, Vec::new(), None);
                transport::notify::<PublishDiagnostics>(cleared)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// If a message that could not be read looks like an edit, stops trusting the document that it
    /// names, or else every one.
    fn miss_edit(&mut self, message: &str) {
        if !["didChange", "didOpen", "contentChanges"]
            .iter()
            .any(|it| message.contains(it))
        {
            return;
        }
        let is_named = |uri: &String| message.contains(&format!("\"{uri}\""));
        let names_one = self.documents.keys().any(is_named);
        // A file that could not be opened is none of those that are open.
        let means_all = !names_one && !message.contains("textDocument/didOpen");
        for (uri, document) in &mut self.documents {
            if means_all || is_named(uri) {
                document.is_stale = true;
                document.forget();
            }
        }
    }

    /// A dialect that is half written is no reason to stop: the server is what helps to finish it.
    fn load_dialects(&mut self) -> io::Result<()> {
        let loaded = without_panic(|| self.workspace.load_dialects().map_err(|it| it.to_string()));
        match loaded.flatten() {
            Ok(()) => Ok(()),
            Err(message) => transport::notify::<ShowMessage>(ShowMessageParams {
                typ: MessageType::ERROR,
                message,
            }),
        }
    }

    /// Sends the diagnostics of one document that has changed, and says whether there was one.
    fn publish_one(&mut self) -> io::Result<bool> {
        let Some(document) = self.documents.values_mut().find(|it| !it.is_published) else {
            return Ok(false);
        };
        document.is_published = true;
        let mut diagnostics = document.diagnostics(&self.workspace);
        for diagnostic in &mut diagnostics {
            diagnostic.source = Some(self.name.into());
            if !self.editor.shows_notes {
                findings::inline_notes(diagnostic);
            }
        }
        let (uri, version) = (
            document.uri.clone(),
            (!document.is_stale).then_some(document.version),
        );
        let params = PublishDiagnosticsParams::new(uri, diagnostics, version);
        transport::notify::<PublishDiagnostics>(params).map(|()| true)
    }
}

/// A notification has no answer, so one that is malformed is only logged.
fn read<N: lsp_types::notification::Notification>(params: &Value) -> Option<N::Params> {
    serde_json::from_value(params.clone())
        .inspect_err(|error| to_stderr(&format!("warning: malformed {}: {error}\n", N::METHOD)))
        .ok()
}
