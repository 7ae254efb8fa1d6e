//! Runs the tests of an MLIR project, with our tools standing in for MLIR's and for the project's own.

mod config;
pub(super) mod missing;
mod python;

use std::env::consts::{ARCH, DLL_SUFFIX};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(super) use config::Config;

use super::builtin::{self, Role};
use super::command::quote;
use super::runner::find_tool;
use super::shell::Workspace;

/// How the name of a tool ends, and which of ours does its job.
const JOBS: [(&str, &str); 3] = [
    ("opt", "toy-opt"),
    ("runner", "toy-runner"),
    ("translate", "toy-translate"),
];
const TOOLS_OF_MLIR: [&str; 4] = [
    "mlir-opt",
    "mlir-runner",
    "mlir-cpu-runner",
    "mlir-translate",
];

/// The libraries of MLIR that `toy-runner` does not need, and those that it lacks. Each is a substitution.
const BUILT_IN_LIBRARIES: [&str; 3] = [
    "mlir_runner_utils",
    "mlir_c_runner_utils",
    "mlir_float16_utils",
];
const OTHER_LIBRARIES: [&str; 8] = [
    "mlir_apfloat_wrappers",
    "mlir_arm_runner_utils",
    "mlir_async_runtime",
    "mlir_cuda_runtime",
    "mlir_levelzero_runtime",
    "mlir_rocm_runtime",
    "mlir_sycl_runtime",
    "mlir_vulkan_runtime",
];
/// The substitutions for the folder of those libraries.
const LIBRARY_FOLDERS: [&str; 8] = [
    "%mlir_lib_dir",
    "%mlir_runner_utils_dir",
    "%mlir_integration_test_dir",
    "%mlir_wrapper_library_dir",
    "%linalg_test_lib_dir",
    "%llvm_lib_dir",
    "%llvmshlibdir",
    "%shlibdir",
];

/// How our tools stand in.
#[derive(Clone, Debug, Default)]
pub(super) struct Project {
    /// The project's own tools, each with the program that takes its place.
    pub(super) stand_ins: Vec<(String, String)>,
    /// The flags that make a tool load the project's dialects.
    pub(super) load_flags: Vec<String>,
}

/// The one of our tools that does the job of a tool with this name.
pub(super) fn counterpart(name: &str) -> Option<&'static str> {
    let job = JOBS.iter().find(|(ending, _)| name.ends_with(ending));
    job.map(|(_, ours)| *ours)
}

/// MLIR's usual substitutions. The libraries are said to be in `folder`, which is empty.
pub(super) fn substitutions(folder: &Path) -> Vec<(String, String)> {
    let folder = quote(&folder.to_string_lossy());
    let libraries = BUILT_IN_LIBRARIES.iter().chain(&OTHER_LIBRARIES);
    let libraries = libraries.flat_map(|name| {
        let path = format!("{folder}/lib{name}{DLL_SUFFIX}");
        [
            (format!("%{name}"), path.clone()),
            (format!("%native_{name}"), path),
        ]
    });
    let others = [
        ("%shlibext", DLL_SUFFIX),
        ("%llvm_shlib_ext", DLL_SUFFIX),
        ("%exeext", ""),
        ("%PATH%", "$PATH"),
    ];
    let folders = LIBRARY_FOLDERS.map(|name| (name, &*folder));
    let plain = others.into_iter().chain(folders);
    libraries
        .chain(plain.map(|(name, text)| (name.into(), text.into())))
        .collect()
}

fn is_known_substitution(name: &str) -> bool {
    substitutions(Path::new("")).iter().any(|it| it.0 == name)
}

/// The features that MLIR's suite would have on this machine.
pub(super) fn features(has_jit: bool) -> Vec<String> {
    let system = if cfg!(target_os = "macos") {
        "apple-darwin"
    } else {
        "unknown-linux-gnu"
    };
    let mut features = vec![format!("target={ARCH}-{system}"), "native".into()];
    features.extend(has_jit.then(|| "host-supports-jit".into()));
    features
}

