//! Puts a pattern that players know by name in the place of a forcing chain.

use quandary_engine::StopCause;
use quandary_puzzle::Budget;

use crate::finding::{Finding, Finds, Technique, Wanted};
use crate::ladder::Ladder;
use crate::position::Position;
use crate::rating::Rating;
use crate::techniques::FRIENDLY;

/// The ladder's steps are patterns up to this rating.
const PATTERNS: Rating = Rating(61);

/// The easiest step for a person: the ladder's, unless that is a chain and a named pattern applies.
pub(crate) fn easiest(ladder: &mut Ladder, budget: &Budget) -> Result<Option<Finding>, StopCause> {
    let ceiling = std::mem::replace(&mut ladder.ceiling, PATTERNS);
    let pattern = ladder.next(budget);
    ladder.ceiling = ceiling;
    if let Some(pattern) = pattern? {
        return Ok(Some(pattern));
    }
    for technique in FRIENDLY {
        let found = search(technique, &ladder.position, None, Wanted::Easiest(Rating(0)), budget)?;
        if let Some(finding) = found.into_iter().next() {
            return Ok(Some(finding));
        }
    }
    ladder.next(budget)
}

/// The same step at the same rating, with a named pattern as its reason if one makes all of its removals.
pub(crate) fn retold(step: Finding, position: &Position, budget: &Budget) -> Result<Finding, StopCause> {
    if step.rating <= PATTERNS || !step.place.is_empty() {
        return Ok(step);
    }
    for technique in FRIENDLY {
        let mut found = search(technique, position, None, Wanted::All, budget)?.into_iter();
        if let Some(other) = found.find(|other| step.remove.iter().all(|own| other.remove.contains(own))) {
            return Ok(Finding { rating: step.rating, place: step.place, remove: step.remove, ..other });
        }
    }
    Ok(step)
}

/// What one technique's search finds, with the reasons.
pub(crate) fn search(
    technique: &Technique,
    position: &Position,
    solution: Option<&[usize]>,
    wanted: Wanted,
    budget: &Budget,
) -> Result<Vec<Finding>, StopCause> {
    let mut finds = Finds { wanted, explains: true, solution, budget, found: Vec::new() };
    let _ = (technique.find)(position, &mut finds);
    budget.left(None)?;
    Ok(finds.found)
}
