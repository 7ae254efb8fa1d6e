//! The part of MLIR's grammar that is the same whatever the dialects.
//!
//! A rule that may end where it could also go on is `greedy`, so any token can follow it in an op's
//! format without a conflict.

use std::collections::BTreeSet;

use super::rule::{Grammar, Rule, any_of, any_text, choice, keyword, pattern, seq, sym};
use super::tolerant::BARE_NAME;

const STRING: &str = r#""([^"\\\n]|\\.)*""#;

/// Needs `_declared_op`, `_short_op` and `_short_name`, and the rules of [`super::tolerant`].
/// `prefixes` are the tokens, such as `arith.`, with which the names of declared ops start.
pub(super) fn define(grammar: &mut Grammar, prefixes: &BTreeSet<&str>) {
    file(grammar);
    operations(grammar);
    types(grammar);
    attributes(grammar);
    affine(grammar);
    locations(grammar);
    tokens(grammar);
    let prefixes = prefixes.iter().map(|&prefix| Rule::from(prefix));
    let prefix = Rule::Choice(prefixes.chain([sym("_prefix")]).collect());
    let rest = pattern("[a-zA-Z0-9_$.]+").immediate();
    grammar.define("_dotted_word", seq![prefix, rest]);
}

pub(super) fn attribute_alias() -> Rule {
    sym("_hash_name").alias("attribute_alias")
}

pub(super) fn type_alias() -> Rule {
    sym("_bang_name").alias("type_alias")
}

pub(super) fn identifier() -> Rule {
    any_of("_word _dotted_word").alias("identifier")
}

fn file(g: &mut Grammar) {
    let item = any_of("_line attribute_alias_definition type_alias_definition file_metadata");
    g.define(
        "source_file",
        seq![item.repeat(), sym("_unended_line").optional()],
    );
    let definition = |name: Rule, value| seq![name.field("name"), "=", sym(value).field("value")];
    g.define(
        "attribute_alias_definition",
        definition(attribute_alias(), "_attribute"),
    );
    g.define("type_alias_definition", definition(type_alias(), "_type"));
    let entries = |open, close| sym("metadata_entry").list_in(open, close);
    g.define("file_metadata", entries("{-#", "#-}"));
    let key = choice![identifier(), sym("string")].field("name");
    let value = choice![any_of("string boolean").field("value"), entries("{", "}")];
    g.define("metadata_entry", seq![key, ":", value]);
}

fn operations(g: &mut Grammar) {
    // An op of unknown syntax is ended by a line break, or by an op with a dotted name. Those four
    // kinds of operation are told apart only for that.
    let operation = |name| sym(name).alias("operation");
    let ending = choice![sym("_line_break"), sym("operation")];
    g.define(
        "_line",
        choice![
            sym("operation"),
            operation("_undotted_operation"),
            seq![sym("_unended_line"), ending],
        ],
    );
    g.define(
        "_unended_line",
        choice![
            operation("_undotted_custom_operation"),
            seq![
                sym("_unended_line").optional(),
                operation("_custom_operation")
            ],
        ],
    );
    let results = || sym("_results").optional();
    let location = || sym("location").field("location").optional();
    let whole = |op: Rule| seq![results(), op.field("op"), location()].greedy();
    g.define("operation", whole(sym("_declared_op")));
    g.define("_undotted_operation", whole(any_of("generic_op _short_op")));
    let open = |op: Rule| seq![results(), op.field("op")];
    g.define("_custom_operation", open(sym("custom_op")));
    g.define(
        "_undotted_custom_operation",
        open(sym("_undotted_custom_op").alias("custom_op")),
    );
    let count = seq![":", sym("integer").field("count")];
    let result = seq![sym("value").field("result"), count.optional()];
    g.define("_results", seq![result.list1(), "="]);

    let list = |rule, field, open, close| sym(rule).field(field).list_in(open, close);
    g.define(
        "generic_op",
        seq![
            sym("string").alias("op_name"),
            list("value", "operands", "(", ")"),
            list("block_name", "successors", "[", "]").optional(),
            sym("properties").field("properties").optional(),
            list("region", "regions", "(", ")").optional(),
            sym("dictionary").field("attributes").optional(),
            ":",
            sym("_type").field("type"),
        ],
    );
    g.define("properties", seq!["<", sym("_attribute"), ">"]);

    let operations = || seq![sym("_line").repeat(), sym("_unended_line").optional()];
    let blocks = sym("block").repeat();
    g.define(
        "region",
        seq![sym("_region_start"), operations(), blocks, "}"],
    );
    let arguments = list("block_argument", "arguments", "(", ")").optional();
    let label = sym("block_name").field("label");
    g.define("block", seq![label, arguments, ":", operations()]);
    let (name, ty) = (sym("value").field("name"), sym("_type").field("type"));
    g.define("block_argument", seq![name, ":", ty, location()]);
}

