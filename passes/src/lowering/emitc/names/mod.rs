//! Gives a program's symbols names that are valid, distinct and free in C and C++.
//!
//! A private definition gets a prefix, which keeps it apart from anything in any header. Other code
//! links to the rest, so they keep their names wherever C allows, and the headers make way.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Attr, Builder, Diagnostic, Ir, Mapping, Op, Severity, Visibility};
use toy_opdefs::{emitc, func, memref};

use crate::PassRun;

type Words = LazyLock<FxHashSet<&'static str>>;

fn words(text: &str) -> FxHashSet<&str> {
    text.split_whitespace().collect()
}

/// The words of C++ that are names in C.
static CPP: Words = LazyLock::new(|| words(include_str!("cpp.txt")));
/// C's library, and the few other functions that a compiler calls of its own accord.
static STANDARD: Words = LazyLock::new(|| words(include_str!("standard.txt")));
/// The part of it whose names also come with an `f` and an `l`.
static MATH: Words = LazyLock::new(|| words(include_str!("math.txt")));
/// What else the included headers declare or a compiler builds in, unless it keeps strictly to C.
static EXTENSIONS: Words = LazyLock::new(|| words(include_str!("extensions.txt")));
/// With these, any name of the library makes an extension.
const SUFFIXES: &str =
    "f l f32 f64 f128 f32x f64x _r f_r l_r f32_r f64_r f128_r f32x_r f64x_r _l 64 _unlocked";
/// The types and macros that the program's own text needs.
const NEEDED: &str = "FP_INFINITE FP_NAN FP_NORMAL FP_SUBNORMAL FP_ZERO INFINITY NAN defined int8_t \
    int16_t int32_t int64_t ptrdiff_t size_t ssize_t uint8_t uint16_t uint32_t uint64_t";

/// The preprocessor lines that let symbols keep their names.
#[derive(Default)]
pub(super) struct Macros {
    pub(super) before_includes: Vec<String>,
    pub(super) after_includes: Vec<String>,
}

/// What stands in the way of a name that other code links to.
#[derive(PartialEq)]
enum Obstacle {
    /// C does not allow it.
    Forbidden,
    CppWord,
    /// A header may define a macro of this name.
    Macro,
    /// A header may declare it.
    Declaration,
    /// A header may declare it, and a compiler may think that it knows what it does.
    Builtin,
}

const ALLOW_BUILTIN_NAMES: &str = r#"#if defined(__clang__)
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#elif defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wbuiltin-declaration-mismatch"
#endif"#;

/// Renames the functions and globals of `module`, and the references to them. It warns of each name
/// that other code can no longer link to.
pub(super) fn rename(ir: &mut Ir, module: Op, run: &mut PassRun) -> Macros {
    let symbols: Vec<(Op, Attr)> = (module.region_at(ir, 0).ops(ir))
        .filter_map(|op| Some((op, op.symbol_name(ir)?)))
        .collect();
    let called: FxHashSet<Attr> = (module.walk(ir))
        .filter_map(|op| Some(op.cast::<func::CallOp>(ir)?.callee_attr(ir)))
        .collect();
    let mut names = Names {
        taken: symbols.iter().map(|&(_, name)| name).collect(),
        counter: 0,
        references: FxHashMap::default(),
    };
    let (mut macros, mut has_builtin) = (Macros::default(), false);
    for (op, old) in symbols {
        let is_defined = match (op.cast::<func::FuncOp>(ir), op.cast::<memref::GlobalOp>(ir)) {
            (Some(function), _) => !function.body(ir).is_empty(ir),
            (_, Some(global)) => global.initial_value(ir).is_some(),
            _ => continue,
        };
        let name = String::from_utf8_lossy(old.as_bytes(ir).unwrap_or_default()).into_owned();
        let parts = name.split(|it: char| !it.is_ascii_alphanumeric());
        let plain = Vec::from_iter(parts.filter(|it| !it.is_empty())).join("_");
        let prefixed = format!("toy_{plain}");
        if is_defined && op.visibility(ir) == Visibility::Private {
            names.assign(ir, op, &prefixed);
            continue;
        }
        match obstacle(&name, is_defined) {
            None => {}
            Some(Obstacle::Forbidden) => {
                let is_free = obstacle(&plain, is_defined).is_none();
                let new = names.assign(ir, op, if is_free { &plain } else { &prefixed });
                let old = name.escape_debug();
                let message = format!("C does not allow the name '{old}'; it links as '{new}'");
                run.report(Diagnostic::new(Severity::Warning, op.location(ir), message));
            }
            Some(Obstacle::CppWord) => {
                let new = names.assign(ir, op, &prefixed);
                let lines = format!("#ifndef __cplusplus\n#define {new} {name}\n#endif");
                macros.after_includes.push(lines);
            }
            Some(Obstacle::Macro) => macros.after_includes.push(format!("#undef {name}")),
            Some(obstacle) => {
                let aside = names.fresh(ir, &format!("toy_header_{plain}"));
                (macros.before_includes).push(format!("#define {name} {aside}"));
                macros.after_includes.push(format!("#undef {name}"));
                let is_builtin = obstacle == Obstacle::Builtin;
                has_builtin |= is_builtin;
                // A compiler would fold a call by this name, so the program calls a private copy.
                if is_builtin && is_defined && called.contains(&Attr::symbol_ref(ir, old)) {
                    let copy = Builder::before(ir, op).insert_clone(op, &mut Mapping::new());
                    ir.set_visibility(copy, Visibility::Private);
                    names.assign(ir, copy, &prefixed);
                }
            }
        }
    }
    (macros.after_includes).extend(has_builtin.then(|| ALLOW_BUILTIN_NAMES.to_owned()));
    names.update_references(ir, module);
    macros
}

