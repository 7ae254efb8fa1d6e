//! `toy-filecheck`: checks a text against the CHECK lines of a file.

fn main() -> std::process::ExitCode {
    filecheck_rs::run_command_line()
}