fn types(g: &mut Grammar) {
    g.define("_type", any_of("function_type _simple_type"));
    g.define(
        "_simple_type",
        choice![sym("_builtin_type"), type_alias(), sym("dialect_type")],
    );
    g.define(
        "_builtin_type",
        any_of("scalar_type tensor_type memref_type vector_type complex_type tuple_type"),
    );
    let list = |field| sym("_type").field(field).list_in("(", ")");
    let results = choice![sym("_simple_type").field("results"), list("results")];
    g.define("function_type", seq![list("inputs"), "->", results]);

    let element = || sym("_type").field("element");
    let shaped = |word, rest: Rule| {
        let shape = sym("shape").field("shape").optional();
        seq![word, "<", shape, element(), rest, ">"]
    };
    let extra = |field| seq![",", sym("_attribute").field(field)];
    g.define(
        "tensor_type",
        shaped("tensor", extra("encoding").optional()),
    );
    g.define(
        "memref_type",
        shaped("memref", extra("attributes").repeat()),
    );
    g.define("vector_type", shaped("vector", seq![]));
    let size = choice![sym("dimension"), seq!["[", sym("dimension"), "]"]];
    g.define("shape", seq![size, "x"].repeat1());
    g.define("complex_type", seq!["complex", "<", element(), ">"]);
    g.define("tuple_type", seq!["tuple", element().list_in("<", ">")]);
    g.define(
        "dialect_type",
        dialect_symbol("_bang_name", "_dotted_bang_name"),
    );
}

/// `!dialect.name`, `!dialect.name<...>` or `!dialect<...>`, and the same for attributes.
fn dialect_symbol(plain: &str, dotted: &str) -> Rule {
    let name = |token| sym(token).alias("dialect_name").field("name");
    let body = || {
        let body = sym("_attached_parameters").alias("parameters");
        body.field("parameters")
    };
    choice![
        seq![name(plain), body()],
        seq![name(dotted), body().optional()]
    ]
}

fn attributes(g: &mut Grammar) {
    g.define("_attribute", any_of("dictionary _unbraced_attribute"));
    g.define(
        "_unbraced_attribute",
        choice![
            sym("_literal").greedy(),
            attribute_alias(),
            any_of("typed_attribute symbol array _keyword_attribute _type"),
        ],
    );
    g.define(
        "_literal",
        any_of("integer float string dialect_attribute elements"),
    );
    g.define(
        "_keyword_attribute",
        any_of("boolean unit dense_array strided_layout distinct affine_map affine_set location"),
    );
    g.define(
        "typed_attribute",
        seq![
            sym("_literal").field("value"),
            ":",
            sym("_type").field("type")
        ],
    );
    g.define(
        "dialect_attribute",
        dialect_symbol("_hash_name", "_dotted_hash_name"),
    );
    g.define("array", sym("_attribute").list_in("[", "]"));

    // Where a brace may start either, the parser forks at once.
    g.define("_region_start", "{".into());
    g.define("_dictionary_start", "{".into());
    g.fork(&["_region_start", "_dictionary_start"]);
    let entries = sym("named_attribute").list1().optional();
    g.define("dictionary", seq![sym("_dictionary_start"), entries, "}"]);
    let key = choice![
        identifier(),
        sym("_short_name").alias("identifier"),
        sym("string")
    ];
    let value = seq!["=", sym("_attribute").field("value")];
    // A word on a line of its own between braces is more likely an op than a key.
    let line_break = sym("_line_break").cost(BARE_NAME).optional();
    g.define(
        "named_attribute",
        seq![key.field("name"), line_break, value.optional()],
    );

    let element = || sym("_element");
    g.define(
        "elements",
        choice![
            seq![any_text("dense sparse"), element().list_in("<", ">")],
            seq![
                "dense_resource",
                "<",
                choice![identifier(), sym("string")],
                ">"
            ],
        ],
    );
    g.define(
        "_element",
        choice![
            any_of("integer float boolean string"),
            element().list_in("(", ")"),
            element().list_in("[", "]"),
        ],
    );
    let values = seq![":", element().list1()].optional();
    let ty = sym("_type").field("element");
    g.define("dense_array", seq!["array", "<", ty, values, ">"]);
    let size = |field| choice![sym("integer"), "?"].field(field);
    let offset = seq![",", keyword("offset"), ":", size("offset")].optional();
    let strides = size("strides").list_in("[", "]");
    g.define("strided_layout", seq!["strided", "<", strides, offset, ">"]);
    let value = sym("_attribute").field("value").optional();
    g.define(
        "distinct",
        seq!["distinct", "[", sym("integer"), "]", "<", value, ">"],
    );
    g.define("boolean", any_text("true false"));
    g.define("unit", "unit".into());
}

