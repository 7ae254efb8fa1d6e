//! The cases of enums as keywords.

use std::borrow::Cow;

use crate::decl::EnumDecl;

/// The value that `text` names. In a bit enum it may name several cases.
pub(super) fn value_of(decl: &EnumDecl, text: &str) -> Option<u64> {
    let case = |keyword: &str| {
        decl.cases
            .iter()
            .find(|case| case.0 == keyword)
            .map(|case| case.1)
    };
    case(text).or_else(|| {
        let mut keywords = text.split(separator_token(decl)?);
        keywords.try_fold(0, |bits, keyword| Some(bits | case(keyword.trim())?))
    })
}

/// The keyword of `value`, or for a bit enum the keywords of its bits.
pub(crate) fn text_of(decl: &EnumDecl, value: u64) -> Cow<'static, str> {
    let exact = decl.cases.iter().find(|case| case.1 == value);
    let is_one_case = value.count_ones() <= 1 || decl.prefers_groups;
    let separator = match (exact, decl.separator) {
        (Some(case), Some(_)) if is_one_case => return case.0.into(),
        (_, None) => return exact.map_or("", |case| case.0).into(),
        (_, Some(separator)) => separator,
    };
    let mut keywords = Vec::new();
    let mut rest = value;
    if decl.prefers_groups {
        for &(keyword, bits) in decl
            .cases
            .iter()
            .rev()
            .filter(|case| case.1.count_ones() > 1)
        {
            if rest & bits == bits {
                keywords.push(keyword);
                rest &= !bits;
            }
        }
    }
    let held = decl
        .cases
        .iter()
        .filter(|&&(_, bits)| bits != 0 && rest & bits == bits);
    keywords.extend(held.map(|case| case.0));
    keywords.join(separator).into()
}

/// The punctuation between the cases of a bit enum.
pub(super) fn separator_token(decl: &EnumDecl) -> Option<&'static str> {
    decl.separator
        .map(str::trim)
        .filter(|token| !token.is_empty())
}

/// The keywords of all the cases, for a message.
#[cold]
pub(super) fn list_cases(decl: &EnumDecl) -> String {
    let keywords: Vec<_> = decl.cases.iter().map(|case| case.0).collect();
    keywords.join(", ")
}
