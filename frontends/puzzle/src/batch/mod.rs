//! Solves whole files: any kind, any number of puzzles, on many threads, in constant memory.

mod bulk;
mod consult;
mod generate;
pub(crate) mod kinds;
pub(crate) mod puzzles;
mod reorder;
mod report;
pub(crate) mod sheet;
mod summary;
mod template;
mod threads;
mod worker;

use std::io::{self, Read};

use quandary_engine::Stats;

pub(crate) use generate::{Generate, generate};
use reorder::ReorderBuffer;
pub use summary::Summary;
use threads::Dispatcher;
use worker::Job;
pub(crate) use worker::{NewWorker, new_worker};

use crate::input::{Chunk, Records};
use crate::output::{Printer, Subject};
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::{Error, Form, Format, Input, InputError, Kind, Kinds, Options, Sheet, Status, Task};

/// Receives all that a [`Run`] has to say, in input order.
pub trait Sink {
    /// Takes the next results, which should be passed on at once.
    ///
    /// # Errors
    /// An error ends the run.
    fn results(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Takes the next sheet of a task that is [in sheets](Task::in_sheets).
    ///
    /// # Errors
    /// An error ends the run.
    fn sheet(&mut self, _sheet: Sheet) -> io::Result<()> {
        Ok(())
    }

    /// Takes the error of a record whose result is `invalid`.
    fn error(&mut self, error: &InputError);

    /// Takes a remark on a puzzle, such as why it has no solution.
    fn note(&mut self, _note: &str) {}

    /// Takes one of a puzzle's [`warnings`](crate::Notes::warnings). By default it is a note.
    fn warning(&mut self, warning: &str) {
        self.note(warning);
    }

    /// Learns the names of the kind and the form as which an input is going to be read.
    fn detected(&mut self, _input: &str, _kind: &str, _form: &str) {}

    /// Learns the totals so far, after each delivery of results.
    fn progress(&mut self, _summary: &Summary) {}
}

/// Applies one [`Task`] to every puzzle of some files, and prints the results in input order.
///
/// Cancelling the task's limits ends the run after the last puzzle up to which all are done.
pub struct Run {
    kinds: Kinds,
    options: Options,
    task: Task,
    format: Option<Format>,
    threads: usize,
    colour: bool,
    terminal: bool,
    summary: Summary,
    /// Whether the last file's format puts empty lines between puzzles; `None` before the first.
    parted: Option<bool>,
}

impl Run {
    /// A run on one thread, without colour, whose format suits each input.
    ///
    /// # Errors
    /// If an option is bad, or no kind would obey all of them.
    pub fn new(kinds: Kinds, options: Options, task: Task) -> Result<Self, Error> {
        match task.verb {
            Verb::Generate(_) => {
                drop(kinds.obeying(&options, |kind| kind.generator_flags().unwrap_or_default())?)
            }
            _ => drop(kinds.candidates(&options)?),
        }
        let options = if task.verb == Verb::Convert { options.for_conversion() } else { options };
        let summary = Summary::default();
        Ok(Self {
            kinds,
            options,
            task,
            format: None,
            threads: 1,
            colour: false,
            terminal: false,
            summary,
            parted: None,
        })
    }

    /// Sets the format. Without it, input with a puzzle per line gives [`Format::Line`] and other input
    /// [`Format::Plain`].
    #[must_use]
    pub fn with_format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Sets the most threads to use, the caller's included.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = if self.task.spectator.is_some() { 1 } else { threads.max(1) };
        self
    }

    /// Lets [`Format::Pretty`] use a terminal's colours.
    #[must_use]
    pub fn with_colour(mut self, colour: bool) -> Self {
        self.colour = colour;
        self
    }

    /// Says that a person reads the results, so that an input of one puzzle gives [`Format::Pretty`]
    /// unless a format is set.
    #[must_use]
    pub fn on_terminal(mut self, terminal: bool) -> Self {
        self.terminal = terminal;
        self
    }

    /// The totals of all inputs so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Solves every puzzle of an input. Text that is no puzzle is reported to the sink, and is `invalid`
    /// in the results.
    ///
    /// # Errors
    /// If reading or writing fails, or the task's settings cannot serve a puzzle. The results before that
    /// point have been delivered.
    pub fn solve(
        &mut self,
        input: Input<impl Read + Send>,
        sink: &mut (dyn Sink + Send),
    ) -> Result<(), Error> {
        self.solve_boxed(input.boxed(), sink)
    }

