//! A lunchbox: its digits differ, and those between the least and the greatest of them add up to the number.

use quandary_engine::{Constraint, Var, all_different, any_of, distinct_sum, element, member};
use quandary_puzzle::{Board, Ink};

use super::common::{Claim, Draft, Encoder, Filled, Iss, Mark, MarkKind, Wording, checks, iss};
use crate::geometry::Geometry;

const NAME: &str = "lunchbox";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "No digit repeats in a yellow cage, and those between its least and its greatest add up to its number.".to_owned()
    },
    numbers: 1..=1,
    check: |mark, geometry| {
        (2..=geometry.values())
            .contains(&mark.cells.len())
            .then_some(())
            .ok_or("from two cells to as many as there are digits")
    },
    weight: |mark, _| 4 * mark.cells.len().pow(2),
    iss: Iss {
        names: "Lunchbox Sandwich",
        read: read_iss,
        write: |mark, geometry| {
            Some(vec![iss::item(format!("Lunchbox~{}", mark.value()), &mark.cells, geometry)])
        },
    },
    wording: &[Wording::of(Claim::Marks(&[NAME])).loosely_named("lunchbox")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

/// For each two cells, a choice says that they are the crusts.
fn constraints(mark: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (length, mut constraints) = (line.len(), vec![all_different(line)]);
    let [lowest, highest] = [(); 2].map(|()| encoder.model.var(0..length as i64));
    let [least, greatest] = [(); 2].map(|()| encoder.model.var(encoder.digits()));
    constraints.extend([
        element(lowest, line, least),
        element(highest, line, greatest),
        greatest.at_least(least + (length as i64 - 1)),
    ]);
    for (at, &cell) in (0..).zip(line) {
        constraints.extend([cell.at_least(least), cell.at_most(greatest)]);
        constraints.extend([
            cell.greater_than(least).only_if(lowest.is_not(at)),
            cell.less_than(greatest).only_if(highest.is_not(at)),
        ]);
    }
    let mut choices = Vec::new();
    for (first, last) in (0..length).flat_map(|last| (0..last).map(move |first| (first, last))) {
        let (are_crusts, filling) = (encoder.model.bool(), &line[first + 1..last]);
        let ends = [first as i64, last as i64];
        constraints.extend(
            [member(lowest, ends), member(highest, ends), distinct_sum(filling, mark.value())]
                .map(|own| own.only_if(are_crusts)),
        );
        constraints.extend(
            [ends, [ends[1], ends[0]]]
                .map(|[a, b]| any_of([lowest.is_not(a), highest.is_not(b), are_crusts.into()])),
        );
        // Even at their most extreme, the filling's digits must leave room for the crusts.
        let (cells, spread) = (filling.len() as i64, (filling.len() * (filling.len() + 1) / 2) as i64);
        let room = [
            (least * cells).at_most(mark.value() - spread),
            (greatest * cells).at_least(mark.value() + spread),
        ];
        constraints.extend(room.into_iter().filter(|_| cells > 0).map(|own| own.only_if(are_crusts)));
        choices.push(are_crusts);
    }
    constraints.extend([lowest.differs_from(highest), any_of(choices)]);
    constraints
}

fn verify(mark: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::all_differ(mark, line)?;
    let is_crust = |digit: &i64| Some(digit) == line.iter().min() || Some(digit) == line.iter().max();
    checks::adds_up(line.split(is_crust).nth(1).unwrap_or_default(), mark.value())
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    mark.places(geometry).into_iter().for_each(|cell| board.tint(cell, Ink::Yellow));
    board.add_cage(mark.places(geometry), format!(":{}:", mark.value()));
}

/// A sandwich whose line lacks some digit is one too.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let (total, cells) =
        (item.number(0)?, if item.name == "Sandwich" { item.line(1)? } else { item.cells(1)? });
    let is_own = item.name != "Sandwich" || cells.len() < item.geometry.values();
    Ok(Vec::from_iter(is_own.then(|| Draft::new(Some(total), cells))))
}
