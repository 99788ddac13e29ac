//! What the examples share that read only Simon Tatham's game IDs.

#[path = "lines.rs"]
mod lines;

pub use lines::lines;
use quandary::puzzle::{InputError, Record};

use crate::tatham::number;

/// Splits an ID such as `6:…` or `15x10:…` into its rows, its columns and its description.
pub fn split<'a>(record: &Record<'a>) -> Result<(usize, usize, &'a str), InputError> {
    let text = record.text().trim();
    let (size, description) =
        text.split_once(':').ok_or_else(|| record.error(text, "expected `SIZE:DESCRIPTION`"))?;
    let (columns, rows) = size.split_once('x').unwrap_or((size, size));
    Ok((number(record, rows, 2, 50)? as usize, number(record, columns, 2, 50)? as usize, description))
}

/// The items at some positions.
pub fn pick<T: Copy>(items: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&position| items[position]).collect()
}
