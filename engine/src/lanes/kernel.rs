//! The kernel's loop: rounds for all lanes, and then a service for those that wait.

use std::sync::Arc;

use super::ahead::Ahead;
use super::choose::{self, Scores};
use super::host::Host;
use super::lane::{Lane, MOST_LANES, Rows, all, each, richest};
use super::plan::{Chunk, MOST_VARS, Plan};
use super::round::{Cells, round};
use super::service::Service;
use super::vector::Simd;
use crate::stats::Stats;

/// An instance's run returns after this many services, for its limits to be checked.
const SERVICES_AT_A_TIME: u32 = 128;
/// The rounds between two services under eager branching.
const EAGER_ROUNDS: u32 = 2;

pub(super) struct Lanes<S: Simd> {
    simd: S,
    plan: Arc<Plan>,
    cells: Box<Cells<S>>,
    scores: Box<Scores<S>>,
    lanes: [Lane; MOST_LANES],
    /// Has the job, if that is one search which must keep its order.
    ahead: Ahead,
    row: Vec<Chunk>,
    /// Sets of lanes, one bit each: those with a job, those of them that need a service, and those that failed.
    busy: u32,
    waiting: u32,
    failed: u32,
    /// The lane whose solution paused the last run.
    paused: u32,
    /// The rounds so far.
    clock: u64,
}

impl<S: Simd> Lanes<S> {
    pub fn new(simd: S, plan: Arc<Plan>) -> Self {
        let (cells, row) = (Box::new([bytemuck::Zeroable::zeroed(); MOST_VARS]), plan.declared.clone());
        let (lanes, ahead, busy, waiting, failed, paused, clock) = Default::default();
        Lanes {
            simd,
            plan,
            cells,
            scores: Scores::new(),
            lanes,
            ahead,
            row,
            busy,
            waiting,
            failed,
            paused,
            clock,
        }
    }

    pub fn clear(&mut self) {
        (self.busy, self.waiting, self.failed, self.paused) = (0, 0, 0, 0);
        self.ahead.clear();
    }

    pub fn effort_under_way(&self) -> Stats {
        if self.ahead.is_busy() {
            return self.ahead.effort();
        }
        let mut total = Stats::default();
        for at in each(self.busy) {
            total += self.lanes[at]
                .effort(self.plan.chunks(), if self.waiting >> at & 1 == 0 { self.clock } else { 0 });
        }
        total
    }

    pub fn steal(&mut self) -> Option<Vec<Chunk>> {
        Some(richest(&mut self.lanes, self.busy)?.stack.drain(..self.plan.chunks()).collect())
    }

    pub fn run<H: Host>(&mut self, host: &mut H) -> bool {
        self.simd.enable(
            #[inline(always)]
            || {
                if !H::IS_BATCH && (self.ahead.is_busy() || self.busy == 0 && !host.shares()) {
                    return self.run_ahead(host);
                }
                let mut services = 0;
                while H::IS_BATCH || services < SERVICES_AT_A_TIME {
                    services += u32::from(!H::IS_BATCH);
                    let is_eager = self.serve(host);
                    if self.busy == 0 || self.paused != 0 {
                        break;
                    }
                    if is_eager {
                        for _ in 0..EAGER_ROUNDS {
                            self.round();
                        }
                    } else {
                        self.propagate();
                    }
                }
                self.busy == 0
            },
        )
    }

    #[inline(always)]
    fn run_ahead(&mut self, host: &mut impl Host) -> bool {
        if !self.ahead.is_busy() {
            let Some(job) = host.load(self.simd, &mut self.row) else { return true };
            self.ahead.begin(job, &self.row[..self.plan.chunks()]);
            self.serve_ahead();
        }
        for _ in 0..SERVICES_AT_A_TIME {
            if !self.ahead.read(self.simd, host, &mut self.row) {
                break;
            }
            self.propagate();
            self.serve_ahead();
        }
        if !self.ahead.is_busy() {
            self.clear();
        }
        !self.ahead.is_busy()
    }

    /// Runs rounds until most lanes wait, which makes a service worth its cost.
    #[inline(always)]
    fn propagate(&mut self) {
        while self.waiting.count_ones() * 8 < self.busy.count_ones() * 5 {
            self.round();
        }
    }

