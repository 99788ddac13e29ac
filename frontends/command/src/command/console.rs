//! All that goes to standard error: messages, notes and statistics, clear of the progress bar.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstream::AutoStream;
use anstream::stream::RawStream;
use clap::ColorChoice;
use quandary_engine::Cancel;
use quandary_puzzle::text::printable;
use quandary_puzzle::{InputError, Sink, Status, Summary};

use super::destination::Destination;
use super::progress::Progress;

/// Whether to colour what goes to a stream, or with `None` to a file.
pub(super) fn wants_colour(choice: ColorChoice, stream: Option<impl RawStream>) -> bool {
    match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => {
            stream.is_some_and(|stream| AutoStream::choice(&stream) != anstream::ColorChoice::Never)
        }
    }
}

pub(super) struct Console {
    colour: bool,
    verbose: bool,
    progress: Option<Progress>,
    /// Results go to the screen that the progress bar is on.
    shares_screen: bool,
}

impl Console {
    pub(super) fn new(colour: ColorChoice, verbose: bool, progress: Option<Progress>) -> Self {
        let shares_screen = progress.is_some() && io::stdout().is_terminal();
        Self { colour: wants_colour(colour, Some(io::stderr())), verbose, progress, shares_screen }
    }

    pub(super) fn error(&self, message: &str) {
        self.print(&self.labelled("error", "1;31", message));
    }

    pub(super) fn note(&self, message: &str) {
        self.print(&self.labelled("note", "1;36", message));
    }

    pub(super) fn count_runs(&self, done: u64, total: u64) {
        self.progress.iter().for_each(|progress| progress.count_runs(done, total));
    }

    pub(super) fn end_progress(&self) {
        self.progress.iter().for_each(Progress::end);
    }

    pub(super) fn stats(&self, summary: &Summary, time: Duration) {
        let statuses: Vec<String> =
            summary.statuses().map(|(status, count)| format!("{count} {status}")).collect();
        let strategies: Vec<String> = summary.strategies().iter().map(ToString::to_string).collect();
        let listed = |items: Vec<String>| if items.is_empty() { "-".to_owned() } else { items.join(", ") };
        let stats = summary.stats();
        let rows = [
            ("puzzles", format!("{} ({})", summary.puzzles(), listed(statuses))),
            ("strategy", listed(strategies)),
            ("decisions", stats.decisions.to_string()),
            ("undos", stats.undos.to_string()),
            ("failures", stats.failures.to_string()),
            ("checks", stats.checks.to_string()),
            ("revisions", stats.revisions.to_string()),
            ("propagations", stats.propagations.to_string()),
            ("restarts", stats.restarts.to_string()),
            ("seconds", format!("{:.6}", time.as_secs_f64())),
        ];
        // A generator's searches are its own, and are not counted.
        let is_shown =
            |name: &str| summary.count(Status::Written) == 0 || matches!(name, "puzzles" | "seconds");
        let lines = rows
            .iter()
            .filter(|(name, _)| is_shown(name) && (*name != "revisions" || stats.revisions > 0))
            .map(|(name, value)| format!("{name:<13}{value}\n"));
        self.print(&lines.collect::<String>());
    }

    fn labelled(&self, label: &str, style: &str, message: &str) -> String {
        // A file's name may hold anything.
        let message = printable(message);
        if self.colour {
            format!("\x1b[{style}m{label}:\x1b[0m {message}\n")
        } else {
            format!("{label}: {message}\n")
        }
    }

    fn print(&self, text: &str) {
        // If standard error is closed, there is nowhere to say so.
        let write = || drop(io::stderr().write_all(text.as_bytes()));
        match &self.progress {
            Some(progress) => progress.aside(write),
            None => write(),
        }
    }
}

/// Takes a run's results to the destination, and the rest to the console.
pub(super) struct Delivery<'a> {
    pub(super) console: &'a Console,
    pub(super) destination: &'a mut Destination,
    pub(super) cancel: &'a Cancel,
}

impl Sink for Delivery<'_> {
    fn results(&mut self, bytes: &[u8]) -> io::Result<()> {
        let written = match &self.console.progress {
            _ if bytes.is_empty() => Ok(()),
            Some(progress) if self.console.shares_screen => progress.aside(|| self.destination.write(bytes)),
            _ => self.destination.write(bytes),
        };
        // Other threads may be deep in searches that nobody will read.
        written.inspect_err(|_| self.cancel.cancel())
    }

    fn error(&mut self, error: &InputError) {
        let heading = self.console.labelled("error", "1;31", &error.to_string());
        self.console.print(&format!("{heading}{}\n", error.excerpt()));
    }

    fn note(&mut self, note: &str) {
        self.console.note(note);
    }

    fn warning(&mut self, warning: &str) {
        self.console.print(&self.console.labelled("warning", "1;33", warning));
    }

    fn detected(&mut self, input: &str, kind: &str, form: &str) {
        if self.console.verbose {
            self.console.note(&format!("{input}: read as --kind {kind} --from {form}"));
        }
    }

    fn progress(&mut self, summary: &Summary) {
        self.console.progress.iter().for_each(|progress| progress.update(summary));
    }
}
