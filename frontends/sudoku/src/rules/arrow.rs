//! An arrow: the first cells, as many as its number, are a circle that spells the sum of the others.

use quandary_engine::{Constraint, Table, Var, sum, table};
use quandary_puzzle::{Board, Cell, Ink, Shape};
use serde_json::json;

use super::common::fpuzzles::{self, Drafts, Entries};
use super::common::{Claim, Draft, Encoder, Fpuzzles, Mark, MarkKind, Wording, checks};
use crate::geometry::Geometry;
use crate::text::json::Json;

const NAME: &str = "arrow";
/// The most cells in the circle.
const MAX_CIRCLE: usize = 4;

pub(super) static KIND: MarkKind = MarkKind {
    numbers: 1..=1,
    usual_number: |_| Some(1),
    check,
    // A longer circle is read from the left or from the top.
    survives_mirroring: |arrow| circle_length(arrow) == 1,
    fpuzzles: Some(Fpuzzles { key: NAME, read, write, stroke: None }),
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .loosely_named("arrow")
        .with_terms(&[("arrow", "arrow arrows arrow's")])
        .stated(&[
            "arrow sum arrow? circle",
            "circle sum arrow",
            "sum arrow arrow? circle",
            "may repeat arrow",
            "arrow may repeat",
        ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn circle_length(arrow: &Mark) -> usize {
    arrow.value() as usize
}

fn check(arrow: &Mark, _: &Geometry) -> Result<(), &'static str> {
    match circle_length(arrow) {
        length if !(1..=MAX_CIRCLE).contains(&length) => Err("a circle of 1 to 4 cells"),
        length if arrow.cells.len() <= length => Err("cells after the circle"),
        _ => Ok(()),
    }
}

fn constraints(arrow: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (circle, shaft) = cells.split_at(circle_length(arrow));
    if circle.len() > 1 && encoder.values > 9 {
        return with_long_values(circle, shaft, encoder);
    }
    let spelled = circle.iter().rev().zip(0..).map(|(&digit, place)| digit * 10_i64.pow(place));
    vec![sum(shaft).equals(sum(spelled))]
}

/// For a circle that may hold values of several digits: 1 and then 12 spell 112.
fn with_long_values(circle: &[Var], shaft: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let values = encoder.values;
    let most = values * shaft.len() as i64;
    let mut rows = vec![(Vec::new(), 0)];
    for _ in circle {
        let longer = |(row, spelled): (Vec<i64>, i64)| {
            let spellings =
                (1..=values).map(move |value| (value, spelled * 10_i64.pow(value.ilog10() + 1) + value));
            let within_reach = spellings.take_while(move |&(_, spelled)| spelled <= most);
            within_reach.map(move |(value, spelled)| ([&row[..], &[value]].concat(), spelled))
        };
        rows = rows.into_iter().flat_map(longer).collect();
    }
    let spellings =
        Table::new(circle.len() + 1, rows.into_iter().map(|(row, spelled)| [row, vec![spelled]].concat()));
    let total = encoder.model.var(1..=most);
    vec![table([circle, &[total]].concat(), &spellings), sum(shaft).equals(total)]
}

fn verify(arrow: &Mark, values: &[i64], _: i64) -> Result<(), String> {
    let (circle, shaft) = values.split_at(circle_length(arrow));
    let spelled = circle.iter().fold(0, |spelled, digit| spelled * 10_i64.pow(digit.ilog10() + 1) + digit);
    checks::adds_up(shaft, spelled)
}

fn draw(arrow: &Mark, geometry: &Geometry, board: &mut Board) {
    let cells = arrow.places(geometry);
    let (circle, shaft) = cells.split_at(circle_length(arrow));
    circle.iter().for_each(|&cell| board.add_shape(cell, Shape::Ring));
    if circle.len() > 1 {
        board.add_line(circle.iter().copied(), Ink::Grey);
    }
    let distance =
        |cell: &&Cell| cell.row().abs_diff(shaft[0].row()) + cell.column().abs_diff(shaft[0].column());
    board.add_arrow(circle.iter().min_by_key(distance).into_iter().chain(shaft).copied());
}

/// An entry has one circle and any number of shafts, each of which starts in the circle.
fn read<'a>(entry: Json<'a>, geometry: &Geometry) -> Drafts<'a> {
    let mut circle = fpuzzles::cells(entry.field("cells")?, geometry)?;
    circle.sort_unstable();
    // One cell too many is enough to have it refused, and each shaft gets a copy.
    circle.truncate(MAX_CIRCLE + 1);
    let arrow = |line: Vec<usize>| {
        let shaft = &line[usize::from(circle.contains(&line[0]))..];
        Draft::new(Some(circle.len() as i64), [&circle, shaft].concat())
    };
    Ok(fpuzzles::lines(entry, geometry)?.into_iter().filter(|line| line.len() > 1).map(arrow).collect())
}

fn write(arrow: &Mark, geometry: &Geometry) -> Entries {
    let (circle, cells) = (circle_length(arrow), fpuzzles::names(&arrow.cells, geometry));
    if !arrow.cells[..circle].is_sorted() {
        return Err(format!("the order of the circle of the {}", arrow.label(geometry)));
    }
    Ok(vec![json!({"cells": cells[..circle], "lines": [cells[circle - 1..]]})])
}
