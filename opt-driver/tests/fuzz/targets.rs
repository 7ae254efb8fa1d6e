//! What is fuzzed: each target's seeds, and the commands of one of its cases.

use fastrand::Rng;

use crate::batches::{self, UNREGISTERED};
use crate::corpus::{files, parts};
use crate::mutate::{bytewise, pick, roughly};
use crate::process::{Sandbox, Verdict};

pub(crate) struct Target {
    pub(crate) name: &'static str,
    pub(crate) corpus: fn(&Sandbox) -> Corpus,
    pub(crate) case: fn(&Sandbox, &Corpus, &mut Rng) -> Verdict,
    /// How many cases are a quick check.
    pub(crate) quick: u64,
}

pub(crate) struct Corpus {
    pub(crate) seeds: Vec<String>,
    /// What a case needs besides: passes, or IR to try a dialect on.
    pub(crate) aids: Vec<String>,
}

pub(crate) static TARGETS: [Target; 9] = [
    Target {
        name: "mlir",
        corpus: |_| Corpus::of(parts("mlir", "//")),
        case: batches::mlir,
        quick: 3,
    },
    Target {
        name: "passes",
        corpus: |sandbox| Corpus {
            seeds: parts("mlir", "//"),
            aids: list_passes(sandbox),
        },
        case: batches::passes,
        quick: 3,
    },
    Target {
        name: "bytecode",
        corpus: |_| Corpus::of(parts("mlir", "//")),
        case: bytecode,
        quick: 32,
    },
    Target {
        name: "format",
        corpus: |_| Corpus::of(parts("mlir", "//")),
        case: format,
        quick: 20,
    },
    Target {
        name: "tablegen",
        corpus: |_| Corpus::of(parts("td", "//")),
        case: tablegen,
        quick: 15,
    },
    Target {
        name: "dialect",
        corpus: dialects,
        case: dialect,
        quick: 15,
    },
    Target {
        name: "toy",
        corpus: |_| Corpus::of(parts("toy", "#")),
        case: toy,
        quick: 15,
    },
    Target {
        name: "pipeline",
        corpus: |sandbox| Corpus::of(list_passes(sandbox)),
        case: pipeline,
        quick: 15,
    },
    Target {
        name: "filecheck",
        corpus: checks,
        case: filecheck,
        quick: 150,
    },
];

impl Corpus {
    fn of(seeds: Vec<String>) -> Self {
        Self {
            seeds,
            aids: Vec::new(),
        }
    }

    fn mutant(&self, rng: &mut Rng) -> String {
        let (seed, donor) = (pick(rng, &self.seeds), pick(rng, &self.seeds));
        roughly(rng, seed, donor)
    }
}

/// Each pass as `name`, and as `name{option=default}` for each of its options.
fn list_passes(sandbox: &Sandbox) -> Vec<String> {
    assert!(
        matches!(sandbox.run("toy-opt", &["--list-passes"]), Ok(true)),
        "toy-opt does not run"
    );
    let listing = sandbox.read("stdout");
    let mut pass = "";
    let words = listing
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    let entries = words.map(|word| match word.strip_prefix("--") {
        Some(name) => {
            pass = name;
            name.to_owned()
        }
        None => format!("{pass}{{{word}}}"),
    });
    entries.collect()
}

fn dialects(_: &Sandbox) -> Corpus {
    let mut seeds = parts("td", "//");
    seeds.retain(|seed| seed.contains(": Dialect"));
    Corpus {
        seeds,
        aids: parts("mlir", "//"),
    }
}

/// Runs of up to eight directives.
fn checks(_: &Sandbox) -> Corpus {
    let mut seeds = Vec::new();
    for file in files(&["mlir", "td", "toy", "test"]) {
        let lines = file
            .lines()
            .filter_map(|line| Some(&line[line.find("CHECK")?..]));
        seeds.extend(
            lines
                .collect::<Vec<_>>()
                .chunks(8)
                .map(|run| run.join("\n") + "\n"),
        );
    }
    Corpus::of(seeds)
}

/// Writes a seed as bytecode, and reads it with a few bytes changed, several times.
fn bytecode(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    sandbox.write("in.mlir", pick(rng, &corpus.seeds));
    let mut accepted = false;
    if sandbox.run("toy-opt", &[UNREGISTERED, "--emit-bytecode", "in.mlir"])? {
        let whole = sandbox.read_bytes("stdout");
        for _ in 0..16 {
            sandbox.write("in.mlirbc", bytewise(rng, &whole));
            let flag = pick(
                rng,
                &[
                    "--mlir-print-debuginfo",
                    "--canonicalize",
                    "--emit-bytecode",
                ],
            );
            accepted |= sandbox.run("toy-opt", &[UNREGISTERED, flag, "in.mlirbc"])?;
        }
    }
    Ok(accepted)
}

