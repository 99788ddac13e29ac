//! All that a search needs of a model.

use std::ops::Range;

use super::differences::Differences;
use super::layout::Variables;
use super::network::Network;
use crate::clauses::Clauses;
use crate::orders::{ValueOrder, VarOrder};
use crate::propagator::Blueprint;
use crate::store::{Domains, Handle, Lit, NoticeBoard, Queue};
use crate::variable::Var;

/// What a model says of the search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Goal {
    pub distinguishing: Option<Vec<Var>>,
    pub objective: Option<Objective<Var>>,
    pub phases: Vec<Phase<Var>>,
    pub warm_start: Vec<(Var, i64)>,
}

impl Goal {
    pub fn vars_mut(&mut self) -> impl Iterator<Item = &mut Var> {
        let searched = self.phases.iter_mut().flat_map(|phase| &mut phase.vars);
        let suggested = self.warm_start.iter_mut().map(|(var, _)| var);
        let objective = self.objective.iter_mut().map(|objective| &mut objective.var);
        self.distinguishing.iter_mut().flatten().chain(searched).chain(objective).chain(suggested)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective<V> {
    pub var: V,
    pub is_maximised: bool,
}

/// Variables to branch on, and how.
#[derive(Clone, Debug)]
pub(crate) struct Phase<V> {
    pub vars: Vec<V>,
    pub var_order: VarOrder,
    pub value_order: ValueOrder,
}

/// The objective as a sum to be minimised: a constant, and views with positive weights.
#[derive(Default)]
pub(crate) struct Costs {
    pub constant: i128,
    pub terms: Vec<(Handle, i128)>,
}

/// How a propagator is run.
#[derive(Clone, Copy)]
pub(crate) struct Scheduling {
    /// Whether its own changes need not wake it.
    pub is_idempotent: bool,
    /// The length of its constraint's scope, which stands for the time that a run takes.
    pub cost: u32,
}

pub(crate) struct Compiled {
    pub variables: Variables,
    pub declared: Domains,
    /// Empty, for each search to copy.
    pub queue: Queue,
    /// The lists whose changes propagators follow, likewise.
    pub notices: NoticeBoard,
    pub longest_reread: usize,
    pub propagators: Vec<Box<dyn Blueprint>>,
    /// One for each propagator.
    pub scheduling: Vec<Scheduling>,
    pub clauses: Clauses,
    pub network: Network,
    pub differences: Differences,
    /// The hidden Booleans that a search by activity may branch on, ascending.
    pub guessable: Vec<u32>,
    /// The starts of the intervals that share a machine or a resource.
    pub starts: Vec<Handle>,
    /// One for each variable of the model; hidden variables have none.
    pub is_distinguishing: Vec<bool>,
    pub objective: Option<Objective<Handle>>,
    pub phases: Vec<Phase<Handle>>,
    pub warm_start: Vec<Lit>,
    pub costs: Costs,
    /// Hidden Booleans that no constraint mentions, for a search to give a meaning by clauses. They come last.
    pub spare: Range<u32>,
    /// For each variable of the model: whether others define it, and whether only its bounds matter.
    pub is_defined: Vec<bool>,
    pub is_numeric: Vec<bool>,
}

impl Compiled {
    /// The model's own variables. The hidden ones come after them.
    pub fn vars(&self) -> Range<u32> {
        1..self.is_distinguishing.len() as u32
    }

    pub fn is_hidden(&self, var: u32) -> bool {
        var >= self.vars().end
    }

    pub fn distinguishes(&self, var: u32) -> bool {
        self.is_distinguishing.get(var as usize) == Some(&true)
    }
}
