//! Whether a puzzle's data satisfies what a name or a statement claims of it.

use std::collections::BTreeSet;

use crate::Sudoku;
use crate::geometry::Geometry;
use crate::rule_set::RuleSet;
use crate::rules::common::Claim;
use crate::rules::{extra_region, grid_rules};

/// The rules that would make a claim true, if it is about rules alone.
pub(super) fn missing_rules(claim: Claim, present: &RuleSet) -> RuleSet {
    match claim {
        Claim::All(names) => RuleSet::named(names),
        Claim::AnyOf(names) if !has_any(present, names) => RuleSet::named(names),
        _ => RuleSet::default(),
    }
}

fn has_any(rules: &RuleSet, names: &[&str]) -> bool {
    rules.iter().any(|rule| names.contains(&rule.name))
}

/// As much of a puzzle as claims are about.
#[derive(Clone)]
pub(super) struct Facts {
    geometry: Geometry,
    rules: RuleSet,
    marks: BTreeSet<(&'static str, Option<i64>)>,
}

impl Facts {
    pub(super) fn of(puzzle: &Sudoku) -> Self {
        let mut rules = puzzle.rules.clone();
        // f-puzzles and ipuz spell these rules out as extra regions.
        let extra: BTreeSet<&Vec<usize>> =
            puzzle.marks_of(&extra_region::KIND).map(|mark| &mark.cells).collect();
        for rule in grid_rules().filter(|rule| !extra.is_empty() && rule.suits(&puzzle.geometry).is_ok()) {
            let groups = (rule.groups)(&puzzle.geometry);
            if !groups.is_empty() && groups.iter().all(|group| extra.contains(&group.cells)) {
                rules.insert(rule);
            }
        }
        // No claim is about a greater number, and a puzzle may have very many.
        let marks =
            puzzle.marks.iter().map(|mark| (mark.kind.name, mark.number().map(|number| number.min(101))));
        Self { geometry: puzzle.geometry.clone(), rules, marks: marks.collect() }
    }

    /// The facts once the rules that these claims name are added.
    pub(super) fn assuming(&self, claims: &[Claim]) -> Self {
        let mut facts = self.clone();
        claims.iter().for_each(|&claim| facts.rules.extend(missing_rules(claim, &self.rules).iter()));
        facts
    }

    /// The greatest value.
    pub(super) fn values(&self) -> usize {
        self.geometry.values()
    }

    pub(super) fn satisfy(&self, claim: Claim) -> bool {
        let numbers = |kind| self.marks.range((kind, None)..=(kind, Some(i64::MAX))).map(|mark| mark.1);
        // Under a negative rule, even a mark that is nowhere to be seen says something.
        let is_in_play =
            |kind| numbers(kind).next().is_some() || self.rules.iter().any(|rule| rule.is_suspended_by(kind));
        let is_jigsaw = self.geometry.is_jigsaw();
        match claim {
            Claim::Nothing => true,
            Claim::All(names) => names.iter().all(|&name| has_any(&self.rules, &[name])),
            Claim::AnyOf(names) => has_any(&self.rules, names),
            Claim::NoneOf(names) => !has_any(&self.rules, names),
            Claim::NoNegative => self.rules.iter().all(|rule| rule.negative.is_none()),
            Claim::Marks(kinds) => kinds.iter().any(|&kind| is_in_play(kind)),
            Claim::Numbered(kind, number) => is_in_play(kind) && numbers(kind).all(|own| own == Some(number)),
            Claim::Boxes => self.geometry.box_shape().is_some() && !self.geometry.is_latin(),
            Claim::Regions => !self.geometry.is_latin(),
            Claim::Jigsaw => is_jigsaw,
            Claim::Latin => self.geometry.is_latin(),
            Claim::UnknownRegions => self.geometry.unknown_regions().is_some(),
            Claim::Overlapping => !self.geometry.has_whole_lines() && !self.geometry.rows().is_empty(),
            Claim::Unsupported => false,
        }
    }
}
