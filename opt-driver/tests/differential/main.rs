//! The differential test: no pipeline and no backend may change what a random program prints.
//!
//! `docs/optimizer.md` lists the environment variables that steer it.

mod hazard;
mod kernels;
mod pipeline;
mod program;
mod route;
mod tensors;

use fastrand::Rng;
use hazard::Hazard;
use libtest_mimic::{Arguments, Failed, Trial};
use program::Profile;
use route::{Backend, Route};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// Programs share a module and a pipeline, since a process costs more than a program.
const PROGRAMS_PER_MODULE: u64 = 4;

fn main() -> ExitCode {
    let has_gcc = Command::new("gcc").arg("--version").output().is_ok();
    let mlir = env::var_os("DIFFERENTIAL_LLVM").map(PathBuf::from);
    let has_mlir = mlir.is_some();
    let tensors_mlir = mlir.clone();
    let trials = vec![
        Trial::test("pipelines", || compare("pipelines", Backend::Jit, 0..40)),
        Trial::test("hazards", hazards),
        Trial::test("kernels", kernels),
        Trial::test("tensors", || {
            tensors("tensors", Backend::CheckedHeap, 0..48)
        }),
        Trial::test("gcc-tensors", || tensors("gcc-tensors", Backend::Gcc, 0..8))
            .with_ignored_flag(!has_gcc),
        Trial::test("mlir-tensors", move || {
            let root = tensors_mlir.ok_or("DIFFERENTIAL_LLVM is not set")?;
            tensors(
                "mlir-tensors",
                Backend::Mlir(&root, pipeline::MLIR_TENSOR_PASSES),
                0..24,
            )
        })
        .with_ignored_flag(!has_mlir),
        Trial::test("gcc", || compare("gcc", Backend::Gcc, 0..8)).with_ignored_flag(!has_gcc),
        Trial::test("object", || compare("object", Backend::Object, 0..8))
            .with_ignored_flag(!has_gcc),
        Trial::test("mlir-runner", move || {
            let root = mlir.ok_or("DIFFERENTIAL_LLVM is not set")?;
            compare("mlir-runner", Backend::Mlir(&root, &[]), 0..40)
        })
        .with_ignored_flag(!has_mlir),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn seeds(default: Range<u64>) -> Result<Range<u64>, Failed> {
    let Ok(text) = env::var("DIFFERENTIAL_SEEDS") else {
        return Ok(default);
    };
    let (start, end) = text
        .split_once("..")
        .ok_or("DIFFERENTIAL_SEEDS must look like 0..1000")?;
    Ok(start.parse()?..end.parse()?)
}

fn tools() -> Result<PathBuf, Failed> {
    match env::var_os("DIFFERENTIAL_TOOLS") {
        Some(folder) => Ok(fs::canonicalize(folder)?),
        None => Ok(Path::new(env!("CARGO_BIN_EXE_toy-opt")).with_file_name("")),
    }
}

/// Compares `backend` with the JIT's run of the unoptimized programs.
fn compare(name: &str, backend: Backend, default_seeds: Range<u64>) -> Result<(), Failed> {
    let (tools, seeds) = (tools()?, seeds(default_seeds)?);
    let case = |first: u64| {
        let mut random = Rng::with_seed(!first);
        let mut passes = pipeline::optimizations(&mut random);
        let mut module: fn(&[u64]) -> String = |seeds| program::module(seeds, Profile::Full);
        match backend {
            Backend::Jit | Backend::Tasks | Backend::CheckedHeap | Backend::Object => {
                passes.extend(pipeline::lowerings(&mut random))
            }
            Backend::Gcc => {
                passes.truncate(random.usize(..4));
                module = |seeds| program::module(seeds, Profile::Static);
            }
            Backend::Mlir(..) => {
                passes.clear();
                module = |seeds| program::module(seeds, Profile::Portable);
            }
        }
        Case {
            tools: &tools,
            seeds: (first..seeds.end.min(first + PROGRAMS_PER_MODULE)).collect(),
            module,
            oracle: None,
            passes,
            backend,
        }
    };
    let firsts = seeds.clone().step_by(PROGRAMS_PER_MODULE as usize);
    check_all(name, firsts.map(case))
}

/// A hazard may end the program, so each has a module of its own.
fn hazards() -> Result<(), Failed> {
    let tools = tools()?;
    let case = |seed: u64| {
        let (mut random, hazard) = (Rng::with_seed(!seed), Hazard::new(seed));
        let mut passes = [hazard.passes, pipeline::optimizations(&mut random)].concat();
        if random.u32(..4) == 0 {
            random.shuffle(&mut passes);
        }
        let backend = if hazard.has_tasks {
            Backend::Tasks
        } else {
            passes.extend(pipeline::lowerings(&mut random));
            Backend::Jit
        };
        Case {
            tools: &tools,
            seeds: vec![seed],
            module: |seeds| Hazard::new(seeds[0]).module(),
            oracle: None,
            passes,
            backend,
        }
    };
    check_all("hazards", seeds(0..hazard::QUICK_SEEDS)?.map(case))
}

/// Compares loop nests, after the passes that make them fast, with the untouched ones.
fn kernels() -> Result<(), Failed> {
    let (tools, seeds) = (tools()?, seeds(0..48)?);
    let case = |first: u64| Case {
        tools: &tools,
        seeds: (first..seeds.end.min(first + PROGRAMS_PER_MODULE)).collect(),
        module: kernels::module,
        oracle: None,
        passes: pipeline::loop_optimizations(&mut Rng::with_seed(!first)),
        backend: Backend::Jit,
    };
    let firsts = seeds.clone().step_by(PROGRAMS_PER_MODULE as usize);
    check_all("kernels", firsts.map(case))
}

/// Compares what programs on tensors and vectors print with what their generator has computed.
fn tensors(name: &str, backend: Backend, default_seeds: Range<u64>) -> Result<(), Failed> {
    use tensors::{Profile::*, check, module};
    let (tools, seeds) = (tools()?, seeds(default_seeds)?);
    let case = |first: u64| {
        let mut random = Rng::with_seed(!first);
        let mut case = Case {
            tools: &tools,
            seeds: (first..seeds.end.min(first + PROGRAMS_PER_MODULE)).collect(),
            module: |seeds| module(seeds, Full),
            oracle: Some(|seeds, output| check(seeds, Full, output)),
            passes: pipeline::tensor_optimizations(&mut random),
            backend,
        };
        match backend {
            Backend::Gcc => {
                case.module = |seeds| module(seeds, Static);
                case.oracle = Some(|seeds, output| check(seeds, Static, output));
            }
            Backend::Mlir(..) => {
                case.module = |seeds| module(seeds, Portable);
                case.oracle = Some(|seeds, output| check(seeds, Portable, output));
                case.passes.clear();
            }
            _ if random.u32(..8) == 0 => case.backend = Backend::Jit,
            _ if random.bool() => case.passes.extend(pipeline::tensor_lowerings(&mut random)),
            _ if random.bool() => case.passes.push("--optimize-loops=vector-bits=64".into()),
            _ => {}
        }
        case
    };
    check_all(
        name,
        seeds
            .clone()
            .step_by(PROGRAMS_PER_MODULE as usize)
            .map(case),
    )
}

fn check_all<'a>(name: &str, cases: impl Iterator<Item = Case<'a>>) -> Result<(), Failed> {
    let scratch = tempfile::tempdir()?;
    let (mut programs, mut failures) = (0, 0);
    for mut case in cases {
        programs += case.seeds.len();
        if case.check(scratch.path()).is_err() {
            failures += 1;
            case.shrink(scratch.path());
            case.save(name)?;
        }
    }
    eprintln!("{name}: {programs} programs, {failures} failing modules");
    match (programs, failures) {
        (0, _) => Err("no program ran".into()),
        (_, 0) => Ok(()),
        _ => Err(format!("{failures} modules failed").into()),
    }
}

/// Checks what the programs of some seeds have printed.
type Oracle = fn(&[u64], &str) -> Result<(), String>;

#[derive(Clone)]
struct Case<'a> {
    tools: &'a Path,
    seeds: Vec<u64>,
    /// Writes the programs of some seeds.
    module: fn(&[u64]) -> String,
    /// Without one, the JIT's run of the untouched module says what is right.
    oracle: Option<Oracle>,
    passes: Vec<String>,
    backend: Backend<'a>,
}

