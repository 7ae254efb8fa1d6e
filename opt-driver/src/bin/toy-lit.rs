//! `toy-lit`: runs test files that carry their own RUN lines, with the tools installed beside it.

use filecheck_rs::lit::Suite;

fn main() -> std::process::ExitCode {
    let mut suite = Suite::new();
    if let Ok(executable) = std::env::current_exe() {
        suite = suite.tool(executable);
    }
    if cfg!(feature = "jit") {
        suite = suite.feature("jit");
    }
    suite.run_command_line()
}
