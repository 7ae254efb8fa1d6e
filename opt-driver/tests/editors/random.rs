//! Whatever formats a dialect has, the CLI accepts its grammar, which parses what `toy-opt` does.

use std::fs;
use std::process::Command;

use fastrand::Rng;

use crate::cli::{Parser, Sample};
use crate::{Outcome, generate, scratch};

const OPS: usize = 200;

/// A literal's text is its own.
const LITERALS: [&str; 20] = [
    ",", ":", "=", "(", ")", "[", "]", "{", "}", "<", ">", "->", "+", "*", "to", "loc", "tensor",
    "dense", "module", "on",
];

/// Constraints, each with a value.
const ATTRIBUTES: [(&str, &str); 12] = [
    ("AnyAttr", "[1, {a}]"),
    ("AnyAttr", "2.5 : f32"),
    ("I32Attr", "7"),
    ("BoolAttr", "true"),
    ("StrAttr", "\"text\""),
    ("ArrayAttr", "[unit]"),
    ("DictionaryAttr", "{b = 1}"),
    ("TypeAttr", "tensor<2xf32>"),
    ("FlatSymbolRefAttr", "@f"),
    ("DenseI64ArrayAttr", "[1, 2]"),
    ("AffineMapAttr", "affine_map<(i) -> (i)>"),
    ("Mode", "on"),
];

const PRELUDE: &str = r#"include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def Random : Dialect { let name = "random"; }
def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"on", 0>, I32EnumAttrCase<"index", 1>]>;
"#;

/// Some of a format, and a text that follows it.
type Piece = (String, String);

#[derive(Default)]
struct Op {
    arguments: Vec<String>,
    regions: Vec<String>,
}

impl Op {
    fn argument(&mut self, constraint: &str) -> String {
        let name = format!("$a{}", self.arguments.len());
        self.arguments.push(format!("{constraint}:{name}"));
        name
    }

    /// A variable or a directive. If `may_lack`, it can be the anchor of a group.
    fn variable(&mut self, random: &mut Rng, may_lack: bool) -> Piece {
        let (format, text) = match random.usize(..7) {
            0 if may_lack => (self.argument("Optional<I32>"), "%v"),
            0 => (self.argument("I32"), "%v"),
            1 => (self.argument("Variadic<I32>"), "%v, %v"),
            2 => {
                let name = format!("$r{}", self.regions.len());
                self.regions.push(format!("AnyRegion:{name}"));
                (name, "{ \"other.op\"() : () -> () }")
            }
            3 if !may_lack => {
                let (values, list) = (
                    self.argument("Variadic<I32>"),
                    self.argument("DenseI64ArrayAttr"),
                );
                match random.usize(..4) {
                    0 => (format!("custom<Unknown>({values}, {list})"), ""),
                    1 => (
                        format!("custom<DynamicIndexList>({values}, {list}, \"None\")"),
                        "%v, 2",
                    ),
                    2 => (format!("{values} custom<DimensionList>({list})"), "%v 2x?"),
                    _ => (
                        format!("custom<DynamicIndexList>({values}, {list})"),
                        "[1, %v]",
                    ),
                }
            }
            4 if !may_lack => {
                let values = self.argument("Variadic<AnyType>");
                (format!("type({values}) {values}"), "i32 %v")
            }
            _ => {
                let (constraint, text) = ATTRIBUTES[random.usize(..ATTRIBUTES.len())];
                if may_lack {
                    (self.argument(&format!("OptionalAttr<{constraint}>")), text)
                } else {
                    (self.argument(constraint), text)
                }
            }
        };
        (format, text.into())
    }

