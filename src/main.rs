//! The `solve` command.

#![expect(dead_code, reason = "the viewers come next")]

mod cli;
mod render;

fn main() -> std::process::ExitCode {
    cli::main()
}
