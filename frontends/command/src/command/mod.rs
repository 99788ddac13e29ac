//! The command line, for any type of puzzle.
//!
//! ```no_run
//! # use quandary::sudoku::Sudoku as KenKen;
//! fn main() -> std::process::ExitCode {
//!     quandary::command::main::<KenKen>()
//! }
//! ```

mod arguments;
mod compare;
mod console;
mod destination;
mod draft;
mod execute;
mod exit;
mod extension;
mod finish;
mod flags;
mod help;
mod heuristics;
mod html;
mod inputs;
mod interrupt;
mod man;
mod output;
mod print;
mod progress;
mod puzzles;
mod reasoning;
mod request;
mod signals;
mod source;
mod standard;
mod trace;
mod tree;
mod typing;
mod verbs;
mod watch;

/// What `fzn-quandary` shares with this command.
#[doc(hidden)]
pub mod internal {
    pub use super::arguments::parse;
    pub use super::draft::Draft;
    pub use super::signals::{on_stop, survive_the_file_size_limit};
}

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap_complete::Shell;
use quandary_engine::{Settings, State, Var};
use quandary_puzzle::{Generator, Kinds, Puzzle};
use quandary_steps::Graded;

/// Runs the whole command line for one type of puzzle, on this process's arguments.
pub fn main<P: Puzzle>() -> ExitCode {
    Command::new(P::KIND).about(&format!("Solve, check and count {} puzzles", P::KIND)).kind::<P>().run()
}

/// A command line over several types of puzzle, which it tells apart by content.
#[derive(Clone, Debug)]
pub struct Command {
    /// The name and the texts; verbs and flags are added once the kinds are known.
    parser: clap::Command,
    kinds: Kinds,
    heuristics: Vec<heuristics::Own>,
}

impl Command {
    /// A command of this name, with no kinds yet.
    pub fn new(name: &str) -> Self {
        Self { parser: clap::Command::new(name.to_owned()), kinds: Kinds::new(), heuristics: Vec::new() }
    }

    /// Adds a type of puzzle, with its forms and flags.
    #[must_use]
    pub fn kind<P: Puzzle>(self) -> Self {
        Self { kinds: self.kinds.with::<P>(), ..self }
    }

    /// Adds a generator, as `generate KIND` with its own flags and `--difficulty`, and the type of puzzle that it makes.
    #[must_use]
    pub fn generator<G: Generator>(self) -> Self {
        Self { kinds: self.kinds.with_generator::<Graded<G>>(), ..self }
    }

    /// Adds `--var-order NAME`, which branches on the open variable of least `rank`.
    #[must_use]
    pub fn var_order(
        self,
        name: &'static str,
        rank: impl Fn(&State, Var) -> f64 + Clone + Send + Sync + 'static,
    ) -> Self {
        self.heuristic("var-order", name, move |settings| settings.order_variables_by(rank.clone()))
    }

    /// Adds `--value-order NAME`, which tries a variable's value of least `rank` first.
    #[must_use]
    pub fn value_order(
        self,
        name: &'static str,
        rank: impl Fn(&State, Var, i64) -> f64 + Clone + Send + Sync + 'static,
    ) -> Self {
        self.heuristic("value-order", name, move |settings| settings.order_values_by(rank.clone()))
    }

    /// Adds `--restarts NAME`, which ends round *n*, counting from 0, after `failures(n)` dead ends.
    #[must_use]
    pub fn restarts(
        self,
        name: &'static str,
        failures: impl Fn(u64) -> u64 + Clone + Send + Sync + 'static,
    ) -> Self {
        self.heuristic("restarts", name, move |settings| settings.restart_after(failures.clone()))
    }

    fn heuristic(
        mut self,
        flag: &'static str,
        name: &'static str,
        apply: impl Fn(&mut Settings) + Send + Sync + 'static,
    ) -> Self {
        self.heuristics.push(heuristics::Own { flag, name, apply: Arc::new(apply) });
        self
    }

    /// Its types of puzzle.
    pub fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    /// Sets the first line of `--help`.
    #[must_use]
    pub fn about(self, text: &str) -> Self {
        Self { parser: self.parser.about(text.to_owned()), ..self }
    }

    /// Sets the end of `--help`.
    #[must_use]
    pub fn after_help(self, text: &str) -> Self {
        Self { parser: self.parser.after_help(text.to_owned()), ..self }
    }

    /// Sets what `--version` prints.
    #[must_use]
    pub fn version(self, version: &str) -> Self {
        Self { parser: self.parser.version(version.to_owned()), ..self }
    }

    /// Reads this process's arguments, does what they say, and returns the exit code. It handles Ctrl-C
    /// and SIGTERM from then on, so call it once, from `main`.
    pub fn run(self) -> ExitCode {
        self.run_with(std::env::args_os().collect()).into()
    }

    /// Like [`run`](Self::run), with these arguments. The first is the program's name.
    pub fn run_with(self, arguments: Vec<OsString>) -> u8 {
        let first = arguments.get(1).and_then(|first| first.to_str());
        let mut parser = help::with_endings(verbs::define(self.parser, &self.kinds, &self.heuristics, first));
        let matches = match arguments::parse(&parser, &arguments) {
            Ok(matches) => matches,
            // Help and the version come this way too.
            Err(error) => {
                let _ = error.print();
                return if error.use_stderr() { exit::INVALID } else { 0 };
            }
        };
        match matches.subcommand().expect("clap requires a verb") {
            ("completions", flags) => {
                let shell: Shell = *flags.get_one("shell").expect("clap requires a shell");
                let (name, mut script) = (parser.get_name().to_owned(), Vec::new());
                clap_complete::generate(shell, &mut parser, name, &mut script);
                print(&script)
            }
            ("man", _) => print(&man::page(parser).expect("memory takes any page")),
            (verb, flags) => {
                let request = request::Request::new(verb, flags, self.kinds, &self.heuristics);
                execute::execute(request::Request { arguments, ..request })
            }
        }
    }
}

fn print(text: &[u8]) -> u8 {
    match io::stdout().write_all(text) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write the results: {error}");
            exit::INVALID
        }
        _ => 0,
    }
}
