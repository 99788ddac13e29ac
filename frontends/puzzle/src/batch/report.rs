//! Prints one puzzle's results and messages, each as soon as it is known.

use std::cell::RefCell;

use quandary_engine::StopCause;

use super::consult::consult;
use super::reorder::{Halt, Message};
use super::sheet;
use super::worker::{Job, Outlet};
use crate::diagnose::{annotate, completed, diagnose};
use crate::input::Span;
use crate::output::Subject;
use crate::puzzle::parts::HasParts;
use crate::solve::search::Searcher;
use crate::task::Question;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::{Error, InputError, Puzzle, Record, Reply, Responder, Status};

/// A listing's first answers are written one by one, as the next may be long in coming.
const PROMPT_ANSWERS: u64 = 16;

pub(super) struct Report<'r, 'a, 'b> {
    job: &'r Job<'r>,
    span: &'r Span,
    subject: Subject,
    outlet: &'r mut Outlet<'a, 'b>,
    /// How many answers of a listing have been printed.
    listed: u64,
    /// Whether the verdict has been printed ahead of its diagnosis, or the start of a reply ahead of the rest.
    is_announced: bool,
    /// The grids that wait for the end. There are two at most.
    grids: Vec<Vec<u8>>,
    reply: Option<Reply>,
}

impl<'r, 'a, 'b> Report<'r, 'a, 'b> {
    pub(super) fn new(job: &'r Job<'r>, span: &'r Span, index: u64, outlet: &'r mut Outlet<'a, 'b>) -> Self {
        Self {
            job,
            span,
            subject: Subject::numbered(index),
            outlet,
            listed: 0,
            is_announced: false,
            grids: Vec::new(),
            reply: None,
        }
    }

    fn say(&mut self, message: fn(String) -> Message, texts: impl IntoIterator<Item = String>) {
        texts.into_iter().for_each(|text| self.outlet.say(message(self.job.placed(self.span, &text))));
    }

    /// Parses the record, and notes what JSON or a table says of it.
    pub(super) fn read<P: Puzzle>(&mut self, record: &Record<'_>) -> Result<P, InputError> {
        let puzzle = P::parse(record);
        if self.job.printer.names_puzzles() {
            if let Ok(puzzle) = &puzzle {
                self.subject = Subject::of(puzzle, self.subject.index);
            }
            if self.subject.puzzle.is_none() && !record.text().is_empty() {
                self.subject.puzzle = Some(record.text().to_owned());
            }
        }
        puzzle
    }

    /// Does the task, and prints what need not wait for its end.
    pub(super) fn judge(
        &mut self,
        searcher: &mut Searcher,
        responder: Option<&mut Responder<'_>>,
        question: Question<'_, impl Puzzle>,
        is_prompt: bool,
    ) -> Result<Verdict, Error> {
        self.say(Message::Warning, question.puzzle.notes().warnings);
        if !question.task.adds_suggested {
            return self.answer(searcher, responder, question, is_prompt);
        }
        let (puzzle, verdict) = completed(question, searcher)?;
        self.say(Message::Note, self.job.printer.remarks(&verdict));
        let question = Question { puzzle: puzzle.as_ref().unwrap_or(question.puzzle), ..question };
        if verdict.status == Status::Written {
            self.answer(searcher, responder, question, is_prompt)
        } else {
            Ok(verdict)
        }
    }

