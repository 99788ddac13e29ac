//! One instance in the lane kernel.
//!
//! It starts with the order and counters that it would have in one lane of a batch. Once it has found many solutions
//! the lanes may share it in any order, and if it spends its budget of guesses it goes to the tree.

use super::policy::Policy;
use crate::lanes::{Chunk, HandOver, Host, Kernel, Next, Plan, Simd};
use crate::solution::Solution;
use crate::stats::Stats;
use crate::store::{Cube, Lit};

#[derive(Default)]
pub(super) struct LaneWork {
    /// The last is taken first.
    pub cubes: Vec<Cube>,
    /// Whether the instance is still the one job that it began as.
    pub is_whole: bool,
    pub is_busy: bool,
}

impl LaneWork {
    /// Takes what is left of a lane's search. Unless the lanes `share` the instance, the cubes that wait here follow it
    /// to the tree, where they keep their order and outlast a limit.
    pub fn take_over(
        &mut self,
        policy: &Policy,
        (found, share): (u64, bool),
        rest: HandOver,
        for_tree: &mut Vec<Cube>,
    ) {
        let Some(plan) = &policy.plan else { return };
        let cubes = rest.frames(plan).map(|frame| plan.cube(frame));
        let (was_whole, may_go_on) = (std::mem::take(&mut self.is_whole), !rest.is_out_of_decisions);
        if may_go_on && (policy.stays_in_lanes || was_whole && found >= policy.budgets.lane_solutions) {
            self.cubes.extend(cubes);
            self.is_busy = true;
        } else if may_go_on && was_whole && found == 0 {
            // Learning does better on the whole than on its pieces.
            for_tree.push(Cube::new());
        } else {
            if !share {
                for_tree.append(&mut self.cubes);
            }
            for_tree.extend(cubes);
        }
    }

    pub fn split(&mut self, kernel: &mut Kernel, plan: &Plan) -> Option<Cube> {
        match self.cubes.len() {
            _ if self.is_whole => None,
            0 => kernel.steal().map(|frame| plan.cube(&frame)),
            _ => Some(self.cubes.remove(0)),
        }
    }
}

/// A driver's instance, lent to the kernel for one run.
pub(super) struct Instance<'a> {
    pub work: &'a mut LaneWork,
    pub policy: &'a Policy,
    pub plan: &'a Plan,
    pub facts: &'a [Lit],
    pub found: &'a mut u64,
    pub spent: &'a mut Stats,
    pub for_tree: &'a mut Vec<Cube>,
    pub wanted: u64,
    pub most_decisions: u64,
    pub may_share: bool,
    pub out: Option<&'a mut Vec<Solution>>,
}

impl Instance<'_> {
    /// Runs the kernel for a moment.
    pub fn run(mut self, kernel: &mut Kernel) {
        let is_idle = kernel.run(&mut self);
        self.work.is_busy = !is_idle || !self.work.cubes.is_empty();
    }
}

impl Host for Instance<'_> {
    const IS_BATCH: bool = false;

    fn shares(&self) -> bool {
        self.may_share && !self.work.is_whole && self.most_decisions == u64::MAX
    }

    fn only_counts(&self) -> bool {
        self.shares() && self.out.is_none()
    }

    fn budgets(&self) -> (u64, u64) {
        (self.policy.budgets.lane_guesses, self.most_decisions.saturating_sub(self.spent.decisions))
    }

    fn load(&mut self, _: impl Simd, row: &mut [Chunk]) -> Option<usize> {
        let cube = self.work.cubes.pop()?;
        self.plan.fill(self.facts.iter().chain(&cube), row);
        Some(0)
    }

    fn wants_rows(&self) -> bool {
        self.out.is_some()
    }

    #[inline(always)]
    fn solved(&mut self, _: impl Simd, _: usize, row: &[Chunk], count: u64) -> Next {
        *self.found = self.found.saturating_add(count).min(self.wanted);
        if let Some(out) = &mut self.out {
            out.push(Solution::new(&self.policy.compiled, self.plan.internal_values(row)));
        }
        if *self.found >= self.wanted { Next::Pause } else { self.after_pause() }
    }

    fn after_pause(&self) -> Next {
        match self.work.is_whole {
            true if *self.found >= self.policy.budgets.lane_solutions => Next::HandOver,
            true => Next::Continue,
            false => Next::ContinueAfresh,
        }
    }

    fn ended(&mut self, _: usize, effort: Stats, rest: Option<HandOver>) {
        *self.spent += effort;
        if let Some(rest) = rest {
            let progress = (*self.found, self.shares());
            self.work.take_over(self.policy, progress, rest, self.for_tree);
        }
    }
}
