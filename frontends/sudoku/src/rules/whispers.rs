//! German whispers: neighbours on the line differ by the number or more.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink};

use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, between_neighbours,
    checks, iss,
};
use crate::geometry::Geometry;

const NAME: &str = "whispers";
/// The least difference on a Dutch line.
const DUTCH: i64 = 4;
const STROKE: Stroke = Stroke { name: "Whispers", colour: "#67F067", width: 0.3 };

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    usual_number: |side| Some(side.div_ceil(2) as i64),
    fpuzzles: Some(Fpuzzles {
        numbered_keys: &[("dutchwhispers", DUTCH)],
        ..Fpuzzles::lines(NAME).drawn_as(STROKE)
    }),
    shorthands: &[("dutch-whispers", DUTCH)],
    about: |mark, geometry| match mark.value() {
        gap if mark.is_usual(geometry) => format!("Neighbours on a green line differ by {gap} or more."),
        DUTCH => format!("Neighbours on an orange line differ by {DUTCH} or more."),
        _ => "Neighbours on a green line that starts at ≥ differ by at least the number there.".to_owned(),
    },
    site: Some(Site::Line(3, 7)),
    iss: Iss { names: "Whisper", read: read_iss, write: iss::plain },
    wording: &[
        Wording::of(Claim::Marks(&[NAME]))
            .named("germanwhisper germanwhisperline germanwhispersline")
            .loosely_named("whisper"),
        Wording::of(Claim::Numbered(NAME, 5))
            .stated(&["adjacent colour? line differ least 5", "adjacent colour? line differ 5 or more"]),
        Wording::of(Claim::Numbered(NAME, DUTCH))
            .named("dutchwhisper dutchwhisperline dutchwhispersline")
            .stated(&["adjacent colour? line differ least 4", "adjacent colour? line differ 4 or more"]),
    ],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    between_neighbours(line, &encoder.pairs(NAME, mark.value(), |a, b, gap| (a - b).abs() >= gap))
}

fn verify(mark: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let gap = mark.value();
    let are_apart = line.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= gap);
    checks::require(are_apart, &format!("two neighbours differ by less than {gap}"))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    let is_dutch = mark.value() == DUTCH && !mark.is_usual(geometry);
    if !mark.is_usual(geometry) && !is_dutch {
        board.set_corner_text(geometry.cell(mark.cells[0]), format!("≥{}", mark.value()));
    }
    board.add_line(mark.places(geometry), if is_dutch { Ink::Orange } else { Ink::Green });
}

/// An item with no number has a difference of 5, on any grid.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let gap = item.number(0).ok();
    Ok(vec![Draft::new(gap.or(Some(5)), item.cells(usize::from(gap.is_some()))?)])
}
