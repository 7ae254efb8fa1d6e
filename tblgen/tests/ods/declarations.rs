//! Dialects, their types and attributes, and passes.

use crate::{model, shows};

#[test]
fn parameters_take_rust_and_cpp_spellings() {
    let model = model(
        r#"
        def T_Mix : AttrDef<T_Dialect, "Mix"> {
          let mnemonic = "mix";
          let parameters = (ins "unsigned":$a, "Vec<i64>":$b, ArrayRefParameter<"::mlir::Type">:$c,
                                "std::optional<bool>":$d, OptionalParameter<"BoxType">:$e,
                                StringRefParameter<"", "\"x\"">:$f, AnyFloat:$g,
                                DefaultValuedParameter<"Mode", "Mode::Fast">:$h);
          let hasCustomAssemblyFormat = 1;
        }
    "#,
    );
    let attr = &model.dialects[0].attrs[0];
    assert_eq!(
        (attr.item.rust_name.as_str(), attr.decl.name),
        ("MixAttr", "t.mix")
    );
    let expected = [
        "(Integer { bits: 32, signed: false }, Required, True)",
        "(Array(Integer { bits: 64, signed: true }), Required, True)",
        "(Array(Type), Required, True)",
        "(Bool, Optional, True)",
        r#"(Type, Optional, Named("t.box"))"#,
        r#"(String, Default("\"x\""), True)"#,
        "(Type, Required, Type(Float))",
    ];
    for (parameter, expected) in attr.decl.parameters.iter().zip(expected) {
        shows(
            (
                parameter.kind,
                parameter.presence,
                parameter.constraint.predicate,
            ),
            expected,
        );
    }
    shows(attr.decl.parameters[7].presence, r#"Default("fast")"#);
    assert_eq!(attr.parameters[4].definition, Some("t.box"));
    assert_eq!(attr.parameters[7].enumeration, Some(0));
}

#[test]
fn members_take_their_dialects_rust_path() {
    let model = model(
        r#"
        def U_Dialect : Dialect { let name = "u"; let rustPath = "::my::u"; let traits = [Inlinable]; }
        def U_AOp : Op<U_Dialect, "a">;
    "#,
    );
    let dialect = &model.dialects[1];
    assert_eq!(dialect.item.rust_name, "UDialect");
    assert_eq!(dialect.decl.traits, ["Inlinable"]);
    assert_eq!(dialect.decl.ops[0].name, "u.a");
    assert_eq!(dialect.ops[0].item.rust_path, "::my::u");
}

#[test]
fn passes_have_typed_options() {
    let model = model(
        r#"
        def Tidy : Pass<"tidy", "func::FuncOp"> {
          let aliases = ["neat"];
          let options = [Option<"maxSteps", "max-steps", "int64_t", "-1", "">,
                         Option<"label", "label", "std::string", "\"a b\"", "">,
                         Option<"loud", "loud", "bool", "", "">,
                         ListOption<"sizes", "sizes", "u32", "">];
          let statistics = [Statistic<"numErased", "erased", "Ops erased">];
        }
    "#,
    );
    let pass = &model.passes[0];
    shows(
        (pass.decl.anchor, pass.decl.aliases),
        r#"(Op("func.func"), ["neat"])"#,
    );
    let options = pass.options.iter().zip(pass.decl.options);
    assert_eq!(
        options
            .map(|(o, decl)| (&*o.rust_name, o.rust_type, o.is_list, decl.default))
            .collect::<Vec<_>>(),
        [
            ("max_steps", "i64", false, "-1"),
            ("label", "String", false, "a b"),
            ("loud", "bool", false, "false"),
            ("sizes", "u32", true, ""),
        ]
    );
    assert_eq!(pass.statistics, ["num_erased"]);
}
