//! Putting the text of a `.td` file into Markdown, so that it cannot change the page around it.

/// One line of plain text, in which only code spans keep their meaning.
pub fn text(plain: &str) -> String {
    let line = Vec::from_iter(plain.split_whitespace()).join(" ");
    let escaped = escape_outside_code(&line, r"\`*_[]<>&~#");
    // At the start of a line these would open a list.
    let digits = escaped.len()
        - escaped
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .len();
    match &escaped.as_bytes()[digits..] {
        [b'-' | b'+' | b'.' | b')', b' ', ..] => {
            format!(r"{}\{}", &escaped[..digits], &escaped[digits..])
        }
        _ => escaped,
    }
}

/// A code span.
pub fn code(plain: &str) -> String {
    let line = Vec::from_iter(plain.split_whitespace()).join(" ");
    let ticks = "`".repeat(longest_ticks(&line) + 1);
    let pad = if ticks.len() > 1 || line.is_empty() {
        " "
    } else {
        ""
    };
    format!("{ticks}{pad}{line}{pad}{ticks}")
}

/// A code block.
pub fn block(plain: &str) -> String {
    let fence = "`".repeat(3.max(longest_ticks(plain) + 1));
    let lines: Vec<_> = plain.trim().lines().map(str::trim).collect();
    format!("{fence}text\n{}\n{fence}", lines.join("\n"))
}

/// A table whose cells are Markdown, or nothing if there are no rows.
pub fn table<const N: usize>(
    head: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let line = |cells: [String; N]| {
        format!(
            "\n| {} |",
            cells.map(|cell| cell.replace('|', r"\|")).join(" | ")
        )
    };
    let body: String = rows.into_iter().map(line).collect();
    if body.is_empty() {
        return body;
    }
    format!("| {} |\n|{}{body}", head.join(" | "), "---|".repeat(N))
}

/// A description, which is Markdown already. It gets no HTML, no heading above the level `depth`,
/// and no code block that runs on past its end.
pub fn prose(description: &str, depth: usize) -> String {
    let (mut page, mut paragraph, mut open) = (String::new(), String::new(), None::<&str>);
    let mut end_paragraph = |paragraph: &mut String, line: &str| {
        page += &escape_outside_code(&std::mem::take(paragraph), "<");
        page += line;
        page.push('\n');
    };
    for line in description.trim().lines() {
        let bare = line.trim();
        match (open, fence(bare)) {
            (Some(opening), Some(closing)) if closing == bare && closing.starts_with(opening) => {
                open = None
            }
            (Some(_), _) => {}
            (None, Some(opening)) => open = Some(opening),
            (None, None) if bare.is_empty() => {}
            (None, None) => {
                paragraph += &match bare.trim_start_matches('#') {
                    title if title != bare && title.starts_with(' ') => {
                        format!("{}{title}\n", "#".repeat(depth))
                    }
                    _ => format!("{line}\n"),
                };
                continue;
            }
        }
        end_paragraph(&mut paragraph, line);
    }
    end_paragraph(&mut paragraph, open.unwrap_or_default());
    page.trim_end().to_owned()
}

/// The backticks or tildes with which `line` opens or closes a code block.
fn fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let info = line.trim_start_matches(mark);
    Some(&line[..line.len() - info.len()]).filter(|fence| fence.len() >= 3 && !info.contains('`'))
}

fn longest_ticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn escape_outside_code(mut rest: &str, special: &str) -> String {
    let mut escaped = String::new();
    while let Some(first) = rest.chars().next() {
        let ticks = rest.len() - rest.trim_start_matches('`').len();
        let verbatim = match first {
            '`' => span_length(rest, ticks),
            // In prose, the author's own escapes stand.
            '\\' if !special.contains('\\') => rest.chars().nth(1).map(|next| 1 + next.len_utf8()),
            _ => None,
        };
        let (piece, after) = rest.split_at(verbatim.unwrap_or(ticks.max(first.len_utf8())));
        if verbatim.is_none() && special.contains(first) {
            escaped.extend(piece.chars().flat_map(|c| ['\\', c]));
        } else {
            escaped += piece;
        }
        rest = after;
    }
    escaped
}

/// The length of the code span that `text` opens with `ticks` backticks, if it is closed.
fn span_length(text: &str, ticks: usize) -> Option<usize> {
    let mut end = ticks;
    loop {
        let start = end + text[end..].find('`')?;
        end = text.len() - text[start..].trim_start_matches('`').len();
        if end - start == ticks {
            return Some(end);
        }
    }
}
