//! A group of variables in which each value is counted, as the heuristics see it.

use std::sync::Arc;

use super::matching::Bounded;
use crate::store::View;

pub(crate) struct CountedGroup {
    pub views: Box<[View]>,
    /// The values that have limits, ascending. Without a list, the variables all differ.
    pub(super) limits: Option<Arc<[Bounded]>>,
}

impl CountedGroup {
    /// The fewest and the most uses of a value. The variables have this many `values` between them.
    pub fn limits_of(&self, value: i64, values: usize) -> (usize, usize) {
        let Some(limits) = &self.limits else { return (usize::from(values == self.views.len()), 1) };
        let found = limits.binary_search_by_key(&value, |limit| limit.value);
        found.map_or((0, usize::MAX), |at| (limits[at].least, limits[at].most))
    }
}
