//! The model's clauses and the learned ones, propagated by two watched literals each.

mod watches;

use self::watches::{ON_ANY, ON_FIXED, ON_MAX, ON_MIN, Watch, Watches};
use crate::store::{Cause, Changed, Conflict, Domains, Lit, Narrowed, Op, Store, is_single, ones};

/// Clauses over at most this many levels are kept for as long as there is room.
const GLUE: u32 = 2;

#[derive(Clone, Default)]
struct Clause {
    /// The first two are watched. Only the first is ever implied. A free entry has none.
    lits: Box<[Lit]>,
    distinct_levels: u32,
    /// Where among the unwatched literals the last search for one to watch ended.
    resume: u32,
    /// How many clauses had been learned when this one last took part in a conflict.
    last_used: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Clauses {
    clauses: Vec<Clause>,
    /// The clauses before this position are the model's.
    first_learned: usize,
    /// The model's clauses that have one literal.
    units: Vec<u32>,
    watches: Watches,
    free: Vec<u32>,
    learned: u64,
    is_dirty: bool,
}

impl Clauses {
    pub fn new(clauses: Vec<Box<[Lit]>>, declared: &Domains) -> Self {
        let mut all = Clauses { first_learned: clauses.len(), ..Clauses::default() };
        for (id, lits) in (0..).zip(clauses) {
            if let [first, second, ..] = lits[..] {
                all.prepare(declared);
                all.watches.add(first, declared.word(first.var), id, second);
                all.watches.add(second, declared.word(second.var), id, first);
            } else {
                all.units.push(id);
            }
            all.clauses.push(Clause { lits, ..Clause::default() });
        }
        all
    }

    /// Makes room for watches.
    pub fn prepare(&mut self, declared: &Domains) {
        if !self.has_watches() {
            self.watches = Watches::new(declared);
        }
    }

    /// Returns to the state of `pristine`, whose order of watches is part of what makes a search repeat.
    pub fn reset(&mut self, pristine: &Clauses) {
        if self.is_dirty {
            self.clone_from(pristine);
        }
    }

    pub fn has_watches(&self) -> bool {
        !self.watches.lists.is_empty()
    }

    pub fn learned_count(&self) -> usize {
        self.clauses.len() - self.first_learned - self.free.len()
    }

    pub fn assert_units(&self, store: &mut Store) {
        self.units
            .iter()
            .for_each(|&unit| store.assert(self.clauses[unit as usize].lits[0], Cause::Clause(unit)));
    }

    /// Keeps a learned clause whose literals are all false but the first, and implies that one.
    pub fn learn(&mut self, lits: &[Lit], distinct_levels: u32, store: &mut Store) {
        if let [unit] = *lits {
            return store.assert(unit, Cause::Fact);
        }
        self.learned += 1;
        let id = self.free.pop().unwrap_or_else(|| {
            self.clauses.push(Clause::default());
            self.clauses.len() as u32 - 1
        });
        self.clauses[id as usize] =
            Clause { lits: lits.into(), distinct_levels, resume: 0, last_used: self.learned };
        // The false literal relies on the value that it lost last, which is the first to come back.
        let (first, second) = (lits[0], lits[1]);
        let last_held =
            store.log.history(second.var).map(|(_, change)| change.old).find(|old| old & second.data != 0);
        self.watches.add(first, store.word(first.var), id, second);
        self.watches.add(second, last_held.unwrap_or_default(), id, first);
        self.is_dirty = true;
        store.changed.is_kept = true;
        store.assert(lits[0], Cause::Clause(id));
    }

    pub fn explain(&mut self, clause: u32, reason: &mut Vec<Lit>) {
        let clause = &mut self.clauses[clause as usize];
        clause.last_used = self.learned;
        reason.extend(clause.lits[1..].iter().map(|&lit| !lit));
    }

    /// Applies one clause without its watches, and says whether that changed a domain.
    pub fn enforce(&self, clause: u32, store: &mut Store) -> Result<bool, Conflict> {
        let mut open = self.clauses[clause as usize].lits.iter().filter(|&&lit| !store.fails(lit));
        let (first, second) = (open.next().copied().unwrap_or(Lit::FALSE), open.next());
        let is_unit = second.is_none() && !store.holds(first);
        store.cause = Cause::Clause(clause);
        if is_unit { store.imply(first, 0).map(|()| true) } else { Ok(false) }
    }

