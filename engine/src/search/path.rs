//! The decisions that lead to the present node, and which parts of the tree are finished or belong to others.
//!
//! A decision whose subtree is finished is *flipped*: its level is undone and its opposite asserted in the level
//! above. Once that subtree has given a solution the flip must last, so its level becomes the *backtrack level*, which
//! no restart or backjump passes. That keeps enumeration exact with no blocking clauses, as in clasp.

use crate::store::{Cube, Lit};

/// Where branching stood: the first variable that may be open, of the first group that may have one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    pub group: usize,
    pub position: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    /// For a level of assumptions, [`Lit::TRUE`].
    pub decision: Lit,
    pub cursor: Cursor,
}

#[derive(Default)]
pub(crate) struct Path {
    /// Level `i + 1` is at position `i`.
    pub levels: Vec<Level>,
    pub cursor: Cursor,
    /// The opposites of flipped decisions, with the level at which each is asserted.
    flips: Vec<(usize, Lit)>,
    pub backtrack_level: usize,
    /// The other halves of the decisions up to this level have been given away.
    root_level: usize,
}

impl Path {
    /// Starts at the top of a cube.
    pub fn start(&mut self, cube: &[Lit]) {
        self.levels.clear();
        self.flips.clear();
        self.flips.extend(cube.iter().map(|&lit| (0, lit)));
        (self.cursor, self.backtrack_level, self.root_level) = (Cursor::default(), 0, 0);
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub fn push(&mut self, decision: Lit) {
        self.levels.push(Level { decision, cursor: self.cursor });
    }

    #[inline]
    pub fn undo_to(&mut self, level: usize) {
        self.cursor = self.levels.get(level).map_or(self.cursor, |first_undone| first_undone.cursor);
        self.levels.truncate(level);
        while self.flips.pop_if(|flip| flip.0 > level).is_some() {}
    }

    /// Keeps the search below a level.
    pub fn confine(&mut self, level: usize) {
        (self.root_level, self.backtrack_level) = (level, level);
    }

    /// The opposite of a level's decision, unless that is not this search's to try.
    #[inline]
    pub fn other_half(&self, level: usize) -> Option<Lit> {
        (level > self.root_level).then(|| !self.levels[level - 1].decision)
    }

    /// Notes that `opposite` has been asserted at the present level.
    #[inline]
    pub fn record_flip(&mut self, opposite: Lit) {
        self.backtrack_level = self.backtrack_level.min(self.depth());
        self.flips.push((self.depth(), opposite));
    }

    /// Gives away the other half of the shallowest decision that has one, if that decision `may_split`.
    pub fn split(&mut self, may_split: impl Fn(Lit) -> bool) -> Option<Cube> {
        let decision =
            Some(self.levels.get(self.root_level)?.decision).filter(|&decision| may_split(decision))?;
        let flips = self.flips.iter().take_while(|flip| flip.0 <= self.root_level).map(|flip| flip.1);
        let above = self.levels[..self.root_level].iter().map(|level| level.decision);
        let cube = flips.chain(above).chain([!decision]).collect();
        self.root_level += 1;
        self.backtrack_level = self.backtrack_level.max(self.root_level);
        Some(cube)
    }
}
