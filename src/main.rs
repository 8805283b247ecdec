//! The `duolife` program.

fn main() -> std::process::ExitCode {
    duolife::__main(std::env::args_os())
}
