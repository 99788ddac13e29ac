//! Cells that hold each of the numbers as often as it is listed: at least, or exactly.

use std::collections::BTreeMap;

use quandary_engine::{Constraint, Var, any_of, cardinality, count};
use quandary_puzzle::Board;

use super::common::{Draft, Encoder, Filled, Iss, MANY, Mark, MarkKind, checks, iss};
use crate::geometry::Geometry;

const fn kind(name: &'static str, iss: &'static str, about: fn(&Mark, &Geometry) -> String) -> MarkKind {
    let read = |item: &iss::Item<'_>| Ok(vec![Draft::of_groups(item.numbers(0)?, vec![item.cells(1)?])]);
    let write = |mark: &Mark, geometry: &Geometry| {
        let head = format!("{}~{}", mark.kind.iss.names, iss::joined(mark.numbers.iter().copied(), "_"));
        Some(vec![iss::item(head, &mark.cells, geometry)])
    };
    MarkKind {
        about,
        numbers: 1..=MANY,
        is_unordered: true,
        weight: |_, digits| digits,
        iss: Iss { names: iss, read, write },
        ..MarkKind::new(name, at_least, verify_at_least, draw)
    }
}

pub(super) static AT_LEAST: MarkKind = kind("contains", "ContainAtLeast", |_, _| {
    "A cage marked + holds each digit in its corner at least as often as it is listed.".to_owned()
});

pub(super) static EXACTLY: MarkKind = MarkKind {
    constraints: |mark, cells, _| {
        tallies(mark).into_iter().map(|(digit, times)| count(cells, digit, times as i64)).collect()
    },
    verify: |mark, digits, _| verify(mark, digits, |found, listed| found == listed),
    ..kind("contains-exactly", "ContainExact", |_, _| {
        "A cage marked ! holds each digit in its corner exactly as often as it is listed.".to_owned()
    })
};

fn tallies(mark: &Mark) -> BTreeMap<i64, usize> {
    let mut tallies = BTreeMap::new();
    mark.numbers.iter().for_each(|&digit| *tallies.entry(digit).or_default() += 1);
    tallies
}

pub(super) fn at_least(mark: &Mark, cells: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    match mark.numbers[..] {
        [digit] => vec![any_of(cells.iter().map(|cell| cell.is(digit)))],
        _ => vec![cardinality(
            cells,
            tallies(mark).into_iter().map(|(digit, times)| (digit, times..=times.max(cells.len()))),
        )],
    }
}

pub(super) fn verify_at_least(mark: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    verify(mark, digits, |found, listed| found >= listed)
}

fn verify(mark: &Mark, digits: &[i64], is_enough: fn(i64, i64) -> bool) -> Result<(), String> {
    mark.numbers.iter().try_for_each(|&digit| {
        let found = checks::times(digits, digit);
        checks::require(
            is_enough(found, checks::times(&mark.numbers, digit)),
            &format!("{found} of the cells have {digit}"),
        )
    })
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    let sign = if mark.kind == &EXACTLY { "!" } else { "+" };
    let between = if geometry.values() > 9 { "," } else { "" };
    board.add_cage(mark.places(geometry), iss::joined(mark.numbers.iter().copied(), between) + sign);
}
