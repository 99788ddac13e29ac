//! What the branching heuristics remember, and the events that change it.

use super::activity::Activity;
use super::future_degree::FutureDegree;
use super::mode::{Mode, Turns};
use super::neighbours::Neighbours;
use super::orders::Orders;
use super::phases::Phases;
use super::ranking::Ranking;
use super::weights::Weights;
use crate::compile::Compiled;
use crate::orders::{ValueOrder, VarOrder};
use crate::random::Random;
use crate::search::own::Own;
use crate::store::{Cause, Form, Handle, Lit, NoticeBoard, Store};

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
    changes_mode: bool,
    /// Whether the engine's own orders are the count-based ones.
    pub(super) counts_rows: bool,
    pub(super) turns: Turns,
    pub(super) is_learning: bool,
    is_shuffled: bool,
    /// Whether activities are kept when learning starts again.
    keeps_activity: bool,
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
    pub(super) own: Own,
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
        let phases =
            compiled.phases.iter().filter(|_| !orders.is_textbook && !orders.ignores_model).map(|phase| {
                Group {
                    vars: phase.vars.clone(),
                    var_order: var_order.or(Some(phase.var_order)),
                    value_order: value_order.or(Some(phase.value_order)),
                    ranking: None,
                }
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
            own: orders.own.clone(),
            future_degree: ranks_by(&[
                VarOrder::Degree,
                VarOrder::MrvDegree,
                VarOrder::DomDeg,
                VarOrder::DomWdeg,
            ])
            .then(|| FutureDegree::new(&compiled.network, notices)),
            ranks_by_weight: ranks_by(&[VarOrder::DomWdeg, VarOrder::Activity, VarOrder::Support]),
            ranks_literals: var_order.is_none() && value_order.is_none() && !orders.counts_rows,
            groups,
            model_groups,
            changes_mode: orders.changes_mode,
            counts_rows: orders.counts_rows,
            turns: Turns::new(Mode::Model),
            is_learning: false,
            is_shuffled: orders.is_shuffled,
            keeps_activity: false,
            seed: orders.seed,
            random: Random::seeded(orders.seed),
            var_weights,
            constraint_weights,
            narrowings,
            activity,
            phases,
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.random = Random::seeded(seed);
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
        (self.is_learning, self.turns) = (false, Turns::new(Mode::Model));
    }

    /// Turns to activity, starting from the weights that the search so far has gathered.
    pub fn start_learning(&mut self, compiled: &Compiled, store: &mut Store) {
        let weights = &self.var_weights.values;
        let greatest = weights.iter().fold(1e-50, |greatest: f64, &weight| greatest.max(weight));
        if !self.keeps_activity {
            let noise = |random: &mut Random| if self.is_shuffled { random.fraction() } else { 1.0 };
            let own = compiled
                .vars()
                .map(|var| (var, weights[var as usize] / greatest / 2.0 * noise(&mut self.random)));
            self.activity.reset(own.chain(compiled.guessable.iter().map(|&var| (var, 0.5))), weights.len());
        }
        self.phases.enable(weights.len());
        self.phases.prefer_cheap(compiled);
        self.is_learning = true;
        // Activity means something else under learning, so its ranking starts again.
        store.notices.touch_all();
    }

    pub fn stop_learning(&mut self, store: &mut Store) {
        (self.is_learning, self.turns) = (false, Turns::new(Mode::Model));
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

    pub fn on_conflict(&mut self, involved: &[Lit], compiled: &Compiled, store: &mut Store) {
        let by_literal = |var: u32| {
            self.ranks_literals
                && match compiled.declared.forms[var as usize] {
                    Form::Interval(_) => true,
                    _ => self.turns.mode == Mode::Literals && compiled.declared.count(var) > 2,
                }
        };
        self.activity.bump(involved, by_literal, &compiled.declared);
        self.turns.on_conflict();
        self.report_weights(involved.iter().map(|lit| &lit.var), store);
        if !self.is_apart() {
            self.phases.on_conflict(store);
        }
    }

    /// Whether this is the model's turn in a free search. Its values would draw the other turns after it.
    fn is_apart(&self) -> bool {
        self.changes_mode && self.turns.mode == Mode::Model && self.model_groups > 0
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
        let saves = !self.is_apart();
        for var in store.changed_above(level) {
            if self.is_learning {
                self.activity.reopen(var);
            }
            if saves {
                self.phases.save(store, var);
            }
        }
    }

    /// Makes the search return to the values of this solution, which is the best so far.
    pub fn on_improvement(&mut self, values: impl Iterator<Item = Option<i64>>) {
        self.phases.on_improvement(values);
    }

    /// Turns to another neighbourhood. Unless it `is_aimed` at the best solution, it takes the cheapest values.
    pub fn on_neighbourhood(&mut self, mode: Mode, is_aimed: bool) {
        (self.turns, self.keeps_activity) = (Turns::new(mode), true);
        if !is_aimed {
            self.phases.forget();
        }
    }

    pub fn on_restart(&mut self) {
        if self.changes_mode && self.is_learning {
            self.turns.on_restart(self.model_groups > 0);
        }
        self.phases.on_restart();
    }
}
