//! Why there are several solutions: the cells that are not forced, and the clues that would force them.

use indexmap::IndexSet;
use quandary_engine::{Literal, all_of, any_of};

use super::deletion::{Reply, within};
use super::oracle::Oracle;
use super::{Analysis, literals};
use crate::{Diagnosis, Error, Puzzle};

impl<P: Puzzle> Analysis<'_, P> {
    /// Explains a puzzle that has at least these two solutions.
    ///
    /// Every question is about the solutions other than the first. So a suggestion is a core of the first's values.
    pub(super) fn ambiguity(&self, first: &[i64], second: &[i64]) -> Result<Diagnosis, Error> {
        let as_in_first: Vec<Literal> =
            self.cells.iter().zip(first).map(|(var, &value)| var.is(value)).collect();
        let given: IndexSet<Literal> = literals(&self.givens).into_iter().collect();
        let open: IndexSet<Literal> =
            as_in_first.iter().copied().filter(|own| !given.contains(own)).collect();
        let mut model = self.model.clone();
        model.post(all_of(given.iter().copied()));
        model.post(any_of(open.iter().map(|&own| !own)));
        let mut oracle = self.oracle(&model)?;

        // A rough suggestion comes first, as finding the forced cells of a large grid may take all the effort.
        let mut suggest = Vec::from_iter(open);
        oracle.shrink(&mut suggest, std::iter::once(0), <[_]>::to_vec);

        let known =
            |(own, (a, b)): (&Literal, (&i64, &i64))| (given.contains(own) || a != b).then_some(a != b);
        let mut differs: Vec<Option<bool>> =
            as_in_first.iter().zip(first.iter().zip(second)).map(known).collect();
        self.find_backbone(&mut oracle, first, &mut differs);

        let cells = || as_in_first.iter().zip(&differs);
        let unforced = cells().filter(|(_, differs)| **differs != Some(false)).map(|(&own, _)| own).collect();
        let mut suggest = within(suggest, &unforced);
        let is_minimal = oracle.shrink(&mut suggest, self.effort.rounds(), <[_]>::to_vec);
        let mut suggest: IndexSet<Literal> = suggest.into_iter().collect();
        let positions = || 0..first.len();
        Ok(Diagnosis {
            differ: positions().filter(|&at| differs[at] == Some(true)).map(|at| self.places[at]).collect(),
            suggest: positions()
                .filter(|&at| suggest.swap_remove(&as_in_first[at]))
                .map(|at| self.clue(at, first[at]))
                .collect(),
            is_cut_short: !is_minimal || differs.contains(&None),
            ..Diagnosis::default()
        })
    }

    /// Settles for each cell whether some solution differs from the first there. One solution shows that of many.
    fn find_backbone(&self, oracle: &mut Oracle<'_>, first: &[i64], differs: &mut [Option<bool>]) {
        for decisions in self.effort.rounds() {
            for position in 0..first.len() {
                if differs[position].is_some() {
                    continue;
                }
                match oracle.ask(&[self.cells[position].is_not(first[position])], decisions) {
                    Reply::Solved(other) => (0..first.len())
                        .filter(|&at| other.value(self.cells[at]) != first[at])
                        .for_each(|at| differs[at] = Some(true)),
                    Reply::Impossible(_) => differs[position] = Some(false),
                    Reply::Open => {}
                }
            }
            if !differs.contains(&None) {
                break;
            }
        }
    }
}
