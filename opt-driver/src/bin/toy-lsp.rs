//! The language server for `.mlir`, `.toy` and `.td` files.

fn main() -> std::process::ExitCode {
    toy_opt::LanguageServer::new("toy-lsp").main()
}
