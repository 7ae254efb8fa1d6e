//! `fixed-runner`: `toy-runner` with the `fixed` dialect and its way down.

use fixed_opt::{fixed, passes};

fn main() -> std::process::ExitCode {
    toy_opt::Driver::new("fixed-runner")
        .dialect(fixed::dialect())
        .pass::<passes::LowerFixed>()
        .runner_main()
}
