//! The variables that have changed, and that clauses have yet to see.

use std::collections::VecDeque;

#[derive(Clone, Debug)]
pub(crate) struct Changed {
    /// Nothing is kept while there are no clauses.
    pub is_kept: bool,
    order: VecDeque<u32>,
    /// For a small variable, the values that it has lost. For a large one, a bit for each kind of change.
    news: Vec<u64>,
    /// For a large variable, the bounds that clauses last saw.
    bounds: Vec<(i64, i64)>,
}

impl Changed {
    pub const BOUNDS: u64 = 1;
    pub const HOLES: u64 = 2;

    pub fn new(variables: usize) -> Self {
        Changed { is_kept: false, order: VecDeque::new(), news: vec![0; variables], bounds: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, var: u32, news: u64) {
        if self.is_kept {
            let known = &mut self.news[var as usize];
            if *known == 0 {
                self.order.push_back(var);
            }
            *known |= news;
        }
    }

    /// Notes the bounds that a large variable had before the news that is about to be pushed.
    #[inline]
    pub fn note_bounds(&mut self, var: u32, bounds: (i64, i64)) {
        if self.is_kept && self.news[var as usize] == 0 {
            self.bounds.resize(self.news.len(), (0, 0));
            self.bounds[var as usize] = bounds;
        }
    }

    pub fn bounds_before(&self, var: u32) -> (i64, i64) {
        self.bounds[var as usize]
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u64)> {
        let var = self.order.pop_front()?;
        Some((var, std::mem::take(&mut self.news[var as usize])))
    }

    #[inline]
    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
