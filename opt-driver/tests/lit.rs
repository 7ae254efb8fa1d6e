//! Runs every file under the repository's `test/` folder as a test of its own.

use filecheck_rs::lit::Suite;

fn main() -> std::process::ExitCode {
    let mut suite = Suite::new().tool(env!("CARGO_BIN_EXE_toy-lit"));
    if cfg!(feature = "jit") {
        suite = suite.feature("jit");
    }
    suite.run_tests(concat!(env!("CARGO_MANIFEST_DIR"), "/../test"))
}
