//! What C takes for a name.

/// The keywords of C23 and of GNU C.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "alignas", "alignof", "asm", "auto", "bool", "break", "case", "char", "const", "constexpr",
    "continue", "default", "do", "double", "else", "enum", "extern", "false", "float", "for",
    "goto", "if", "inline", "int", "long", "nullptr", "register", "restrict", "return", "short",
    "signed", "sizeof", "static", "static_assert", "struct", "switch", "thread_local", "true",
    "typedef", "typeof", "typeof_unqual", "union", "unsigned", "void", "volatile", "while",
    "_Alignas", "_Alignof", "_Atomic", "_Bool", "_Complex", "_Generic", "_Noreturn", "_Pragma",
    "_Static_assert", "_Thread_local", "__asm", "__asm__", "__attribute__",
];

/// Whether `text` is one name to a C compiler. Compilers take `$` and the letters of any script.
#[doc(hidden)]
pub fn is_identifier(text: &str) -> bool {
    let is_letter = |it: char| it.is_alphabetic() || it == '_' || it == '$';
    text.starts_with(is_letter)
        && text.chars().all(|it| is_letter(it) || it.is_ascii_digit())
        && !KEYWORDS.contains(&text)
}
