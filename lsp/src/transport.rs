//! Messages on standard input and output.
//!
//! `lsp_server::Connection` is not used: it ends at the first malformed message, and does not let the
//! server see what is waiting.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message, Notification, RequestId};
use lsp_types::notification::{self, Notification as _};
use serde_json::json;

/// The messages that the client has sent and the server has not yet taken.
pub(crate) struct Inbox {
    arriving: Receiver<io::Result<Message>>,
    waiting: VecDeque<io::Result<Message>>,
}

impl Inbox {
    /// Starts reading on a thread of its own, so that a busy server never blocks the editor.
    pub(crate) fn open() -> io::Result<Self> {
        let (sender, arriving) = channel();
        std::thread::Builder::new().spawn(move || {
            let mut input = io::stdin().lock();
            while let Some(read) = Message::read(&mut input).transpose() {
                let is_last = read
                    .as_ref()
                    .is_err_and(|error| error.kind() != io::ErrorKind::InvalidData);
                if is_last || sender.send(read).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self {
            arriving,
            waiting: VecDeque::new(),
        })
    }

    /// Whether nothing is waiting.
    pub(crate) fn is_idle(&mut self) -> bool {
        self.waiting.extend(self.arriving.try_iter());
        self.waiting.is_empty()
    }

    /// Waits for the next message, which may be malformed. There is none once the
    /// client has gone.
    pub(crate) fn take(&mut self) -> Option<io::Result<Message>> {
        self.waiting
            .pop_front()
            .or_else(|| self.arriving.recv().ok())
    }

    /// Whether a message that withdraws the request is waiting.
    pub(crate) fn is_cancelled(&mut self, id: &RequestId) -> bool {
        let id = json!(id);
        !self.is_idle()
            && self.waiting.iter().any(|message| {
                matches!(message, Ok(Message::Notification(it))
                    if it.method == notification::Cancel::METHOD && it.params["id"] == id)
            })
    }
}

pub(crate) fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

pub(crate) fn notify<N: notification::Notification>(params: N::Params) -> io::Result<()> {
    send(Notification::new(N::METHOD.into(), params))
}

/// Answers what could not be read. The answer has no id, which `lsp_server::Response` must have.
pub(crate) fn refuse_malformed() -> io::Result<()> {
    let error = json!({"code": ErrorCode::ParseError as i32, "message": "malformed message"});
    let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
