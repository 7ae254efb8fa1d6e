//! Messages on standard input and output.
//!
//! `lsp_server::Connection` is not used: it ends at the first malformed message, and does not let the
//! server see what is waiting.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message, Notification, RequestId};
use lsp_types::notification::{self, Notification as _};
use serde_json::json;

/// A message, or else as much of its text as can be decoded.
pub(crate) type Received = Result<Message, String>;

/// The messages that the client has sent and the server has not yet taken.
pub(crate) struct Inbox {
    arriving: Receiver<Received>,
    waiting: VecDeque<Received>,
}

impl Inbox {
    /// Starts reading on a thread of its own, so that a busy server never blocks the editor.
    pub(crate) fn open() -> io::Result<Self> {
        let (sender, arriving) = channel();
        std::thread::Builder::new().spawn(move || {
            let mut input = io::stdin().lock();
            for body in std::iter::from_fn(|| read_bodies(&mut input)).flatten() {
                let read = serde_json::from_slice(&body);
                if sender
                    .send(read.map_err(|_| String::from_utf8_lossy(&body).into()))
                    .is_err()
                {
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
    pub(crate) fn take(&mut self) -> Option<Received> {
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

/// Reads the next body, and before it any text that is neither a header nor a body. There is
/// nothing at the end of the input.
fn read_bodies(input: &mut impl BufRead) -> Option<Vec<Vec<u8>>> {
    const LENGTH: &[u8] = b"content-length:";
    let (mut bodies, mut length) = (Vec::new(), None);
    loop {
        let mut line = Vec::new();
        input
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&it| it > 0)?;
        if let (b"", Some(length)) = (line.trim_ascii(), length) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).ok()?;
            bodies.push(body);
            return Some(bodies);
        }
        // After a wrong length, the rest of a body runs into the next header.
        let mut windows = line.windows(LENGTH.len());
        if let Some(start) = windows.rposition(|it| it.eq_ignore_ascii_case(LENGTH)) {
            length = String::from_utf8_lossy(&line[start + LENGTH.len()..])
                .trim()
                .parse()
                .ok();
            line.truncate(start);
        }
        if line.contains(&b'}') {
            bodies.push(line);
        }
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
