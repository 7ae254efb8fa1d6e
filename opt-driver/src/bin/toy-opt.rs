//! `toy-opt`: runs passes over MLIR text.

fn main() -> std::process::ExitCode {
    toy_opt::Driver::new("toy-opt").main()
}