    /// Makes the puzzles of a [`Task::generate`] from its seed, with the first kind that has a generator.
    ///
    /// # Errors
    /// If there is no generator, it fails, or writing does. The puzzles before that have been delivered.
    pub fn generate(&mut self, sink: &mut (dyn Sink + Send)) -> Result<(), Error> {
        let generator = self.kinds.iter().find_map(|kind| kind.generator);
        match (generator, self.task.verb) {
            (Some((_, generate)), Verb::Generate(count)) => generate(self, count, sink),
            _ => Err(Error::Usage("generating needs a generator, and a task to generate".to_owned())),
        }
    }

    fn solve_boxed(
        &mut self,
        mut input: Input<Box<dyn Read + Send + '_>>,
        sink: &mut (dyn Sink + Send),
    ) -> Result<(), Error> {
        let (source, task) = (input.name().to_owned(), self.task.clone());
        let keep_waiting = || !task.is_cancelled();
        let (kind, form) = match self.kinds.detect(&mut input, &self.options, &keep_waiting) {
            Ok(_) if task.is_cancelled() => return Ok(()),
            Ok(detected) => detected,
            Err(error) => {
                let printer = self.printer(self.format.unwrap_or(Format::Line), &source, None);
                return self.refuse(error, &printer, 1, sink);
            }
        };
        sink.detected(&source, kind.name(), form.name());

        let (mut records, mut first) = (Records::new(input, form), Chunk::default());
        let found = match records.next(&mut first, 1, &keep_waiting) {
            Ok(false) if task.is_cancelled() => return Ok(()),
            Ok(false) => Err(records.nothing_found().into()),
            found => found,
        };
        let format = self.format.unwrap_or_else(|| self.format_for(&form, &mut records));
        let printer = self.printer(format, &source, Some(&kind));
        printer.check(&kind.outputs)?;
        let mut task = self.task.clone();
        task.is_explained |= task.verb == Verb::Check && format == Format::Pretty;
        // Threads take whole puzzles if there are several. A stream that pauses is not waited for.
        let may_split = task.verb.is_divisible() && self.threads > 1;
        task.threads = if may_split && !matches!(records.has_more(&|| false), Ok(Some(true))) {
            self.threads
        } else {
            1
        };
        let before = self.summary.puzzles();
        let result = found.and_then(|_| {
            let job = Job { source: &source, form, options: &self.options, task: &task, printer: &printer };
            let output = ReorderBuffer::new(sink, &mut self.summary);
            let only_read = || Error::Usage(format!("a {} was added only to be read", kind.name()));
            Dispatcher::new(
                &job,
                kind.new_worker.ok_or_else(only_read)?,
                self.threads,
                (first, records),
                output,
            )
            .run()
        });
        result.or_else(|error| self.refuse(error, &printer, self.summary.puzzles() - before + 1, sink))
    }

    /// The default format, once the first record has been taken.
    fn format_for(&self, form: &Form, records: &mut Records<impl Read>) -> Format {
        let has_lines = form.has_a_puzzle_per_line();
        // A stream that pauses is not waited for: it is taken to hold more puzzles if they are lines.
        if self.terminal && records.has_more(&|| false).is_ok_and(|more| !more.unwrap_or(has_lines)) {
            Format::Pretty
        } else if has_lines {
            Format::Line
        } else {
            Format::Plain
        }
    }

    fn printer(&mut self, format: Format, source: &str, kind: Option<&Kind>) -> Printer {
        let mut printer =
            Printer::new(format, self.task.verb, source, kind.map(|kind| &kind.outputs)).for_task(&self.task);
        printer.colour = self.colour;
        printer.earlier = self.parted.replace(printer.parts_puzzles());
        printer
    }

    /// Turns bad text that ended a file into its last result, and passes any other error on.
    fn refuse(
        &mut self,
        error: Error,
        printer: &Printer,
        index: u64,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        let Error::Input(error) = error else { return Err(error) };
        let mut out = Vec::new();
        printer.outcome(&mut out, &Subject::numbered(index), &Verdict::invalid(&error), &[]);
        self.summary.record(Status::Invalid, Stats::default());
        sink.error(&error);
        sink.results(&out).map_err(Error::Write)
    }
}
