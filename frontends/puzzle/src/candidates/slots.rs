//! In a puzzle of words: what one slot can hold, and which slots have least choice.

use std::ops::ControlFlow;

use quandary_engine::{Literal, Settings, Solver, StopCause, Var};
use serde_json::json;

use super::{Candidates, solver};
use crate::text::printable;
use crate::{Budget, Checked, Error, Format, PuzzleRef, Reply, Status, WordSlot};

/// A drawing shows proved values if that takes no more decisions than this.
const EFFORT_FOR_A_DRAWING: u64 = 2_000;

/// A puzzle's slots, and a solver that assumes its clues.
pub(super) struct Slots<'p> {
    solver: Solver,
    cells: Vec<Var>,
    slots: Vec<WordSlot<'p>>,
}

impl<'p> Slots<'p> {
    pub(super) fn of(
        puzzle: PuzzleRef<'p>,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let Some((model, cells, slots)) = puzzle.slots() else { return Ok(None) };
        let mut solver = solver(&model, settings, budget)?;
        solver.assume(puzzle.clues(&cells).iter().flat_map(|clue| clue.literals().iter().copied()));
        Ok(Some(Self { solver, cells, slots }))
    }

    /// Passes on each word that a slot has in some solution, with its score. It returns the slot's full name, and
    /// the limit that was reached, if any.
    pub(super) fn for_each_word(
        &mut self,
        name: &str,
        budget: &Budget,
        take: &mut dyn FnMut(String, Option<i32>) -> ControlFlow<()>,
    ) -> Result<(&str, Option<StopCause>), Error> {
        let slot = self.slots.iter().find(|slot| short(&slot.name) == short(name));
        let slot = slot
            .ok_or_else(|| Error::Usage(format!("--slot: there is no slot `{}` to fill", printable(name))))?;
        let limits = budget.left(None).map_err(Error::Stopped)?;
        let ending = self.solver.search().limits(&limits).for_each_row(slot.row, |solution| {
            let (word, score) = (slot.word)(solution.value(slot.row) as usize);
            take(word, score)
        });
        Ok((&slot.name, ending.err().map(|stopped| stopped.cause())))
    }

    /// A slot's words, up to `limit`. Lines are printed as they are proved.
    pub(super) fn words(mut self, name: &str, limit: u64, checked: &Checked<'_>) -> Result<Reply, Error> {
        let mut words = indexmap::IndexMap::new();
        let (name, stopped) = self.for_each_word(name, checked.budget, &mut |word, score| {
            let is_wanted = match (checked.format, score) {
                (Format::Json, _) => true,
                (Format::Pretty, Some(score)) => {
                    (checked.stream)(&format!("{}  {score}\n", printable(&word)))
                }
                _ => (checked.stream)(&format!("{}\n", printable(&word))),
            };
            words.insert(word, score);
            if is_wanted && (words.len() as u64) < limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        let text = match checked.format {
            Format::Json => {
                let words = words.iter().map(|(word, score)| json!({ "word": word, "score": score }));
                json!({ "slot": name, "words": Vec::from_iter(words) }).to_string()
            }
            Format::Pretty if stopped.is_none() => {
                let (count, more) =
                    (words.len(), if words.len() as u64 == limit { ", and perhaps more" } else { "" });
                format!("{name}: {count} word{}{more}\n", if count == 1 { "" } else { "s" })
            }
            _ => String::new(),
        };
        Ok(Reply { status: Some(Status::Solved), stopped, text, ..Reply::default() })
    }

    /// Each slot that has a choice, with how many words agree with its neighbours' and the fewest first; and the values
    /// that those words leave to each cell.
    pub(super) fn by_propagation(&mut self) -> (Vec<(String, u64)>, Candidates) {
        let Ok(deduced) = self.solver.propagate(std::iter::empty::<Literal>()) else {
            return (Vec::new(), Candidates(vec![Vec::new(); self.cells.len()]));
        };
        let count = |slot: &WordSlot<'_>| (slot.name.clone(), deduced.size(slot.row));
        let mut counts = Vec::from_iter(self.slots.iter().map(count).filter(|slot| slot.1 > 1));
        counts.sort_by_cached_key(|slot| slot.1);
        (counts, Candidates(self.cells.iter().map(|&cell| deduced.values(cell).collect()).collect()))
    }

    /// The true candidates, unless they take more effort than a drawing is worth.
    pub(super) fn proved_soon(&mut self, checked: &Checked<'_>) -> Result<Option<Candidates>, Error> {
        let limits = checked.budget.left(Some(EFFORT_FOR_A_DRAWING)).map_err(Error::Stopped)?;
        let domains = self.solver.set_limits(&limits).supported(&self.cells).ok();
        checked.budget.left(None).map_err(Error::Stopped)?;
        Ok(domains
            .map(|domains| Candidates(domains.iter().map(|domain| domain.values().collect()).collect())))
    }
}

/// `14a` for `14 across`, `14-Across` and `14A`.
fn short(name: &str) -> String {
    let name: String = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    name.replace("across", "a").replace("down", "d")
}
