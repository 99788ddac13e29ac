//! What waiting lanes do between rounds: report solutions, guess, backtrack, end their jobs and take new ones.

use super::choose;
use super::host::{HandOver, Host, Next};
use super::lane::{Lane, MOST_LANES, Rows, all, each, richest};
use super::plan::{Chunk, Plan};
use super::vector::Simd;

/// A set of lanes has one bit for each.
pub(super) struct Service<'a, S: Simd, H> {
    pub simd: S,
    pub plan: &'a Plan,
    pub host: &'a mut H,
    pub lanes: &'a mut [Lane; MOST_LANES],
    pub rows: Rows<'a, S>,
    /// One lane's row, on its way in or out.
    pub row: &'a mut [Chunk],
    /// The lanes that must backtrack.
    pub retreating: u32,
    /// The lanes whose jobs are over, and those of them that leave work to the host.
    pub ending: u32,
    pub handing_over: u32,
}

impl<S: Simd, H: Host> Service<'_, S, H> {
    /// Reports solutions, starting with the one that had `paused` the last run. Returns the lanes that it dealt
    /// with, and the one that pauses this run.
    #[inline(always)]
    pub fn report(&mut self, solved: u32, paused: u32) -> (u32, u32) {
        let mut reported = 0;
        for at in each(paused).chain(each(solved & !paused)) {
            let lane = &mut self.lanes[at];
            if self.host.wants_rows() {
                self.rows.read(at, self.row);
            }
            match if paused == 1 << at {
                self.host.after_pause()
            } else {
                self.host.solved(self.simd, lane.job, self.row, 2_u64.saturating_pow(lane.doublings))
            } {
                Next::Continue => self.retreating |= 1 << at,
                Next::ContinueAfresh => {
                    self.retreating |= 1 << at;
                    lane.budget_start = lane.decisions;
                }
                Next::Finish => self.ending |= 1 << at,
                Next::HandOver => self.handing_over |= 1 << at,
                Next::Pause => return (reported, 1 << at),
            }
            reported |= 1 << at;
        }
        (reported, 0)
    }

    /// Gives each stalled lane's chosen variable its least value, and stacks the row with the other values.
    #[inline(always)]
    pub fn guess(&mut self, stalled: u32, keys: &[u16]) {
        let (budget, most_decisions) = self.host.budgets();
        for at in each(stalled) {
            let lane = &mut self.lanes[at];
            let start = lane.stack.len();
            lane.stack.extend(self.rows.chunks(at).map(|chunk| *chunk));
            if lane.decisions - lane.budget_start >= budget || lane.decisions >= most_decisions {
                self.handing_over |= 1 << at;
                continue;
            }
            let var = choose::variable(keys[at], self.plan, &lane.stack[start..]);
            let mask = self.rows.mask(at, var);
            let rest = *mask & mask.wrapping_sub(1);
            *mask ^= rest;
            lane.stack[start + var / 8][var % 8] = rest;
            lane.decisions += 1;
        }
    }

    /// At a fixpoint where tight groups have only variables of two values, each value has two places in each group.
    /// Giving every open variable its other value then turns a solution into another, so a guess has as many as its
    /// opposite, which need not be searched.
    #[inline(always)]
    pub fn guess_for_both(&mut self, binary: u32, keys: &[u16]) {
        for at in each(binary) {
            let mask = self.rows.mask(at, choose::named_by(keys[at]));
            *mask &= mask.wrapping_neg();
            self.lanes[at].decisions += 1;
            self.lanes[at].doublings += 1;
        }
    }

    #[inline(always)]
    pub fn backtrack(&mut self) {
        for at in each(self.retreating) {
            self.lanes[at].doublings = 0;
            let stack = &mut self.lanes[at].stack;
            let Some(start) = stack.len().checked_sub(self.plan.chunks()) else {
                self.ending |= 1 << at;
                continue;
            };
            self.rows.write(at, &stack[start..]);
            stack.truncate(start);
        }
    }

    /// Returns the lanes that are idle now.
    #[inline(always)]
    pub fn end_jobs(&mut self, stalled: u32) -> u32 {
        let most_decisions = self.host.budgets().1;
        for at in each(self.ending | self.handing_over) {
            let lane = &mut self.lanes[at];
            let is_out_of_decisions = lane.decisions >= most_decisions && stalled >> at & 1 == 1;
            let rest = (self.handing_over >> at & 1 == 1)
                .then(|| HandOver { rows: std::mem::take(&mut lane.stack), is_out_of_decisions });
            self.host.ended(lane.job, lane.effort(self.plan.chunks(), 0), rest);
        }
        self.ending | self.handing_over
    }

    /// Gives idle lanes the host's jobs, or else subtrees of busy lanes. Returns the lanes that are busy now.
    #[inline(always)]
    pub fn fill(&mut self, mut busy: u32, clock: u64) -> u32 {
        for at in each(all::<S>() & !busy) {
            let job = if let Some(job) = self.host.load(self.simd, self.row) {
                self.rows.write(at, self.row);
                job
            } else if self.host.shares()
                && let Some(victim) = richest(self.lanes, busy)
            {
                self.rows.write(at, victim.stack.drain(..self.plan.chunks()).as_slice());
                victim.job
            } else {
                break;
            };
            self.lanes[at].begin(job, clock);
            busy |= 1 << at;
        }
        busy
    }
}
