//! How a solver searches. No setting changes the set of solutions.

use crate::heuristics::{ValueOrder, VarOrder};
use crate::named::named;

named! {
    /// The kind of search. All kinds find the same solutions. Their order, from weaker to stronger, may change.
    #[derive(Default, PartialOrd, Ord)]
    pub enum Strategy {
        /// The cheapest that accepts the model, and then stronger ones as the effort grows.
        #[default]
        Auto = "auto",
        /// Many searches at once in SIMD lanes, for all-different groups over at most 16 values.
        Lanes = "lanes",
        /// Backtracking with propagation, for any model and heuristic.
        General = "general",
        /// The general search with clause learning, backjumping and restarts.
        Learning = "learning",
    }
}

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
        /// As [`Arc`](Self::Arc), with full domain consistency wherever a constraint offers it.
        Strong = "strong",
    }
}

named! {
    /// When the search starts again from the top. Cut-offs are counted in failures.
    pub enum Restarts {
        /// Never.
        None = "none",
        /// After 1, 1, 2, 1, 1, 2, 4… times [`Settings::first_restart`].
        Luby = "luby",
        /// After [`Settings::first_restart`], growing by a fifth each time.
        Geometric = "geometric",
    }
}

named! {
    /// What the search guesses, in a model of tables.
    pub enum Branch {
        /// The values of the variables.
        Letters = "letters",
        /// Whole rows of the tables.
        Words = "words",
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
        /// A word that crosses the last, first row, [`Propagation::Check`].
        Crossing = "crossing",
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
    /// Whether to learn clauses from the start, or never.
    pub learning: Option<bool>,
    /// What to guess in a model of tables.
    pub branch: Option<Branch>,
    /// Takes [`Model::branch_on`](crate::Model::branch_on) as a hint, to alternate with the engine's own order.
    pub free_search: bool,
}

impl From<Preset> for Settings {
    fn from(preset: Preset) -> Settings {
        let (var_order, propagation) = match preset {
            Preset::Naive => (VarOrder::Input, Propagation::Check),
            Preset::Candidates => (VarOrder::Input, Propagation::Root),
            Preset::Shuffled => (VarOrder::Random, Propagation::Check),
            Preset::Mrv => (VarOrder::Dom, Propagation::Forward),
            Preset::Crossing => (VarOrder::Neighbour, Propagation::Check),
            Preset::Auto => return Settings::default(),
        };
        Settings {
            var_order: Some(var_order),
            value_order: Some(ValueOrder::Min),
            propagation: Some(propagation),
            branch: (preset == Preset::Crossing).then_some(Branch::Words),
            ..Settings::default()
        }
    }
}