fn affine(g: &mut Grammar) {
    let names = |field, open, close| identifier().field(field).list_in(open, close);
    let inputs = || {
        let symbols = names("symbols", "[", "]").optional();
        seq!["<", names("dimensions", "(", ")"), symbols]
    };
    let operand = || sym("_affine_expression");
    let results = operand().field("results").list_in("(", ")");
    g.define(
        "affine_map",
        seq!["affine_map", inputs(), "->", results, ">"],
    );
    let constraints = sym("affine_constraint").field("constraints");
    let constraints = constraints.list_in("(", ")");
    g.define(
        "affine_set",
        seq!["affine_set", inputs(), ":", constraints, ">"],
    );
    let (left, right) = (operand().field("left"), operand().field("right"));
    g.define(
        "affine_constraint",
        seq![left.clone(), any_text("> < ="), "=", right.clone()],
    );
    g.define(
        "_affine_expression",
        choice![
            identifier(),
            any_of("integer value affine_symbol affine_negation affine_binary"),
            seq!["(", operand(), ")"],
        ]
        .greedy(),
    );
    g.define(
        "affine_symbol",
        seq![sym("_word").alias("keyword"), "(", sym("value"), ")"],
    );
    g.define("affine_negation", seq!["-", operand()].left(3));
    let binary = |operators, precedence| {
        let operator = any_text(operators).field("operator");
        seq![left.clone(), operator, right.clone()].left(precedence)
    };
    g.define(
        "affine_binary",
        choice![binary("+ -", 1), binary("* floordiv ceildiv mod", 2)],
    );
}

fn locations(g: &mut Grammar) {
    let inner = || sym("_location");
    g.define("location", seq!["loc", "(", inner(), ")"]);
    g.define(
        "_location",
        choice![
            keyword("unknown"),
            attribute_alias(),
            any_of("dialect_attribute file_location name_location"),
            any_of("callsite_location fused_location"),
        ],
    );
    let number = |field| sym("integer").field(field);
    let end_line = number("end_line").optional();
    let end = seq![keyword("to"), end_line, ":", number("end_column")];
    let column = seq![":", number("column"), end.optional()].optional();
    g.define(
        "file_location",
        seq![sym("string").field("file"), ":", number("line"), column],
    );
    let child = seq!["(", inner().field("child"), ")"].optional();
    g.define("name_location", seq![sym("string").field("name"), child]);
    let (callee, caller) = (inner().field("callee"), inner().field("caller"));
    g.define(
        "callsite_location",
        seq![keyword("callsite"), "(", callee, keyword("at"), caller, ")"],
    );
    let metadata = seq!["<", sym("_attribute").field("metadata"), ">"].optional();
    g.define(
        "fused_location",
        seq![keyword("fused"), metadata, inner().list_in("[", "]")],
    );
}

fn tokens(g: &mut Grammar) {
    let suffix = r"([0-9]+|[a-zA-Z_$.\-][a-zA-Z0-9_$.\-]*)";
    let undotted = r"[a-zA-Z0-9_$\-]+";
    let dotted = r"[a-zA-Z0-9_$\-]*\.[a-zA-Z0-9_$.\-]*";
    let symbol = format!("@([a-zA-Z_][a-zA-Z0-9_$.]*|{STRING})");
    let floats = "bf16|tf32|f(16|32|64|80|128)|f[468]E[0-9]M[0-9][A-Z0-9]*";
    let patterns: [(_, &str); _] = [
        ("scalar_type", &format!("[su]?i[0-9]+|index|none|{floats}")),
        ("value", &format!("%{suffix}(#[0-9]+)?")),
        ("block_name", &format!(r"\^{suffix}")),
        ("symbol", &format!("{symbol}( *:: *{symbol})*")),
        ("_hash_name", &format!("#{undotted}")),
        ("_dotted_hash_name", &format!("#{dotted}")),
        ("_bang_name", &format!("!{undotted}")),
        ("_dotted_bang_name", &format!("!{dotted}")),
        ("string", STRING),
        ("integer", "-?([0-9]+|0x[0-9a-fA-F]+)"),
        ("float", r"-?[0-9]+\.[0-9]*([eE][+\-]?[0-9]+)?"),
        ("dimension", "[0-9]+|[?*]"),
        ("_word", "[a-zA-Z_][a-zA-Z0-9_$]*"),
        ("_prefix", r"[a-zA-Z_][a-zA-Z0-9_$]*\."),
        ("_line_break", r"\n"),
        ("comment", r"//[^\r\n]*"),
    ];
    for (name, regex) in patterns {
        g.define(name, pattern(regex));
    }
}
