//! German whispers: neighbours on the line differ by the number or more.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink};

use super::common::{Claim, Encoder, Fpuzzles, Mark, MarkKind, Stroke, Wording, between_neighbours, checks};
use crate::geometry::Geometry;

const NAME: &str = "whispers";
const STROKE: Stroke = Stroke { name: "Whispers", colour: "#67F067", width: 0.3 };

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    usual_number: |side| Some(side.div_ceil(2) as i64),
    fpuzzles: Some(Fpuzzles::lines(NAME).drawn_as(STROKE)),
    wording: &[
        Wording::of(Claim::Marks(&[NAME]))
            .named("germanwhisper germanwhisperline germanwhispersline")
            .loosely_named("whisper"),
        Wording::of(Claim::Numbered(NAME, 5))
            .stated(&["adjacent colour? line differ least 5", "adjacent colour? line differ 5 or more"]),
    ],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    between_neighbours(line, &encoder.pairs(NAME, mark.value(), |a, b, gap| (a - b).abs() >= gap))
}

fn verify(mark: &Mark, line: &[i64], _: i64) -> Result<(), String> {
    let gap = mark.value();
    let are_apart = line.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= gap);
    checks::require(are_apart, &format!("two neighbours differ by less than {gap}"))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    if !mark.is_usual(geometry) {
        board.set_corner_text(geometry.cell(mark.cells[0]), format!("≥{}", mark.value()));
    }
    board.add_line(mark.places(geometry), Ink::Green);
}
