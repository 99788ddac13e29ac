//! Weak links that come from rules about just two cells.

use indexmap::IndexSet;
use quandary_engine::{Kind, Limits, Var};

use super::{Excerpt, Structure};
use crate::candidate::Candidate;

/// The most pairs of values that are looked at for two cells, and in all.
const MOST_PAIRS: u64 = 1 << 10;
const MOST_IN_ALL: u64 = 1 << 17;

impl Structure {
    pub(super) fn find_exclusions(&mut self) {
        let (mut links, mut left) = (IndexSet::new(), MOST_IN_ALL);
        for rule in self.book.rules.iter().filter(|rule| !rule.is_implied && rule.row.is_none()) {
            let size = if rule.cells.len() == 2 { rule.constraints.len() } else { 1 };
            for constraints in rule.constraints.chunks(size) {
                let constraint = self.model.constraints()[constraints[0]].constraint();
                if let ([_], Kind::AllDifferent(_)) = (constraints, constraint.kind()) {
                    self.equal_views(constraint.vars(), &mut left, &mut links);
                } else if let [a, b] = self.cells_in(constraints)[..] {
                    let pairs = self.domains[a].size() * self.domains[b].size();
                    if pairs <= MOST_PAIRS.min(left) {
                        left -= pairs;
                        links.extend(self.refused_pairs(constraints, [a, b]).into_iter().flatten());
                    }
                }
            }
        }
        links.retain(|&[a, b]| a.cell != b.cell && (a.value != b.value || !self.sees(a.cell, b.cell)));
        for [a, b] in links {
            self.exclusions.entry(a).or_default().push(b);
            self.exclusions.entry(b).or_default().push(a);
        }
    }

    fn declared_candidates(&self, cell: usize) -> impl Iterator<Item = Candidate> {
        self.domains[cell]
            .values()
            .filter_map(move |value| Some(Candidate { cell, value: self.index_of(value)? }))
    }

    /// The pairs of candidates that no solution of these constraints has.
    fn refused_pairs(&self, constraints: &[usize], [a, b]: [usize; 2]) -> Option<Vec<[Candidate; 2]>> {
        let mut excerpt = Excerpt::new(self, constraints, &[])?;
        let (vars, mut limits) =
            ([excerpt.var(self.vars[a])?, excerpt.var(self.vars[b])?], Limits::default());
        limits.decisions = Some(8 * MOST_PAIRS);
        let solutions = excerpt.solver.search().limits(&limits).solutions();
        let pairs = solutions.map(|found| found.ok().map(|solution| vars.map(|var| solution.value(var))));
        let allowed: IndexSet<[i64; 2]> = pairs.collect::<Option<_>>()?;
        let all = self.declared_candidates(a).flat_map(|x| self.declared_candidates(b).map(move |y| [x, y]));
        Some(all.filter(|pair| !allowed.contains(&pair.map(|own| self.values[own.value]))).collect())
    }

    /// The pairs of candidates that would make two of these views equal.
    fn equal_views(&self, views: &[Var], left: &mut u64, links: &mut IndexSet<[Candidate; 2]>) {
        let mut taken = Vec::new();
        for (base, scale, offset) in views.iter().map(|view| view.parts()) {
            let candidates =
                base.and_then(|base| self.cell_of.get(&base)).map(|&cell| self.declared_candidates(cell));
            let seen =
                |own: Candidate| i128::from(self.values[own.value]) * i128::from(scale) + i128::from(offset);
            taken.extend(candidates.into_iter().flatten().map(|own| (seen(own), own)));
        }
        taken.sort_unstable();
        for equal in taken.chunk_by(|a, b| a.0 == b.0) {
            let Some(rest) = left.checked_sub((equal.len() as u64).pow(2) / 2) else { return };
            *left = rest;
            links.extend((0..equal.len()).flat_map(|b| (0..b).map(move |a| [equal[a].1, equal[b].1])));
        }
    }
}
