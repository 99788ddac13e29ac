//! What a propagator promises, and what the engine asks of it.

use super::narrowing::Narrowing;
use super::reason::{Hint, Reason};
use super::scope::Scope;
use crate::store::Conflict;

/// Code that enforces a constraint by removing values. Post it like any other constraint.
///
/// The contract:
/// 1. It reaches only the variables that it declared, through their [`Handle`](crate::Handle)s.
/// 2. It removes only values that its constraint rules out, and fails on each full assignment that violates it.
/// 3. It assumes nothing about the order of calls: the engine may backjump, restart, or try it out and undo it.
///
/// [`TestKit`](crate::TestKit) checks all of this by brute force. Learning then works with no more code, and
/// [`explain`](Self::explain) often makes it many times faster.
///
/// # State
///
/// | For | Use |
/// |---|---|
/// | What holds for the rest of a branch, such as a running total | A [`Memo`](crate::Memo), which backtracking restores |
/// | What stays valid after backtracking, such as a matching or a buffer | A `Cell` or `RefCell` in the [`Handles`](Self::Handles) |
/// | Which variables have changed since the last run | [`Scope::notices`] |
///
/// ```
/// # use quandary_engine::*;
/// struct SameParity(Var, Var);
///
/// impl Propagator for SameParity {
///     type Handles = [Handle; 2];
///
///     fn attach(&self, scope: &mut Scope) -> [Handle; 2] {
///         [scope.watch(self.0, Event::Fixed), scope.watch(self.1, Event::Fixed)]
///     }
///
///     fn propagate(&self, &[a, b]: &[Handle; 2], domains: &mut Narrowing) -> Result<(), Conflict> {
///         for (one, other) in [(a, b), (b, a)] {
///             if let Some(fixed) = domains.value(one) {
///                 domains.retain(other, |value| (value ^ fixed) & 1 == 0)?;
///             }
///         }
///         Ok(())
///     }
/// }
///
/// let mut model = Model::new();
/// let (a, b) = (model.var(1..=4), model.var(1..=4));
/// model.post(SameParity(a, b));
/// assert_eq!(model.solver()?.count(), 8);
/// # Ok::<(), ModelError>(())
/// ```
pub trait Propagator: Send + Sync + 'static {
    /// What [`attach`](Self::attach) makes: handles, memos and mutable state. Each search has its own.
    type Handles: Send + 'static;

    /// Declares the variables, what wakes the propagator, its priority and its state. It is called for each search,
    /// and must declare the same each time.
    fn attach(&self, scope: &mut Scope) -> Self::Handles;

    /// Removes values that the constraint rules out. It runs at the start, and again after each change that it
    /// watches, its own included.
    ///
    /// # Errors
    /// Pass on the [`Conflict`] of any change that fails, or of [`Narrowing::fail`].
    fn propagate(&self, handles: &Self::Handles, domains: &mut Narrowing) -> Result<(), Conflict>;

    /// Says which facts led to a removal or a failure. Fewer and weaker facts give more general learned clauses.
    ///
    /// It is called only for the changes that take part in a conflict, while they are still in force. By default it
    /// blames all that was known of the variables, which is always sound.
    fn explain(&self, _handles: &Self::Handles, reason: &mut Reason) {
        reason.blame_all();
    }

    /// Says whether the constraint can no longer hold, while the condition of an
    /// [`only_if`](crate::Constraint::only_if) or [`iff`](crate::Constraint::iff) is open. It must remove no value.
    /// The hint goes to [`explain`](Self::explain), as that of a failure.
    ///
    /// By default the engine runs [`propagate`](Self::propagate) once, and undoes it. Override this where there is
    /// a cheaper test.
    fn refute(&self, handles: &Self::Handles, domains: &mut Narrowing) -> Option<Hint> {
        domains.try_out(|domains| self.propagate(handles, domains), |reason| self.explain(handles, reason))
    }

    /// Forgets any mutable state that bears on which values are removed first, or why. It is called before each
    /// search that starts afresh, so that its effort does not depend on the one before.
    fn reset(&self, _handles: &mut Self::Handles) {}

    /// What messages and printed models call the constraint. By default, the name of the type.
    fn name(&self) -> &'static str {
        let path = std::any::type_name::<Self>();
        path.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(path)
    }
}
