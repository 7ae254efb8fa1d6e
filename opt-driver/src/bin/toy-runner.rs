//! `toy-runner`: runs MLIR in the JIT.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    toy_opt::runner::main()
}
