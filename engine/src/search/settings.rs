//! How a solver searches. No setting changes the set of solutions.

use super::own::Own;
use super::restarts::Restarts;
use super::textbook::{IS_BUILT, Lookahead};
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
        /// Binary arcs are revised to a fixpoint by AC-3. It implies an [`Algorithm`], by default backtracking.
        Ac3 = "ac3",
        /// Each constraint's usual filtering, to a fixpoint.
        Arc = "arc",
        /// As [`Arc`](Self::Arc), with [`Consistency::Domain`](crate::Consistency::Domain) wherever a constraint offers it.
        Strong = "strong",
    }
}

impl Propagation {
    /// How a textbook backtracker looks ahead at this level, if it is below arc consistency.
    pub(super) fn lookahead(self) -> Option<Lookahead> {
        [Lookahead::None, Lookahead::AtRoot, Lookahead::ForwardChecking, Lookahead::ArcConsistency]
            .get(self as usize)
            .copied()
    }
}

named! {
    /// One of the textbook's searches, by how it leaves a dead end. Its [`Propagation`] is `Check` unless another is set.
    ///
    /// It sees `all_different` as a constraint between each two variables, and all constraints between the same two as
    /// one arc. Each placement is a decision, and each test of an arc on a pair of values is a check.
    pub enum Algorithm {
        /// To the latest placement.
        Backtracking = "backtracking",
        /// To the latest placement that has a part in it: conflict-directed backjumping.
        Backjumping = "backjumping",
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
        /// Input order, least value, [`Propagation::Check`].
        Naive = "naive",
        /// Input order, least value, [`Propagation::Root`].
        Candidates = "candidates",
        /// Random variable, least value, [`Propagation::Check`].
        Shuffled = "shuffled",
        /// Smallest domain, least value, [`Propagation::Forward`].
        Mrv = "mrv",
        /// The default search.
        Auto = "auto",
        /// Input order, least value, [`Algorithm::Backtracking`] with [`Propagation::Check`].
        Backtracking = "backtracking",
        /// The same with [`Propagation::Forward`].
        ForwardChecking = "forward-checking",
        /// The same with [`Propagation::Ac3`]: maintaining arc consistency.
        Mac = "mac",
        /// Input order, least value, [`Algorithm::Backjumping`] with [`Propagation::Check`].
        Backjumping = "backjumping",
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
    /// Makes the search one of the textbook's.
    pub algorithm: Option<Algorithm>,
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
    pub(crate) own: Own,
}

impl Settings {
    /// The same choices, with all that one of them implies spelled out.
    pub(super) fn resolved(&self) -> Settings {
        let mut settings = self.clone();
        settings.seat_own_parts();
        settings.propagation = self.propagation.or(self.algorithm.map(|_| Propagation::Check));
        settings.algorithm = self
            .algorithm
            .or((self.propagation == Some(Propagation::Ac3)).then_some(Algorithm::Backtracking));
        settings
    }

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
            _ if self.algorithm.is_some() && !IS_BUILT => "this build lacks the feature `textbook`".into(),
            (Strategy::Lanes, ..) if !self.leaves_all_to_engine() => {
                "the lanes strategy has its own heuristics, and takes no others".into()
            }
            (Strategy::General, Some(true), _) => {
                "the general strategy does not learn; use the learning strategy".into()
            }
            (Strategy::Learning, Some(false), _) => {
                "the learning strategy cannot run with learning off".into()
            }
            (.., None) if self.algorithm == Some(Algorithm::Backjumping) => {
                "backjumping goes with check, root, forward or ac3 propagation; above those, learning jumps back".into()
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
        let (var_order, propagation, algorithm) = match preset {
            Preset::Naive => (VarOrder::Input, Propagation::Check, None),
            Preset::Candidates => (VarOrder::Input, Propagation::Root, None),
            Preset::Shuffled => (VarOrder::Random, Propagation::Check, None),
            Preset::Mrv => (VarOrder::Dom, Propagation::Forward, None),
            Preset::Auto => return Settings::default(),
            Preset::Backtracking => (VarOrder::Input, Propagation::Check, Some(Algorithm::Backtracking)),
            Preset::ForwardChecking => (VarOrder::Input, Propagation::Forward, Some(Algorithm::Backtracking)),
            Preset::Mac => (VarOrder::Input, Propagation::Ac3, Some(Algorithm::Backtracking)),
            Preset::Backjumping => (VarOrder::Input, Propagation::Check, Some(Algorithm::Backjumping)),
        };
        Settings {
            var_order: Some(var_order),
            value_order: Some(ValueOrder::Min),
            propagation: Some(propagation),
            algorithm,
            ..Settings::default()
        }
    }
}
