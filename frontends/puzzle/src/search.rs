//! Puts one puzzle to the engine: its model, compiled once for each shape, under its clues.

use std::ops::ControlFlow;

use indexmap::IndexMap;
use quandary_engine::{Program, Solution, Solver, StopCause, Var};

use crate::budget::Budget;
use crate::clock::Stopwatch;
use crate::compile::{compile, refuse_objective};
use crate::inquiry::{Inquiry, check_answer};
use crate::unread::Evidence;
use crate::verb::Verb;
use crate::verdict::Verdict;
use crate::{Error, Event, Puzzle, Status, Task, replay};

/// How many shapes a thread keeps compiled.
const SHAPES_KEPT: usize = 8;
/// How many of a puzzle's answers are verified. All would double the cost of a long listing.
const ANSWERS_VERIFIED: u64 = 16;

/// Takes an answer, and says whether to go on.
type Found<'a> = &'a mut (dyn FnMut(Vec<i64>) -> bool + Send);

struct Compiled {
    program: Program,
    solver: Solver,
    cells: Vec<Var>,
}

/// Searches puzzles of one type for one task, and keeps the solvers of the latest shapes.
#[derive(Default)]
pub(crate) struct Searcher {
    shapes: IndexMap<String, Compiled>,
}

impl Searcher {
    /// Runs the task on the puzzle that is number `index` of its file, from 1.
    pub(crate) fn run(
        &mut self,
        puzzle: &impl Puzzle,
        index: u64,
        task: &Task,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        task.validate()?;
        if let Some(spectator) = &task.spectator {
            spectator(&Event::start(index, &puzzle.board(), |value| puzzle.symbol(value)));
        }
        let is_heeded = task.verb.solves() && !task.ignores_unread;
        let verdict = match is_heeded.then(|| Evidence::of(puzzle)).flatten() {
            None => self.judge(puzzle, index, task, found)?,
            Some(evidence) if evidence.is_whole() => {
                self.judge_beside(&evidence, puzzle, index, task, found)?
            }
            Some(evidence) => self.judge_in_doubt(&evidence, puzzle, index, task, found)?,
        };
        task.spectator.iter().for_each(|spectator| spectator(&Event::end(verdict.status)));
        Ok(verdict)
    }

    /// For a file that stores one of its solutions. That is the one to give, and any other is remarked on.
    fn judge_beside(
        &mut self,
        evidence: &Evidence,
        puzzle: &impl Puzzle,
        index: u64,
        task: &Task,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        let mut has_others = false;
        let verdict = self.judge(puzzle, index, task, &mut |answer| {
            let stored = evidence.solution.as_ref().filter(|stored| **stored != answer);
            has_others |= stored.is_some();
            found(stored.filter(|_| task.verb == Verb::Solve).cloned().unwrap_or(answer))
        })?;
        let note = "the file's solution is not the only one that its rules allow";
        Ok(Verdict { note: has_others.then(|| note.to_owned()), ..verdict })
    }

    /// For a file that may have rules which were not read.
    fn judge_in_doubt(
        &mut self,
        evidence: &Evidence,
        puzzle: &impl Puzzle,
        index: u64,
        task: &Task,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        let mut marked = None;
        if task.answer.is_some() {
            let verdict = self.judge(puzzle, index, task, found)?;
            let entries = verdict.diagnosis.as_ref().map_or(&[][..], |diagnosis| &diagnosis.entries);
            if evidence.is_safe_mark(entries, verdict.status) {
                return Ok(evidence.uphold(verdict));
            }
            marked = Some(verdict);
        }
        if !evidence.is_worth_a_check() {
            return Ok(evidence.doubt(task.verb, None));
        }
        let plain_check = Task::check().with_settings(task.settings.clone()).with_limits(task.limits.clone());
        let check = self.search(puzzle, &plain_check, &mut |_| true)?;
        if !evidence.is_settled_by(check.status) {
            return Ok(evidence.doubt(task.verb, Some(&check)));
        }
        let verdict = match (marked, &evidence.solution) {
            (Some(marked), _) => marked,
            // The check has found all that there is to find.
            (None, Some(solution)) if task.shard.is_none() && task.spectator.is_none() => {
                if !matches!(task.verb, Verb::Count(_)) {
                    found(solution.clone());
                }
                Verdict::new(task.verb, 1, None, check.stats, check.time)
            }
            _ => self.judge(puzzle, index, task, found)?,
        };
        Ok(evidence.uphold(verdict))
    }

