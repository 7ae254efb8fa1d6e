//! Joins a file and its includes into one text for the grammar.
//!
//! Directives, disabled lines and comments are dropped. So is white space, except for a single
//! space where two tokens would otherwise merge: skipping it in the grammar would take most of an
//! unoptimized parser's time. In the result every literal is terminated and brackets nest no deeper
//! than the limit, so the parser's recursion is bounded.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::decode::decode;
use super::include::Includes;
use super::scanner::{Directive, Scanner, is_word};
use crate::source::{Loc, Segment, SourceMap};
use crate::{Error, Options, Origin, Position, Result, SourceFile, limits};

pub(crate) fn preprocess(
    name: String,
    path: Option<PathBuf>,
    bytes: &[u8],
    options: &Options,
) -> Result<(String, SourceMap)> {
    let root = decode(name, path, Origin::Root, bytes, None)?;
    let mut preprocessor = Preprocessor {
        includes: Includes::new(root.clone(), options),
        macros: options.defines.iter().cloned().collect(),
        text: String::new(),
        segments: vec![Segment {
            start: Loc(0),
            file: root.clone(),
            offset: 0,
        }],
        brackets: 0,
        include_count: 0,
        bytes_read: 0,
        unrepeatable: FxHashSet::default(),
    };
    preprocessor.file(0, 0, &Position::new(root, 0))?;
    let Preprocessor {
        includes,
        text,
        segments,
        ..
    } = preprocessor;
    Ok((
        text,
        SourceMap {
            files: includes.files,
            segments,
        },
    ))
}

struct Preprocessor<'a> {
    includes: Includes<'a>,
    macros: FxHashSet<String>,
    text: String,
    segments: Vec<Segment>,
    brackets: usize,
    include_count: usize,
    bytes_read: usize,
    /// Files without directives that have declared a name at top level. To read one there again
    /// could only be an error, so it is treated as if it had a guard.
    unrepeatable: FxHashSet<usize>,
}

impl Preprocessor<'_> {
    fn file(&mut self, index: usize, depth: usize, included_at: &Position) -> Result<()> {
        let at_top_level = self.between_statements();
        if at_top_level && self.unrepeatable.contains(&index) {
            return Ok(());
        }
        let file = self.includes.files[index].clone();
        self.bytes_read += file.text().len();
        if self.bytes_read > limits::SOURCE_BYTES {
            let message = format!(
                "the input is longer than the limit of {} MiB",
                limits::SOURCE_BYTES >> 20
            );
            return Err(Error::new(included_at.clone(), message));
        }

        let mut scanner = Scanner {
            file: &file,
            text: file.text(),
            at: 0,
            conditions: Vec::new(),
        };
        let bytes = file.text().as_bytes();
        let (mut has_directives, mut declares) = (false, false);
        let mut copied_to = usize::MAX;
        loop {
            let starts_line = scanner.at == 0;
            let starts_line = scanner.skip_trivia()? || starts_line;
            let start = scanner.at;
            if start == bytes.len() {
                break;
            }
            if starts_line && let Some(directive) = scanner.directive() {
                has_directives = true;
                self.directive(directive, start, &mut scanner)?;
                continue;
            }
            let token = scanner.token()?;
            match bytes[start] {
                b'i' if token == "include" && !self.text.ends_with('$') => {
                    self.include(&mut scanner, depth)?;
                    continue;
                }
                b'c' | b'd' | b'm' if self.between_statements() => {
                    declares |= match token {
                        "class" | "multiclass" | "defvar" | "deftype" | "defset" => true,
                        "def" | "defm" => !scanner.rest().trim_start().starts_with([':', ';', '{']),
                        _ => false,
                    };
                }
                b'(' | b'[' | b'{' | b'<' if token.len() == 1 => {
                    self.brackets += 1;
                    if self.brackets > limits::NESTING {
                        let message =
                            format!("brackets nest deeper than the limit of {}", limits::NESTING);
                        return Err(scanner.error(start, message));
                    }
                }
                b')' | b']' | b'}' | b'>' => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            if start != copied_to {
                self.start_segment(&file, start);
            }
            self.text.push_str(token);
            copied_to = scanner.at;
        }

        if let Some(&(start, _)) = scanner.conditions.last() {
            return Err(scanner.error(start, "this conditional has no matching #endif"));
        }
        if at_top_level && declares && !has_directives {
            self.unrepeatable.insert(index);
        }
        Ok(())
    }

    fn between_statements(&self) -> bool {
        self.brackets == 0 && matches!(self.text.as_bytes(), [] | [.., b';' | b'}'])
    }

    fn start_segment(&mut self, file: &Arc<SourceFile>, offset: usize) {
        let next = file.text().as_bytes()[offset];
        let would_merge = match self.text.as_bytes() {
            [.., b'$' | b'!' | b'-' | b'+'] => true,
            [.., b'['] => next == b'{',
            [.., b'.'] => next == b'.',
            [.., last] => is_word(*last) && is_word(next),
            [] => false,
        };
        if would_merge {
            self.text.push(' ');
        }
        let start = Loc(self.text.len() as u32);
        self.segments.push(Segment {
            start,
            file: file.clone(),
            offset,
        });
    }

    fn include(&mut self, scanner: &mut Scanner<'_>, depth: usize) -> Result<()> {
        scanner.skip_trivia()?;
        let start = scanner.at;
        if !scanner.rest().starts_with('"') {
            return Err(scanner.error(start, "expected a file name in quotes after 'include'"));
        }
        let name = super::expression::unescape(scanner.token()?);
        self.include_count += 1;
        if depth >= limits::INCLUDE_DEPTH {
            let message = format!(
                "includes nest deeper than the limit of {}; does '{name}' include itself?",
                limits::INCLUDE_DEPTH
            );
            return Err(scanner.error(start, message));
        }
        if self.include_count > limits::INCLUDES {
            return Err(scanner.error(
                start,
                format!("more includes than the limit of {}", limits::INCLUDES),
            ));
        }
        let position = Position::new(scanner.file.clone(), start);
        match self.includes.open(&name, &position)? {
            Some(index) => self.file(index, depth + 1, &position),
            None => Ok(()),
        }
    }

    /// Carries out a directive, and those that end the lines which it disables.
    fn directive(
        &mut self,
        directive: Directive,
        start: usize,
        scanner: &mut Scanner<'_>,
    ) -> Result<()> {
        let enabled = match directive {
            Directive::Define => {
                self.macros.insert(scanner.macro_name()?.to_owned());
                true
            }
            Directive::IfDefined(wanted) => {
                scanner.conditions.push((start, false));
                self.macros.contains(scanner.macro_name()?) == wanted
            }
            Directive::Else => {
                scanner.enter_else(start)?;
                false
            }
            Directive::EndIf => {
                scanner
                    .conditions
                    .pop()
                    .ok_or_else(|| scanner.error(start, "#endif without #ifdef"))?;
                true
            }
        };
        scanner.expect_line_end()?;
        if enabled {
            Ok(())
        } else {
            scanner.skip_disabled()
        }
    }
}
