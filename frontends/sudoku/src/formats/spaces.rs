//! The `spaces` form: rows in which a space is a blank, so that only a symbol's position tells its column.

use quandary_puzzle::{Fit, Form, Options};

use super::common::interpret::{Reading, interpret};
use super::common::normalize::{normalize, normalized_line, read_normalized};
use super::common::titles::{is_empty_or_comment, is_title};
use crate::flags::Stated;
use crate::geometry::{Geometry, MAX_SIDE, MIN_SIDE, check_side};
use crate::text::cells::{Cells, TOO_MANY, is_between_cells};
use crate::text::frame::{is_bar, is_border, repeated_mark};
use crate::text::{Fault, end_of, first_record, has_digit};

pub(super) const SPACES: Form = Form::split_by("spaces", split).recognised_by(fit).skipping(is_filler);

/// A symbol: the column of its last character, and its text.
type Symbol<'a> = (usize, &'a str);

fn is_drawing(line: &str) -> bool {
    is_border(line) || repeated_mark(line).is_some()
}

/// A line of spaces is a row if it is long enough to be one.
fn is_filler(line: &[u8]) -> bool {
    match line.trim_ascii() {
        [] => line.len() < MIN_SIDE,
        _ => is_empty_or_comment(line) || is_title(line) || is_drawing(&String::from_utf8_lossy(line)),
    }
}

/// A puzzle ends at a title, or at an empty line once it is as tall as it is wide.
fn split(text: &[u8], _: bool) -> Option<usize> {
    let (mut rows, mut length, mut was_drawing) = (Vec::new(), 0, false);
    for line in text.split_inclusive(|&byte| byte == b'\n').take(3 * MAX_SIDE) {
        let row = normalized_line(line);
        let is_whole = || {
            let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
            let width = Spacing::of(&symbols_of(&rows)).width;
            rows.iter().any(|row| row.contains(is_bar)) || rows.len() >= width.max(MIN_SIDE)
        };
        let ends_here = match (is_drawing(&row), row.trim().is_empty()) {
            (true, _) => was_drawing,
            (_, true) => row.len() < MIN_SIDE && is_whole(),
            _ => is_filler(row.as_bytes()),
        };
        if ends_here {
            return Some(length);
        }
        (length, was_drawing) = (length + line.len(), is_drawing(&row));
        rows.extend((!was_drawing).then_some(row));
    }
    (rows.len() > MAX_SIDE).then_some(length)
}

/// Each row's symbols. In a large grid of numbers, digits that stand together are one.
fn symbols_of<'a>(rows: &[&'a str]) -> Vec<Vec<Symbol<'a>>> {
    let has_numbers = rows.len() > 9 && !rows.iter().any(|row| row.contains(char::is_alphabetic));
    let symbols = |row: &&'a str| {
        let mut symbols: Vec<Symbol<'a>> = Vec::new();
        for (column, (start, c)) in row.char_indices().enumerate().take(TOO_MANY) {
            let end = start + c.len_utf8();
            match symbols.last_mut() {
                _ if is_between_cells(c) => {}
                Some((last, text)) if has_numbers && *last + 1 == column => {
                    (*last, *text) = (column, &row[start - text.len()..end]);
                }
                _ => symbols.push((column, &row[start..end])),
            }
        }
        symbols
    };
    rows.iter().map(symbols).collect()
}

/// Where the cells of unboxed rows are.
struct Spacing {
    stride: usize,
    first: usize,
    /// The number of cells from the first column that has a symbol to the last.
    width: usize,
}

