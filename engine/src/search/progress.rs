//! How far an optimisation has come.

/// The objective of the best solution so far, and the best that any solution can have.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (x, y) = (model.var(0..=100), model.var(0..=100));
/// model.post((x + y).at_most(100));
/// model.maximise(2 * x + y);
/// let mut gaps = Vec::new();
/// model.solver()?.search().on_progress(&mut |progress| gaps.extend(progress.gap())).best()?;
/// assert_eq!(gaps.last(), Some(&0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The objective of the best solution, once there is one.
    pub best: Option<i64>,
    /// No solution has a better objective. It equals `best` once that is proved to be optimal.
    pub bound: i64,
}

impl Progress {
    /// The distance from the best solution to the bound, as a fraction of whichever is further from zero.
    pub fn gap(self) -> Option<f64> {
        let size = |best: i64| best.unsigned_abs().max(self.bound.unsigned_abs()).max(1);
        self.best.map(|best| best.abs_diff(self.bound) as f64 / size(best) as f64)
    }
}
