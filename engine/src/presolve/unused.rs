//! Unused definitions: one whose result nobody reads goes with that result, if it has one for all arguments.

use super::item::{Guard, Item};
use super::row::{Row, ends};
use super::uses::Uses;
use super::variables::Variables;
use crate::constraints::Kind;
use crate::variable::{Relation, Var};

/// Where helpers do not count, a condition that nothing else mentions can be taken as false too.
pub(super) fn drop_definitions(
    variables: &mut Variables,
    uses: &mut Uses,
    items: &mut [Item],
    do_helpers_count: bool,
) {
    let mut waiting: Vec<Var> = variables.all().filter(|&var| uses.is_helper(var, 1)).collect();
    // A long row may have many variables of its own, and is read for only a few of them.
    let mut trials_left = vec![3_u8; items.len()];
    while let Some(var) = waiting.pop() {
        let at = uses.of(var).items as usize;
        if !uses.is_helper(var, 1) || !may_define(&items[at], var) || trials_left[at] == 0 {
            continue;
        }
        trials_left[at] -= 1;
        let item = &mut items[at];
        let is_idle = match item.guard {
            Guard::Always => is_total(variables, item, var) == Some(true),
            Guard::If(condition) => !do_helpers_count && variables.splits(condition),
            Guard::Iff(truth) => variables.splits(truth),
        };
        if is_idle {
            uses.remove(variables, item, at);
            variables.forget(var);
            item.is_dropped = true;
            waiting.extend(item.vars.iter().filter(|&&var| uses.is_helper(var, 1)));
        }
    }
}

fn may_define(item: &Item, var: Var) -> bool {
    match item.guard {
        Guard::If(condition) | Guard::Iff(condition) => {
            condition.var().index == var.index && !item.may_be_malformed()
        }
        Guard::Always if item.is_function() => {
            !item.is_negated && item.vars.last().is_some_and(|result| result.index == var.index)
        }
        Guard::Always => matches!(item.kind, Kind::Linear { relation: Relation::Is, .. }),
    }
}

/// Whether exactly one value of `var` satisfies the item, whatever the other variables are.
fn is_total(variables: &Variables, item: &Item, var: Var) -> Option<bool> {
    let result = *item.vars.iter().find(|own| own.index == var.index && matches!(own.scale, 1 | -1))?;
    let covers = |(low, high): (i64, i64)| {
        let [a, b] =
            [low, high].map(|end| (i128::from(end) - i128::from(result.offset)) * i128::from(result.scale));
        let (Ok(low), Ok(high)) = (i64::try_from(a.min(b)), i64::try_from(a.max(b))) else { return false };
        let runs = variables.domain(result).runs();
        runs.get(runs.partition_point(|run| run.1 < high)).is_some_and(|run| run.0 <= low)
    };
    if matches!(item.kind, Kind::Linear { .. }) {
        let (row, (min, max)) = (Row::of(variables, item)?, ends(variables, result));
        return Some(covers((row.constant - (row.most - max), row.constant - (row.least - min))));
    }
    let arguments = &item.vars[..item.vars.len() - 1];
    arguments.iter().all(|&var| variables.is_small(var)).then_some(())?;
    let ranges: Vec<_> = arguments.iter().map(|&var| ends(variables, var)).collect();
    let (low, high) = *ranges.first()?;
    Some(match item.kind {
        Kind::Element => {
            low >= 0 && high < ranges.len() as i64 - 1 && ranges[1..].iter().copied().all(covers)
        }
        Kind::Minimum => covers(ranges.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?),
        Kind::Maximum => covers(ranges.into_iter().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?),
        Kind::Absolute => covers((low.max(-high).max(0), high.max(-low))),
        Kind::Count | Kind::NValue => {
            covers((0, ranges.len() as i64 - i64::from(matches!(item.kind, Kind::Count))))
        }
        Kind::Product => {
            let times = |factor: i64| Some([low.checked_mul(factor)?, high.checked_mul(factor)?]);
            let corners = [times(ranges[1].0)?, times(ranges[1].1)?].concat();
            covers((*corners.iter().min()?, *corners.iter().max()?))
        }
        Kind::Quotient if low >= 0 && ranges[1].0 > 0 => covers((low / ranges[1].1, high / ranges[1].0)),
        Kind::Remainder if low >= 0 && ranges[1].0 > 0 => covers((0, high.min(ranges[1].1 - 1))),
        _ => false,
    })
}
