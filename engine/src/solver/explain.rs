//! Reads the log of causes back as deductions about a model's own variables.

use rustc_hash::FxHashSet;

use crate::bits::{is_single, ones};
use crate::compile::Space;
use crate::store::{Cause, Lit, Need, Op, locate};
use crate::variable::Literal;

/// One step of propagation: a literal, and what it follows from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// What was deduced. For a conflict it is `false`.
    pub literal: Literal,
    /// What implies it, given the premises.
    pub origin: Origin,
    /// Literals that were true before.
    pub premises: Vec<Literal>,
}

/// What a [`Deduction`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// This literal was assumed.
    Assumption(Literal),
    /// The constraint at this position of [`Model::constraints`](crate::Model::constraints).
    Constraint(usize),
    /// The variable's declared domain: it has no other values, as with a Sudoku's naked single.
    Domain,
    /// Several comparisons that go round in a circle, as `x < y` and `y < x` do. Only a conflict comes from this.
    Cycle,
}

/// A space that has logged all since the declared domains, and the assumptions that it was given.
#[derive(Clone, Copy)]
pub(super) struct Trace<'a> {
    pub space: &'a Space,
    pub assumptions: &'a [Literal],
}

impl Trace<'_> {
    /// What the change at `time` showed of the model's variables.
    pub fn deductions_at(self, time: usize) -> Vec<Deduction> {
        let (store, compiled) = (&self.space.store, &self.space.compiled);
        let change = store.log.changes[time];
        let (var, view) = (change.lit.var, store.plain(change.lit.var));
        if compiled.is_hidden(var) {
            return Vec::new();
        }
        let literals = self.literals(Need { time, lit: change.lit });
        let is_news = |literal: &Literal| !store.past(time).holds(compiled.variables.expect_lit(*literal));
        let mut deductions: Vec<Deduction> =
            literals.into_iter().filter(is_news).filter_map(|own| self.why(own)).collect();
        let [before, after] = [time, time + 1].map(|time| store.past(time));
        if before.min(view) < before.max(view) && after.min(view) == after.max(view) {
            let fixed =
                compiled.variables.var(var).is(compiled.variables.origin(var).wrapping_add(after.min(view)));
            if !deductions.iter().any(|deduction| deduction.literal == fixed) {
                deductions.extend(self.why(fixed));
            }
        }
        deductions
    }

    /// The step that made a literal true, if it is.
    pub fn why(self, literal: Literal) -> Option<Deduction> {
        let (store, lit) = (&self.space.store, self.space.compiled.variables.expect_lit(literal));
        let (mut needs, mut reason) = (Vec::new(), Vec::new());
        store.holds(lit).then(|| locate(store, lit, &mut needs))?;
        let (origin, premises) = match needs[..] {
            [Need { time, lit }] => {
                self.space.explain(time, lit, &mut reason);
                (
                    self.origin(store.log.changes[time].cause, store.log.changes[time].hint),
                    self.premises(reason),
                )
            }
            _ => (Origin::Domain, needs.into_iter().rev().flat_map(|need| self.literals(need)).collect()),
        };
        Some(Deduction { literal, origin, premises })
    }

    pub fn conflict(self) -> Option<Deduction> {
        let (failure, mut reason) = (self.space.store.failure?, Vec::new());
        self.space.explain_failure(&mut reason);
        let origin = self.origin(failure.cause, failure.hint);
        Some(Deduction { literal: false.into(), origin, premises: self.premises(reason) })
    }

    fn origin(self, cause: Cause, hint: u64) -> Origin {
        match cause {
            Cause::Decision => Origin::Assumption(self.assumptions[hint as usize]),
            Cause::Cycle => Origin::Cycle,
            _ => self
                .space
                .compiled
                .network
                .constraint_behind(cause)
                .map_or(Origin::Domain, Origin::Constraint),
        }
    }

    /// A reason as literals of the model. A hidden variable belongs to one constraint, so its changes are gone through.
    fn premises(self, mut reason: Vec<Lit>) -> Vec<Literal> {
        let (mut seen, mut needs, mut own) = (FxHashSet::default(), Vec::new(), Vec::new());
        while let Some(lit) = reason.pop() {
            locate(&self.space.store, lit, &mut needs);
            for need in needs.drain(..).filter(|&need| seen.insert(need)) {
                match self.space.compiled.is_hidden(need.lit.var) {
                    true => self.space.explain(need.time, need.lit, &mut reason),
                    false => own.push(need),
                }
            }
        }
        // What is known of a small variable is plainest in one piece, such as its last value.
        own.sort_by_key(|need| (need.lit.var, need.time));
        own.dedup_by(|later, kept| {
            let is_same = later.lit.var == kept.lit.var && later.lit.op == Op::In;
            if is_same {
                *kept =
                    Need { time: later.time, lit: Lit::within(kept.lit.var, kept.lit.data & later.lit.data) };
            }
            is_same
        });
        own.sort_by_key(|need| need.time);
        let mut seen = FxHashSet::default();
        own.into_iter().flat_map(|need| self.literals(need)).filter(|&literal| seen.insert(literal)).collect()
    }

    /// Literals that together say what a part of a change does.
    fn literals(self, Need { time, lit }: Need) -> Vec<Literal> {
        let compiled = &self.space.compiled;
        let var = compiled.variables.var(lit.var);
        let value = |internal: usize| compiled.variables.origin(lit.var) + internal as i64;
        let change = self.space.store.log.changes[time];
        if let (Op::IsNot, Cause::Rows(_)) = (lit.op, change.cause) {
            return ones(change.lit.data)
                .map(|at| var.is_not(value(change.old as usize * 64 + at)))
                .collect();
        } else if lit.op != Op::In {
            return vec![compiled.variables.literal(lit)];
        }
        let declared = compiled.declared.word(lit.var);
        let (kept, gone) = (declared & lit.data, declared & !lit.data);
        let (least, greatest) = (kept.trailing_zeros(), kept.ilog2());
        if is_single(kept) {
            return vec![var.is(value(least as usize))];
        }
        // A bound stands for the values beyond it, where they are several.
        let (below, above) = (gone & !(!0 << least), gone & !1 << greatest);
        let [below, above] = [below, above].map(|beyond| if is_single(beyond) { 0 } else { beyond });
        let bounds = [
            (below != 0).then(|| var.is_at_least(value(least as usize))),
            (above != 0).then(|| var.is_at_most(value(greatest as usize))),
        ];
        bounds
            .into_iter()
            .flatten()
            .chain(ones(gone & !below & !above).map(|at| var.is_not(value(at))))
            .collect()
    }
}
