//! Which of a puzzle's labelled rules forbid some clues.

use indexmap::{IndexMap, IndexSet};
use quandary_engine::{Literal, Model, Posted, Propagation, Settings};

use super::deletion::{self, Core, Reply};
use super::effort::Effort;
use super::oracle::{Oracle, has_only_groups};
use super::{Analysis, literals};
use crate::{Clue, Error, Puzzle};

/// With more rules than this, they are not tried one by one.
const FEW_RULES: usize = 500;
/// A longer list of rules does not show a person where to look.
const MANY_TO_READ: usize = 10;
/// Of a longer list, this many are each left out of the whole puzzle in turn.
const SUSPECTS: usize = 60;
/// A question about groups gets this many decisions, before the model is compiled with only the rules that are on.
const SWITCHED_DECISIONS: u64 = 64;

impl<P: Puzzle> Analysis<'_, P> {
    pub(super) fn rules(&self, propagation: Option<Propagation>) -> Result<Rules<'_>, Error> {
        let constraints = self.model.constraints().iter();
        let stated: IndexSet<&str> =
            constraints.filter(|posted| !posted.is_implied()).filter_map(Posted::get_label).collect();
        let mut model = self.model.clone();
        let mut switches = model.add_switches(|_| true);
        switches.sort_by_cached_key(|(label, _)| !stated.contains(&**label));
        // In a large model each conflict is too dear to let the incremental solver run on until it has a solution.
        let oracle = Oracle::new(&model, self.seed, propagation, &self.effort)?;
        let oracle = if switches.len() > FEW_RULES { oracle } else { oracle.without_backtracker() };
        let labels = switches.into_iter().map(|(label, switch)| (switch, label)).collect();
        let groups = Some(&self.model).filter(|model| has_only_groups(model));
        Ok(Rules { oracle, labels, stated: stated.len(), groups, seed: self.seed, effort: &self.effort })
    }

    /// The rule that these clues break outright, if there is one.
    pub(super) fn broken_rule<'c>(
        &self,
        clues: impl Iterator<Item = &'c Clue>,
    ) -> Result<Option<String>, Error> {
        let mut rules = self.rules(None)?;
        Ok(rules.broken(&literals(clues)).map(|(switch, _)| rules.labels[&switch].clone()))
    }
}

/// The model with a switch on each labelled rule.
pub(super) struct Rules<'a> {
    oracle: Oracle<'a>,
    /// Each rule by its switch: first those that the puzzle states, and then the implied ones.
    labels: IndexMap<Literal, String>,
    stated: usize,
    /// The model without switches, if it has only groups.
    groups: Option<&'a Model>,
    seed: u64,
    effort: &'a Effort<'a>,
}

impl Rules<'_> {
    pub(super) fn label(&self, switch: Literal) -> &str {
        &self.labels[&switch]
    }

    /// The first rule that forbids these assumptions with no search, and a core of them.
    pub(super) fn broken(&mut self, assumed: &[Literal]) -> Option<(Literal, Core)> {
        let mut suspects: Vec<Literal> = self.labels.keys().copied().collect();
        let core = self.oracle.propagate(&[assumed, &suspects].concat())?;
        // Assumptions that contradict each other break no rule.
        if self.switches_in(&core).is_empty() {
            return None;
        } else if suspects.len() > FEW_RULES {
            suspects = self.switches_in(&core).into_iter().take(MANY_TO_READ).collect();
        }
        suspects.into_iter().find_map(|switch| {
            Some((switch, self.oracle.propagate(&switched(&self.labels, &[switch], assumed))?))
        })
    }

    /// Some rules that forbid assumptions which all the rules do. People know the stated rules, so those come first.
    pub(super) fn forbidding(&mut self, assumed: &[Literal]) -> Vec<Literal> {
        // An implied rule that fails by itself only passes on the fault of those that it follows from.
        if let Some((switch, _)) = self.broken(assumed)
            && (!assumed.is_empty() || self.labels.get_index_of(&switch) < Some(self.stated))
        {
            return vec![switch];
        }
        let all: Vec<Literal> = self.labels.keys().copied().collect();
        let mut choices = vec![&all[..self.stated], &all];
        choices.dedup();
        for decisions in self.effort.rounds() {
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

    /// Drops some of the rules that forbid these assumptions. Returns whether each one that is left is needed.
    pub(super) fn shrink(&mut self, on: &mut Vec<Literal>, assumed: &[Literal]) -> bool {
        on.sort_by_cached_key(|switch| self.labels.get_index_of(switch));
        let effort = self.effort;
        deletion::shrink(on, effort, effort.long_rounds(), |on, decisions| {
            let switched = switched(&self.labels, on, assumed);
            let mut reply = Reply::Open;
            if let Some(model) = self.groups {
                reply = self.oracle.ask(&switched, SWITCHED_DECISIONS);
                reply =
                    reply.or_else(|| self.ask_afresh(model, on, assumed, decisions).unwrap_or(Reply::Open));
            }
            reply.or_else(|| self.oracle.ask(&switched, decisions))
        })
    }

    /// Solves a model of only these rules. Beliefs can guide that search, which they cannot behind switches.
    fn ask_afresh(
        &self,
        model: &Model,
        on: &[Literal],
        assumed: &[Literal],
        decisions: u64,
    ) -> Option<Reply> {
        let kept: IndexSet<&str> = on.iter().map(|&switch| self.label(switch)).collect();
        let (mut model, mut settings) = (model.clone(), Settings::default());
        model.retain(|label| label.is_none_or(|label| kept.contains(label)));
        settings.seed = self.seed.wrapping_add(decisions);
        let limits = self.effort.limits(decisions)?;
        let mut solver = model.compile_within(&limits).ok()?.ok()?.solver_with(&settings).ok()?;
        let found = solver.assume(assumed).search().limits(&limits).solve();
        self.effort.pay(assumed.len(), solver.stats(), 1);
        Some(found.ok()?.map_or_else(|| Reply::Impossible(on.iter().copied().collect()), Reply::Solved))
    }

    /// Where many of a great many rules are blamed, the first without which the whole puzzle is soon solved.
    pub(super) fn culprit(&mut self, suspects: &[Literal], assumed: &[Literal]) -> Option<Literal> {
        if self.labels.len() <= FEW_RULES || suspects.len() <= MANY_TO_READ {
            return None;
        }
        suspects.iter().copied().take(SUSPECTS).find(|&suspect| {
            let others = self.labels.keys().map(|&switch| if switch == suspect { !switch } else { switch });
            let assumed: Vec<Literal> = assumed.iter().copied().chain(others).collect();
            matches!(self.oracle.ask(&assumed, self.effort.descent()), Reply::Solved(_))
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
