//! `neighbours` and `all-pairs`: a test of `a` and `b`, for each cell and the next one, or each cell and any later one.

use std::sync::Arc;

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink};

use super::{Meaning, Own, lexer, parser};
use crate::geometry::Geometry;
use crate::rules::common::{
    Encoder, Filled, Iss, Mark, MarkKind, between_all, between_neighbours, checks, iss, placement,
};
use crate::text::Fault;

pub(crate) static NEIGHBOURS: MarkKind = MarkKind {
    about: |mark, geometry| {
        format!(
            "For each digit a and the next one b along {}: {}.",
            placement::in_words(mark, geometry),
            text(mark)
        )
    },
    compares: true,
    iss: Iss::only_written(|mark, geometry| {
        iss::relation("Pair", mark, geometry, &|a, b| allows(mark, a, b))
    }),
    ..MarkKind::new("neighbours", constraints, verify, draw)
};

pub(crate) static ALL_PAIRS: MarkKind = MarkKind {
    about: |mark, geometry| {
        format!(
            "For each digit a and any later one b of {}: {}.",
            placement::in_words(mark, geometry),
            text(mark)
        )
    },
    weight: |mark, _| mark.cells.len(),
    compares: true,
    iss: Iss::only_written(write_all_pairs),
    ..MarkKind::new("all-pairs", constraints, verify, draw)
};

/// The rule, and about how much work its table is.
pub(super) fn read<'a>(text: &'a str, geometry: &Geometry) -> Result<(Arc<Own>, usize), Fault<'a>> {
    let test = parser::parse(text, &mut parser::among(&["a", "b"]))?;
    let work = geometry.values().pow(2) * test.size().div_ceil(8);
    Ok((
        Arc::new(Own { text: lexer::tidied(text), machines: Vec::new(), meaning: Meaning::Relation(test) }),
        work,
    ))
}

fn text(mark: &Mark) -> &str {
    mark.own.as_ref().map_or("", |own| &own.text)
}

fn allows(mark: &Mark, a: i64, b: i64) -> bool {
    matches!(mark.own.as_ref().map(|own| &own.meaning), Some(Meaning::Relation(test)) if test.at(&[a, b]) != 0)
}

fn constraints(mark: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let allowed = encoder.shared_pairs(format!("own {}", text(mark)), &|a, b| allows(mark, a, b));
    if mark.kind == &NEIGHBOURS { between_neighbours(cells, &allowed) } else { between_all(cells, &allowed) }
}

fn verify(mark: &Mark, digits: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let reach = if mark.kind == &NEIGHBOURS { 1 } else { digits.len() };
    let mut pairs = digits
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| digits[at + 1..].iter().take(reach).map(move |&b| (a, b)));
    pairs.try_for_each(|(a, b)| {
        checks::require(allows(mark, a, b), &format!("it does not hold for {a} and {b}"))
    })
}

/// A thin line, wherever one cell touches the next.
pub(super) fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    let touch = |a: &usize, b: &usize| {
        let (a, b) = (geometry.cell(*a), geometry.cell(*b));
        a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1
    };
    for stretch in mark.groups().flat_map(|cells| cells.chunk_by(touch)).filter(|stretch| stretch.len() > 1) {
        board.add_line(stretch.iter().map(|&index| geometry.cell(index)), Ink::Silver);
    }
}

/// There the test of all pairs must be symmetric.
fn write_all_pairs(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let key = iss::key(geometry, &|a, b| allows(mark, a, b));
    if key == iss::key(geometry, &|a, b| allows(mark, b, a)) {
        return iss::relation("PairX", mark, geometry, &|a, b| allows(mark, a, b));
    }
    let pairs = (0..mark.cells.len()).flat_map(|b| (0..b).map(move |a| [mark.cells[a], mark.cells[b]]));
    Some(pairs.map(|pair| iss::item(format!("Pair~{key}~_"), &pair, geometry)).collect())
}
