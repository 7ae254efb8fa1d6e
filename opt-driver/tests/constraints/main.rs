//! Every constraint of the base library, against every type and attribute in this folder's lists.
//!
//! Each must accept some and refuse some. Where MLIR's headers and library are installed, each must
//! also give MLIR's verdicts, with MLIR's summary.

mod mlir;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};
use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Source};
use toy_tblgen::{LIBRARY, Options, Records};

const INCLUDES: &str = r#"include "mlir/IR/OpBase.td" include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/BuiltinTypes.td"
"#;
/// A use of each class of constraints, and of each limit that needs a base.
const INSTANCES: &str = include_str!("instances.txt");
const TYPES: &str = include_str!("types.txt");
const ATTRIBUTES: &str = include_str!("attributes.txt");

/// A constraint, and what it makes of the samples of its kind.
struct Row {
    text: String,
    is_attr: bool,
    summary: String,
    verdicts: Vec<bool>,
}

fn main() -> ExitCode {
    let trials = vec![
        Trial::test("each-accepts-and-refuses", each_accepts_and_refuses),
        Trial::test("mlir", || mlir::compare(&rows()?))
            .with_ignored_flag(mlir::is_optional_and_absent()),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn each_accepts_and_refuses() -> Result<(), Failed> {
    // No builtin type or attribute that can be written is one of these.
    const FOR_DIALECTS: [&str; 4] = [
        "Builtin_Graph",
        "GraphType",
        "MemRefElementTypeInterface",
        "OpAsmTypeInterface",
    ];
    let is_wrong = |row: &&Row| {
        let (accepts, refuses) = (row.verdicts.contains(&true), row.verdicts.contains(&false));
        accepts == FOR_DIALECTS.contains(&&*row.text)
            || refuses == matches!(&*row.text, "AnyType" | "AnyAttr")
    };
    let rows = rows()?;
    let wrong: Vec<_> = rows.iter().filter(is_wrong).map(|row| &row.text).collect();
    assert!(rows.len() > 250 && wrong.is_empty(), "{wrong:?}");
    Ok(())
}

fn samples(is_attr: bool) -> std::str::Lines<'static> {
    if is_attr { ATTRIBUTES } else { TYPES }.lines()
}

/// The record `holder<n>` has the constraint `texts[n]` in its field `it`.
fn holders(texts: &[String], options: &Options) -> Result<Records, Failed> {
    let defs = texts
        .iter()
        .zip(0..)
        .map(|(text, n)| format!("def holder{n} {{ Constraint it = {text}; }}\n"));
    Ok(Records::load_text(
        "holders.td",
        INCLUDES.to_owned() + &defs.collect::<String>(),
        options,
    )?)
}

fn held(records: &Records, n: usize) -> toy_tblgen::Record<'_> {
    let holder = records.def(&format!("holder{n}"));
    holder
        .and_then(|it| it.get("it")?.as_def())
        .expect("each holder holds a constraint")
}

fn rows() -> Result<Vec<Row>, Failed> {
    let options = Options::new().with_embedded(LIBRARY);
    let library = Records::load_text("library.td", INCLUDES, &options)?;
    let named = library
        .defs()
        .filter(|it| !it.is_anonymous() && (it.is_a("Type") || it.is_a("Attr")));
    let texts: Vec<_> = named
        .map(|it| it.name())
        .chain(INSTANCES.lines())
        .map(str::to_owned)
        .collect();
    let records = holders(&texts, &options)?;
    let is_attr = |n| held(&records, n).is_a("Attr");

    let mut file = format!("{INCLUDES} def T : Dialect {{ let name = \"t\"; }}\n");
    for (n, text) in texts.iter().enumerate() {
        let (field, list) = if is_attr(n) {
            ("arguments", "ins")
        } else {
            ("results", "outs")
        };
        file += &format!("def Op{n} : Op<T, \"op{n}\"> {{ let {field} = ({list} {text}:$it); }}\n");
    }
    let path = tempfile::NamedTempFile::new()?.into_temp_path();
    std::fs::write(&path, file)?;
    let mut context = Context::new();
    let warnings = toy_opt::Loader::new().load(context.allow_unregistered(true), &path)?;
    assert!(warnings.is_empty(), "{warnings:?}");

    let is_valid = |text: String| {
        let (ir, source) = (&mut Ir::new(&context), Source::new("sample", text));
        let module = parse_source(ir, &source, &ParseOptions::default());
        module.is_ok_and(|module| toy_ir::verify(ir, module).is_ok())
    };
    let row = |(n, text): (usize, String)| {
        let verdict = |sample| {
            is_valid(if is_attr(n) {
                format!("\"t.op{n}\"() <{{it = {sample}}}> : () -> ()")
            } else {
                format!("%0 = \"t.op{n}\"() : () -> ({sample})")
            })
        };
        Row {
            text,
            is_attr: is_attr(n),
            summary: mlir::summary(held(&records, n)),
            verdicts: samples(is_attr(n)).map(verdict).collect(),
        }
    };
    Ok(texts.into_iter().enumerate().map(row).collect())
}
