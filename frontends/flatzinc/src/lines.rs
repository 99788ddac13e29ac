//! Which line of the file each of the model's constraints comes from.

use quandary_engine::{Model, ModelError};

use crate::error::Error;

/// One for each constraint that was ever posted, in their order.
#[derive(Default)]
pub(crate) struct Lines(Vec<usize>);

impl Lines {
    /// Notes that the model has had `before` constraints, and has the rest from this line.
    pub fn note(&mut self, line: usize, before: usize, model: &Model) {
        self.0.extend(std::iter::repeat_n(line, model.constraints().len() - before));
    }

    pub fn place(&self, error: &ModelError) -> Error {
        match error.constraint().and_then(|number| self.0.get(number)) {
            Some(&line) => Error::at(line, error.advice()),
            None => Error::Refused(error.to_string()),
        }
    }
}
