//! Putting the comments and the blank lines of the input into the printed text.
//!
//! A comment that follows code goes to the end of the line on which that code is now. Any other goes
//! above the line that has the code after it. They always keep their order, on which FileCheck depends.

use rustc_hash::FxHashMap;

use super::reading::{Part, Reading, Token};

/// The start or the end of a part that is in both texts.
struct Anchor {
    /// Its offset in the input.
    offset: usize,
    /// Its line in the output.
    line: usize,
    /// Whether a line starts with it, so that a blank one may come before.
    is_first: bool,
}

/// What goes with a line of the output.
#[derive(Default)]
struct Extras<'a> {
    /// Comments, of which an empty one is a blank line.
    above: Vec<&'a [u8]>,
    after: Option<&'a [u8]>,
}

pub(super) fn weave(
    input: &Reading,
    output: &Reading,
    counterparts: &FxHashMap<Part, Part>,
    starts_file: bool,
    newline: &str,
) -> Vec<u8> {
    let is_newline = |(token, range): (Token, std::ops::Range<usize>)| {
        matches!(token, Token::Newline).then_some(range.start)
    };
    let ends: Vec<usize> = output.tokens().into_iter().filter_map(is_newline).collect();
    let anchors = anchors(input, output, counterparts, &ends);
    let mut extras = extras(input, &anchors, ends.len());
    if starts_file
        && extras[0]
            .above
            .first()
            .is_some_and(|first| first.is_empty())
    {
        extras[0].above.remove(0);
    }

    let (mut text, mut start) = (Vec::new(), 0);
    for (extras, end) in extras.iter().zip(ends.iter().map(Some).chain([None])) {
        let line = end.map(|&end| &output.text[std::mem::replace(&mut start, end + 1)..end]);
        let code = line.unwrap_or_default().trim_ascii_start();
        let indent = line.unwrap_or_default().len() - code.len()
            + if code.starts_with(b"}") { 2 } else { 0 };
        for comment in &extras.above {
            text.resize(
                text.len() + if comment.is_empty() { 0 } else { indent },
                b' ',
            );
            text.extend([comment, newline.as_bytes()].concat());
        }
        if let Some(line) = line {
            text.extend(line.trim_ascii_end());
            text.extend(
                extras
                    .after
                    .iter()
                    .flat_map(|comment| [b"  ", *comment].concat()),
            );
            text.extend(newline.as_bytes());
        }
    }
    text
}

/// The anchors in the order of the input. `ends` has the offset of the end of each line of the output.
fn anchors(
    input: &Reading,
    output: &Reading,
    counterparts: &FxHashMap<Part, Part>,
    ends: &[usize],
) -> Vec<Anchor> {
    let line = |offset: usize| ends.partition_point(|&end| end < offset);
    let mut anchors = Vec::new();
    for (part, old) in &input.places {
        if let Some(new) = counterparts
            .get(part)
            .and_then(|new| output.places.get(new))
        {
            let is_first = !matches!(part, Part::Region(_));
            anchors.push(Anchor {
                offset: old.start,
                line: line(new.start),
                is_first,
            });
            anchors.push(Anchor {
                offset: old.end - 1,
                line: line(new.end - 1),
                is_first: false,
            });
        }
    }
    anchors.sort_by_key(|anchor| (anchor.offset, anchor.line));
    anchors
}

/// What goes with each of so many lines, and then what comes after the last.
fn extras<'a>(input: &Reading<'a>, anchors: &[Anchor], lines: usize) -> Vec<Extras<'a>> {
    let mut extras: Vec<Extras> = (0..=lines).map(|_| Extras::default()).collect();
    let (mut latest, mut line_start) = (0, 0);
    // A blank line counts only if a comment or an anchor that starts a line comes next.
    let mut blank: Option<usize> = None;
    let mut add = |line: usize, comment: &'a [u8], follows_code: bool| {
        latest = line.max(latest);
        let extras = &mut extras[latest];
        extras.above.extend(extras.after.take());
        if follows_code && line == latest {
            extras.after = Some(comment);
        } else if !comment.is_empty() || extras.above.last().is_none_or(|last| !last.is_empty()) {
            extras.above.push(comment);
        }
    };
    let line_of = |anchor: usize| anchors.get(anchor).map_or(lines, |anchor| anchor.line);
    for (token, range) in input.tokens() {
        let is_alone = || input.text[line_start..range.start].trim_ascii().is_empty();
        let next = || anchors.partition_point(|anchor| anchor.offset < range.start);
        match token {
            Token::Name => {}
            Token::Newline => {
                if is_alone() && anchors.get(next()).is_some_and(|anchor| anchor.is_first) {
                    add(line_of(next()), b"", false);
                } else if is_alone() {
                    blank = Some(next());
                }
                line_start = range.end;
            }
            Token::Comment => {
                let (comment, next) = (input.text[range.clone()].trim_ascii_end(), next());
                if !is_alone() && next > 0 {
                    add(line_of(next - 1), comment, true);
                    continue;
                }
                if blank.take() == Some(next) {
                    add(line_of(next), b"", false);
                }
                add(line_of(next), comment, false);
            }
        }
    }
    extras
}
