//! One instance's work: cubes that wait for the lanes, the tree or a portfolio, and the totals so far.

use std::sync::Arc;

use super::in_lanes::{Instance, LaneWork};
use super::objective::Cost;
use super::observe::{Guides, State};
use super::policy::Policy;
use super::portfolio::Portfolio;
use super::progress::Progress;
use super::shard;
use super::tree::{Pause, Tree};
#[cfg(feature = "optimisation")]
use crate::join::{Join, Part};
use crate::lanes::{HandOver, Kernel};
use crate::limits::{Deadline, StopCause};
use crate::solution::Solution;
use crate::stats::{Stats, Strategy};
use crate::store::{Cube, Lit};

/// A part of an instance that one driver gives to another.
pub(super) enum Subproblem {
    Tree(Cube),
    Lanes(Cube),
    #[cfg(feature = "optimisation")]
    Join(Part),
}

pub(crate) struct Driver {
    pub policy: Arc<Policy>,
    /// What holds throughout this instance.
    pub facts: Vec<Lit>,
    pub found: u64,
    pub most_decisions: u64,
    /// Whether the order of solutions is free, so that idle lanes may share the work.
    pub may_share: bool,
    /// Whether other threads may join in.
    pub is_racing: bool,
    pub(super) portfolio: Option<Box<Portfolio>>,
    /// The cost of the best solution, and the least that a better one can have.
    costs: (Option<Cost>, Option<Cost>),
    tree: Option<Box<Tree>>,
    is_tree_busy: bool,
    for_tree: Vec<Cube>,
    kernel: Option<Box<Kernel>>,
    lanes: LaneWork,
    #[cfg(feature = "optimisation")]
    join: Option<Join>,
    /// The effort of the parts that are finished.
    spent: Stats,
}

impl Driver {
    pub fn new(policy: Arc<Policy>) -> Self {
        let (facts, found, may_share, tree, is_tree_busy, for_tree, kernel, lanes, spent) =
            Default::default();
        let most_decisions = u64::MAX;
        Driver {
            policy,
            facts,
            found,
            most_decisions,
            may_share,
            is_racing: false,
            portfolio: None,
            costs: (None, None),
            tree,
            is_tree_busy,
            for_tree,
            kernel,
            lanes,
            #[cfg(feature = "optimisation")]
            join: None,
            spent,
        }
    }

    /// Drops all work and totals.
    fn clear(&mut self) {
        (self.found, self.spent, self.is_tree_busy) = (0, Stats::default(), false);
        (self.is_racing, self.portfolio, self.costs) = (false, None, (None, None));
        self.for_tree.clear();
        self.lanes = LaneWork::default();
        #[cfg(feature = "optimisation")]
        self.join.take();
        self.kernel.iter_mut().for_each(|kernel| kernel.clear());
    }

    /// Starts on the whole instance, or on part `index` of `parts`.
    pub fn start(&mut self, may_use_lanes: bool, (index, parts): (usize, usize)) {
        self.clear();
        let cubes = shard::cubes(&self.policy.compiled, &self.facts, index, parts);
        if may_use_lanes && self.policy.plan.is_some() {
            self.lanes = LaneWork { cubes, is_whole: parts == 1, is_busy: true };
            self.spent.strategy = Strategy::Lanes;
        } else {
            self.for_tree = cubes;
            self.spent.strategy = Strategy::General;
        }
    }

    /// Turns a search that has just been started, and is to find all solutions, into a join if it can be one.
    #[cfg(feature = "optimisation")]
    pub fn prefer_join(&mut self, deadline: &Deadline) {
        let Policy { compiled, orders, is_default, .. } = &*self.policy;
        if *is_default
            && orders.counts_rows
            && self.most_decisions == u64::MAX
            && self.for_tree == [Cube::new()]
        {
            let mut space = crate::compile::Space::new(compiled.clone());
            space.reset();
            self.facts.iter().for_each(|&fact| space.store.assert(fact, crate::store::Cause::Fact));
            while space.propagate().is_ok_and(|is_settled| !is_settled) {
                if deadline.cause().is_some() {
                    return;
                }
            }
            self.join = space.store.check().ok().and_then(|()| Join::new(&space));
            self.for_tree.retain(|_| self.join.is_none());
        }
    }

