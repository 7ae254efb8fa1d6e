//! The base library and the checked model, through small `.td` texts.

mod constraints;
mod declarations;
mod formats;
mod mistakes;
mod ops;

use std::fmt::Debug;

use toy_decl::OpDecl;
use toy_tblgen::ods::{Model, Resolver};
use toy_tblgen::{LIBRARY, Options, Records, Result};

/// One line, so that a test's own text starts on line 2.
const PRELUDE: &str = concat!(
    r#"include "mlir/IR/OpBase.td" include "mlir/IR/EnumAttr.td" "#,
    r#"include "mlir/Pass/PassBase.td" include "mlir/Interfaces/SideEffectInterfaces.td" "#,
    r#"include "mlir/Interfaces/InferTypeOpInterface.td" "#,
    r#"def T_Dialect : Dialect { let name = "t"; } "#,
    r#"class T<string name, list<Trait> traits = []> : Op<T_Dialect, name, traits>; "#,
    r#"def T_Box : TypeDef<T_Dialect, "Box"> { let mnemonic = "box"; "#,
    r#"let parameters = (ins "Type":$inner); let assemblyFormat = "`<` $inner `>`"; } "#,
    r#"def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Slow", 0, "slow">, "#,
    r#"I32EnumAttrCase<"Fast", 1, "fast">]>; "#,
    r#"def Bits : I32BitEnumAttr<"Bits", "bits", [I32BitEnumAttrCaseNone<"none">, "#,
    r#"I32BitEnumAttrCaseBit<"a", 0>, I32BitEnumAttrCaseBit<"b", 2>]>;"#,
    "\n"
);

fn build(text: &str, resolver: Option<Resolver>) -> Result<Model> {
    let options = Options::new().with_embedded(LIBRARY);
    let records = Records::load_text("test.td", [PRELUDE, text].concat(), &options)?;
    Model::build(&records, resolver)
}

fn model(text: &str) -> Model {
    build(text, None).unwrap()
}

/// The text of an op `t.a` with these traits and this body.
fn op_text(traits: &str, body: &str) -> String {
    format!("def T_AOp : T<\"a\", [{traits}]> {{ {body} }}")
}

fn op(traits: &str, body: &str) -> &'static OpDecl {
    model(&op_text(traits, body)).dialects[0].ops[0].decl
}

#[track_caller]
fn shows(value: impl Debug, expected: &str) {
    assert_eq!(format!("{value:?}"), expected);
}

#[test]
fn each_library_file_stands_alone_and_owns_only_itself() {
    for (path, _) in LIBRARY {
        let model = Model::load(path, &Options::new(), None).unwrap();
        let traits = model.traits.iter().map(|declared| &declared.item);
        for item in traits.chain(model.interfaces.iter().map(|declared| &declared.item)) {
            assert_eq!(item.own, item.position.file().name() == *path, "{item:?}");
            assert_eq!(item.rust_path, "::toy_ir::interfaces");
        }
    }
}

#[test]
fn files_under_the_roots_folder_are_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let dialect = |name| format!("def {name} : Dialect {{ let name = \"{name}\"; }}\n");
    let includes = r#"include "mlir/IR/OpBase.td" include "sub/Near.td" include "other/Far.td" "#;
    for (path, text) in [
        ("mine/Root.td", includes.to_owned() + &dialect("root")),
        ("mine/sub/Near.td", dialect("near")),
        ("other/Far.td", dialect("far")),
    ] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let options = Options::new().with_include_dirs([folder.path()]);
    let model = Model::load(folder.path().join("mine/Root.td"), &options, None).unwrap();
    let own: Vec<_> = model
        .dialects
        .iter()
        .map(|d| (d.decl.name, d.item.own))
        .collect();
    assert_eq!(own, [("near", true), ("far", false), ("root", true)]);
    assert_eq!(model.files.len(), 3);
}