impl Spacing {
    fn of(rows: &[Vec<Symbol<'_>>]) -> Self {
        let columns = crate::set_of(rows.iter().flatten().map(|&(column, _)| column));
        let (first, last) = (*columns.first().unwrap_or(&0), *columns.last().unwrap_or(&0));
        let divides = |stride: &usize| columns.iter().all(|column| (column - first).is_multiple_of(*stride));
        let stride = (1..=4).rfind(divides).unwrap_or(1);
        Self { stride, first, width: (last - first) / stride + 1 }
    }
}

/// Says which cell of its row a column of text is.
type Ruler = Box<dyn Fn(usize) -> usize>;

fn unboxed<'a>(rows: &[&'a str], symbols: &[Vec<Symbol<'a>>]) -> Result<Ruler, Fault<'a>> {
    let (side, Spacing { stride, first, width }) = (rows.len(), Spacing::of(symbols));
    // With a symbol in the first and the last column, any margin is known to be one.
    let origin = if width == side { first } else { first % stride };
    let reach = width + (first - origin) / stride;
    if reach > side || width + side / 3 < side {
        let message = format!(
            "expected as many rows as columns, found {side} rows of {reach}; \
             write `.` in a first or last row that is all blank"
        );
        return Err((end_of(rows[side - 1]), message));
    }
    Ok(Box::new(move |column| (column - origin) / stride))
}

/// Reads the columns off the bars, which also give the number of boxes across.
fn boxed<'a>(rows: &[&'a str], symbols: &[Vec<Symbol<'a>>]) -> Result<(Ruler, usize), Fault<'a>> {
    let bars_of = |row: &str| -> Vec<usize> {
        row.chars().zip(0..TOO_MANY).filter_map(|(c, column)| is_bar(c).then_some(column)).collect()
    };
    let (side, bars) = (rows.len(), bars_of(rows[0]));
    if let Some(row) = rows.iter().find(|row| bars.is_empty() || bars_of(row) != bars) {
        return Err((row, "expected bars in the same columns in every row, as spaces are blanks".to_owned()));
    }
    let columns = crate::set_of(symbols.iter().flatten().map(|&(column, _)| column));
    let (first, last) = (bars[0], bars[bars.len() - 1]);
    let starts_with_bar = columns.first().map_or(first < 2, |&column| column > first);
    let ends_with_bar = starts_with_bar && columns.last().is_none_or(|&column| column < last);
    let parts =
        (bars.len() + 1).saturating_sub(usize::from(starts_with_bar) + usize::from(ends_with_bar)).max(1);
    let per_part = side / parts;
    let part_of =
        move |column: usize| bars.partition_point(|&bar| bar < column) - usize::from(starts_with_bar);
    let widths = if first == last { vec![first + 1, first + 2] } else { vec![bars_of(rows[0])[1] - first] };
    // Every part has its cells at the same distances from the bar before it.
    for width in widths.into_iter().filter(|_| per_part * parts == side) {
        let bars = bars_of(rows[0]);
        let distance = move |column: usize| match bars.iter().rfind(|&&bar| bar < column) {
            _ if per_part == 1 => 0,
            Some(bar) => column - bar,
            None => (column + width).saturating_sub(first),
        };
        let distances = crate::set_of(columns.iter().map(|&column| distance(column)));
        if distances.len() == per_part || columns.is_empty() {
            let ruler =
                move |column| part_of(column) * per_part + distances.range(..distance(column)).count();
            return Ok((Box::new(ruler), parts));
        }
    }
    let message =
        format!("cannot tell the columns of these {side} rows from the spaces; write `.` for each blank");
    Err((rows[0], message))
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    read_normalized(text, stated, read_spaces)
}

fn read_spaces<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    let mut rows: Vec<&str> = text.split('\n').filter(|line| !is_drawing(line)).take(MAX_SIDE + 1).collect();
    while rows.pop_if(|row| row.len() < MIN_SIDE && row.trim().is_empty()).is_some() {}
    let (side, symbols) = (rows.len(), symbols_of(&rows));
    check_side(side).map_err(|message| (text, message))?;
    let mut stated = stated.clone();
    let ruler = if text.contains(is_bar) {
        let (ruler, parts) = boxed(&rows, &symbols)?;
        if 1 < parts && parts < side {
            stated.geometry.get_or_insert(Geometry::Boxes { height: parts, width: side / parts });
        }
        ruler
    } else {
        unboxed(&rows, &symbols)?
    };
    let mut texts: Vec<&str> = rows.iter().flat_map(|row| std::iter::repeat_n(end_of(row), side)).collect();
    for (cells, symbols) in texts.chunks_mut(side).zip(symbols) {
        for (column, symbol) in symbols {
            match cells.get_mut(ruler(column)) {
                Some(cell) if cell.is_empty() => *cell = symbol,
                _ => {
                    return Err((symbol, format!("expected one symbol in a cell, found `{symbol}` as well")));
                }
            }
        }
    }
    interpret(rows[0], &Cells { texts, packed: false }, &stated)
}

fn fit(head: &str, options: &Options) -> Fit {
    let head = &*normalize(head);
    let text = first_record(head, is_filler, split);
    let rows: Vec<&str> = text.lines().filter(|line| !is_drawing(line)).collect();
    let symbols = symbols_of(&rows);
    let is_value =
        |&(_, text): &Symbol<'_>| text != "0" && text != "x" && text.chars().all(char::is_alphanumeric);
    // A full grid with a row cut short is a mistake, and has no gaps in other rows.
    let short_rows = symbols.iter().filter(|row| row.len() < rows.len()).count();
    let has_gaps =
        short_rows > 1 && symbols.iter().any(|row| row.len() != symbols[0].len()) || short_rows == rows.len();
    if rows.len() < MIN_SIDE || !has_gaps || !text.contains(' ') || !symbols.iter().flatten().all(is_value) {
        return Fit::No;
    }
    let is_sure = has_digit(text) || text.contains(is_bar);
    match read(text, &Stated::by(options)) {
        Ok(puzzle) if is_sure && puzzle.side() >= 9 => Fit::Certain,
        Ok(_) if is_sure => Fit::Likely,
        Err(_) if !is_sure || rows.len() < 8 => Fit::No,
        _ => Fit::Possible,
    }
}
