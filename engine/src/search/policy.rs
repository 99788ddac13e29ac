//! Settings, resolved against one model: which parts a search has, and when it changes them.

use std::sync::Arc;

use super::branching::{Beliefs, Orders};
use super::restarts::{RestartRule, Restarts};
use super::settings::{Algorithm, Branch, Propagation, Settings};
use super::textbook::{Graph, IS_BUILT, Method};
use crate::compile::Compiled;
use crate::lanes::Plan;
use crate::orders::VarOrder;
use crate::processor::InstructionSet;
use crate::program::Program;
use crate::refusal::Refusal;
use crate::stats::Strategy;

/// The efforts at which the search changes what it does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budgets {
    /// Guesses that a lane may make without a solution.
    pub lane_guesses: u64,
    /// Solutions after which an instance is spread over all lanes.
    pub lane_solutions: u64,
    /// Failures without a solution before learning may start.
    pub plain_failures: u64,
    /// Failures without a solution before beliefs get a turn, and failures in their first turn.
    pub failures_before_beliefs: u64,
    pub belief_failures: u64,
    /// Learned clauses before the first are forgotten.
    pub clauses: usize,
    /// Decisions before threads are started.
    pub lone_decisions: u64,
    /// Work before other workers join a portfolio.
    pub lone_work: u64,
    /// Work before the linear relaxation is first solved.
    #[cfg(feature = "optimisation")]
    pub unrelaxed_work: u64,
}

const BUDGETS: Budgets = Budgets {
    lane_guesses: 4000,
    lane_solutions: 128,
    plain_failures: 300,
    failures_before_beliefs: 10,
    belief_failures: 600,
    clauses: 2000,
    lone_decisions: 2000,
    lone_work: 2_000_000,
    #[cfg(feature = "optimisation")]
    unrelaxed_work: 300_000,
};

/// Counting rows does so well without learning that it is given far longer.
const BUDGETS_FOR_TABLES: Budgets = Budgets { plain_failures: 200_000, ..BUDGETS };

/// With sums, a guess costs the lanes a thirtieth of what it costs the tree, which needs only a third as many.
const BUDGETS_FOR_SUMS: Budgets = Budgets { lane_guesses: 100_000, ..BUDGETS };

/// The failures before the first restart. A search that changes its mode can do so only at one.
const FIRST_RESTART: u64 = 100;
const FIRST_RESTART_IN_TURNS: u64 = 40;

/// One way to search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    pub learns: bool,
    pub restarts: Restarts,
}

impl Stage {
    pub const PLAIN: Stage = Stage { learns: false, restarts: Restarts::None };
}

/// The stages under the engine's own order; where that counts rows; and under an order that was given.
const OWN_ORDER: [Stage; 2] = [Stage::PLAIN, Stage { learns: true, restarts: Restarts::Luby }];
const COUNTING_ROWS: [Stage; 2] = [
    Stage { learns: false, restarts: Restarts::Geometric },
    Stage { learns: true, restarts: Restarts::Geometric },
];
const GIVEN_ORDER: [Stage; 2] = [Stage::PLAIN, Stage { learns: true, restarts: Restarts::None }];

#[derive(Clone)]
pub(crate) struct Policy {
    pub compiled: Arc<Compiled>,
    /// Present if the search may bound the model by its linear relaxation.
    #[cfg(feature = "optimisation")]
    pub relaxed: Option<Program>,
    /// Present if an instance starts in the lane kernel.
    pub plan: Option<Arc<Plan>>,
    pub instruction_set: InstructionSet,
    pub stays_in_lanes: bool,
    pub orders: Orders,
    /// Present below arc consistency.
    pub textbook: Option<Method>,
    /// The first is where the search starts. With two, it turns to the second while that pays.
    pub stages: Vec<Stage>,
    pub first_restart: u64,
    pub restart_growth: Option<f64>,
    /// Whether a hard search for the first solution may follow beliefs.
    pub follows_beliefs: bool,
    /// Whether the way to the best solution is the engine's to choose: it may probe, and use a portfolio.
    pub is_free: bool,
    /// Whether the first guesses are those of list scheduling.
    pub dispatches: bool,
    /// Whether the settings leave everything to the engine, so that it may join tables or polish a solution.
    pub is_default: bool,
    /// Whether other threads may search in ways of their own.
    pub may_race: bool,
    pub budgets: Budgets,
}

impl Policy {
    pub fn new(
        program: &Program,
        settings: &Settings,
        instruction_set: InstructionSet,
    ) -> Result<Self, Refusal> {
        settings.resolved().check()?;
        let policy = Policy::for_checked_settings(program, settings, instruction_set)?;
        if settings.first_restart.is_some()
            && policy.stages.last().is_some_and(|last| last.restarts == Restarts::None)
        {
            return Err(Refusal("a first restart is set, but this search does not restart".into()));
        }
        Ok(policy)
    }

