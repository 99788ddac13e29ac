//! The state of the heuristics, and the choice of the next decision.

use super::activity::Activity;
use super::company::Company;
use super::neighbours::Neighbours;
use super::phases::Phases;
use super::ranking::Ranking;
use super::weights::Weights;
use super::{ValueOrder, VarOrder};
use crate::compile::Compiled;
use crate::propagation::Propagation;
use crate::random::Random;
use crate::store::{Cause, Followers, Lit, Store, View};
use crate::textbook::Textbook;

/// Variables that are all fixed before the next group's. An order that is `None` is the engine's own.
#[derive(Clone)]
pub(super) struct Group {
    pub vars: Vec<View>,
    pub var_order: Option<VarOrder>,
    value_order: Option<ValueOrder>,
    pub ranking: Option<Ranking>,
}

/// The first variable that may be open, of the first group that may have one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    pub(super) group: usize,
    pub(super) position: usize,
}

/// A decision, and where the choice stood when it was made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    pub decision: Lit,
    pub cursor: Cursor,
}

/// The part of a search's policy that bears on its choices.
pub(crate) struct Orders<'a> {
    pub var_order: Option<VarOrder>,
    pub value_order: Option<ValueOrder>,
    /// A textbook level ignores the model's groups, and has its own idea of which variables are open.
    pub is_textbook: bool,
    pub is_free: bool,
    pub counts_rows: bool,
    pub seed: u64,
    pub branching: &'a [u32],
    pub tells_apart: &'a [bool],
}

/// What a choice may look at, and try values on.
pub(crate) struct Situation<'a> {
    pub propagation: &'a mut Propagation,
    /// Present while variables are open until placed, and not until fixed.
    pub textbook: Option<&'a mut Textbook>,
    pub path: &'a [Level],
}

