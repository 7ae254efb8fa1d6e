//! Places on targets that the tests cannot run on. Each is what `llc` 22 does for that target.

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Source};
use toy_opdefs::llvm::FuncOp;

use super::*;
use crate::native::layout::Layouts;

const LINUX: &str = "aarch64-unknown-linux-gnu";
const APPLE: &str = "aarch64-apple-darwin";
const SEVEN: &str = "i64, i64, i64, i64, i64, i64, i64";

/// Places a function of this `signature`, after `adjust` has given it attributes.
fn place(triple: &str, signature: &str, adjust: impl Fn(&mut Prototype)) -> Placement {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    let mut ir = Ir::new(&context);
    let source = Source::new("in.mlir", format!("llvm.func @f{signature}"));
    let module = parse_source(&mut ir, &source, &ParseOptions::default()).unwrap();
    let function = module.walk(&ir).find_map(|op| op.cast::<FuncOp>(&ir));
    let ty = function.unwrap().signature(&ir);
    let parameter = |ty| Parameter {
        layout: Layouts::default().of(&ir, ty).unwrap(),
        passing: Passing::Plain,
    };
    let mut prototype = Prototype {
        parameters: ty.inputs(&ir).iter().copied().map(parameter).collect(),
        fixed_count: None,
        result: parameter(ty.result(&ir)),
    };
    adjust(&mut prototype);
    Abi::of_target(triple).unwrap().place(&prototype).unwrap()
}

fn spell(words: &[Word]) -> String {
    let word = |(place, _): &Word| match place {
        Place::Integer(index) => format!("x{index}"),
        Place::Float(index) => format!("v{index}"),
        Place::Stack { offset, .. } => format!("sp+{offset}"),
        Place::IndirectResult => "x8".into(),
        Place::X87 => "st".into(),
    };
    Vec::from_iter(words.iter().map(word)).join(" ")
}

/// The places of the arguments that follow seven integers.
fn late(triple: &str, rest: &str) -> String {
    spell(&place(triple, &format!("({SEVEN}, {rest})"), |_| ()).arguments[7..])
}

#[test]
fn eight_results_of_each_class_are_in_registers() {
    for triple in [LINUX, APPLE] {
        let fits = place(
            triple,
            "() -> !llvm.struct<(i64, i128, array<5 x f32>)>",
            |_| (),
        );
        assert_eq!(spell(&fits.results.unwrap()), "x0 x1 x2 v0 v1 v2 v3 v4");
        let large = place(triple, "(i64) -> !llvm.array<9 x i32>", |_| ());
        assert!(large.results.is_none());
        assert_eq!(spell(&large.arguments), "x8 x0");
    }
}

#[test]
fn sret_is_in_x8() {
    for triple in [LINUX, APPLE] {
        let placement = place(triple, "(!llvm.ptr, i64)", |prototype| {
            prototype.parameters[0].passing = Passing::StructReturn;
        });
        assert_eq!(spell(&placement.arguments), "x8 x0");
        assert!(
            placement
                .signature
                .to_string()
                .starts_with("(i64, i64 sret)")
        );
    }
}

#[test]
fn small_integers_are_whole_words() {
    let signature = place(APPLE, "(i8, i1) -> i16", |_| ()).signature;
    assert_eq!(signature.to_string(), "(i64, i64) -> i64 apple_aarch64");
}

#[test]
fn wide_integers_stay_together() {
    let early = |triple| spell(&place(triple, "(i64, i100, i64)", |_| ()).arguments);
    assert_eq!(early(LINUX), "x0 x2 x3 x4");
    assert_eq!(early(APPLE), "x0 x1 x2 x3");
    for triple in [LINUX, APPLE] {
        assert_eq!(late(triple, "i128, i64"), "sp+0 sp+8 sp+16");
        assert_eq!(late(triple, "i64, i64, i100"), "x7 sp+0 sp+16 sp+24");
    }
}

#[test]
fn arrays_of_words_stay_together() {
    for triple in [LINUX, APPLE] {
        assert_eq!(late(triple, "!llvm.array<2 x i64>, i64"), "sp+0 sp+8 sp+16");
        assert_eq!(
            late(triple, "!llvm.struct<(i64, array<2 x i64>)>"),
            "x7 sp+0 sp+8"
        );
    }
    assert_eq!(
        late(LINUX, "!llvm.array<3 x i32>, i32"),
        "x7 sp+0 sp+8 sp+16"
    );
    assert_eq!(
        late(APPLE, "!llvm.array<3 x i32>, i32"),
        "x7 sp+0 sp+4 sp+8"
    );
}

#[test]
fn apple_packs_the_stack() {
    assert_eq!(
        late(LINUX, "i64, i1, i8, i24, i8"),
        "x7 sp+0 sp+8 sp+16 sp+24"
    );
    assert_eq!(
        late(APPLE, "i64, i1, i8, i24, i8"),
        "x7 sp+0 sp+1 sp+4 sp+8"
    );
}

#[test]
fn apple_puts_variadic_arguments_on_the_stack() {
    let call = |triple| {
        let variadic = |prototype: &mut Prototype| prototype.fixed_count = Some(1);
        spell(&place(triple, "(!llvm.ptr, i32, f64)", variadic).arguments)
    };
    assert_eq!(call(LINUX), "x0 x1 v0");
    assert_eq!(call(APPLE), "x0 sp+0 sp+8");
}

#[test]
fn other_targets_are_unknown() {
    for triple in ["x86_64-pc-windows-msvc", "riscv64gc-unknown-linux-gnu"] {
        assert_eq!(Abi::of_target(triple), None);
    }
}
