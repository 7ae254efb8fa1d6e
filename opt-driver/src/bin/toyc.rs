//! `toyc`: compiles the Toy language.

fn main() -> std::process::ExitCode {
    toy_opt::toyc::main()
}
