//! `toyc`: compiles the Toy language.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    toy_opt::toyc::main()
}
