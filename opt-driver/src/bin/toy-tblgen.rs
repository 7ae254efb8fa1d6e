//! `toy-tblgen`: evaluates a TableGen file and prints what it declares.

fn main() -> std::process::ExitCode {
    toy_opt::tblgen::main()
}