struct Names {
    taken: FxHashSet<Attr>,
    counter: usize,
    /// The new reference for each old one.
    references: FxHashMap<Attr, Attr>,
}

impl Names {
    /// `wanted`, with a number if it is taken.
    fn fresh(&mut self, ir: &Ir, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(Attr::string(ir, &name)) {
            self.counter += 1;
            name = format!("{wanted}_{}", self.counter);
        }
        name
    }

    /// Gives `symbol` a fresh name, and returns that.
    fn assign(&mut self, ir: &mut Ir, symbol: Op, wanted: &str) -> String {
        let name = self.fresh(ir, wanted);
        let new = Attr::string(ir, &name);
        let old = symbol.symbol_name(ir).map(|old| Attr::symbol_ref(ir, old));
        (self.references).extend(old.map(|old| (old, Attr::symbol_ref(ir, new))));
        ir.set_attribute(symbol, "sym_name", Some(new));
        name
    }

    fn update_references(&self, ir: &mut Ir, module: Op) {
        let updated = |old: Attr| self.references.get(&old).copied().unwrap_or(old);
        for op in module.walk(ir).collect::<Vec<_>>() {
            for index in 0..op.properties(ir).len() {
                // The arguments of `emitc.call_opaque` are an array that may name symbols.
                let new = op.property(ir, index).map(|old| match old.as_array(ir) {
                    Some(items) => {
                        Attr::array(ir, &Vec::from_iter(items.iter().copied().map(updated)))
                    }
                    None => updated(old),
                });
                ir.set_property(op, index, new);
            }
        }
    }
}

fn obstacle(name: &str, is_defined: bool) -> Option<Obstacle> {
    let starts_with = |prefixes: &[&str]| prefixes.iter().any(|it| name.starts_with(it));
    let is_standard = STANDARD.contains(name)
        || MATH.contains(name)
        || (name.strip_suffix(['f', 'l'])).is_some_and(|stem| MATH.contains(stem))
        || matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]);
    let mut stems = (SUFFIXES.split(' ')).filter_map(|suffix| name.strip_suffix(suffix));
    let is_listed = |stem| {
        [&STANDARD, &MATH, &EXTENSIONS]
            .iter()
            .any(|it| it.contains(stem))
    };
    Some(
        if !emitc::is_identifier(name)
            || name.contains(|it: char| it == '$' || !it.is_ascii())
            || NEEDED.split(' ').any(|needed| needed == name)
        {
            Obstacle::Forbidden
        } else if is_standard {
            // A declaration means the library's own.
            is_defined.then_some(Obstacle::Forbidden)?
        } else if CPP.contains(name) {
            Obstacle::CppWord
        } else if is_listed(name) || stems.any(is_listed) {
            Obstacle::Builtin
        } else if name.len() >= 3 && !name.contains(|it: char| it.is_ascii_lowercase())
            || starts_with(&["M_"])
            || ["i386", "linux", "unix"].contains(&name)
        {
            Obstacle::Macro
        } else {
            let may_be_declared =
                starts_with(&["_", "f32", "f64", "pthread_"]) || name.ends_with("_t");
            may_be_declared.then_some(Obstacle::Declaration)?
        },
    )
}
