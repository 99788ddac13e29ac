//! What the branching heuristics remember, and the events that change it.

use super::activity::Activity;
use super::future_degree::FutureDegree;
use super::neighbours::Neighbours;
use super::orders::Orders;
use super::phases::Phases;
use super::ranking::Ranking;
use super::weights::Weights;
use crate::compile::Compiled;
use crate::orders::{ValueOrder, VarOrder};
use crate::random::Random;
use crate::store::{Cause, Handle, Lit, NoticeBoard, Store};

/// Variables that are all fixed before the next group's. An order that is `None` is the engine's own.
#[derive(Clone)]
pub(super) struct Group {
    pub vars: Vec<Handle>,
    pub var_order: Option<VarOrder>,
    pub value_order: Option<ValueOrder>,
    pub ranking: Option<Ranking>,
}

#[derive(Clone)]
pub(crate) struct Heuristics {
    /// The model's own groups, and then the engine's.
    pub(super) groups: Vec<Group>,
    pub(super) model_groups: usize,
    is_free: bool,
    /// Whether the engine's own orders are the count-based ones.
    pub(super) counts_rows: bool,
    /// Whether the model's groups apply now. A free search turns them on and off at each restart.
    pub(super) follows_model: bool,
    /// Whether learning holds on to its furthest assignment and favours small domains, or follows activity alone.
    /// Each is many times better on some models, so a free search gives each every other turn.
    pub(super) is_steady: bool,
    pub(super) is_learning: bool,
    seed: u64,
    pub(super) random: Random,
    /// For each variable, its constraints and their failures.
    pub(super) var_weights: Weights,
    /// For each constraint, 1 plus its failures; empty unless an order needs it.
    pub(super) constraint_weights: Vec<f64>,
    /// For each variable, how often propagation narrowed it; empty unless an order needs it.
    pub(super) narrowings: Weights,
    pub(super) activity: Activity,
    pub(super) phases: Phases,
    pub(super) neighbours: Neighbours,
    /// Present if a ranking needs it.
    pub(super) future_degree: Option<FutureDegree>,
    /// Whether some ranking depends on weights, and so must hear of the variables whose weights change.
    ranks_by_weight: bool,
    /// Whether activity goes to the literals of intervals, which only the engine's own orders branch on.
    ranks_literals: bool,
}

impl Heuristics {
    pub fn new(compiled: &Compiled, orders: &Orders, notices: &mut NoticeBoard) -> Self {
        let &Orders { var_order, value_order, .. } = orders;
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
                Some(order) if !orders.is_textbook => *ranking = Ranking::new(order, vars, compiled, notices),
                _ => {}
            }
        }
        let ranks_by = |orders: &[VarOrder]| {
            let mut ranked = groups.iter().filter(|group| group.ranking.is_some());
            ranked.any(|group| group.var_order.is_some_and(|order| orders.contains(&order)))
        };
        let (var_weights, constraint_weights, narrowings, activity, phases) = Default::default();
        Heuristics {
            neighbours,
            future_degree: ranks_by(&[VarOrder::DomDeg, VarOrder::DomWdeg])
                .then(|| FutureDegree::new(&compiled.network, notices)),
            ranks_by_weight: ranks_by(&[VarOrder::DomWdeg, VarOrder::Activity, VarOrder::Support]),
            ranks_literals: var_order.is_none() && value_order.is_none() && !orders.counts_rows,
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
            constraint_weights,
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
        let constraints =
            length_if(network.constraints.len(), &|group| group.var_order == Some(VarOrder::DomWdeg));
        let narrowings = length_if(variables, &|group| group.var_order == Some(VarOrder::Activity));
        let saved = length_if(variables, &|group| group.value_order == Some(ValueOrder::Saved));
        self.var_weights
            .reset(network.constraints_of.iter().map(|constraints| constraints.len().max(1) as f64));
        self.narrowings.reset(std::iter::repeat_n(1.0, narrowings));
        self.constraint_weights = vec![1.0; constraints];
        self.phases.clear();
        self.phases.enable(saved);
        self.random = Random::seeded(self.seed);
        self.neighbours.forget_from(0);
        (self.is_learning, self.follows_model, self.is_steady) = (false, true, true);
    }

    /// Turns to activity, starting from the weights that the search so far has gathered.
    pub fn start_learning(&mut self, compiled: &Compiled, store: &mut Store) {
        let weights = &self.var_weights.values;
        let greatest = weights.iter().fold(1e-50, |greatest: f64, &weight| greatest.max(weight));
        self.activity.reset(
            weights.iter().take(compiled.is_distinguishing.len()).map(|weight| weight / greatest / 2.0),
        );
        self.phases.enable(weights.len());
        self.is_learning = true;
        // Activity means something else under learning, so its ranking starts again.
        store.notices.touch_all();
    }

    pub fn stop_learning(&mut self, store: &mut Store) {
        (self.is_learning, self.follows_model, self.is_steady) = (false, true, true);
        store.notices.touch_all();
    }

    /// Turns to another question about the same model.
    pub fn on_question(&mut self) {
        self.phases.forget_targets();
    }

    /// Takes over another search's activities and phases, for the variables that `map` finds in this one's model.
    pub fn inherit(&mut self, old: &Heuristics, map: impl Fn(u32) -> Option<u32>) {
        let common = (0..).take_while(|&var| map(var) == Some(var)).count();
        self.activity.inherit(&old.activity, common);
        self.phases.inherit(&old.phases, common);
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
        let Some(constraint) = compiled.network.constraint_behind(cause) else { return };
        // The blame goes to the variables whose values are in force, where the failed constraint has any.
        let scope = compiled.network.constraints[constraint].scope.iter().copied();
        let is_fixed = |&var: &u32| store.is_fixed(store.plain(var));
        let blames_all = self.counts_rows || !scope.clone().any(|var| is_fixed(&var));
        self.var_weights.bump(scope.filter(|var| blames_all || is_fixed(var)));
        if let Some(weight) = self.constraint_weights.get_mut(constraint) {
            *weight += 1.0;
        }
        self.report_weights(&compiled.network.constraints[constraint].scope, store);
    }

    pub fn on_conflict(&mut self, involved: &[Lit], store: &mut Store) {
        self.activity.bump(involved, self.ranks_literals, store);
        self.report_weights(involved.iter().map(|lit| &lit.var), store);
        self.phases.on_conflict(store);
    }

    #[inline]
    fn report_weights<'a>(&self, vars: impl IntoIterator<Item = &'a u32>, store: &mut Store) {
        if self.ranks_by_weight {
            vars.into_iter().for_each(|&var| store.notices.touch(var));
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
                self.activity.reopen(var);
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
