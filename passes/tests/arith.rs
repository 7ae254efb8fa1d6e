//! Simplifying or expanding random integer expressions leaves their values as they were.

use fastrand::Rng;
use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Source};
use toy_opdefs::{arith, func};
use toy_passes::{PassManager, Pipeline, Registry};

/// An SSA value, and the signed number that it is for the chosen arguments.
#[derive(Clone)]
struct Known {
    name: String,
    width: u32,
    value: i64,
}

struct Function {
    rng: Rng,
    body: String,
    values: Vec<Known>,
}

const WIDTHS: [u32; 3] = [1, 3, 8];
const BINARY: [&str; 22] = [
    "addi",
    "addi",
    "subi",
    "subi",
    "muli",
    "andi",
    "ori",
    "xori",
    "divsi",
    "divui",
    "remsi",
    "remui",
    "ceildivsi",
    "ceildivui",
    "floordivsi",
    "shli",
    "shrsi",
    "shrui",
    "maxsi",
    "minsi",
    "maxui",
    "minui",
];

fn wrap(value: i64, width: u32) -> i64 {
    value << (64 - width) >> (64 - width)
}

impl Known {
    fn unsigned(&self) -> i64 {
        self.value & ((1 << self.width) - 1)
    }
}

/// The value of a binary op, if it has one.
fn evaluate(name: &str, left: &Known, right: &Known) -> Option<i64> {
    let (a, b) = if name.ends_with("ui") {
        (left.unsigned(), right.unsigned())
    } else {
        (left.value, right.value)
    };
    let divides = b != 0 && (b != -1 || wrap(-a, left.width) == -a);
    let quotient = divides.then(|| a as f64 / b as f64);
    let places = Some(right.unsigned()).filter(|&places| places < left.width.into());
    Some(match name {
        "addi" => a + b,
        "subi" => a - b,
        "muli" => a * b,
        "andi" => a & b,
        "ori" => a | b,
        "xori" => a ^ b,
        "divsi" | "divui" => quotient? as i64,
        "remsi" | "remui" => a - b * quotient? as i64,
        "ceildivsi" | "ceildivui" => quotient?.ceil() as i64,
        "floordivsi" => quotient?.floor() as i64,
        "shli" => a << places?,
        "shrsi" | "shrui" => a >> places?,
        "maxsi" | "maxui" => a.max(b),
        _ => a.min(b),
    })
}

impl Function {
    fn define(&mut self, op: String, width: u32, value: i64) -> Known {
        let name = format!("%v{}", self.body.len());
        self.body += &format!("{name} = arith.{op}\n");
        Known {
            name,
            width,
            value: wrap(value, width),
        }
    }

    /// A constant, the newest value of this width, or any.
    fn pick(&mut self, width: u32) -> Known {
        let mut fitting = self
            .values
            .iter()
            .filter(|known| known.width == width)
            .cloned();
        match self.rng.u8(..3) {
            0 => fitting.next_back().unwrap(),
            1 => self.rng.choice(fitting.collect::<Vec<_>>()).unwrap(),
            _ => {
                let value = wrap(self.rng.choice([0, 1, -1, 2, 5, 127, -128]).unwrap(), width);
                self.define(format!("constant {value} : i{width}"), width, value)
            }
        }
    }

    fn grow(&mut self) -> Option<Known> {
        let width = self.values.last()?.width;
        let (left, right) = (self.pick(width), self.pick(width));
        let operands = format!("{}, {} : i{width}", left.name, right.name);
        Some(match self.rng.u8(..8) {
            0 => {
                let condition = self.pick(1);
                let value = if condition.value == 0 {
                    right.value
                } else {
                    left.value
                };
                self.define(
                    format!("select {}, {operands}", condition.name),
                    width,
                    value,
                )
            }
            1 => {
                let (predicate, holds) = self.rng.choice([
                    ("eq", left.value == right.value),
                    ("ne", left.value != right.value),
                    ("slt", left.value < right.value),
                    ("uge", left.unsigned() >= right.unsigned()),
                ])?;
                self.define(format!("cmpi {predicate}, {operands}"), 1, holds.into())
            }
            2 | 3 => {
                let to = self.rng.choice(WIDTHS).filter(|&to| to != width)?;
                let extension = self
                    .rng
                    .choice([("extsi", left.value), ("extui", left.unsigned())])?;
                let (cast, value) = if to < width {
                    ("trunci", left.value)
                } else {
                    extension
                };
                self.define(
                    format!("{cast} {} : i{width} to i{to}", left.name),
                    to,
                    value,
                )
            }
            _ => {
                let name = self.rng.choice(BINARY)?;
                self.define(
                    format!("{name} {operands}"),
                    width,
                    evaluate(name, &left, &right)?,
                )
            }
        })
    }
}

/// A random function, a caller that passes it constants, and the value of that call.
fn program(seed: u64) -> (String, i64) {
    let mut function = Function {
        rng: Rng::with_seed(seed),
        body: String::new(),
        values: Vec::new(),
    };
    for width in WIDTHS.repeat(2) {
        let value = function.rng.i64(-128..128);
        let argument = function.define(
            format!("constant {} : i{width}", wrap(value, width)),
            width,
            value,
        );
        function.values.push(argument);
    }
    let list = |show: fn(&Known) -> String| {
        function
            .values
            .iter()
            .map(show)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let parameters = list(|known| format!("{}: i{}", known.name, known.width));
    let (names, types) = (
        list(|known| known.name.clone()),
        list(|known| format!("i{}", known.width)),
    );
    let constants = function.body.clone();
    for _ in 0..function.rng.u8(2..7) {
        let grown = function.grow();
        function.values.extend(grown);
    }
    let Known { name, width, value } = function.values.pop().unwrap();
    let body = &function.body[constants.len()..];
    let text = format!(
        "func.func private @f({parameters}) -> i{width} {{\n{body}return {name} : i{width}\n}}
         func.func @main() -> i{width} {{\n{constants}%r = call @f({names}) : ({types}) -> i{width}
         return %r : i{width}\n}}"
    );
    (text, value)
}

/// Runs `passes` while the arguments are unknown, and then folds the call.
fn keeps_values(passes: &str) {
    let (mut context, mut registry) = (Context::new(), Registry::new());
    toy_opdefs::register_all(&mut context);
    toy_passes::register_all(&mut registry);
    let pipeline =
        format!("builtin.module({passes},inline{{default-pipeline=cse}},canonicalize,symbol-dce)");
    let pipeline = Pipeline::parse(&pipeline, &registry, &context).unwrap();
    for seed in 0..500 {
        let (text, expected) = program(seed);
        let mut ir = Ir::new(&context);
        let module = parse_source(
            &mut ir,
            &Source::new("in", text.clone()),
            &ParseOptions::default(),
        )
        .unwrap();
        PassManager::new(&registry)
            .run(&pipeline, &mut ir, module)
            .unwrap();
        let end = module
            .walk(&ir)
            .find(|op| op.is::<func::ReturnOp>(&ir))
            .unwrap();
        assert_eq!(
            arith::constant_i64(&ir, end.operand(&ir, 0)),
            Some(expected),
            "{text}"
        );
    }
}

#[test]
fn folding_gives_the_value() {
    keeps_values("cse");
}

#[test]
fn canonicalization_keeps_the_value() {
    keeps_values("canonicalize");
}

#[test]
fn expansion_keeps_the_value() {
    keeps_values("arith-expand");
}
