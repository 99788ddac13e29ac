//! The questions that a model of [scored](crate::Table::scored) tables has beside the usual ones.

use std::ops::ControlFlow;

use super::query::{Search, stopped};
use super::stopped::Stopped;
use crate::limits::{Deadline, StopCause};
use crate::search::{Refiller, each_supported_value};
use crate::solution::Solution;
use crate::table::PostedTable;
use crate::variable::Var;

impl Search<'_> {
    /// Calls `visit` with up to `count` solutions, until it breaks, and returns how many it saw. That is fewer only if
    /// there are no more.
    ///
    /// A small, fixed effort goes into making each good: it raises the worst score among the rows of the
    /// [scored](crate::Table::scored) tables, then the others, and avoids the rows of the earlier solutions. Settings
    /// that choose a heuristic, a brancher and an observer each turn that off.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let words = Table::new(2, [[0, 1], [1, 2], [2, 0], [1, 1]]).scored(&[60, 50, 40, 10]);
    /// let mut model = Model::new();
    /// let (letters, rows) = (model.vars(3, 0..3), model.vars(2, 0..4));
    /// model.post(table_row(&letters[..2], &words, rows[0]));
    /// model.post(table_row(&letters[1..], &words, rows[1]));
    /// let mut found = Vec::new();
    /// model.solver()?.search().good_solutions(1, |good| std::ops::ControlFlow::Continue(found.push(good)))?;
    /// assert_eq!(found[0].values(&letters), [0, 1, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit was hit before there were enough. One that is hit later only ends the effort.
    pub fn good_solutions(
        mut self,
        count: u64,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<u64, Stopped> {
        let (deadline, policy) = (self.start(false), self.driver.policy.clone());
        let has_levels =
            |table: &PostedTable| table.rows.levels.as_ref().is_some_and(|levels| levels.len() > 1);
        let is_refilled = cfg!(feature = "optimisation")
            && policy.is_default
            && !self.guides.is_stepwise()
            && policy.compiled.objective.is_none()
            && (count > 1 || policy.compiled.network.tables.iter().any(has_levels));
        let (mut seen, mut refiller) = (Vec::new(), None::<Refiller>);
        // Those of the plain search, which is the last resort. One that was polished has not been given as it was.
        let mut plain: Vec<Solution> = Vec::new();
        let mut next = |seen: &[Solution]| {
            let is_new = |solution: &Solution| seen.iter().all(|other| solution.differs_from(other));
            let mut banned = Vec::new();
            let unlike = refiller
                .as_mut()
                .filter(|_| is_refilled)
                .map(|own| own.unlike(seen, &mut banned))
                .transpose()?;
            let mut found = unlike.flatten().filter(is_new);
            while found.is_none() {
                found = plain.iter().find(|&own| is_new(own)).cloned();
                if found.is_none() && !self.find_next(&mut plain, &deadline)? {
                    return Ok(None);
                }
            }
            let mut polished = found.clone().filter(|_| is_refilled);
            if let Some(polished) = &mut polished {
                let _stopped =
                    refiller.get_or_insert_with(|| self.refiller(&deadline)).polish(polished, &banned);
            }
            Ok(polished.filter(is_new).or(found))
        };
        let result = loop {
            match (seen.len() as u64) < count {
                true => match next(&seen) {
                    Ok(Some(solution)) => seen.push(solution),
                    end => break end.map(drop),
                },
                false => break Ok(()),
            }
            if visit(seen[seen.len() - 1].clone()).is_break() {
                break Ok(());
            }
        };
        refiller.iter().for_each(|own| self.driver.absorb(own.stats));
        result.map(|()| seen.len() as u64).map_err(|cause| Stopped::new(cause, seen.len() as u64))
    }

    /// Calls `visit` with one solution for each value that `row` has in any, until it breaks. It is the row of a
    /// [`table_row`](crate::table_row), made by `model.var(0..rows)`. Better scores come first, and of equal ones those
    /// that are quicker to prove.
    ///
    /// # Errors
    /// If a limit was hit first.
    ///
    /// # Panics
    /// If the variable is no such row.
    pub fn for_each_row(
        mut self,
        row: Var,
        mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let (deadline, compiled, mut first) =
            (self.start(false), self.driver.policy.compiled.clone(), Vec::new());
        self.find_next(&mut first, &deadline).map_err(|cause| stopped(self.driver, cause))?;
        let Some(known) = first.pop() else { return Ok(()) };
        let row = compiled.variables.expect(row);
        let table = compiled.network.tables.iter().position(|table| table.row == row);
        let mut refiller = self.refiller(&deadline);
        let result = each_supported_value(&mut refiller, (table.expect("a table's row"), known), &mut visit);
        self.driver.absorb(refiller.stats);
        result.map_err(|cause| stopped(self.driver, cause))
    }

    /// Adds the next solution of the plain search, and says whether there was one.
    fn find_next(&mut self, found: &mut Vec<Solution>, deadline: &Deadline) -> Result<bool, StopCause> {
        let before = self.driver.found;
        self.driver.search(before + 1, Some(found), &mut self.guides, deadline)?;
        Ok(self.driver.found > before)
    }

    fn refiller<'d>(&self, deadline: &'d Deadline) -> Refiller<'d> {
        let decisions = self.driver.most_decisions.saturating_sub(self.driver.stats().decisions);
        Refiller::new(&self.driver.policy, &self.driver.facts, deadline, decisions)
    }
}
