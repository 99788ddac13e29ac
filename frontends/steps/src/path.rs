//! The way to the solution, a step at a time.

use std::sync::Arc;

use quandary_puzzle::{Board, Budget};

use crate::error::Error;
use crate::friendly::retold;
use crate::ladder::Ladder;
use crate::step::Step;

/// The steps to a solution. After an error, such as a timeout, there are no more.
pub struct Steps {
    pub(crate) ladder: Ladder,
    pub(crate) board: Arc<Board>,
    pub(crate) budget: Budget,
    pub(crate) has_failed: bool,
}

impl Steps {
    fn take_one(&mut self) -> Result<Step, Error> {
        let finding = self.ladder.next(&self.budget)?.ok_or_else(|| Error::stuck(&self.ladder))?;
        let before = self.ladder.position.clone();
        self.ladder.take(&finding);
        Ok(Step::new(retold(finding, &before, &self.budget)?, &before, &self.board))
    }
}

impl Iterator for Steps {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = (!self.has_failed && !self.ladder.position.is_solved()).then(|| self.take_one())?;
        self.has_failed = step.is_err();
        Some(step)
    }
}
