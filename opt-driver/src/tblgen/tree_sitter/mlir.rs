//! The grammar of MLIR with some dialects: the core, a rule for each format, and the tolerant rule.

use std::collections::BTreeSet;

use toy_ir::decl::{DialectDecl, OpDecl, OpSyntax, is_bare_identifier};

use super::formats::{self, Translator};
use super::greedy::Compiler;
use super::rule::{Grammar, Rule, seq, sym};
use super::{Language, core, ops_of, tolerant};

pub(in crate::tblgen) fn language(dialects: &[&'static DialectDecl]) -> Language {
    let dialects = [&[toy_ir::builtin::dialect().decl()], dialects].concat();
    let mut grammar = Grammar::default();
    let mut ops = ops_of(&dialects);
    ops.retain(|op| is_bare_identifier(op.name) && matches!(op.syntax, OpSyntax::Format(_)));
    let prefixes = ops.iter().filter_map(|op| Some(split(op.name)?.0));
    core::define(&mut grammar, &prefixes.collect());
    tolerant::define_terms(&mut grammar);
    for (name, rule) in formats::helpers() {
        grammar.define(name, rule);
    }
    let guessed = define_ops(&mut grammar, &ops, &dialects);
    tolerant::define_ops(&mut grammar, guessed);
    Language {
        name: "mlir",
        grammar: grammar.to_json("mlir", None),
        highlights: include_str!("mlir.scm").into(),
    }
}

/// Returns the names of the ops whose syntax is partly a guess.
///
/// A guess may be wrong, and a name without its dialect may be another dialect's. So the parser also
/// tries the tolerant rule after those names.
fn define_ops(grammar: &mut Grammar, ops: &[&OpDecl], dialects: &[&DialectDecl]) -> Vec<Rule> {
    let all_ops = dialects.iter().flat_map(|dialect| dialect.ops);
    let defaults = BTreeSet::from_iter(all_ops.filter_map(|op| op.default_dialect));
    let (mut declared, mut short, mut guessed) = (Vec::new(), Vec::new(), Vec::new());
    let mut short_names = BTreeSet::new();
    let mut compiler = Compiler::new(grammar);
    for op in ops {
        let (OpSyntax::Format(format), Some((prefix, rest))) = (op.syntax, split(op.name)) else {
            continue;
        };
        let mut translator = Translator {
            op,
            dialects,
            has_guessed: false,
        };
        let parts = translator.elements(format.elements);
        let stem = stem(op.name);
        compiler.stem = format!("_{stem}_part");
        let syntax = compiler.compile(&parts);

        let grammar = &mut *compiler.grammar;
        let name = grammar.unused_name(&format!("_{stem}_name"));
        grammar.define(&name, seq![prefix, Rule::from(rest).immediate()]);
        let rule = |name: Rule| seq![name.alias("op_name"), syntax.clone()].greedy();
        let kind = grammar.unused_name(&format!("{stem}_op"));
        grammar.define(&kind, rule(sym(&name)));
        declared.push(sym(&kind));
        if translator.has_guessed {
            // The parser forks within the name, so that each reading finds its own tokens after it.
            let fork = grammar.unused_name(&format!("_{stem}_fork"));
            grammar.define(&fork, prefix.into());
            grammar.fork(&[&name, &fork]);
            guessed.push(seq![sym(&fork), Rule::from(rest).immediate()]);
        }
        let may_be_short = defaults.contains(prefix.trim_end_matches('.'));
        if may_be_short
            && is_bare_identifier(rest)
            && !rest.contains('.')
            && short_names.insert(rest)
        {
            let hidden = grammar.unused_name(&format!("_{stem}_short"));
            grammar.define(&hidden, rule(rest.into()));
            grammar.fork(&[&hidden, "_short_name"]);
            short.push(sym(&hidden).alias(&kind));
        }
    }
    grammar.define("_declared_op", Rule::Choice(declared));
    grammar.define("_short_op", Rule::Choice(short));
    let short_names = short_names.into_iter().map(Rule::from);
    grammar.define("_short_name", Rule::Choice(short_names.collect()));
    guessed
}

/// An op's name as two tokens, such as `arith.` and `addi`. The parser has an entry for each token
/// that can start an op in each state where one can end, so those tokens must be few.
fn split(name: &str) -> Option<(&str, &str)> {
    Some(name.split_at(name.find('.')? + 1)).filter(|(_, rest)| !rest.is_empty())
}

/// The op's name as tree-sitter allows a visible rule's to be.
fn stem(name: &str) -> String {
    let stem = name.replace(['.', '$'], "_");
    if stem.starts_with('_') {
        format!("op{stem}")
    } else {
        stem
    }
}
