//! Many patterns may remove the same candidates. This keeps the simplest of each, which also bounds a listing.

use indexmap::IndexMap;
use smallvec::SmallVec;

use crate::candidate::Candidate;
use crate::finding::{Flow, GO_ON};

pub(super) type Removal = SmallVec<[Candidate; 2]>;

/// For each removal, the least size of a pattern that makes it, and that pattern.
pub(super) struct Simplest<T>(IndexMap<Removal, (usize, T)>);

impl<T> Simplest<T> {
    pub fn new() -> Self {
        Self(IndexMap::new())
    }

    pub fn offer(
        &mut self,
        removal: impl IntoIterator<Item = Candidate>,
        size: usize,
        pattern: impl FnOnce() -> T,
    ) {
        let mut removal = Removal::from_iter(removal);
        removal.sort_unstable();
        removal.dedup();
        if !removal.is_empty() && self.0.get(&removal).is_none_or(|best| size < best.0) {
            self.0.insert(removal, (size, pattern()));
        }
    }

    /// From the smallest pattern.
    pub fn visit(mut self, mut visit: impl FnMut(Removal, T) -> Flow) -> Flow {
        self.0.sort_by(|_, a, _, b| a.0.cmp(&b.0));
        for (removal, (_, pattern)) in self.0 {
            visit(removal, pattern)?;
        }
        GO_ON
    }
}
