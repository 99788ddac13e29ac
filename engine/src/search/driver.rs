//! One instance's work: cubes that wait for the lanes or for the tree, and the totals so far.

use std::sync::Arc;

use super::opening::{Instance, LaneWork};
use super::tree::{Move, Tree};
use super::{Policy, shard};
use crate::lanes::{HandOver, Kernel};
use crate::observe::{Brancher, Observer, State, Step};
use crate::propagation::WORK_AT_A_TIME;
use crate::settings::Strategy;
use crate::solution::Solution;
use crate::stats::Stats;
use crate::store::{Cube, Lit};

/// The most steps of the tree between two looks at the limits.
const STEPS_AT_A_TIME: u32 = 128;

/// Why [`Driver::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// It has found all that was wanted, or it is time to look at the limits.
    Breath,
    OutOfDecisions,
    /// The observer asked to stop.
    Interrupted,
    Exhausted,
}

/// The caller's own code in the search.
#[derive(Default)]
pub(crate) struct Guides<'a> {
    pub brancher: Option<&'a mut dyn Brancher>,
    pub observer: Option<&'a mut dyn Observer>,
}

/// A cube that one driver gives to another.
pub(super) struct Gift {
    cube: Cube,
    is_for_lanes: bool,
}

pub(crate) struct Driver {
    pub policy: Arc<Policy>,
    pub assumptions: Vec<Lit>,
    pub found: u64,
    pub most_decisions: u64,
    /// Whether the order of solutions is free, so that idle lanes may share the work.
    pub may_share: bool,
    tree: Option<Box<Tree>>,
    is_tree_busy: bool,
    for_tree: Vec<Cube>,
    kernel: Option<Box<Kernel>>,
    lanes: LaneWork,
    /// The effort of the parts that are finished.
    spent: Stats,
}

impl Driver {
    pub fn new(policy: Arc<Policy>) -> Self {
        let (assumptions, for_tree, lanes, spent) = Default::default();
        let (tree, kernel, most_decisions) = (None, None, u64::MAX);
        Driver {
            policy,
            assumptions,
            found: 0,
            most_decisions,
            may_share: false,
            tree,
            is_tree_busy: false,
            for_tree,
            kernel,
            lanes,
            spent,
        }
    }

    /// Drops all work and totals.
    pub fn clear(&mut self) {
        (self.found, self.spent, self.is_tree_busy) = (0, Stats::default(), false);
        self.for_tree.clear();
        self.lanes = LaneWork::default();
        self.kernel.iter_mut().for_each(|kernel| kernel.clear());
    }

    /// Starts on the whole instance, or on part `index` of `parts`.
    pub fn start(&mut self, may_use_lanes: bool, (index, parts): (usize, usize)) {
        self.clear();
        let cubes = shard::cubes(&self.policy.compiled, &self.assumptions, index, parts);
        if may_use_lanes && self.policy.plan.is_some() {
            self.lanes = LaneWork { cubes, is_opening: parts == 1, is_busy: true };
            self.spent.strategy = Strategy::Lanes;
        } else {
            self.for_tree = cubes;
            self.spent.strategy = Strategy::General;
        }
    }

    /// Goes on with an instance whose opening was played in a batch.
    pub fn resume(&mut self, found: u64, spent: Stats, rest: HandOver) {
        self.clear();
        (self.found, self.spent) = (found, spent);
        self.lanes.is_opening = true;
        self.lanes.take_over(&self.policy, found, rest, &mut self.for_tree);
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.spent;
        if let Some(tree) = self.tree.as_ref().filter(|_| self.is_tree_busy) {
            stats += tree.stats();
        }
        if let Some(kernel) = self.kernel.as_ref().filter(|_| self.lanes.is_busy) {
            stats += kernel.effort_under_way();
        }
        stats
    }

    pub(super) fn absorb(&mut self, stats: Stats) {
        self.spent += stats;
    }

