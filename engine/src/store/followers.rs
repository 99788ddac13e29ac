//! Which entries of long lists may have changed, by narrowing or by undoing, since their readers last looked.

use bitvec::vec::BitVec;
use smallvec::SmallVec;

/// Names one list to its [`Followers`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct List(u32);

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
pub(crate) struct Followers {
    /// For each variable, the entries that depend on it. Most models have no long list, and then this is empty.
    dependants: Vec<SmallVec<[(List, u32); 2]>>,
    lists: Vec<Stale>,
}

impl Followers {
    /// Adds a list whose entries are all stale. Each dependency is a variable, and an entry that it bears on.
    pub fn add(&mut self, length: usize, dependencies: impl Iterator<Item = (u32, usize)>) -> List {
        let list = List(self.lists.len() as u32);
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
    pub fn drain(&mut self, list: List) -> impl Iterator<Item = usize> {
        let Stale { entries, is_listed } = &mut self.lists[list.0 as usize];
        entries.sort_unstable();
        entries.drain(..).map(|entry| entry as usize).inspect(|&entry| is_listed.set(entry, false))
    }
}
