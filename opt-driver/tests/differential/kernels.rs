//! Programs that are one loop nest each: contractions, convolutions, stencils and maps, of odd and
//! dynamic sizes, some of whose operands are the same memory. They print a hash of every bit of the result.

use fastrand::Rng;

const TYPES: [&str; 6] = ["f32", "f32", "f64", "i8", "i32", "i64"];
const MAX_ITERATIONS: u64 = 40_000;

/// A sum of multiples of counters, and a constant.
#[derive(Clone)]
struct Subscript(Vec<(usize, u64)>, u64);

#[derive(Clone)]
struct Operand {
    name: String,
    subscripts: Vec<Subscript>,
    ty: String,
}

struct Loop {
    start: u64,
    end: u64,
    step: u64,
    is_dynamic: bool,
    /// In a matrix product, the operand that does not move with it: 0 for the output, then the inputs.
    absent_from: Option<usize>,
}

struct Kernel {
    random: Rng,
    element: &'static str,
    loops: Vec<Loop>,
    is_affine: bool,
    /// The function's text so far.
    text: String,
    count: usize,
}

pub(crate) fn module(seeds: &[u64]) -> String {
    let mut text = String::from(
        "func.func private @printI64(i64)
        func.func private @printNewline()
        func.func private @opaque(%x: index) -> index attributes {no_inline} {
          return %x : index
        }\n",
    );
    text.extend(TYPES[1..].iter().map(|ty| helpers(ty)));
    text.extend(seeds.iter().map(|&seed| Kernel::new(seed).function(seed)));
    let calls = seeds
        .iter()
        .map(|seed| format!("func.call @kernel{seed}() : () -> ()\n"));
    text + "func.func @main() {\n" + &String::from_iter(calls) + "return\n}\n"
}

/// Functions that fill a buffer, and that print its hash.
fn helpers(ty: &str) -> String {
    let integer = format!("i{}", &ty[1..]);
    let (make, bits) = if ty.starts_with('f') {
        let make = format!(
            "%whole = arith.sitofp %n : {integer} to {ty}
            %seven = arith.constant 7.0 : {ty}
            %x = arith.divf %whole, %seven : {ty}"
        );
        (make, format!("arith.bitcast %x : {ty} to {integer}"))
    } else {
        (
            format!("%x = arith.muli %n, %n : {ty}"),
            format!("arith.ori %x, %x : {ty}"),
        )
    };
    format!(
        "func.func private @fill_{ty}(%b: memref<?x{ty}>, %size: index, %salt: index) attributes {{no_inline}} {{
          affine.for %i = 0 to %size {{
            %k = affine.apply affine_map<(i)[s] -> ((i * 37 + s + i floordiv 11) mod 23 - 11)>(%i)[%salt]
            %n = arith.index_cast %k : index to {integer}
            {make}
            affine.store %x, %b[%i] : memref<?x{ty}>
          }}
          return
        }}
        func.func private @print_{ty}(%b: memref<?x{ty}>, %size: index) attributes {{no_inline}} {{
          %prime = arith.constant 1000003 : index
          %hash = affine.for %i = 0 to %size iter_args(%before = %prime) -> index {{
            %x = affine.load %b[%i] : memref<?x{ty}>
            %bits = {bits}
            %word = arith.index_cast %bits : {integer} to index
            %scaled = arith.muli %before, %prime : index
            %after = arith.addi %scaled, %word : index
            affine.yield %after : index
          }}
          %number = arith.index_cast %hash : index to i64
          func.call @printI64(%number) : (i64) -> ()
          func.call @printNewline() : () -> ()
          return
        }}\n"
    )
}

