//! Many instances of one program, given and answered as rows of bytes.

mod in_lanes;
mod results;

use std::borrow::Borrow;

use in_lanes::InLanes;
use results::{Instances, Record, Results};

use super::state::Solver;
use crate::lanes::{HandOver, Kernel};
use crate::limits::{Deadline, Limits, StopCause};
use crate::program::Program;
use crate::refusal::Refusal;
use crate::search::{Driver, Guides, Settings};
use crate::stats::Stats;
use crate::store::Handle;
use crate::variable::{Var, collect};

/// Solves many instances of one program with no allocation for each, and in SIMD lanes where the model allows.
///
/// An instance is a row with one byte for each *cell*: its given value, or 0 for none. Each gets the same
/// solutions and counters as it would from a [`Solver`], whatever its neighbours.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let cells = model.vars(3, 1..=3);
/// model.post(all_different(&cells));
/// let mut batch = Batch::new(&model.compile()?, &Settings::default(), &cells)?;
/// batch.solve(&[3, 0, 1, /**/ 2, 2, 0], 2, 1, &Limits::default());
/// let first_solutions: Vec<_> = batch.outcomes().map(|outcome| outcome.solution(0)).collect();
/// assert_eq!(first_solutions, [Some(&[3, 2, 1][..]), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Batch {
    driver: Driver,
    kernel: Option<Box<Kernel>>,
    cells: Vec<Var>,
    views: Vec<Handle>,
    results: Results,
}

