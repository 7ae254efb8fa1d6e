//! Runs each file under `test/` by its RUN lines.

fn main() -> std::process::ExitCode {
    filecheck_rs::lit::Suite::new()
        .tool(env!("CARGO_BIN_EXE_imp"))
        .run_tests("test")
}
