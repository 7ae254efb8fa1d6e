//! `include_td!` on a file that was written for C++.

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, Source, Type};

mod wire {
    toy_ir::include_td!("tests/written_for_cpp/Wire.td");
}

impl wire::CppHooks for wire::Cpp {
    fn acme_is_narrow(context: &Context, ty: Type) -> bool {
        ty.bit_width(context) <= Some(16)
    }
}

#[test]
fn what_is_declared_is_generated_and_hooks_stand_for_the_rest() {
    let mut ir = Ir::new(Context::new().register(wire::dialect()));
    let mut parse = |text| {
        parse_source(
            &mut ir,
            &Source::new("in.mlir", text),
            &ParseOptions::default(),
        )
        .unwrap()
    };
    let (narrow, wide) = (
        parse("%0:2 = wire.cut : i8, <3 mm>"),
        parse("%0:2 = wire.cut : i64, <3 mm>"),
    );
    assert!(toy_ir::verify(&ir, narrow).is_ok());
    assert!(
        toy_ir::verify(&ir, wide)
            .unwrap_err()
            .message()
            .contains("must be narrow type")
    );

    let cut: wire::CutOp = narrow.walk(&ir).find_map(|op| op.cast(&ir)).unwrap();
    assert!(cut.is::<wire::Priced>(&ir));
    let gauge = wire::GaugeType::cast(&ir, cut.gauge(&ir).ty(&ir)).unwrap();
    assert_eq!(gauge.text(&ir), "<3 mm>");
}
