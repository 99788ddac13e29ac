//! An X-sum: the first digit of a row or column says how many digits, itself included, add up to the number.

use quandary_engine::{Constraint, Var, distinct_sum, member, sum};
use quandary_puzzle::{Board, Shape};

use super::common::{
    Claim, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, placement,
};
use crate::geometry::Geometry;

const NAME: &str = "x-sum";

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| {
        "A circled number outside is the sum of the first X digits from there, where X is the first."
            .to_owned()
    },
    numbers: 1..=1,
    check: |clue, geometry| {
        placement::along_a_row_or_column(clue, geometry)
            .and((clue.value() > 0).then_some(()).ok_or("a number above 0"))
    },
    weight: |_, digits| digits,
    site: Some(Site::Outside),
    fpuzzles: Some(Fpuzzles::outside("xsum")),
    iss: Iss::outside("XSum"),
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("xsum")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(clue: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let mut constraints = vec![member(line[0], 1..=line.len() as i64)];
    for length in 1..=line.len() {
        let (is_meant, rest) = (line[0].is(length as i64), clue.value() - length as i64);
        constraints.push(sum(&line[1..length]).equals(rest).only_if(is_meant));
        encoder.implied.extend(
            (length > 2 && line.len() <= 16)
                .then(|| distinct_sum(&line[..length], clue.value()).only_if(is_meant)),
        );
    }
    constraints
}

fn verify(clue: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::adds_up(line.get(..line[0] as usize).ok_or("the line is too short")?, clue.value())
}

fn draw(clue: &Mark, geometry: &Geometry, board: &mut Board) {
    placement::draw_outside(clue, clue.value().to_string(), Some(Shape::Ring), geometry, board);
}
