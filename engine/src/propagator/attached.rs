//! Propagators with their types erased: a program's blueprints, and each search's own copies of them.

use smallvec::SmallVec;

use super::contract::Propagator;
use super::narrowing::Narrowing;
use super::reason::{Hint, Reason};
use super::scope::{Placement, Scope};
use crate::store::{Domains, Handle, Lit, Narrowed, Past, Store};

/// The literals that must all hold for a constraint to apply.
pub(crate) type Guards = SmallVec<[Lit; 2]>;

/// A compiled propagator, which threads share.
pub(crate) trait Blueprint: Send + Sync {
    fn instantiate(&self, declared: &Domains, longest_reread: usize) -> Box<dyn Running>;
}

/// A propagator with one search's state.
pub(crate) trait Running: Send {
    fn propagate(&self, store: &mut Store) -> Narrowed;

    /// Adds literals, all true in `past`, that with the constraint imply `lit`.
    fn explain(&self, lit: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>);

    fn reset(&mut self);
}

pub(crate) struct Prototype<P> {
    pub code: P,
    /// The handles that it asks for by variable.
    pub watched: Box<[Handle]>,
    pub placement: Placement,
    pub guards: Guards,
}

impl<P: Propagator + Clone> Blueprint for Prototype<P> {
    fn instantiate(&self, declared: &Domains, longest_reread: usize) -> Box<dyn Running> {
        let mut scope = Scope::new(Some((declared, &self.watched)), (self.placement, longest_reread), None);
        let attached = Attached {
            handles: self.code.attach(&mut scope),
            code: self.code.clone(),
            watched: self.watched.clone(),
        };
        if self.guards.is_empty() {
            Box::new(attached)
        } else {
            Box::new(Guarded { guards: self.guards.clone(), inner: attached })
        }
    }
}

struct Attached<P: Propagator> {
    code: P,
    handles: P::Handles,
    watched: Box<[Handle]>,
}

impl<P: Propagator> Running for Attached<P> {
    fn propagate(&self, store: &mut Store) -> Narrowed {
        Narrowing::new(store, &self.watched).run(
            #[inline(always)]
            |domains| self.code.propagate(&self.handles, domains),
        )
    }

    fn explain(&self, lit: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        let explain = |reason: &mut Reason| self.code.explain(&self.handles, reason);
        Reason::gather((lit, Hint(hint)), (past, &self.watched), reason, explain);
    }

    fn reset(&mut self) {
        self.code.reset(&mut self.handles);
    }
}

/// Half-reification: the propagator runs once its guards hold, and the last open guard fails if it cannot hold.
struct Guarded<P: Propagator> {
    guards: Guards,
    inner: Attached<P>,
}

/// Marks the hint of a guard that was made false.
const REFUTED: u64 = 1 << 63;

impl<P: Propagator> Running for Guarded<P> {
    fn propagate(&self, store: &mut Store) -> Narrowed {
        let (mut open, mut last_open) = (0, Lit::TRUE);
        for &guard in &self.guards {
            if store.fails(guard) {
                store.mark_entailed();
                return Ok(());
            } else if !store.holds(guard) {
                (open, last_open) = (open + 1, guard);
            }
        }
        if open == 0 {
            return self.inner.propagate(store);
        }
        let Attached { code, handles, watched } = &self.inner;
        if open == 1
            && let Some(Hint(hint)) = code.refute(handles, &mut Narrowing::new(store, watched))
        {
            store.imply(!last_open, hint | REFUTED)?;
            store.mark_entailed();
        }
        Ok(())
    }

    fn explain(&self, lit: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        let is_refuted = hint & REFUTED != 0;
        reason.extend(self.guards.iter().filter(|&&guard| !is_refuted || past.holds(guard)));
        self.inner.explain(if is_refuted { Lit::FALSE } else { lit }, hint & !REFUTED, past, reason);
    }

    fn reset(&mut self) {
        self.inner.reset();
    }
}
