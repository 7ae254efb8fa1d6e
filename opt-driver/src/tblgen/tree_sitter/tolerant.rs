//! Rules for text whose syntax no declaration gives: any terms, in balanced brackets.
//!
//! Such an op ends with its line, unless that ends in an operator or the next line cannot well be an
//! op. The parser follows both readings of a line break, and the costs here choose between them.

use super::core::{attribute_alias, identifier, type_alias};
use super::rule::{Grammar, Rule, any_of, any_text, choice, keyword, pattern, seq, sym};

/// A declared name whose text does not follow the format, as far as the grammar knows that.
const DECLARED_NAME: i32 = 1;
/// A line such as `else {` or `outs(%x)`, as a part of the op before it.
const CLAUSE_LINE: i32 = 2;
/// An undeclared word as the name of an op.
pub(super) const BARE_NAME: i32 = 3;
/// A line that starts as an op or an alias would, as a part of the op before it.
const DOUBTFUL_LINE: i32 = 4;

/// The terms, which also stand for the unknown parts of a format.
pub(super) fn define_terms(grammar: &mut Grammar) {
    terms(grammar);
    parameters(grammar);
}

fn word() -> Rule {
    sym("_word").alias("keyword")
}

/// `guessed` are the names of the ops with a rule that may not cover all their syntax.
pub(super) fn define_ops(g: &mut Grammar, guessed: Vec<Rule>) {
    let name = |rule| sym(rule).alias("op_name");
    let rest = || any_of("_term _operation_on_term _continuation").repeat();
    // No op starts with `=` or `,`, which is how `{a = 1}` is known to be no region.
    let start = || choice![sym("_term"), seq![any_text(": ->"), sym("_term")]];
    let syntax = || seq![choice![start(), sym("_continuation")], rest()].optional();
    let mut dotted = vec![name("_dotted_word")];
    if !guessed.is_empty() {
        g.define("_guessed_name", Rule::Choice(guessed));
        dotted.push(name("_guessed_name").cost(DECLARED_NAME));
    }
    g.define("custom_op", seq![Rule::Choice(dotted), syntax()]);
    // The op's own rule shares the token after a short name, and could not take a line break.
    g.define(
        "_undotted_custom_op",
        choice![
            seq![name("_short_name"), start(), rest()].cost(DECLARED_NAME),
            seq![name("_word"), syntax()].cost(BARE_NAME),
        ],
    );
    g.fork(&["custom_op"]);
    g.fork(&["_undotted_custom_op"]);

    let clause = choice![any_of("_group _braces"), seq!["=", sym("_term")]];
    let after_break = choice![
        any_of("_operation_on_term _group _braces symbol integer float location"),
        seq![choice![word(), keyword("attributes")], clause].cost(CLAUSE_LINE),
        sym("_op_like_term").cost(DOUBTFUL_LINE),
    ];
    g.define("_continuation", seq![sym("_line_break"), after_break]);
}

fn terms(g: &mut Grammar) {
    g.define("_operator", any_text(", = : -> + - | /"));
    g.define(
        "_operation_on_term",
        seq![sym("_operator").repeat1(), sym("_term")],
    );
    g.define("_term", any_of("_plain_term _braces"));
    // `{}` and `{a.b}` are regions, except after `attributes` or within brackets. Without a
    // field, tree-sitter would optimize a rule of one symbol away, and its cost with it.
    let region = || sym("region").field("regions");
    let dictionary = || sym("dictionary").field("attributes");
    // In `{ arith.addf } ins(...)` an op is only named. Nothing but the word after the braces tells
    // that from a region, so all of it is one token.
    let named = r"\{[ \t]*[a-zA-Z_][a-zA-Z0-9_$.]*[ \t]*(\{[^{}\n]*\}[ \t]*)?\}\s*ins";
    g.define("_named_op", pattern(named));
    let named = sym("_named_op").alias("keyword");
    g.define("_braces", choice![region(), dictionary().cost(1), named]);
    g.define(
        "_plain_term",
        choice![
            any_of("_op_like_term _group parameters block_name symbol integer float elements"),
            any_of("_builtin_type _keyword_attribute"),
            sym("_reserved_word").alias("keyword"),
            word(),
            seq![keyword("attributes"), dictionary()],
            any_text("* ? ..."),
        ],
    );
    g.define(
        "_op_like_term",
        choice![
            any_of("value string dialect_attribute dialect_type"),
            attribute_alias(),
            type_alias()
        ],
    );
    // Without their brackets, these are words like any other.
    let reserved = "affine_map affine_set array attributes complex dense dense_resource distinct \
                    loc memref sparse strided tensor tuple vector";
    g.define("_reserved_word", any_text(reserved).left(-1));
    let inside = choice![
        any_of("_plain_term _operator dictionary"),
        region().cost(1),
        sym("_dotted_word").alias("identifier"),
        ">",
    ];
    let inside = || inside.clone().repeat();
    g.define(
        "_group",
        choice![seq!["(", inside(), ")"], seq!["[", inside(), "]"]],
    );
}

/// What stands between the angle brackets of a dialect's type or attribute.
fn parameters(g: &mut Grammar) {
    let inside = || sym("_parameter").repeat();
    g.define("parameters", seq!["<", inside(), ">"]);
    g.define(
        "_attached_parameters",
        seq![Rule::from("<").immediate(), inside(), ">"],
    );
    g.define(
        "_parameter",
        choice![
            any_of("_op_like_term parameters scalar_type symbol integer float boolean"),
            identifier(),
            sym("_sizes").alias("shape"),
            seq!["(", inside(), ")"],
            seq!["[", inside(), "]"],
            seq!["{", inside(), "}"],
            any_text(", = : ->"),
            sym("_other_character"),
        ],
    );
    g.define("_sizes", pattern("(([0-9]+|[?*])x)+"));
    g.define("_other_character", pattern(r#"[^\s"<>()\[\]{}]"#));
}
