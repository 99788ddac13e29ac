//! A task's result on one puzzle, as the library hands it over.

use std::io::{self, Write};

use quandary_engine::{Stats, StopCause};

use crate::diagnose::{annotate, diagnose};
use crate::output::{Printer, Subject};
use crate::puzzle::format::Outputs;
use crate::solve::search::Searcher;
use crate::task::Question;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::{Advice, Budget, Diagnosis, Error, Format, Puzzle, Status, Task};

/// The result of a [`Task`] on one puzzle.
#[derive(Debug)]
pub struct Outcome<'p, P> {
    puzzle: &'p P,
    verb: Verb,
    verdict: Verdict,
    answers: Vec<Vec<i64>>,
}

impl<'p, P: Puzzle> Outcome<'p, P> {
    pub(crate) fn of(puzzle: &'p P, task: &Task, searcher: &mut Searcher) -> Result<Self, Error> {
        let mut answers = Vec::new();
        let question = Question { puzzle, index: 1, task, budget: &Budget::start(&task.limits) };
        let mut verdict = searcher.run(question, &mut |answer| {
            answers.push(answer);
            true
        })?;
        if task.explains(verdict.status) {
            diagnose(question, &mut verdict, &answers)?;
        }
        annotate(question, &mut verdict, &answers, true);
        Ok(Self { puzzle, verb: task.verb, verdict, answers })
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.verdict.status
    }

    /// How many solutions were found.
    pub fn count(&self) -> u64 {
        self.verdict.count
    }

    /// Whether the search ran to its end, so that [`count`](Self::count) is the number of all solutions.
    pub fn is_complete(&self) -> bool {
        self.verdict.complete
    }

    /// The limit that ended the search, if one did.
    pub fn stopped(&self) -> Option<StopCause> {
        self.verdict.stopped
    }

    /// The solutions found, each a value for every open cell. Counting keeps none.
    pub fn answers(&self) -> &[Vec<i64>] {
        &self.answers
    }

    /// Why there is no solution, where that is known.
    pub fn reason(&self) -> Option<&str> {
        self.verdict.reason.as_deref()
    }

    /// Where there is no solution, what to change, as far as the puzzle [can tell](crate::Parts::advise).
    pub fn advice(&self) -> &Advice {
        &self.verdict.advice
    }

    /// The parts of the puzzle's file that may state a rule, and were not read.
    pub fn unread(&self) -> &[String] {
        &self.verdict.unread
    }

    /// What those parts, and any solution that the file stores, mean for the verdict.
    pub fn note(&self) -> Option<&str> {
        self.verdict.note.as_deref()
    }

    /// The reasons for the verdict, if the task asked for them and there are any.
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.verdict.diagnosis.as_deref()
    }

    /// The search's counters, such as how many choices were undone.
    pub fn stats(&self) -> Stats {
        self.verdict.stats
    }

    /// Prints the outcome as the command would, without colour.
    ///
    /// # Errors
    /// If the writer fails, or the format does not suit the task or the puzzle.
    pub fn write(&self, mut writer: impl Write, format: Format) -> io::Result<()> {
        let kind = Outputs::of::<P>();
        let printer = Printer::new(format, self.verb, "<input>", Some(&kind));
        printer.check(&kind).map_err(io::Error::other)?;
        let grids = printer.grids(self.puzzle, &self.verdict, &self.answers).map_err(io::Error::other)?;
        let mut out = Vec::new();
        let subject =
            if printer.names_puzzles() { Subject::of(self.puzzle, 1) } else { Subject::numbered(1) };
        printer.outcome(&mut out, &subject, &self.verdict, &grids);
        writer.write_all(&out)
    }
}
