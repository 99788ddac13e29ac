//! How a solver searches. No setting changes the set of solutions.

use super::restarts::Restarts;
use super::textbook::Lookahead;
use crate::named::named;
use crate::orders::{ValueOrder, VarOrder};
use crate::refusal::Refusal;
use crate::stats::Strategy;

named! {
    /// How much is deduced after each decision.
    #[derive(PartialOrd, Ord)]
    pub enum Propagation {
        /// Nothing: each value is only tested against those already placed.
        Check = "check",
        /// The givens' constraints filter once, and then it is [`Check`](Self::Check).
        Root = "root",
        /// The constraints of the variable just placed filter once each.
        Forward = "forward",
        /// Each constraint's usual filtering, to a fixpoint.
        Arc = "arc",
        /// As [`Arc`](Self::Arc), with [`Consistency::Domain`](crate::Consistency::Domain) wherever a constraint offers it.
        Strong = "strong",
    }
}

impl Propagation {
    /// How a textbook backtracker looks ahead at this level, if it is below arc consistency.
    pub(super) fn lookahead(self) -> Option<Lookahead> {
        [Lookahead::None, Lookahead::AtRoot, Lookahead::ForwardChecking].get(self as usize).copied()
    }
}

named! {
    /// What the search guesses, in a model of tables.
    pub enum Branch {
        /// The values of the variables.
        Values = "values",
        /// Whole rows of the tables.
        Rows = "rows",
    }
}

named! {
    /// A named bundle of [`Settings`].
    pub enum Preset {
        /// Input order, least value, [`Propagation::Check`]: the textbook backtracker.
        Naive = "naive",
        /// Input order, least value, [`Propagation::Root`].
        Candidates = "candidates",
        /// Random variable, least value, [`Propagation::Check`].
        Shuffled = "shuffled",
        /// Smallest domain, least value, [`Propagation::Forward`].
        Mrv = "mrv",
        /// The default search.
        Auto = "auto",
    }
}

/// Choices for [`Program::solver_with`](crate::Program::solver_with). Each is obeyed or refused, never ignored.
///
/// What is `None` is left to the engine. Any heuristic turns the lane kernel off, and then the search learns and
/// restarts only if asked to.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let x = model.var(1..=9);
/// let mut settings = Settings::from(Preset::Mrv);
/// settings.value_order = Some(ValueOrder::Max);
/// assert_eq!(model.compile()?.solver_with(&settings)?.solve().unwrap().value(x), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Forces one kind of search.
    pub strategy: Strategy,
    /// The source of every random choice. In one release, one seed gives the same search on any machine.
    pub seed: u64,
    /// Which variable to branch on. It replaces the order given to [`Model::branch_on`](crate::Model::branch_on).
    pub var_order: Option<VarOrder>,
    /// Which value to try first. It too replaces the model's.
    pub value_order: Option<ValueOrder>,
    /// How much to deduce after each decision.
    pub propagation: Option<Propagation>,
    /// When to start again.
    pub restarts: Option<Restarts>,
    /// The failures before the first restart; 100 by default.
    pub first_restart: Option<u64>,
    /// The factor, above 1, by which [`Restarts::Geometric`] grows; 1.2 by default.
    pub restart_growth: Option<f64>,
    /// Whether to learn clauses from the start, or never.
    pub learning: Option<bool>,
    /// What to guess in a model of tables.
    pub branch: Option<Branch>,
    /// Takes [`Model::branch_on`](crate::Model::branch_on) as a hint, to alternate with the engine's own order.
    pub free_search: bool,
}

impl Settings {
    pub(super) fn has_orders(&self) -> bool {
        self.var_order.is_some() || self.value_order.is_some() || self.branch.is_some()
    }

    pub(super) fn has_heuristics(&self) -> bool {
        self.has_orders() || self.propagation.is_some() || self.restarts.is_some()
    }

    pub(super) fn leaves_all_to_engine(&self) -> bool {
        !self.has_heuristics() && self.learning.is_none()
    }

    /// Whether the search must learn from the start, or never.
    pub(super) fn forced_learning(&self) -> Option<bool> {
        match self.strategy {
            Strategy::Learning => Some(true),
            Strategy::General => Some(false),
            _ => self.learning.or(self.restarts_by_clauses().map(|_| true)),
        }
    }

    fn restarts_by_clauses(&self) -> Option<Restarts> {
        self.restarts.filter(|restarts| restarts.rule(1).needs_learning())
    }

    /// Refuses settings that contradict each other.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let learns = self.forced_learning() == Some(true);
        if let Some(restarts) = self.restarts_by_clauses().filter(|_| !learns) {
            return Err(Refusal(format!("{restarts} restarts go by learned clauses, so they need learning")));
        }
        if self.restart_growth.is_some_and(|factor| {
            factor.is_nan() || factor <= 1.0 || self.restarts != Some(Restarts::Geometric)
        }) {
            return Err(Refusal("a growth of restarts must be above 1, and needs geometric restarts".into()));
        }
        let splits = matches!(self.value_order, Some(ValueOrder::Split | ValueOrder::ReverseSplit));
        let why = match (
            self.strategy,
            self.learning,
            self.propagation.filter(|&level| level < Propagation::Arc),
        ) {
            (Strategy::Lanes, ..) if !self.leaves_all_to_engine() => {
                "the lanes strategy has its own heuristics, and takes no others".into()
            }
            (Strategy::General, Some(true), _) => {
                "the general strategy does not learn; use the learning strategy".into()
            }
            (Strategy::Learning, Some(false), _) => {
                "the learning strategy cannot run with learning off".into()
            }
            (.., Some(level)) if learns => {
                format!("learning needs arc or strong propagation: {level} gives it no reasons to learn from")
            }
            _ if learns && self.branch == Some(Branch::Rows) => {
                "learning explains by values, so it cannot branch on whole rows".into()
            }
            (.., Some(level)) if splits => {
                format!("{level} propagation places one value at a time, so it cannot split a domain")
            }
            _ => return Ok(()),
        };
        Err(Refusal(why))
    }
}

impl From<Preset> for Settings {
    fn from(preset: Preset) -> Settings {
        let (var_order, propagation) = match preset {
            Preset::Naive => (VarOrder::Input, Propagation::Check),
            Preset::Candidates => (VarOrder::Input, Propagation::Root),
            Preset::Shuffled => (VarOrder::Random, Propagation::Check),
            Preset::Mrv => (VarOrder::Dom, Propagation::Forward),
            Preset::Auto => return Settings::default(),
        };
        Settings {
            var_order: Some(var_order),
            value_order: Some(ValueOrder::Min),
            propagation: Some(propagation),
            ..Settings::default()
        }
    }
}
