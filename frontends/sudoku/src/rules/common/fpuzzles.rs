//! The usual layouts of a mark's entry in f-puzzles, and the parts that others are made of.

use serde_json::{Value, json};

use super::kind::{Fpuzzles, Stroke};
use super::mark::{Draft, Mark};
use super::placement;
use crate::geometry::{Geometry, row_and_column};
use crate::text::json::Json;
use crate::text::{Fault, cell_named};

/// What an entry is read as.
pub(crate) type Drafts<'a> = Result<Vec<Draft>, Fault<'a>>;
/// What a mark is written as, or the part of it that would be lost.
pub(crate) type Entries = Result<Vec<Value>, String>;

impl Fpuzzles {
    /// `{"cells": […], "value": "12"}`
    pub(crate) const fn cells(key: &'static str) -> Self {
        Self {
            key,
            read: |entry, geometry| {
                Ok(vec![Draft::new(number(entry)?, cells(entry.field("cells")?, geometry)?)])
            },
            write: |mark, geometry| valued(json!({"cells": names(&mark.cells, geometry)}), mark, geometry),
            numbered_keys: &[],
            stroke: None,
        }
    }

    /// `{"cell": "R1C2"}` for each cell.
    pub(crate) const fn each_cell(key: &'static str) -> Self {
        Self {
            key,
            read: |entry, geometry| {
                Ok(vec![Draft::new(number(entry)?, vec![cell_named(entry.field("cell")?.text(), geometry)?])])
            },
            write: |mark, geometry| {
                Ok(names(&mark.cells, geometry).iter().map(|cell| json!({"cell": cell})).collect())
            },
            numbered_keys: &[],
            stroke: None,
        }
    }

    /// `{"lines": [[…], […]], "value": "5"}`, in which each line is a mark.
    pub(crate) const fn lines(key: &'static str) -> Self {
        Self {
            key,
            read: |entry, geometry| {
                let number = number(entry)?;
                Ok(lines(entry, geometry)?.into_iter().map(|line| Draft::new(number, line)).collect())
            },
            write: |mark, geometry| valued(json!({"lines": [names(&mark.cells, geometry)]}), mark, geometry),
            numbered_keys: &[],
            stroke: None,
        }
    }

    /// `{"cell": "R0C2", "value": "12"}`, outside a row or a column.
    pub(crate) const fn outside(key: &'static str) -> Self {
        Self {
            key,
            read: |entry, geometry| match number(entry)? {
                Some(number) => Ok(vec![Draft::new(Some(number), from_outside(entry, None, geometry)?)]),
                // The setter placed the clue and wrote nothing in it.
                None => Ok(Vec::new()),
            },
            write: |mark, geometry| valued(json!({"cell": outside_name(mark, geometry)}), mark, geometry),
            numbered_keys: &[],
            stroke: None,
        }
    }

    /// A layout of its own.
    pub(crate) const fn new(
        key: &'static str,
        read: for<'a> fn(Json<'a>, &Geometry) -> Drafts<'a>,
        write: fn(&Mark, &Geometry) -> Entries,
    ) -> Self {
        Self { key, numbered_keys: &[], read, write, stroke: None }
    }

    /// Also draws the line, so that SudokuPad shows it.
    pub(crate) const fn drawn_as(self, stroke: Stroke) -> Self {
        Self { stroke: Some(stroke), ..self }
    }
}

/// An entry's field `value`, if it says anything.
pub(crate) fn value(entry: Json<'_>) -> Result<Option<Json<'_>>, Fault<'_>> {
    Ok(entry.object()?.get("value").copied().filter(|value| value.is_set()))
}

pub(crate) fn number(entry: Json<'_>) -> Result<Option<i64>, Fault<'_>> {
    value(entry)?.map(Json::number).transpose()
}

/// The cells of a list of names.
pub(crate) fn cells<'a>(list: Json<'a>, geometry: &Geometry) -> Result<Vec<usize>, Fault<'a>> {
    list.list()?.into_iter().map(|name| cell_named(name.text(), geometry)).collect()
}

pub(crate) fn lines<'a>(entry: Json<'a>, geometry: &Geometry) -> Result<Vec<Vec<usize>>, Fault<'a>> {
    entry.field("lines")?.list()?.into_iter().map(|line| cells(line, geometry)).collect()
}

/// The cells that a clue outside the grid points along: by a step (down, right), or else straight in.
pub(crate) fn from_outside<'a>(
    entry: Json<'a>,
    step: Option<(isize, isize)>,
    geometry: &Geometry,
) -> Result<Vec<usize>, Fault<'a>> {
    let (place, side) = (entry.field("cell")?, geometry.side());
    let is_outside = |&(row, column): &(usize, usize)| {
        row.max(column) <= side + 1 && (row.min(column) == 0 || row.max(column) > side)
    };
    let (row, column) = row_and_column(place.text())
        .filter(is_outside)
        .ok_or_else(|| place.expected("a cell just outside the grid"))?;
    let inwards = |line: usize| isize::from(line == 0) - isize::from(line > side);
    let (down, right) = step.unwrap_or((inwards(row), inwards(column)));
    let cell = |steps: isize| {
        geometry
            .index(row.checked_add_signed(steps * down - 1)?, column.checked_add_signed(steps * right - 1)?)
    };
    Ok((1..).map_while(cell).collect())
}

/// As in `R1C2`.
pub(crate) fn names(cells: &[usize], geometry: &Geometry) -> Vec<String> {
    cells.iter().map(|&index| geometry.cell(index).to_string().to_uppercase()).collect()
}

/// The name of the place where a clue stands outside the grid, as in `R0C2`.
pub(crate) fn outside_name(mark: &Mark, geometry: &Geometry) -> String {
    let (row, column) = placement::outside(mark, geometry);
    format!("R{}C{}", row + 1, column + 1)
}

/// The entry, with the mark's number as its `value` unless that is the usual one.
pub(crate) fn valued(mut entry: Value, mark: &Mark, geometry: &Geometry) -> Entries {
    if !mark.is_usual(geometry) {
        entry["value"] = mark.value().to_string().into();
    }
    Ok(vec![entry])
}

/// Refuses a total of 0, where f-puzzles would take it for none.
pub(crate) fn refuse_zero(mark: &Mark, geometry: &Geometry) -> Result<(), String> {
    match mark.number() {
        Some(0) => Err(format!("the total of the {}, since 0 means none there", mark.label(geometry))),
        _ => Ok(()),
    }
}
