//! Drives `toy-lsp` over standard input and output. Some tests run this program as a server with a
//! dialect of its own.

mod client;
mod diagnostics;
mod editing;
mod navigation;
mod protocol;
mod tablegen;
mod toy;

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use toy_ir::{Ir, Result, Verify};

#[allow(dead_code, unreachable_pub)]
mod fuse {
    toy_ir::include_td!("tests/lsp/Fuse.td");
}

const AS_SERVER: &str = "RUN_AS_FUSE_LSP";

type Tests = &'static [(&'static str, fn())];

macro_rules! tests {
    ($($test:ident),* $(,)?) => {
        pub(crate) const TESTS: crate::Tests = &[$((stringify!($test), $test)),*];
    };
}
use tests;

impl Verify for fuse::LightOp {
    fn verify(self, _: &Ir) -> Result {
        panic!("the fuse was lit")
    }
}

fn main() -> ExitCode {
    if std::env::var_os(AS_SERVER).is_some() {
        return toy_opt::LanguageServer::new("fuse-lsp")
            .dialect(fuse::dialect())
            .main();
    }
    let tests = [
        diagnostics::TESTS,
        editing::TESTS,
        navigation::TESTS,
        protocol::TESTS,
        tablegen::TESTS,
        toy::TESTS,
    ]
    .concat();
    let trials = tests.into_iter().map(|(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn fuse_lsp() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(AS_SERVER, "1");
    command
}
