//! Settings, resolved against one model.

use std::sync::Arc;

use crate::compile::{Compiled, Program};
use crate::constraints::TableUse;
use crate::heuristics::{Beliefs, Orders, ValueOrder, VarOrder};
use crate::lanes::Plan;
use crate::processor::InstructionSet;
use crate::refusal::Refusal;
use crate::settings::{Branch, Propagation, Restarts, Settings, Strategy};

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
    pub failures_before_diving: u64,
    pub diving_failures: u64,
    /// Learned clauses before the first are forgotten.
    pub clauses: usize,
    /// Decisions before threads are started.
    pub lone_decisions: u64,
}

#[derive(Clone)]
pub(crate) struct Policy {
    pub compiled: Arc<Compiled>,
    pub plan: Option<Arc<Plan>>,
    pub instruction_set: InstructionSet,
    pub stays_in_lanes: bool,
    pub seed: u64,
    pub var_order: Option<VarOrder>,
    pub value_order: Option<ValueOrder>,
    pub propagation: Propagation,
    /// `None` starts learning when the plain search has had its budget.
    pub learning: Option<bool>,
    /// Without learning, and with it.
    pub restarts: [Restarts; 2],
    pub first_restart: u64,
    pub is_free: bool,
    pub counts_rows: bool,
    /// Whether a hard search for the first solution may follow beliefs.
    pub dives: bool,
    /// The variables that are guessed first.
    pub branching: Vec<u32>,
    /// For each variable, whether solutions that differ in it are different solutions.
    pub tells_apart: Vec<bool>,
    pub budgets: Budgets,
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(reason.into()))
}

impl Policy {
    pub fn new(
        program: &Program,
        settings: &Settings,
        instruction_set: InstructionSet,
    ) -> Result<Self, Refusal> {
        let &Settings { strategy, var_order, value_order, restarts, branch, .. } = settings;
        let propagation = settings.propagation.unwrap_or(Propagation::Arc);
        let has_orders = var_order.is_some() || value_order.is_some() || branch.is_some();
        let has_heuristics = has_orders || settings.propagation.is_some() || restarts.is_some();
        let compiled = match propagation {
            Propagation::Strong => program.strong().map_err(|error| Refusal(error.to_string()))?,
            _ => program.usual().clone(),
        };
        let allows_lanes = !has_heuristics && settings.learning.is_none();
        let plan = match strategy {
            Strategy::Lanes if !allows_lanes => {
                return refuse("the lanes strategy has its own heuristics, and takes no others");
            }
            Strategy::Lanes => Some(
                program
                    .lanes()
                    .map_err(|why| Refusal(format!("the lanes strategy cannot run this model: {why}")))?,
            ),
            Strategy::Auto if allows_lanes => program.lanes().ok(),
            _ => None,
        };
        let learning = match (strategy, settings.learning) {
            (Strategy::General, Some(true)) => {
                return refuse("the general strategy does not learn; use the learning strategy");
            }
            (Strategy::Learning, Some(false)) => {
                return refuse("the learning strategy cannot run with learning off");
            }
            (Strategy::Learning, _) => Some(true),
            (Strategy::General, _) => Some(false),
            // A model's own search, with the restarts that it asks for, may still come to learn.
            (_, None)
                if has_orders
                    || settings.propagation.is_some()
                    || restarts.is_some() && compiled.phases.is_empty() =>
            {
                Some(false)
            }
            (_, learning) => learning,
        };
        if learning == Some(true) && propagation < Propagation::Arc {
            return refuse(format!(
                "learning needs arc or strong propagation: {propagation} gives it no reasons to learn from"
            ));
        } else if learning == Some(true) && branch == Some(Branch::Words) {
            return refuse("learning explains in letters, so it cannot branch on words");
        } else if propagation < Propagation::Arc
            && matches!(value_order, Some(ValueOrder::Split | ValueOrder::ReverseSplit))
        {
            return refuse(format!(
                "{propagation} propagation places one value at a time, so it cannot split a domain"
            ));
        } else if branch.is_some() && word_tables(&compiled).next().is_none() {
            return refuse("this model has no tables of words, so there is no choice of what to branch on");
        }
        let (branching, tells_apart) = branching(&compiled, branch == Some(Branch::Words));
        if branch == Some(Branch::Words)
            && !word_tables(&compiled).any(|table| branching.contains(&table.row.var))
        {
            return refuse(
                "these words carry more than their letters, such as scores, so only letters can be guessed",
            );
        }
        let counts_rows = var_order == Some(VarOrder::Support) || is_made_of_tables(&compiled);
        let is_own_order = var_order.is_none() && (compiled.phases.is_empty() || settings.free_search);
        let own_restarts = match (is_own_order, counts_rows) {
            (true, true) if !has_heuristics => [Restarts::Geometric; 2],
            (true, _) => [Restarts::None, Restarts::Luby],
            _ => [Restarts::None; 2],
        };
        let restarts = restarts.map_or(own_restarts, |restarts| [restarts; 2]);
        if settings.first_restart.is_some()
            && restarts[usize::from(learning != Some(false))] == Restarts::None
        {
            return refuse("a first restart is set, but this search does not restart");
        }
        let plain_failures = if counts_rows { 200_000 } else { 300 };
        let dives = strategy == Strategy::Auto
            && allows_lanes
            && is_own_order
            && compiled.objective.is_none()
            && Beliefs::can_follow(&compiled);
        Ok(Policy {
            compiled,
            plan,
            instruction_set,
            stays_in_lanes: strategy == Strategy::Lanes,
            seed: settings.seed,
            var_order,
            value_order,
            propagation,
            learning,
            restarts,
            first_restart: settings.first_restart.unwrap_or(100).max(1),
            is_free: settings.free_search,
            counts_rows,
            dives,
            branching,
            tells_apart,
            budgets: Budgets {
                lane_guesses: 4000,
                lane_solutions: 128,
                plain_failures,
                failures_before_diving: 10,
                diving_failures: 300,
                clauses: 2000,
                lone_decisions: 2000,
            },
        })
    }

