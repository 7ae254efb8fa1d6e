//! Learns what a test needs and our tools lack.
//!
//! A test may swallow a tool's messages, or expect it to fail. So a tool that stands in writes each
//! lack as a line of the file in `TOY_MISSING_LOG`: when it counts (`always`, `own` for a tool of the
//! project's own, or `failed` for a test that fails), and what it is.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use crate::lit::command::quote;

const LOG: &str = "TOY_MISSING_LOG";
/// The variable with the folder of a test's two logs, `mlir` and `own`.
pub(in crate::lit) const FOLDER: &str = "FILECHECK_RS_MISSING";

/// The shell command after which our tools write the log.
pub(super) fn command_to_log(is_own: bool) -> String {
    let file = if is_own { "own" } else { "mlir" };
    format!("export {LOG}=\"${FOLDER}/{file}\"")
}

/// The shell command that records and reports the lack of the tool that the shell word `name` names.
pub(in crate::lit) fn command_for_lack_of(name: &str) -> String {
    let record = format!("printf \"always tool '%s'\\n\" {name} >>\"${FOLDER}/mlir\"");
    format!("{{ [ -z \"${FOLDER}\" ] || {record}; echo {name}: command not found >&2; exit 127; }}")
}

/// The start of the script of a test whose logs are in `folder`.
pub(in crate::lit) fn prelude(folder: &Path) -> String {
    let (folder, handler) = (
        quote(&folder.to_string_lossy()),
        command_for_lack_of("\"$1\""),
    );
    format!("export {FOLDER}={folder}\ncommand_not_found_handle() {handler}\n")
}

/// Records a lack on behalf of a tool.
pub(super) fn record(what: &str) -> io::Result<()> {
    let path = std::env::var_os(LOG).unwrap_or_default();
    let mut file = OpenOptions::new().create(true).append(true).open(path)?;
    file.write_all(format!("always {what}\n").as_bytes())
}

/// The lacks in the logs of `folder` that count, sorted.
pub(in crate::lit) fn read(folder: &Path, has_failed: bool) -> Vec<String> {
    let mut lacks = Vec::new();
    for file in ["mlir", "own"] {
        let log = fs::read(folder.join(file)).unwrap_or_default();
        for line in String::from_utf8_lossy(&log).lines() {
            match line.split_once(' ') {
                Some(("own", _)) if file != "own" => {}
                Some(("failed", _)) if !has_failed => {}
                entry => lacks.extend(entry.map(|(_, what)| what.to_owned())),
            }
        }
    }
    lacks.sort();
    lacks.dedup();
    lacks
}
