//! One type to several, structural conversion and materializations, shown by flattening tuples.

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Source, Type, Types, Values};
use toy_opdefs::arith;
use toy_rewrite::Conversion;

fn convert(conversion: &Conversion, text: &str) -> Result<String, String> {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    let mut ir = Ir::new(context.allow_unregistered(true));
    let module = parse_source(&mut ir, &Source::new("in", text), &ParseOptions::default()).unwrap();
    toy_ir::verify(&ir, module).unwrap();
    conversion
        .apply(&mut ir, module)
        .map_err(|error| error.message().to_owned())?;
    toy_ir::verify(&ir, module).unwrap();
    Ok(module.display(&ir).to_string())
}

fn flattening() -> Conversion {
    let mut conversion = Conversion::partial();
    let types = conversion.convert_structure().types();
    types.add(|types, context, ty| types.convert_all(context, ty.as_tuple(context)?));
    conversion
}

/// `text`, with `!t` for a tuple, becomes `expected`.
#[track_caller]
fn flattens(text: &str, expected: &str) {
    let converted = convert(
        &flattening(),
        &format!("!t = tuple<i32, tuple<f32>>\n{text}"),
    );
    assert_eq!(converted, convert(&Conversion::partial(), expected));
}

#[test]
fn functions_and_calls() {
    flattens(
        "func.func private @g(!t {a.b}, tuple<>, i1 {c.d}) -> (tuple<>, !t)
         func.func @f(%t: !t, %none: tuple<>, %c: i1) -> !t {
           %r:2 = call @g(%t, %none, %c) : (!t, tuple<>, i1) -> (tuple<>, !t)
           %g = constant @g : (!t, tuple<>, i1) -> (tuple<>, !t)
           %s:2 = call_indirect %g(%r#1, %r#0, %c) : (!t, tuple<>, i1) -> (tuple<>, !t)
           return %s#1 : !t
         }",
        "func.func private @g(i32, f32, i1 {c.d}) -> (i32, f32)
         func.func @f(%a: i32, %b: f32, %c: i1) -> (i32, f32) {
           %r:2 = call @g(%a, %b, %c) : (i32, f32, i1) -> (i32, f32)
           %g = constant @g : (i32, f32, i1) -> (i32, f32)
           %s:2 = call_indirect %g(%r#0, %r#1, %c) : (i32, f32, i1) -> (i32, f32)
           return %s#0, %s#1 : i32, f32
         }",
    );
}

#[test]
fn loops_and_selects() {
    flattens(
        "func.func @f(%t: !t, %n: index, %c: i1) -> !t {
           %r = scf.for %i = %n to %n step %n iter_args(%u = %t) -> !t {
             %v = arith.select %c, %t, %u : !t
             scf.yield %v : !t
           }
           %w = scf.while (%u = %r) : (!t) -> !t {
             scf.condition(%c) %u : !t
           } do {
           ^bb0(%u: !t):
             scf.yield %t : !t
           }
           return %w : !t
         }",
        "func.func @f(%a: i32, %b: f32, %n: index, %c: i1) -> (i32, f32) {
           %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %b) -> (i32, f32) {
             %p = arith.select %c, %a, %x : i32
             %q = arith.select %c, %b, %y : f32
             scf.yield %p, %q : i32, f32
           }
           %w:2 = scf.while (%x = %r#0, %y = %r#1) : (i32, f32) -> (i32, f32) {
             scf.condition(%c) %x, %y : i32, f32
           } do {
           ^bb0(%x: i32, %y: f32):
             scf.yield %a, %b : i32, f32
           }
           return %w#0, %w#1 : i32, f32
         }",
    );
}

#[test]
fn branches_in_any_order() {
    flattens(
        "func.func @f(%t: !t, %k: i32) -> !t {
           cf.br ^late(%t : !t)
         ^early(%u: !t):
           return %v : !t
         ^late(%v: !t):
           cf.switch %k : i32, [default: ^late(%v : !t), 1: ^early(%t : !t), 2: ^early(%v : !t)]
         }",
        "func.func @f(%a: i32, %b: f32, %k: i32) -> (i32, f32) {
           cf.br ^late(%a, %b : i32, f32)
         ^early(%p: i32, %q: f32):
           return %x, %y : i32, f32
         ^late(%x: i32, %y: f32):
           cf.switch %k : i32, [default: ^late(%x, %y : i32, f32), 1: ^early(%a, %b : i32, f32),
                                2: ^early(%x, %y : i32, f32)]
         }",
    );
}

#[test]
fn other_ops_keep_the_old_type_through_casts() {
    flattens(
        r#"func.func @f(%t: !t) -> !t {
             %u = "x.op"(%t) : (!t) -> !t
             return %u : !t
           }"#,
        r#"!t = tuple<i32, tuple<f32>>
           func.func @f(%a: i32, %b: f32) -> (i32, f32) {
             %t = builtin.unrealized_conversion_cast %a, %b : i32, f32 to !t
             %u = "x.op"(%t) : (!t) -> !t
             %p:2 = builtin.unrealized_conversion_cast %u : !t to i32, f32
             return %p#0, %p#1 : i32, f32
           }"#,
    );
}

#[test]
fn materializations_take_the_place_of_casts() {
    let mut conversion = Conversion::partial();
    conversion
        .convert_structure()
        .types()
        .add(|_, _, ty| (ty == Type::INDEX).then(|| Types::from_slice(&[Type::I64])))
        .add_materialization(|builder, values, types| {
            Some(Values::from_slice(&[arith::IndexCastOp::build(
                builder, types[0], values[0],
            )]))
        });
    let text = "func.func @f(%i: index) -> index {
        %j = arith.muli %i, %i : index
        return %j : index
    }";
    let expected = "func.func @f(%a: i64) -> i64 {
        %i = arith.index_cast %a : i64 to index
        %j = arith.muli %i, %i : index
        %b = arith.index_cast %j : index to i64
        return %b : i64
    }";
    assert_eq!(
        convert(&conversion, text),
        convert(&Conversion::partial(), expected)
    );
}

#[test]
fn what_cannot_take_the_parts_is_an_error() {
    let mut conversion = Conversion::partial();
    let halves = |_: &_, _: &_, ty| (ty == Type::I64).then(|| Types::from_slice(&[Type::I32; 2]));
    conversion.convert_structure().types().add(halves);
    let counted = "func.func @f(%n: i64) { scf.for %i = %n to %n step %n : i64 {} return }";
    assert_eq!(
        convert(&conversion, counted).unwrap_err(),
        "failed to legalize operation 'scf.for': its 'lowerBound' is one value, and would become 2"
    );
    let unknown =
        r#"func.func @f(%n: i64) { "x.jump"(%n)[^next] : (i64) -> () ^next(%m: i64): return }"#;
    assert!(
        convert(&conversion, unknown)
            .unwrap_err()
            .ends_with("passes to its successors")
    );
}
