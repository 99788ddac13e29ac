//! Conflict-directed backjumping (Prosser, 1993): for each variable, the levels to blame for the values that it has lost.

use std::collections::BTreeSet;

pub(super) type Levels = BTreeSet<usize>;

/// What a loss rests on.
#[derive(Clone, Default)]
pub(super) struct Blame {
    /// All the levels up to this one, which is what is blamed where nothing better is known.
    pub up_to: usize,
    pub levels: Levels,
}

impl Blame {
    pub fn all(up_to: usize) -> Self {
        Blame { up_to, levels: Levels::new() }
    }

    pub fn of(levels: impl IntoIterator<Item = usize>) -> Self {
        let mut blame = Blame::default();
        blame.levels.extend(levels);
        blame
    }

    /// Takes out the deepest level, which is 0 if nothing is to blame.
    pub fn pop(&mut self) -> usize {
        let deepest = self.levels.last().map_or(self.up_to, |&last| last.max(self.up_to));
        self.levels.remove(&deepest);
        self.up_to = self.up_to.min(deepest.saturating_sub(1));
        deepest
    }
}

pub(super) struct ConflictSets {
    /// For each variable, each blame with the level at which it came.
    blames: Vec<Vec<(usize, Blame)>>,
    /// The variables of all blames, in their order.
    trail: Vec<u32>,
    /// The rest of the set that is being jumped from, which the variable at the jump's end inherits.
    pub inherited: Option<Blame>,
}

impl ConflictSets {
    pub fn new(variables: usize) -> Self {
        ConflictSets { blames: vec![Vec::new(); variables], trail: Vec::new(), inherited: None }
    }

    pub fn add(&mut self, var: u32, level: usize, blame: Blame) {
        self.blames[var as usize].push((level, blame));
        self.trail.push(var);
    }

    pub fn of(&self, var: u32) -> Blame {
        self.blames[var as usize].iter().fold(Blame::default(), |mut all, (_, own)| {
            all.up_to = all.up_to.max(own.up_to);
            all.levels.extend(&own.levels);
            all
        })
    }

    pub fn undo_to(&mut self, level: usize) {
        while self
            .trail
            .last()
            .is_some_and(|&var| self.blames[var as usize].pop_if(|own| own.0 > level).is_some())
        {
            self.trail.pop();
        }
    }
}
