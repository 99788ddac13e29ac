//! Which givens of one answer have gone, which must stay, and which are tried next.

use std::ops::Range;

use quandary_engine::StopCause;

use crate::{Error, Random};

/// How many groups a variation is given before it is thinned again.
const ADDED_GROUPS: usize = 3;

/// One answer on its way to a puzzle.
///
/// While most groups can go, a run of them is tried at once. That changes no result: if the solution is
/// unique without the whole run, it is so without each group in turn.
pub(super) struct Draft<'a> {
    pub answer: &'a [i64],
    pub fits_bytes: bool,
    /// 0 for a blank, and for a given its value, if that fits.
    pub row: Vec<u8>,
    givens: usize,
    /// The groups, in the order of their trial.
    order: Vec<usize>,
    /// The part of `order` that is on trial, whose cells are blank.
    trial: Range<usize>,
    /// The cell on trial, if it is only one. A second solution must differ there, so its value is ruled out.
    pub lone_cell: Option<usize>,
    /// How many groups to try next.
    stride: usize,
    /// How many groups have gone since one had to stay.
    streak: usize,
    pub decisions: u64,
    pub stopped: Option<StopCause>,
}

impl<'a> Draft<'a> {
    pub fn new(answer: &'a [i64], groups: usize, random: &mut Random) -> Self {
        let mut order: Vec<usize> = (0..groups).collect();
        random.shuffle(&mut order);
        Self {
            answer,
            fits_bytes: answer.iter().all(|value| (1..=255).contains(value)),
            row: answer.iter().map(|&value| byte(value)).collect(),
            givens: answer.len(),
            stride: (order.len() * 2 / 5).max(1),
            order,
            trial: 0..0,
            lone_cell: None,
            streak: 0,
            decisions: 0,
            stopped: None,
        }
    }

    /// Starts from these givens and a few more groups, which are tried last.
    pub fn near(mut self, groups: &[Vec<usize>], givens: &[usize]) -> Self {
        let is_old = |&group: &usize| groups[group].iter().any(|cell| givens.contains(cell));
        let (old, others): (Vec<usize>, Vec<usize>) = self.order.iter().copied().partition(is_old);
        let (added, blank) = others.split_at(others.len().min(ADDED_GROUPS));
        for &cell in blank.iter().flat_map(|&group| &groups[group]) {
            self.row[cell] = 0;
            self.givens -= 1;
        }
        Self { order: [&old, added].concat(), stride: 1, ..self }
    }

    pub fn givens(&self) -> impl Iterator<Item = usize> {
        (0..self.row.len()).filter(|&cell| self.row[cell] != 0)
    }

    /// The number of solutions that shows the run on trial to be needed.
    pub fn too_many(&self) -> u64 {
        if self.lone_cell.is_some() { 1 } else { 2 }
    }

    /// Blanks the next run of groups. Returns false if there is nothing left to try.
    pub fn propose(&mut self, groups: &[Vec<usize>], target: usize) -> bool {
        while let Some(&group) = self.order.get(self.trial.end).filter(|_| self.trial.len() < self.stride) {
            if self.givens >= target + groups[group].len() {
                groups[group].iter().for_each(|&cell| self.row[cell] = 0);
                self.givens -= groups[group].len();
            } else if self.trial.is_empty() {
                self.trial.start += 1;
            } else {
                break;
            }
            self.trial.end += 1;
        }
        self.lone_cell = match self.order[self.trial.clone()] {
            [group] if groups[group].len() == 1 => Some(groups[group][0]),
            _ => None,
        };
        !self.trial.is_empty() && self.stopped.is_none()
    }

    /// Lets the run on trial go if the solution is unique without it, and else puts it back.
    pub fn settle(
        &mut self,
        groups: &[Vec<usize>],
        is_unique: Result<bool, StopCause>,
        spent: u64,
        (effort, most): (Option<u64>, Option<u64>),
    ) {
        self.decisions += spent;
        // Running out of effort only keeps a group; running out of the task's decisions ends the work.
        let is_own_limit = effort.is_some_and(|effort| most.is_none_or(|most| effort < most));
        self.stopped = match is_unique {
            _ if most.is_some_and(|most| self.decisions > most) => Some(StopCause::Decisions),
            Err(StopCause::Decisions) if is_own_limit => None,
            _ => is_unique.err(),
        };
        let length = self.trial.len();
        if is_unique == Ok(true) {
            self.streak += length;
            (self.trial.start, self.stride) = (self.trial.end, (self.streak / 8).max(1));
            return;
        }
        for &cell in self.order[self.trial.clone()].iter().flat_map(|&group| &groups[group]) {
            self.row[cell] = byte(self.answer[cell]);
            self.givens += 1;
        }
        let next = self.trial.start + usize::from(length == 1);
        (self.trial, self.stride) = (next..next, (length / 3).max(1));
        self.streak = if length == 1 { 0 } else { self.streak.min(length) };
    }

    pub fn finish(self) -> Result<Vec<usize>, Error> {
        self.stopped.map_or_else(|| Ok(self.givens().collect()), |cause| Err(Error::Stopped(cause)))
    }
}

fn byte(value: i64) -> u8 {
    value.clamp(1, 255) as u8
}
