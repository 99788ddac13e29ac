//! Puts one puzzle to the engine: its model, compiled once for each shape, under its clues.

use std::ops::ControlFlow;

use indexmap::IndexMap;
use quandary_engine::{Program, Solution, Solver, Stats, Var};

use crate::diagnose::check_answer;
use crate::puzzle::parts::HasParts;
use crate::solve::unread::Evidence;
use crate::task::Question;
use crate::task::compile::{compile_within, model_of, refuse_objective};
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::{Error, Event, Puzzle, Status, trace};
use web_time::Instant;

/// How many shapes a thread keeps compiled.
const SHAPES_KEPT: usize = 8;
/// How many of a puzzle's answers are verified. All would double the cost of a long listing.
const ANSWERS_VERIFIED: u64 = 16;
/// Where tables have scores, a list of up to this many answers is of good ones that differ widely.
const MOST_GOOD: u64 = 20;

/// Takes an answer, and says whether to go on.
pub(crate) type Found<'a> = &'a mut (dyn FnMut(Vec<i64>) -> bool + Send);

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
    /// The verdict, with no diagnosis but that of a person's answer.
    pub(crate) fn run(
        &mut self,
        question: Question<'_, impl Puzzle>,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        let Question { puzzle, index, task, .. } = question;
        task.validate()?;
        if let Some(spectator) = &task.spectator {
            spectator(&Event::start(index, &puzzle.board(), |value| puzzle.symbol(value)));
        }
        let is_heeded = task.verb.solves() && !task.ignores_unread;
        let verdict = match is_heeded.then(|| Evidence::of(puzzle)).flatten() {
            None => self.judge(question, found)?,
            Some(evidence) => evidence.judge(self, question, found)?,
        };
        task.spectator.iter().for_each(|spectator| spectator(&Event::end(verdict.status)));
        Ok(verdict)
    }

    /// The verdict by the rules that were read.
    pub(crate) fn judge(
        &mut self,
        question: Question<'_, impl Puzzle>,
        found: Found<'_>,
    ) -> Result<Verdict, Error> {
        let (task, started) = (question.task, Instant::now());
        let verdict = match &task.answer {
            Some(answer) => check_answer(question, answer),
            None => self.search(question, found),
        };
        match verdict {
            Err(Error::Stopped(cause)) => {
                Ok(Verdict::new(task.verb, 0, Some(cause), Stats::default(), started.elapsed()))
            }
            // An empty shard says nothing about the puzzle.
            Ok(verdict) if task.shard.is_some() && verdict.status == Status::None => {
                Ok(Verdict { status: Status::Solved, ..verdict })
            }
            verdict => verdict,
        }
    }

    fn search<P: Puzzle>(&mut self, question: Question<'_, P>, found: Found<'_>) -> Result<Verdict, Error> {
        let Question { puzzle, task, .. } = question;
        if !task.verb.solves() {
            Ok(Verdict::unsearched(task.verb))
        } else if let Some(reason) = (P::PARTS.obstacle)(puzzle).filter(|_| task.local.is_none()) {
            Ok(Verdict { reason: Some(reason), ..Verdict::unsearched(task.verb) })
        } else if let Some(shape) = puzzle.shape() {
            if !self.shapes.contains_key(&shape) {
                self.shapes.drain(..(self.shapes.len() + 1).saturating_sub(SHAPES_KEPT));
                self.shapes.insert(shape.clone(), Compiled::new(question)?);
            }
            self.shapes[&shape].search(question, found)
        } else {
            Compiled::new(question)?.search(question, found)
        }
    }
}

impl Compiled {
    fn new(Question { puzzle, task, budget, .. }: Question<'_, impl Puzzle>) -> Result<Self, Error> {
        let (model, cells) = model_of(puzzle)?;
        let program = compile_within(&model, budget)?;
        Ok(Self { solver: program.solver_with(&task.settings)?, program, cells })
    }

    fn search(&mut self, question: Question<'_, impl Puzzle>, found: Found<'_>) -> Result<Verdict, Error> {
        let Question { puzzle, task, budget, .. } = question;
        if task.verb != Verb::Solve {
            refuse_objective(&self.program)?;
        }
        let clues = puzzle.clues(&self.cells);
        let (assumptions, started) =
            (clues.iter().flat_map(|clue| clue.literals().iter().copied()), Instant::now());
        if let Some(local) = task.local {
            let limits = budget.left(None).map_err(Error::Stopped)?;
            let (ending, stats) = local(&self.program, assumptions.collect(), task.settings.seed, limits)?;
            let stopped = ending.as_ref().err().map(|stop| stop.cause());
            let verdict = Verdict::new(task.verb, ending.is_ok().into(), stopped, stats, started.elapsed());
            if let Ok(answer) = ending.map(|solution| solution.values(&self.cells)) {
                puzzle.verify(&answer).map_err(Error::Unsound)?;
                found(answer);
            }
            return Ok(verdict);
        }
        self.solver.assume(assumptions);
        let mut observer =
            task.spectator.as_ref().map(|to| trace::observer(to, puzzle, &self.program, &self.cells));
        let mut search = self.solver.search().limits(&budget.left(None).map_err(Error::Stopped)?);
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
            Verb::List(u64::MAX) => search.for_all(&mut take),
            Verb::Solve | Verb::List(..=MOST_GOOD) if self.program.has_scores() => {
                search.good_solutions(task.verb.wanted(), &mut take)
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
            started.elapsed(),
        );
        budget.spend(verdict.stats.decisions);
        let complete = if has_best { stopped.is_none() } else { verdict.complete };
        violation.map_or(Ok(Verdict { complete, is_optimised: has_best, ..verdict }), |violation| {
            Err(Error::Unsound(violation))
        })
    }
}