    /// The verdict by the rules that were read, with its reasons if they are wanted.
    fn judge(
        &mut self,
        puzzle: &impl Puzzle,
        index: u64,
        task: &Task,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        if let Some(answer) = &task.answer {
            // A model that does not compile may still have a verifier that marks the answer.
            compile(puzzle).map_or(Ok(()), |(program, _)| refuse_objective(&program))?;
            return check_answer(puzzle, answer, index, task);
        }
        if !task.is_explained {
            return self.search(puzzle, task, found);
        }
        let (budget, mut answers) = (Budget::start(&task.limits), Vec::new());
        let mut verdict = self.search(puzzle, task, &mut |answer| {
            answers.extend((answers.len() < 2).then(|| answer.clone()));
            found(answer)
        })?;
        budget.spend(verdict.stats.decisions);
        let inquiry = || Inquiry::new(puzzle, task, budget);
        let diagnosis = match (verdict.status, &answers[..]) {
            // A puzzle with an obstacle need not have a model that compiles.
            (Status::None, _) if verdict.reason.is_some() => {
                inquiry().and_then(|inquiry| inquiry.clash(false)).unwrap_or(None)
            }
            (Status::None, _) => inquiry()?.clash(true)?,
            (Status::Multiple, [first, second]) => Some(inquiry()?.ambiguity(first, second)?),
            _ => None,
        };
        if diagnosis.is_some() && task.is_cancelled() {
            verdict.stopped = Some(StopCause::Cancelled);
        }
        Ok(Verdict { diagnosis: diagnosis.map(Box::new), ..verdict })
    }

    fn search(&mut self, puzzle: &impl Puzzle, task: &Task, found: Found<'_>) -> Result<Verdict, Error> {
        let unsearched = || Verdict::unsearched(task.verb);
        let mut verdict = if !task.verb.solves() {
            unsearched()
        } else if let Some(reason) = puzzle.obstacle() {
            Verdict { reason: Some(reason), ..unsearched() }
        } else if let Some(shape) = puzzle.shape() {
            if !self.shapes.contains_key(&shape) {
                self.shapes.drain(..(self.shapes.len() + 1).saturating_sub(SHAPES_KEPT));
                self.shapes.insert(shape.clone(), Compiled::new(puzzle, task)?);
            }
            self.shapes[&shape].search(puzzle, task, found)?
        } else {
            Compiled::new(puzzle, task)?.search(puzzle, task, found)?
        };
        // An empty shard says nothing about the puzzle.
        if task.shard.is_some() && verdict.status == Status::None {
            verdict.status = Status::Solved;
        }
        Ok(verdict)
    }
}

impl Compiled {
    fn new(puzzle: &impl Puzzle, task: &Task) -> Result<Self, Error> {
        let (program, cells) = compile(puzzle)?;
        if task.verb != Verb::Solve {
            refuse_objective(&program)?;
        }
        Ok(Self { solver: program.solver_with(&task.settings)?, program, cells })
    }

    fn search(&mut self, puzzle: &impl Puzzle, task: &Task, found: Found<'_>) -> Result<Verdict, Error> {
        let clues = puzzle.clues(&self.cells);
        self.solver.assume(clues.iter().flat_map(|clue| clue.literals().iter().copied()));
        let stopwatch = Stopwatch::start();
        let mut observer =
            task.spectator.as_ref().map(|to| replay::observer(to, puzzle, &self.program, &self.cells));
        let mut search = self.solver.search().limits(&task.limits);
        if let Some(observer) = &mut observer {
            search = search.observer(observer.as_mut());
        }
        if let Some((index, parts)) = task.shard {
            search = search.shard(index, parts);
        }
        if task.verb.is_divisible() {
            search = search.threads(task.threads);
        }
        let (mut count, mut violation) = (0, None);
        let mut take = |solution: Solution| {
            let answer = solution.values(&self.cells);
            if count < ANSWERS_VERIFIED {
                violation = puzzle.verify(&answer).err();
            }
            count += 1;
            let goes_on = violation.is_none() && found(answer) && count < task.verb.wanted();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let mut best = None;
        let ending = match task.verb {
            Verb::Count(limit) => search.count_up_to(limit),
            _ if self.program.has_objective() => {
                search.solutions().try_for_each(|next| next.map(|better| best = Some(better))).map(|()| 0)
            }
            _ => search.for_each(&mut take),
        };
        let has_best = best.map(take).is_some();
        let stopped = ending.as_ref().err().map(|stop| stop.cause());
        if let Verb::Count(_) = task.verb {
            count = ending.unwrap_or_else(|stop| stop.found());
        }
        // When optimising, the best solution so far is the result, however the search ended.
        let verdict = Verdict::new(
            task.verb,
            count,
            stopped.filter(|_| !has_best),
            self.solver.stats(),
            stopwatch.elapsed(),
        );
        let complete = if has_best { stopped.is_none() } else { verdict.complete };
        violation.map_or(Ok(Verdict { complete, ..verdict }), |violation| Err(Error::Unsound(violation)))
    }
}
