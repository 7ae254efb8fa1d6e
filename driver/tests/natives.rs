//! Loaded files use the code that a tool has registered, by its Rust path.

use toy_driver::Loader;
use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Native, Op, Result, Source, Type, verify};

const DECLARATIONS: &str = r#"
include "mlir/IR/OpBase.td"
def Clock_Dialect : Dialect { let name = "clock"; }
def Clock_TickOp : Op<Clock_Dialect, "tick"> {
  let results = (outs Type<CPred<"::clock::is_wide">, "a wide number">:$time);
  let verifier = "::clock::is_used";
}
"#;

fn is_wide(context: &Context, ty: Type) -> bool {
    ty.bit_width(context) >= Some(64)
}

fn is_used(ir: &Ir, op: Op) -> Result {
    if op
        .results(ir)
        .any(|result| result.uses(ir).next().is_some())
    {
        Ok(())
    } else {
        Err(op.error(ir, "is not heard"))
    }
}

fn load(context: &mut Context) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Clock.td");
    std::fs::write(&path, DECLARATIONS).unwrap();
    let warnings = Loader::new().load(context, &path).unwrap();
    warnings.iter().map(ToString::to_string).collect()
}

fn fault(context: &Context, ty: &str) -> String {
    let (mut ir, text) = (Ir::new(context), format!(r#""clock.tick"() : () -> {ty}"#));
    let module = parse_source(&mut ir, &Source::new("in", text), &ParseOptions::default()).unwrap();
    verify(&ir, module).unwrap_err().message().to_owned()
}

#[test]
fn registered_natives_run() {
    let mut context = Context::new();
    context
        .register_native("::clock::is_wide", Native::TypePredicate(is_wide))
        .register_native("::clock::is_used", Native::Verifier(is_used));
    assert_eq!(load(&mut context), [""; 0]);
    assert!(fault(&context, "i8").contains("must be a wide number"));
    assert!(fault(&context, "i64").ends_with("is not heard"));
}

#[test]
fn a_native_that_is_missing_or_of_another_kind_gets_a_warning() {
    let mut context = Context::new();
    context.register_native("::clock::is_wide", Native::Verifier(is_used));
    let warnings = load(&mut context);
    assert_eq!(warnings.len(), 2);
    assert!(warnings.iter().all(|it| it.contains("cannot run")));
}
