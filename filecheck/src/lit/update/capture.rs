//! Keeps what a test gives FileCheck. Each run of it leaves a file: its arguments, each ended by a
//! zero byte, then another zero byte, then its input.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::{env, path};

use crate::lit::command::quote;
use crate::{Options, cli};

const TEST: &str = "FILECHECK_RS_UPDATED_TEST";
const FOLDER: &str = "FILECHECK_RS_CAPTURES";

/// One run of FileCheck on the test's own checks.
pub(super) struct Capture {
    /// It has at least one check prefix.
    pub(super) options: Options,
    pub(super) input: String,
}

/// The start of a script in which FileCheck keeps in `folder` what it would hold against `test`.
pub(super) fn prelude(test: &Path, folder: &Path) -> io::Result<String> {
    let [test, folder] =
        [test.canonicalize()?, path::absolute(folder)?].map(|it| quote(&it.to_string_lossy()));
    Ok(format!("export {TEST}={test} {FOLDER}={folder}\n"))
}

/// Keeps the input, if this process is a FileCheck whose check file is being updated.
pub(in crate::lit) fn capture_if_asked() -> Option<io::Result<()>> {
    let (test, folder) = (env::var_os(TEST)?, env::var_os(FOLDER)?);
    let words = cli::words();
    let (check_file, input_file, _) = cli::read_arguments(&words)?;
    (check_file.canonicalize().ok()? == test).then(|| {
        let (_, input) = cli::read(&input_file, "input").map_err(io::Error::other)?;
        let mut file = next_file(Path::new(&folder))?;
        for word in words {
            write!(file, "{}\0", word.to_string_lossy())?;
        }
        file.write_all(b"\0")?;
        file.write_all(&input)
    })
}

fn next_file(folder: &Path) -> io::Result<File> {
    let mut number = 0;
    loop {
        match File::create_new(folder.join(number.to_string())) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            other => return other,
        }
    }
}

/// The captures in `folder`, in the order in which they were made.
pub(super) fn read(folder: &Path) -> Result<Vec<Capture>, String> {
    let files = (0usize..).map_while(|number| fs::read(folder.join(number.to_string())).ok());
    let capture = |bytes| {
        let text = String::from_utf8(bytes).ok()?;
        let (words, input) = text.split_once("\0\0")?;
        let words: Vec<_> = words.split('\0').map(OsString::from).collect();
        let (.., mut options) = cli::read_arguments(&words)?;
        if options.check_prefixes.is_empty() {
            options.check_prefixes.push("CHECK".into());
        }
        let input = input.to_owned();
        Some(Capture { options, input })
    };
    let captures: Option<Vec<_>> = files.map(capture).collect();
    let captures = captures.ok_or("error: the output that FileCheck reads is not UTF-8")?;
    let is_lost = |it: &Capture| it.input.trim().is_empty();
    if captures.iter().any(is_lost) {
        return Err("error: a command prints nothing for FileCheck to check".into());
    }
    Ok(captures)
}
