//! A zipper line: cells that are equally far from its middle have the same sum, which a middle cell holds.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink, Shape};

use super::common::{Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, checks};
use crate::geometry::Geometry;

const NAME: &str = "zipper";
const STROKE: Stroke = Stroke { name: "Zipper Line", colour: "#BFB4F2", width: 0.25 };

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "On a lavender line, digits that are equally far from the middle have the same sum, which a middle cell holds."
            .to_owned()
    },
    site: Some(Site::Line(3, 5)),
    fpuzzles: Some(Fpuzzles::lines("zipperline").drawn_as(STROKE)),
    iss: Iss::cells("Zipper"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("zipperline").loosely_named("zipper")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (line, half) = (&mark.cells, mark.cells.len() / 2);
    let pairs = Vec::from_iter((0..half).map(|at| [line[at], line[line.len() - 1 - at]]));
    let middle = Some(&line[half..line.len() - half]).filter(|middle| !middle.is_empty());
    encoder.balance(&Vec::from_iter(pairs.iter().map(|pair| &pair[..]).chain(middle)))
}

fn verify(_: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let sum = |(at, digit): (usize, &i64)| {
        if 2 * at + 1 == line.len() { *digit } else { digit + line[line.len() - 1 - at] }
    };
    checks::sums_agree(Vec::from_iter(line.iter().enumerate().map(sum)).chunks(1))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Lavender);
    if mark.cells.len() % 2 == 1 {
        board.add_shape(geometry.cell(mark.cells[mark.cells.len() / 2]), Shape::Bulb(Ink::Lavender));
    }
}
