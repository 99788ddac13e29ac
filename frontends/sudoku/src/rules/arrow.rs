//! An arrow: the first cells, as many as its number, are a circle that spells the sum of the others.

use quandary_engine::{Constraint, Table, Var, sum, table};
use quandary_puzzle::{Board, Cell, Shape};
use serde_json::json;

use super::common::fpuzzles::{self, Drafts, Entries};
use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, iss,
};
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
    fpuzzles: Some(Fpuzzles::new(NAME, read, write)),
    shorthands: &[("pill-arrow", 2)],
    about: |arrow, geometry| match circle_length(arrow) {
        1 => "The digits along an arrow add up to the digit in its circle.".to_owned(),
        length if !arrow.cells[..length].is_sorted() => {
            format!(
                "The digits along one arrow add up to the number in its pill, read from {}.",
                geometry.name(arrow.cells[0])
            )
        }
        _ => "The digits along an arrow add up to the number in its pill, read to the right or down."
            .to_owned(),
    },
    site: Some(Site::Line(3, 5)),
    iss: Iss { names: "Arrow PillArrow", read: read_iss, write: write_iss },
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
    if circle.len() == 1 {
        return encoder.balance(&[&arrow.cells[..1], &arrow.cells[1..]]);
    }
    if encoder.greatest > 9 {
        return with_long_values(circle, shaft, encoder);
    }
    let spelled = circle.iter().rev().zip(0..).map(|(&digit, place)| digit * 10_i64.pow(place));
    let (spelled, by_runs) = (sum(spelled), encoder.by_runs(&arrow.cells[circle.len()..]));
    encoder.implied.push(by_runs.equals(&spelled));
    vec![sum(shaft).equals(spelled)]
}

/// For a circle that may hold values of several digits: 1 and then 12 spell 112.
fn with_long_values(circle: &[Var], shaft: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (digits, most) = (encoder.digits(), encoder.greatest * shaft.len() as i64);
    let mut rows = vec![(Vec::new(), 0)];
    for _ in circle {
        let longer = |(row, spelled): (Vec<i64>, i64)| {
            let spellings = digits
                .clone()
                .map(move |value| (value, spelled * 10_i64.pow(value.max(1).ilog10() + 1) + value));
            let within_reach = spellings.take_while(move |&(_, spelled)| spelled <= most);
            within_reach.map(move |(value, spelled)| ([&row[..], &[value]].concat(), spelled))
        };
        rows = rows.into_iter().flat_map(longer).collect();
    }
    let spellings =
        Table::new(circle.len() + 1, rows.into_iter().map(|(row, spelled)| [row, vec![spelled]].concat()));
    let total = encoder.model.var(0..=most);
    vec![table([circle, &[total]].concat(), &spellings), sum(shaft).equals(total)]
}

fn verify(arrow: &Mark, values: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let (circle, shaft) = values.split_at(circle_length(arrow));
    let spelled =
        circle.iter().fold(0, |spelled, &digit| spelled * 10_i64.pow(digit.max(1).ilog10() + 1) + digit);
    checks::adds_up(shaft, spelled)
}

fn draw(arrow: &Mark, geometry: &Geometry, board: &mut Board) {
    let cells = arrow.places(geometry);
    let (circle, shaft) = cells.split_at(circle_length(arrow));
    match circle {
        &[cell] => board.add_shape(cell, Shape::Ring),
        pill => board.add_pill(pill.iter().copied()),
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

/// With more than nine digits, only the first of a pill's cells may have two figures there.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    if item.name == "Arrow" {
        return Ok(vec![Draft::new(None, item.cells(0)?)]);
    }
    if *item.geometry.digits().end() > 9 {
        return Ok(Vec::new());
    }
    let (length, mut cells) = (item.number(0)?, item.cells(1)?);
    cells.get_mut(..length as usize).unwrap_or_default().sort_unstable();
    Ok(vec![Draft::new(Some(length), cells)])
}

fn write_iss(arrow: &Mark, geometry: &Geometry) -> iss::Items {
    let length = circle_length(arrow);
    let follows = |pair: &[usize]| {
        [(0, 1), (1, 0), (1, 1)].iter().any(|&step| geometry.step(pair[0], step) == Some(pair[1]))
    };
    let head = match length {
        1 => "Arrow".to_owned(),
        _ if *geometry.digits().end() > 9 || length > 3 => return None,
        _ if arrow.cells[..length].windows(2).all(follows) => format!("PillArrow~{length}"),
        _ => {
            let places = (0..length as u32).rev().map(|place| -(10_i64.pow(place)));
            format!("Sum~0_=_{}", iss::joined(places.chain(vec![1; arrow.cells.len() - length]), "_"))
        }
    };
    Some(vec![iss::item(head, &arrow.cells, geometry)])
}