    fn answer(
        &mut self,
        searcher: &mut Searcher,
        responder: Option<&mut Responder<'_>>,
        question: Question<'_, impl Puzzle>,
        is_prompt: bool,
    ) -> Result<Verdict, Error> {
        let (Question { puzzle, task, .. }, printer) = (question, self.job.printer);
        if task.sheets.is_some() {
            printer.omission(puzzle, task.ignores_unread)?;
            let (sheet, verdict) = sheet::make(question, searcher, responder, printer)?;
            self.say(Message::Note, printer.remarks(&verdict));
            self.outlet.say(Message::Sheet(sheet.into()));
            return Ok(verdict);
        }
        let (mut answers, mut failure) = (Vec::new(), None);
        let verdict = searcher.run(question, &mut |answer| {
            if !matches!(task.verb, Verb::List(_)) {
                answers.push(answer);
                return true;
            }
            let grid = printer.grid(puzzle, Some(&answer));
            grid.map_err(|error| failure = Some(error)).is_ok_and(|grid| self.list(&grid, is_prompt))
        });
        let mut verdict = failure.map_or(verdict, Err)?;
        if let Some(responder) = responder {
            let checked = (puzzle.into(), question.index, &answers[..]);
            let report = RefCell::new(&mut *self);
            let stream = |lines: &str| report.borrow_mut().stream(lines);
            self.reply = consult(responder, checked, (printer, question.budget, &stream), &mut verdict)?;
            if self.reply.is_some() {
                let is_shown = printer.names_puzzles() && task.custom.iter().all(|own| own.shows_solutions());
                self.grids = printer.grids(puzzle, &verdict, if is_shown { &answers } else { &[] })?;
                let is_missing = self.reply.as_ref().is_some_and(|reply| reply.text.is_empty());
                let remarks = printer.remarks(&verdict);
                self.say(
                    Message::Note,
                    if is_missing { remarks } else { Vec::from_iter(verdict.note.clone()) },
                );
                return Ok(verdict);
            }
        }
        self.grids = printer.grids(puzzle, &verdict, &answers)?;
        if (!self.grids.is_empty() || matches!(task.verb, Verb::List(_)) && verdict.count > 0)
            && let Some(text) = printer.omission(puzzle, task.ignores_unread)?
        {
            let placed = self.job.placed(self.span, &text);
            self.outlet.say(Message::Omission(text, placed));
        }
        self.say(Message::Note, printer.remarks(&verdict));
        if task.explains(verdict.status) {
            printer.announce(&mut self.outlet.piece.bytes, &self.subject, &verdict, &self.grids);
            self.is_announced = true;
            self.outlet.offer(true);
            match diagnose(question, &mut verdict, &answers) {
                Ok(()) => self.grids = printer.grids(puzzle, &verdict, &answers)?,
                Err(error) => self.say(Message::Warning, [format!("no reasons were found: {error}")]),
            }
        }
        annotate(question, &mut verdict, &answers, printer.is_json());
        self.say(Message::Note, printer.reasons(&verdict));
        Ok(verdict)
    }

    /// Prints an answer of a listing. Returns whether more are wanted.
    fn list(&mut self, grid: &[u8], is_prompt: bool) -> bool {
        let (printer, out) = (self.job.printer, &mut self.outlet.piece.bytes);
        if self.listed == 0 {
            printer.open(out, &self.subject);
        }
        printer.answer(out, self.listed, grid);
        self.listed += 1;
        self.outlet.offer(is_prompt && self.listed <= PROMPT_ANSWERS)
    }

    /// Prints some lines of a reply at once. Returns whether more are wanted.
    fn stream(&mut self, lines: &str) -> bool {
        if !std::mem::replace(&mut self.is_announced, true) {
            self.job.printer.open(&mut self.outlet.piece.bytes, &self.subject);
        }
        self.outlet.piece.bytes.extend_from_slice(lines.as_bytes());
        self.outlet.offer(true)
    }

    /// Reports bad input, and returns its verdict.
    pub(super) fn refuse(&mut self, error: InputError) -> Verdict {
        let verdict = Verdict::invalid(&error);
        self.grids.clear();
        self.reply = None;
        self.outlet.say(Message::Error(error));
        verdict
    }

    /// Prints the rest.
    pub(super) fn finish(self, verdict: &Verdict) -> Result<(), Halt> {
        let (printer, piece) = (self.job.printer, &mut *self.outlet.piece);
        if verdict.stopped == Some(StopCause::Cancelled) {
            if self.listed > 0 && printer.is_json() {
                printer.close(&mut piece.bytes, self.listed, verdict);
            }
            return Err(Halt::Cancelled);
        }
        if let Some(reply) = self.reply.as_ref().filter(|_| self.is_announced) {
            printer.end_reply(&mut piece.bytes, verdict, reply);
        } else if let Some(reply) = &self.reply {
            printer.reply(&mut piece.bytes, &self.subject, verdict, &self.grids, reply);
        } else if self.is_announced {
            printer.explain(&mut piece.bytes, verdict, &self.grids);
        } else if self.listed > 0 {
            printer.close(&mut piece.bytes, self.listed, verdict);
        } else {
            printer.outcome(&mut piece.bytes, &self.subject, verdict, &self.grids);
        }
        piece.summary.record(verdict.status, verdict.stats);
        Ok(())
    }
}
