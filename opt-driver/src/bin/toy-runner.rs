//! `toy-runner`: runs MLIR in the JIT.

#[cfg(unix)]
fn main() -> std::process::ExitCode {
    toy_opt::runner::main()
}

#[cfg(not(unix))]
fn main() -> std::process::ExitCode {
    eprintln!("error: the JIT needs a Unix; use toy-translate --mlir-to-llvmir, and lli or clang");
    std::process::ExitCode::FAILURE
}