    fn piece(&mut self, random: &mut Rng) -> Piece {
        let mut literal = || LITERALS[random.usize(..LITERALS.len())];
        let (first, second) = (literal(), literal());
        let choice = random.usize(..8);
        if choice < 2 {
            return (format!("`{first}`"), first.into());
        }
        let (variable, text) = self.variable(random, choice > 3);
        let (format, present, absent) = match choice {
            2 | 3 => return (variable, text),
            4 => (format!("({variable}^)?"), text, ""),
            5 => (
                format!("({variable}^ `{first}`)?"),
                format!("{text} {first}"),
                "",
            ),
            6 => (
                format!("(`{first}` {variable}^):(`{second}`)?"),
                format!("{first} {text}"),
                second,
            ),
            _ => (
                format!("oilist(`{first}` {variable})"),
                format!("{first} {text}"),
                "",
            ),
        };
        (
            format,
            if random.bool() {
                present
            } else {
                absent.into()
            },
        )
    }
}

/// The declaration of an op, on one line, and a file that uses it twice.
fn random_op(number: usize) -> Piece {
    let (mut op, mut random) = (Op::default(), Rng::with_seed(number as u64));
    let mut pieces = Vec::from_iter((0..random.usize(1..7)).map(|_| op.piece(&mut random)));
    let dictionary = if random.bool() { "{extra}" } else { "" };
    let position = random.usize(..=pieces.len());
    pieces.insert(position, ("attr-dict".into(), dictionary.into()));
    let (format, text): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
    let groups = op
        .arguments
        .iter()
        .filter(|it| it.starts_with("Variadic") || it.starts_with("Optional<"));
    let traits = if groups.count() > 1 {
        "AttrSizedOperandSegments"
    } else {
        ""
    };
    let declaration = format!(
        "def Op{number} : Op<Random, \"op{number}\", [{traits}]> {{ let arguments = (ins {}); \
         let regions = (region {}); let assemblyFormat = [{{ {} }}]; }}\n",
        op.arguments.join(", "),
        op.regions.join(", "),
        format.join(" "),
    );
    let text = format!("random.op{number} {}\n", text.join(" "));
    (
        declaration,
        format!("%v = \"other.op\"() : () -> i32\n{text}{text}"),
    )
}

pub(crate) fn formats() -> Outcome {
    let folder = scratch("random")?;
    let (dialect, input) = (folder.join("Random.td"), folder.join("input.mlir"));
    let (declarations, texts): (Vec<_>, Vec<_>) = (0..OPS).map(random_op).unzip();
    // A format that is itself refused leaves its op out.
    let is_accepted = |declaration: &&String| {
        let options = toy_tblgen::Options::new().with_embedded(toy_tblgen::LIBRARY);
        toy_tblgen::Records::load_text("op.td", format!("{PRELUDE}{declaration}"), &options)
            .and_then(|records| toy_tblgen::ods::Model::build(&records, None))
            .is_ok()
    };
    let accepted = String::from_iter(declarations.iter().filter(is_accepted).cloned());
    fs::write(&dialect, format!("{PRELUDE}{accepted}"))?;
    generate("--gen-tree-sitter", &[&dialect], &folder)?;

    // Texts that `toy-opt` reads in another way than was meant are refused, and not printed.
    fs::write(&input, texts.join("// -----\n"))?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_toy-opt"));
    command.args([
        "--split-input-file",
        "--allow-unregistered-dialect",
        "--load-dialect",
    ]);
    let output = command
        .args([&dialect, &input])
        .arg("--mlir-print-op-generic")
        .output()?;
    let printed = String::from_utf8(output.stdout)?;
    let valid = texts.iter().enumerate().filter_map(|(number, text)| {
        let count = printed.matches(&format!("\"random.op{number}\"")).count();
        (count == 2).then(|| Sample::new(format!("random_op{number}_op"), text.as_str()))
    });
    let valid = Vec::from_iter(valid);
    assert!(
        valid.len() > OPS / 4,
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );

    let trees = Parser::build(folder, "mlir")?.parse("texts", &valid)?;
    let failed = valid.iter().zip(trees).filter(|(sample, tree)| {
        tree.has_error
            || tree
                .ops
                .values()
                .filter(|&kind| *kind == sample.name)
                .count()
                != 2
    });
    let failed = Vec::from_iter(failed.map(|(sample, _)| String::from_utf8_lossy(&sample.text)));
    assert!(failed.is_empty(), "{failed:#?}");
    Ok(())
}
