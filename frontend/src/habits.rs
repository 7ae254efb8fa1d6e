//! What to write in place of the habits of other languages.
//!
//! Advice is only looked up once there is an error, and never for a word or a symbol that the
//! program or a dialect has declared. So it reserves nothing.

use toy_ir::{Diagnostic, closest_name};

pub(crate) const COMMENT: &str = "a comment starts with '#', and runs to the end of its line";
pub(crate) const STRING: &str =
    "Toy has no strings; every value is a tensor of numbers, or a struct";
pub(crate) const BRACES: &str = "a body stands in braces, with no ':'; write 'def name(a) { ... }'";
pub(crate) const FUNCTION: &str =
    "a function starts with 'def' and names no types; write 'def name(a, b) { ... }'";
pub(crate) const TYPES: &str = "types are inferred, not written; write 'def name(a)', 'var b = ...;' or, for a shape, 'var b<2, 3> = ...;'";
pub(crate) const SHAPE: &str =
    "a shape is sizes between commas in angle brackets; write 'var a<2, 3> = ...;'";
pub(crate) const OUTSIDE: &str =
    "a statement must be in a function; write 'def main() { ... }' around it";
pub(crate) const METHOD: &str =
    "Toy has no methods or modules; write a call such as 'transpose(a)'";
pub(crate) const VARIABLE: &str =
    "a variable is declared with 'var' and no type; write 'var name = ...;'";
pub(crate) const START: &str = "a program starts at 'main' by itself; delete this";
pub(crate) const LITERAL: &str =
    "a tensor literal holds only numbers; compute with whole tensors, as in 'a * [1, 0] + [0, 2]'";
pub(crate) const REASSIGNMENT: &str =
    "variables cannot be reassigned; declare a new one, as in 'var b = a + 1;'";
const POWER: &str = "Toy has no power operator; write 'a * a' or 'exp(b * log(a))'";
const COMPARISON: &str =
    "Toy has no comparisons or conditions; choose between elements with 'max(a, b)' or 'min(a, b)'";

/// Words that start a statement elsewhere, or join two conditions.
const STATEMENTS: [(&[&str], &str); 8] = [
    (&["and", "or"], COMPARISON),
    (
        &["for", "while", "do", "loop", "break", "continue", "range"],
        "Toy has no loops; operators work on whole tensors, so write 'a * b' or 'sum(a)'",
    ),
    (
        &["if", "else", "elif", "switch", "match"],
        "Toy has no branches; choose between elements with 'max(a, b)' or 'min(a, b)'",
    ),
    (
        &["import", "from", "include", "use", "using"],
        "a Toy program is one file, and builtins such as 'matmul' need no import; delete this line",
    ),
    (
        &["class", "typedef"],
        "a type of your own is a struct; write 'struct Name { var field; }'",
    ),
    (&["fn", "func", "function", "void", "lambda"], FUNCTION),
    (&["pass"], "a body may be empty; write '{}'"),
    (
        &["true", "false", "True", "False"],
        "Toy has no booleans; write 1 or 0",
    ),
];

/// Functions of other languages, whose jobs Toy does in another way.
const FUNCTIONS: [(&[&str], &str); 5] = [
    (&["pow", "power"], POWER),
    (&["abs", "fabs"], "write 'max(a, -a)'"),
    (
        &["dot"],
        "write 'matmul(a, b)' for matrices, or 'sum(a * b)' for vectors",
    ),
    (
        &["reshape"],
        "a declaration reshapes; write 'var b<2, 3> = a;'",
    ),
    (
        &["zeros", "ones", "full"],
        "a number fills a declared shape; write 'var a<2, 3> = 0;'",
    ),
];

/// Words that declare a variable elsewhere.
const DECLARERS: [&str; 11] = [
    "auto", "bool", "const", "double", "float", "int", "let", "long", "static", "tensor", "val",
];

/// Symbols that follow an operand elsewhere. One comes before those that it starts with.
const OPERATORS: [(&[&str], &str); 9] = [
    (&["//", "/*"], COMMENT),
    (
        &["+=", "-=", "*=", "/=", "|=", "@=", "%=", "++", "--"],
        REASSIGNMENT,
    ),
    (&[":="], VARIABLE),
    (&["**", "^"], POWER),
    (&["->"], "a field follows a dot; write 's.field'"),
    (
        &["==", "!=", "<=", ">=", "<", ">", "&&", "||", "?"],
        COMPARISON,
    ),
    (&["@"], "Toy has no '@' operator; write 'matmul(a, b)'"),
    (
        &["["],
        "Toy has no indexing; to pick an element, multiply by a mask, as in 'sum(a * [1, 0, 0])'",
    ),
    (
        &["="],
        "only a declaration takes '='; write 'var name = ...;', and give arguments by position",
    ),
];

/// The advice for a word that starts a statement in another language.
pub(crate) fn of_statement(word: &str) -> Option<&'static str> {
    Some(STATEMENTS.iter().find(|it| it.0.contains(&word))?.1)
}

pub(crate) fn declares_elsewhere(word: &str) -> bool {
    DECLARERS.contains(&word)
}

/// The symbol of another language with which `text` starts, and the advice for it.
pub(crate) fn of_operator(text: &[u8]) -> Option<(&'static str, &'static str)> {
    OPERATORS.iter().find_map(|&(symbols, advice)| {
        let symbol = symbols.iter().find(|it| text.starts_with(it.as_bytes()))?;
        Some((*symbol, advice))
    })
}

/// Adds a hint to the error about an unknown function. If nothing is closer, it lists the builtins.
pub(crate) fn with_function_advice<'a>(
    error: Diagnostic,
    name: &str,
    functions: impl Iterator<Item = &'a str>,
    mut builtins: Vec<&'a str>,
) -> Diagnostic {
    let location = error.location();
    if let Some((_, advice)) = FUNCTIONS.iter().find(|it| it.0.contains(&name)) {
        return error.with_hint(location, advice);
    }
    let closest = closest_name(name, functions.chain(builtins.iter().copied()));
    if closest.is_some() || of_statement(name).is_some() {
        return with_advice(error, name, closest);
    }
    builtins.sort_unstable();
    let list = builtins.join(", ");
    error.with_hint(location, format_args!("the builtins are {list}"))
}

/// Adds a hint to the error about an unknown name: the advice for it, or else a close candidate.
pub(crate) fn with_advice<'a>(
    error: Diagnostic,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let location = error.location();
    match of_statement(name) {
        Some(advice) => error.with_hint(location, advice),
        None => error.with_suggestion(name, candidates),
    }
}
