//! Why there is no solution: a minimal set of clues, and of the rules that forbid them.

use indexmap::{IndexMap, IndexSet};
use quandary_engine::{Literal, Posted};

use super::oracle::{Core, Oracle, Reply, within};
use super::{Analysis, literals};
use crate::{Clue, Diagnosis, Error, Puzzle};

/// With more rules than this, they are not tried one by one.
const FEW_RULES: usize = 500;
/// A longer list of rules does not show a person where to look.
const MANY_TO_READ: usize = 10;
/// Of a longer list, this many are each left out of the whole puzzle in turn.
const SUSPECTS: usize = 60;

impl<P: Puzzle> Analysis<'_, P> {
    /// Explains a puzzle that has no solution. Unless that `is_proved` of its model, there may be no clash.
    pub(super) fn clash(&self, is_proved: bool) -> Result<Option<Diagnosis>, Error> {
        let (mut oracle, mut rules) = (self.oracle(&self.model)?, self.rules()?);
        let all = literals(&self.givens);
        let core = match oracle.propagate(&all) {
            // Of all the minimal clashes, one within a single rule is the easiest to see.
            Some(core) => rules.broken(&all).map_or(core, |(_, core)| core),
            None => match oracle.settle(&all) {
                Reply::Impossible(core) => core,
                _ if is_proved => all.iter().copied().collect(),
                _ => return Ok(None),
            },
        };
        let mut clash = within(&self.givens, &core);
        let mut is_minimal =
            oracle.shrink(&mut clash, self.effort.rounds(), |kept| literals(kept.iter().copied()));

        self.effort.top_up();
        let assumed = literals(clash.iter().copied());
        let mut blamed = rules.forbidding(&assumed, self.effort.rounds());
        let culprit = (rules.labels.len() > FEW_RULES && blamed.len() > MANY_TO_READ)
            .then(|| rules.culprit(&blamed, &all, self.effort.descent()))
            .flatten();
        self.effort.top_up();
        let Rules { oracle, labels, .. } = &mut rules;
        let rounds = self.effort.rounds().filter(|&decisions| decisions >= self.effort.descent());
        blamed.sort_by_key(|switch| labels.get_index_of(switch));
        is_minimal &= oracle.shrink(&mut blamed, rounds, |on| switched(labels, on, &assumed));

        let blamed: IndexSet<&str> = blamed.iter().map(|switch| &*labels[switch]).collect();
        Ok(Some(Diagnosis {
            clash: clash.into_iter().cloned().collect(),
            rule_clues: self
                .rule_clues
                .iter()
                .filter(|clue| blamed.contains(clue.label()))
                .cloned()
                .collect(),
            rules: blamed.into_iter().map(str::to_owned).collect(),
            culprit: culprit.map(|switch| labels[&switch].clone()),
            is_cut_short: !is_minimal,
            ..Diagnosis::default()
        }))
    }

    pub(super) fn rules(&self) -> Result<Rules<'_>, Error> {
        let constraints = self.model.constraints().iter();
        let stated: IndexSet<&str> =
            constraints.filter(|posted| !posted.is_implied()).filter_map(Posted::get_label).collect();
        let mut model = self.model.clone();
        let mut switches = model.add_switches(|_| true);
        switches.sort_by_key(|(label, _)| !stated.contains(&**label));
        // In a large model each conflict is too dear to let the incremental solver run on until it has a solution.
        let oracle = self.oracle(&model)?;
        let oracle = if switches.len() > FEW_RULES { oracle } else { oracle.without_backtracker() };
        let labels = switches.into_iter().map(|(label, switch)| (switch, label)).collect();
        Ok(Rules { oracle, labels, stated: stated.len() })
    }

    /// The rule that these clues break outright, if there is one.
    pub(super) fn broken_rule<'c>(
        &self,
        clues: impl Iterator<Item = &'c Clue>,
    ) -> Result<Option<String>, Error> {
        let mut rules = self.rules()?;
        Ok(rules.broken(&literals(clues)).map(|(switch, _)| rules.labels[&switch].clone()))
    }
}

/// The model with a switch on each labelled rule.
pub(super) struct Rules<'a> {
    oracle: Oracle<'a>,
    /// Each rule by its switch: first those that the puzzle states, and then the implied ones.
    labels: IndexMap<Literal, String>,
    stated: usize,
}

impl Rules<'_> {
    /// The first rule that forbids these assumptions with no search, and a core of them.
    fn broken(&mut self, assumed: &[Literal]) -> Option<(Literal, Core)> {
        let mut suspects: Vec<Literal> = self.labels.keys().copied().collect();
        let core = self.oracle.propagate(&[assumed, &suspects].concat())?;
        if suspects.len() > FEW_RULES {
            suspects = self.switches_in(&core).into_iter().take(MANY_TO_READ).collect();
        }
        suspects.into_iter().find_map(|switch| {
            Some((switch, self.oracle.propagate(&switched(&self.labels, &[switch], assumed))?))
        })
    }

    /// Some rules that forbid assumptions which all the rules do. People know the stated rules, so those come first.
    fn forbidding(&mut self, assumed: &[Literal], rounds: impl Iterator<Item = u64>) -> Vec<Literal> {
        if let Some((switch, _)) = self.broken(assumed) {
            return vec![switch];
        }
        let all: Vec<Literal> = self.labels.keys().copied().collect();
        let mut choices = vec![&all[..self.stated], &all];
        choices.dedup();
        for decisions in rounds {
            for on in &choices {
                let assumed = switched(&self.labels, on, assumed);
                let core = self.oracle.propagate(&assumed);
                if let Reply::Impossible(core) =
                    core.map_or_else(|| self.oracle.ask(&assumed, decisions), Reply::Impossible)
                {
                    return self.switches_in(&core);
                }
            }
        }
        all
    }

    /// The first of some rules without which the whole puzzle is soon solved.
    fn culprit(&mut self, suspects: &[Literal], assumed: &[Literal], decisions: u64) -> Option<Literal> {
        suspects.iter().copied().take(SUSPECTS).find(|&suspect| {
            let others = self.labels.keys().map(|&switch| if switch == suspect { !switch } else { switch });
            let assumed: Vec<Literal> = assumed.iter().copied().chain(others).collect();
            matches!(self.oracle.ask(&assumed, decisions), Reply::Solved(_))
        })
    }

    fn switches_in(&self, core: &Core) -> Vec<Literal> {
        core.iter().copied().filter(|literal| self.labels.contains_key(literal)).collect()
    }
}

/// Some assumptions, and that these switches are on and all others off.
fn switched(labels: &IndexMap<Literal, String>, on: &[Literal], assumed: &[Literal]) -> Vec<Literal> {
    let on: IndexSet<Literal> = on.iter().copied().collect();
    let switches = labels.keys().map(|&switch| if on.contains(&switch) { switch } else { !switch });
    assumed.iter().copied().chain(switches).collect()
}
