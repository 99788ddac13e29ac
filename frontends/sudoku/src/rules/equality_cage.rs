//! An equality cage: its digits differ, half of them are odd, and half are low and half high.

use quandary_engine::{Constraint, Var, all_different, sum};
use quandary_puzzle::Board;

use super::common::{Claim, Encoder, Filled, Iss, Mark, MarkKind, Wording, checks, each_among};
use crate::geometry::Geometry;

const NAME: &str = "equality-cage";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "No digit repeats in a cage marked ½. Half of its digits are odd, half are low and half are high."
            .to_owned()
    },
    is_unordered: true,
    check: |cage, _| cage.cells.len().is_multiple_of(2).then_some(()).ok_or("an even number of cells"),
    weight: |_, digits| digits,
    shows_in_terminal: true,
    iss: Iss::cells("EqualityCage"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("equalitycage")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(_: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (digits, half) = (Vec::from_iter(encoder.digits()), encoder.geometry.values() / 2);
    let odd = Vec::from_iter(encoder.digits().filter(|digit| digit % 2 == 1));
    let classes = [&odd[..], &digits[..half], &digits[digits.len() - half..]];
    let halves = classes.map(|class| sum(encoder.are_among(cells, class)).equals(cells.len() as i64 / 2));
    let no_middle = each_among(cells, &mut classes[1].iter().chain(classes[2]).copied());
    [halves.into(), no_middle, vec![all_different(cells)]].concat()
}

fn verify(cage: &Mark, digits: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    checks::all_differ(cage, digits)?;
    let twice_middle = grid.geometry.digits().start() + grid.geometry.digits().end();
    let is_half =
        |test: &dyn Fn(i64) -> bool| 2 * digits.iter().filter(|&&digit| test(digit)).count() == digits.len();
    checks::require(is_half(&|digit| digit % 2 == 1), "not half of the digits are odd")?;
    let is_even_split =
        is_half(&|digit| 2 * digit < twice_middle) && is_half(&|digit| 2 * digit > twice_middle);
    checks::require(is_even_split, "the digits are not half low and half high")
}

fn draw(cage: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_cage(cage.places(geometry), "½");
}
