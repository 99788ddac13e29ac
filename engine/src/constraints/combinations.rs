//! Going through all the values that a few variables can take together.

use crate::store::{Domains, Handle};
use crate::table::Table;

/// Up to this many combinations of values are tried at once.
const MOST_COMBINATIONS: u64 = 4096;

/// Calls `visit` with each combination of the views' values, unless there are too many.
pub(super) fn each_combination(domains: &Domains, views: &[Handle], mut visit: impl FnMut(&[i64])) -> bool {
    if views.iter().fold(1_u64, |count, &view| count.saturating_mul(domains.size(view))) > MOST_COMBINATIONS {
        return false;
    }
    let mut values: Vec<i64> = views.iter().map(|&view| domains.min(view)).collect();
    loop {
        visit(&values);
        let has_next = views.iter().zip(&mut values).rev().any(|(&view, value)| {
            let next = domains.next_above(view, *value);
            *value = next.unwrap_or_else(|| domains.min(view));
            next.is_some()
        });
        if !has_next {
            return true;
        }
    }
}

/// The combinations that `test` accepts, unless there are too many to try.
pub(super) fn tabulate(domains: &Domains, views: &[Handle], test: impl Fn(&[i64]) -> bool) -> Option<Table> {
    let mut rows = Vec::new();
    each_combination(domains, views, |values| rows.extend(test(values).then(|| values.to_vec())))
        .then(|| Table::new(views.len(), rows))
}
