//! Puts theme entries into an empty grid as constructors do: across, in symmetric pairs, and well apart.

use std::collections::BTreeMap;

use bitvec::bitvec;
use quandary_puzzle::{Cell, Random};

use super::flags::Size;
use crate::alphabet::capital;
use crate::blocks::SHORTEST;
use crate::outline::Outline;
use crate::wording::quoted;

/// An entry's folded letters.
pub(super) type Entry = Vec<String>;

pub(super) struct Themes {
    size: Size,
    /// Those of the upper half, each with the one of the same length opposite it, if there is one.
    pairs: Vec<(Entry, Option<Entry>)>,
    centre: Option<Entry>,
}

/// A grid with the blocks that its theme entries need.
pub(super) struct Start {
    pub(super) outline: Outline,
    pub(super) letters: BTreeMap<Cell, String>,
}

impl Themes {
    pub(super) fn new(mut entries: Vec<Entry>, size: Size) -> Result<Self, String> {
        if let Some(entry) = entries.iter().find(|entry| !(SHORTEST..=size.columns).contains(&entry.len())) {
            let (word, most) = (quoted(&capital(&entry.concat())), size.columns);
            return Err(format!(
                "a theme entry has {SHORTEST} to {most} letters here, and {word} has {}",
                entry.len()
            ));
        }
        if let Some(at) = (0..entries.len().min(1_000)).find(|&at| entries[..at].contains(&entries[at])) {
            return Err(format!("the theme has {} twice", capital(&entries[at].concat())));
        }
        let mut pairs = Vec::new();
        while !entries.is_empty() {
            let first = entries.remove(0);
            let partner =
                entries.iter().position(|other| other.len() == first.len()).map(|at| entries.remove(at));
            pairs.push((first, partner));
        }
        let is_central = |(entry, partner): &(Entry, Option<Entry>)| {
            partner.is_none() && size.rows % 2 == 1 && (size.columns - entry.len()).is_multiple_of(2)
        };
        let centre = pairs.iter().rposition(is_central).map(|at| pairs.remove(at).0);
        let themes = Self { size, pairs, centre };
        match themes.pairs.len() <= themes.rows().len() {
            true => Ok(themes),
            false => Err(format!("a grid of {} rows has no room for so many theme entries", size.rows)),
        }
    }

    /// The rows of the upper half that may have an entry.
    fn rows(&self) -> std::ops::Range<usize> {
        let half = self.size.rows / 2;
        let roomy = SHORTEST - 1..half.saturating_sub(usize::from(self.centre.is_some()));
        if roomy.len() >= self.pairs.len() { roomy } else { 0..half }
    }

    /// One way to place them, unless this attempt's blocks are in each other's way.
    pub(super) fn place(&self, random: &mut Random) -> Option<Start> {
        let Size { rows, columns } = self.size;
        let empty = Outline::new(rows, columns, bitvec![1; rows * columns]);
        let (mut placed, mut pairs, room) = (Vec::new(), Vec::from_iter(&self.pairs), self.rows());
        random.shuffle(&mut pairs);
        let mut is_left = random.below(2) == 0;
        for (at, (entry, partner)) in pairs.into_iter().enumerate() {
            let share = room.len() / self.pairs.len();
            let row = room.start + at * room.len() / self.pairs.len() + random.below(share.min(2));
            let column = if is_left { 0 } else { columns - entry.len() };
            let [upper, lower] = if random.below(4) == 0 && partner.is_some() {
                [partner.as_ref(), Some(entry)]
            } else {
                [Some(entry), partner.as_ref()]
            };
            placed.push((Cell::new(row, column), entry.len(), upper));
            placed.push((empty.opposite(Cell::new(row, column + entry.len() - 1)), entry.len(), lower));
            is_left ^= random.below(4) > 0;
        }
        let centre = self
            .centre
            .iter()
            .map(|entry| (Cell::new(rows / 2, (columns - entry.len()) / 2), entry.len(), Some(entry)));
        let (mut letters, mut ends) = (BTreeMap::new(), Vec::new());
        for (start, length, entry) in placed.into_iter().chain(centre) {
            let cell = |column| Cell::new(start.row(), column);
            letters.extend((start.column()..).map(cell).zip(entry.into_iter().flatten().cloned()));
            ends.extend(
                [start.column().wrapping_sub(1), start.column() + length]
                    .into_iter()
                    .filter(|&end| end < columns)
                    .map(cell),
            );
        }
        let outline = empty.with_blocks(&ends, true, &|cell| letters.contains_key(&cell))?;
        Some(Start { outline, letters })
    }
}
