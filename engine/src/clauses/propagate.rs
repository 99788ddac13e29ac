//! Unit propagation by two watched literals.

use smallvec::SmallVec;

use super::watches::Watch;
use super::{Clause, Clauses};
use crate::bits::{is_single, ones};
use crate::store::{Cause, Changed, Lit, Narrowed, Op, Store};

impl Clauses {
    /// Visits the clauses whose watched literal may have been falsified by this news of `var`.
    #[inline]
    pub fn propagate(&mut self, var: u32, news: u64, store: &mut Store) -> Narrowed {
        if !store.plain(var).is_small() {
            return self.propagate_large(var, news, store);
        }
        let (start, word) = (self.watches.start(var), store.word(var));
        ones(news).try_for_each(|value| self.visit(var, start + 2 * value, store))?;
        if is_single(word) {
            self.visit(var, start + 2 * word.trailing_zeros() as usize + 1, store)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn propagate_large(&mut self, var: u32, news: u64, store: &mut Store) -> Narrowed {
        let ((min, max), (old_min, old_max)) = (store.large_bounds(var), store.changed.bounds_before(var));
        let (watches, mut lists) = (&self.watches, SmallVec::<[usize; 16]>::new());
        let mut falsified = |op, range| lists.extend(watches.between(var, op, range).map(|entry| entry.1));
        if min > old_min {
            [Op::AtMost, Op::Is].into_iter().for_each(|op| falsified(op, old_min..=min - 1));
        }
        if max < old_max {
            [Op::AtLeast, Op::Is].into_iter().for_each(|op| falsified(op, max + 1..=old_max));
        }
        if min == max {
            falsified(Op::IsNot, min..=max);
        } else if news & Changed::HOLES != 0 {
            let removed = watches.between(var, Op::Is, min..=max).filter(|entry| !store.has(var, entry.0));
            lists.extend(removed.map(|entry| entry.1));
        }
        lists.into_iter().try_for_each(|list| self.visit(var, list, store))
    }

    #[inline]
    fn visit(&mut self, var: u32, list: usize, store: &mut Store) -> Narrowed {
        if self.watches.lists[list].is_empty() { Ok(()) } else { self.visit_each(var, list, store) }
    }

    fn visit_each(&mut self, var: u32, list: usize, store: &mut Store) -> Narrowed {
        (self.is_dirty, self.visits) = (true, self.visits + self.watches.lists[list].len() as u64);
        let mut at = 0;
        while let Some(&Watch { data, op, is_binary, clause: id, blocker }) = self.watches.lists[list].get(at)
        {
            let watched = Lit { var, op, data };
            if store.holds(blocker) {
                at += 1;
                continue;
            } else if op == Op::In && !store.fails(watched) {
                self.watches.lists[list].swap_remove(at);
                self.watches.add(watched, store.word(var), (id, is_binary), blocker);
                continue;
            } else if is_binary {
                store.cause = Cause::Clause(id);
                store.imply(blocker, 0)?;
                at += 1;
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
                    self.watches.add(*second, store.word(second.var), (id, false), *first);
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
}
