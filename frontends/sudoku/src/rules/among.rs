//! The first number says how many of the cells have one of the other numbers.

use quandary_engine::{Constraint, Var, count, sum};

use super::common::{Encoder, Filled, Iss, MANY, Mark, MarkKind, checks, iss, placement};
use crate::geometry::Geometry;

const NAME: &str = "among";

pub(crate) static KIND: MarkKind = MarkKind {
    about: |mark, geometry| {
        let (digits, cells) =
            (iss::joined(mark.numbers[1..].iter().copied(), " or "), placement::in_words(mark, geometry));
        format!("Exactly {} of {cells} have {digits}.", mark.value())
    },
    numbers: 2..=MANY,
    is_unordered: true,
    iss: Iss::only_written(write_iss),
    ..MarkKind::new(NAME, constraints, verify, |_, _, _| {})
};

fn constraints(mark: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    match mark.numbers[1..] {
        [digit] => vec![count(cells, digit, mark.value())],
        _ => vec![sum(encoder.are_among(cells, &mark.numbers[1..])).equals(mark.value())],
    }
}

fn verify(mark: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let found = digits.iter().filter(|digit| mark.numbers[1..].contains(digit)).count() as i64;
    checks::require(found == mark.value(), &format!("{found} of the cells have one of the digits"))
}

/// As a pattern.
fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let wanted = geometry.digits().filter(|digit| mark.numbers[1..].contains(digit));
    let class = Some(String::from_iter(wanted.filter_map(|digit| char::from_digit(digit as u32, 36))))
        .filter(|class| !class.is_empty())?;
    let pattern = format!("[^{class}]*([{class}][^{class}]*){{{}}}", mark.value());
    Some(vec![iss::item(format!("Regex~{}", iss::text_in_base_64(&pattern)), &mark.cells, geometry)])
}