impl Case<'_> {
    fn routes(&self) -> [Route; 2] {
        let plain = match self.backend {
            Backend::Tasks => Backend::Tasks,
            _ => Backend::Jit,
        };
        [
            Route::new(self.tools, &[], plain),
            Route::new(self.tools, &self.passes, self.backend),
        ]
    }

    fn check(&self, folder: &Path) -> Result<(), String> {
        let module = (self.module)(&self.seeds);
        let [reference, tested] = self.routes();
        if let Some(oracle) = self.oracle {
            return oracle(&self.seeds, &tested.run(&module, folder)?);
        }
        let expected = reference.run(&module, folder)?;
        if expected.lines().count() < self.seeds.len() {
            return Err("a program prints nothing".into());
        }
        if tested.run(&module, folder)? != expected {
            return Err("the output differs".into());
        }
        Ok(())
    }

    /// Drops the programs and passes that the failure does not need.
    fn shrink(&mut self, folder: &Path) {
        let mut alone = self.seeds.iter().map(|&seed| Case {
            seeds: vec![seed],
            ..self.clone()
        });
        if let Some(case) = alone.find(|case| case.check(folder).is_err()) {
            *self = case;
        }
        // Errors of another kind come from the missing pass, such as casts that stay.
        let kind = |case: &Case| {
            case.check(folder).map_err(|error| {
                error
                    .lines()
                    .take(2)
                    .flat_map(str::chars)
                    .filter(|c| !c.is_ascii_digit())
                    .collect::<String>()
            })
        };
        let failure = kind(self);
        for position in (0..self.passes.len()).rev() {
            let mut smaller = self.clone();
            smaller.passes.remove(position);
            if kind(&smaller) == failure {
                *self = smaller;
            }
        }
    }

    /// Keeps the files of a failure, with a script that repeats it.
    fn save(&self, name: &str) -> Result<(), Failed> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(format!("differential/{name}-{}", self.seeds[0]));
        fs::create_dir_all(&folder)?;
        let [reference, tested] = self.routes().map(|route| route.script());
        fs::write(
            folder.join("repeat.sh"),
            format!("{reference}echo ---\n{tested}"),
        )?;
        let error = self
            .check(&folder)
            .err()
            .unwrap_or("it failed only once".into());
        eprintln!("{}: {}\n{error}", folder.display(), self.passes.join(" "));
        Ok(())
    }
}
