//! Pairs that exclude each other, found again as groups: `≠` as all-different, and binary clauses as at-most-one.

use super::cliques::{Clique, Edge, Member, cover};
use super::item::Item;
use super::literal_views::LiteralViews;
use super::row::Row;
use super::substitution::indicator;
use super::variables::Variables;
use crate::consistency::Consistency;
use crate::constraints::Kind;
use crate::variable::{Literal, Relation, Var};

const FEWEST_DIFFERENT: usize = 4;
/// Fewer Booleans are propagated faster by their clauses than by a sum.
const FEWEST_EXCLUSIVE: usize = 8;

pub(super) fn gather_disequalities(variables: &Variables, items: &mut Vec<Item>) {
    let edges = edges(items, |item| {
        let mut row = item.is_disequality().then(|| Row::of(variables, item))??;
        if row.terms[0].scale < 0 {
            row.turn();
        }
        let [x, y] = row.terms[..] else { return None };
        ((x.scale, y.scale) == (1, -1)).then_some((x.index, (y.index, row.constant)))
    });
    for Clique { members, items: pairs } in cover(&edges, FEWEST_DIFFERENT) {
        let views: Vec<Var> = members.iter().map(|&(index, offset)| variables.var(index) + offset).collect();
        replace(items, &pairs, Kind::AllDifferent(Consistency::Forward), &views);
    }
    items.retain(|item| !item.is_dropped);
}

/// A Boolean that is a literal is left out, since a sum would need a variable for it.
pub(super) fn gather_clauses(variables: &Variables, views: &LiteralViews, items: &mut Vec<Item>) {
    // A Boolean has a vertex for each of its values.
    let vertex = |literal: Literal| {
        let view = indicator(variables, !literal).filter(|&view| views.get(view).is_none())?;
        Some(view.index * 2 + u32::from(view.scale > 0))
    };
    let edges = edges(items, |item| {
        let is_pair = matches!(item.kind, Kind::AnyOf(_)) && item.vars.len() == 2 && item.is_required();
        let mut vertices = is_pair.then(|| item.literals().map(vertex))?;
        let (a, b) = (vertices.next()??, vertices.next()??);
        (a / 2 != b / 2).then_some((a, (b, 0)))
    });
    for Clique { members, items: pairs } in cover(&edges, FEWEST_EXCLUSIVE) {
        let term = |&(vertex, _): &Member| {
            let var = variables.var(vertex / 2);
            let (min, max) = variables.bounds(var);
            indicator(variables, var.is(if vertex % 2 == 1 { max } else { min }))
        };
        if let Some(terms) = members.iter().map(term).collect::<Option<Vec<Var>>>() {
            replace(
                items,
                &pairs,
                Kind::Linear { added: terms.len(), relation: Relation::AtMost, constant: 1 },
                &terms,
            );
        }
    }
    items.retain(|item| !item.is_dropped);
}

fn edges(items: &[Item], ends: impl Fn(&Item) -> Option<(u32, Member)>) -> Vec<Edge> {
    let free = items.iter().enumerate().filter(|(_, item)| !item.is_opaque && item.is_anonymous());
    free.filter_map(|(at, item)| ends(item).map(|(from, to)| Edge { from, to, item: at })).collect()
}

/// The first of the pairs becomes the group.
fn replace(items: &mut [Item], pairs: &[usize], kind: Kind, vars: &[Var]) {
    items[pairs[0]].rewrite(kind, vars);
    pairs[1..].iter().for_each(|&at| items[at].is_dropped = true);
}
