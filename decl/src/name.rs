//! The names in descriptors.

/// `left == right`, quicker for names: equal ones mostly share their text, and unequal ones of one
/// length mostly end differently.
#[inline(always)]
pub fn same_name(left: &str, right: &str) -> bool {
    let end = |name: &str| name.as_bytes().last_chunk::<4>().copied();
    left.len() == right.len()
        && (left.as_ptr() == right.as_ptr() || end(left) == end(right) && left == right)
}

/// Whether MLIR text can hold the name without quotes.
pub fn is_bare_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}
