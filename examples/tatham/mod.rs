//! What the puzzle examples share: numbers, lists and cells. An example names the other files here as it needs them.

#[cfg(test)]
pub mod testing;

use quandary::puzzle::{Cell, InputError, Record};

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
    items: impl IntoIterator<Item = T>,
) -> Result<Vec<T>, InputError> {
    let mut items = items.into_iter();
    let kept = Vec::from_iter(items.by_ref().take(count));
    match kept.len() + items.count() {
        found if found == count => Ok(kept),
        found => Err(record.error(text, format!("expected {count} {what}, found {found}"))),
    }
}

/// The cell at a position in reading order.
pub fn cell(position: usize, columns: usize) -> Cell {
    Cell::new(position / columns, position % columns)
}
