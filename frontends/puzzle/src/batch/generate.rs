//! Makes numbered puzzles on many threads, and prints them in order.

use std::sync::atomic::{AtomicU64, Ordering};

use quandary_engine::{Stats, StopCause, Workers};

use super::consult::consult;
use super::reorder::{Halt, Message, Piece, ReorderBuffer};
use super::{Run, Sink, sheet};
use crate::output::{Printer, Subject};
use crate::puzzle::format::Outputs;
use crate::puzzle::parts::HasParts;
use crate::solve::search::Searcher;
use crate::task::Question;
use crate::task::verb::Verb;
use crate::text::printable;
use crate::{Budget, Error, Format, Generator, Options, Puzzle, Random, Responder, Status, Task};

/// [`generate`] with its type erased.
pub(crate) type Generate = fn(&mut Run, Option<u64>, &mut (dyn Sink + Send)) -> Result<(), Error>;

pub(crate) fn generate<G: Generator>(
    run: &mut Run,
    count: Option<u64>,
    sink: &mut (dyn Sink + Send),
) -> Result<(), Error> {
    let first = G::new(&run.options, &run.task)?;
    let (count, kind) = (count.unwrap_or_else(|| first.default_count()), Outputs::of::<G::Puzzle>());
    let printer = |format| {
        let mut printer =
            Printer::new(format, Verb::Generate(Some(count)), "", Some(&kind)).for_task(&run.task);
        printer.colour = run.colour;
        printer.check(&kind).map(|()| printer)
    };
    let printers = match run.format {
        Some(format) => vec![printer(format)?],
        None if run.terminal && count == 1 || kind.exports.is_empty() => vec![printer(Format::Pretty)?],
        None => {
            let mut printers = kind
                .exports
                .iter()
                .filter(|export| !export.is_report)
                .map(|export| printer(Format::named(export.name())));
            printers.clone().find(Result::is_ok).or_else(|| printers.next()).transpose()?;
            printers.flatten().collect()
        }
    };
    let batch_size = (first.batch_size() as u64).min(count.div_ceil(run.threads as u64)).max(1);
    let threads = (run.threads as u64).min(count.div_ceil(batch_size)) as usize;
    let output = ReorderBuffer::new(sink, &mut run.summary);
    let shared = Generation {
        options: &run.options,
        task: &run.task,
        printers,
        count,
        batch_size,
        taken: 0.into(),
        output,
    };
    let lead = |workers: &Workers| {
        while workers.recruit() {}
        shared.work(first);
    };
    let help = |_: &Workers| G::new(shared.options, shared.task).into_iter().for_each(|own| shared.work(own));
    Workers::run(threads, lead, &help, &|| shared.output.abandon());
    shared.output.into_failure().map_or(Ok(()), Err)
}

/// What the threads share.
struct Generation<'a> {
    options: &'a Options,
    task: &'a Task,
    /// A puzzle is printed by the first that loses nothing.
    printers: Vec<Printer>,
    count: u64,
    /// How many puzzles a thread takes at once.
    batch_size: u64,
    taken: AtomicU64,
    output: ReorderBuffer<'a>,
}

