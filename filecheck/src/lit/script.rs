//! Reads the `RUN:`, `REQUIRES:`, `UNSUPPORTED:` and `XFAIL:` lines of a test file.

use super::condition;
use crate::source::Source;

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Run,
    Requires,
    Unsupported,
    ExpectedFailure,
    End,
}

const KEYWORDS: [(&str, Keyword); 5] = [
    ("RUN:", Keyword::Run),
    ("REQUIRES:", Keyword::Requires),
    ("UNSUPPORTED:", Keyword::Unsupported),
    ("XFAIL:", Keyword::ExpectedFailure),
    ("END.", Keyword::End),
];

#[derive(Default)]
pub(super) struct Script {
    /// Each command, with the line on which it starts.
    pub(super) commands: Vec<(usize, String)>,
    /// Why the test cannot run here.
    pub(super) skip_reason: Option<String>,
    pub(super) expects_failure: bool,
}

/// The first keyword that starts a word of `line`: its offset, itself, and the text after it.
fn find_keyword(line: &str) -> Option<(usize, Keyword, &str)> {
    let found = KEYWORDS.iter().filter_map(|&(name, keyword)| {
        let (before, after) = line.split_once(name)?;
        let is_inside_word =
            before.ends_with(|last: char| last.is_alphanumeric() || matches!(last, '-' | '_'));
        let is_prose = keyword == Keyword::End && !after.trim().is_empty();
        (!is_inside_word && !is_prose).then_some((before.len(), keyword, after.trim()))
    });
    found.min_by_key(|found| found.0)
}

impl Script {
    pub(super) fn parse(
        name: &str,
        text: &[u8],
        has_feature: &dyn Fn(&str) -> bool,
    ) -> Result<Self, String> {
        let source = Source::new(name, text, false);
        let mut script = Self::default();
        let mut unfinished: Option<(usize, Keyword, String)> = None;
        for (start, line) in source.lines(0..source.text.len()) {
            let decoded = String::from_utf8_lossy(line);
            let Some((column, keyword, text)) = find_keyword(&decoded) else {
                continue;
            };
            if keyword == Keyword::End
                || unfinished
                    .as_ref()
                    .is_some_and(|earlier| earlier.1 != keyword)
            {
                break;
            }
            let (offset, _, mut whole) = unfinished.take().unwrap_or((
                start + column.min(line.len()),
                keyword,
                String::new(),
            ));
            whole += &with_line_numbers(text, source.line_of(start) + 1);
            if let Some(head) = whole.strip_suffix('\\') {
                unfinished = Some((offset, keyword, format!("{head} ")));
            } else if keyword == Keyword::Run {
                script.commands.push((source.line_of(offset) + 1, whole));
            } else {
                (script.add_conditions(keyword, &whole, has_feature))
                    .map_err(|message| source.diagnostic(offset, "error", &message))?;
            }
        }
        if let Some((offset, ..)) = unfinished {
            return Err(source.diagnostic(
                offset,
                "error",
                "this line ends in '\\' but nothing continues it",
            ));
        }
        if script
            .commands
            .iter()
            .all(|(_, command)| command.is_empty())
        {
            let message = "test has no 'RUN:' line; a file that is not a test belongs in a folder named Inputs";
            return Err(source.diagnostic(0, "error", message));
        }
        Ok(script)
    }

    fn add_conditions(
        &mut self,
        keyword: Keyword,
        list: &str,
        has_feature: &dyn Fn(&str) -> bool,
    ) -> Result<(), String> {
        for text in list
            .split(',')
            .map(str::trim)
            .filter(|text| !text.is_empty())
        {
            let holds = (keyword == Keyword::ExpectedFailure && text == "*")
                || condition::evaluate(text, has_feature)?;
            match (keyword, holds) {
                (Keyword::Requires, false) => self.skip_reason = Some(format!("requires {text}")),
                (Keyword::Unsupported, true) => {
                    self.skip_reason = Some(format!("unsupported with {text}"))
                }
                (Keyword::ExpectedFailure, true) => self.expects_failure = true,
                _ => {}
            }
        }
        Ok(())
    }
}

/// Replaces `%(line)`, `%(line+n)` and `%(line-n)`.
fn with_line_numbers(text: &str, line: usize) -> String {
    const OPENING: &str = "%(line";
    let mut parts = text.split(OPENING);
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let replaced = part.split_once(')').and_then(|(offset, rest)| {
            let offset = if offset.is_empty() {
                0
            } else {
                offset.replace(' ', "").parse().ok()?
            };
            Some(format!("{}{rest}", line.checked_add_signed(offset)?))
        });
        result += &replaced.unwrap_or_else(|| format!("{OPENING}{part}"));
    }
    result
}
