//! `fixed-opt`: `toy-opt` with the `fixed` dialect and its passes.

use fixed_opt::{fixed, passes};

fn main() -> std::process::ExitCode {
    toy_opt::Driver::new("fixed-opt")
        .dialect(fixed::dialect())
        .pass::<passes::CheckPrecision>()
        .pass::<passes::LowerFixed>()
        .fn_pass(passes::cost())
        .main()
}
