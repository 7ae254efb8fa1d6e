//! The ways to run a module, each a chain of processes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

/// After this long, a process counts as hung.
const PATIENCE: Duration = Duration::from_secs(120);

const MLIR_LOWERING: &str = "--expand-strided-metadata --lower-affine --convert-scf-to-cf \
    --arith-expand --convert-to-llvm --reconcile-unrealized-casts";

/// A `sed` script for [`Backend::Tasks`].
const RUN_TASKS: &str =
    "-n -e /task.defer/,/})/{ -e /store/h -e d -e } -e /task.wait/g -e wrun.mlir";

/// A `sed` script for [`Backend::CheckedHeap`].
const CHECK_HEAP: &str = "-e 1rheap.mlir -e /llvm.func.@malloc(/d -e /llvm.func.@free(/d \
    -e s/@malloc(/@checked_malloc(/ -e s/@free(/@checked_free(/ -i.unchecked";

const GCC_FLAGS: &str = "-std=c11 -Wall -Wextra -Werror \
    -fsanitize=address,undefined -fno-sanitize-recover=all";

/// What runs a module after the passes.
#[derive(Clone, Copy)]
pub(crate) enum Backend<'a> {
    Jit,
    /// The JIT, once the store in the region of `task.defer` has taken the place of `task.wait`.
    Tasks,
    /// The JIT, with `heap.mlir` in the place of `malloc` and `free`.
    CheckedHeap,
    Gcc,
    /// An object file, linked by `cc`.
    Object,
    /// `mlir-opt` and `mlir-runner` from this installation of LLVM. These passes come before its usual ones.
    Mlir(&'a Path, &'a [&'a str]),
}

/// Commands that take `input.mlir` in the current folder to its output.
pub(crate) struct Route(Vec<(PathBuf, Vec<String>)>);

impl Route {
    pub(crate) fn new(tools: &Path, passes: &[String], backend: Backend) -> Self {
        let mut route = Route(Vec::new());
        let mut file = "input.mlir";
        if !passes.is_empty() {
            let files =
                ["--allow-unregistered-dialect", file, "-o", "optimized.mlir"].map(String::from);
            route
                .0
                .push((tools.join("toy-opt"), [passes, &files].concat()));
            file = "optimized.mlir";
        }
        let mut then = |program: PathBuf, arguments: String| {
            route.0.push((
                program,
                arguments.split_whitespace().map(String::from).collect(),
            ));
        };
        let entry = "-e main --entry-point-result=void";
        match backend {
            Backend::Jit => then(tools.join("toy-runner"), format!("{file} {entry}")),
            Backend::Tasks => {
                then("sed".into(), format!("{RUN_TASKS} {file}"));
                then(tools.join("toy-runner"), format!("run.mlir {entry}"));
            }
            Backend::CheckedHeap => {
                then(
                    tools.join("toy-opt"),
                    format!("{file} --lower-to-llvm -o llvm.mlir"),
                );
                then("sed".into(), format!("{CHECK_HEAP} llvm.mlir"));
                then(
                    tools.join("toy-runner"),
                    "llvm.mlir -e checked_main --entry-point-result=void".into(),
                );
            }
            Backend::Object => {
                then(
                    tools.join("toy-translate"),
                    format!("--mlir-to-object -O1 {file} -o program.o"),
                );
                then("cc".into(), "program.o -lm -o program".into());
                then("./program".into(), String::new());
            }
            Backend::Gcc => {
                then(
                    tools.join("toy-opt"),
                    format!("{file} --lower-to-emitc -o emitc.mlir"),
                );
                then(
                    tools.join("toy-translate"),
                    "--mlir-to-cpp emitc.mlir -o program.c".into(),
                );
                then(
                    "gcc".into(),
                    format!("{GCC_FLAGS} program.c runtime.c -lm -o program"),
                );
                then("./program".into(), String::new());
            }
            Backend::Mlir(root, first) => {
                let libraries = ["c_runner_utils", "runner_utils"].map(|name| {
                    format!(
                        "{}/lib/libmlir_{name}{}",
                        root.display(),
                        std::env::consts::DLL_SUFFIX
                    )
                });
                let last = format!("{MLIR_LOWERING} {file} -o llvm.mlir");
                let flags = first.iter().copied().chain(last.split_whitespace());
                route
                    .0
                    .push((root.join("bin/mlir-opt"), flags.map(String::from).collect()));
                let flags = format!("llvm.mlir {entry} --shared-libs={}", libraries.join(","));
                route.0.push((
                    root.join("bin/mlir-runner"),
                    flags.split_whitespace().map(String::from).collect(),
                ));
            }
        }
        route
    }

    /// What the module prints, or why it could not be run. All files stay in `folder`.
    pub(crate) fn run(&self, module: &str, folder: &Path) -> Result<String, String> {
        let attempt = || -> std::io::Result<_> {
            fs::write(folder.join("input.mlir"), module)?;
            fs::write(folder.join("runtime.c"), include_str!("runtime.c"))?;
            fs::write(folder.join("heap.mlir"), include_str!("heap.mlir"))?;
            let (output, errors) = (folder.join("stdout"), folder.join("stderr"));
            for (program, arguments) in &self.0 {
                let path = if program.starts_with(".") {
                    folder.join(program)
                } else {
                    program.clone()
                };
                let mut child = Command::new(path)
                    .args(arguments)
                    .current_dir(folder)
                    .stdin(Stdio::null())
                    .stdout(File::create(&output)?)
                    .stderr(File::create(&errors)?)
                    .spawn()?;
                let Some(status) = child.wait_timeout(PATIENCE)? else {
                    child.kill()?;
                    child.wait()?;
                    return Ok(Err(format!("{} hangs", program.display())));
                };
                if !status.success() {
                    let errors = fs::read_to_string(&errors)?;
                    let start: Vec<_> = errors.lines().take(4).collect();
                    return Ok(Err(format!(
                        "{}: {status}\n{}",
                        program.display(),
                        start.join("\n")
                    )));
                }
            }
            fs::read_to_string(output).map(Ok)
        };
        attempt().map_err(|error| error.to_string())?
    }

    /// The commands as a shell script.
    pub(crate) fn script(&self) -> String {
        let line = |(program, arguments): &(PathBuf, Vec<String>)| {
            let arguments: String = arguments
                .iter()
                .map(|argument| format!(" '{argument}'"))
                .collect();
            format!("'{}'{arguments}\n", program.display())
        };
        self.0.iter().map(line).collect()
    }
}
