//! A generic constraint-satisfaction engine. It knows no puzzle: it picks its fast paths from a model's structure.
//!
//! ```
//! use quandary_engine::{Model, all_different};
//!
//! let mut model = Model::new();
//! let queens = model.vars(8, 0..8);
//! model.post(all_different(&queens));
//! model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q + i)));
//! model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q - i)));
//! for solution in model.solver()?.solutions() {
//!     println!("{:?}", solution.values(&queens));
//! }
//! # Ok::<(), quandary_engine::ModelError>(())
//! ```
//!
//! A [`Model`] is plain data. It compiles to a [`Program`] that threads share, and each thread searches it with a
//! [`Solver`], or many instances at once with a [`Batch`]. [`Settings`] choose heuristics, and [`Search`] adds
//! limits, threads and shards. [`Propagator`], [`Brancher`] and [`Observer`] let your own code in.
//!
//! # Constraints
//!
//! | For | Use |
//! |---|---|
//! | Distinct values | [`all_different`], [`all_different_with`], [`distinct_sum`], [`inverse`], [`circuit`] |
//! | Sums and comparisons | [`Linear`], [`sum`], [`Var::equals`] and its kin |
//! | Arithmetic | [`minimum`], [`maximum`], [`absolute`], [`product`], [`quotient`], [`remainder`] |
//! | Logic | [`any_of`], [`all_of`], [`Constraint::only_if`], [`Constraint::iff`], [`Model::reify`], `!` |
//! | Counting | [`count`], [`cardinality`] |
//! | Lists of cases | [`table()`], [`table_row`], [`forbidden`], [`regular`], [`element`] |
//! | Order | [`lex_less`], [`lex_at_most`] |
//! | Anything else | [`predicate`], [`Propagator`] |

mod batch;
mod clauses;
mod compile;
mod constraints;
mod filter;
mod heuristics;
mod kit;
mod lanes;
mod learn;
mod limits;
mod model;
mod named;
mod observe;
mod processor;
mod propagation;
mod propagator;
mod query;
mod random;
mod refusal;
mod refutation;
mod search;
mod settings;
mod solution;
mod solver;
mod stats;
mod store;
mod textbook;

pub use batch::{Batch, BatchOutcome};
pub use compile::Program;
pub use constraints::*;
pub use heuristics::{ValueOrder, VarOrder};
pub use kit::{Consistency, Flaw, TestKit};
pub use limits::{Cancel, Limits, StopCause, Stopped};
pub use model::{
    Constraint, Domain, Linear, Literal, Mistake, Model, ModelError, Posted, Relation, Var, sum,
};
pub use observe::{Brancher, Observer, State, Step};
pub use propagator::{Handle, Memo, Narrowing, Propagator, Reason, Scope};
pub use query::{Search, Solutions};
pub use random::Random;
pub use refusal::Refusal;
pub use settings::{Branch, Preset, Propagation, Restarts, Settings, Strategy};
pub use solution::Solution;
pub use solver::Solver;
pub use stats::Stats;
pub use store::{Conflict, Event, Priority};
