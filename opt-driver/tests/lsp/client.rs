//! A scripted editor. Ranges are written `line:column-line:column`, from 0.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use wait_timeout::ChildExt;

const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Client {
    server: Child,
    messages: Receiver<Value>,
    /// The notifications that came while an answer was awaited.
    pub(crate) notifications: Vec<Value>,
    /// The document that was opened last.
    pub(crate) uri: String,
    last_number: i64,
}

pub(crate) fn frame(body: &[u8]) -> Vec<u8> {
    [
        format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(),
        body,
    ]
    .concat()
}

/// A server that is killed leaves its temporary files behind, so they go among the build's.
pub(crate) fn toy_lsp() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toy-lsp"));
    command.env("TMPDIR", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub(crate) fn modern_editor() -> Value {
    json!({"textDocument": {
        "publishDiagnostics": {"relatedInformation": true},
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
    }})
}

impl Client {
    pub(crate) fn new() -> Self {
        Self::start(&mut toy_lsp(), modern_editor())
    }

    pub(crate) fn start(command: &mut Command, capabilities: Value) -> Self {
        let mut client = Self::spawn(command);
        client.request("initialize", json!({"capabilities": capabilities}));
        client.notify("initialized", json!({}));
        client
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = piped.stderr(Stdio::null()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length = header.trim().strip_prefix("Content-Length: ").unwrap();
                let mut body = vec![0; 2 + length.parse::<usize>().unwrap()];
                output.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        Self {
            server,
            messages,
            notifications: Vec::new(),
            uri: String::new(),
            last_number: 0,
        }
    }

    /// Sends the bodies in one write.
    pub(crate) fn send(&mut self, bodies: &[impl ToString]) {
        let frames = bodies.iter().map(|it| frame(it.to_string().as_bytes()));
        self.write(&Vec::from_iter(frames).concat());
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        let input = self.server.stdin.as_mut().unwrap();
        input.write_all(bytes).unwrap();
    }

    pub(crate) fn receive(&mut self) -> Value {
        self.messages
            .recv_timeout(PATIENCE)
            .expect("the server answers")
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(&[json!({"jsonrpc": "2.0", "method": method, "params": params})]);
    }

    /// The next message that is no notification.
    pub(crate) fn response(&mut self) -> Value {
        loop {
            let message = self.receive();
            if message.get("method").is_none() {
                return message;
            }
            self.notifications.push(message);
        }
    }

    /// The whole response.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_number += 1;
        let id = self.last_number;
        self.send(&[json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})]);
        let response = self.response();
        assert_eq!(response["id"], id);
        response
    }

    pub(crate) fn at(&self, line: usize, character: usize) -> Value {
        json!({
            "textDocument": {"uri": self.uri},
            "position": {"line": line, "character": character},
            "context": {"includeDeclaration": true, "triggerKind": 1},
        })
    }

    /// The result of a request about a position, which must not fail.
    pub(crate) fn ask(&mut self, what: &str, line: usize, character: usize) -> Value {
        let mut response = self.request(&format!("textDocument/{what}"), self.at(line, character));
        assert_eq!(response.get("error"), None);
        response["result"].take()
    }

    pub(crate) fn definition(&mut self, line: usize, character: usize) -> String {
        span(&self.ask("definition", line, character)["range"])
    }

    pub(crate) fn references(&mut self, line: usize, character: usize) -> Vec<String> {
        each(&self.ask("references", line, character), |it| {
            span(&it["range"])
        })
    }

    pub(crate) fn hover(&mut self, line: usize, character: usize) -> String {
        string(&self.ask("hover", line, character)["contents"]["value"])
    }

    /// Gives the document `text` without its `‸`, and returns the line and the column of that.
    pub(crate) fn point(&mut self, text: &str) -> (usize, usize) {
        self.edit(&text.replace('‸', ""));
        let before = text.split_once('‸').unwrap().0;
        let line = before.rsplit('\n').next().unwrap();
        (before.matches('\n').count(), line.encode_utf16().count())
    }

    /// The names that are offered at the `‸` in `text`.
    pub(crate) fn offers(&mut self, text: &str) -> Vec<String> {
        let (line, character) = self.point(text);
        let found = self.ask("completion", line, character);
        each(found.get("items").unwrap_or(&found), |it| {
            string(&it["label"])
        })
    }

    /// Checks that all of the `wanted` words are offered at the `‸`, and none of the `unwanted`.
    pub(crate) fn assert_offers(&mut self, text: &str, wanted: &str, unwanted: &str) {
        let offers = self.offers(text);
        let is_offered = |word: &str| offers.iter().any(|it| it == word);
        for word in wanted.split_whitespace() {
            assert!(is_offered(word), "{word} is not offered in {text}");
        }
        for word in unwanted.split_whitespace() {
            assert!(!is_offered(word), "{word} is offered in {text}");
        }
    }

    /// The hover at the `‸` in `text`, without the fences of its code.
    pub(crate) fn hover_in(&mut self, text: &str) -> String {
        let (line, character) = self.point(text);
        self.hover(line, character)
            .replace("```text\n", "")
            .replace("\n```", "")
    }

    /// Opens a document, and returns its diagnostics.
    pub(crate) fn open(&mut self, uri: &str, text: &str) -> Value {
        self.uri = uri.into();
        self.last_number += 1;
        let document =
            json!({"uri": uri, "languageId": "", "version": self.last_number, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.diagnostics()
    }

    /// The message that gives the document a new text.
    pub(crate) fn change(&mut self, text: &str) -> Value {
        self.last_number += 1;
        json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {
            "textDocument": {"uri": self.uri, "version": self.last_number},
            "contentChanges": [{"text": text}],
        }})
    }

    /// Changes the document, and returns its diagnostics.
    pub(crate) fn edit(&mut self, text: &str) -> Value {
        let change = self.change(text);
        self.send(&[change]);
        self.diagnostics()
    }

    /// Waits for the diagnostics of the text that was just sent.
    pub(crate) fn diagnostics(&mut self) -> Value {
        loop {
            let mut message = self.receive();
            if message["params"]["version"] == self.last_number {
                return message["params"]["diagnostics"].take();
            }
            self.notifications.push(message);
        }
    }

    pub(crate) fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    /// The end of its input stops the server. One that is killed records no coverage.
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let status = self.server.wait_timeout(PATIENCE);
        _ = self.server.kill();
        _ = self.server.wait();
        assert!(
            matches!(status, Ok(Some(_))) || std::thread::panicking(),
            "the server outlives its input"
        );
    }
}

/// Empty for no range.
pub(crate) fn span(range: &Value) -> String {
    let place = |end| format!("{}:{}", range[end]["line"], range[end]["character"]);
    if range.is_null() {
        String::new()
    } else {
        format!("{}-{}", place("start"), place("end"))
    }
}

pub(crate) fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

pub(crate) fn each(list: &Value, show: impl Fn(&Value) -> String) -> Vec<String> {
    list.as_array().into_iter().flatten().map(show).collect()
}

/// Each diagnostic as `range severity: message`.
pub(crate) fn shown(diagnostics: &Value) -> Vec<String> {
    each(diagnostics, |it| {
        let severity =
            ["error", "warning", "remark", "hint"][it["severity"].as_u64().unwrap() as usize - 1];
        format!(
            "{} {severity}: {}",
            span(&it["range"]),
            string(&it["message"])
        )
    })
}

/// The range of each diagnostic.
pub(crate) fn places(diagnostics: &Value) -> Vec<String> {
    each(diagnostics, |it| span(&it["range"]))
}
