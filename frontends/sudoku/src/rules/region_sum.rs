//! A region-sum line: each stretch of it within one box or region has the same sum.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink};

use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Stroke, Wording, checks, iss,
    placement,
};
use crate::geometry::Geometry;

const NAME: &str = "region-sum";
const STROKE: Stroke = Stroke { name: "Region Sum Line", colour: "#2ECBFF", width: 0.25 };

pub(super) static KIND: MarkKind = MarkKind {
    about: |_, _| "Borders of boxes cut a blue line into stretches that all have the same sum.".to_owned(),
    check: |mark, geometry| match geometry.unknown_regions() {
        Some(_) => Err("regions that are known"),
        None => placement::in_the_grid(mark, geometry),
    },
    site: Some(Site::Line(4, 7)),
    fpuzzles: Some(Fpuzzles::lines("regionsumline").drawn_as(STROKE)),
    iss: Iss { names: "RegionSumLine", read: read_iss, write: write_iss },
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("regionsumline regionsum equalsumline").stated(&[
        "colour? line same? sum box|region passes through",
        "box|region borders divide|split colour? line segments same? sum",
    ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn is_a_loop(line: &[usize]) -> bool {
    line.len() > 2 && line.first() == line.last()
}

/// A loop has no start, so its first and last stretches are one.
fn stretches(mark: &Mark, geometry: &Geometry) -> Vec<Vec<usize>> {
    let region = |&index: &usize| geometry.region(geometry.cell(index)).filter(|_| !geometry.is_latin());
    let mut stretches = Vec::from_iter(mark.cells.chunk_by(|a, b| region(a) == region(b)).map(Vec::from));
    if is_a_loop(&mark.cells) && stretches.len() > 1 {
        let last = stretches.pop().unwrap_or_default();
        stretches[0].extend(&last[..last.len() - 1]);
    }
    stretches
}

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let stretches = stretches(mark, encoder.geometry);
    encoder.balance(&Vec::from_iter(stretches.iter().map(Vec::as_slice)))
}

fn verify(mark: &Mark, digits: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    let region = |at: usize| grid.region(mark.cells[at]).filter(|_| !grid.geometry.is_latin());
    let mut sums = vec![digits[0]];
    for (at, &digit) in digits.iter().enumerate().skip(1) {
        match sums.last_mut().filter(|_| region(at) == region(at - 1)) {
            Some(sum) => *sum += digit,
            None => sums.push(digit),
        }
    }
    if is_a_loop(&mark.cells) && sums.len() > 1 {
        sums[0] += sums.pop().unwrap_or_default() - digits[0];
    }
    checks::sums_agree(sums.chunks(1))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Azure);
}

/// There a line that ends where it began counts that cell twice.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    Ok(Vec::from_iter(
        Some(item.cells(0)?).filter(|line| !is_a_loop(line)).map(|line| Draft::new(None, line)),
    ))
}

fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    if !is_a_loop(&mark.cells) && geometry.has_whole_lines() {
        return iss::plain(mark, geometry);
    }
    let stretches = stretches(mark, geometry);
    Some(vec![iss::grouped_item("EqualSum".to_owned(), stretches.iter().map(Vec::as_slice), geometry)])
}
