//! The model's clauses and the learned ones, propagated by two watched literals each.

mod propagate;
mod reduce;
mod watches;

use smallvec::SmallVec;

use self::watches::Watches;
use crate::store::{Cause, Conflict, Domains, Lit, Op, Store};

/// A clause without its false literals and with one for each small variable, unless it is true already.
pub(crate) fn simplify(lits: impl Iterator<Item = Lit>, domains: &Domains) -> Option<Box<[Lit]>> {
    let mut lits: SmallVec<[Lit; 16]> = lits.filter(|&lit| !domains.fails(lit)).collect();
    lits.sort_by_key(|lit| (lit.var, lit.op as u8, lit.data));
    lits.dedup_by(|next, kept| {
        let is_mergeable = next.var == kept.var && next.op == Op::In;
        kept.data |= if is_mergeable { next.data } else { 0 };
        is_mergeable || next == kept
    });
    let is_true = lits.iter().any(|&lit| domains.holds(lit));
    (!is_true).then(|| if lits.is_empty() { [Lit::FALSE].into() } else { lits[..].into() })
}

/// Such a clause propagates from its watches alone, so either of its literals may be the one that it implies.
fn is_binary(lits: &[Lit]) -> bool {
    matches!(lits, [a, b] if a.var != b.var)
}

#[derive(Clone, Default)]
struct Clause {
    /// The first two are watched. Only the first is implied, unless it is binary. A free entry has none.
    lits: Box<[Lit]>,
    /// The literal block distance: how many levels it involved. It is 0 unless the clause was learned.
    lbd: u32,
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
    /// How many were added after the model was compiled, and must stay.
    permanent: usize,
    is_dirty: bool,
    /// How many watches have been looked at.
    pub visits: u64,
}

impl Clauses {
    pub fn new(clauses: Vec<Box<[Lit]>>, declared: &Domains) -> Self {
        let mut all = Clauses { first_learned: clauses.len(), ..Clauses::default() };
        for (id, lits) in (0..).zip(clauses) {
            if let [first, second, ..] = lits[..] {
                all.prepare(declared);
                let id = (id, is_binary(&lits));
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
        self.clauses.len() - self.first_learned - self.free.len() - self.permanent
    }

    pub fn assert_units(&self, store: &mut Store) {
        self.units
            .iter()
            .for_each(|&unit| store.assert(self.clauses[unit as usize].lits[0], Cause::Clause(unit)));
    }

    /// Keeps a learned clause whose literals are all false but the first, and implies that one.
    pub fn learn(&mut self, lits: &[Lit], lbd: u32, store: &mut Store) {
        if let [unit] = *lits {
            return store.assert(unit, Cause::Fact);
        }
        let id = (self.insert(lits.into(), lbd, store), is_binary(lits));
        // The false literal relies on the value that it lost last, which is the first to come back.
        let (first, second) = (lits[0], lits[1]);
        let last_held =
            store.log.history(second.var).map(|(_, change)| change.old).find(|old| old & second.data != 0);
        self.watches.add(first, store.word(first.var), id, second);
        self.watches.add(second, last_held.unwrap_or_default(), id, first);
        store.assert(lits[0], Cause::Clause(id.0));
    }

    /// Adds a clause at the root. With an `lbd` of 0 it is never forgotten.
    pub fn add(&mut self, lits: impl Iterator<Item = Lit>, lbd: u32, store: &mut Store) {
        let Some(lits) = simplify(lits, store) else { return };
        let [first, second, ..] = lits[..] else { return store.assert(lits[0], Cause::Fact) };
        let is_binary = is_binary(&lits);
        let id = (self.insert(lits, lbd, store), is_binary);
        self.watches.add(first, store.word(first.var), id, second);
        self.watches.add(second, store.word(second.var), id, first);
    }

    fn insert(&mut self, lits: Box<[Lit]>, lbd: u32, store: &mut Store) -> u32 {
        let id = self.free.pop().unwrap_or_else(|| {
            self.clauses.push(Clause::default());
            self.clauses.len() as u32 - 1
        });
        (self.learned, self.permanent) = (self.learned + 1, self.permanent + usize::from(lbd == 0));
        self.clauses[id as usize] = Clause { lits, lbd, resume: 0, last_used: self.learned };
        (self.is_dirty, store.changed.is_kept) = (true, true);
        id
    }

    /// The model's own.
    pub fn given(&self) -> impl Iterator<Item = &[Lit]> + Clone {
        self.clauses[..self.first_learned].iter().map(|clause| &*clause.lits)
    }

    /// Each learned clause, with its LBD.
    pub fn learned(&self) -> impl Iterator<Item = (&[Lit], u32)> {
        self.clauses[self.first_learned..]
            .iter()
            .filter(|clause| clause.lbd > 0)
            .map(|clause| (&*clause.lits, clause.lbd))
    }

    pub fn explain(&self, clause: u32, implied: Lit, reason: &mut Vec<Lit>) {
        match &*self.clauses[clause as usize].lits {
            lits @ &[first, second] if is_binary(lits) && second.var == implied.var => reason.push(!first),
            lits => reason.extend(lits[1..].iter().map(|&lit| !lit)),
        }
    }

    /// Applies one clause without its watches, and says whether that changed a domain.
    pub fn enforce(&self, clause: u32, store: &mut Store) -> Result<bool, Conflict> {
        let mut open = self.clauses[clause as usize].lits.iter().filter(|&&lit| !store.fails(lit));
        let (first, second) = (open.next().copied().unwrap_or(Lit::FALSE), open.next());
        let is_unit = second.is_none() && !store.holds(first);
        store.cause = Cause::Clause(clause);
        if is_unit { store.imply(first, 0).map(|()| true) } else { Ok(false) }
    }
}
