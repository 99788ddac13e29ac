//! Finds the code blocks of a Markdown page, and runs scripts in a scratch folder with the commands on `PATH`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each fenced block's language and text, and the prose that follows it.
pub fn blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let parts: Vec<&str> = page.split("```").skip(1).collect();
    let fenced = parts.chunks(2).map(|pair| (pair[0].split_once('\n').unwrap(), pair[1]));
    fenced.map(|((language, text), after)| (language, text, after)).collect()
}

/// Each command of a `console` block, which follows `$ `, and the lines under it.
pub fn steps(session: &str) -> Vec<(&str, String)> {
    let mut steps: Vec<(&str, String)> = Vec::new();
    for line in session.lines() {
        match line.strip_prefix("$ ") {
            Some(command) => steps.push((command, String::new())),
            None => steps.last_mut().expect("a session starts with a command").1 += &format!("{line}\n"),
        }
    }
    steps
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

/// A script that stops at its first failure, even in a pipe.
pub fn bash(script: &str, folder: &Path) -> Command {
    let programs = Path::new(env!("CARGO_BIN_EXE_quandary")).parent().unwrap();
    let mut command = Command::new("bash");
    command.args(["-e", "-o", "pipefail", "-c", script]).current_dir(folder).stdin(Stdio::null());
    command.env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()));
    command.env_remove("CLICOLOR_FORCE");
    command
}
