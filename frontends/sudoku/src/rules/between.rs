//! A between line: the digits along it lie strictly between those at its ends.

use quandary_engine::{Constraint, Var, table};
use quandary_puzzle::{Board, Ink, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, placement,
};
use crate::geometry::Geometry;

const NAME: &str = "between";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| "The digits along a thin line lie strictly between the two in its circles.".to_owned(),
    check: placement::with_two_ends,
    weight: |_, digits| digits.pow(3) / 3,
    site: Some(Site::Line(4, 6)),
    fpuzzles: Some(Fpuzzles::lines("betweenline")),
    iss: Iss::cells("Between"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("betweenline").stated(&[
        "between? line lie? between circle end*",
        "between? line lie? between end* circle?",
        "between? line lie? between circle not inclusive",
    ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (first, last) = (line[0], line[line.len() - 1]);
    let in_order = encoder.triples(NAME, |a, middle, b| a.min(b) < middle && middle < a.max(b));
    let longest = encoder.runs(&mark.cells[1..line.len() - 1]).iter().map(Vec::len).max().unwrap_or(0);
    if longest > 1 {
        let leave_room = encoder.pairs(NAME, longest as i64, |a, b, cells| (a - b).abs() > cells);
        encoder.implied.push(table([first, last], &leave_room));
    }
    line[1..line.len() - 1].iter().map(|&middle| table([first, middle, last], &in_order)).collect()
}

fn verify(_: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let (first, last) = (line[0], line[line.len() - 1]);
    let is_between = |digit: &i64| (digit - first) * (last - digit) > 0;
    checks::require(
        line[1..line.len() - 1].iter().all(is_between),
        &format!("a digit is not between {first} and {last}"),
    )
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Silver);
    placement::draw_ends(mark, Shape::Bead, geometry, board);
}
