//! For a grid that cannot be filled: where the fault lies, and an entry or a block that is in the way.

use std::collections::{BTreeMap, BTreeSet};

use quandary_puzzle::{Advice, Budget, Cell, Diagnosis};

use crate::details::Details;
use crate::dictionary::Dictionary;
use crate::outline::Outline;
use crate::{Crossword, Slot, asking};

/// How many changes of each kind are tried, and the decisions that each may take.
const MOST_TRIED: usize = 24;
const EFFORT: u64 = 1_500;
/// With a block come its opposite and any that fill what it cuts off.
const MOST_NEW_BLOCKS: usize = 6;

pub(super) fn find(
    crossword: &Crossword,
    dictionary: &Dictionary,
    diagnosis: &Diagnosis,
    budget: &Budget,
) -> Advice {
    let grid = &crossword.grid;
    let region = Vec::from_iter(
        grid.slots.iter().copied().filter(|slot| diagnosis.rules().contains(&slot.to_string())),
    );
    let cells = || region.iter().flat_map(|slot| slot.cells());
    let corner = |pick: fn(usize, usize) -> usize| {
        cells().reduce(|a, b| Cell::new(pick(a.row(), b.row()), pick(a.column(), b.column())))
    };
    let Some((first, last)) = corner(usize::min).zip(corner(usize::max)) else { return Advice::default() };
    let trial = Trial { crossword, dictionary, budget, outline: grid.outline() };
    let place = format!("the region at fault is from {first} to {last}");
    let blamed: BTreeSet<Cell> = diagnosis.cells().collect();
    let lines = [Some(place), trial.entry_to_move(&blamed), trial.block_to_add(&region)];
    Advice { lines: lines.into_iter().flatten().collect(), cells: cells().collect() }
}

struct Trial<'a> {
    crossword: &'a Crossword,
    dictionary: &'a Dictionary,
    budget: &'a Budget,
    outline: Outline,
}

impl Trial<'_> {
    fn letters(&self) -> BTreeMap<Cell, String> {
        let Crossword { grid, alphabet, .. } = self.crossword;
        grid.open_cells()
            .filter_map(|(cell, place)| Some((cell, alphabet.folded(grid.givens[place]?))))
            .collect()
    }

    fn fills(&self, crossword: &Crossword) -> bool {
        crossword.obstacle().is_none()
            && asking::answers(crossword, 1, EFFORT, self.budget).is_ok_and(|own| !own.0.is_empty())
    }

    /// A given entry that has some of the blamed letters, without which there is a fill.
    fn entry_to_move(&self, blamed: &BTreeSet<Cell>) -> Option<String> {
        let Crossword { grid, alphabet, .. } = self.crossword;
        let entries =
            Vec::from_iter(grid.slots.iter().filter_map(|&slot| Some((slot, grid.given_word(slot)?))));
        let suspects = entries.iter().filter(|(slot, _)| slot.cells().any(|cell| blamed.contains(&cell)));
        let (slot, word) = suspects.take(MOST_TRIED).find(|&&(slot, _)| {
            let others: BTreeSet<Cell> =
                entries.iter().filter(|own| own.0 != slot).flat_map(|own| own.0.cells()).collect();
            let mut without = self.crossword.clone();
            for place in
                slot.cells().filter(|cell| !others.contains(cell)).filter_map(|cell| grid.place(cell))
            {
                without.grid.givens[place].take_if(|_| !grid.rebuses.contains_key(&place));
            }
            self.fills(&without)
        })?;
        Some(format!("move {} from {slot}: without it the grid can be filled", alphabet.spell(word)))
    }

    /// Blocks in the region with which there is a fill, the fewest first.
    fn block_to_add(&self, region: &[Slot]) -> Option<String> {
        let (grid, letters, outline) = (&self.crossword.grid, self.letters(), &self.outline);
        if !outline.bars.is_empty() || !grid.left_out.is_empty() || !grid.ties.groups.is_empty() {
            return None;
        }
        let cells: BTreeSet<Cell> = region.iter().flat_map(|slot| slot.cells()).collect();
        let (is_kept, is_symmetric) = (|cell| letters.contains_key(&cell), outline.is_symmetric());
        let changes = cells
            .iter()
            .take(8 * MOST_TRIED)
            .filter_map(|&cell| outline.with_blocks(&[cell], is_symmetric, &is_kept));
        let added =
            |changed: &Outline| Vec::from_iter(outline.open_cells().filter(|&cell| !changed.is_open(cell)));
        let mut changes = Vec::from_iter(changes.map(|changed| (added(&changed), changed)));
        changes.sort_by(|a, b| (a.0.len(), &a.0).cmp(&(b.0.len(), &b.0)));
        changes.dedup_by(|a, b| a.0 == b.0);
        let (blocks, _) = changes.iter().filter(|own| own.0.len() <= MOST_NEW_BLOCKS).take(MOST_TRIED).find(
            |(_, changed)| {
                changed
                    .to_fill(&letters, Details::default(), &self.dictionary.options)
                    .is_ok_and(|own| self.fills(&own))
            },
        )?;
        let (names, what) = (
            Vec::from_iter(blocks.iter().map(Cell::to_string)),
            if blocks.len() == 1 { "a block" } else { "blocks" },
        );
        Some(format!("with {what} in {} the grid can be filled", names.join(", ")))
    }
}
