//! A modular line: any so many cells in a row on it leave different remainders when divided by that number.

use quandary_engine::{Constraint, Var, table};
use quandary_puzzle::{Board, Ink};

use super::common::{Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, checks};
use crate::geometry::Geometry;

const NAME: &str = "modular";
const PARITY: i64 = 2;
const STROKE: Stroke = Stroke { name: "Modular Line", colour: "#33BBAA", width: 0.25 };

pub(super) static KIND: MarkKind = MarkKind {
    shorthands: &[("parity", PARITY)],
    about: |mark, _| match mark.value() {
        PARITY => "Odd and even digits alternate along a red line with no circles.".to_owned(),
        3 => {
            "Any three cells in a row on a teal line leave different remainders when divided by 3.".to_owned()
        }
        number => format!(
            "Any {number} cells in a row on a teal line marked %{number} leave different remainders when divided by {number}."
        ),
    },
    numbers: 1..=1,
    usual_number: |_| Some(3),
    check: |mark, geometry| {
        (1..=geometry.values() as i64)
            .contains(&mark.value())
            .then_some(())
            .ok_or("a number from 1 to that of the digits")
    },
    weight: |mark, _| mark.value() as usize,
    site: Some(Site::Line(4, 7)),
    fpuzzles: Some(Fpuzzles {
        numbered_keys: &[("parityline", PARITY)],
        ..Fpuzzles::lines("modularline").drawn_as(STROKE)
    }),
    iss: Iss::numbered("Modular"),
    wording: &[
        Wording::of(Claim::Marks(&[NAME])).named("modularline").loosely_named("modular"),
        Wording::of(Claim::Numbered(NAME, PARITY))
            .named("parityline")
            .stated(&["colour? line alternate between? odd even"]),
    ],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

/// The digits fall into so many classes, which take turns along the line.
pub(super) fn in_turn(
    line: &[Var],
    (name, classes): (&str, usize),
    class_of: &dyn Fn(i64) -> i64,
    encoder: &mut Encoder<'_>,
) -> Vec<Constraint> {
    let [unlike, alike] = [false, true].map(|are_alike| {
        encoder.shared_pairs(format!("{name} {classes} {are_alike}"), &|a, b| {
            (class_of(a) == class_of(b)) == are_alike
        })
    });
    let pairs = (1..=classes).flat_map(|apart| line.windows(apart + 1));
    pairs
        .map(|cells| {
            table([cells[0], cells[cells.len() - 1]], if cells.len() > classes { &alike } else { &unlike })
        })
        .collect()
}

fn constraints(mark: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    in_turn(line, (NAME, mark.value() as usize), &|digit| digit % mark.value(), encoder)
}

fn verify(mark: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::take_turns(line, mark.value() as usize, &|digit| digit % mark.value(), "leave the same remainder")
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    if !mark.is_usual(geometry) && mark.value() != PARITY {
        board.set_corner_text(geometry.cell(mark.cells[0]), format!("%{}", mark.value()));
    }
    board.add_line(mark.places(geometry), if mark.value() == PARITY { Ink::Red } else { Ink::Teal });
}
