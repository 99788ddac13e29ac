//! Runs the command, and holds the puzzles that the tests share.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread;

pub const UNIQUE: &str = "639..1.....8..7.1....8.....5.3.....72...3...67.....4.3.....5....2.9..6.....6..524";
pub const ANSWER: &str = "639251748458367912172849365583416297294738156761592483346125879825974631917683524";
pub const ELEVEN_SOLUTIONS: &str =
    ".............2..48..9.362.1..8..31.....247.....26..7..4.175.8..83..1.....25......";
pub const EMPTY: &str = ".................................................................................";
pub const CLASH: &str = "11...............................................................................";
pub const EMPTY_4X4: &str = "................";

/// A Sudoku in ipuz, with a rule that is only in its prose.
pub fn with_prose(line: &str) -> String {
    let cells: Vec<u32> = line.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
    let rows: Vec<_> = cells.chunks(cells.len().isqrt()).collect();
    let intro = "Digits may repeat along the grey line";
    serde_json::json!({"kind": ["http://ipuz.org/sudoku#1"], "intro": intro, "boxes": true, "puzzle": rows})
        .to_string()
}

pub struct Ran {
    pub out: String,
    pub err: String,
    pub code: i32,
}

impl Ran {
    pub fn result(&self) -> (&str, i32) {
        (&self.out, self.code)
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The command with these arguments, split at spaces, and all three streams piped.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quandary"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env_remove("CLICOLOR_FORCE").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Like [`command`], under a shell's `ulimit`.
#[cfg(unix)]
pub fn limited(limit: &str, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!(r#"ulimit {limit}; exec "$0" {arguments}"#),
        env!("CARGO_BIN_EXE_quandary"),
    ]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    feed(&mut command(arguments), input)
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    thread::scope(|scope| {
        // A command that refuses its flags reads nothing.
        scope.spawn(move || drop(stdin.write_all(input)));
        finish(child)
    })
}

pub fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { out: text(output.stdout), err: text(output.stderr), code: output.status.code().expect("no signal") }
}

/// Each item with a line end.
pub fn lines(items: &[&str]) -> String {
    items.iter().map(|item| format!("{item}\n")).collect()
}

/// A packed line as rows, with `between` between cells.
pub fn rows(line: &str, between: &str) -> String {
    let cells: Vec<String> = line.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between) + "\n").collect()
}

/// A seeded generator of numbers below a bound.
pub fn random(seed: u64) -> impl FnMut(usize) -> usize {
    let mut random = quandary::Random::new(seed, 0);
    move |bound| random.below(bound)
}