impl Batch {
    /// A batch whose rows speak of these variables.
    ///
    /// # Errors
    /// As for [`Program::solver_with`], and if there are no cells, or a cell could be outside 1 to 255.
    pub fn new(
        program: &Program,
        settings: &Settings,
        cells: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Result<Self, Refusal> {
        Self::with_solver(program.solver_with(settings)?, collect(cells))
    }

    pub(super) fn with_solver(Solver { driver, .. }: Solver, cells: Vec<Var>) -> Result<Self, Refusal> {
        let compiled = &driver.policy.compiled;
        let views = cells.iter().map(|&cell| {
            compiled.variables.view(cell).map_err(|error| Refusal(error.at("a cell").to_string()))
        });
        let views: Vec<Handle> = views.collect::<Result<_, _>>()?;
        if views.is_empty()
            || views.iter().any(|&view| compiled.declared.min(view) < 1 || compiled.declared.max(view) > 255)
        {
            return Err(Refusal("a batch needs cells whose values are all from 1 to 255".into()));
        }
        let is_every_var =
            views.iter().all(|view| view.scale == 1 && view.offset == compiled.variables.origin(view.var))
                && views.iter().map(|view| view.var).eq(compiled.vars());
        let plan = driver.policy.plan.clone().filter(|_| is_every_var);
        let kernel = plan.map(|plan| Box::new(Kernel::new(plan, driver.policy.instruction_set)));
        Ok(Batch { driver, kernel, cells, views, results: Results::default() })
    }

    /// Searches each row of `givens` until it has `wanted` solutions, and keeps the first `kept`.
    /// The limits hold for each row.
    ///
    /// # Panics
    /// If `givens` is not a whole number of rows, or there is no room for `kept` solutions of every row.
    pub fn solve(&mut self, givens: &[u8], wanted: u64, kept: usize, limits: &Limits) {
        self.solve_avoiding(givens, &[], wanted, kept, limits);
    }

    /// As [`solve`](Self::solve), where each row also has a cell, by position, and a value that it may not take.
    /// That asks whether a puzzle has a second solution, which differs from the known one there.
    ///
    /// # Panics
    /// Also if a position is not that of a cell.
    pub fn solve_avoiding(
        &mut self,
        givens: &[u8],
        avoided: &[(usize, u8)],
        wanted: u64,
        kept: usize,
        limits: &Limits,
    ) {
        let (cells, kept) = (self.cells.len(), kept.min(usize::try_from(wanted).unwrap_or(usize::MAX)));
        assert!(
            givens.len().is_multiple_of(cells),
            "{} bytes are not a whole number of rows of {cells}",
            givens.len()
        );
        assert!(avoided.iter().all(|avoided| avoided.0 < cells), "a row has only {cells} cells");
        let (instances, count, results) =
            (Instances { givens, avoided, cells }, givens.len() / cells, &mut self.results);
        (results.stride, results.kept, results.wanted) = (cells.next_multiple_of(16), kept, wanted);
        results.records.clear();
        results.records.resize(count, Record::default());
        results.solutions.resize(results.solutions.len().max(kept.saturating_mul(count * results.stride)), 0);
        self.driver.most_decisions = limits.decisions.unwrap_or(u64::MAX);
        // A lone instance is quicker on its own, where it has all the lanes.
        let Some(kernel) = self
            .kernel
            .as_mut()
            .filter(|_| count > 1 && wanted > 0 && Deadline::start(limits).cause().is_none())
        else {
            return (0..count).for_each(|instance| self.finish(instances, instance, None, limits));
        };
        let mut host = InLanes::new(&self.driver.policy, instances, results, self.driver.most_decisions);
        kernel.run(&mut host);
        for (instance, rest) in host.unfinished {
            self.finish(instances, instance, rest, limits);
        }
    }

    /// Searches one instance on its own, from its start or from where its lane left it.
    fn finish(&mut self, instances: Instances, instance: usize, rest: Option<HandOver>, limits: &Limits) {
        let (driver, results, deadline) = (&mut self.driver, &mut self.results, Deadline::start(limits));
        let givens = self
            .views
            .iter()
            .zip(&instances.givens[instance * instances.cells..])
            .filter(|(_, given)| **given != 0);
        driver.facts.clear();
        driver.facts.extend(givens.map(|(view, &given)| view.is(given.into())));
        driver.facts.extend(
            instances.avoided.get(instance).map(|&(cell, value)| self.views[cell].is_not(value.into())),
        );
        match rest {
            Some(rest) => {
                driver.resume(results.records[instance].count, results.records[instance].stats, rest)
            }
            None => driver.start(true, (0, 1)),
        }
        let (mut solutions, mut outcome, resumed) = (Vec::new(), Ok(()), driver.found);
        for (wanted, keeps) in [(results.kept as u64, true), (results.wanted, false)] {
            driver.may_share = !keeps;
            let out = keeps.then_some(&mut solutions);
            outcome = outcome.and_then(|()| driver.search(wanted, out, &mut Guides::default(), &deadline));
        }
        for (index, solution) in (resumed..).zip(solutions) {
            let slot = results.slot(instance, index).unwrap_or_default();
            slot.iter_mut().zip(&self.cells).for_each(|(byte, &cell)| *byte = solution.value(cell) as u8);
        }
        results.records[instance] =
            Record { count: driver.found, stats: driver.stats(), stopped: outcome.err() };
    }

    /// What the latest call found, row by row.
    #[inline]
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = BatchOutcome<'_>> {
        self.results.records.iter().enumerate().map(|(instance, record)| BatchOutcome {
            batch: self,
            record,
            instance,
        })
    }
}

/// What a [`Batch`] found for one row.
#[derive(Clone, Copy)]
pub struct BatchOutcome<'a> {
    batch: &'a Batch,
    record: &'a Record,
    instance: usize,
}

impl<'a> BatchOutcome<'a> {
    /// How many solutions were found.
    #[inline]
    pub fn count(&self) -> u64 {
        self.record.count
    }

    /// Whether there are no more solutions than that.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.record.stopped.is_none() && self.record.count < self.batch.results.wanted
    }

    /// The limit that stopped the search, if one did.
    #[inline]
    pub fn stopped(&self) -> Option<StopCause> {
        self.record.stopped
    }

    /// The cells' values in solution number `index`, if it was found and kept.
    #[inline]
    pub fn solution(&self, index: usize) -> Option<&'a [u8]> {
        let Results { solutions, stride, kept, .. } = &self.batch.results;
        let is_there = index < *kept && (index as u64) < self.record.count;
        is_there.then(|| &solutions[(self.instance * kept + index) * stride..][..self.batch.cells.len()])
    }

    /// The effort of this row's search.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.record.stats
    }
}
