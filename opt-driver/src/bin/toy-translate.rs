//! `toy-translate`: writes a module in another language.

fn main() -> std::process::ExitCode {
    toy_opt::translate::main()
}
