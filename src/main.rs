//! The tickpong program.

fn main() -> std::process::ExitCode {
    tickpong::run(std::env::args_os())
}
