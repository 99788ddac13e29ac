//! One thread's work on a chunk: each record is parsed, searched and printed, unless the bulk path has it.

use std::time::Duration;

use super::bulk::Bulk;
use super::reorder::{Halt, Message, Piece, ReorderBuffer};
use super::report::Report;
use crate::input::{Chunk, Span};
use crate::output::Printer;
use crate::solve::search::Searcher;
use crate::task::Question;
use crate::text::printable;
use crate::{Budget, Error, Form, Options, Puzzle, Record, Responder, Task};
use web_time::Instant;

/// Results are written once this many bytes are waiting, or sooner if they come slowly.
const FLUSH_BYTES: usize = 256 << 10;
const FLUSH_AFTER: Duration = Duration::from_millis(50);

/// What is the same for every puzzle of a file.
pub(crate) struct Job<'a> {
    pub(super) source: &'a str,
    pub(super) form: Form,
    pub(super) options: &'a Options,
    pub(super) task: &'a Task,
    pub(super) printer: &'a Printer,
}

impl Job<'_> {
    /// A message about a record, after its place.
    pub(super) fn placed(&self, span: &Span, text: &str) -> String {
        printable(&format!("{}:{}: {text}", self.source, span.line))
    }
}

/// Where one chunk's results go.
pub(crate) struct Outlet<'a, 'b> {
    output: &'a ReorderBuffer<'b>,
    chunk: u64,
    pub(super) piece: &'a mut Piece,
    since_flush: Instant,
}

impl<'a, 'b> Outlet<'a, 'b> {
    pub(super) fn new(output: &'a ReorderBuffer<'b>, chunk: u64, piece: &'a mut Piece) -> Self {
        Self { output, chunk, piece, since_flush: Instant::now() }
    }

    /// Writes what is waiting, if it is much, old or urgent. Returns whether results are still wanted.
    pub(super) fn offer(&mut self, is_urgent: bool) -> bool {
        let is_full = self.piece.weight() > FLUSH_BYTES;
        if is_urgent || is_full || self.since_flush.elapsed() > FLUSH_AFTER {
            self.output.flush(self.chunk, self.piece, is_full);
            self.since_flush = Instant::now();
        }
        !self.output.is_halted()
    }

    pub(super) fn say(&mut self, message: Message) {
        self.piece.messages.push((self.piece.bytes.len(), message));
    }
}

/// A [`Worker`] with its puzzle type erased.
pub(crate) trait Work {
    /// The fewest bytes of input that are worth a chunk.
    fn min_chunk(&self) -> usize;

    fn solve(&mut self, chunk: &Chunk, outlet: &mut Outlet<'_, '_>) -> Result<(), Halt>;
}

pub(crate) type NewWorker = for<'a> fn(&'a Job<'a>) -> Box<dyn Work + 'a>;

pub(crate) fn new_worker<'a, P: Puzzle>(job: &'a Job<'a>) -> Box<dyn Work + 'a> {
    let responder = job.task.custom.as_ref().map(|verb| verb.responder());
    Box::new(Worker { job, parse: P::parse, searcher: Searcher::default(), responder, bulk: None })
}

struct Worker<'a, P> {
    job: &'a Job<'a>,
    parse: fn(&Record<'_>) -> Result<P, crate::InputError>,
    searcher: Searcher,
    responder: Option<Responder<'a>>,
    bulk: Option<Bulk>,
}

impl<P: Puzzle> Work for Worker<'_, P> {
    fn min_chunk(&self) -> usize {
        self.bulk.as_ref().map_or(1, Bulk::min_chunk)
    }

    fn solve(&mut self, chunk: &Chunk, outlet: &mut Outlet<'_, '_>) -> Result<(), Halt> {
        let job = self.job;
        self.prepare_bulk(chunk);
        let Some(mut bulk) = self.bulk.take() else {
            return (0..chunk.spans.len()).try_for_each(|position| self.solve_one(chunk, position, outlet));
        };
        let result =
            bulk.solve(job, chunk, outlet, &mut |position, outlet| self.solve_one(chunk, position, outlet));
        self.bulk = Some(bulk);
        result
    }
}

impl<P: Puzzle> Worker<'_, P> {
    fn with_record<T>(&self, chunk: &Chunk, position: usize, read: impl FnOnce(&Record<'_>) -> T) -> T {
        chunk.with_record(&chunk.spans[position], (self.job.source, &self.job.form, self.job.options), read)
    }

    /// Sets the bulk path up for records like the chunk's first, if the puzzle type has one.
    fn prepare_bulk(&mut self, chunk: &Chunk) {
        let first = &chunk.bytes[chunk.spans[0].bytes.clone()];
        if !Bulk::serves(self.job)
            || self.job.task.sheets.is_some()
            || !chunk.stands_alone(0)
            || self.bulk.as_mut().is_some_and(|bulk| bulk.accepts(first))
        {
            return;
        }
        if let Ok(puzzle) = self.with_record(chunk, 0, self.parse) {
            Bulk::fit(&mut self.bulk, &puzzle, first, self.job);
        }
    }

    fn solve_one(&mut self, chunk: &Chunk, position: usize, outlet: &mut Outlet<'_, '_>) -> Result<(), Halt> {
        let (job, index) = (self.job, chunk.before + position as u64 + 1);
        if !outlet.offer(false) || job.task.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        job.printer.check_room(index).map_err(Halt::Failed)?;
        let mut report = Report::new(job, &chunk.spans[position], index, outlet);
        let result = self
            .with_record(chunk, position, |record| report.read::<P>(record))
            .map_err(Error::from)
            .and_then(|puzzle| {
                let question = Question {
                    puzzle: &puzzle,
                    index,
                    task: job.task,
                    budget: &Budget::start(&job.task.limits),
                };
                report.judge(&mut self.searcher, self.responder.as_mut(), question, position == 0)
            });
        let verdict = match result {
            Ok(verdict) => verdict,
            Err(refusal @ (Error::Refused(_) | Error::Usage(_))) => return Err(Halt::Failed(refusal)),
            Err(Error::Input(error)) => report.refuse(error),
            Err(error) => report.refuse(
                self.with_record(chunk, position, |record| record.error(record.text(), error.to_string())),
            ),
        };
        report.finish(&verdict)
    }
}
