//! What a propagator declares before it runs: its variables, what wakes it, and its state.

use std::borrow::Borrow;
use std::cell::RefCell;

use smallvec::SmallVec;

use crate::store::{Domains, Event, Handle, Mask, Notices, Priority, Rank, SegmentTree};
use crate::variable::Var;

/// A propagator's key to a word of its own, which backtracking restores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memo(pub(crate) u32);

impl Memo {
    /// The memo that was declared this many after this one.
    #[inline]
    pub(crate) fn offset(self, distance: usize) -> Memo {
        Memo(self.0 + distance as u32)
    }
}

/// A propagator's segment tree, if its list is too long to read again at each run.
pub(crate) type Summary<S> = Option<Box<RefCell<SegmentTree<S>>>>;

/// Where a propagator's first memo and its first notices are in the store.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement {
    pub memo: u32,
    pub notices: u32,
}

/// What one call of `attach` asked for.
#[derive(Debug, Default)]
pub(crate) struct Declarations {
    pub vars: Vec<Var>,
    pub watches: SmallVec<[(Handle, Event); 4]>,
    pub memos: Vec<u64>,
    /// Each list's length, and for each variable that it depends on, an entry.
    pub lists: Vec<(usize, Vec<(u32, usize)>)>,
    pub rank: Option<Rank>,
    pub is_idempotent: bool,
    pub has_unfit_mask: bool,
}

/// What a propagator declares in [`Propagator::attach`](crate::Propagator::attach).
pub struct Scope<'a> {
    /// The declared domains, and what each call of `watch` is to return. Before a model is compiled there are none.
    resolved: Option<(&'a Domains, &'a [Handle])>,
    watched: usize,
    next: Placement,
    longest_reread: usize,
    /// Absent when a search attaches a propagator that has been compiled.
    record: Option<&'a mut Declarations>,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(
        resolved: Option<(&'a Domains, &'a [Handle])>,
        (next, longest_reread): (Placement, usize),
        record: Option<&'a mut Declarations>,
    ) -> Self {
        Scope { resolved, watched: 0, next, longest_reread, record }
    }

    fn record(&mut self, write: impl FnOnce(&mut Declarations)) {
        self.record.as_deref_mut().map(write);
    }

    /// Declares a variable, and the kind of change to it that wakes the propagator.
    ///
    /// # Panics
    /// If an earlier call of `attach` declared fewer variables.
    pub fn watch(&mut self, var: Var, event: Event) -> Handle {
        let position = self.watched;
        self.watched += 1;
        let Some((_, handles)) = self.resolved else {
            self.record(|record| record.vars.push(var));
            return Handle::constant(0).numbered(position);
        };
        let handle = *handles.get(position).expect("`attach` declares the same variables each time");
        self.wake_on(&[handle], event);
        handle
    }

    /// [`watch`](Self::watch) for each of these variables.
    pub fn watch_all(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>, event: Event) -> Vec<Handle> {
        vars.into_iter().map(|var| self.watch(*var.borrow(), event)).collect()
    }

    /// As [`watch`](Self::watch), for a variable whose values lie among the 64 from `start`. Bit `i` of the mask
    /// stands for `start + i`. A model in which it has other values, or is scaled, does not compile.
    pub fn watch_mask(&mut self, var: Var, start: i64, event: Event) -> Mask {
        let view = self.watch(var, event);
        let fits = |(declared, _): (&Domains, _)| {
            view.is_word() && view.offset >= start && declared.max(view).abs_diff(start) < 64
        };
        if self.resolved.is_some_and(fits) {
            return Mask::new(view, start);
        }
        self.record(|record| record.has_unfit_mask = true);
        Mask::new(Handle::constant(0), 0)
    }

    /// Makes a change to variables that have handles already wake the propagator.
    pub fn wake_on(&mut self, handles: &[Handle], event: Event) {
        self.record(|record| record.watches.extend(handles.iter().map(|&handle| (handle, event))));
    }

    /// Declares a memo, which holds `initial` at the start of each search.
    pub fn memo(&mut self, initial: u64) -> Memo {
        self.record(|record| record.memos.push(initial));
        self.next.memo += 1;
        Memo(self.next.memo - 1)
    }

    /// Asks to be told, by [`Narrowing::changes`](crate::Narrowing::changes), which of these variables have changed.
    pub fn notices(&mut self, handles: &[Handle]) -> Notices {
        self.list(handles.len(), handles.iter().map(|handle| handle.var).zip(0..))
    }

    /// Sets how soon the propagator runs, once woken.
    pub fn set_priority(&mut self, priority: Priority) {
        self.set_rank(Rank::Fixed(priority));
    }

    /// Promises that a second run straight after the first would remove nothing, so that the propagator's own
    /// changes need not wake it. Where a variable was declared twice, they still do.
    pub fn set_idempotent(&mut self) {
        self.record(|record| record.is_idempotent = true);
    }

    pub(crate) fn set_rank(&mut self, rank: Rank) {
        self.record(|record| record.rank = Some(rank));
    }

    /// Whether so many variables are too many to read again at each run.
    pub(crate) fn is_long(&self, length: usize) -> bool {
        length > self.longest_reread
    }

    /// A segment tree over a list, if it is long. Each member is the variables that its position depends on.
    pub(crate) fn summary<S: Copy + Default, const N: usize>(
        &mut self,
        members: impl ExactSizeIterator<Item = [u32; N]>,
    ) -> Summary<S> {
        let tree = SegmentTree::new(members.len(), self.longest_reread, |runs, run| {
            self.list(runs, members.enumerate().flat_map(|(at, vars)| vars.map(|var| (var, at / run))))
        });
        tree.map(|tree| Box::new(tree.into()))
    }

    fn list(&mut self, length: usize, dependencies: impl Iterator<Item = (u32, usize)>) -> Notices {
        self.record(|record| record.lists.push((length, dependencies.collect())));
        self.next.notices += 1;
        Notices(self.next.notices - 1)
    }
}
