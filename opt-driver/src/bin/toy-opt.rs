//! `toy-opt`: runs passes over MLIR text.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    toy_opt::Driver::new("toy-opt").main()
}