impl Project {
    /// Adds a command to the workspace for each tool that is replaced. Programs are sought in `folders`.
    pub(super) fn install(&self, workspace: &Workspace, folders: &[PathBuf]) -> io::Result<()> {
        let of_mlir = TOOLS_OF_MLIR.map(|name| (name, counterpart(name).unwrap_or(name), false));
        let own = (self.stand_ins.iter()).map(|(name, program)| (&**name, &**program, true));
        // All are found before any is added, so that none runs itself.
        let commands: Vec<_> = (of_mlir.into_iter().chain(own))
            .map(|(name, program, is_own)| Ok((name, self.script(name, program, is_own, folders)?)))
            .collect::<io::Result<_>>()?;
        self.check_loading(folders)?;
        (commands.iter()).try_for_each(|(name, script)| workspace.add_tool(name, script))
    }

    fn script(
        &self,
        name: &str,
        program: &str,
        is_own: bool,
        folders: &[PathBuf],
    ) -> io::Result<String> {
        let Some(path) = find_tool(folders, program) else {
            if counterpart(name) == Some(program) {
                return Ok(missing::command_for_lack_of(&quote(name)));
            }
            return Err(io::Error::other(format!("there is no program '{program}'")));
        };
        let mut words = vec![quote(&path.to_string_lossy())];
        if counterpart(program).is_some() {
            words.extend(self.load_flags.iter().map(|flag| quote(flag)));
        }
        let start = if program.ends_with("runner") {
            builtin::command(Role::Runner)?
        } else {
            "exec".to_owned()
        };
        let (logging, words) = (missing::command_to_log(is_own), words.join(" "));
        Ok(format!("{logging}\n{start} {words} \"$@\""))
    }

    /// Shows the warnings about the `.td` files once. A mistake in one would fail every command, and
    /// so satisfy every `not`.
    fn check_loading(&self, folders: &[PathBuf]) -> io::Result<()> {
        if self.load_flags.is_empty() {
            return Ok(());
        }
        let tool = find_tool(folders, "toy-opt").unwrap_or("toy-opt".into());
        let mut command = Command::new(tool);
        command.args(&self.load_flags).arg("--show-dialects");
        if command.stdout(Stdio::null()).status()?.success() {
            Ok(())
        } else {
            Err(io::Error::other("the dialects do not load"))
        }
    }
}

/// Runs the runner that `words` start with, without those of MLIR's libraries that are not there.
pub(super) fn run_runner(words: Vec<OsString>) -> Result<(), String> {
    let (mut words, mut kept) = (words.into_iter(), Vec::new());
    let mut command = Command::new(words.next().unwrap_or_default());
    while let Some(word) = words.next() {
        let flag = word.to_str().and_then(|it| it.strip_prefix('-'));
        let flag = flag.unwrap_or_default().trim_start_matches('-');
        let list = match flag.strip_prefix("shared-libs") {
            Some("") => words.next().unwrap_or_default().to_string_lossy().into(),
            Some(rest) if rest.starts_with('=') => rest[1..].to_owned(),
            _ if matches!(flag, "O0" | "O1" | "O2" | "O3") => {
                command.arg(format!("-{flag}"));
                continue;
            }
            _ => {
                command.arg(word);
                continue;
            }
        };
        kept.extend(list.split(',').map(PathBuf::from));
    }
    for library in kept {
        let stem = library.file_stem().unwrap_or_default().to_string_lossy();
        if !stem.starts_with("libmlir_") || library.exists() {
            command.arg("--shared-libs").arg(&library);
        } else if !BUILT_IN_LIBRARIES.contains(&&stem["lib".len()..]) {
            missing::record(&format!("library '{stem}'")).map_err(|it| it.to_string())?;
            return Err(format!(
                "MLIR has the library '{stem}', and this tool does not"
            ));
        }
    }
    Err(builtin::become_command(command).to_string())
}
