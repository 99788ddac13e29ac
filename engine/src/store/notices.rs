//! Change notices: which entries of a list may have changed, by narrowing or by undoing, since their readers last looked.

use bitvec::vec::BitVec;
use smallvec::SmallVec;

/// A propagator's key to the news of which of some variables have changed, from
/// [`Scope::notices`](crate::Scope::notices).
#[derive(Clone, Copy, Debug)]
pub struct Notices(pub(crate) u32);

#[derive(Clone, Debug)]
struct Stale {
    entries: Vec<u32>,
    is_listed: BitVec,
}

impl Stale {
    fn insert(&mut self, entry: u32) {
        if !self.is_listed.replace(entry as usize, true) {
            self.entries.push(entry);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NoticeBoard {
    /// For each variable, the entries that depend on it. In most models this is empty.
    dependants: Vec<SmallVec<[(Notices, u32); 2]>>,
    lists: Vec<Stale>,
}

impl NoticeBoard {
    /// Adds a list whose entries are all stale. Each dependency is a variable, and an entry that it bears on.
    pub fn add(&mut self, length: usize, dependencies: impl Iterator<Item = (u32, usize)>) -> Notices {
        let list = self.next();
        self.lists
            .push(Stale { entries: (0..length as u32).collect(), is_listed: BitVec::repeat(true, length) });
        for (var, entry) in dependencies {
            self.dependants.resize_with(self.dependants.len().max(var as usize + 1), SmallVec::new);
            self.dependants[var as usize].push((list, entry as u32));
        }
        list
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    /// What the next list that is added will be called.
    pub fn next(&self) -> Notices {
        Notices(self.lists.len() as u32)
    }

    /// Makes the entries that depend on a variable stale.
    #[inline(always)]
    pub fn touch(&mut self, var: u32) {
        if !self.is_empty() {
            self.touch_dependants(var);
        }
    }

    #[cold]
    fn touch_dependants(&mut self, var: u32) {
        for &(list, entry) in self.dependants.get(var as usize).into_iter().flatten() {
            self.lists[list.0 as usize].insert(entry);
        }
    }

    pub fn touch_all(&mut self) {
        for list in &mut self.lists {
            (0..list.is_listed.len() as u32).for_each(|entry| list.insert(entry));
        }
    }

    /// Gives each stale entry of a list once, ascending. The caller must take them all.
    pub fn drain(&mut self, list: Notices) -> impl Iterator<Item = usize> {
        let Stale { entries, is_listed } = &mut self.lists[list.0 as usize];
        entries.sort_unstable();
        entries.drain(..).map(|entry| entry as usize).inspect(|&entry| is_listed.set(entry, false))
    }
}