    /// Visits the clauses whose watched literal may have been falsified by this news of `var`.
    #[inline]
    pub fn propagate(&mut self, var: u32, news: u64, store: &mut Store) -> Narrowed {
        let (start, view) = (self.watches.start(var).0, store.plain(var));
        if view.is_small() {
            let word = store.word(var);
            ones(news).try_for_each(|value| self.visit(var, start + 2 * value, store))?;
            return if is_single(word) {
                self.visit(var, start + 2 * word.trailing_zeros() as usize + 1, store)
            } else {
                Ok(())
            };
        }
        let fixing = if store.is_fixed(view) { Changed::ANY } else { 0 };
        let lists =
            [(ON_MIN, Changed::MIN), (ON_MAX, Changed::MAX), (ON_ANY, Changed::ANY), (ON_FIXED, fixing)];
        lists
            .into_iter()
            .filter(|&(_, kind)| news & kind != 0)
            .try_for_each(|(list, _)| self.visit(var, start + list, store))
    }

    #[inline]
    fn visit(&mut self, var: u32, list: usize, store: &mut Store) -> Narrowed {
        if self.watches.lists[list].is_empty() { Ok(()) } else { self.visit_each(var, list, store) }
    }

    fn visit_each(&mut self, var: u32, list: usize, store: &mut Store) -> Narrowed {
        self.is_dirty = true;
        let mut at = 0;
        while let Some(&Watch { data, op, clause: id, blocker }) = self.watches.lists[list].get(at) {
            let watched = Lit { var, op, data };
            if op != Op::In && !store.fails(watched) || store.holds(blocker) {
                at += 1;
                continue;
            } else if op == Op::In && !store.fails(watched) {
                self.watches.lists[list].swap_remove(at);
                self.watches.add(watched, store.word(var), id, blocker);
                continue;
            }
            let Clause { lits, resume, .. } = &mut self.clauses[id as usize];
            let Some(([first, second], rest)) = lits.split_first_chunk_mut() else {
                unreachable!("a watched clause has two literals")
            };
            if *first == watched {
                std::mem::swap(first, second);
            }
            if !store.holds(*first) {
                let (before, after) = rest.split_at(*resume as usize);
                let is_open = |&lit: &Lit| !store.fails(lit);
                if let Some(found) = after
                    .iter()
                    .position(is_open)
                    .map(|at| at + before.len())
                    .or_else(|| before.iter().position(is_open))
                {
                    *resume = found as u32;
                    std::mem::swap(second, &mut rest[found]);
                    self.watches.lists[list].swap_remove(at);
                    self.watches.add(*second, store.word(second.var), id, *first);
                    continue;
                }
                store.cause = Cause::Clause(id);
                store.imply(*first, 0)?;
            }
            self.watches.lists[list][at].blocker = *first;
            at += 1;
        }
        Ok(())
    }

    /// Forgets the less useful half of the learned clauses, sparing those that are reasons now.
    pub fn reduce(&mut self, store: &Store) {
        let mut is_reason = bitvec::bitvec![0; self.clauses.len()];
        for change in &store.log.changes {
            if let Cause::Clause(clause) = change.cause {
                is_reason.set(clause as usize, true);
            }
        }
        let recent = self.learned.saturating_sub(self.learned_count() as u64 / 4);
        let mut doomed: Vec<usize> = (self.first_learned..self.clauses.len())
            .filter(|&id| !self.clauses[id].lits.is_empty() && !is_reason[id])
            .collect();
        doomed.sort_by_key(|&id| {
            let Clause { distinct_levels, last_used, .. } = self.clauses[id];
            (distinct_levels > GLUE, last_used < recent, distinct_levels, !last_used)
        });
        self.forget(doomed.split_off(doomed.len() / 2));
    }

    pub fn forget_all_learned(&mut self) {
        self.forget(
            (self.first_learned..self.clauses.len())
                .filter(|&id| !self.clauses[id].lits.is_empty())
                .collect(),
        );
    }

    fn forget(&mut self, doomed: Vec<usize>) {
        for id in doomed {
            self.clauses[id] = Clause::default();
            self.free.push(id as u32);
        }
        for list in &mut self.watches.lists {
            list.retain(|watch| !self.clauses[watch.clause as usize].lits.is_empty());
        }
    }
}
