//! A seeded mutation fuzzer that drives the tools as processes. `CONTRIBUTING.md` lists its settings.
//! It never runs the programs that it makes.

mod batches;
mod corpus;
mod mutate;
mod process;
mod targets;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use fastrand::Rng;
use libtest_mimic::{Arguments, Failed, Trial};

use process::{Fault, Sandbox};
use targets::{TARGETS, Target};

fn main() {
    let trials = TARGETS.iter().filter(|_| cfg!(unix));
    let trials = trials.map(|target| Trial::test(target.name, || fuzz(target)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit()
}

/// Goes on after a fault, and keeps the first case of each kind.
fn fuzz(target: &Target) -> Result<(), Failed> {
    let seconds = number("FUZZ_SECONDS")?;
    let cases = number("FUZZ_CASES")?.unwrap_or(seconds.map_or(target.quick, |_| u64::MAX));
    let first = number("FUZZ_SEED")?.unwrap_or(0);
    let own_tools = Path::new(env!("CARGO_BIN_EXE_toy-opt")).with_file_name("");
    let tools = env::var_os("FUZZ_TOOLS").map_or(own_tools, PathBuf::from);
    let sandbox = Sandbox::new(corpus::root().join(tools))?;
    let corpus = (target.corpus)(&sandbox);

    let start = Instant::now();
    let limit = seconds.map_or(Duration::MAX, Duration::from_secs);
    let (mut ran, mut accepted) = (0, 0);
    let mut faults = BTreeMap::new();
    while ran < cases && start.elapsed() < limit {
        let seed = first.wrapping_add(ran);
        ran += 1;
        sandbox.reset();
        match (target.case)(&sandbox, &corpus, &mut Rng::with_seed(seed)) {
            Ok(was_accepted) => accepted += u64::from(was_accepted),
            Err(fault) => {
                let kind = faults.entry(fault.kind());
                kind.or_insert_with(|| save(&sandbox, &format!("{}-{seed}", target.name), &fault));
            }
        }
    }
    let (name, elapsed) = (target.name, start.elapsed());
    println!("{name}: {ran} cases in {elapsed:.1?}, {accepted} accepted");
    if !faults.is_empty() {
        return Err(faults.into_values().collect::<String>().into());
    }
    if accepted == 0 {
        return Err("no case was accepted, so nothing past the first error was tried".into());
    }
    Ok(())
}

/// Keeps the case's files and commands, and describes the fault.
fn save(sandbox: &Sandbox, name: &str, fault: &Fault) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("fuzz")
        .join(name);
    fs::create_dir_all(&folder).unwrap();
    sandbox.copy_to(&folder);
    let mut report = format!("\n{}\n", folder.display());
    writeln!(report, "  {}\n  {}", fault.what, fault.detail).unwrap();
    report
}

fn number(variable: &str) -> Result<Option<u64>, String> {
    let text = env::var(variable).ok();
    let parsed = text.map(|text| text.parse()).transpose();
    parsed.map_err(|error| format!("{variable}: {error}"))
}
