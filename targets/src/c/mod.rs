//! Writes `emitc` ops, with functions and branches of `func` and `cf`, as C or C++.
//!
//! The text is that of `mlir-translate --mlir-to-cpp`, except where that would not compile or would
//! mean something else. What an operator looks like is declared with its op, in a `CValue` or a
//! `CPlace`, so another dialect's ops can be written too.

mod declarations;
mod expressions;
mod literals;
mod names;
mod statements;

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Block, Diagnostic, Ir, Location, Op, Result, Value};

/// How [`to_c`] writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct COptions {
    /// Declares all of a function's variables before its first statement. A function of several
    /// blocks needs this, because `goto` may not jump past a declaration.
    pub declare_variables_at_top: bool,
    /// Which `emitc.file` to write. The others are left out.
    pub file_id: Option<String>,
}

/// The C or C++ text of `op`, usually a module, which must have been verified.
///
/// ```
/// # use toy_ir::text::{ParseOptions, parse_source};
/// # use toy_ir::{Context, Ir, Source};
/// # let mut context = Context::new();
/// # toy_opdefs::register_all(&mut context);
/// # let mut ir = Ir::new(&context);
/// use toy_targets::{COptions, to_c};
///
/// let text = "emitc.func @same(%x: i32) -> i32 { return %x : i32 }";
/// # let module = parse_source(&mut ir, &Source::new("in.mlir", text), &ParseOptions::default())?;
/// assert!(to_c(&ir, module, &COptions::default())?.starts_with("int32_t same(int32_t v1) {"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_c(ir: &Ir, op: Op, options: &COptions) -> Result<String> {
    let symbols = op.walk(ir).filter_map(|op| op.symbol_name(ir)?.as_str(ir));
    let mut emitter = Emitter {
        ir,
        options,
        out: Output::default(),
        scope: Scope::default(),
        location: op.location(ir),
        numbered_symbols: symbols
            .filter(|name| name.ends_with(|it: char| it.is_ascii_digit()))
            .collect(),
        terms_left: MAX_TERMS + MAX_TERMS_PER_OP * op.walk(ir).count(),
    };
    emitter.statement(op)?;
    Ok(emitter.out.text)
}

/// A part that an expression uses twice is written twice, so text can grow exponentially. It is
/// refused past this many terms, and so many more for each op.
const MAX_TERMS: usize = 1 << 20;
const MAX_TERMS_PER_OP: usize = 256;

struct Emitter<'a> {
    ir: &'a Ir,
    options: &'a COptions,
    out: Output,
    scope: Scope,
    /// Of the op that is being written.
    location: Location,
    /// The symbols that a variable could hide.
    numbered_symbols: FxHashSet<&'a str>,
    terms_left: usize,
}

/// What is known within one function.
#[derive(Default)]
struct Scope {
    /// A variable is a letter and a number: `v1`, or `i2`, `j3` and so on for a loop's counter.
    names: FxHashMap<Value, (char, usize)>,
    last_number: usize,
    labels: FxHashMap<Block, usize>,
    inlined: FxHashMap<Op, bool>,
    loop_depth: u32,
    /// Whether the variables were declared at the top.
    is_declared: bool,
}

/// Text that indents each of its lines.
#[derive(Default)]
struct Output {
    text: String,
    depth: usize,
}

impl Output {
    fn push(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            if line != "\n" && self.text.ends_with('\n') {
                self.text.extend(std::iter::repeat_n("  ", self.depth));
            }
            self.text.push_str(line);
        }
    }

    /// Lets `write!` be used without a result.
    fn write_fmt(&mut self, arguments: fmt::Arguments) {
        _ = fmt::write(self, arguments);
    }
}

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

impl Emitter<'_> {
    fn error(&self, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(self.location, message)
    }

    fn comma_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result,
    ) -> Result {
        for (position, item) in items.into_iter().enumerate() {
            self.out.push(if position == 0 { "" } else { ", " });
            write(self, item)?;
        }
        Ok(())
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result {
        self.out.depth += 1;
        write(self)?;
        self.out.depth -= 1;
        Ok(())
    }
}
