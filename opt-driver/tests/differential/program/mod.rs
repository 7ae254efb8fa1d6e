//! Random MLIR programs that print their results.
//!
//! No program has undefined or unspecified behaviour: each index has a known range that its
//! subscripts respect, a buffer is filled before it is read, copies do not overlap, divisors and
//! shift amounts are forced into range, and the bits of a NaN are never looked at.

/// Appends a formatted line to the function that is being written.
macro_rules! emit {
    ($writer:ident, $($format:tt)*) => {{
        let text = format!($($format)*);
        $writer.line(&text)
    }};
}

/// Appends a formatted op with one result, and gives that result's name.
macro_rules! define {
    ($writer:ident, $($format:tt)*) => {{
        let text = format!($($format)*);
        let name = $writer.fresh();
        emit!($writer, "{name} = {text}");
        name
    }};
}

mod affine;
mod buffer;
mod control;
mod rare;
mod scalar;
mod view;

use affine::Index;
use buffer::Buffer;
use fastrand::Rng;
use scalar::{Scalar, Type};

/// What a program may use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Profile {
    /// Everything.
    Full,
    /// What MLIR can lower: no allocation has a layout.
    Portable,
    /// What `lower-to-emitc` takes: static shapes, the usual integer widths, no views or branches.
    Static,
}

/// A module whose `main` runs the program of each seed.
pub(crate) fn module(seeds: &[u64], profile: Profile) -> String {
    let mut text = String::from(
        "func.func private @printI64(i64)
func.func private @printNewline()
func.func private @opaque(%x: index) -> index attributes {no_inline} {
  return %x : index
}
",
    );
    let mut calls = String::new();
    for &seed in seeds {
        text += &Writer::new(seed, profile).program();
        calls += &format!("  func.call @program{seed}() : () -> ()\n");
    }
    format!("{text}func.func @main() {{\n{calls}  return\n}}\n")
}

/// The values that the next op may use.
#[derive(Clone, Default)]
struct Scope {
    scalars: Vec<Scalar>,
    buffers: Vec<Buffer>,
    /// Valid affine dimensions.
    dimensions: Vec<Index>,
    /// Valid affine symbols, whose values the optimizer may not know.
    symbols: Vec<Index>,
    /// Indices that affine ops may not use.
    indices: Vec<Index>,
    /// The buffers to free at the end of the block.
    owned: Vec<Buffer>,
}

struct Writer {
    random: Rng,
    seed: u64,
    profile: Profile,
    /// The size of most dimensions and loops, so that nests often match.
    extent: i64,
    /// The type of most buffers and values, so that they often meet.
    element: Type,
    /// Whether to write little but plain affine nests. Among many hazards the affine passes would
    /// seldom act.
    is_regular: bool,
    /// The finished functions and globals.
    symbols: String,
    body: String,
    scope: Scope,
    depth: usize,
    call_depth: usize,
    /// How many more statements may hold statements of their own.
    fuel: u32,
    names: u32,
    allocations: u32,
}

impl Writer {
    fn new(seed: u64, profile: Profile) -> Self {
        let mut random = Rng::with_seed(seed);
        Self {
            extent: random.i64(2..=6),
            element: Type::STORED[random.usize(..Type::STORED.len())],
            fuel: random.u32(2..=5),
            is_regular: random.bool(),
            random,
            seed,
            profile,
            symbols: String::new(),
            body: String::new(),
            scope: Scope::default(),
            depth: 1,
            call_depth: 0,
            names: 0,
            allocations: 0,
        }
    }

    fn program(mut self) -> String {
        for value in [self.extent, self.random.i64(0..3)] {
            let constant = self.index(value);
            let name = define!(self, "func.call @opaque({constant}) : (index) -> index");
            self.scope.symbols.push(Index::new(name, value, value));
        }
        let extent = self.scope.symbols[0].name.clone();
        let value = self.index_to_scalar(&extent, self.element);
        self.scope.scalars.push(value);
        for _ in 0..self.random.u32(2..=3) + u32::from(self.is_regular) {
            self.filled_buffer();
        }
        while self.fuel > 0 {
            self.top_level_statement();
        }
        self.print_state();
        self.free_owned();
        format!(
            "{}func.func @program{}() attributes {{no_inline}} {{\n{}  return\n}}\n",
            self.symbols, self.seed, self.body
        )
    }

    /// A statement directly in a function, where blocks may be added.
    fn top_level_statement(&mut self) {
        match self.random.u32(..16) {
            0..=9 if self.is_regular => self.nests(),
            10 | 11 if self.is_regular => self.transposing_copy(),
            0 if self.profile != Profile::Static => self.branches(),
            1 if self.profile != Profile::Static => self.branch_loop(),
            2..=7 => self.nests(),
            8 | 9 => self.call(),
            10 | 11 => self.view(),
            12 | 13 => self.rare_statement(),
            _ => self.statement(),
        }
    }

    fn statement(&mut self) {
        let nested = self.fuel > 0 && self.depth < 5;
        match self.random.u32(..if nested { 38 } else { 16 }) {
            8..=15 | 23..=26 if self.is_regular && !self.one_in(4) => self.update(),
            0..=4 => self.update(),
            5..=7 => self.load(),
            8..=12 => self.compute(),
            13 => self.copy(),
            14 => self.view(),
            15 => self.print_scalar(),
            16 | 17 => self.nests(),
            18 | 19 => self.reduction(),
            20 | 21 | 30 | 31 => self.affine_if(),
            22 => self.transposing_copy(),
            23 => self.scf_for(),
            24 => self.scf_if(),
            25 => self.scf_while(),
            26 => self.index_switch(),
            27 => self.filled_buffer(),
            32.. => self.rare_statement(),
            _ => self.call(),
        }
    }

    fn statements(&mut self) {
        for _ in 0..self.random.u32(1..=3) {
            self.statement();
        }
    }

    /// Runs `write` in a scope of its own.
    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        self.scope.owned.clear();
        let result = write(self);
        self.free_owned();
        self.scope = outer;
        result
    }

    /// Writes the ops of a region, which yields a value of each type through `dialect`'s op.
    fn region(&mut self, dialect: &str, types: &[Type], write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        let values = self.scoped(|writer| {
            write(writer);
            writer.operands(types)
        });
        if !types.is_empty() {
            emit!(self, "{dialect}.yield {}", scalar::typed_list(&values));
        }
        self.depth -= 1;
    }

    fn spend(&mut self) {
        self.fuel = self.fuel.saturating_sub(1);
    }

    fn line(&mut self, text: &str) {
        self.body += &format!("{}{text}\n", "  ".repeat(self.depth));
    }

    fn number(&mut self) -> u32 {
        self.names += 1;
        self.names
    }

    fn symbol_name(&mut self, kind: &str) -> String {
        let number = self.number();
        format!("@{kind}{}_{number}", self.seed)
    }

    fn fresh(&mut self) -> String {
        format!("%v{}", self.number())
    }

    fn index(&mut self, value: i64) -> String {
        define!(self, "arith.constant {value} : index")
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    /// Like `pick`, but favours the last items, so that results get used.
    fn pick_recent<T: Clone>(&mut self, items: &[T]) -> T {
        let window = if self.one_in(3) { items.len() } else { 2 };
        self.pick(&items[items.len().saturating_sub(window)..])
    }
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}
