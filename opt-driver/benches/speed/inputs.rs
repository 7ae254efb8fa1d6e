//! The benchmark's inputs. They are seeded, so each run measures the same text.

use std::fmt::Write;

use fastrand::Rng;

macro_rules! line {
    ($text:expr, $($format:tt)*) => { writeln!($text, $($format)*).expect("a string takes any text") };
}

pub(crate) fn tiny() -> String {
    "func.func @square(%x: i64) -> i64 {\n  %0 = arith.muli %x, %x : i64\n  return %0 : i64\n}\n"
        .to_owned()
}

/// Functions of integer arithmetic, and as many of loop nests.
pub(crate) fn many_functions() -> String {
    let (mut text, random) = (String::new(), &mut Rng::with_seed(1));
    for number in 0..1500 {
        arithmetic(&mut text, random, &format!("@f{number}"), 20, &[]);
        nests(&mut text, random, number);
    }
    text
}

pub(crate) fn one_function() -> String {
    let mut text = String::new();
    arithmetic(&mut text, &mut Rng::with_seed(2), "@long", 25_000, &[]);
    text
}

/// Groups of four functions, each of which calls the ones before it.
pub(crate) fn calls() -> String {
    let (mut text, random) = (String::new(), &mut Rng::with_seed(3));
    for group in 0..200 {
        let names: Vec<String> = (0..4).map(|member| format!("@g{group}_{member}")).collect();
        for (member, name) in names.iter().enumerate() {
            let visibility = if member < 3 { "private " } else { "" };
            arithmetic(
                &mut text,
                random,
                &format!("{visibility}{name}"),
                16,
                &names[..member],
            );
        }
    }
    text
}

pub(crate) fn constants() -> String {
    let (mut text, mut random) = (String::new(), Rng::with_seed(4));
    for number in 0..20 {
        let elements: Vec<String> = (0..50_000)
            .map(|_| format!("{:.6e}", random.f32() * 4.0 - 2.0))
            .collect();
        line!(
            text,
            "memref.global constant @table{number} : memref<50000xf32> = dense<[{}]>",
            elements.join(", ")
        );
    }
    text
}

/// A chain of 60 element-wise ops over 1000x1000 tensors, of which one row's sums are printed.
pub(crate) fn elementwise_chain() -> String {
    let mut text =
        "def main() {\n  var a<1000, 1000> = 1.5;\n  var b<1000, 1000> = 0.25;\n  var v0 = a;\n"
            .to_owned();
    for step in 0..20 {
        line!(text, "  var v{} = (v{step} + a) * b - b;", step + 1);
    }
    text + "  var ones<1, 1000> = 1;\n  print(matmul(matmul(ones, v20), transpose(ones)));\n}\n"
}

fn arithmetic(text: &mut String, random: &mut Rng, head: &str, steps: usize, callees: &[String]) {
    line!(text, "func.func {head}(%v0: i64, %other: i64) -> i64 {{");
    for step in 0..steps {
        let (last, next, earlier) = (
            format!("%v{step}"),
            format!("%v{}", step + 1),
            format!("%v{}", step.saturating_sub(random.usize(1..6))),
        );
        let op = ["addi", "subi", "muli", "xori", "ori", "maxsi"][random.usize(..6)];
        match random.u8(..10) {
            0..4 => {
                line!(
                    text,
                    "  %c{step} = arith.constant {} : i64",
                    [0, 1, 2, 7, -1, 100][random.usize(..6)]
                );
                line!(text, "  {next} = arith.{op} {last}, %c{step} : i64");
            }
            4 | 5 => {
                line!(
                    text,
                    "  %c{step} = arith.cmpi slt, {last}, %other : i64\n  {next} = scf.if %c{step} -> (i64) {{"
                );
                line!(
                    text,
                    "    %t = arith.{op} {last}, {earlier} : i64\n    scf.yield %t : i64\n  }} else {{\n    scf.yield {earlier} : i64\n  }}"
                );
            }
            6 if !callees.is_empty() => {
                let callee = &callees[random.usize(..callees.len())];
                line!(
                    text,
                    "  {next} = call {callee}({last}, {earlier}) : (i64, i64) -> i64"
                );
            }
            7 => line!(
                text,
                "  %c{step} = arith.trunci {last} : i64 to i32\n  {next} = arith.extsi %c{step} : i32 to i64"
            ),
            _ => line!(
                text,
                "  %c{step} = arith.muli {earlier}, %other : i64\n  {next} = arith.{op} {last}, %c{step} : i64"
            ),
        }
    }
    line!(text, "  return %v{steps} : i64\n}}");
}

fn nests(text: &mut String, random: &mut Rng, number: usize) {
    const GRID: &str = "memref<16x16xf64>";
    line!(
        text,
        "func.func @nests{number}(%m0: {GRID}, %m1: {GRID}) {{\n  %m2 = memref.alloca() : {GRID}"
    );
    for _ in 0..7 {
        let [left, right, target] = [(); 3].map(|()| random.usize(..3));
        let place = ["%i, %j", "%j, %i", "%i - 1, %j + 1", "%i floordiv 2, %j"][random.usize(..4)];
        line!(
            text,
            "  affine.for %i = 1 to 15 {{\n    affine.for %j = 1 to 15 {{"
        );
        line!(
            text,
            "      %x = affine.load %m{left}[{place}] : {GRID}\n      %y = affine.load %m{right}[%i, %j] : {GRID}"
        );
        line!(
            text,
            "      %z = arith.mulf %x, %y : f64\n      affine.store %z, %m{target}[%i, %j] : {GRID}\n    }}\n  }}"
        );
    }
    line!(text, "  return\n}}");
}
