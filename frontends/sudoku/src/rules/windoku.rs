//! Windoku: windows as large as boxes, with a line of cells around each, hold every value.

use quandary_puzzle::Board;

use super::common::{Claim, GridRule, Wording};
use crate::geometry::{Geometry, Group};

const NAME: &str = "windoku";

pub(crate) static RULE: GridRule = GridRule {
    check,
    groups: windows,
    draw,
    wording: &[Wording::of(Claim::All(&[NAME])).named("windoku hypersudoku nrcsudoku")],
    ..GridRule::new(NAME, "No digit repeats in a grey window.")
};

fn check(geometry: &Geometry) -> Result<(), &'static str> {
    super::diagonal::check(geometry)?;
    let is_square = geometry.side().isqrt().pow(2) == geometry.side();
    is_square.then_some(()).ok_or("a side of 4, 9, 16 or another square")
}

fn windows(geometry: &Geometry) -> Vec<Group> {
    let period = geometry.side().isqrt() + 1;
    let window = |line: usize| (!line.is_multiple_of(period)).then_some(line / period);
    geometry.grouped("window", |cell| Some(window(cell.row())? * (period - 2) + window(cell.column())?))
}

fn draw(geometry: &Geometry, board: &mut Board) {
    let cells = windows(geometry).into_iter().flat_map(|window| window.cells);
    cells.for_each(|index| board.shade(geometry.cell(index)));
}