impl Generation<'_> {
    fn work(&self, mut generator: impl Generator) {
        let (mut piece, mut searcher) = (Piece::default(), Searcher::default());
        let mut responder = self.task.custom.as_ref().map(|verb| verb.responder());
        while !self.output.is_halted() && !self.task.is_cancelled() {
            let number = self.taken.fetch_add(1, Ordering::Relaxed);
            let indices = number * self.batch_size..((number + 1) * self.batch_size).min(self.count);
            if indices.is_empty() {
                return;
            }
            let mut randoms: Vec<Random> =
                indices.clone().map(|index| Random::new(self.task.settings.seed, index)).collect();
            let mut puzzles = indices.zip(generator.generate(&mut randoms));
            let printed = puzzles.try_for_each(|(index, puzzle)| match self.printers[0].format {
                _ if self.task.sheets.is_some() => {
                    self.hand_over(&puzzle?, index + 1, (&mut searcher, responder.as_mut()), &mut piece)
                }
                Format::Table => {
                    self.print_row(&puzzle?, index + 1, (&mut searcher, responder.as_mut()), &mut piece)
                }
                _ => self.print(&puzzle?, index + 1, &mut piece),
            });
            piece.halt = printed.err().map(|error| match error {
                Error::Stopped(StopCause::Cancelled) => Halt::Cancelled,
                error => Halt::Failed(error),
            });
            let is_last = piece.halt.is_some();
            self.output.finish(number, &mut piece);
            if is_last {
                return;
            }
        }
    }

    fn hand_over(
        &self,
        puzzle: &impl Puzzle,
        index: u64,
        (searcher, responder): (&mut Searcher, Option<&mut Responder<'_>>),
        piece: &mut Piece,
    ) -> Result<(), Error> {
        let question = Question { puzzle, index, task: self.task, budget: &Budget::start(&self.task.limits) };
        let (sheet, verdict) = sheet::make(question, searcher, responder, &self.printers[0])?;
        verdict.stopped.map_or(Ok(()), |cause| Err(Error::Stopped(cause)))?;
        warn(puzzle, piece);
        piece.messages.push((piece.bytes.len(), Message::Sheet(sheet.into())));
        piece.summary.record(Status::Written, Stats::default());
        Ok(())
    }

    /// A table has each puzzle's solution too, and so needs a check.
    fn print_row<P: Puzzle>(
        &self,
        puzzle: &P,
        index: u64,
        (searcher, responder): (&mut Searcher, Option<&mut Responder<'_>>),
        piece: &mut Piece,
    ) -> Result<(), Error> {
        let (printer, mut subject) = (&self.printers[0], Subject::of(puzzle, index));
        let as_text = |form: &crate::Export| {
            let mut text = Vec::new();
            puzzle.export(form.name(), None, &mut text).ok().and_then(|()| String::from_utf8(text).ok())
        };
        subject.puzzle = subject.puzzle.or_else(|| P::EXPORTS.iter().find_map(as_text));
        if subject.puzzle.is_none() {
            return Err(Error::Loss {
                form: "table",
                lost: "the puzzle, which has no form as text".to_owned(),
            });
        }
        let (task, budget, mut answers) = (&Task::check(), &Budget::start(&self.task.limits), Vec::new());
        let mut verdict = searcher.run(Question { puzzle, index, task, budget }, &mut |answer| {
            answers.push(answer);
            true
        })?;
        let checked = (puzzle.into(), index, &answers[..]);
        let reply = responder
            .map(|own| consult(own, checked, (printer, budget, &|_| true), &mut verdict))
            .transpose()?;
        verdict.stopped.map_or(Ok(()), |cause| Err(Error::Stopped(cause)))?;
        let grids = printer.grids(puzzle, &verdict, &answers)?;
        printer.reply(&mut piece.bytes, &subject, &verdict, &grids, &reply.flatten().unwrap_or_default());
        warn(puzzle, piece);
        piece.summary.record(Status::Written, Stats::default());
        Ok(())
    }

    fn print(&self, puzzle: &impl Puzzle, index: u64, piece: &mut Piece) -> Result<(), Error> {
        let grid = |printer| Ok((printer, Printer::grid(printer, puzzle, None)?));
        let (printer, grid) = grid(&self.printers[0])
            .or_else(|loss: Error| self.printers[1..].iter().flat_map(grid).next().ok_or(loss))?;
        warn(puzzle, piece);
        printer.open(&mut piece.bytes, &Subject::numbered(index));
        printer.answer(&mut piece.bytes, 0, &grid);
        piece.summary.record(Status::Written, Stats::default());
        Ok(())
    }
}

fn warn(puzzle: &impl Puzzle, piece: &mut Piece) {
    for warning in puzzle.notes().warnings {
        piece.messages.push((piece.bytes.len(), Message::Warning(printable(&warning))));
    }
}
