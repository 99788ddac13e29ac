//! The search as others see it: its steps, its state, and the traits that watch or steer it.

use std::ops::ControlFlow;

use super::account::Account;
use super::path::Level;
use super::progress::Progress;
use super::textbook::Textbook;
use crate::compile::Variables;
use crate::store::Domains;
use crate::variable::{Literal, Var};

/// One thing that the search did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Propagation ended without a conflict. The state shows what it deduced.
    Propagated,
    /// A value was tested against those placed, and found illegal.
    Rejected(Literal),
    /// A guess was made, and has yet to be propagated.
    Decided(Literal),
    /// A dead end was met.
    Failed,
    /// This many of the latest guesses were taken back.
    Undone(usize),
    /// The search started again. [`State::depth`] says how many guesses it kept.
    Restarted,
    /// Every variable is fixed.
    Solved,
}

/// The values that the variables have left, at some point of a search.
///
/// Each method that takes a variable panics if it belongs to another model.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub(crate) domains: &'a Domains,
    pub(crate) variables: &'a Variables,
    pub(crate) path: &'a [Level],
    pub(crate) textbook: Option<&'a Textbook>,
}

impl<'a> State<'a> {
    /// The variable's value, once it is settled. Below [`Propagation::Arc`](crate::Propagation::Arc) that is when
    /// it has been placed, and otherwise when one value is left.
    pub fn value(&self, var: Var) -> Option<i64> {
        let view = self.variables.expect(var);
        match self.textbook {
            Some(textbook) => textbook.scratch.store.value(view).filter(|_| !textbook.is_unplaced(view.var)),
            None => self.domains.value(view),
        }
    }

    /// The least value left.
    pub fn min(&self, var: Var) -> i64 {
        self.domains.min(self.variables.expect(var))
    }

    /// The greatest value left.
    pub fn max(&self, var: Var) -> i64 {
        self.domains.max(self.variables.expect(var))
    }

    /// How many values are left.
    pub fn size(&self, var: Var) -> u64 {
        self.domains.size(self.variables.expect(var))
    }

    /// Whether `value` is left.
    pub fn contains(&self, var: Var, value: i64) -> bool {
        self.domains.contains(self.variables.expect(var), value)
    }

    /// The values left, ascending.
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> + use<'a> {
        self.domains.values(self.variables.expect(var))
    }

    /// Where a variable stands among the model's, counting from 0 in the order of their making.
    pub fn position(&self, var: Var) -> usize {
        (self.variables.expect(var).var as usize).saturating_sub(1)
    }

    /// How many guesses are in force.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// The guesses in force, oldest first.
    pub fn decisions(&self) -> impl Iterator<Item = Literal> + use<'a> {
        let variables = self.variables;
        self.path.iter().map(move |level| variables.literal(level.decision))
    }
}

/// Sees each step of a search. A search with no observer pays nothing for this, and one with an observer does not
/// use the lane kernel or threads.
///
/// ```
/// # use quandary_engine::*;
/// # use std::ops::ControlFlow;
/// let mut model = Model::new();
/// model.bools(3);
/// let mut deepest = 0;
/// let mut observer = |_: Step, state: &State| {
///     deepest = deepest.max(state.depth());
///     ControlFlow::Continue(())
/// };
/// model.solver()?.search().observer(&mut observer).count()?;
/// assert_eq!(deepest, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Observer {
    /// Called after each step. Breaking cancels the search.
    fn observe(&mut self, step: Step, state: &State) -> ControlFlow<()>;
}

impl<F: FnMut(Step, &State) -> ControlFlow<()>> Observer for F {
    fn observe(&mut self, step: Step, state: &State) -> ControlFlow<()> {
        self(step, state)
    }
}

/// A heuristic of your own. Whatever it decides, the search finds each solution once.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let digits = model.vars(2, 1..=9);
/// let mut greatest_first = |state: &State| {
///     let open = digits.iter().find(|&&digit| state.value(digit).is_none())?;
///     Some(open.is(state.max(*open)))
/// };
/// let first = model.solver()?.search().brancher(&mut greatest_first).solve()?;
/// assert_eq!(first.unwrap().values(&digits), [9, 9]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Brancher {
    /// The next guess; its opposite is searched after it. With `None`, or a literal that is already true or false,
    /// the solver's own heuristic makes this guess.
    fn decide(&mut self, state: &State) -> Option<Literal>;
}

impl<F: FnMut(&State) -> Option<Literal>> Brancher for F {
    fn decide(&mut self, state: &State) -> Option<Literal> {
        self(state)
    }
}

/// The caller's own code in a search.
#[derive(Default)]
pub(crate) struct Guides<'a> {
    pub brancher: Option<&'a mut dyn Brancher>,
    pub observer: Option<&'a mut dyn Observer>,
    pub account: Option<&'a mut Account>,
    pub on_progress: Option<&'a mut dyn FnMut(Progress)>,
}

impl Guides<'_> {
    /// Whether the caller has a part in each step, which only a single tree can give.
    pub fn is_stepwise(&self) -> bool {
        self.brancher.is_some() || self.observer.is_some()
    }
}
