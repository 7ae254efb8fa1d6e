//! The command `split-file`, which writes the parts of a test to files of their own.

use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use clap::Parser;

use crate::source::Source;

/// Writes what follows each line `//--- NAME`, or `#--- NAME` and the like, to FOLDER/NAME.
#[derive(Parser)]
#[command(name = "split-file")]
struct Arguments {
    /// The file to split, or `-` for standard input
    file: PathBuf,
    folder: PathBuf,
    /// Start each part with empty lines, so that it keeps its line numbers
    #[arg(long)]
    leading_lines: bool,
    /// Do not; this is the default
    #[arg(long, overrides_with = "leading_lines")]
    no_leading_lines: bool,
}

pub(super) fn run() -> Result<(), String> {
    let words = std::env::args_os().map(|word| match word.to_str() {
        Some(flag @ ("-leading-lines" | "-no-leading-lines")) => format!("-{flag}").into(),
        _ => word,
    });
    let arguments = Arguments::parse_from(words);
    let name = arguments.file.to_string_lossy();
    let mut text = Vec::new();
    let read = if name == "-" {
        std::io::stdin().read_to_end(&mut text).map(drop)
    } else {
        fs::read(&arguments.file).map(|contents| text = contents)
    };
    read.map_err(|error| format!("cannot read '{name}': {error}"))?;
    for (part, contents) in parts(&name, &text, arguments.leading_lines)? {
        let path = arguments.folder.join(part);
        let folder = path.parent().unwrap_or(&arguments.folder);
        // An earlier RUN line may have used `%t` for a file.
        if arguments.folder.is_file() {
            _ = fs::remove_file(&arguments.folder);
        }
        (fs::create_dir_all(folder).and_then(|()| fs::write(&path, contents)))
            .map_err(|error| format!("cannot write '{}': {error}", path.display()))?;
    }
    Ok(())
}

fn parts(file: &str, text: &[u8], keeps_numbers: bool) -> Result<Vec<(String, Vec<u8>)>, String> {
    let source = Source::new(file, text, false);
    let (mut parts, mut offset) = (Vec::<(String, Vec<u8>)>::new(), 0);
    for (number, line) in text.split_inclusive(|&byte| byte == b'\n').enumerate() {
        let rest = line.strip_prefix(b"//").unwrap_or(&line[1..]);
        if let Some(name) = rest.strip_prefix(b"--- ") {
            let name = String::from_utf8_lossy(name);
            let name = name.trim_end_matches(['\r', '\n']);
            if let Some(fault) = fault_in(name, &parts) {
                return Err(source.diagnostic(offset, "error", fault));
            }
            let margin = if keeps_numbers { number + 1 } else { 0 };
            parts.push((name.to_owned(), vec![b'\n'; margin]));
        } else if let Some((_, contents)) = parts.last_mut() {
            contents.extend(line);
        }
        offset += line.len() - usize::from(line.ends_with(b"\r\n"));
    }
    if parts.is_empty() {
        return Err(source.diagnostic(0, "error", "no part separator was found"));
    }
    Ok(parts)
}

fn fault_in(name: &str, earlier: &[(String, Vec<u8>)]) -> Option<&'static str> {
    let leaves = |it| !matches!(it, Component::Normal(_) | Component::CurDir);
    if name.is_empty() {
        Some("empty part name")
    } else if name.trim() != name {
        Some("part name cannot have leading or trailing space")
    } else if Path::new(name).components().any(leaves) {
        Some("a part's name must be a path within the folder")
    } else if earlier.iter().any(|(other, _)| other == name) {
        Some("this part name occurs more than once")
    } else {
        None
    }
}
