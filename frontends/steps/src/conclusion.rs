//! What a step changes, in as few words as say it.

use indexmap::{IndexMap, IndexSet};

use crate::candidate::Candidate;
use crate::position::Position;
use crate::wording::list;

/// A sentence names no more cells or values than this in one list. A picture and JSON have them all.
const MOST_NAMED: usize = 12;
const MOST_PLACED: usize = 30;
const MOST_CLAUSES: usize = 5;

/// As in "r3c4 and r3c9 are not 7". Both lists are sorted.
pub(crate) fn conclusion(position: &Position, place: &[Candidate], remove: &[Candidate]) -> String {
    let is_left_empty = |own: &&Candidate| place.iter().all(|placed| placed.cell != own.cell);
    let named = |all: Vec<Candidate>| {
        let first = Vec::from_iter(all.iter().copied().filter(|own| position.structure.is_named(own.cell)));
        if first.is_empty() { all } else { first }
    };
    let remove = named(remove.iter().filter(is_left_empty).copied().collect());
    let mut clauses = placements(position, &named(place.to_vec()));
    clauses.extend(removals(position, &remove));
    match &clauses[..] {
        [.., _, _] if clauses.iter().any(|clause| clause.contains(" and ") || clause.contains(',')) => {
            clauses.join("; ")
        }
        _ => list(clauses, "and"),
    }
}

fn placements(position: &Position, place: &[Candidate]) -> Vec<String> {
    let mut cells = IndexMap::<usize, Vec<usize>>::new();
    place.iter().for_each(|own| cells.entry(own.value).or_default().push(own.cell));
    if cells.len() <= 2 {
        return cells.iter().map(|(&value, cells)| clause(position, cells, "", &[value])).collect();
    }
    let (named, rest) = place.split_at(place.len().min(MOST_PLACED));
    let symbols = list(named.iter().map(|own| position.structure.symbol(own.value)), "and");
    let names = position.structure.cell_names(named.iter().map(|own| own.cell));
    let rest = (!rest.is_empty()).then(|| format!("{} more cells are filled", rest.len()));
    [format!("{names} are {symbols} in turn")].into_iter().chain(rest).collect()
}

fn removals(position: &Position, remove: &[Candidate]) -> Vec<String> {
    let mut lost = IndexMap::<usize, Vec<usize>>::new();
    remove.iter().for_each(|own| lost.entry(own.cell).or_default().push(own.value));
    let kept =
        |cell: usize| Vec::from_iter(position.values(cell).filter(|value| !lost[&cell].contains(value)));
    let union = |values: &mut dyn Iterator<Item = usize>| {
        let mut values = Vec::from_iter(IndexSet::<usize>::from_iter(values));
        values.sort_unstable();
        values
    };
    // One clause will do if no value that is lost in one cell is kept in another.
    let all_lost = union(&mut remove.iter().map(|own| own.value));
    let all_kept = union(&mut lost.keys().flat_map(|&cell| kept(cell)));
    let are_apart = all_kept.iter().all(|value| all_lost.binary_search(value).is_err());
    let mut alike = IndexMap::<_, Vec<usize>>::new();
    for (&cell, values) in &lost {
        let (lost, kept) =
            if are_apart { (all_lost.clone(), all_kept.clone()) } else { (values.clone(), kept(cell)) };
        let is_kept_shorter = lost.len() > 2 && (1..lost.len()).contains(&kept.len());
        alike.entry(if is_kept_shorter { ("only", kept) } else { ("not", lost) }).or_default().push(cell);
    }
    let named = if alike.len() > MOST_CLAUSES { MOST_CLAUSES - 1 } else { alike.len() };
    let others: usize = alike.values().skip(named).map(Vec::len).sum();
    let clauses = alike.iter().take(named).map(|((how, values), cells)| clause(position, cells, how, values));
    clauses.chain((others > 0).then(|| format!("{others} more cells lose candidates"))).collect()
}

/// That some cells are one of some values, are "not" those, or can "only" be those.
fn clause(position: &Position, cells: &[usize], how: &str, values: &[usize]) -> String {
    let structure = &*position.structure;
    let shortened = |mut items: Vec<String>, joint: &str, others: &str| {
        if items.len() > MOST_NAMED {
            let rest = items.split_off(MOST_NAMED - 2).len();
            items.push(format!("{rest} {others}"));
        }
        list(items, joint)
    };
    let names = shortened(cells.iter().map(|&cell| structure.name(cell)).collect(), "and", "more cells");
    let symbols =
        shortened(values.iter().map(|&own| structure.symbol(own).to_owned()).collect(), "or", "other values");
    match (how, cells.len()) {
        ("only", _) => format!("{names} can only be {symbols}"),
        ("not", _) => format!("{names} cannot be {symbols}"),
        (_, 1) => format!("{names} is {symbols}"),
        _ => format!("{names} are {symbols}"),
    }
}