    /// Goes on with an instance that began in a lane of a batch.
    pub fn resume(&mut self, found: u64, spent: Stats, rest: HandOver) {
        self.clear();
        (self.found, self.spent) = (found, spent);
        self.lanes.is_whole = true;
        self.lanes.take_over(&self.policy, (found, false), rest, &mut self.for_tree);
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.spent;
        if let Some(tree) = self.busy_tree() {
            stats += tree.stats();
        }
        #[cfg(feature = "optimisation")]
        self.join.iter().for_each(|join| stats += join.stats());
        self.portfolio.iter().for_each(|portfolio| stats += portfolio.stats());
        if let Some(kernel) = self.kernel.as_ref().filter(|_| self.lanes.is_busy) {
            stats += kernel.effort_under_way();
        }
        stats
    }

    /// Present if there is an objective.
    pub fn progress(&self) -> Option<Progress> {
        let ((best, least), compiled) = (self.costs, &self.policy.compiled);
        let objective = compiled.objective?;
        let least = least.unwrap_or_else(|| objective.least_cost(&compiled.declared));
        let bound = objective.value(least.min(best.unwrap_or(least)));
        Some(Progress { best: best.map(|best| objective.value(best)), bound })
    }

    pub fn absorb(&mut self, stats: Stats) {
        self.spent += stats;
    }

