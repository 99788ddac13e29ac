//! Runs what the documentation tells a reader to run: the Markdown pages, and the examples in `--help`.

mod help;
mod pages;
#[path = "../../compatibility/shell.rs"]
mod shell;
mod tutorial;

use std::fs;
use std::io::Write;
use std::path::Path;

use shell::{ROOT, bash, copy_folder, steps};
use tempfile::TempDir;

use crate::support::UNIQUE;
use crate::terminal::Terminal;

/// A reader's folder, which is also their home. It has the checkout's samples.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for samples in ["examples/puzzles", "tests/minizinc/models"] {
            copy_folder(&Path::new(ROOT).join(samples), &desk.0.path().join(samples));
        }
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Runs a script that must succeed, and returns its standard output.
    #[track_caller]
    fn run(&self, script: &str) -> String {
        let output = bash(script, self.0.path()).env("HOME", self.0.path()).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Runs a line, in a terminal if it needs one.
    #[track_caller]
    fn type_in(&self, line: &str) -> String {
        let arguments = without_comment(line).strip_prefix("quandary ").unwrap_or_default();
        let (prompt, keys, parting) = match arguments {
            "solve" => ("Row 1: ", format!("{UNIQUE}\n\n"), "nothing to leave: "),
            _ if arguments.starts_with("watch ") => ("q quit", "q".to_owned(), "\x1b[?1049l"),
            _ => return self.run(line),
        };
        let mut terminal = Terminal::start(arguments, self.0.path());
        terminal.expect(prompt);
        terminal.keyboard.write_all(keys.as_bytes()).unwrap();
        let shown = terminal.expect(parting);
        assert_eq!(terminal.exit_code(), 0, "{line}");
        shown
    }

    /// Plays a `console` block, which shows both streams and no exit codes.
    #[track_caller]
    fn play(&self, session: &str, preamble: &str) {
        for (command, expected) in steps(session) {
            assert_eq!(
                self.run(&format!("{preamble}\n{{ {command}\n}} 2>&1 || true")),
                expected,
                "{command}"
            );
        }
    }
}

fn without_comment(line: &str) -> &str {
    line.split(" # ").next().unwrap_or_default().trim()
}
