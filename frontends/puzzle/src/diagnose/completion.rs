//! A puzzle with the clues added that make one of its solutions the only one.

use super::Analysis;
use crate::puzzle::parts::HasParts;
use crate::solve::search::Searcher;
use crate::task::Question;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::text::listed;
use crate::{Clue, Error, Puzzle, Status, Task};

/// The puzzle with any suggested clues, if it needs some; and the verdict, which is `written` unless it cannot be completed.
pub(crate) fn completed<P: Puzzle>(
    question: Question<'_, P>,
    searcher: &mut Searcher,
) -> Result<(Option<P>, Verdict), Error> {
    let (puzzle, task, mut answers) =
        (question.puzzle, &Task { verb: Verb::Check, ..question.task.clone() }, Vec::new());
    let verdict = searcher.run(Question { task, ..question }, &mut |answer| {
        answers.push(answer);
        true
    })?;
    let written = |note: String| Verdict { status: Status::Written, note: Some(note), ..verdict.clone() };
    if verdict.status != Status::Multiple {
        return Ok((
            None,
            if verdict.status == Status::Unique {
                written("it has one solution, and needs no clue".to_owned())
            } else {
                verdict
            },
        ));
    }
    // The solution that the file stores is the one that is meant.
    if let Some(stored) = puzzle.notes().solution.filter(|stored| puzzle.verify(stored).is_ok()) {
        answers.retain(|answer| *answer != stored);
        answers.insert(0, stored);
    }
    let suggested = Analysis::new(question)?.ambiguity(&answers[0], &answers[1])?.suggest;
    let givens = Vec::from_iter(suggested.iter().map(|clue| (clue.cells()[0], clue.literals()[0].value())));
    let refusal = || Error::Usage(format!("a {} cannot be given further clues", P::KIND));
    let note = format!("added {}", listed(suggested.iter().map(Clue::label)));
    Ok((Some((P::PARTS.with_givens)(puzzle, &givens).ok_or_else(refusal)?), written(note)))
}
