//! C++ literals, each read as a C++ compiler reads it.

/// The value of an integer literal such as `-1`, `0644`, `0xFFu`, `1'000` or `true`.
pub(in crate::ods) fn integer(text: &str) -> Option<i128> {
    let (sign, literal) = match text.strip_prefix('-') {
        Some(literal) => (-1, literal),
        None => (1, text),
    };
    let literal = literal.trim_end_matches(['u', 'U', 'l', 'L']);
    let literal = literal.replace('\'', "");
    let (radix, digits) = match literal.as_bytes() {
        b"true" => (10, "1"),
        b"false" => (10, "0"),
        [b'0', b'x' | b'X', ..] => (16, &literal[2..]),
        [b'0', b'b' | b'B', ..] => (2, &literal[2..]),
        [b'0', ..] => (8, &literal[..]),
        _ => (10, &literal[..]),
    };
    Some(sign * i128::from(u64::from_str_radix(digits, radix).ok()?))
}

/// The value of a finite number. As in C++, `0.1f` is rounded to 32 bits first.
pub(in crate::ods) fn float(text: &str) -> Option<f64> {
    let is_decimal = |digits: &str| digits.contains(['.', 'e', 'E']);
    let value = match (integer(text), text.strip_suffix(['f', 'F'])) {
        (Some(value), _) => value as f64,
        (None, Some(digits)) => digits.parse::<f32>().ok()?.into(),
        (None, None) if is_decimal(text) => text.parse().ok()?,
        (None, None) => return None,
    };
    value.is_finite().then_some(value)
}

/// The bytes of one string literal, or of several side by side. Text without quotes is a string as
/// it stands, unless it is plainly code.
pub(in crate::ods) fn string(text: &str) -> Result<Vec<u8>, String> {
    let fault = || format!("'{text}' is not a string literal");
    if !text.starts_with('"') {
        let is_code = text.contains("::") || text.contains('(') && text.ends_with(')');
        return if is_code {
            Err(fault())
        } else {
            Ok(text.into())
        };
    }
    let (mut bytes, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let inside = rest.strip_prefix('"').ok_or_else(fault)?;
        rest = quoted(inside, &mut bytes).ok_or_else(fault)?.trim_start();
    }
    // C++ would end the string there, and MLIR's own `\0A` would mean something else.
    if bytes.contains(&0) {
        return Err(format!("{text} holds a null character"));
    }
    Ok(bytes)
}

/// Adds the bytes up to the closing quote, and returns the text after it.
fn quoted<'t>(mut text: &'t str, bytes: &mut Vec<u8>) -> Option<&'t str> {
    loop {
        let (plain, rest) = text.split_at(text.find(['"', '\\'])?);
        bytes.extend(plain.bytes());
        text = match rest.split_at(1) {
            ("\"", after) => return Some(after),
            (_, escape) => unescape(escape, bytes)?,
        };
    }
}

/// Adds what the escape at the start of `text` stands for, and returns the text after it.
fn unescape<'t>(text: &'t str, bytes: &mut Vec<u8>) -> Option<&'t str> {
    let number = |text: &'t str, radix, most| {
        let digits = text.chars().take(most).take_while(|c| c.is_digit(radix));
        let (digits, rest) = text.split_at(digits.count());
        Some((u32::from_str_radix(digits, radix).ok()?, rest))
    };
    let (first, after) = text.split_at_checked(1)?;
    let (byte, rest) = match first {
        "a" => (7, after),
        "b" => (8, after),
        "t" => (9, after),
        "n" => (10, after),
        "v" => (11, after),
        "f" => (12, after),
        "r" => (13, after),
        "\"" | "'" | "?" | "\\" => (first.as_bytes()[0].into(), after),
        "x" => number(after, 16, usize::MAX)?,
        "u" | "U" => {
            let (code, rest) = number(after, 16, if first == "u" { 4 } else { 8 })?;
            bytes.extend(char::from_u32(code)?.to_string().bytes());
            return Some(rest);
        }
        _ => number(text, 8, 3)?,
    };
    bytes.push(byte.try_into().ok()?);
    Some(rest)
}
