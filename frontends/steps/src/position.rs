//! A grid part of the way through: the values that are placed, and the candidates of the other cells.

use std::sync::Arc;

use quandary_engine::{Literal, Relation};

use crate::bits::{ones, size};
use crate::candidate::{Candidate, Set};
use crate::structure::Structure;

/// A cell that is placed has no candidates.
#[derive(Clone)]
pub(crate) struct Position {
    pub structure: Arc<Structure>,
    /// What the clues say of variables that are no cells.
    pub assumed: Arc<[Literal]>,
    pub placed: Vec<Option<usize>>,
    /// For each cell, so many words with a bit for each candidate.
    masks: Vec<u64>,
    words: usize,
    /// For each group and value, the places where that is a candidate.
    places: Vec<u64>,
    /// For each group, the places that are empty.
    pub empty: Vec<u64>,
}

impl Position {
    /// Every cell has all the values that it was declared with.
    pub fn blank(structure: Arc<Structure>) -> Self {
        let Structure { cells, values, groups, domains, groups_of, .. } = &*structure;
        let words = values.len().div_ceil(64).max(1);
        let (mut masks, mut places) = (vec![0; cells.len() * words], vec![0; groups.len() * values.len()]);
        for (cell, domain) in domains.iter().enumerate() {
            for value in domain.values().filter_map(|value| structure.index_of(value)) {
                masks[cell * words + value / 64] |= 1 << (value % 64);
                groups_of[cell]
                    .iter()
                    .for_each(|own| places[own.group * values.len() + value] |= 1 << own.at);
            }
        }
        let empty = groups.iter().map(|group| u64::MAX >> (64 - group.cells.len())).collect();
        let (assumed, placed) = (Arc::default(), vec![None; cells.len()]);
        Position { structure, assumed, placed, masks, words, places, empty }
    }

    /// Takes in what the clues say. They must leave a solution.
    pub fn with_clues(mut self, literals: impl IntoIterator<Item = Literal>) -> Self {
        let (structure, mut assumed) = (self.structure.clone(), self.assumed.to_vec());
        for literal in literals {
            let Some(&cell) = structure.cell_of.get(&literal.var()) else {
                // A clue on a view of a cell must show in its candidates, or its values would seem free to swap.
                let (base, scale, offset) = literal.var().parts();
                if let Some(&cell) = base.and_then(|base| structure.cell_of.get(&base)) {
                    let seen = |at: usize| structure.values[at].saturating_mul(scale).saturating_add(offset);
                    let refused = (0..structure.values.len()).filter(|&at| !literal.accepts(seen(at)));
                    refused.for_each(|value| self.remove(Candidate { cell, value }));
                } else {
                    assumed.push(literal);
                }
                continue;
            };
            for cell in structure.twins(cell) {
                if let (Relation::Is, Some(value)) = (literal.relation(), structure.index_of(literal.value()))
                {
                    self.place(Candidate { cell, value });
                } else {
                    let refused =
                        (0..structure.values.len()).filter(|&at| !literal.accepts(structure.values[at]));
                    refused.for_each(|value| self.remove(Candidate { cell, value }));
                }
            }
        }
        Position { assumed: assumed.into(), ..self }
    }

    /// A cell's candidates, where there are at most 64 values, as there are wherever there is a group.
    #[inline]
    pub fn mask(&self, cell: usize) -> u64 {
        self.masks[cell * self.words]
    }

    pub fn values(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let words = self.masks[cell * self.words..][..self.words].iter().enumerate();
        words.flat_map(|(word, &mask)| ones(mask).map(move |bit| word * 64 + bit))
    }

    #[inline]
    pub fn count(&self, cell: usize) -> usize {
        self.masks[cell * self.words..][..self.words].iter().map(|&mask| size(mask)).sum()
    }

    #[inline]
    pub fn has(&self, Candidate { cell, value }: Candidate) -> bool {
        self.masks[cell * self.words + value / 64] >> (value % 64) & 1 == 1
    }

    #[inline]
    pub fn places(&self, group: usize, value: usize) -> u64 {
        self.places_in(group)[value]
    }

    /// The places of each value in a group.
    #[inline]
    pub fn places_in(&self, group: usize) -> &[u64] {
        let values = self.structure.values.len();
        &self.places[group * values..][..values]
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.placed.len()).filter(|&cell| self.placed[cell].is_none())
    }

    pub fn is_solved(&self) -> bool {
        self.placed.iter().all(Option::is_some)
    }

    pub fn members(&self, set: Set) -> impl Iterator<Item = Candidate> {
        let (of_cell, of_group) = match set {
            Set::Cell(cell) => (Some(self.values(cell).map(move |value| Candidate { cell, value })), None),
            Set::Places { group, value } => (None, Some(self.at_places(group, u64::MAX, 1 << value))),
        };
        of_cell.into_iter().flatten().chain(of_group.into_iter().flatten())
    }

    /// The candidates of a cell that are among these values.
    pub fn in_cell(&self, cell: usize, values: u64) -> impl Iterator<Item = Candidate> + Clone + use<> {
        ones(self.mask(cell) & values).map(move |value| Candidate { cell, value })
    }

    /// The candidates among these values, at these places of a group.
    pub fn at_places(&self, group: usize, places: u64, values: u64) -> impl Iterator<Item = Candidate> {
        let cells = self.structure.groups[group].cells_at(places & self.empty[group]);
        cells.flat_map(move |cell| self.in_cell(cell, values))
    }

    /// The candidates of this value whose cells see all of these.
    pub fn seen_by_all<'a>(
        &'a self,
        cells: &'a [usize],
        value: usize,
    ) -> impl Iterator<Item = Candidate> + 'a {
        let peers = self.structure.peers[cells[0]].iter().map(move |&cell| Candidate { cell, value });
        peers.filter(|&own| {
            self.has(own) && cells[1..].iter().all(|&cell| self.structure.sees(cell, own.cell))
        })
    }

    #[inline]
    pub fn remove(&mut self, candidate @ Candidate { cell, value }: Candidate) {
        if self.has(candidate) {
            self.masks[cell * self.words + value / 64] &= !(1 << (value % 64));
            let values = self.structure.values.len();
            for own in &self.structure.groups_of[cell] {
                self.places[own.group * values + value] &= !(1 << own.at);
            }
        }
    }

    /// Fills a cell, and takes its value from the rest of its groups.
    pub fn place(&mut self, Candidate { cell, value }: Candidate) {
        self.placed[cell] = Some(value);
        ones(self.mask(cell)).for_each(|value| self.remove(Candidate { cell, value }));
        self.masks[cell * self.words..][..self.words].fill(0);
        for membership in 0..self.structure.groups_of[cell].len() {
            let own = self.structure.groups_of[cell][membership];
            self.empty[own.group] &= !(1 << own.at);
            for at in ones(self.places(own.group, value)) {
                self.remove(Candidate { cell: self.structure.groups[own.group].cells[at], value });
            }
        }
    }
}
