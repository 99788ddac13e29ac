//! What the puzzle examples share: the parts of Simon Tatham's game IDs, and a grid's lines.

#![allow(dead_code, reason = "no example needs all of it")]

pub mod grid;
#[cfg(test)]
pub mod testing;

use quandary::puzzle::{Cell, InputError, Record};

/// Splits an ID such as `6:…` or `15x10:…` into its rows, its columns and its description.
pub fn split<'a>(record: &Record<'a>) -> Result<(usize, usize, &'a str), InputError> {
    let text = record.text().trim();
    let (size, description) =
        text.split_once(':').ok_or_else(|| record.error(text, "expected `SIZE:DESCRIPTION`"))?;
    let (columns, rows) = size.split_once('x').unwrap_or((size, size));
    Ok((number(record, rows, 2, 50)? as usize, number(record, columns, 2, 50)? as usize, description))
}

pub fn number(record: &Record<'_>, text: &str, least: usize, most: usize) -> Result<i64, InputError> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    let error = || record.error(text, format!("expected a number from {least} to {most}, found `{text}`"));
    number.map(|number| number as i64).ok_or_else(error)
}

/// The items that were read from `text`, if there are as many as there should be.
pub fn exactly<T>(
    record: &Record<'_>,
    text: &str,
    count: usize,
    what: &str,
    items: Vec<T>,
) -> Result<Vec<T>, InputError> {
    if items.len() == count {
        Ok(items)
    } else {
        Err(record.error(text, format!("expected {count} {what}, found {}", items.len())))
    }
}

/// The cell at a position in reading order.
pub fn cell(position: usize, columns: usize) -> Cell {
    Cell::new(position / columns, position % columns)
}

/// Each column and then each row: its name, and the positions of its cells.
pub fn lines(rows: usize, columns: usize) -> impl Iterator<Item = (String, Vec<usize>)> {
    let column = move |c| (format!("column {}", c + 1), (0..rows).map(|r| r * columns + c).collect());
    let row = move |r| (format!("row {}", r + 1), (0..columns).map(|c| r * columns + c).collect());
    (0..columns).map(column).chain((0..rows).map(row))
}

/// The items at some positions.
pub fn pick<T: Copy>(items: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&position| items[position]).collect()
}
