//! MLIR's own verdicts: its predicates, made into functions by `mlir-tblgen` and compiled.

use std::path::Path;
use std::process::Command;

use libtest_mimic::Failed;
use toy_tblgen::{Options, Record, Records};

use super::{INCLUDES, Row, held, holders, samples};

const ROOT: &str = "/usr/lib/llvm-22";

/// Prints a line for each function: a digit for each sample in the file of its kind.
const PROGRAM: &str = r#"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include <fstream>
#include <iostream>
using namespace mlir;
#include "type.inc"
#include "attr.inc"
mlir::MLIRContext context;
template <class T> void row(bool (*test)(T), const char *path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if constexpr (std::is_same_v<T, mlir::Type>) std::cout << test(mlir::parseType(line, &context));
    else std::cout << test(mlir::parseAttribute(line, &context));
  }
  std::cout << '\n';
}
int main() {
  context.allowUnregisteredDialects();
#include "rows.inc"
}
"#;

/// Continuous integration must not pass by skipping the comparison.
pub(super) fn is_optional_and_absent() -> bool {
    let needed = [
        "bin/mlir-tblgen",
        "include/mlir/IR/Types.h",
        "include/llvm/ADT/StringRef.h",
    ];
    std::env::var_os("CI").is_none() && !needed.iter().all(|it| Path::new(ROOT).join(it).exists())
}

pub(super) fn summary(constraint: Record) -> String {
    let summary = constraint.get("summary").and_then(|it| it.as_str());
    summary.unwrap_or_default().to_owned()
}

pub(super) fn compare(rows: &[Row]) -> Result<(), Failed> {
    let options = Options::new().with_include_dirs([format!("{ROOT}/include")]);
    let upstream = Records::load_text("upstream.td", INCLUDES, &options)?;
    // A property is an attribute here, and C++ data in MLIR.
    let is_named = |row: &Row| {
        upstream
            .def(&row.text)
            .is_some_and(|it| !it.is_a("Property"))
    };
    let is_upstream = |row: &&Row| row.text.contains('<') || is_named(row);
    let rows: Vec<_> = rows.iter().filter(is_upstream).collect();
    let texts: Vec<_> = rows.iter().map(|row| row.text.clone()).collect();
    let records = holders(&texts, &options)?;

    let mut differences = Vec::new();
    for (n, (row, line)) in rows.iter().zip(verdicts(&rows)?.lines()).enumerate() {
        let (text, theirs) = (&row.text, summary(held(&records, n)));
        // The summaries of MLIR's own types and attributes are their documentation.
        if theirs != row.summary && !held(&records, n).is_a("AttrOrTypeDef") {
            differences.push(format!(
                "{text} is '{}', and in MLIR '{theirs}'",
                row.summary
            ));
        }
        assert_eq!(line.len(), row.verdicts.len());
        for ((sample, &ours), theirs) in samples(row.is_attr).zip(&row.verdicts).zip(line.chars()) {
            if ours != (theirs == '1') {
                let verb = if ours { "accepts" } else { "refuses" };
                differences.push(format!("{text} {verb} {sample}"));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    Ok(())
}

fn verdicts(rows: &[&Row]) -> Result<String, Failed> {
    let folder = tempfile::tempdir()?;
    let (mut declarations, mut calls) = (INCLUDES.to_owned(), String::new());
    for (n, Row { text, is_attr, .. }) in rows.iter().enumerate() {
        let (class, file) = if *is_attr {
            ("Attr", "attributes")
        } else {
            ("Type", "types")
        };
        declarations += &format!(
            "def : {class}Constraint<{text}.predicate> {{ let cppFunctionName = \"test{n}\"; }}\n"
        );
        calls += &format!("row(test{n}, \"{file}\");\n");
    }
    let files = [
        ("all.td", &*declarations),
        ("rows.inc", &calls),
        ("main.cpp", PROGRAM),
        ("types", super::TYPES),
        ("attributes", super::ATTRIBUTES),
    ];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text)?;
    }
    let script = format!(
        "for kind in type attr; do {ROOT}/bin/mlir-tblgen -I{ROOT}/include all.td --gen-$kind-constraint-defs -o $kind.inc; done
         g++ -std=c++17 -w -DNDEBUG -I{ROOT}/include main.cpp -L{ROOT}/lib -lMLIR -lLLVM -Wl,-rpath,{ROOT}/lib
         ./a.out"
    );
    let output = Command::new("sh")
        .args(["-ec", &script])
        .current_dir(&folder)
        .output()?;
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let verdicts = String::from_utf8(output.stdout)?;
    assert_eq!(verdicts.lines().count(), rows.len());
    Ok(verdicts)
}
