//! Why there is no solution: a minimal set of clues, and of the rules that forbid them.

use indexmap::IndexSet;
use quandary_engine::Propagation;

use super::deletion::{Reply, within};
use super::effort::FIRST_ROUND;
use super::oracle::{Oracle, has_only_groups};
use super::{Analysis, literals};
use crate::{Clue, Diagnosis, Error, Puzzle};

/// With more clues than this, a clash that took a search to prove may be very hard to make minimal.
const MANY_CLUES: usize = 100;

impl<P: Puzzle> Analysis<'_, P> {
    /// Explains a puzzle that has no solution. Unless that `is_proved` of its model, there may be no clash.
    pub(super) fn clash(&self, is_proved: bool) -> Result<Option<Diagnosis>, Error> {
        let (mut oracle, mut rules) = (self.oracle(&self.model)?, self.rules(None)?);
        let all = literals(&self.givens);
        let propagated = oracle.propagate(&all);
        let needs_search = propagated.is_none();
        let core = match propagated {
            // Of all the minimal clashes, one within a single rule is the easiest to see.
            Some(core) => rules.broken(&all).map_or(core, |(_, core)| core),
            None => match oracle.settle(&all) {
                Reply::Impossible(core) => core,
                _ if is_proved => all.iter().copied().collect(),
                _ => return Ok(None),
            },
        };
        let mut clash = within(&self.givens, &core);
        let assumptions = |kept: &[&Clue]| literals(kept.iter().copied());
        let mut is_minimal = if has_only_groups(&self.model) {
            oracle.shrink(&mut clash, std::iter::once(FIRST_ROUND), assumptions);
            if needs_search && clash.len() > MANY_CLUES {
                // Matching may give a far shorter proof, and each clue fewer makes all later questions easier.
                let strong = Some(Propagation::Strong);
                let mut matching = Oracle::new(&self.model, self.seed, strong, &self.effort)?;
                let mut other = Vec::from_iter(&self.givens);
                matching.trim(&mut other);
                if other.len() < clash.len() {
                    (clash, oracle, rules) = (other, matching, self.rules(strong)?);
                }
            }
            oracle.shrink(&mut clash, self.effort.long_rounds(), assumptions)
        } else {
            oracle.shrink(&mut clash, self.effort.rounds(), assumptions)
        };

        self.effort.top_up();
        let assumed = assumptions(&clash);
        let mut blamed = rules.forbidding(&assumed);
        let culprit = rules.culprit(&blamed, &all);
        self.effort.top_up();
        is_minimal &= rules.shrink(&mut blamed, &assumed);

        let blamed: IndexSet<&str> = blamed.iter().map(|&switch| rules.label(switch)).collect();
        Ok(Some(Diagnosis {
            clash: clash.into_iter().cloned().collect(),
            rule_clues: self
                .rule_clues
                .iter()
                .filter(|clue| blamed.contains(clue.label()))
                .cloned()
                .collect(),
            rules: blamed.into_iter().map(str::to_owned).collect(),
            culprit: culprit.map(|switch| rules.label(switch).to_owned()),
            is_cut_short: !is_minimal,
            ..Diagnosis::default()
        }))
    }
}
