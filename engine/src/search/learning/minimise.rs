//! Recursive clause minimisation, which also knows that `x ≥ 5` implies `x ≥ 3` and `x ≠ 2`.

use rustc_hash::FxHashMap;

use super::analysis::{Analysis, both};
use crate::compile::Space;
use crate::store::{Cause, Lit, Need, Op, locate};

/// How far minimisation follows reasons.
const DEEPEST: u32 = 12;

/// The bounds that some literals put on large variables.
#[derive(Default)]
pub(super) struct Bounds(FxHashMap<u32, (i64, i64)>);

impl Bounds {
    fn tighten(&mut self, lit: Lit) {
        if matches!(lit.op, Op::In | Op::IsNot) {
            return;
        }
        let (min, max) = self.0.entry(lit.var).or_insert((i64::MIN, i64::MAX));
        *min = if lit.op == Op::AtMost { *min } else { lit.value().max(*min) };
        *max = if lit.op == Op::AtLeast { *max } else { lit.value().min(*max) };
    }

    #[inline]
    fn imply(&self, lit: Lit) -> bool {
        lit.op != Op::In
            && self.0.get(&lit.var).is_some_and(|&(min, max)| match lit.op {
                Op::IsNot => !(min..=max).contains(&lit.value()),
                _ => lit.accepts(min) && lit.accepts(max),
            })
    }

    fn start_from(&mut self, lit: Lit) {
        self.0.clear();
        self.tighten(lit);
    }
}

/// Such a change's literal holds a word of rows, and is no comparison.
fn is_dropped_rows(space: &Space, time: usize) -> bool {
    matches!(space.store.log.changes[time].cause, Cause::Rows(_))
}

impl Analysis {
    /// Drops each change that follows from others in the clause, or from its `unique` implication point.
    pub(super) fn minimise(&mut self, space: &mut Space, unique: Lit) {
        let changes = &space.store.log.changes;
        self.levels = self.kept.iter().fold(0, |levels, need| levels | 1 << (changes[need.time].level % 64));
        let mut kept = std::mem::take(&mut self.kept);
        // Only the implication point is sure to stay while reasons are followed.
        self.bounds.start_from(unique);
        kept.retain(|&need| !self.bounds.imply(need.lit) && !self.follows(space, need, 0));
        // Going backwards in time, a bound makes the weaker ones before it needless.
        kept.retain(|need| {
            let stays = !self.bounds.imply(need.lit);
            self.bounds.tighten(need.lit);
            stays
        });
        self.kept = kept;
    }

    fn follows(&mut self, space: &mut Space, need: Need, depth: u32) -> bool {
        let change = space.store.log.changes[need.time];
        let is_hopeless = change.cause == Cause::Decision || self.levels >> (change.level % 64) & 1 == 0;
        if change.cause != Cause::Fact
            && (is_hopeless || depth > DEEPEST || self.notes[need.time].is_irreducible)
        {
            return false;
        }
        let start = self.needs.len();
        space.clauses.note_use(change.cause);
        space.explain(need.time, need.lit, &mut self.reason);
        self.reason.drain(..).for_each(|lit| locate(&space.store, lit, &mut self.needs));
        let follows = (start..self.needs.len()).all(|at| {
            let Need { time, lit } = self.needs[at];
            let (covered, whole) = (self.notes[time].covered, space.store.log.changes[time].lit);
            let wanted = both(covered, lit, whole);
            if wanted == covered || self.bounds.imply(lit) && !is_dropped_rows(space, time) {
                return true;
            }
            let lit = if covered.var == lit.var && lit.op == Op::In {
                Lit::within(lit.var, lit.data | !covered.data)
            } else {
                wanted
            };
            let follows = self.follows(space, Need { time, lit }, depth + 1);
            self.touched.push(time);
            match follows {
                true => self.notes[time].covered = wanted,
                false => self.notes[time].is_irreducible = true,
            }
            follows
        });
        self.needs.truncate(start);
        follows
    }
}
