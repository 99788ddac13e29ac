//! What a printed page needs of one puzzle.

use super::consult::consult;
use crate::output::Printer;
use crate::solve::search::Searcher;
use crate::task::Question;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::{Budget, Error, Puzzle, Responder, Sketch, Status, Task};

/// A puzzle that needs more decisions than this goes without a grade, unless its solution is wanted too.
const EFFORT_FOR_A_GRADE: u64 = 200_000;

/// One puzzle, drawn for print. A [`Run`](crate::Run) of a task [in sheets](Task::in_sheets) makes them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sheet {
    /// The puzzle, unless only its solution is wanted.
    pub puzzle: Option<Sketch>,
    /// A solution, if one is wanted and there is one.
    pub solution: Option<Sketch>,
    /// Its grade, or what is wrong with it; or empty.
    pub remark: String,
}

/// The sheet of a puzzle, and the verdict of the task.
pub(super) fn make(
    question @ Question { puzzle, task, .. }: Question<'_, impl Puzzle>,
    searcher: &mut Searcher,
    responder: Option<&mut Responder<'_>>,
    printer: &Printer,
) -> Result<(Sheet, Verdict), Error> {
    let (is_solve, wants_solution) =
        (task.verb == Verb::Solve, task.verb == Verb::Solve || task.sheets == Some(true));
    let shows_puzzle = !is_solve || task.sheets == Some(true);
    let mut sheet = Sheet { puzzle: shows_puzzle.then(|| Sketch::of(puzzle, None)), ..Sheet::default() };
    let (mut limits, mut answers) = (task.limits.clone(), Vec::new());
    if !wants_solution {
        limits.decisions =
            Some(limits.decisions.map_or(EFFORT_FOR_A_GRADE, |own| own.min(EFFORT_FOR_A_GRADE)));
    }
    let budget = &Budget::start(&limits);
    let mut search = |verb| {
        let task = &Task { verb, custom: None, ..task.clone() };
        searcher.run(Question { task, budget, ..question }, &mut |answer| {
            answers.push(answer);
            true
        })
    };
    let verdict = match responder.as_ref().filter(|_| shows_puzzle).map(|_| search(Verb::Check)) {
        // A model with an objective cannot be checked.
        None | Some(Err(Error::Usage(_))) if wants_solution => search(Verb::Solve)?,
        None | Some(Err(Error::Usage(_))) => Verdict::unsearched(task.verb),
        Some(verdict) => verdict?,
    };
    if let Some(responder) = responder.filter(|_| verdict.status == Status::Unique) {
        let reply = consult(
            responder,
            (puzzle.into(), question.index, &answers),
            (printer, budget, &|_| true),
            &mut verdict.clone(),
        )?;
        sheet.remark = reply.map(|reply| reply.text).unwrap_or_default();
    }
    let flaw = match verdict.status {
        Status::None => "no solution",
        Status::Multiple => "several solutions",
        _ => "",
    };
    sheet.remark += flaw;
    sheet.solution =
        answers.first().filter(|_| wants_solution).map(|answer| Sketch::of(puzzle, Some(answer)));
    let is_cancelled = verdict.stopped == Some(quandary_engine::StopCause::Cancelled);
    if !is_cancelled && (sheet.solution.is_some() || !wants_solution) {
        let (note, status) = (
            (!flaw.is_empty()).then(|| format!("it has {flaw}")),
            if is_solve { Status::Solved } else { Status::Written },
        );
        return Ok((sheet, Verdict { status, note, stopped: None, ..verdict }));
    }
    Ok((sheet, verdict))
}
