//! What all messages for users share: their length, the quoted source line, and suggested names.

/// The most bytes of one word, and of a whole message, that are shown.
const MAX_WORD: usize = 400;
const MAX_MESSAGE: usize = 2000;
/// How many bytes of a line are shown on each side of the caret.
const QUOTE_RADIUS: usize = 400;
const TAB_STOP: usize = 8;
/// Comparing names takes quadratic time, and nobody types a longer one by hand.
const LONGEST_NAME: usize = 256;

/// `message` without the middle of each huge word, nor its own middle if it is still huge.
pub fn abridged(message: &str) -> String {
    let words = message.split_inclusive(' ');
    let shorter: String = words.flat_map(|word| ends(word, MAX_WORD)).collect();
    ends(&shorter, MAX_MESSAGE).concat()
}

/// The parts to show of `text`, which hold at most `limit` of its bytes.
fn ends(text: &str, limit: usize) -> [&str; 3] {
    if text.len() <= limit {
        return [text, "", ""];
    }
    let head = text.floor_char_boundary(limit / 2);
    let tail = text.ceil_char_boundary(text.len() - limit / 2);
    [&text[..head], "[...]", &text[tail..]]
}

/// The source line around the byte at `caret`, a newline, and the blanks that lead up to that byte.
pub fn quoted_line(line: &[u8], caret: usize) -> String {
    let caret = caret.min(line.len());
    let start = caret.saturating_sub(QUOTE_RADIUS);
    let end = line.len().min(caret + QUOTE_RADIUS);
    let mut shown = String::from(if start > 0 { "..." } else { "" });
    let indent = push_visible(&mut shown, &line[start..caret]);
    push_visible(&mut shown, &line[caret..end]);
    let cut = if end < line.len() { "..." } else { "" };
    format!("{shown}{cut}\n{:indent$}", "")
}

/// Appends `bytes` with tabs expanded and control characters made harmless. Returns the new width.
fn push_visible(shown: &mut String, bytes: &[u8]) -> usize {
    let mut width = shown.chars().count();
    for character in String::from_utf8_lossy(bytes).chars() {
        let (character, count) = match character {
            '\t' => (' ', TAB_STOP - width % TAB_STOP),
            _ if character.is_control() => (char::REPLACEMENT_CHARACTER, 1),
            _ => (character, 1),
        };
        shown.extend(std::iter::repeat_n(character, count));
        width += count;
    }
    width
}

/// The candidate that `name` is most likely a misspelling of, if any is close enough.
///
/// Case is ignored, and one edit is allowed for every three letters, up to four. Ties go to the
/// candidate that sorts first, so the order of `candidates` does not matter.
pub fn closest_name<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    let (tolerance, lowered) = ((name.len() / 3).clamp(1, 4), name.to_lowercase());
    let is_plausible = |candidate: &str| {
        name.len() <= LONGEST_NAME
            && candidate != name
            && candidate.len().abs_diff(name.len()) <= tolerance
    };
    candidates
        .into_iter()
        .filter(|candidate| is_plausible(candidate.as_ref()))
        .map(|it| {
            (
                strsim::osa_distance(&lowered, &it.as_ref().to_lowercase()),
                it,
            )
        })
        .filter(|&(distance, _)| distance <= tolerance && distance < name.len())
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, candidate)| candidate)
}