    pub fn state(&self) -> Option<State<'_>> {
        self.busy_tree().map(Tree::state)
    }

    fn busy_tree(&self) -> Option<&Tree> {
        self.tree.as_deref().filter(|_| self.is_tree_busy)
    }

    /// Searches until `wanted` solutions have been found in all, or there are no more. Solutions go to `out`.
    pub fn search(
        &mut self,
        wanted: u64,
        mut out: Option<&mut Vec<Solution>>,
        guides: &mut Guides,
        deadline: &Deadline,
    ) -> Result<(), StopCause> {
        while self.found < wanted && self.advance(wanted, out.as_deref_mut(), guides, deadline)? {}
        Ok(())
    }

    /// As [`search`](Self::search), but only for a moment. Returns whether any work is left.
    pub fn advance(
        &mut self,
        wanted: u64,
        out: Option<&mut Vec<Solution>>,
        guides: &mut Guides,
        deadline: &Deadline,
    ) -> Result<bool, StopCause> {
        // A solution that has been found is given, however late it is.
        if !self.portfolio.as_ref().is_some_and(|portfolio| portfolio.has_solution()) {
            deadline.cause().map_or(Ok(()), Err)?;
        }
        let before = self.progress();
        let is_work_left = self.work(wanted, out, guides)?;
        if !is_work_left {
            self.costs.1 = self.costs.0.or(self.costs.1);
        }
        if let (Some(on_progress), Some(now)) =
            (&mut guides.on_progress, self.progress().filter(|&now| Some(now) != before))
        {
            on_progress(now);
        }
        Ok(is_work_left)
    }

    fn work(
        &mut self,
        wanted: u64,
        out: Option<&mut Vec<Solution>>,
        guides: &mut Guides,
    ) -> Result<bool, StopCause> {
        #[cfg(feature = "optimisation")]
        if let Some(join) = &mut self.join {
            return Ok(join.run(wanted - self.found, out).map(|found| self.found += found).is_some());
        }
        if self.lanes.is_busy {
            self.run_lanes(wanted, out);
        } else if let Some(portfolio) = &mut self.portfolio {
            match portfolio.take_solution() {
                Ok(solution) => {
                    (self.found, self.costs.0) =
                        (self.found + 1, self.policy.compiled.objective.map(|own| own.cost_of(&solution)));
                    if let Some(out) = out {
                        out.push(solution);
                    }
                }
                Err(true) => portfolio.advance(self.most_decisions.saturating_sub(self.spent.decisions))?,
                Err(false) => return Ok(false),
            }
            self.costs.1 = portfolio.least_cost();
        } else if self.is_tree_busy {
            self.run_tree(wanted, out, guides)?;
        } else if self.for_tree.is_empty() {
            return Ok(false);
        } else if self.spent.strategy == Strategy::Lanes && self.spent.decisions >= self.most_decisions {
            return Err(StopCause::Decisions);
        } else {
            self.start_tree(guides);
        }
        Ok(true)
    }

    fn run_lanes(&mut self, wanted: u64, out: Option<&mut Vec<Solution>>) {
        let Driver { policy, facts, found, spent, for_tree, lanes: work, kernel, .. } = self;
        let plan = policy.plan.as_ref().expect("the lanes have work only if there is a plan");
        let kernel =
            kernel.get_or_insert_with(|| Box::new(Kernel::new(plan.clone(), policy.instruction_set)));
        let (most_decisions, may_share) = (self.most_decisions, self.may_share);
        Instance {
            work,
            policy,
            plan,
            facts,
            found,
            spent,
            for_tree,
            wanted,
            most_decisions,
            may_share,
            out,
        }
        .run(kernel);
    }

    fn start_tree(&mut self, guides: &Guides) {
        let wants_portfolio =
            self.is_racing || self.policy.is_free && self.policy.compiled.objective.is_some();
        if wants_portfolio && !guides.is_stepwise() && self.for_tree == [Cube::new()] {
            self.for_tree.clear();
            return self.portfolio = Some(Box::new(Portfolio::new(self.policy.clone(), &self.facts)));
        }
        let tree = self.tree.get_or_insert_with(|| Box::new(Tree::new(self.policy.clone())));
        tree.start(&self.facts, &self.for_tree.pop().unwrap_or_default());
        if self.found > 0 || guides.brancher.is_some() {
            tree.drop_beliefs();
        }
        self.is_tree_busy = true;
    }

    fn run_tree(
        &mut self,
        wanted: u64,
        mut out: Option<&mut Vec<Solution>>,
        guides: &mut Guides,
    ) -> Result<(), StopCause> {
        let Some(tree) = &mut self.tree else { return Ok(()) };
        let mut slice = tree.slice(self.most_decisions.saturating_sub(self.spent.decisions));
        while self.found < wanted {
            match tree.run(&mut slice, guides)? {
                Pause::Solved => {
                    self.found += 1;
                    self.costs.0 =
                        self.policy.compiled.objective.map(|objective| objective.least_cost(tree.store()));
                    out.iter_mut().for_each(|out| {
                        out.push(Solution::from_domains(&self.policy.compiled, tree.store()))
                    });
                }
                Pause::Exhausted => {
                    self.spent += tree.stats();
                    self.is_tree_busy = false;
                    break;
                }
                Pause::Yield | Pause::Assumed => break,
            }
        }
        self.costs.1 = tree.least_cost();
        Ok(())
    }

    /// Whether its parts would take no longer than the whole. Until it has found a solution, a tree may restart or learn.
    pub(super) fn is_divisible(&self) -> bool {
        #[cfg(feature = "optimisation")]
        if self.join.is_some() {
            return true;
        }
        // A textbook search is run for its counters, which threads would change.
        self.found > 0 && self.policy.textbook.as_ref().is_none_or(|method| method.graph.is_none())
    }

    /// Gives away some of the work that is left.
    pub(super) fn split(&mut self) -> Option<Subproblem> {
        #[cfg(feature = "optimisation")]
        if let Some(join) = &mut self.join {
            return join.split().map(Subproblem::Join);
        }
        if self.lanes.is_busy {
            return self
                .lanes
                .split(self.kernel.as_mut()?, self.policy.plan.as_ref()?)
                .map(Subproblem::Lanes);
        }
        let waiting = (self.is_tree_busy && !self.for_tree.is_empty()).then(|| self.for_tree.remove(0));
        waiting.or_else(|| self.tree.as_mut().filter(|_| self.is_tree_busy)?.split()).map(Subproblem::Tree)
    }

    pub(super) fn receive(&mut self, subproblem: Subproblem) {
        match subproblem {
            Subproblem::Tree(cube) => self.for_tree.push(cube),
            Subproblem::Lanes(cube) => {
                self.lanes.is_busy = true;
                self.lanes.cubes.push(cube);
            }
            #[cfg(feature = "optimisation")]
            Subproblem::Join(part) => Join::receive(&mut self.join, part),
        }
    }
}
