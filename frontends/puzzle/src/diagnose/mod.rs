//! Finds the reasons for a verdict in the same way for every puzzle: as cores over its clues and rules, which one
//! incremental solver finds and deletion makes minimal.

mod ambiguity;
mod answer;
mod clash;
mod completion;
mod deletion;
mod effort;
mod oracle;
mod rules;

use quandary_engine::{Literal, Model, Var};

pub(crate) use self::answer::check_answer;
pub(crate) use self::completion::completed;
use self::effort::Effort;
use self::oracle::Oracle;
use crate::puzzle::parts::HasParts;
use crate::task::Question;
use crate::task::compile::model_of;
use crate::task::verdict::Verdict;
use crate::{Cell, Clue, Error, Puzzle, Status};

/// Adds the reasons for the verdict `none`, or for `multiple` with two of its answers.
pub(crate) fn diagnose(
    question: Question<'_, impl Puzzle>,
    verdict: &mut Verdict,
    answers: &[Vec<i64>],
) -> Result<(), Error> {
    let has_obstacle = verdict.reason.is_some();
    let diagnosis = Analysis::new(question).and_then(|analysis| match (verdict.status, answers) {
        (Status::Multiple, [first, second]) => analysis.ambiguity(first, second).map(Some),
        _ => analysis.clash(!has_obstacle),
    });
    // A puzzle with an obstacle need not have a model that compiles.
    verdict.diagnosis = if has_obstacle { diagnosis.unwrap_or(None) } else { diagnosis? }.map(Box::new);
    Ok(())
}

/// Adds what the puzzle itself has to say of a verdict with these answers.
pub(crate) fn annotate<P: Puzzle>(
    question: Question<'_, P>,
    verdict: &mut Verdict,
    answers: &[Vec<i64>],
    is_json: bool,
) {
    match answers {
        [] if verdict.status == Status::None => {
            verdict.advice =
                (P::PARTS.advise)(question.puzzle, verdict.diagnosis.as_deref(), question.budget);
        }
        [only] if is_json => {
            verdict.assessment = (P::PARTS.assess)(question.puzzle, only).unwrap_or_default().json;
        }
        _ => {}
    }
}

/// One puzzle's model and clues, and what may be spent on them.
struct Analysis<'p, P> {
    puzzle: &'p P,
    model: Model,
    cells: Vec<Var>,
    /// Where each of `cells` is.
    places: Vec<Cell>,
    /// The clues that are assumed, and those that are rules of the model.
    givens: Vec<Clue>,
    rule_clues: Vec<Clue>,
    seed: u64,
    effort: Effort<'p>,
}

impl<'p, P: Puzzle> Analysis<'p, P> {
    fn new(Question { puzzle, task, budget, .. }: Question<'p, P>) -> Result<Self, Error> {
        let (model, cells) = model_of(puzzle)?;
        let (rule_clues, givens) = puzzle.clues(&cells).into_iter().partition(Clue::is_rule);
        Ok(Self {
            puzzle,
            places: puzzle.board().open_cells().collect(),
            effort: Effort::new(budget, &task.limits, &model),
            model,
            cells,
            givens,
            rule_clues,
            seed: task.settings.seed,
        })
    }

    fn oracle(&self, model: &Model) -> Result<Oracle<'_>, Error> {
        Oracle::new(model, self.seed, None, &self.effort)
    }

    /// The clue that the cell at this position of an answer has this value.
    fn clue(&self, position: usize, value: i64) -> Clue {
        Clue::given(self.places[position], &self.puzzle.symbol(value), self.cells[position].is(value))
    }
}

fn literals<'c>(clues: impl IntoIterator<Item = &'c Clue>) -> Vec<Literal> {
    clues.into_iter().flat_map(Clue::literals).copied().collect()
}
