//! A look-and-say cage: its numbers are pairs, of how many times a digit is there and of that digit.

use quandary_engine::{Constraint, Var, count};
use quandary_puzzle::Board;

use super::common::{Claim, Draft, Encoder, Filled, Iss, MANY, Mark, MarkKind, Wording, checks, iss};
use crate::geometry::Geometry;

const NAME: &str = "look-and-say";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "A cage's corner in quotes says what is in it: “2×3” is exactly two 3s. Other digits are free."
            .to_owned()
    },
    numbers: 2..=MANY,
    is_unordered: true,
    check: |mark, _| {
        mark.numbers
            .len()
            .is_multiple_of(2)
            .then_some(())
            .ok_or("pairs of numbers: how many, and of which digit")
    },
    weight: |mark, _| mark.numbers.len(),
    iss: Iss { names: "LookAndSay", read: read_iss, write: write_iss },
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("looksay lookandsay")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(mark: &Mark, cells: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    mark.numbers.chunks(2).map(|pair| count(cells, pair[1], pair[0])).collect()
}

fn verify(mark: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    mark.numbers.chunks(2).try_for_each(|pair| {
        let found = checks::times(digits, pair[1]);
        checks::require(found == pair[0], &format!("{found} of the cells have {}", pair[1]))
    })
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    let pairs = Vec::from_iter(mark.numbers.chunks(2).map(|pair| format!("{}×{}", pair[0], pair[1])));
    board.add_cage(mark.places(geometry), format!("“{}”", pairs.join(" ")));
}

fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let numbers = item.word(0)?.split_inclusive(|_| true).map(iss::number).collect::<Result<_, _>>()?;
    Ok(vec![Draft::of_groups(numbers, vec![item.cells(1)?])])
}

fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let clue = Some(iss::joined(mark.numbers.iter().copied(), ""))
        .filter(|clue| clue.len() == mark.numbers.len())?;
    Some(vec![iss::item(format!("LookAndSay~{clue}"), &mark.cells, geometry)])
}
