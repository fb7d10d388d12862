//! The tickpong program.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    tickpong::run(std::env::args_os())
}
