//! Keeps messages short, whatever they quote from the input.

/// The most bytes of one word, and of a whole message, that are shown.
const MAX_WORD: usize = 400;
const MAX_MESSAGE: usize = 2000;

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
