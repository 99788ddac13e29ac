//! What a name or a statement says of a puzzle, and whether the puzzle's data bears that out.

use std::collections::BTreeSet;

use crate::Sudoku;
use crate::geometry::Geometry;
use crate::mark::Kind;
use crate::rule::{Rule, Rules};

#[derive(Clone, Copy, Debug)]
pub(super) enum Claim {
    /// Nothing beyond what holds for any Sudoku.
    Nothing,
    All(&'static [Rule]),
    NoneOf(&'static [Rule]),
    /// One long diagonal or both.
    Diagonal,
    /// There are marks of one of these kinds.
    Marks(&'static [Kind]),
    /// There are marks of this kind, and all have this number.
    Numbered(Kind, i64),
    Boxes,
    Regions,
    Jigsaw,
    Latin,
    /// A rule that Quandary does not have.
    Foreign,
}

impl Claim {
    /// The rules that would make the claim true, if it is about rules alone.
    pub(super) fn missing_rules(self, present: &Rules) -> Rules {
        match self {
            Self::All(rules) => rules.iter().copied().collect(),
            Self::Diagonal if !has_a_diagonal(present) => Rule::DIAGONALS.into(),
            _ => Rules::new(),
        }
    }
}

fn has_a_diagonal(rules: &Rules) -> bool {
    Rule::DIAGONALS.iter().any(|rule| rules.contains(rule))
}

/// As much of a puzzle as claims are about.
#[derive(Clone)]
pub(super) struct Facts {
    geometry: Geometry,
    rules: Rules,
    marks: BTreeSet<(Kind, Option<i64>)>,
}

impl Facts {
    pub(super) fn of(puzzle: &Sudoku) -> Self {
        let mut rules = puzzle.rules.clone();
        // f-puzzles and ipuz spell these rules out as extra regions.
        let extra = puzzle.marks.iter().filter(|mark| mark.kind == Kind::ExtraRegion);
        let extra: BTreeSet<&Vec<usize>> = extra.map(|mark| &mark.cells).collect();
        for rule in
            Rule::ALL.into_iter().filter(|rule| !extra.is_empty() && rule.suits(&puzzle.geometry).is_ok())
        {
            let groups = rule.groups(&puzzle.geometry);
            if !groups.is_empty() && groups.iter().all(|group| extra.contains(&group.cells)) {
                rules.insert(rule);
            }
        }
        // No claim is about a greater number, and a puzzle may have very many.
        let marks = puzzle.marks.iter().map(|mark| (mark.kind, mark.number.map(|number| number.min(101))));
        Self { geometry: puzzle.geometry.clone(), rules, marks: marks.collect() }
    }

    /// The facts once the rules that these claims name are added.
    pub(super) fn granting(&self, claims: &[Claim]) -> Self {
        let mut facts = self.clone();
        facts.rules.extend(claims.iter().flat_map(|claim| claim.missing_rules(&self.rules)));
        facts
    }

    /// The greatest value.
    pub(super) fn values(&self) -> usize {
        self.geometry.values()
    }

    pub(super) fn bear_out(&self, claim: Claim) -> bool {
        let numbers = |kind: Kind| self.marks.range((kind, None)..=(kind, Some(i64::MAX))).map(|mark| mark.1);
        // Under a negative rule, even a mark that is nowhere to be seen says something.
        let is_in_play =
            |kind| numbers(kind).next().is_some() || self.rules.iter().any(|rule| rule.is_suspended_by(kind));
        let is_jigsaw = matches!(self.geometry, Geometry::Jigsaw(_));
        match claim {
            Claim::Nothing => true,
            Claim::All(rules) => rules.iter().all(|rule| self.rules.contains(rule)),
            Claim::NoneOf(rules) => !rules.iter().any(|rule| self.rules.contains(rule)),
            Claim::Diagonal => has_a_diagonal(&self.rules),
            Claim::Marks(kinds) => kinds.iter().any(|&kind| is_in_play(kind)),
            Claim::Numbered(kind, number) => is_in_play(kind) && numbers(kind).all(|own| own == Some(number)),
            Claim::Boxes => !is_jigsaw && !self.geometry.is_latin(),
            Claim::Regions => !self.geometry.is_latin(),
            Claim::Jigsaw => is_jigsaw,
            Claim::Latin => self.geometry.is_latin(),
            Claim::Foreign => false,
        }
    }
}
