//! Runs each file under `test/` by its RUN lines.

fn main() -> std::process::ExitCode {
    filecheck_rs::lit::Suite::new()
        .tool(env!("CARGO_BIN_EXE_fixed-opt"))
        .tool(env!("CARGO_BIN_EXE_fixed-lsp"))
        .tool(env!("CARGO_BIN_EXE_fixed-runner"))
        .run_tests("test")
}
