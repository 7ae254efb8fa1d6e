//! Gives a program's symbols names that are valid, distinct and free in C and C++.

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Attr, Ir, Op, Visibility};
use toy_opdefs::{func, memref};

/// The words of C and C++, and the macros that compilers predefine.
const KEYWORDS: &str = include_str!("keywords.txt");

/// What the included headers declare or a compiler builds in, with the POSIX and GNU names that a
/// C++ compiler turns on. Each may have one of the [`SUFFIXES`].
const LIBRARY: &str = include_str!("library.txt");
const SUFFIXES: &str =
    "f l f32 f64 f128 f32x f64x _r f_r l_r f32_r f64_r f128_r f32x_r f64x_r _l 64 _unlocked";

/// Renames the functions and globals of `module`, and the references to them.
///
/// A private definition gets a prefix, which keeps it apart from anything in any header. Other code
/// links to the rest, so they keep their names wherever C allows.
pub(super) fn rename(ir: &mut Ir, module: Op) {
    let keywords: FxHashSet<&str> = KEYWORDS.split_whitespace().collect();
    let library: FxHashSet<&str> = LIBRARY.split_whitespace().collect();
    let symbols: Vec<(Op, Attr)> = (module.region_at(ir, 0).ops(ir))
        .filter_map(|op| Some((op, op.symbol_name(ir)?)))
        .collect();
    let mut taken: FxHashSet<Attr> = symbols.iter().map(|&(_, name)| name).collect();
    let (mut references, mut counter) = (FxHashMap::default(), 0);
    for (op, old) in symbols {
        let is_defined = match (op.cast::<func::FuncOp>(ir), op.cast::<memref::GlobalOp>(ir)) {
            (Some(function), _) => !function.body(ir).is_empty(ir),
            (_, Some(global)) => global.initial_value(ir).is_some(),
            _ => continue,
        };
        let text = String::from_utf8_lossy(old.as_bytes(ir).unwrap_or_default());
        let is_free = |name: &str| {
            is_identifier(name)
                && !keywords.contains(name)
                && !(is_defined && is_library_name(name, &library))
        };
        let is_private = is_defined && op.visibility(ir) == Visibility::Private;
        if !is_private && is_free(&text) {
            continue;
        }
        let words = text
            .split(|it: char| !it.is_ascii_alphanumeric())
            .filter(|it| !it.is_empty());
        let words = words.collect::<Vec<_>>().join("_");
        let wanted = match is_private {
            false if is_free(&words) => words,
            _ => format!("toy_{words}"),
        };
        let mut new = Attr::string(ir, &wanted);
        while !taken.insert(new) {
            counter += 1;
            new = Attr::string(ir, format!("{wanted}_{counter}"));
        }
        references.insert(Attr::symbol_ref(ir, old), Attr::symbol_ref(ir, new));
        ir.set_attribute(op, "sym_name", Some(new));
    }
    for op in module.walk(ir).collect::<Vec<_>>() {
        for index in 0..op.properties(ir).len() {
            if let Some(&new) = op.property(ir, index).and_then(|old| references.get(&old)) {
                ir.set_property(op, index, Some(new));
            }
        }
    }
}

/// Whether `name` is an identifier that no local variable, such as `v1` or `i2`, can hide.
fn is_identifier(name: &str) -> bool {
    match name.as_bytes() {
        [] | [b'0'..=b'9', ..] => false,
        [b'i'..=b'v', b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => false,
        bytes => bytes
            .iter()
            .all(|&it| it.is_ascii_alphanumeric() || it == b'_'),
    }
}

/// Whether a header may declare `name`: it is listed, or looks like a macro, a type or a secret.
fn is_library_name(name: &str, library: &FxHashSet<&str>) -> bool {
    let stems = SUFFIXES
        .split(' ')
        .filter_map(|suffix| name.strip_suffix(suffix));
    stems.chain([name]).any(|stem| library.contains(stem))
        || name.len() >= 3 && !name.contains(|it: char| it.is_ascii_lowercase())
        || ["_", "M_", "f32", "f64", "pthread_"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
        || name.ends_with("_t")
}
