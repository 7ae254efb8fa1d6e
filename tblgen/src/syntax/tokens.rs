//! The tokens of a file and of what it includes, for an editor. Mistakes are passed over.
//!
//! Each file is read once, where it is first included, and both branches of an `#ifdef` are read.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::decode::decode;
use super::failure::{OTHER_KEYWORDS, STATEMENT_KEYWORDS};
use super::include::{Includes, read};
use super::scanner::Scanner;
use crate::{Options, Origin, Position, SourceFile, limits};

/// Files, and their tokens in the order of reading.
#[derive(Debug, Default)]
pub struct Tokens {
    /// The root comes first.
    pub files: Vec<Arc<SourceFile>>,
    /// Words, literals and punctuation marks, without directives and includes.
    pub tokens: Vec<Token>,
    /// The string after each `include`, and the number of the file that it names.
    pub includes: Vec<(Token, usize)>,
}

/// The number of a file, and some bytes of its text.
pub type Token = (usize, Range<usize>);

impl Tokens {
    /// The words that start a statement.
    pub const STATEMENT_KEYWORDS: &[&str] = &STATEMENT_KEYWORDS;
    /// The other words that cannot be names.
    pub const OTHER_KEYWORDS: &[&str] = &OTHER_KEYWORDS;

    /// There are none if the file cannot be read.
    pub fn read(path: &Path, options: &Options) -> Self {
        let (mut this, name) = (Self::default(), path.display().to_string());
        if let Ok(bytes) = read(path, options)
            && let Ok(root) = decode(name, Some(path.into()), Origin::Root, &bytes, None)
        {
            let mut includes = Includes::new(root, options);
            this.scan(&mut includes, 0, 0);
            this.files = includes.files;
        }
        this
    }

    fn scan(&mut self, includes: &mut Includes<'_>, number: usize, depth: usize) {
        let file = includes.files[number].clone();
        let mut scanner = Scanner {
            file: &file,
            text: file.text(),
            at: 0,
            conditions: Vec::new(),
        };
        let mut previous = "";
        loop {
            let starts_file = scanner.at == 0;
            let starts_line = scanner.skip_trivia().unwrap_or(true) || starts_file;
            let start = scanner.at;
            if scanner.rest().is_empty() {
                return;
            }
            if starts_line && scanner.directive().is_some() {
                scanner.skip_line();
                continue;
            }
            let Ok(text) = scanner.token() else {
                scanner.at = scanner.text.ceil_char_boundary(start + 1);
                match scanner.text.as_bytes()[start] {
                    b'"' => scanner.skip_line(),
                    b'[' => scanner.at = scanner.text.len(),
                    _ => {}
                }
                continue;
            };
            let token = (number, start..scanner.at);
            if previous == "include" && text.starts_with('"') {
                self.tokens.pop();
                let at = Position::new(file.clone(), start);
                self.include(includes, token, &at, depth);
            } else {
                self.tokens.push(token);
            }
            previous = text;
        }
    }

    fn include(&mut self, includes: &mut Includes<'_>, token: Token, at: &Position, depth: usize) {
        let name = super::expression::unescape(&at.file().text()[token.1.clone()]);
        let known = includes.files.len();
        let Ok(opened) = includes.open(&name, at) else {
            return;
        };
        let named = || includes.files.iter().position(|it| it.name() == name);
        let Some(number) = opened.or_else(named) else {
            return;
        };
        self.includes.push((token, number));
        if number == known && depth < limits::INCLUDE_DEPTH {
            self.scan(includes, number, depth + 1);
        }
    }
}
