//! Times the tools as whole processes, beside MLIR's and LLVM's where those are installed, and prints
//! the tables of `docs/performance.md`. An argument picks the rows whose name contains it.

mod inputs;
mod kernels;

use std::fs::{self, File};
use std::io::Result;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 5;
const CLEAN: &str = "func.func(canonicalize,cse)";
const LOWER: &str =
    "lower-affine,convert-scf-to-cf,arith-expand,convert-to-llvm,reconcile-unrealized-casts";

struct Row {
    name: &'static str,
    input: fn() -> String,
    /// Our pipeline and `mlir-opt`'s.
    pipelines: [&'static str; 2],
    reads_bytecode: bool,
    writes_bytecode: bool,
}

const fn row(name: &'static str, input: fn() -> String, pipeline: &'static str) -> Row {
    Row {
        name,
        input,
        pipelines: [pipeline; 2],
        reads_bytecode: false,
        writes_bytecode: false,
    }
}

const ROWS: [Row; 11] = [
    row("start-up", inputs::tiny, CLEAN),
    row("parse and print", inputs::many_functions, ""),
    row("large constants", inputs::constants, ""),
    Row {
        reads_bytecode: true,
        ..row("read bytecode, print", inputs::many_functions, "")
    },
    Row {
        writes_bytecode: true,
        ..row("parse, write bytecode", inputs::many_functions, "")
    },
    Row {
        reads_bytecode: true,
        writes_bytecode: true,
        ..row("read and write bytecode", inputs::many_functions, "")
    },
    row("canonicalize, cse", inputs::many_functions, CLEAN),
    row(
        "the same on the module",
        inputs::many_functions,
        "canonicalize,cse",
    ),
    row("one long function", inputs::one_function, CLEAN),
    row("inline", inputs::calls, "inline"),
    Row {
        pipelines: ["lower-to-llvm", LOWER],
        ..row("lower to llvm", inputs::many_functions, "")
    },
];

fn main() -> Result<()> {
    let filter = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    let folder = tempfile::tempdir()?;
    optimizer(folder.path(), &filter)?;
    if "element-wise chain".contains(&filter) {
        generated_code(folder.path())?;
    }
    kernels::run(folder.path(), &filter)
}

fn optimizer(folder: &Path, filter: &str) -> Result<()> {
    let peer = installed("mlir-opt");
    println!(
        "| Job | Input | `toy-opt` | `mlir-opt` | Faster | On one thread each | Memory |\n|---|---|---|---|---|---|---|"
    );
    for row in ROWS.iter().filter(|row| row.name.contains(filter)) {
        let (toy_opt, input) = (env!("CARGO_BIN_EXE_toy-opt"), folder.join("input.mlir"));
        fs::write(&input, (row.input)())?;
        if row.reads_bytecode {
            succeed(
                Command::new(toy_opt)
                    .args(["--emit-bytecode", "-o"])
                    .args([&input, &input]),
            )?;
        }
        let mut commands = Vec::new();
        for (tool, pipeline) in [Some(toy_opt), peer.as_deref()]
            .into_iter()
            .flatten()
            .zip(row.pipelines)
        {
            let mut words = vec![
                tool.to_owned(),
                input.display().to_string(),
                format!("--pass-pipeline=builtin.module({pipeline})"),
            ];
            words.extend(row.writes_bytecode.then(|| "--emit-bytecode".to_owned()));
            commands.extend([
                words.clone(),
                [words, vec!["--mlir-disable-threading".to_owned()]].concat(),
            ]);
        }
        print!(
            "| {} | {:.1} MB | ",
            row.name,
            input.metadata()?.len() as f64 / 1e6
        );
        match median_milliseconds(&commands, folder)?[..] {
            [ours, ours_alone, theirs, theirs_alone] => {
                let memory = peak_megabytes(&commands[0]).zip(peak_megabytes(&commands[2]));
                let memory = memory.map_or(String::new(), |(ours, theirs)| {
                    format!("{ours} of {theirs} MB")
                });
                println!(
                    "{ours:.1} ms | {theirs:.0} ms | {:.1}x | {:.1}x | {memory} |",
                    theirs / ours,
                    theirs_alone / ours_alone
                );
            }
            ref times => println!("{:.1} ms | | | {:.1} ms | |", times[0], times[1]),
        }
    }
    Ok(())
}

/// What `-opt` gains. The JIT's time includes compiling; that of `clang`'s program does not.
fn generated_code(folder: &Path) -> Result<()> {
    let (toyc, input) = (
        env!("CARGO_BIN_EXE_toyc"),
        folder.join("chain.toy").display().to_string(),
    );
    fs::write(&input, inputs::elementwise_chain())?;
    let flags = ["--opt=false", "--opt"];
    let mut ways = vec![(
        "JIT",
        flags
            .map(|flag| vec![toyc.to_owned(), input.clone(), flag.to_owned()])
            .to_vec(),
    )];
    if let Some(clang) = installed("clang") {
        let mut programs = Vec::new();
        for flag in flags {
            let (source, program) = (folder.join("chain.ll"), folder.join(format!("chain{flag}")));
            succeed(
                Command::new(toyc)
                    .args([&input, flag, "--emit=llvm", "-o"])
                    .arg(&source),
            )?;
            // Toy's `main` returns nothing, so it is called from one that does.
            let text = fs::read_to_string(&source)?.replace("@main(", "@toy_main(");
            fs::write(
                &source,
                text + "define i32 @main() {\n  call void @toy_main()\n  ret i32 0\n}\n",
            )?;
            succeed(
                Command::new(&clang)
                    .args(["-O2", "-Wno-override-module", "-o"])
                    .args([&program, &source]),
            )?;
            programs.push(vec![program.display().to_string()]);
        }
        ways.push(("`clang -O2`", programs));
    }
    println!("\n| Back end | Without `-opt` | With `-opt` | Gain |\n|---|---|---|---|");
    for (name, commands) in ways {
        let times = median_milliseconds(&commands, folder)?;
        println!(
            "| {name} | {:.0} ms | {:.0} ms | {:.1}x |",
            times[0],
            times[1],
            times[0] / times[1]
        );
    }
    Ok(())
}

/// The commands take turns, so that a change in the machine's load falls on all alike.
fn median_milliseconds(commands: &[Vec<String>], folder: &Path) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..RUNS {
        for (words, times) in commands.iter().zip(&mut times) {
            let (output, start) = (File::create(folder.join("output"))?, Instant::now());
            succeed(Command::new(&words[0]).args(&words[1..]).stdout(output))?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    times
        .iter_mut()
        .for_each(|times| times.sort_by(f64::total_cmp));
    Ok(times.iter().map(|times| times[RUNS / 2]).collect())
}

/// This needs GNU `time`.
fn peak_megabytes(words: &[String]) -> Option<u64> {
    let report = Command::new("time")
        .args(["-f", "%M"])
        .args(words)
        .stdout(Stdio::null())
        .output()
        .ok()?;
    Some(
        String::from_utf8_lossy(&report.stderr)
            .lines()
            .last()?
            .parse::<u64>()
            .ok()?
            / 1024,
    )
}

fn installed(tool: &str) -> Option<String> {
    [format!("{tool}-22"), tool.to_owned()]
        .into_iter()
        .find(|name| Command::new(name).arg("--version").output().is_ok())
}

fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status()?;
    if status.success() {
        Ok(())
    } else {
        Err(std::io::Error::other(format!(
            "{command:?} ended with {status}"
        )))
    }
}
