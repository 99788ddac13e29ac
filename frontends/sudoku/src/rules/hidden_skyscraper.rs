//! A hidden skyscraper: the number is the first digit of a row or column that is less than the one before it.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::Board;

use super::common::{Claim, Encoder, Filled, Iss, Mark, MarkKind, Site, State, Wording, checks, placement};
use crate::geometry::Geometry;

const NAME: &str = "hidden-skyscraper";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "A number in brackets outside is the first digit from there that is less than the one before it."
            .to_owned()
    },
    numbers: 1..=1,
    check: placement::along_a_row_or_column,
    weight: |_, digits| digits * digits,
    site: Some(Site::Outside),
    iss: Iss::outside("HiddenSkyscraper"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("hiddenskyscraper")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

/// The machine remembers the last digit, until it has found the hidden one.
fn constraints(clue: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    const FOUND: State = [0, 1, 0, 0];
    let step = |position, state: State, digit| match state {
        FOUND => Some(FOUND),
        _ if position == 0 || digit > state[0] => Some([digit, 0, 0, 0]),
        _ => (digit == clue.value() && digit < state[0]).then_some(FOUND),
    };
    encoder.machine((clue, line), &step, &|state| state == FOUND)
}

fn verify(clue: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let first = line.windows(2).find(|pair| pair[1] <= pair[0]).ok_or("no digit is hidden")?;
    checks::require(
        first[1] == clue.value() && first[1] < first[0],
        &format!("the first hidden digit is {}", first[1]),
    )
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    placement::draw_outside(clue, format!("({})", clue.value()), None, geometry, board);
}