    pub fn orders(&self) -> Orders<'_> {
        let &Policy {
            var_order,
            value_order,
            is_free,
            counts_rows,
            seed,
            ref branching,
            ref tells_apart,
            ..
        } = self;
        Orders {
            var_order,
            value_order,
            is_textbook: self.is_textbook(),
            is_free,
            counts_rows,
            seed,
            branching,
            tells_apart,
        }
    }

    pub fn is_textbook(&self) -> bool {
        self.propagation < Propagation::Arc
    }
}

/// Whether each constraint is a table or is about tables' rows, which is when counting rows is the best guide.
fn is_made_of_tables(compiled: &Compiled) -> bool {
    let network = &compiled.network;
    let in_tables = |var: u32| !network.columns(var).is_empty();
    let letters = compiled.vars().filter(|&var| compiled.distinguishes(var) && in_tables(var));
    let columns: usize = letters.clone().map(|var| network.columns(var).len()).sum();
    let mentions: usize = letters.map(|var| network.parts_of[var as usize].len()).sum();
    let has_hidden_letters =
        (compiled.is_distinguishing.len()..network.columns_of.len()).any(|var| in_tables(var as u32));
    let others = compiled.vars().filter(|&var| compiled.distinguishes(var) && !in_tables(var));
    let mut is_row = vec![false; network.parts_of.len()];
    network.tables.iter().for_each(|table| is_row[table.row.var as usize] = true);
    let has_others =
        others.into_iter().any(|var| !is_row[var as usize] && !network.parts_of[var as usize].is_empty());
    columns > 0 && columns >= mentions && !has_hidden_letters && !has_others
}

/// The tables whose rows are variables of the model. A hidden row is in no constraint's scope, so the orders and
/// the textbook levels would not see what it touches.
fn word_tables(compiled: &Compiled) -> impl Iterator<Item = &TableUse> {
    compiled.network.tables.iter().filter(|table| compiled.vars().contains(&table.row.var))
}

/// The variables to guess first, and those that tell solutions apart.
fn branching(compiled: &Compiled, on_rows: bool) -> (Vec<u32>, Vec<bool>) {
    let mut tells_apart: Vec<bool> =
        (0..compiled.declared.forms.len() as u32).map(|var| compiled.distinguishes(var)).collect();
    let mut is_covered = vec![false; tells_apart.len()];
    let mut vars = Vec::new();
    for table in word_tables(compiled).filter(|_| on_rows) {
        // A row can stand in for its letters only if they settle each other.
        let are_told_apart =
            table.letters.iter().all(|letter| letter.var == 0 || compiled.distinguishes(letter.var));
        if are_told_apart && !is_covered[table.row.var as usize] && table.has_distinct_rows() {
            vars.push(table.row.var);
            tells_apart[table.row.var as usize] = true;
            table.letters.iter().chain([&table.row]).for_each(|view| is_covered[view.var as usize] = true);
        }
    }
    vars.extend(compiled.vars().filter(|&var| compiled.distinguishes(var) && !is_covered[var as usize]));
    (vars, tells_apart)
}
