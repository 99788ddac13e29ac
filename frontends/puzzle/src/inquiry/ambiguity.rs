//! Why there are several solutions: the cells that are not forced, and the clues that would force them.

use indexmap::IndexSet;
use quandary_engine::{Literal, Solver};

use super::{Inquiry, literals};
use crate::{Diagnosis, Error, Puzzle};

impl<P: Puzzle> Inquiry<'_, P> {
    /// Explains a puzzle that has at least these two solutions.
    pub(super) fn ambiguity(&self, first: &[i64], second: &[i64]) -> Result<Diagnosis, Error> {
        let mut solver = self.solver(|_| true)?;
        let as_in_first = |position: usize| self.cells[position].is(first[position]);
        let positions = || 0..first.len();

        // A cell that is shown to be forced becomes an assumption, which makes later questions easier.
        let mut known: IndexSet<Literal> = literals(&self.clues).collect();
        let mut differs: Vec<Option<bool>> =
            positions().map(|position| known.contains(&as_in_first(position)).then_some(false)).collect();
        let settles = |solver: &mut Option<Solver>, known: &IndexSet<Literal>, kept: &[usize], effort| {
            let assumed = known.iter().copied().chain(kept.iter().copied().map(as_in_first));
            self.solutions(solver.as_mut()?, assumed, (2, effort)).map(|found| found.len() < 2)
        };
        // A rough suggestion comes first, as finding the forced cells of a large grid may take the whole budget.
        let open = positions().filter(|&position| differs[position].is_none()).collect();
        let mut suggest = self
            .shrink(open, self.efforts().take(1), |kept, effort| settles(&mut solver, &known, kept, effort));

        let note = |differs: &mut [Option<bool>], other: &[i64]| {
            positions()
                .filter(|&position| other[position] != first[position])
                .for_each(|position| differs[position] = Some(true));
        };
        note(&mut differs, second);
        // Finding a solution may take a decision for each cell.
        for effort in self.efforts().map(|effort| effort.saturating_add(first.len() as u64)) {
            for position in positions() {
                if differs[position].is_some() || self.is_stopped() {
                    continue;
                }
                let assumed = known.iter().copied().chain([!as_in_first(position)]);
                match solver
                    .as_mut()
                    .and_then(|solver| self.solutions(solver, assumed, (1, effort)))
                    .as_deref()
                {
                    Some([other, ..]) => note(&mut differs, other),
                    Some([]) => {
                        differs[position] = Some(false);
                        known.insert(as_in_first(position));
                    }
                    None => {}
                }
            }
            if !differs.contains(&None) {
                break;
            }
        }

        suggest.retain(|&position| differs[position] != Some(false));
        let suggest = self.minimise(suggest, |kept, effort| settles(&mut solver, &known, kept, effort));
        Ok(Diagnosis {
            differ: positions()
                .filter(|&position| differs[position] == Some(true))
                .map(|position| self.places[position])
                .collect(),
            suggest: suggest.into_iter().map(|position| self.clue(position, first[position])).collect(),
            is_cut_short: self.is_stopped(),
            ..Diagnosis::default()
        })
    }
}