impl Situation<'_> {
    #[inline]
    pub(super) fn is_open(&self, view: View) -> bool {
        match &self.textbook {
            Some(textbook) => textbook.is_unplaced(view.var),
            None => !self.propagation.store.is_fixed(view),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Chooser {
    /// The model's own groups, and then the engine's.
    pub(super) groups: Vec<Group>,
    model_groups: usize,
    is_free: bool,
    /// Whether the engine's own orders are the count-based ones.
    pub(super) counts_rows: bool,
    /// Whether the model's groups apply now. A free search turns them on and off at each restart.
    follows_model: bool,
    /// Whether learning holds on to its furthest assignment and favours small domains, or follows activity alone.
    /// Each is many times better on some models, so a free search gives each every other turn.
    pub(super) is_steady: bool,
    pub(super) is_learning: bool,
    seed: u64,
    pub(super) random: Random,
    /// For each variable, its constraints and their failures.
    pub(super) var_weights: Weights,
    /// For each constraint, 1 plus its failures; empty unless an order needs it.
    pub(super) part_weights: Vec<f64>,
    /// For each variable, how often propagation narrowed it; empty unless an order needs it.
    pub(super) narrowings: Weights,
    pub(super) activity: Activity,
    pub(super) phases: Phases,
    pub(super) neighbours: Neighbours,
    /// Present if a ranking needs it.
    pub(super) company: Option<Company>,
    /// Whether some ranking depends on weights, and so must hear of the variables whose weights change.
    ranks_by_weight: bool,
}

impl Chooser {
    pub fn new(compiled: &Compiled, orders: Orders, followers: &mut Followers) -> Self {
        let Orders { var_order, value_order, .. } = orders;
        let phases = compiled.phases.iter().filter(|_| !orders.is_textbook).map(|phase| Group {
            vars: phase.vars.clone(),
            var_order: var_order.or(Some(phase.var_order)),
            value_order: value_order.or(Some(phase.value_order)),
            ranking: None,
        });
        let mut groups: Vec<Group> = phases.collect();
        let model_groups = groups.len();
        let rest = compiled.vars().filter(|&var| !orders.tells_apart[var as usize]).collect();
        for vars in [orders.branching.to_vec(), rest] {
            groups.push(Group {
                vars: vars.into_iter().map(|var| compiled.declared.plain(var)).collect(),
                var_order,
                value_order,
                ranking: None,
            });
        }
        let mut neighbours = Neighbours::default();
        for (index, Group { vars, var_order, ranking, .. }) in groups.iter_mut().enumerate() {
            match *var_order {
                Some(VarOrder::Neighbour) => neighbours.add_group(index, vars),
                Some(order) if !orders.is_textbook => {
                    *ranking = Ranking::new(order, vars, compiled, followers)
                }
                _ => {}
            }
        }
        let ranks_by = |orders: &[VarOrder]| {
            let mut ranked = groups.iter().filter(|group| group.ranking.is_some());
            ranked.any(|group| group.var_order.is_some_and(|order| orders.contains(&order)))
        };
        let (var_weights, part_weights, narrowings, activity, phases) = Default::default();
        Chooser {
            neighbours,
            company: ranks_by(&[VarOrder::DomDeg, VarOrder::DomWdeg])
                .then(|| Company::new(&compiled.network, followers)),
            ranks_by_weight: ranks_by(&[VarOrder::DomWdeg, VarOrder::Activity, VarOrder::Support]),
            groups,
            model_groups,
            is_free: orders.is_free,
            counts_rows: orders.counts_rows,
            follows_model: true,
            is_steady: true,
            is_learning: false,
            seed: orders.seed,
            random: Random::seeded(orders.seed),
            var_weights,
            part_weights,
            narrowings,
            activity,
            phases,
        }
    }

    pub fn reset(&mut self, compiled: &Compiled) {
        let (network, variables) = (&compiled.network, compiled.declared.forms.len());
        let length_if = |length: usize, is_used: &dyn Fn(&Group) -> bool| {
            length * usize::from(self.groups.iter().any(is_used))
        };
        let parts = length_if(network.parts.len(), &|group| group.var_order == Some(VarOrder::DomWdeg));
        let narrowings = length_if(variables, &|group| group.var_order == Some(VarOrder::Activity));
        let saved = length_if(variables, &|group| group.value_order == Some(ValueOrder::Saved));
        self.var_weights.reset(network.parts_of.iter().map(|parts| parts.len().max(1) as f64));
        self.narrowings.reset(std::iter::repeat_n(1.0, narrowings));
        self.part_weights = vec![1.0; parts];
        self.phases.clear();
        self.phases.enable(saved);
        self.random = Random::seeded(self.seed);
        self.neighbours.forget_from(0);
        self.stop_learning();
    }

    /// Turns to activity, starting from the weights that the search so far has gathered.
    pub fn start_learning(&mut self, compiled: &Compiled) {
        let weights = &self.var_weights.values;
        let greatest = weights.iter().fold(1e-50, |greatest: f64, &weight| greatest.max(weight));
        self.activity.reset(
            weights.iter().take(compiled.is_distinguishing.len()).map(|weight| weight / greatest / 2.0),
        );
        self.phases.enable(weights.len());
        self.is_learning = true;
    }

    pub fn stop_learning(&mut self) {
        (self.is_learning, self.follows_model, self.is_steady) = (false, true, true);
    }

    /// The next decision, unless every variable is settled.
    pub fn choose(&mut self, cursor: &mut Cursor, situation: &mut Situation) -> Option<Lit> {
        if !self.follows_model && cursor.group < self.model_groups {
            *cursor = Cursor { group: self.model_groups, position: 0 };
        }
        let (view, value_order) = loop {
            let group = self.groups.get(cursor.group)?;
            let is_by_activity = group.var_order.is_none_or(|order| order == VarOrder::Activity);
            if self.is_learning && is_by_activity && cursor.group >= self.model_groups && !self.counts_rows {
                let store = &situation.propagation.store;
                break (
                    store.plain(self.activity.best(store, group.var_order.is_none() && self.is_steady)?),
                    group.value_order,
                );
            }
            let Some(skipped) =
                group.vars[cursor.position..].iter().position(|&view| situation.is_open(view))
            else {
                *cursor = Cursor { group: cursor.group + 1, position: 0 };
                continue;
            };
            cursor.position += skipped;
            let value_order = group.value_order;
            break (self.pick_var(*cursor, situation), value_order);
        };
        Some(self.pick_value(value_order, view, situation))
    }

    /// The next decision on a variable that the search must stay with.
    pub fn choose_value(&mut self, var: u32, situation: &mut Situation) -> Lit {
        let view = situation.propagation.store.plain(var);
        self.pick_value(self.groups[self.model_groups].value_order, view, situation)
    }

    #[inline]
    pub fn on_propagation(&mut self, store: &mut Store) {
        if !self.narrowings.values.is_empty() && store.level() > 0 {
            let narrowed: indexmap::IndexSet<u32> = store.changed_above(store.level() - 1).skip(1).collect();
            self.narrowings.bump(narrowed.iter().copied());
            self.report_weights(&narrowed, store);
        }
    }

    #[inline]
    pub fn on_failure(&mut self, compiled: &Compiled, cause: Cause, store: &mut Store) {
        let Some(part) = compiled.network.part_behind(cause) else { return };
        // The blame goes to the variables whose values are in force, where the failed constraint has any.
        let scope = compiled.network.parts[part].scope.iter().copied();
        let is_fixed = |&var: &u32| store.is_fixed(store.plain(var));
        let blames_all = self.counts_rows || !scope.clone().any(|var| is_fixed(&var));
        self.var_weights.bump(scope.filter(|var| blames_all || is_fixed(var)));
        if let Some(weight) = self.part_weights.get_mut(part) {
            *weight += 1.0;
        }
        self.report_weights(&compiled.network.parts[part].scope, store);
    }

    pub fn on_conflict(&mut self, involved: &[u32], store: &mut Store) {
        self.activity.bump(involved);
        self.report_weights(involved, store);
        self.phases.on_conflict(store);
    }

    #[inline]
    fn report_weights<'a>(&self, vars: impl IntoIterator<Item = &'a u32>, store: &mut Store) {
        if self.ranks_by_weight {
            vars.into_iter().for_each(|&var| store.followers.touch(var));
        }
    }

    #[inline]
    pub fn before_undo(&mut self, store: &Store, level: usize) {
        self.neighbours.forget_from(level);
        if !self.phases.is_enabled() {
            return;
        }
        for var in store.changed_above(level) {
            if self.is_learning {
                self.activity.insert(var);
            }
            self.phases.save(store, var);
        }
    }

    /// Makes the search return to the values of this solution, which is the best so far.
    pub fn on_improvement(&mut self, store: &Store) {
        self.phases.on_improvement(store);
    }

    pub fn on_restart(&mut self) {
        if self.is_free && self.model_groups > 0 {
            self.is_steady ^= self.follows_model;
            self.follows_model ^= true;
        }
        self.phases.on_restart();
    }
}
