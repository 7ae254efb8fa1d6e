//! The grammar of the Toy language, with the operators and builtins that ops declare.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use toy_ir::decl::{Annotation, DialectDecl};

use super::rule::{Grammar, Rule, any_of, choice, pattern, seq, sym};
use super::{Language, ops_of};

pub(in crate::tblgen) fn language(dialects: &[&'static DialectDecl]) -> Language {
    let ops = ops_of(dialects);
    let spellings = |class| {
        let annotations = ops.iter().flat_map(|op| op.annotations);
        annotations.filter(move |annotation| annotation.class == class)
    };
    let [operators, prefixes] = ["Infix", "Prefix"].map(|class| {
        let operator = |it: &Annotation| {
            Some((
                text(it, "symbol")?,
                it.integers.iter().find(|entry| entry.0 == "precedence")?.1,
            ))
        };
        BTreeMap::from_iter(spellings(class).filter_map(operator))
    });
    let builtins = BTreeSet::from_iter(spellings("Builtin").filter_map(|it| text(it, "name")));

    let mut grammar = Grammar::default();
    statements(&mut grammar);
    expressions(&mut grammar, &operators, &prefixes);
    let mut highlights = include_str!("toy.scm").to_owned();
    if !operators.is_empty() {
        highlights += "(binary_expression operator: _ @operator)\n";
    }
    if !prefixes.is_empty() {
        highlights += "(unary_expression operator: _ @operator)\n";
    }
    if !builtins.is_empty() {
        let names = String::from_iter(builtins.iter().map(|name| format!(" {}", json!(name))));
        highlights += &format!(
            "((call function: (identifier) @function.builtin)\n  (#any-of? @function.builtin{names}))\n"
        );
    }
    Language {
        name: "toy",
        grammar: grammar.to_json("toy", Some("identifier")),
        highlights,
    }
}

fn text(annotation: &Annotation, field: &str) -> Option<&'static str> {
    let entry = annotation.strings.iter().find(|entry| entry.0 == field)?;
    Some(entry.1).filter(|text| !text.is_empty())
}

fn name(field: &str) -> Rule {
    sym("identifier").field(field)
}

fn statements(g: &mut Grammar) {
    let item = choice![any_of("function_definition struct_definition"), ";"];
    g.define("source_file", item.repeat());
    let ty = || sym("identifier").alias("type_name").field("type");
    let braced = |item: Rule| seq!["{", seq![item.optional(), ";"].repeat(), "}"];
    let parameters = sym("parameter").field("parameters").list_in("(", ")");
    g.define(
        "function_definition",
        seq!["def", name("name"), parameters, sym("block").field("body")],
    );
    g.define("parameter", seq![ty().optional(), name("name")]);
    let struct_name = sym("identifier").alias("type_name").field("name");
    let fields = braced(sym("field_declaration").field("fields"));
    g.define("struct_definition", seq!["struct", struct_name, fields]);
    let shape = sym("shape").field("shape").optional();
    let declared = choice![seq!["var", name("name"), shape], seq![ty(), name("name")]];
    g.define("field_declaration", declared.clone());
    g.define(
        "block",
        braced(any_of("variable_declaration return_statement _expression")),
    );
    let value = || sym("_expression").field("value");
    g.define("variable_declaration", seq![declared, "=", value()]);
    g.define("shape", sym("number").list_in("<", ">"));
    g.define("return_statement", seq!["return", value().optional()]);
}

fn expressions(g: &mut Grammar, operators: &BTreeMap<&str, i64>, prefixes: &BTreeMap<&str, i64>) {
    let operand = || sym("_expression");
    let mut kinds = vec![any_of(
        "identifier call field_access parenthesized struct_literal _tensor",
    )];
    // Declared precedences are wider than tree-sitter's, so they are ranked.
    let levels = BTreeSet::from_iter(operators.values().chain(prefixes.values()));
    let (mut binary, mut unary) = (Vec::new(), Vec::new());
    for (rank, level) in (1..).zip(levels) {
        for (&symbol, _) in operators.iter().filter(|operator| operator.1 == level) {
            let (left, right) = (operand().field("left"), operand().field("right"));
            binary.push(seq![left, Rule::from(symbol).field("operator"), right].left(rank));
        }
        for (&symbol, _) in prefixes.iter().filter(|operator| operator.1 == level) {
            unary.push(
                seq![
                    Rule::from(symbol).field("operator"),
                    operand().field("operand")
                ]
                .left(rank),
            );
        }
    }
    for (name, forms) in [("binary_expression", binary), ("unary_expression", unary)] {
        if !forms.is_empty() {
            g.define(name, Rule::Choice(forms));
            kinds.push(sym(name));
        }
    }
    g.define("_expression", Rule::Choice(kinds));
    let arguments = operand().field("arguments").list_in("(", ")");
    g.define("call", seq![name("function"), arguments]);
    g.define(
        "field_access",
        seq![operand().field("struct"), ".", name("field")].left(i32::MAX),
    );
    g.define("parenthesized", seq!["(", operand(), ")"]);
    g.define("struct_literal", operand().list_in("{", "}"));
    g.define("_tensor", any_of("number negative_number tensor_literal"));
    g.define("negative_number", seq!["-", sym("number")].left(i32::MAX));
    g.define("tensor_literal", sym("_tensor").list_in("[", "]"));
    g.define(
        "number",
        pattern(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+\-]?[0-9]+)?"),
    );
    g.define("identifier", pattern("[a-zA-Z_][a-zA-Z0-9_]*"));
    g.define("comment", pattern(r"#[^\r\n]*"));
}