    /// For a model that has been edited. Only forced lanes, a choice of what to branch on, or too many arcs can refuse it.
    pub fn for_checked_settings(
        program: &Program,
        settings: &Settings,
        instruction_set: InstructionSet,
    ) -> Result<Self, Refusal> {
        let settings = &settings.resolved();
        let plan = match settings.strategy {
            Strategy::Lanes => Some(
                program
                    .lanes()
                    .map_err(|why| Refusal(format!("the lanes strategy cannot run this model: {why}")))?,
            ),
            Strategy::Auto if settings.leaves_all_to_engine() && program.usual().warm_start.is_empty() => {
                program.lanes().ok()
            }
            _ => None,
        };
        let compiled = match settings.propagation {
            Some(Propagation::Strong) => program.strong().map_err(|error| Refusal(error.to_string()))?,
            _ => program.usual().clone(),
        };
        let orders = Orders::new(&compiled, settings)?;
        let lookahead = settings.propagation.and_then(Propagation::lookahead);
        let graph = lookahead
            .and(settings.algorithm)
            .filter(|_| IS_BUILT)
            .map(|_| Graph::new(program.model(), &compiled, &orders.branching));
        let (graph, backjumps) =
            (graph.transpose()?.map(Arc::new), settings.algorithm == Some(Algorithm::Backjumping));
        let policy = Policy::for_tree(compiled, settings, orders);
        Ok(Policy {
            textbook: lookahead.map(|lookahead| Method { lookahead, graph, backjumps }),
            budgets: if plan.as_ref().is_some_and(|plan| plan.has_sums()) {
                BUDGETS_FOR_SUMS
            } else {
                policy.budgets
            },
            plan,
            instruction_set,
            #[cfg(feature = "optimisation")]
            relaxed: policy.may_race.then(|| program.clone()),
            ..policy
        })
    }

    /// The policy of incremental questions. They always learn, so they propagate to a fixpoint and guess values.
    pub fn incremental(compiled: Arc<Compiled>, settings: &Settings) -> Self {
        let settings = &settings.resolved();
        let learning = Settings {
            strategy: Strategy::Learning,
            learning: None,
            propagation: None,
            branch: settings.branch.filter(|&branch| branch != Branch::Rows),
            ..settings.clone()
        };
        let orders = Orders::on_values(&compiled, &learning);
        Policy {
            follows_beliefs: follows_beliefs(&compiled, settings),
            ..Policy::for_tree(compiled, &learning, orders)
        }
    }

    pub fn restart_rule(&self, stage: Stage) -> Box<dyn RestartRule> {
        let own = self.orders.own.restart_rule().filter(|_| stage.restarts == Restarts::Linear);
        let mut rule = own.unwrap_or_else(|| stage.restarts.rule(self.first_restart));
        self.restart_growth.into_iter().for_each(|factor| rule.set_growth(factor));
        rule
    }

    /// That of a worker which always learns, and has a seed of its own.
    pub fn for_learning_worker(&self, number: u64) -> Self {
        let orders = Orders {
            seed: self.orders.seed.wrapping_add(number << 32),
            changes_mode: true,
            ..self.orders.clone()
        };
        Policy {
            orders,
            stages: vec![OWN_ORDER[1]],
            is_free: true,
            dispatches: false,
            follows_beliefs: false,
            #[cfg(feature = "optimisation")]
            relaxed: None,
            ..self.clone()
        }
    }

    /// That of the complete search on another thread, counting from 1. They differ in how they restart and branch.
    pub fn for_thread(&self, number: u64) -> Self {
        let mut policy = self.for_learning_worker(number << 8);
        policy.stages[0].restarts = [Restarts::Geometric, Restarts::Lbd, Restarts::Luby][number as usize % 3];
        (policy.orders.ignores_model, policy.orders.is_shuffled) = (number % 2 == 1, number > 1);
        policy
    }

    fn for_tree(compiled: Arc<Compiled>, settings: &Settings, orders: Orders) -> Self {
        let may_race = settings.strategy == Strategy::Auto
            && !settings.has_orders()
            && settings.propagation.is_none()
            && settings.learning != Some(false);
        let is_free =
            may_race && settings.restarts.is_none() && has_own_order(&compiled, None, settings.free_search);
        Policy {
            may_race,
            is_default: settings.strategy == Strategy::Auto && settings.leaves_all_to_engine(),
            is_free,
            dispatches: is_free && compiled.objective.is_some(),
            #[cfg(feature = "optimisation")]
            relaxed: None,
            plan: None,
            instruction_set: InstructionSet::Portable,
            stays_in_lanes: settings.strategy == Strategy::Lanes,
            textbook: None,
            stages: stages(&compiled, settings, &orders),
            first_restart: settings
                .first_restart
                .unwrap_or(if orders.changes_mode { FIRST_RESTART_IN_TURNS } else { FIRST_RESTART })
                .max(1),
            restart_growth: settings.restart_growth,
            follows_beliefs: follows_beliefs(&compiled, settings),
            budgets: if orders.counts_rows { BUDGETS_FOR_TABLES } else { BUDGETS },
            orders,
            compiled,
        }
    }
}

fn has_own_order(compiled: &Compiled, var_order: Option<VarOrder>, is_free: bool) -> bool {
    var_order.is_none() && (compiled.phases.is_empty() || is_free)
}

fn follows_beliefs(compiled: &Compiled, settings: &Settings) -> bool {
    settings.strategy == Strategy::Auto
        && settings.leaves_all_to_engine()
        && has_own_order(compiled, None, settings.free_search)
        && compiled.objective.is_none()
        && Beliefs::can_follow(compiled)
}

fn stages(compiled: &Compiled, settings: &Settings, orders: &Orders) -> Vec<Stage> {
    let both = match has_own_order(compiled, orders.var_order, orders.is_free) {
        true if orders.counts_rows && !settings.has_heuristics() => COUNTING_ROWS,
        true => OWN_ORDER,
        false => GIVEN_ORDER,
    };
    // A model's own search, with the restarts that it asks for, may still come to learn.
    let is_by_hand = settings.has_orders()
        || settings.propagation.is_some()
        || settings.restarts.is_some() && compiled.phases.is_empty();
    let learns = settings.forced_learning().or(is_by_hand.then_some(false));
    let wanted = both.into_iter().filter(|stage| learns.is_none_or(|learns| learns == stage.learns));
    wanted.map(|stage| Stage { restarts: settings.restarts.unwrap_or(stage.restarts), ..stage }).collect()
}