    #[inline(always)]
    fn round(&mut self) {
        let (unchanged, failed) = round(self.simd, &self.plan, &mut self.cells, &mut self.scores.vars);
        let stopped = (unchanged | failed) & self.busy & !self.waiting;
        self.clock += 1;
        self.stop(stopped);
        self.failed |= failed & stopped;
    }

    #[inline(always)]
    fn stop(&mut self, lanes: u32) {
        for at in each(lanes) {
            self.lanes[at].rounds = self.lanes[at].rounds.wrapping_add(self.clock);
        }
        self.waiting |= lanes;
    }

    /// The lanes that have failed, those that are solved, and those with all fixed or anything empty. A lane is solved
    /// only if all is fixed *and* its last round changed nothing, which is why it waited.
    #[inline(always)]
    fn survey(&self) -> (u32, u32, u32) {
        let (fixed, emptied) = choose::survey(self.simd, &self.plan, &self.cells);
        let failed = self.waiting & (self.failed | emptied);
        (failed, self.waiting & !failed & fixed, fixed | emptied)
    }

    fn serve_ahead(&mut self) {
        self.simd.enable(
            #[inline(always)]
            || {
                let ((failed, solved, _), simd, plan) = (self.survey(), self.simd, &*self.plan);
                let stalled = self.waiting & !failed & !solved;
                let keys = [if stalled == 0 {
                    simd.splat(0)
                } else {
                    choose::keys(simd, plan, &self.cells, &mut self.scores)
                }];
                let keys: &[u16] = bytemuck::cast_slice(&keys);
                let mut rows = Rows { tiles: &mut self.cells.as_chunks_mut().0[..plan.chunks()] };
                rows.transpose(simd);
                for at in each(failed) {
                    self.ahead.fail(at, self.lanes[at].rounds);
                }
                for at in each(solved) {
                    self.ahead.solve(at, self.lanes[at].rounds, &mut rows);
                }
                for at in each(stalled) {
                    self.ahead.guess(at, self.lanes[at].rounds, &mut rows, plan, keys[at]);
                }
                self.busy &= !(failed | solved);
                let filled = self.ahead.fill(all::<S>() & !self.busy, &mut rows);
                rows.transpose(simd);
                each(stalled | filled).for_each(|at| self.lanes[at].begin(0, self.clock));
                (self.busy, self.waiting, self.failed) = (self.busy | filled, 0, 0);
            },
        )
    }

    /// Returns whether it branched eagerly. Where a shared search finds more solutions than failures, any guess is a good
    /// one, so every open lane makes the cheapest without waiting for its fixpoint.
    #[inline(always)]
    fn serve<H: Host>(&mut self, host: &mut H) -> bool {
        let (failed, solved, closed) = self.survey();
        let is_eager = host.shares() && self.paused == 0 && solved.count_ones() > failed.count_ones();
        let halves = self.plan.is_tight && host.only_counts();
        let binary = if halves { choose::binary(self.simd, &self.plan, &self.cells) } else { 0 };
        if is_eager {
            self.stop(self.busy & !(self.waiting | closed | binary));
        }
        let (simd, plan, stalled) = (self.simd, &*self.plan, self.waiting & !failed & !solved);
        let keys = [if stalled == 0 {
            simd.splat(0)
        } else if is_eager {
            choose::unscored_keys(simd, plan, &self.cells)
        } else {
            choose::keys(simd, plan, &self.cells, &mut self.scores)
        }];
        each(failed).for_each(|at| self.lanes[at].failures += 1);

        let rows = Rows { tiles: &mut self.cells.as_chunks_mut().0[..plan.chunks()] };
        let (lanes, row) = (&mut self.lanes, &mut self.row[..]);
        let mut service =
            Service { simd, plan, host, lanes, rows, row, retreating: failed, ending: 0, handing_over: 0 };
        service.rows.transpose(simd);
        let (reported, paused) = service.report(solved, self.paused);
        service.guess(stalled & !binary, bytemuck::cast_slice(&keys));
        service.guess_for_both(stalled & binary, bytemuck::cast_slice(&keys));
        service.backtrack();
        let (served, busy) = (failed | stalled | reported, self.busy & !service.end_jobs(stalled));
        for at in each(served & busy) {
            service.lanes[at].rounds = service.lanes[at].rounds.wrapping_sub(self.clock);
        }
        self.busy = service.fill(busy, self.clock);
        service.rows.transpose(simd);
        (self.waiting, self.failed, self.paused) = (self.waiting & !served, 0, paused);
        is_eager
    }
}