impl Kernel {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (mut loops, mut room) = (Vec::new(), MAX_ITERATIONS);
        let dynamic_odds = [0, 0, 2, 4][random.usize(..4)];
        // Few other nests reuse enough to be tiled.
        let is_product = random.u32(..3) == 0;
        let depth = [1, 2, 2, 3, 3, 3, 3, 4, 5][random.usize(..9)];
        for number in 0..if is_product { depth.max(3) } else { depth } {
            let absent_from = (is_product && number < 3).then_some(number);
            let count = match random.u32(..24) {
                0 => 0,
                _ if absent_from == Some(0) => random.u64(1..14),
                _ if absent_from.is_some() => random.u64(32..40),
                1..=5 => random.u64(1..5),
                6..=15 => random.u64(5..20),
                _ => random.u64(20..75),
            };
            let (start, count) = (random.u64(..12).saturating_sub(9), count.min(room));
            let start = if is_product { 0 } else { start };
            room /= count.max(1);
            loops.push(Loop {
                start,
                end: start + count,
                step: 1 + u64::from(random.u32(..16) == 0),
                is_dynamic: random.u32(..4) < dynamic_odds,
                absent_from,
            });
        }
        random.shuffle(&mut loops);
        Self {
            element: TYPES[random.usize(..TYPES.len())],
            is_affine: random.u32(..4) > 0,
            random,
            loops,
            text: String::new(),
            count: 0,
        }
    }

    fn function(mut self, seed: u64) -> String {
        for position in 0..self.loops.len() {
            let Loop {
                start,
                end,
                step,
                is_dynamic,
                ..
            } = self.loops[position];
            let (start, end) = (self.index(start, false), self.index(end, is_dynamic));
            let step = self.index(step, false);
            for (name, value) in [("start", start), ("end", end), ("step", step)] {
                self.text = self
                    .text
                    .replace(&format!("{value} ="), &format!("%{name}{position} ="));
            }
        }
        let written = self.subscripts(12, Some(0));
        let (output, flat, size) = self.buffer(written);
        let (mut inputs, mut others) = (Vec::new(), 1..=3);
        if self.loops.iter().any(|it| it.absent_from.is_some()) {
            let factors = [1, 2].map(|operand| self.subscripts(11, Some(operand)));
            inputs.extend(factors.map(|subscripts| self.buffer(subscripts).0));
            others = 0..=1;
        }
        inputs.extend((0..self.random.u32(others)).map(|_| self.input(&output)));
        let setup = std::mem::take(&mut self.text);
        self.nest(&output, &inputs);

        let (element, nest) = (self.element, self.text);
        let mut callee = String::new();
        // As arguments, any two buffers may be the same.
        let run = if self.random.u32(..8) == 0 {
            let mut values = Vec::from_iter(
                inputs
                    .iter()
                    .chain([&output])
                    .map(|it| (it.name.clone(), &*it.ty)),
            );
            for position in 0..self.loops.len() {
                values.extend(
                    ["start", "end", "step"].map(|it| (format!("%{it}{position}"), "index")),
                );
            }
            values.sort();
            values.dedup();
            let list = |each: fn(&(String, &str)) -> String| {
                Vec::from_iter(values.iter().map(each)).join(", ")
            };
            let arguments = list(|it| format!("{}: {}", it.0, it.1));
            callee = format!(
                "func.func @nest{seed}({arguments}) attributes {{no_inline}} {{\n{nest}return\n}}\n"
            );
            format!(
                "func.call @nest{seed}({}) : ({}) -> ()\n",
                list(|it| it.0.clone()),
                list(|it| it.1.into())
            )
        } else {
            nest
        };
        format!(
            "{callee}func.func @kernel{seed}() {{\n{setup}{run}\
            func.call @print_{element}({flat}, {size}) : (memref<?x{element}>, index) -> ()\nreturn\n}}\n"
        )
    }

    fn value(&mut self, text: String) -> String {
        self.count += 1;
        self.text += &format!("%v{} = {text}\n", self.count);
        format!("%v{}", self.count)
    }

    fn index(&mut self, number: u64, is_dynamic: bool) -> String {
        let known = self.value(format!("arith.constant {number} : index"));
        if is_dynamic {
            self.value(format!("func.call @opaque({known}) : (index) -> index"))
        } else {
            known
        }
    }

    /// Each loop has a subscript with odds of so many in 16, unless a product settles that for this `operand`.
    /// Some share one, as in a convolution.
    fn subscripts(&mut self, odds: u32, operand: Option<usize>) -> Vec<Subscript> {
        let random = &mut self.random;
        let mut subscripts: Vec<Subscript> = Vec::new();
        for position in 0..self.loops.len() {
            let term = (position, 1 + u64::from(random.u32(..16) == 0));
            let settled = self.loops[position].absent_from.zip(operand);
            let moves = settled.map_or(random.u32(..16) < odds, |(absent, this)| absent != this);
            match (moves, subscripts.first_mut()) {
                (true, Some(first)) if random.u32(..8) == 0 => first.0.push(term),
                (true, _) => {
                    subscripts.push(Subscript(vec![term], random.u64(..4).saturating_sub(2)))
                }
                _ => {}
            }
        }
        if random.u32(..3) == 0 {
            random.shuffle(&mut subscripts);
        }
        subscripts
    }

    /// A filled buffer with room for larger offsets, its elements as one row, and their number.
    fn buffer(&mut self, subscripts: Vec<Subscript>) -> (Operand, String, String) {
        let (mut shape, mut sizes, mut total, element) =
            (String::new(), Vec::new(), 1, self.element);
        for Subscript(terms, _) in &subscripts {
            let size = 2 + terms
                .iter()
                .map(|&(it, factor)| self.loops[it].end * factor)
                .sum::<u64>()
                .max(1);
            total *= size;
            if self.loops[terms[0].0].is_dynamic {
                sizes.push(self.index(size, true));
                shape += "?x";
            } else {
                shape += &format!("{size}x");
            }
        }
        let ty = format!("memref<{shape}{element}>");
        let name = self.value(format!("memref.alloc({}) : {ty}", sizes.join(", ")));
        let (total, salt) = (
            self.index(total, false),
            self.index(self.count as u64, false),
        );
        let flat = self.value(format!(
            "memref.reinterpret_cast {name} to offset: [0], sizes: [{total}], strides: [1] : {ty} to memref<?x{element}>"
        ));
        self.text += &format!(
            "func.call @fill_{element}({flat}, {total}, {salt}) : (memref<?x{element}>, index, index) -> ()\n"
        );
        (
            Operand {
                name,
                subscripts,
                ty,
            },
            flat,
            total,
        )
    }

    fn input(&mut self, output: &Operand) -> Operand {
        let mut shifted = output.clone();
        for subscript in &mut shifted.subscripts {
            if self.random.bool() {
                subscript.1 = self.random.u64(..3);
            }
        }
        let (name, ty) = (&output.name, &output.ty);
        match self.random.u32(..20) {
            0 | 1 => shifted,
            2 => {
                let view = self.value(format!("memref.assume_alignment {name}, 1 : {ty}"));
                Operand {
                    name: view,
                    ..shifted
                }
            }
            3 => {
                let (other, ..) = self.buffer(shifted.subscripts.clone());
                let [one, unknown] = [false, true].map(|is_dynamic| self.index(1, is_dynamic));
                let is_same = self.value(format!("arith.cmpi eq, {one}, {unknown} : index"));
                let chosen = self.value(format!(
                    "arith.select {is_same}, {name}, {} : {ty}",
                    other.name
                ));
                Operand {
                    name: chosen,
                    ..shifted
                }
            }
            4..=7 => self.buffer(shifted.subscripts).0,
            _ => {
                let subscripts = self.subscripts(11, None);
                self.buffer(subscripts).0
            }
        }
    }

    /// The memref with its subscripts and its type.
    fn place(&mut self, operand: &Operand) -> String {
        let mut indices = Vec::new();
        for Subscript(terms, offset) in &operand.subscripts {
            if self.is_affine {
                let terms = terms
                    .iter()
                    .map(|(it, factor)| format!("%i{it} * {factor} + "));
                indices.push(String::from_iter(terms) + &offset.to_string());
                continue;
            }
            let mut sum = self.index(*offset, false);
            for &(position, factor) in terms {
                let factor = self.index(factor, false);
                let term = self.value(format!("arith.muli %i{position}, {factor} : index"));
                sum = self.value(format!("arith.addi {sum}, {term} : index"));
            }
            indices.push(sum);
        }
        format!("{}[{}] : {}", operand.name, indices.join(", "), operand.ty)
    }

    fn dialect(&self, other: &'static str) -> &'static str {
        if self.is_affine { "affine" } else { other }
    }

    fn load(&mut self, operand: &Operand) -> String {
        let place = self.place(operand);
        self.value(format!("{}.load {place}", self.dialect("memref")))
    }

    fn store(&mut self, value: &str, operand: &Operand) {
        let place = self.place(operand);
        self.text += &format!("{}.store {value}, {place}\n", self.dialect("memref"));
    }

    fn head(&mut self, at: usize) -> String {
        if !self.is_affine {
            return format!("scf.for %i{at} = %start{at} to %end{at} step %step{at}");
        }
        let Loop {
            start,
            end,
            step,
            is_dynamic,
            ..
        } = self.loops[at];
        let end = match is_dynamic {
            _ if at > 0 && self.random.u32(..24) == 0 => {
                format!("min affine_map<(i) -> (i + 1, {end})>(%i{})", at - 1)
            }
            true => format!("%end{at}"),
            false => end.to_string(),
        };
        format!("affine.for %i{at} = {start} to {end} step {step}")
    }

    fn nest(&mut self, output: &Operand, inputs: &[Operand]) {
        let (last, ty) = (self.loops.len() - 1, self.element);
        for position in 0..last {
            let head = self.head(position);
            self.text += &format!("{head} {{\n");
        }
        let head = self.head(last);
        let moves = (output.subscripts.iter().flat_map(|it| &it.0)).any(|term| term.0 == last);
        let style = if moves { 2 } else { self.random.u32(..5) };
        if style == 0 {
            let start = self.load(output);
            self.text += &format!("%sum = {head} iter_args(%partial = {start}) -> ({ty}) {{\n");
            let next = self.update("%partial", inputs);
            self.text += &format!("{}.yield {next} : {ty}\n}}\n", self.dialect("scf"));
            self.store("%sum", output);
        } else {
            if style == 1 {
                let start = self.constant();
                self.store(&start, output);
            }
            self.text += &format!("{head} {{\n");
            let old = if self.random.u32(..6) == 0 {
                self.constant()
            } else {
                self.load(output)
            };
            let new = self.update(&old, inputs);
            self.store(&new, output);
            self.text += "}\n";
        }
        self.text += &"}\n".repeat(last);
    }

    fn constant(&mut self) -> String {
        let point = if self.element.starts_with('f') {
            ".25"
        } else {
            ""
        };
        let number = self.random.i32(-3..3);
        self.value(format!("arith.constant {number}{point} : {}", self.element))
    }

    /// A new element, whose bits depend on the order of the updates.
    fn update(&mut self, old: &str, inputs: &[Operand]) -> String {
        let mut term = self.constant();
        for input in inputs {
            let element = self.load(input);
            term = self.combine(&term, &element);
        }
        let ty = self.element;
        if ty.starts_with('f') {
            return self.value(format!("arith.addf {old}, {term} : {ty}"));
        }
        let three = self.value(format!("arith.constant 3 : {ty}"));
        let scaled = self.value(format!("arith.muli {old}, {three} : {ty}"));
        self.value(format!("arith.addi {scaled}, {term} : {ty}"))
    }

    fn combine(&mut self, a: &str, b: &str) -> String {
        let ty = self.element;
        let (names, compare, unary) = if ty.starts_with('f') {
            (
                ["mulf", "addf", "subf", "maximumf", "minnumf"],
                "cmpf olt",
                "math.sin",
            )
        } else {
            (
                ["muli", "addi", "xori", "maxsi", "minui"],
                "cmpi slt",
                "math.ctpop",
            )
        };
        let name = names[self.random.usize(..names.len())];
        let plain = format!("arith.{name} {a}, {b} : {ty}");
        match self.random.u32(..16) {
            0 | 1 => {
                let less = self.value(format!("arith.{compare}, {a}, {b} : {ty}"));
                self.value(format!(
                    "scf.if {less} -> {ty} {{\n%x = {plain}\nscf.yield %x : {ty}\n}} else {{\nscf.yield {b} : {ty}\n}}"
                ))
            }
            2 => {
                let inner = self.value(plain);
                self.value(format!("{unary} {inner} : {ty}"))
            }
            3 | 4 if ty == "f32" || ty == "i8" => {
                let [wide, widen, narrow] = if ty == "f32" {
                    ["f64", "extf", "truncf"]
                } else {
                    ["i32", "extsi", "trunci"]
                };
                let [a, b] =
                    [a, b].map(|it| self.value(format!("arith.{widen} {it} : {ty} to {wide}")));
                let result = self.value(format!("arith.{name} {a}, {b} : {wide}"));
                self.value(format!("arith.{narrow} {result} : {wide} to {ty}"))
            }
            _ => self.value(plain),
        }
    }
}
