//! A lockout line: its ends differ by the number or more, and no other digit on it is between them or equal to one.

use quandary_engine::{Constraint, Var, table};
use quandary_puzzle::{Board, Ink, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, checks, placement,
};
use crate::geometry::Geometry;

const NAME: &str = "lockout";
const STROKE: Stroke = Stroke { name: "Lockout Line", colour: "#9CC9F5", width: 0.1 };

pub(super) static KIND: MarkKind = MarkKind {
    about: |mark, _| {
        let gap = mark.value();
        format!(
            "The diamonds of a line differ by {gap} or more, and its other digits are above both or below both."
        )
    },
    numbers: 1..=1,
    usual_number: |digits| Some(digits as i64 / 2),
    check: |mark, geometry| {
        placement::with_two_ends(mark, geometry)
            .and((mark.value() > 0).then_some(()).ok_or("a number above 0"))
    },
    weight: |_, digits| digits.pow(3),
    site: Some(Site::Line(4, 6)),
    fpuzzles: Some(Fpuzzles::lines(NAME).drawn_as(STROKE)),
    iss: Iss::numbered("Lockout"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("lockoutline lockout")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (first, last) = (line[0], line[line.len() - 1]);
    let apart = encoder.pairs(NAME, mark.value(), |a, b, gap| (a - b).abs() >= gap);
    let outside = encoder.triples(NAME, |a, other, b| other < a.min(b) || a.max(b) < other);
    let others = line[1..line.len() - 1].iter().map(|&other| table([first, other, last], &outside));
    others.chain([table([first, last], &apart)]).collect()
}

fn verify(mark: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let (first, last, gap) = (line[0], line[line.len() - 1], mark.value());
    checks::require((first - last).abs() >= gap, &format!("the ends differ by less than {gap}"))?;
    let is_outside = |digit: &i64| (digit - first) * (last - digit) < 0;
    checks::require(
        line[1..line.len() - 1].iter().all(is_outside),
        &format!("a digit is from {first} to {last}"),
    )
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Blue);
    placement::draw_ends(mark, Shape::Diamond, geometry, board);
    if !mark.is_usual(geometry) {
        board.set_corner_text(geometry.cell(mark.cells[0]), format!("≥{}", mark.value()));
    }
}
