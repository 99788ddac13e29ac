//! What the workers of a portfolio share: the best solution, the bound, and short clauses.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::search::objective::Cost;
use crate::search::tree::Tree;
use crate::solution::Solution;
use crate::stats::Stats;
use crate::store::Lit;

/// No more clauses are passed on once there have been this many.
const MOST_CLAUSES: usize = 1 << 18;

/// A solution as workers see it.
pub(super) struct Incumbent {
    /// 0 if there is no objective.
    pub cost: Cost,
    /// The internal value of each variable that has one, the hidden ones included.
    pub values: Box<[Option<i64>]>,
}

impl Incumbent {
    pub fn of(solved: &Tree) -> Self {
        let store = solved.store();
        Incumbent {
            cost: solved.policy().compiled.objective.map_or(0, |objective| objective.least_cost(store)),
            values: (0..store.forms.len() as u32).map(|var| store.value(store.plain(var))).collect(),
        }
    }
}

#[derive(Default)]
pub(super) struct Board {
    pub best: Option<Arc<Incumbent>>,
    /// No better solution costs less.
    pub least: Option<Cost>,
    /// The solutions that the caller has yet to be given, each better than the one before.
    pub unreported: VecDeque<Solution>,
    /// Whether no solution is left that is wanted.
    pub is_finished: bool,
    /// The effort of the threads that have ended.
    pub spent: Stats,
    /// Each with the number of the worker that learned it.
    clauses: Vec<(usize, Box<[Lit]>)>,
    workers: usize,
}

impl Board {
    pub fn raise_least(&mut self, least: Option<Cost>) {
        self.least = self.least.max(least);
        self.is_finished |= self.best.as_ref().is_some_and(|best| self.least >= Some(best.cost));
    }
}

#[derive(Clone, Default)]
pub(crate) struct Exchange(Arc<Mutex<Board>>);

impl Exchange {
    pub(super) fn lock(&self) -> MutexGuard<'_, Board> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the solution that a tree stands on, if it is the best so far. Returns it, and whether it was.
    pub(super) fn offer(&self, solved: &Tree) -> (Arc<Incumbent>, bool) {
        let (own, compiled) = (Arc::new(Incumbent::of(solved)), &solved.policy().compiled);
        let mut board = self.lock();
        let is_best = board.best.as_ref().is_none_or(|best| own.cost < best.cost);
        if is_best {
            board.unreported.push_back(Solution::from_domains(compiled, solved.store()));
            board.best = Some(own.clone());
            board.is_finished |= compiled.objective.is_none();
            board.raise_least(None);
        }
        (own, is_best)
    }

    /// Passes on a clause that no tree has learned.
    pub(super) fn publish(&self, clause: &[Lit]) {
        self.lock().clauses.push((usize::MAX, clause.into()));
    }

    pub(super) fn subscribe(&self) -> Subscription {
        let mut board = self.lock();
        board.workers += 1;
        Subscription { worker: board.workers, clauses: 0, cost: None }
    }
}

/// How much of the exchange a tree that searches the whole instance has seen.
pub(super) struct Subscription {
    worker: usize,
    clauses: usize,
    /// That of the best solution that it knows of.
    pub cost: Option<Cost>,
}

impl Subscription {
    /// Gives what the tree has found out, and tells it what the others have.
    pub fn update(&mut self, tree: &mut Tree, exchange: &Exchange) {
        let (mut board, spare) = (exchange.lock(), tree.policy().compiled.spare.start);
        board.raise_least(tree.least_cost());
        let (mail, room) = (tree.mail(), MOST_CLAUSES.saturating_sub(board.clauses.len()));
        let others = board.clauses[self.clauses..].iter().filter(|clause| clause.0 != self.worker);
        mail.incoming.extend(others.map(|clause| clause.1.clone()));
        let own = mail.outgoing.drain(..).filter(|lits| lits.iter().all(|lit| lit.var < spare));
        board.clauses.extend(own.take(room).map(|lits| (self.worker, lits)));
        self.clauses = board.clauses.len();
        let best = board.best.clone().filter(|best| self.cost.is_none_or(|cost| best.cost < cost));
        drop(board);
        if let Some(best) = best {
            self.cost = Some(best.cost);
            tree.aim_at(&best.values);
            tree.improve_on(best.cost);
        }
    }
}
