//! Indexing cells: each says where its own place's number stands, along its row, down its column or in its box.

use quandary_engine::{Constraint, Var, any_of, member};
use quandary_puzzle::{Board, Ink};

use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, iss, placement,
};
use crate::geometry::Geometry;

const BY_COLUMN: &str = "column-index";
const BY_ROW: &str = "row-index";

const fn kind(name: &'static str, key: &'static str, about: fn(&Mark, &Geometry) -> String) -> MarkKind {
    MarkKind {
        about,
        is_unordered: true,
        check: |mark, geometry| {
            placement::in_the_grid(mark, geometry)
                .and(geometry.has_whole_lines().then_some(()).ok_or("whole rows and columns"))
        },
        weight: |_, digits| digits,
        survives_mirroring: |_| false,
        site: Some(Site::Cell),
        fpuzzles: Some(Fpuzzles::cells(key)),
        ..MarkKind::new(name, constraints, verify, draw)
    }
}

pub(super) static COLUMN: MarkKind = MarkKind {
    iss: Iss {
        names: "Indexing",
        read: |item| read_iss(item, "C"),
        write: |mark, geometry| Some(vec![iss::item("Indexing~C", &mark.cells, geometry)]),
    },
    wording: &[Wording::of(Claim::Marks(&[BY_COLUMN])).named("159 columnindexing columnindexer")],
    ..kind(BY_COLUMN, "columnindexer", |_, _| {
        "A red cell in column X tells in which column its row has X.".to_owned()
    })
};

pub(super) static ROW: MarkKind = MarkKind {
    iss: Iss {
        names: "Indexing",
        read: |item| read_iss(item, "R"),
        write: |mark, geometry| Some(vec![iss::item("Indexing~R", &mark.cells, geometry)]),
    },
    wording: &[Wording::of(Claim::Marks(&[BY_ROW])).named("rowindexing rowindexer")],
    ..kind(BY_ROW, "rowindexer", |_, _| {
        "A blue cell in row X tells in which row its column has X.".to_owned()
    })
};

pub(super) static BOX: MarkKind = MarkKind {
    check: |mark, geometry| {
        let is_in_a_box =
            |&index: &usize| !geometry.is_latin() && geometry.region(geometry.cell(index)).is_some();
        mark.cells.iter().all(is_in_a_box).then_some(()).ok_or("cells of a box or a known region")
    },
    iss: Iss::only_written(write_box_iss),
    ..kind("box-index", "boxindexer", |_, _| {
        "A green cell at place X of its box tells at which place the box has X.".to_owned()
    })
};

/// The cells that one indexes, and its own place among them from 1.
fn indexed(mark: &Mark, index: usize, geometry: &Geometry) -> (Vec<usize>, i64) {
    let (cell, region) = (geometry.cell(index), |other| geometry.region(geometry.cell(other)));
    let cells = match mark.kind.name {
        BY_COLUMN => geometry.ray(index - cell.column(), (0, 1)),
        BY_ROW => geometry.ray(cell.column(), (1, 0)),
        _ => (0..geometry.grid_size()).filter(|&other| region(other) == region(index)).collect(),
    };
    let place = cells.partition_point(|&other| other <= index);
    (cells, place as i64)
}

/// A digit says at which place, from 1, some cells that differ have the one that is wanted.
pub(super) fn points_at(
    pointer: Var,
    cells: &[Var],
    wanted: i64,
    encoder: &mut Encoder<'_>,
) -> Vec<Constraint> {
    let places = || (1..).zip(cells).map(|(place, cell)| (pointer.is(place), cell.is(wanted)));
    encoder.implied.extend(places().map(|(is_meant, has_it)| any_of([is_meant, !has_it])));
    let forwards = places().map(|(is_meant, has_it)| any_of([!is_meant, has_it]));
    forwards.chain([member(pointer, 1..=cells.len() as i64)]).collect()
}

fn constraints(mark: &Mark, _: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let of_cell = |&index: &usize| {
        let (cells, place) = indexed(mark, index, encoder.geometry);
        points_at(encoder.cells[index], &encoder.vars(&cells), place, encoder)
    };
    mark.cells.iter().flat_map(of_cell).collect()
}

fn verify(mark: &Mark, _: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    mark.cells.iter().try_for_each(|&index| {
        let (cells, place) = indexed(mark, index, grid.geometry);
        checks::points_at(
            &Vec::from_iter(cells.iter().map(|&other| grid.digits[other])),
            grid.digits[index],
            place,
        )
    })
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    let ink = match mark.kind.name {
        BY_COLUMN => Ink::Red,
        BY_ROW => Ink::Azure,
        _ => Ink::Green,
    };
    mark.places(geometry).into_iter().for_each(|cell| board.tint(cell, ink));
}

fn read_iss(item: &iss::Item<'_>, letter: &str) -> iss::Drafts {
    Ok(if item.word(0)? == letter { vec![Draft::new(None, item.cells(1)?)] } else { Vec::new() })
}

/// As a pattern over the cell and then its box.
fn write_box_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let letter = |digit: i64| char::from_digit(digit as u32, 36).unwrap_or('?');
    let of_cell = |&index: &usize| {
        let (cells, own) = indexed(mark, index, geometry);
        let places = (1..=cells.len() as i64).filter(|place| geometry.digits().contains(place));
        let ways = Vec::from_iter(
            places.map(|place| format!("{}.{{{}}}{}.*", letter(place), place - 1, letter(own))),
        );
        let head = format!("Regex~{}", iss::text_in_base_64(&ways.join("|")));
        geometry.digits().contains(&own).then(|| iss::item(head, &[vec![index], cells].concat(), geometry))
    };
    mark.cells.iter().map(of_cell).collect()
}
