//! `toy-runner`: runs MLIR in the JIT.

fn main() -> std::process::ExitCode {
    toy_opt::runner::main()
}
