//! A binary heap of scored entries, which can be found and moved up. Ties go to the lower index.

const ABSENT: u32 = u32::MAX;
/// The position of an entry that is never in the heap.
const BARRED: u32 = u32::MAX - 1;

#[derive(Clone, Default)]
pub(super) struct Heap {
    pub scores: Vec<f64>,
    heap: Vec<u32>,
    positions: Vec<u32>,
    /// The conflict in which each entry last counted.
    stamps: Vec<u64>,
}

impl Heap {
    pub fn clear(&mut self) {
        self.scores.clear();
        self.heap.clear();
        self.positions.clear();
        self.stamps.clear();
    }

    /// Adds an entry, and returns its index.
    pub fn push(&mut self, score: f64) -> u32 {
        let entry = self.scores.len() as u32;
        self.scores.push(score);
        self.positions.push(ABSENT);
        self.stamps.push(0);
        self.insert(entry);
        entry
    }

    /// Adds entries that are never chosen, until there are so many.
    pub fn pad(&mut self, length: usize) {
        self.scores.resize(length, 0.0);
        self.positions.resize(length, BARRED);
        self.stamps.resize(length, 0);
    }

    pub fn may_hold(&self, entry: u32) -> bool {
        self.positions[entry as usize] != BARRED
    }

    /// Puts an entry back, unless it is there or has no score.
    #[inline]
    pub fn insert(&mut self, entry: u32) {
        if self.positions.get(entry as usize) == Some(&ABSENT) {
            self.heap.push(entry);
            self.raise(self.heap.len() - 1, entry);
        }
    }

    /// Raises an entry's score, unless it has none or was raised for this conflict already.
    #[inline]
    pub fn bump(&mut self, entry: u32, increment: f64, conflict: u64) {
        let Some(stamp) = self.stamps.get_mut(entry as usize) else { return };
        if std::mem::replace(stamp, conflict) != conflict {
            self.scores[entry as usize] += increment;
            if self.positions[entry as usize] < BARRED {
                self.raise(self.positions[entry as usize] as usize, entry);
            }
        }
    }

    /// The best entry that `stays`. Those before it leave the heap.
    pub fn top(&mut self, mut stays: impl FnMut(u32) -> bool) -> Option<u32> {
        loop {
            let top = *self.heap.first()?;
            if stays(top) {
                return Some(top);
            }
            self.positions[top as usize] = ABSENT;
            let last = self.heap.pop().filter(|&last| last != top)?;
            let mut at = 0;
            while let Some(&left) = self.heap.get(2 * at + 1) {
                let goes_right = self.heap.get(2 * at + 2).is_some_and(|&right| self.precedes(right, left));
                let child = 2 * at + 1 + usize::from(goes_right);
                self.put(at, self.heap[child]);
                at = child;
            }
            self.raise(at, last);
        }
    }

    fn precedes(&self, a: u32, b: u32) -> bool {
        let (first, second) = (self.scores[a as usize], self.scores[b as usize]);
        first > second || first == second && a < b
    }

    fn put(&mut self, at: usize, entry: u32) {
        self.heap[at] = entry;
        self.positions[entry as usize] = at as u32;
    }

    fn raise(&mut self, mut at: usize, entry: u32) {
        while at > 0 && self.precedes(entry, self.heap[(at - 1) / 2]) {
            self.put(at, self.heap[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        self.put(at, entry);
    }
}
