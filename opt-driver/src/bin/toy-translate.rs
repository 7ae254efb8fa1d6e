//! `toy-translate`: writes a module in another language.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    toy_opt::translate::main()
}
