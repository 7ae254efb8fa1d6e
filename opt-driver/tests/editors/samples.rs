//! Compares tree-sitter's trees with what our own parsers make of the same texts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use toy_ir::decl::OpSyntax;
use toy_ir::text::{Mentioned, ParseOptions, parse_with_mentions};
use toy_ir::{Context, Ir, STACK_SIZE, Source};

use crate::cli::{Parser, Sample, Tree};
use crate::{Outcome, files, root};

pub(crate) fn context() -> Context {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    context.allow_unregistered(true);
    context
}

/// Every valid part of a file has no error, and the ops that our parser finds in it.
pub(crate) fn mlir_files(parser: &Parser) -> Outcome {
    let faults = faults(parser, "files", &valid_mlir()?)?;
    assert!(faults.is_empty(), "{faults:#?}");
    Ok(())
}

/// Every valid part of a file has no error.
pub(crate) fn files_parse(parser: &Parser) -> Outcome {
    all_parse(parser, &valid_mlir()?)
}

pub(crate) fn toy_files(parser: &Parser) -> Outcome {
    let mut samples = repository_parts("toy")?;
    with_context(|context| {
        samples.retain(|sample| toy_frontend::Program::parse(context, &source(sample)).is_ok());
    });
    all_parse(parser, &samples)
}

/// At least 99% of the `expect` fields in a file of JSON lines are as for [`mlir_files`].
pub(crate) fn recorded(parser: &Parser, path: &Path) -> Outcome {
    let mut samples = Vec::new();
    for line in fs::read_to_string(path)?.lines() {
        let case: serde_json::Value = serde_json::from_str(line)?;
        let text = case["expect"].as_str().ok_or("a case has no 'expect'")?;
        samples.push(Sample::new(case["name"].to_string(), text));
    }
    let faults = faults(parser, "recorded", &samples)?;
    let (good, all) = (samples.len() - faults.len(), samples.len());
    println!("{good} of {all} recorded outputs parse; faults: {faults:#?}");
    assert!(good > 0 && good * 100 >= all * 99);
    Ok(())
}

fn all_parse(parser: &Parser, samples: &[Sample]) -> Outcome {
    assert!(!samples.is_empty());
    let trees = parser.parse("files", samples)?;
    let failed = samples.iter().zip(trees).filter(|(_, tree)| tree.has_error);
    let failed = Vec::from_iter(failed.map(|(sample, _)| &sample.name));
    assert!(failed.is_empty(), "errors in {failed:#?}");
    Ok(())
}

fn source(sample: &Sample) -> Source {
    Source::new(&sample.name, sample.text.clone())
}

/// Runs `job` on a stack that is large enough for our parsers.
fn with_context<T: Send>(job: impl FnOnce(&Context) -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
        let thread = thread.spawn_scoped(scope, || job(&context()));
        thread.unwrap().join().unwrap()
    })
}

/// The files of `test/` and `examples/`, cut as `--split-input-file` does.
fn repository_parts(extension: &str) -> Outcome<Vec<Sample>> {
    let mut samples = Vec::new();
    for file in ["test", "examples"]
        .iter()
        .flat_map(|it| files(&root().join(it)))
    {
        if file.extension().is_some_and(|it| it == extension) {
            for part in Source::read(&file)?.split("// -----") {
                let name = format!("{}:{}", part.name(), part.first_line());
                samples.push(Sample::new(name, part.bytes()));
            }
        }
    }
    Ok(samples)
}

/// The parts that our parser accepts, or stops in only for want of a dialect.
fn valid_mlir() -> Outcome<Vec<Sample>> {
    let mut samples = repository_parts("mlir")?;
    with_context(|context| {
        samples.retain(|sample| {
            let (mut ir, options) = (Ir::new(context), ParseOptions::default());
            let expects_error = String::from_utf8_lossy(&sample.text).contains("expected-error");
            match toy_ir::text::parse_source(&mut ir, &source(sample), &options) {
                Ok(_) => true,
                Err(error) => error.message().starts_with("Dialect `") && !expects_error,
            }
        });
    });
    assert!(!samples.is_empty());
    Ok(samples)
}

/// One for each sample that has any.
fn faults(parser: &Parser, group: &str, samples: &[Sample]) -> Outcome<Vec<String>> {
    let trees = parser.parse(group, samples)?;
    Ok(with_context(|context| {
        let named = |(sample, tree): (&Sample, &Tree)| {
            fault(context, sample, tree).map(|fault| format!("{}: {fault}", sample.name))
        };
        samples.iter().zip(&trees).filter_map(named).collect()
    }))
}

fn fault(context: &Context, sample: &Sample, tree: &Tree) -> Option<String> {
    if tree.has_error {
        return Some("has an ERROR or MISSING node".into());
    }
    let (mut ir, source) = (Ir::new(context), source(sample));
    let (module, mentions) = parse_with_mentions(&mut ir, &source, &ParseOptions::default());
    let mut expected = BTreeMap::new();
    for (mentioned, range) in mentions {
        let Mentioned::OpName(kind) = mentioned else {
            continue;
        };
        let (before, written) = (&source.bytes()[..range.start], &source.bytes()[range]);
        let lines = || before.rsplit(|&byte| byte == b'\n');
        let start = (lines().count() - 1, lines().next()?.len());
        // A tolerant op takes in the rest of its line, up to a name with a dialect.
        let is_plain = written.starts_with(b"\"") || !written.contains(&b'.');
        let shares_line = || {
            tree.ops
                .range(..start)
                .any(|op| op.1 == "custom_op" && op.0.0 == start.0)
        };
        if is_plain && !tree.ops.contains_key(&start) && shares_line() {
            continue;
        }
        let own = format!("{}_op", kind.name().replace('.', "_"));
        let kind = match kind.decl().syntax {
            _ if written.starts_with(b"\"") => "generic_op".into(),
            // Which dialect a short name belongs to depends on the op around it.
            _ if !written.contains(&b'.') => String::new(),
            OpSyntax::Format(_) => own,
            _ => "custom_op".into(),
        };
        expected.insert(start, kind);
    }
    for (start, kind) in &expected {
        let found = tree.ops.get(start);
        if !found.is_some_and(|found| kind.is_empty() || found == kind) {
            return Some(format!(
                "at {start:?}, expected an op {kind} but found {found:?}"
            ));
        }
    }
    let mut extra = tree.ops.iter().filter(|op| !expected.contains_key(op.0));
    let extra = extra.next().filter(|_| module.is_ok());
    extra.map(|(start, kind)| format!("at {start:?}, expected no op but found {kind}"))
}
