//! Tabulation: an equation of three variables becomes a table, which is domain consistent, where that was asked for.

use rustc_hash::FxHashMap;

use super::item::Item;
use super::variables::Variables;
use crate::constraints::Kind;
use crate::table::Table;
use crate::variable::Relation;

/// The most pairs of values that are tried for one equation.
const MOST_TRIALS: u64 = 1 << 12;

pub(super) fn tabulate(variables: &Variables, items: &mut [Item]) {
    // Equal tables share their supports.
    let mut tables = FxHashMap::default();
    for item in
        items.iter_mut().filter(|item| item.notes.is_tabulated && item.is_required() && !item.is_opaque)
    {
        if let Some(rows) = solutions(variables, item) {
            item.kind =
                Kind::Table(tables.entry(rows).or_insert_with_key(|rows| Table::new(3, rows)).clone());
            item.vars.iter_mut().for_each(|var| *var = var.base());
        }
    }
}

/// The values of the variables under the three terms that satisfy the equation, if they are few.
fn solutions(variables: &Variables, item: &Item) -> Option<Vec<[i64; 3]>> {
    let (&Kind::Linear { added: 3, relation: Relation::Is, constant }, terms @ [_, _, _]) =
        (&item.kind, &item.vars[..])
    else {
        return None;
    };
    let (domain, mut order) = (|at: usize| variables.domain(terms[at]), [0, 1, 2]);
    order.sort_by_key(|&at| domain(at).size());
    let [a, b, widest] = order;
    if domain(a).size().saturating_mul(domain(b).size()) > MOST_TRIALS {
        return None;
    }
    let (mut rows, mut row) = (Vec::new(), [0; 3]);
    for (x, y) in domain(a).values().flat_map(|x| domain(b).values().map(move |y| (x, y))) {
        let known = terms[a].at(x).checked_add(terms[b].at(y))?.checked_add(terms[widest].at(0))?;
        let (rest, scale) = (constant.checked_sub(known.try_into().ok()?)?, terms[widest].scale);
        if rest.checked_rem(scale)? == 0 && domain(widest).contains(rest / scale) {
            (row[a], row[b], row[widest]) = (x, y, rest / scale);
            rows.push(row);
        }
    }
    Some(rows)
}