    /// Searches until `wanted` solutions have been found in all, or for a moment. Solutions go to `out`.
    pub fn advance(
        &mut self,
        wanted: u64,
        mut out: Option<&mut Vec<Solution>>,
        guides: &mut Guides,
    ) -> Pause {
        if let Some(plan) = self.policy.plan.as_ref().filter(|_| self.lanes.is_busy) {
            let instance = Instance {
                work: &mut self.lanes,
                policy: &self.policy,
                plan,
                assumptions: &self.assumptions,
                found: &mut self.found,
                spent: &mut self.spent,
                for_tree: &mut self.for_tree,
                wanted,
                most_decisions: self.most_decisions,
                may_share: self.may_share,
                out,
            };
            instance.run(
                self.kernel
                    .get_or_insert_with(|| Box::new(Kernel::new(plan.clone(), self.policy.instruction_set))),
            );
            return Pause::Breath;
        }
        if !self.is_tree_busy
            && !self.for_tree.is_empty()
            && self.spent.strategy == Strategy::Lanes
            && self.spent.decisions >= self.most_decisions
        {
            return Pause::OutOfDecisions;
        }
        let work = |driver: &Driver| driver.tree.as_ref().map_or(0, |tree| tree.work());
        let start = work(self);
        for _ in 0..STEPS_AT_A_TIME {
            let step = self.step(guides.brancher.as_deref_mut());
            if let Some(observer) = &mut guides.observer
                && let (Some(step), Some(state)) = (self.publish(step), self.state())
                && observer.observe(step, &state).is_break()
            {
                return Pause::Interrupted;
            }
            match step {
                Move::Solved => {
                    self.found += 1;
                    if let (Some(out), Some(tree)) = (&mut out, &self.tree) {
                        out.push(Solution::from_domains(&self.policy.compiled, tree.store()));
                    }
                    if self.found >= wanted {
                        break;
                    }
                }
                Move::OutOfDecisions => return Pause::OutOfDecisions,
                Move::Exhausted => return Pause::Exhausted,
                _ if work(self).abs_diff(start) >= WORK_AT_A_TIME => break,
                _ => {}
            }
        }
        Pause::Breath
    }

    /// One step of the tree, which takes up the next cube when it has finished one.
    #[inline]
    fn step(&mut self, brancher: Option<&mut (dyn Brancher + '_)>) -> Move {
        let Some(tree) = self.tree.as_mut().filter(|_| self.is_tree_busy) else {
            let Some(cube) = self.for_tree.pop() else { return Move::Exhausted };
            let tree = self.tree.get_or_insert_with(|| Box::new(Tree::new(self.policy.clone())));
            tree.start(&self.assumptions, &cube);
            if self.found > 0 {
                tree.forgo_dives();
            }
            self.is_tree_busy = true;
            return Move::Busy;
        };
        let step = tree.step(self.most_decisions.saturating_sub(self.spent.decisions), brancher);
        if step != Move::Exhausted {
            return step;
        }
        self.spent += tree.stats();
        self.is_tree_busy = false;
        Move::Busy
    }

    /// The next step that an observer would see, unless the search is over.
    pub fn visible_step(&mut self) -> Option<Step> {
        loop {
            let step = Some(self.step(None)).filter(|&step| step != Move::Exhausted)?;
            if let Some(step) = self.publish(step) {
                return Some(step);
            }
        }
    }

    fn publish(&self, step: Move) -> Option<Step> {
        let variables = &self.policy.compiled.variables;
        Some(match step {
            Move::Propagated => Step::Propagated,
            Move::Rejected(lit) => Step::Rejected(variables.literal(lit)),
            Move::Decided(lit) => Step::Decided(variables.literal(lit)),
            Move::Failed => Step::Failed,
            Move::Undone(decisions) => Step::Undone(decisions),
            Move::Restarted => Step::Restarted,
            Move::Solved => Step::Solved,
            Move::Busy | Move::OutOfDecisions | Move::Exhausted => return None,
        })
    }

    pub fn state(&self) -> Option<State<'_>> {
        self.tree.as_ref().filter(|_| self.is_tree_busy).map(|tree| tree.state())
    }

    pub(super) fn donate(&mut self) -> Option<Gift> {
        if self.lanes.is_busy {
            let cube = self.lanes.donate(self.kernel.as_mut()?, self.policy.plan.as_ref()?)?;
            return Some(Gift { cube, is_for_lanes: true });
        }
        let waiting = (self.is_tree_busy && !self.for_tree.is_empty()).then(|| self.for_tree.remove(0));
        let cube = waiting.or_else(|| self.tree.as_mut().filter(|_| self.is_tree_busy)?.donate())?;
        Some(Gift { cube, is_for_lanes: false })
    }

    pub(super) fn receive(&mut self, gift: Gift) {
        self.lanes.is_busy |= gift.is_for_lanes;
        if gift.is_for_lanes { self.lanes.cubes.push(gift.cube) } else { self.for_tree.push(gift.cube) }
    }
}