/// Strews comments and line breaks over a seed. If it is valid, it is formatted once and for all.
fn format(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    let gaps = [" // a\n", "\n// b\n", "\n\n", "\n\n// c\n\n"];
    let seed = pick(rng, &corpus.seeds);
    let strew = |word| [word, *gaps.get(rng.usize(..40)).unwrap_or(&" ")].concat();
    let text: String = seed.split(' ').map(strew).collect();
    sandbox.write("in.mlir", text);
    if !sandbox.run("toy-opt", &[UNREGISTERED, "in.mlir"])? {
        return Ok(false);
    }
    if sandbox.run("toy-opt", &["--format", "in.mlir", "-o", "out.mlir"])?
        && sandbox.run("toy-opt", &["--format", "--check", "out.mlir"])?
    {
        return Ok(true);
    }
    Err(sandbox.fault("a valid file was not formatted for good".into()))
}

fn tablegen(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    sandbox.write("in.td", corpus.mutant(rng));
    let action = pick(
        rng,
        &[
            "--print-records",
            "--dump-json",
            "--gen-rust",
            "--gen-dialect-doc",
            "--gen-pass-doc",
        ],
    );
    sandbox.run("toy-tblgen", &[action, "in.td"])
}

/// Loads a dialect, and tries it on IR that names it.
fn dialect(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    let seed = pick(rng, &corpus.seeds);
    let name = seed
        .split("let name = \"")
        .nth(1)
        .and_then(|rest| rest.split('"').next());
    let prefix = format!("{}.", name.unwrap_or_default());
    let users: Vec<_> = corpus
        .aids
        .iter()
        .filter(|ir| ir.contains(&prefix))
        .collect();
    let ir = rng.choice(users).map_or("", String::as_str);
    if ir.is_empty() || rng.u8(..4) > 0 {
        sandbox.write("in.td", roughly(rng, seed, seed));
        sandbox.write("in.mlir", ir);
    } else {
        sandbox.write("in.td", seed);
        sandbox.write("in.mlir", roughly(rng, ir, ir));
    }
    sandbox.run(
        "toy-opt",
        &[
            "--load-dialect=in.td",
            UNREGISTERED,
            "--canonicalize",
            "in.mlir",
        ],
    )
}

fn toy(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    sandbox.write("in.toy", corpus.mutant(rng));
    let stage = pick(rng, &["ast", "mlir", "mlir-affine", "c", "llvm", "llvm"]);
    let mut arguments = vec!["in.toy", "--emit", stage];
    arguments.extend(rng.bool().then_some("--opt"));
    sandbox.run("toyc", &arguments)
}

fn pipeline(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    const IR: &str = "func.func @f(%m: memref<64xf32>, %x: f32) {
      affine.for %i = 0 to 64 { affine.store %x, %m[%i] : memref<64xf32> }
      call @f(%m, %x) : (memref<64xf32>, f32) -> ()
      return
    }";
    let [a, b, c] = [(); 3].map(|()| pick(rng, &corpus.seeds));
    let shapes = [
        a.clone(),
        format!("{a},{b}"),
        format!("builtin.module({a},func.func({b}),any({c}))"),
    ];
    let shape = pick(rng, &shapes);
    let text = roughly(rng, shape, c);
    // The system limits the length of an argument.
    let text = &text[..text.floor_char_boundary(100_000)];
    sandbox.write("in.mlir", IR);
    sandbox.run("toy-opt", &[&format!("--pass-pipeline={text}"), "in.mlir"])
}

fn filecheck(sandbox: &Sandbox, corpus: &Corpus, rng: &mut Rng) -> Verdict {
    let (seed, donor) = (pick(rng, &corpus.seeds), pick(rng, &corpus.seeds));
    sandbox.write("checks", roughly(rng, seed, donor));
    let patterns = seed
        .lines()
        .filter_map(|line| Some(line.split_once(':')?.1));
    sandbox.write("input", patterns.collect::<Vec<_>>().join("\n"));
    let flag = pick(
        rng,
        &[
            "-v",
            "--match-full-lines",
            "--strict-whitespace",
            "--ignore-case",
            "--enable-var-scope",
            "--dump-input=always",
        ],
    );
    sandbox.run("toy-filecheck", &["checks", "--input-file=input", flag])
}
