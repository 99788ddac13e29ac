//! Counts of different values in one list add up to no more than its length, and to just that if they count every value.

use indexmap::IndexMap;

use super::item::Item;
use super::variables::Variables;
use crate::constraints::Kind;
use crate::model::{Notes, Posted};
use crate::variable::{Domain, Var, sum};

/// Adds that sum, as an implied constraint, for each list that has several counts.
pub(super) fn add_totals(variables: &Variables, items: &mut Vec<Item>) {
    let mut lists = IndexMap::<&[Var], IndexMap<i64, Var>>::new();
    for item in items.iter().filter(|item| item.is_required() && item.is_anonymous() && !item.is_opaque) {
        if let (Kind::Count, [value, list @ .., times]) = (&item.kind, &item.vars[..])
            && let Some(value) = value.constant().filter(|_| variables.is_modest(*times))
        {
            lists.entry(list).or_default().insert(value, *times);
        }
    }
    let totals = lists.into_iter().filter(|(_, counts)| counts.len() > 2).map(|(list, counts)| {
        let values: Domain = counts.keys().copied().collect();
        let is_counted =
            |&var: &Var| variables.domain(var).intersection(&values.preimage(var)) == *variables.domain(var);
        let (total, length) = (sum(counts.values()), list.len() as i64);
        let constraint =
            if list.iter().all(is_counted) { total.equals(length) } else { total.at_most(length) };
        Item::new(Posted { constraint, notes: Notes { is_implied: true, ..Notes::default() } }, 0)
    });
    items.extend(Vec::from_iter(totals));
}
