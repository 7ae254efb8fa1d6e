//! Programs on tensors and vectors, with what they must print.
//!
//! The generator runs each program itself, on values that never change. So what is expected depends on no pass.

mod builder;
mod control;
mod linalg;
mod relayout;
mod slice;
mod tensor;
mod transfer;
mod value;
mod vector;

use builder::Builder;
use value::{Element, Kind, State};

const PRELUDE: &str = r#"func.func private @printMemrefI32(tensor<*xi32> {bufferization.access = "read"})
func.func private @opaque(%x: index) -> index attributes {no_inline} {
  return %x : index
}
"#;

/// Each function starts with these.
const CONSTANTS: &str = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n";

/// What the programs leave out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Profile {
    Full,
    /// Whatever MLIR cannot lower.
    Portable,
    /// Whatever cannot become C: dynamic shapes, and branches.
    Static,
}

/// The functions of a program, and what it prints.
fn program(seed: u64, profile: Profile) -> (String, Vec<Element>) {
    let mut builder = Builder::new(seed, profile);
    let body = builder.block(&[], true, |builder| {
        while builder.fuel > 0 {
            builder.statement();
        }
        // A tensor that is printed stays alive, and most mistakes need some that do not.
        let (odds, last) = (builder.random.u32(2..8), builder.any_tensor());
        for value in builder.scope.clone().into_iter().rev().enumerate() {
            if value.1.kind == Kind::Tensor && (value.0 == 0 || builder.one_in(odds)) {
                builder.print(value.1);
            }
        }
        builder.print(last);
        Vec::new()
    });
    let mut state = State::default();
    body.run(&mut state);
    let text = format!(
        "{}func.func @program{seed}() attributes {{no_inline}} {{\n{CONSTANTS}{}return\n}}\n",
        builder.definitions, body.text
    );
    (text, state.printed)
}

/// A module that runs the programs of these seeds.
pub(crate) fn module(seeds: &[u64], profile: Profile) -> String {
    let programs: String = seeds.iter().map(|&seed| program(seed, profile).0).collect();
    let calls: String = seeds
        .iter()
        .map(|seed| format!("func.call @program{seed}() : () -> ()\n"))
        .collect();
    format!("{PRELUDE}{programs}func.func @main() {{\n{calls}return\n}}\n")
}

/// Compares the numbers that the module has printed with the right ones.
pub(crate) fn check(seeds: &[u64], profile: Profile, output: &str) -> Result<(), String> {
    let expected = Vec::from_iter(seeds.iter().flat_map(|&seed| program(seed, profile).1));
    let lines = (1..)
        .zip(output.lines())
        .filter(|line| !line.1.contains("Memref"));
    let words = lines.flat_map(|(number, line)| {
        line.split(|c: char| c != '-' && !c.is_ascii_digit())
            .map(move |word| (number, word))
    });
    let found = Vec::from_iter(words.filter(|word| !word.1.is_empty()));
    for (&(line, word), due) in found.iter().zip(&expected) {
        if let Some(due) = due.filter(|due| due.to_string() != word) {
            return Err(format!(
                "the output differs\n\nline {line} has {word} in the place of {due}"
            ));
        }
    }
    if found.len() != expected.len() {
        return Err(format!(
            "{} numbers are printed, of {}",
            found.len(),
            expected.len()
        ));
    }
    Ok(())
}
