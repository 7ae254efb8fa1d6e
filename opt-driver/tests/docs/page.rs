//! Finds the commands in a Markdown page.

/// A fenced block of commands.
#[derive(Clone)]
pub(crate) struct Block {
    pub(crate) line: usize,
    /// The condition of a `<!-- requires: ... -->` comment just above it.
    pub(crate) requires: Option<String>,
    pub(crate) commands: Vec<Command>,
}

/// A whole `sh` block, or one `$` command of a `console` block.
#[derive(Clone)]
pub(crate) struct Command {
    pub(crate) line: usize,
    pub(crate) text: String,
    /// The lines that a `console` block shows under it.
    pub(crate) output: Option<Vec<String>>,
}

pub(crate) fn blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut requires = None;
    let mut lines = (1..).zip(page.lines());
    while let Some((line, text)) = lines.next() {
        let trimmed = text.trim();
        let language = trimmed.trim_start_matches(['`', '~']);
        let fence = &trimmed[..trimmed.len() - language.len()];
        if fence.len() < 3 {
            if !trimmed.is_empty() {
                let comment = trimmed
                    .strip_prefix("<!-- requires:")
                    .and_then(|rest| rest.strip_suffix("-->"));
                requires = comment.map(|condition| condition.trim().to_owned());
            }
            continue;
        }
        let indent = &text[..text.len() - text.trim_start().len()];
        let body: Vec<_> = (lines.by_ref())
            .take_while(|(_, text)| !text.trim_start().starts_with(fence))
            .map(|(_, text)| text.strip_prefix(indent).unwrap_or(text))
            .collect();
        let requires = requires.take();
        let commands = match language.split_whitespace().next() {
            Some("sh" | "bash" | "shell") => vec![Command {
                line,
                text: body.join("\n"),
                output: None,
            }],
            Some("console") => console_commands(line + 1, &body),
            _ => continue,
        };
        blocks.push(Block {
            line,
            requires,
            commands,
        });
    }
    blocks
}

fn console_commands(first_line: usize, body: &[&str]) -> Vec<Command> {
    let mut commands: Vec<Command> = Vec::new();
    for (line, &text) in (first_line..).zip(body) {
        match (commands.last_mut(), text.strip_prefix("$ ")) {
            (Some(last), _) if is_unfinished(&last.text) => last.text += &format!("\n{text}"),
            (_, Some(text)) => commands.push(Command {
                line,
                text: text.to_owned(),
                output: Some(Vec::new()),
            }),
            (Some(last), None) => last.output.get_or_insert_default().push(text.to_owned()),
            // Output with no command above it is held against a command that prints nothing.
            (None, None) => commands.push(Command {
                line,
                text: "true".into(),
                output: Some(vec![text.to_owned()]),
            }),
        }
    }
    commands
}

/// Whether the next line belongs to `command`: after `\`, `|` or `&&`, or in a here-document.
fn is_unfinished(command: &str) -> bool {
    let first_line = command.lines().next().unwrap_or_default();
    let delimiter = (first_line
        .split_once("<<")
        .filter(|(_, rest)| !rest.starts_with('<')))
    .and_then(|(_, rest)| rest.split_whitespace().next());
    match delimiter {
        Some(word) => !command
            .lines()
            .any(|line| line == word.trim_matches(['\'', '"'])),
        None => command.ends_with(['\\', '|']) || command.ends_with("&&"),
    }
}

/// Compares lines, apart from blanks at their ends. An expected `...` stands for any lines.
pub(crate) fn output_matches(expected: &[String], actual: &str) -> bool {
    fn matches(expected: &[&str], actual: &[&str]) -> bool {
        match expected.iter().position(|line| line.trim() == "...") {
            None => expected == actual,
            Some(gap) => {
                actual.starts_with(&expected[..gap])
                    && (gap..=actual.len())
                        .any(|next| matches(&expected[gap + 1..], &actual[next..]))
            }
        }
    }
    fn lines(text: &str) -> Vec<&str> {
        text.trim_end().lines().map(str::trim_end).collect()
    }
    matches(&lines(&expected.join("\n")), &lines(actual))
}
