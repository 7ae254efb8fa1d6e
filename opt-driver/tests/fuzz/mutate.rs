//! Changes to text. Most swap a piece for another of its class, so that the result often still parses.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;

const NUMBERS: &str = "0 0 1 1 -1 -1 2 3 7 63 64 65 128 255 65536 16777215 2147483647 2147483648 \
    -2147483648 4294967295 4294967296 4611686018427387904 9223372036854775807 -9223372036854775807 \
    -9223372036854775808 18446744073709551615 340282366920938463463374607431768211456 1.0e999 0x7FC00000 ?";
const TYPES: &str = "i0 i1 i8 i64 i65 i128 si8 ui32 index f16 bf16 f64 f80 f128 f8E5M2 none complex<f32> \
    tuple<> vector<4xi32> vector<f32> vector<[2]xi1> vector<2x2xf32> tensor<*xf64> tensor<0xi8> \
    tensor<?xindex> tensor<f64> memref<*xf32> memref<f32> memref<?x0xi1> !llvm.ptr !llvm.struct<()>";
const MARKS: &str = "( ) [ ] { } < > , : ; = - + * ? ! # $ % ^ @ \" ' ` \\ . ... -> :: [[ ]] {{ }} [{ }] /* // \
    é \u{1F600} \u{FEFF} \r \t \n";

/// A class of pieces, and the unusual members that the seeds may lack.
struct Class(Regex, &'static str);

static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[%^@#!$]?[\w.]+|\S").unwrap());
static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
    let scalar = r"(?:[su]?i[0-9]+|b?f[0-9]+|index)\b";
    let shaped = r"(?:tensor|memref|vector)<[^<>]*>";
    let classes = [
        (r"-?\b[0-9]+(?:\.[0-9]+(?:e[-+]?[0-9]+)?)?", NUMBERS),
        (&format!(r"{shaped}|\b{scalar}|!llvm\.ptr"), TYPES),
        (r"[%$][\w#]+", ""),
        (r"[@^]\w+", ""),
        (r"\b[a-z]+\.[a-z_.]+\b", ""),
        (r"\b[A-Za-z][\w-]*", ""),
        (r#""[^"\n]*""#, r#""" "\00" "é" "%s" "{}""#),
        (r"\([^()\n]*\)", "()"),
        (r"\[[^\[\]\n]*\]", "[]"),
        (r"<[^<>\n]*>", "<>"),
        (r"\{[^{}]*\}", "{}"),
    ];
    classes
        .map(|(pattern, odd)| Class(Regex::new(pattern).unwrap(), odd))
        .into()
});

pub(crate) fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

/// Makes one to three changes of any kind. `donor` lends pieces.
pub(crate) fn roughly(rng: &mut Rng, text: &str, donor: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..*pick(rng, &[1, 1, 1, 2, 3]) {
        match rng.u8(..10) {
            0..6 => swap(rng, &mut text, donor, &CLASSES),
            6..8 => change_token(rng, &mut text),
            _ => change_line(rng, &mut text, donor),
        };
    }
    text
}

/// Makes one change to a number, type, value, symbol, op name or line, which often leaves IR valid.
pub(crate) fn gently(rng: &mut Rng, text: &str) -> String {
    let mut changed = text.to_owned();
    match rng.u8(..8) {
        0 => change_line(rng, &mut changed, text),
        1..4 => swap(rng, &mut changed, text, &CLASSES[..1]),
        _ => swap(rng, &mut changed, text, &CLASSES[..5]),
    };
    changed
}

/// Changes one or two bytes after the first four. Most are small numbers, so most changes are small.
pub(crate) fn bytewise(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..3) {
        let offset = rng.usize(4..bytes.len());
        bytes[offset] = match rng.u8(..4) {
            0 => rng.u8(..),
            1 => bytes[offset] ^ 1 << rng.u8(..8),
            _ => bytes[offset].wrapping_add_signed(*pick(rng, &[-4, -2, 2, 4])),
        };
    }
    bytes
}

fn find(rng: &mut Rng, pattern: &Regex, text: &str) -> Option<Range<usize>> {
    rng.choice(
        pattern
            .find_iter(text)
            .map(|found| found.range())
            .collect::<Vec<_>>(),
    )
}

fn word(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

fn swap(rng: &mut Rng, text: &mut String, donor: &str, classes: &[Class]) -> Option<()> {
    let Class(pattern, odd) = pick(rng, classes);
    let old = find(rng, pattern, text)?;
    let new = if !odd.is_empty() && rng.u8(..3) > 0 {
        word(rng, odd).to_owned()
    } else {
        let source = if rng.bool() { donor } else { &**text };
        source[find(rng, pattern, source)?].to_owned()
    };
    if rng.u8(..3) > 0 {
        text.replace_range(old, &new);
    } else {
        // Changing every mention keeps a type consistent.
        let old = text[old].to_owned();
        let each = |found: &regex::Captures| {
            if found[0] == old {
                new.clone()
            } else {
                found[0].to_owned()
            }
        };
        *text = pattern.replace_all(text, each).into_owned();
    }
    Some(())
}

fn change_token(rng: &mut Rng, text: &mut String) -> Option<()> {
    let range = find(rng, &TOKEN, text)?;
    let token = text[range.clone()].to_owned();
    match rng.u8(..12) {
        0..3 => text.replace_range(range, ""),
        3..5 => text.replace_range(range, word(rng, MARKS)),
        5..7 => text.insert_str(range.start, word(rng, MARKS)),
        7..10 => text.insert_str(range.end, &format!(", {token}")),
        10 => text.insert_str(range.start, &token.repeat(*pick(rng, &[1, 300, 20_000]))),
        _ => text.truncate(range.end),
    }
    Some(())
}

fn change_line(rng: &mut Rng, text: &mut String, donor: &str) -> Option<()> {
    let mut lines: Vec<_> = text.lines().collect();
    let (here, there) = (rng.choice(0..lines.len())?, rng.usize(..lines.len()));
    match rng.u8(..5) {
        0 | 1 => drop(lines.remove(here)),
        2 => lines.insert(there, lines[here]),
        3 => lines.swap(here, there),
        _ => {
            let start = rng.choice(0..donor.lines().count())?;
            lines.splice(here..here, donor.lines().skip(start).take(rng.usize(1..6)));
        }
    }
    *text = lines.join("\n") + "\n";
    Some(())
}
