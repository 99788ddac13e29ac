//! Groups of cells that have the same digits, each as often, in any order.

use quandary_engine::{Constraint, Var, count, sum};
use quandary_puzzle::Board;

use super::common::{Draft, Encoder, Filled, Iss, MANY, Mark, MarkKind, checks, iss, placement};
use crate::geometry::Geometry;

const NAME: &str = "same-digits";

pub(crate) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "Cages with ~ and the same cell in their corners have the same digits, in any order.".to_owned()
    },
    groups: 2..=MANY,
    is_unordered: true,
    check: placement::in_equal_groups,
    weight: |_, digits| digits,
    survives_relabelling: |_| true,
    iss: Iss { names: "SameValues", read: read_iss, write: write_iss },
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (sets, mut constraints) = (Vec::from_iter(mark.in_groups(cells)), Vec::new());
    let most = mark.groups().map(|cells| encoder.runs(cells).len()).min().unwrap_or(0) as i64;
    let tallies = encoder.model.vars(encoder.geometry.values(), 0..=sets[0].len() as i64);
    for (digit, &times) in encoder.digits().zip(&tallies) {
        constraints.extend(sets.iter().map(|&set| count(set, digit, times)));
        encoder.implied.push(times.at_most(most));
    }
    constraints.push(sum(&tallies).equals(sets[0].len() as i64));
    constraints.extend(sets[1..].iter().map(|&set| sum(set).equals(sum(sets[0]))));
    constraints
}

fn verify(mark: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let mut sets = Vec::from_iter(mark.in_groups(digits).map(Vec::from));
    sets.iter_mut().for_each(|set| set.sort_unstable());
    checks::require(sets.iter().all(|set| *set == sets[0]), "the sets have different digits")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    placement::draw_sets(mark, "~", geometry, board);
}

/// Sets of one cell are clones.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let (sets, cells) = (item.number(0)?.max(1) as usize, item.cells(1)?);
    let cut =
        || Draft::of_groups(Vec::new(), cells.chunks(cells.len().div_ceil(sets)).map(Vec::from).collect());
    Ok(Vec::from_iter((sets < cells.len()).then(cut)))
}

fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    Some(vec![iss::item(format!("SameValues~{}", mark.groups().count()), &mark.cells, geometry)])
}
