//! `fzn-quandary`, tested from outside: alone, and as MiniZinc runs it.

mod driver;
mod instances;
mod program;
#[cfg(unix)]
mod stopping;
mod structures;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const FOUND: &str = "----------\n";
const COMPLETE: &str = "==========\n";

struct Ran {
    out: String,
    err: String,
    code: Option<i32>,
}

fn solver() -> Command {
    Command::new(env!("CARGO_BIN_EXE_fzn-quandary"))
}

fn run(command: &mut Command, input: &str) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A program that refuses its flags reads nothing.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { out: text(output.stdout), err: text(output.stderr), code: output.status.code() }
}

/// A home directory in which the solver has registered itself.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        let home = tempfile::Builder::new().prefix("a \"home\" ").tempdir().unwrap();
        assert_eq!(run(solver().arg("--register").env("HOME", home.path()), "").code, Some(0));
        Home(home)
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// MiniZinc with these arguments, split at spaces, in the directory of our models.
    fn minizinc(&self, arguments: &str) -> Command {
        let mut command = Command::new("minizinc");
        command.args(arguments.split_whitespace()).env("HOME", self.path());
        command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/minizinc/models"));
        command
    }
}
