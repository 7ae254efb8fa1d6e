use toy_ir::{Builder, Values};
use toy_opdefs::arith::{AddIOp, CmpIOp, CmpIPredicate};
use toy_opdefs::{func, scf};

use crate::{all, read, try_read};

#[test]
fn closures_fill_choices_and_loops() {
    let (ir, module) = &mut read("func.func @f(%c: i1, %n: i32) { return }");
    let end = *all::<func::ReturnOp>(ir, *module)[0];
    let [c, n] = [0, 1].map(|index| end.block(ir).unwrap().argument(ir, index));
    let builder = &mut Builder::before(ir, end);
    let choice = scf::IfOp::create_with(
        builder,
        c,
        |builder| [AddIOp::build(builder, n, n)],
        |_| [n],
    );
    let start = choice.result_at(builder, 0);
    scf::WhileOp::create_with(
        builder,
        &[start],
        |builder, x| {
            (
                CmpIOp::build(builder, CmpIPredicate::Slt, x[0], n),
                Values::from(x),
            )
        },
        |builder, x| [AddIOp::build(builder, x[0], x[0])],
    );
    let (expected, original) = read(
        "func.func @f(%c: i1, %n: i32) {
           %0 = scf.if %c -> i32 { %s = arith.addi %n, %n : i32  scf.yield %s : i32 } else { scf.yield %n : i32 }
           %1 = scf.while (%x = %0) : (i32) -> i32 {
             %go = arith.cmpi slt, %x, %n : i32
             scf.condition(%go) %x : i32
           } do { ^next(%y: i32): %s = arith.addi %y, %y : i32  scf.yield %s : i32 }
           return }",
    );
    toy_ir::verify(ir, *module).unwrap();
    assert_eq!(
        module.display(ir).to_string(),
        original.display(&expected).to_string()
    );
}

#[test]
fn a_diagnostic_displays_with_its_location() {
    let shown = |text| try_read(text).unwrap_err().to_string();
    assert!(shown("\n  42").starts_with("in.mlir:2:3: error: "));
    assert!(
        shown("\nfunc.func @f() -> i1 {\n return }")
            .starts_with("in.mlir:3:2: error: 'func.return' op")
    );
}

#[test]
#[should_panic = "expected 'builtin.module' to have an operand #2, but it has 0"]
fn a_misuse_says_what_was_expected() {
    let (ir, module) = read("");
    module.operand(&ir, 2);
}
