//! The `quandary` command.

fn main() -> std::process::ExitCode {
    quandary::command::Command::standard().run()
}
