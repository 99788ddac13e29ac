//! Says a verdict, and the reasons for it, in words.

use quandary_engine::StopCause;

use super::pretty::paint;
use crate::error::stop_words;
use crate::task::verb::Verb;
use crate::task::verdict::Verdict;
use crate::text::{listed, printable};
use crate::{Clue, Status};

/// The lines that follow a puzzle's grids; none if the grid says it all.
pub(super) fn sentence(verb: Verb, verdict: &Verdict, colour: bool) -> String {
    let solutions = format!("{} solution{}", verdict.count, if verdict.count == 1 { "" } else { "s" });
    let reason = verdict.reason.as_ref().map(|reason| format!(": {}", printable(reason))).unwrap_or_default();
    let (style, text) = match verdict.status {
        Status::Solved if verdict.is_optimised && verdict.complete => {
            ("1;32", "optimal: no solution is better".to_owned())
        }
        Status::Solved if verdict.is_optimised => {
            ("1;33", "the best that was found: the search was stopped before it had a proof".to_owned())
        }
        Status::Solved if verb == Verb::Solve => return String::new(),
        Status::Written => return String::new(),
        Status::Solved | Status::Counted if verdict.complete => ("1", format!("{solutions}{reason}")),
        Status::Solved | Status::Counted => {
            ("1", format!("{solutions}, and perhaps more: --limit was reached"))
        }
        Status::Unique => ("1;32", "unique: this is the only solution".to_owned()),
        Status::Multiple => ("1;33", "multiple: these are two of the solutions".to_owned()),
        Status::None => ("1;31", format!("none: the puzzle has no solution{reason}")),
        Status::Correct => ("1;32", "correct: this solves the puzzle".to_owned()),
        Status::Incomplete => ("1;32", "incomplete: right so far, and it can still be finished".to_owned()),
        Status::Wrong => ("1;31", "wrong: this is not, and cannot become, a solution".to_owned()),
        Status::Unknown if verdict.stopped.is_none() => {
            ("1;33", "unknown: a rule that was not read could change the verdict".to_owned())
        }
        Status::Unknown => {
            let cause = stop_words(verdict.stopped.unwrap_or(StopCause::Cancelled));
            ("1;33", format!("unknown: {cause} after {solutions}"))
        }
        Status::Invalid => ("1;31", "invalid".to_owned()),
    };
    let reasons: String = reasons(verdict).iter().map(|reason| format!("  {reason}\n")).collect();
    format!("{}\n{reasons}", paint(&text, style, colour))
}

/// A line for each part of the verdict's diagnosis and advice.
pub(super) fn reasons(verdict: &Verdict) -> Vec<String> {
    let advice = verdict.advice.lines.iter().map(|line| printable(line));
    let Some(diagnosis) = &verdict.diagnosis else { return advice.collect() };
    let labels = |clues: &[Clue]| listed(clues.iter().map(Clue::label));
    let has_no_clues = verdict.status == Status::None && diagnosis.clash().is_empty();
    let parts = [
        ("there is a solution without this rule", listed(diagnosis.culprit().into_iter())),
        ("clues that cannot hold together", labels(diagnosis.clash())),
        ("entries that lead to no solution", labels(diagnosis.mistakes())),
        (
            if has_no_clues { "rules that cannot hold together" } else { "rules involved" },
            listed(diagnosis.rules().iter()),
        ),
        ("cells that are not forced", listed(diagnosis.differ().iter())),
        ("extra clues that leave one solution", labels(diagnosis.suggest())),
        ("broken rule", listed(diagnosis.violation().into_iter())),
    ];
    let lines =
        parts.iter().filter(|(_, items)| !items.is_empty()).map(|(what, items)| format!("{what}: {items}"));
    let caveat = "a limit cut the diagnosis short, so it may not be minimal; a long --timeout lets it go on";
    lines.chain((!diagnosis.is_minimal()).then(|| caveat.to_owned())).chain(advice).collect()
}
