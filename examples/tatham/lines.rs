//! A grid's rows and columns.

/// Each column and then each row: its name, and the positions of its cells.
pub fn lines(rows: usize, columns: usize) -> impl Iterator<Item = (String, Vec<usize>)> {
    let column = move |c| (format!("column {}", c + 1), (0..rows).map(|r| r * columns + c).collect());
    let row = move |r| (format!("row {}", r + 1), (0..columns).map(|c| r * columns + c).collect());
    (0..columns).map(column).chain((0..rows).map(row))
}
