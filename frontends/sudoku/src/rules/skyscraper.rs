//! A skyscraper clue: so many digits of a row or column are greater than all before them. A 0 is no building.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Shape};

use super::common::{
    Claim, Diagram, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, State, Wording, checks, placement,
};
use crate::geometry::Geometry;

const NAME: &str = "skyscraper";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "Digits are buildings. A boxed number outside counts those that are seen from there: a taller one hides a shorter.".to_owned()
    },
    numbers: 1..=1,
    check: |clue, geometry| {
        placement::along_a_row_or_column(clue, geometry)
            .and((clue.value() > 0).then_some(()).ok_or("a number above 0"))
    },
    weight: |clue, digits| digits * digits * digits.min(clue.value() as usize),
    site: Some(Site::Outside),
    fpuzzles: Some(Fpuzzles::outside(NAME)),
    iss: Iss::outside("Skyscraper"),
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .loosely_named("skyscraper")
        .with_terms(&[
            ("skyscraper", "skyscraper skyscrapers building buildings"),
            ("taller", "taller higher"),
            ("hide", "hide hides obscure obscures"),
        ])
        .stated(&[
            "represent|represents skyscraper height",
            "taller skyscraper? hide smaller|shorter|lower ones|skyscraper",
            "clue outside visible skyscraper row or? column from clue's? way view?",
        ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

/// The machine remembers the tallest building so far, and how many it has seen.
fn constraints(clue: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let step = |_, [tallest, seen, ..]: State, digit: i64| {
        Some([tallest.max(digit), seen + i64::from(digit > tallest), 0, 0])
            .filter(|state| state[1] <= clue.value())
    };
    let own = encoder.machine((clue, line), &step, &|state| state[1] == clue.value());
    // The line repeats no digit, so its tallest so far is at least as great as its length so far.
    let least = encoder.least;
    let strictly = |position: usize, state: State, digit: i64| {
        let is_new = digit != state[0] || position == 0 || digit == 0;
        Vec::from_iter(
            step(position, state, digit).filter(|next| is_new && next[0] >= least + position as i64),
        )
    };
    let shape = (line.len(), encoder.digits());
    let make = || Diagram::new(shape.clone(), State::default(), &strictly, &|state| state[1] == clue.value());
    let strict = encoder.shared_diagram(format!("strict {NAME} {} {}", clue.value(), line.len()), &make);
    encoder.implied.push(strict.on(line));
    own
}

fn verify(clue: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let seen = (0..line.len())
        .filter(|&at| line[at] > 0 && line[..at].iter().all(|&before| before < line[at]))
        .count();
    checks::require(seen as i64 == clue.value(), &format!("{seen} are seen"))
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    placement::draw_outside(clue, clue.value().to_string(), Some(Shape::Frame), geometry, board);
}
