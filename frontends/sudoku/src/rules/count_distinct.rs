//! The first cell counts the different digits in the others.

use quandary_engine::{Constraint, Var, sum};
use quandary_puzzle::Board;

use super::common::{Draft, Encoder, Filled, Iss, Mark, MarkKind, checks, iss, placement};
use crate::geometry::Geometry;

const NAME: &str = "count-distinct";

pub(super) static KIND: MarkKind = MarkKind {
    about: |mark, geometry| {
        format!("{} counts the different digits in the cage with its name.", geometry.name(mark.cells[0]))
    },
    groups: 2..=2,
    check: |mark, _| placement::has_a_head(mark),
    weight: |_, digits| digits,
    iss: Iss {
        names: "CountDistinct",
        read: |item| {
            Ok(vec![Draft::of_groups(Vec::new(), vec![vec![item.cell(item.word(0)?)?], item.cells(1)?])])
        },
        write: |mark, geometry| Some(vec![iss::item("CountDistinct", &mark.cells, geometry)]),
    },
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (used, mut constraints) = encoder.used_digits(&cells[1..]);
    constraints.push(sum(used).equals(cells[0]));
    constraints
}

fn verify(_: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let found = crate::set_of(&digits[1..]).len() as i64;
    checks::require(found == digits[0], &format!("there are {found} different digits"))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_cage(mark.places(geometry).split_off(1), geometry.name(mark.cells[0]));
}
