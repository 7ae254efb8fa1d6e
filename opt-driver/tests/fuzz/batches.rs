//! The targets that read MLIR. Starting a process costs more than reading a small input, so a case
//! is a batch of inputs for `--split-input-file`.

use fastrand::Rng;

use crate::mutate::{gently, pick, roughly};
use crate::process::{Fault, Sandbox, Verdict};
use crate::targets::Corpus;

pub(crate) const UNREGISTERED: &str = "--allow-unregistered-dialect";
const GENERIC: &str = "--mlir-print-op-generic";
const MARKER: &str = "\n// -----\n";
const BATCH: usize = 64;
/// The translator takes one input at a time, so it sees only this many of a batch.
const TRANSLATED: usize = 8;

pub(crate) fn mlir(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    let mut seeds = sample(corpus, rng);
    // The generic form lets malformed ops past the parsers, to the verifiers.
    let generic = narrowing(&seeds[..BATCH / 2], |parts| opt(sandbox, parts, GENERIC))?;
    seeds.splice(..generic.len(), generic);
    let mutate = |seed: &String| {
        let donor = pick(rng, &seeds);
        roughly(rng, seed, donor)
    };
    let mutants: Vec<_> = seeds.iter().map(mutate).collect();
    let flag = pick(
        rng,
        &[
            GENERIC,
            "--mlir-print-debuginfo",
            "--mlir-print-local-scope",
        ],
    );
    Ok(!transform(sandbox, &mutants, flag)?.is_empty())
}

pub(crate) fn passes(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    let mut parts = sample(corpus, rng);
    for _ in 0..2 {
        let mutants: Vec<_> = parts.iter().map(|part| gently(rng, part)).collect();
        let valid = transform(sandbox, &mutants, "--mlir-print-local-scope")?;
        parts.truncate(BATCH.saturating_sub(valid.len()));
        parts.splice(..0, valid);
    }
    let mut chosen: Vec<_> = (0..3).map(|_| pick(rng, &corpus.aids).as_str()).collect();
    chosen.insert(rng.usize(..3), "canonicalize");
    let endings = [
        ("lower-to-llvm", "--mlir-to-llvmir"),
        ("lower-to-emitc", "--mlir-to-cpp"),
    ];
    let (lowering, translation) = *pick(rng, &endings);
    for pass in chosen.into_iter().chain([lowering]) {
        let results = transform(sandbox, &parts, &format!("--pass-pipeline={pass}"))?;
        if !results.is_empty() {
            parts = results;
        }
    }
    let mut accepted = false;
    for part in parts.iter().take(TRANSLATED) {
        sandbox.reset();
        sandbox.write("in.mlir", part);
        accepted |= sandbox.run("toy-translate", &[UNREGISTERED, translation, "in.mlir"])?;
    }
    Ok(accepted)
}

fn sample(corpus: &Corpus, rng: &mut Rng) -> Vec<String> {
    (0..BATCH)
        .map(|_| pick(rng, &corpus.seeds).clone())
        .collect()
}

/// The output for those `parts` that `toy-opt` accepts.
fn opt(sandbox: &Sandbox, parts: &[String], flag: &str) -> Result<Vec<String>, Fault> {
    sandbox.reset();
    sandbox.write("in.mlir", parts.join(MARKER));
    let flags = [
        UNREGISTERED,
        "--split-input-file",
        "--verify-each=false",
        flag,
        "in.mlir",
    ];
    sandbox.run("toy-opt", &flags)?;
    let output = sandbox.read("stdout");
    let results = output
        .split(&MARKER[1..])
        .filter(|part| !part.trim().is_empty());
    // A marker that is left stands in a string, where it would split the next input.
    let escaped = |part: &str| part.replace("// -----", r"// \2D----");
    Ok(results.map(escaped).collect())
}

/// As [`opt`], and the output must read back and verify.
fn transform(sandbox: &Sandbox, parts: &[String], flag: &str) -> Result<Vec<String>, Fault> {
    narrowing(parts, |parts| {
        let results = opt(sandbox, parts, flag)?;
        sandbox.write("out.mlir", results.join(MARKER));
        if sandbox.run("toy-opt", &[UNREGISTERED, "--split-input-file", "out.mlir"])? {
            return Ok(results);
        }
        if flag.contains("-to-") && only_affine_ops_object(&sandbox.read("stderr")) {
            return opt(sandbox, &results, "--mlir-print-local-scope");
        }
        let flag = flag.split('{').next().unwrap();
        Err(sandbox.fault(format!("the output of {flag} does not read back")))
    })
}

/// As in MLIR, a conversion that runs before `lower-affine` takes from the affine ops the scope,
/// constants and single blocks that they need, and the verifier then stops the pipeline.
fn only_affine_ops_object(stderr: &str) -> bool {
    let mut errors = stderr
        .lines()
        .filter_map(|line| line.split_once(": error: "));
    errors.all(|(_, message)| message.starts_with("'affine."))
}

/// Runs `step`. After a fault it halves the batch, to leave the sandbox with the input to blame.
fn narrowing<T>(
    parts: &[String],
    step: impl Fn(&[String]) -> Result<T, Fault> + Copy,
) -> Result<T, Fault> {
    let result = step(parts);
    if result.is_ok() || parts.len() < 2 {
        return result;
    }
    let (first, second) = parts.split_at(parts.len() / 2);
    narrowing(first, step)?;
    narrowing(second, step)?;
    step(parts)
}
