//! `fixed-lsp`: `toy-lsp` with the `fixed` dialect.

fn main() -> std::process::ExitCode {
    toy_opt::LanguageServer::new("fixed-lsp")
        .dialect(fixed_opt::fixed::dialect())
        .main()
}
