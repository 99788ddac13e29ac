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
//! A [`Model`] is plain data, which can be printed and [presolved](Model::presolved). It compiles to a [`Program`]
//! that threads share, and each thread searches it with a [`Solver`], or many instances at once with a [`Batch`].
//! [`Settings`] choose heuristics, and [`Search`] adds limits, threads and shards.
//! [`MinConflicts`] is a local search. A solver also gives [`Core`]s and [`Deduction`]s. [`Propagator`], [`Brancher`] and [`Observer`] let your own code in.
//!
//! # Constraints
//!
//! | For | Use |
//! |---|---|
//! | Distinct values | [`all_different`], [`all_different_with`], [`all_different_except`], [`all_unlike`], [`distinct_sum`], [`inverse`] |
//! | Scheduling and packing | [`disjunctive`], [`cumulative`], [`diffn`], [`bin_packing`] |
//! | Routes and graphs | [`circuit`], [`subcircuit`], [`connected`], [`tree`], [`path`] |
//! | Sums and comparisons | [`Linear`], [`sum`], [`Var::equals`] and its kin |
//! | Arithmetic | [`minimum`], [`maximum`], [`absolute`], [`product`], [`quotient`], [`remainder`] |
//! | Logic | [`any_of`], [`all_of`], [`odd`], [`Constraint::only_if`], [`Constraint::iff`], [`Model::reify`], `!` |
//! | Counting | [`count`], [`cardinality`], [`nvalue`] |
//! | Lists of cases | [`member`], [`table()`], [`table_row`], [`forbidden`], [`regular`], [`mdd`], [`element`] |
//! | Order | [`lex_less`], [`lex_at_most`], [`value_precede_chain`] |
//! | Anything else | [`predicate`], [`Propagator`] |

// Each group of modules uses only those above it.

#[cfg(feature = "optimisation")]
mod backoff;
mod bits;
mod consistency;
mod limits;
mod random;
mod refusal;
mod threads;

mod named;
mod processor;

mod orders;
mod stats;

mod variable;

mod store;

mod clauses;
mod propagator;
mod table;

mod compile;

mod constraints;
mod solution;

mod model;

#[cfg(feature = "optimisation")]
mod join;
mod lanes;
mod presolve;

mod program;

mod search;

mod solver;

mod min_conflicts;

mod kit;

pub use compile::{Families, Likeness, Occurrences};
pub use consistency::{Consistency, Consistency as Strength};
pub use constraints::*;
pub use kit::{Flaw, TestKit};
pub use limits::{Cancel, Limits, StopCause};
pub use min_conflicts::MinConflicts;
pub use model::{Model, Posted};
pub use orders::{ValueOrder, VarOrder};
pub use program::Program;
pub use propagator::{Hint, Memo, Narrowing, Propagator, Reason, Scope};
pub use random::Random;
pub use refusal::Refusal;
pub use search::{
    Account, Algorithm, Branch, Brancher, Culprit, Observer, Preset, Progress, Propagation, Restarts,
    Settings, State, Step,
};
pub use solution::Solution;
pub use solver::{
    Answer, Batch, BatchOutcome, Clash, Core, Deduced, Deduction, IntoSolutions, Origin, Search, Solutions,
    Solver, Stopped,
};
pub use stats::{Stats, Strategy};
pub use store::{Conflict, Domains, Event, Handle, Lit, Mask, Notices, Past, Priority};
pub use table::{Automaton, Table};
pub use threads::Workers;
pub use variable::{Domain, Linear, Literal, Mistake, ModelError, Relation, Var, sum};
